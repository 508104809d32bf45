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
    """The reason why a move is illegal.

    Attributes:
        rule: The id of the rule that the move breaks, such as `"LOAD-1"`. It is empty if a
            match refuses a request that breaks no rule of the game, such as a request that arrives
            too late.
        code: A stable key for the kind of mistake, such as `"own_colour_only"`. Use it to
            look up your own wording.
        message: An explanation in English. Later releases may change its wording.
    """

    rule: str
    code: str
    message: str

    def __str__(self) -> str:
        return f"{self.message} ({self.rule})" if self.rule else self.message


@public("kofferlift")
class InvalidRulesError(KofferliftError):
    """The error for an option with an impossible value. Its `field` names the option."""


@public("kofferlift")
class InvalidStateError(KofferliftError):
    """The error for an impossible state. Its `field` names the part that is wrong."""


@public("kofferlift")
class IllegalMoveError(KofferliftError):
    """The error for a move that the rules do not allow in a state.

    Attributes:
        state: The state in which the move was tried.
        move: The move that was tried.
        violation: The rule that the move breaks, with an explanation.
    """

    def __init__(self, state: "State", move: "Move", violation: Violation) -> None:
        super().__init__(f"'{move}' is illegal: {violation}")
        self.state = state
        self.move = move
        self.violation = violation

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.state, self.move, self.violation), self.__dict__
