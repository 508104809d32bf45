"""The errors of the rules, and the violation that explains an illegal move."""

from typing import TYPE_CHECKING, Any, final

import attrs

from kofferlift._support.errors import KofferliftError
from kofferlift._support.value import Value, public

if TYPE_CHECKING:
    from kofferlift._core.moves import Move
    from kofferlift._core.state import State


@final
@public("kofferlift")
@attrs.frozen
class Violation(Value):
    """Why a move is illegal.

    Attributes:
        rule: The id of the rule that the move breaks, such as `"LOAD-1"`. Empty where a
            match refuses something that breaks no rule of the game.
        code: A stable key for the kind of mistake, such as `"own_colour_only"`.
        message: What is wrong in this position, in English. The wording may change.
    """

    rule: str
    code: str
    message: str

    def __str__(self) -> str:
        return f"{self.message} ({self.rule})" if self.rule else self.message


@public("kofferlift")
class InvalidRulesError(KofferliftError):
    """An option has an impossible value. The text names the option and the cause."""


@public("kofferlift")
class InvalidStateError(KofferliftError):
    """A state is impossible. The text names the field and the cause."""


@public("kofferlift")
class IllegalMoveError(KofferliftError):
    """A move breaks a rule.

    Attributes:
        state: The state in which the move was tried.
        move: The move.
        violation: The rule that it breaks, and how.
    """

    def __init__(self, state: "State", move: "Move", violation: Violation) -> None:
        super().__init__(f"'{move}' is illegal: {violation}")
        self.state = state
        self.move = move
        self.violation = violation

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.state, self.move, self.violation), self.__dict__
