"""Turning a record's words into moves, and spotting moves in text where they do not belong.

Moves are read word by word, because mail may break a line between any two words.
"""

import re
from array import array

from kofferlift import RECEPTION, Move, ParseError, Ride, RollAgain, parse_move
from kofferlift._core.notation import BY_NOTATION
from kofferlift._support import german
from kofferlift._support.text import quote
from kofferlift.formats._record.header import KEYS
from kofferlift.formats._record.model import MAX_MOVES
from kofferlift.formats._text import INVISIBLE

SECOND_GAME = "a second game begins here, but a record holds only one"

NOTATION = BY_NOTATION | {"roll again": RollAgain()}
"""Every move by its text in a record."""

_WORD_COUNTS = {text.split()[0]: len(text.split()) for text in NOTATION}
"""How many words a move has, by its first word."""

_GAP = rf"\s,;{INVISIBLE}"
_TOKEN = re.compile(rf"(?P<separator>[,;][{_GAP}]*)|(?P<number>[0-9]{{1,9}}[.):])|[^{_GAP}]+")


class MoveReader:
    """Collects the moves of a record, without checking that they are legal.

    Attributes:
        moves: The moves that are complete.
        lines: The line on which each of those moves begins.
        pending: The words so far of a move that may continue on the next line.
    """

    def __init__(self) -> None:
        self.moves: list[Move] = []
        self.lines = array("l")
        self.pending: list[str] = []
        self._pending_line = 0
        self._turn_numbers = 0
        self._next_turn_number = ""

    def read(self, text: str, line: int) -> None:
        """Read one line, which is in lower case and has no comment."""
        words = self.pending
        for token in _TOKEN.finditer(text):
            if token.lastgroup == "separator":
                self.end_move()
            elif token.lastgroup == "number" and not words:
                self._skip_turn_number(token[0], line)
            else:
                if not words:
                    self._pending_line = line
                word = token[0]
                has_full_stop = word[-1] == "." and self._ends_in_full_stop(token, line)
                words.append(word[:-1] if has_full_stop else word)
                if has_full_stop or len(words) >= _WORD_COUNTS.get(words[0], 1):
                    self.end_move()

    def end_move(self) -> None:
        """End the pending move, if there is one. A move that lacks words is an error."""
        if not self.pending:
            return
        text = " ".join(self.pending)
        self.pending.clear()
        self.moves.append(NOTATION.get(text) or _parse(text, self._pending_line))
        self.lines.append(self._pending_line)
        _check_limit(len(self.moves), "moves", self._pending_line)

    @property
    def is_over_the_limit(self) -> bool:
        """Whether reading stopped because the record has too many moves."""
        return len(self.moves) > MAX_MOVES

    def _skip_turn_number(self, text: str, line: int) -> None:
        self._turn_numbers += 1
        _check_limit(self._turn_numbers, "turn numbers", line)
        self._next_turn_number = f"{int(text[:-1]) + 1}."

    def _ends_in_full_stop(self, token: re.Match[str], line: int) -> bool:
        """Decide whether the dot at the end of a word is a full stop that ends a move.

        The dots of `...` are not. After a number, the dot could also make it the number of the
        next turn, with the move before it cut short, as in `1. roll 2, ride 2. roll 1`. We do not
        guess there: the dot stays in the word, and the move is refused.
        """
        if token.lastgroup != "number":
            return token[0][-2:-1].isalnum()
        could_number_a_turn = line != self._pending_line or (
            token[0] == self._next_turn_number and token.end() < len(token.string.rstrip())
        )
        return not could_number_a_turn


def _check_limit(count: int, noun: str, line: int) -> None:
    if count > MAX_MOVES:
        raise ParseError(f"the record is too long: the limit is {MAX_MOVES:,} {noun}", line)


def _parse(text: str, line: int) -> Move:
    try:
        return parse_move(text)
    except ParseError as error:
        raise ParseError(_advice(text, str(error)), line) from None


def _advice(text: str, cause: str) -> str:
    """Return the error message for `text`. It says what to write, if we can tell what was meant."""
    if text.startswith("kofferlift"):
        return SECOND_GAME
    if (word := text.partition("=")[0]) in KEYS:
        return f"write {quote(word)} with a colon, as '{word}: ...'"
    if text in [f"ride {word}" for word in german.RECEPTION_WORDS]:
        return f"{quote(text)} is not a move: write '{Ride(RECEPTION)}'"
    if re.fullmatch(r"\w+ [0-9]+\.", text):
        return f"{quote(text)} is not a move: delete the full stop, unless that is a turn's number"
    for word in text.split():
        if word.replace("ue", "ü") in german.MOVE_WORDS.values():
            pairs = ", ".join(f"{ours} for {theirs}" for ours, theirs in german.MOVE_WORDS.items())
            return f"{quote(word)} is German, but records use the English words: {pairs}"
    has_suggestion = cause.endswith("?")
    is_prose = text not in _WORD_COUNTS and " " not in text and not has_suggestion
    return f"{cause} (delete any text that is not part of the game)" if is_prose else cause


# Spotting moves in other text, so that none is thrown away


def _in_either_language(words: set[str]) -> str:
    """Return a pattern for any of these words, in English or in German."""
    both = words | {german.MOVE_WORDS.get(word, word) for word in words}
    return "|".join(sorted(both | {word.replace("ü", "ue") for word in both}))


_ONE_WORD_MOVE = _in_either_language({verb for verb, count in _WORD_COUNTS.items() if count == 1})
_VERB = _in_either_language({verb for verb, count in _WORD_COUNTS.items() if count > 1})
_ARGUMENT = _in_either_language(
    {word for text in NOTATION for word in text.split()[1:]} | {*german.RECEPTION_WORDS}
)
_LONGER_MOVE = rf"\b(?:{_VERB})[\W_]*+(?:[0-9]++|{_ARGUMENT})\b"

POSSIBLE_MOVE = rf"{_LONGER_MOVE}|\b(?:{_ONE_WORD_MOVE})\b"
"""A pattern for anything that may be meant as a move, in English or in German."""


def holds_moves(text: str) -> bool:
    """Return whether `text` seems meant as moves. `1. pass` does, but `Playing again` does not."""
    return bool(re.search(rf"(?i){_LONGER_MOVE}|(?:^|[,;.)])\s*+(?:{_ONE_WORD_MOVE})\b", text))
