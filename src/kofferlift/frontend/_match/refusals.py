"""Why a match refuses a request. Its own reasons cite no rule of the game."""

from typing import Any

from kofferlift import KofferliftError, Move, Violation
from kofferlift._support.value import public

CODES = ("stopped", "stale_revision", "unreadable", "wrong_seat", "own_roll", "no_take_back")
"""The violation codes that a match adds to those of the rules."""


@public("kofferlift.frontend")
class MatchError(KofferliftError):
    """A match refuses a request, and stays as it was. Tell the player `describe(error.violation)`.

    Attributes:
        violation: Why. Its `code` is one of the rules', or else, with an empty `rule`: `stopped`,
            `stale_revision`, `unreadable`, `wrong_seat`, `own_roll` or `no_take_back`.
        move: The refused move, or `None` if the request named none that can be read.
    """

    def __init__(self, violation: Violation, move: Move | None = None) -> None:
        super().__init__(str(violation) if move is None else f"'{move}' is refused: {violation}")
        self.violation = violation
        self.move = move

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.violation, self.move), self.__dict__


def because(code: str, message: str) -> Violation:
    """A reason of the match's own."""
    assert code in CODES
    return Violation("", code, message)
