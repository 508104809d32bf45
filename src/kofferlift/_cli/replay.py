"""`kofferlift replay`: check a game, show it at any move, and review it."""

import argparse
from collections.abc import Callable
from itertools import islice

import attrs

from kofferlift import KofferliftError, ParseError, State
from kofferlift._cli import options, reading
from kofferlift._cli.console import say, warn, write_document
from kofferlift._cli.words import LANGUAGES, Narrator
from kofferlift.ai import analyse, review
from kofferlift.formats import Record, to_code, to_json, write_record
from kofferlift.frontend import Game, Match, render_svg

MIN_MISTAKE = 0.02  # A smaller loss may be only the evaluation's own error.
MAX_MISTAKES = 5

# The writers for `--format`. `end` is the last state, or the match if the record stops it there.
_WRITERS: dict[str, Callable[[Record, State | Match, str], str]] = {
    "json": lambda record, end, lang: to_json(record.end),
    "code": lambda record, end, lang: to_code(record.end),
    "svg": lambda record, end, lang: render_svg(end, names=record.names, lang=lang),
    "record": lambda record, end, lang: write_record(record),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file",
        metavar="FILE",
        help="a file that holds a game record, a state's JSON or a position code; you can also "
        "give a position code or a playground link itself, or - to read standard input",
    )
    parser.add_argument(
        "--at",
        type=options.whole_number,
        metavar="N",
        help="show the game after move N; 0 is the start, and -1 is one move before the end "
        "(default: the end)",
    )
    parser.add_argument(
        "--format",
        choices=["text", *_WRITERS],
        default="text",
        help="write the board as text or SVG, the state as JSON or a position code, or the game "
        "as a record (default: text)",
    )
    parser.add_argument(
        "--moves",
        action="store_true",
        help="list every move with its number before the board (text format only)",
    )
    parser.add_argument(
        "--review",
        action="store_true",
        help="show each player's luck and losses, and the worst mistakes (text format only)",
    )
    options.add_encoding_option(parser)
    options.add_language_option(parser)


def run(args: argparse.Namespace) -> int:
    if args.review and args.format != "text":
        raise KofferliftError(f"--review is text, so it does not go with --format {args.format}")
    name, words = "standard input" if args.file == "-" else args.file, LANGUAGES[args.lang]
    with reading.errors_about(name):
        text = reading.decode(reading.read_argument(args.file), name, args.encoding, words)
        whole = reading.parse_any_format(text)
    reading.warn_of_likely_mistakes(whole, name, words)

    record = whole if args.at is None else _up_to(whole, args.at)
    end: State | Match = record.end
    if stopped := _stopped_match(whole, name):
        if record.moves == whole.moves:
            end = stopped
        else:  # The match was stopped after the move that we show, so drop the tags of the stop.
            record = attrs.evolve(record, tags=stopped.tags)

    if args.format != "text":
        write_document(_WRITERS[args.format](record, end, args.lang))
        return 0
    narrator = Narrator(args.lang, record.names)
    _show_tags(record)
    if args.moves:
        _show_moves(record, narrator)
    say(words.move_number.format(ply=len(record.moves), moves=len(whole.moves)))
    narrator.show_board(end)
    if args.review:
        _show_review(record, narrator)
    return 0


def _stopped_match(record: Record, name: str) -> Match | None:
    """Return the record's match if its tags say that it was stopped, and otherwise `None`."""
    if "match stopped" not in record.tags and "match winner" not in record.tags:
        return None
    try:
        return Match(record)
    except ParseError as error:  # The tags do not describe a stop, but the record is still valid.
        warn(f"{name}: {error}")
        return None


def _up_to(record: Record, ply: int) -> Record:
    if abs(ply) > len(record.moves):
        raise KofferliftError(f"--at {ply}: the game ends at move {len(record.moves)}")
    return attrs.evolve(record, moves=record.moves[:ply])


def _show_tags(record: Record) -> None:
    lines = (f"{tag}: {value}" for tag, value in record.tags.items())
    # A record can hold a million tags, and printing them one by one would take too long.
    while block := list(islice(lines, 1000)):
        say("\n".join(block))


def _show_moves(record: Record, narrator: Narrator) -> None:
    _show_comment(record.comments.get(0))
    for ply, (state, move) in enumerate(Game.from_record(record).history(), 1):
        say(f"{ply:>4}. {narrator.narrate(state, move)}")
        _show_comment(record.comments.get(ply))


def _show_comment(text: str | None) -> None:
    if text:
        say("      # " + text.replace("\n", "\n      # "))


def _show_review(record: Record, narrator: Narrator) -> None:
    """Show each player's luck and losses, and then the worst mistakes."""
    words, verdicts = narrator.words, review(record)
    say(f"\n{words.review}")
    for seat in record.start.rules.seats:
        own = [verdict for verdict in verdicts if verdict.seat is seat]
        luck = words.points(sum(verdict.luck for verdict in own), "+z6")
        losses = words.points(sum(verdict.loss for verdict in own), "5")
        totals = words.luck_and_losses.format(luck=luck, losses=losses)
        say(f"  {totals}   {narrator.describe(seat)}")

    mistakes = [verdict for verdict in verdicts if verdict.loss >= MIN_MISTAKE]
    no_mistake = words.no_mistake.format(points=words.points(MIN_MISTAKE))
    say(f"\n{words.mistakes if mistakes else no_mistake}")
    game = Game.from_record(record)
    for verdict in sorted(mistakes, key=lambda verdict: -verdict.loss)[:MAX_MISTAKES]:
        state = game.at(verdict.ply).state
        story, points = narrator.describe(verdict.move, state=state), words.points(verdict.loss)
        say(f"  {words.mistake.format(number=verdict.ply + 1, points=points, story=story)}")
        # `review` rates a restock as a whole, so its best move need not begin the first plan.
        plan = next(plan for plan in analyse(state) if plan.moves[0] == verdict.best)
        say(f"    {words.better.format(plan=narrator.describe(plan, state=state))}")
