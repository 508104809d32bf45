"""`kofferlift replay --review`: each player's luck and losses, and the worst mistakes."""

from kofferlift._cli.console import say
from kofferlift._cli.narrator import Narrator
from kofferlift.ai import analyse, review
from kofferlift.formats import Record
from kofferlift.frontend import Game

MISTAKE = 0.02  # Below this, the evaluation cannot be sure.
MOST_MISTAKES = 5


def tell_review(record: Record, narrator: Narrator) -> None:
    words, verdicts = narrator.words, review(record)
    say(f"\n{words.review}")
    for seat in record.start.rules.seats:
        own = [verdict for verdict in verdicts if verdict.seat is seat]
        luck = words.points(sum(verdict.luck for verdict in own), "+z6")
        losses = words.points(sum(verdict.loss for verdict in own), "5")
        say(f"  {words.standing.format(luck=luck, losses=losses)}   {narrator.describe(seat)}")

    mistakes = [verdict for verdict in verdicts if verdict.loss >= MISTAKE]
    none = words.no_mistake.format(points=words.points(MISTAKE))
    say(f"\n{words.mistakes if mistakes else none}")
    game = Game.from_record(record)
    for verdict in sorted(mistakes, key=lambda verdict: -verdict.loss)[:MOST_MISTAKES]:
        state = game.at(verdict.ply).state
        story, points = narrator.describe(verdict.move, state=state), words.points(verdict.loss)
        say(f"  {words.mistake.format(number=verdict.ply + 1, points=points, story=story)}")
        say(f"    {words.better.format(plan=narrator.describe(analyse(state)[0], state=state))}")
