"""A game at one terminal: people are asked, bots and the die move by themselves."""

import re
import sys
from collections.abc import Mapping
from difflib import get_close_matches

from kofferlift import RECEPTION, Player
from kofferlift._cli.console import say
from kofferlift._cli.narrator import Narrator
from kofferlift._support.text import quote
from kofferlift.ai import Bot, analyse
from kofferlift.formats._internal import GROUND_FLOOR
from kofferlift.frontend import Match, MatchError

MAX_LINE = 1000


class Quit(Exception):
    """The players want to stop, or the input has ended."""


class Session:
    def __init__(self, match: Match, bots: Mapping[Player, Bot], narrator: Narrator) -> None:
        self.match, self._bots = match, bots
        self._narrator, self._words = narrator, narrator.words
        self._people = [seat for seat in match.state.rules.seats if seat not in bots]

    def step(self) -> bool:
        """Play a move that needs no person. False if there is none."""
        return self._go_on(self.match.step(self._bots))

    def ask(self) -> None:
        """Go on asking, until a person has moved or taken a move back."""
        match, words = self.match, self._words
        forced = match.step(self._bots, play_forced=True)
        self._offer()
        while self.match is match:
            line = _read_line(words.prompt if forced is match else words.only_choice)
            match text := words.to_english(line):
                case "quit" | "exit" | "q":
                    raise Quit
                case "board" | "b":
                    self._offer()
                case "hint":
                    self._hint()
                case "undo" | "u":
                    self._undo()
                case "" if forced is not match:
                    self._go_on(forced)
                case "" | "help" | "h" | "?":
                    say(words.help)
                case _:
                    self._choose(text, line)

    def _go_on(self, after: Match) -> bool:
        before, self.match = self.match, after
        for state, move in after.game.history(before.game.ply):
            say(self._narrator.narrate(state, move))
        return after is not before

    def _choices(self) -> dict[str, str]:
        """The mover's choices by their numbers."""
        choices = self.match.choices(self.match.state.to_move)
        return {str(number): choice for number, choice in enumerate(choices, 1)}

    def _offer(self) -> None:
        self._narrator.show(self.match.state)
        typed = {choice: self._words.write_move(choice) for choice in self._choices().values()}
        width = max(map(len, typed.values()))
        for number, choice in self._choices().items():
            label = self._narrator.label(self.match.state, choice)
            say(f"{number:>3}) {typed[choice]:<{width}}   ({label})")

    def _choose(self, text: str, line: str) -> None:
        state, words, choices = self.match.state, self._words, self._choices()
        labels = {words.to_english(self._narrator.label(state, c)): c for c in choices.values()}
        request = choices.get(text.rstrip(".)")) or labels.get(text, text)
        try:
            self._go_on(self.match.play(state.to_move, request))
        except MatchError as error:
            if error.violation.code == "unreadable":
                typed = [words.write_move(choice) for choice in choices.values()]
                meant = re.sub("|".join(GROUND_FLOOR), str(RECEPTION), line.lower())
                likely = get_close_matches(meant, typed, n=1)
                advice = words.likely.format(move=likely[0]) if likely else words.help
                say(f"{words.not_understood.format(text=quote(line))} {advice}")
            else:
                why = self._narrator.describe(error.violation, state=state, move=request)
                say(f"{why} ({error.violation.rule})" if error.violation.rule else why)

    def _hint(self) -> None:
        state, words = self.match.state, self._words
        best = analyse(state)[0]
        move, chance = words.write_move(str(best.moves[0])), best.chances[state.to_move]
        plan = self._narrator.describe(best, state=state)
        say(words.hint.format(move=move, plan=plan, chance=words.points(chance)))

    def _undo(self) -> None:
        """Go back to a person's last real choice, over whatever bots and the die did since."""
        try:
            self.match = self.match.take_back(self._people, fair=False)
        except MatchError:
            say(self._words.nothing_to_undo)
        else:
            say(self._words.undone)


def _read_line(prompt: str) -> str:
    print(prompt, end="", flush=True)
    line = rest = sys.stdin.readline(MAX_LINE)
    if not line:
        say()
        raise Quit
    while rest and not rest.endswith("\n"):
        rest = sys.stdin.readline(MAX_LINE)
    line = line.removeprefix("\ufeff").strip()
    if not sys.stdin.isatty():
        say(line)  # A terminal echoes by itself.
    return line
