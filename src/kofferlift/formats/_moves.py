"""A record's moves, read word by word, so that a line may end anywhere between two words."""

import re
from array import array

from kofferlift import RECEPTION, Move, ParseError, Ride, parse_move
from kofferlift._support.text import quote
from kofferlift.formats._header import KEYS
from kofferlift.formats._lines import INVISIBLE
from kofferlift.formats._notation import GERMAN, GROUND_FLOOR, LENGTHS, NOTATION
from kofferlift.formats._record import MAX_MOVES

SECOND_GAME = "a second game begins here, but a record holds one"

_GAP = rf"\s,;{INVISIBLE}"
_TOKEN = re.compile(rf"(?P<separator>[,;][{_GAP}]*)|(?P<number>[0-9]{{1,9}}[.):])|[^{_GAP}]+")


class Moves:
    """The moves so far, not yet played.

    Attributes:
        moves: Those that are complete.
        lines: The line on which each of them begins.
        unfinished: The words of a move that may go on in the next line.
    """

    def __init__(self) -> None:
        self.moves: list[Move] = []
        self.lines = array("l")
        self.unfinished: list[str] = []
        self._begun_on = 0
        self._turn_numbers = 0
        self._next_turn = ""

    def read(self, text: str, line: int) -> None:
        """Take in a line, which is in lower case and has no comment."""
        words = self.unfinished
        for token in _TOKEN.finditer(text):
            if token.lastgroup == "separator":
                self.finish()
            elif token.lastgroup == "number" and not words:
                self._turn_numbers += 1
                _check_limit(self._turn_numbers, "turn numbers", line)
                self._next_turn = f"{int(token[0][:-1]) + 1}."
            else:
                if not words:
                    self._begun_on = line
                word = token[0]
                stops = word[-1] == "." and self._is_full_stop(token, line)
                words.append(word[:-1] if stops else word)
                if stops or len(words) >= LENGTHS.get(words[0], 1):
                    self.finish()

    def _is_full_stop(self, token: re.Match[str], line: int) -> bool:
        """Not in `...`, nor in what may be a turn's number after a move that is cut short."""
        if token.lastgroup != "number":
            return token[0][-2:-1].isalnum()
        is_next_turn = token[0] == self._next_turn and token.end() < len(token.string.rstrip())
        return line == self._begun_on and not is_next_turn

    @property
    def are_too_many(self) -> bool:
        """Whether reading stopped at the limit."""
        return len(self.moves) > MAX_MOVES

    def finish(self) -> None:
        """The move that has begun, if any, ends here. If it is cut short, that is an error."""
        if not self.unfinished:
            return
        text = " ".join(self.unfinished)
        self.unfinished.clear()
        self.moves.append(NOTATION.get(text) or _parse(text, self._begun_on))
        self.lines.append(self._begun_on)
        _check_limit(len(self.moves), "moves", self._begun_on)


def _check_limit(count: int, noun: str, line: int) -> None:
    if count > MAX_MOVES:
        raise ParseError(f"the record is too long: the limit is {MAX_MOVES:,} {noun}", line)


def _parse(text: str, line: int) -> Move:
    try:
        return parse_move(text)
    except ParseError as error:
        raise ParseError(_advice(text, str(error)), line) from None


def _advice(text: str, cause: str) -> str:
    """What to write instead, where we can tell what was meant."""
    if text.startswith("kofferlift"):
        return SECOND_GAME
    if (word := text.partition("=")[0]) in KEYS:
        return f"write {quote(word)} with a colon, as '{word}: ...'"
    if text in [f"ride {word}" for word in GROUND_FLOOR]:
        return f"{quote(text)} is not a move: write '{Ride(RECEPTION)}'"
    if re.fullmatch(r"\w+ [0-9]+\.", text):
        return f"{quote(text)} is not a move: delete the full stop, unless that is a turn's number"
    for word in text.split():
        if word.replace("ue", "ü") in GERMAN.values():
            pairs = ", ".join(f"{english} for {german}" for english, german in GERMAN.items())
            return f"{quote(word)} is German, but records use the English words: {pairs}"
    is_prose = text not in LENGTHS and " " not in text and not cause.endswith("?")  # No near miss.
    return f"{cause} (delete any text that is no part of the game)" if is_prose else cause
