"""The errors that name no rule."""

from functools import cached_property
from typing import TypeVar

from kofferlift._support.value import public


@public("kofferlift")
class KofferliftError(ValueError):
    """Base of the errors that kofferlift raises for a wrong value.

    Attributes:
        field: The argument, option or field at fault, or `None`. With a field, the text of the
            error begins `field:`.

    Examples:
        >>> try:
        ...     Rules(players=5)
        ... except KofferliftError as error:
        ...     error.field, error.reason
        ('players', 'must be 2 to 4, not 5')
    """

    field: str | None = None

    @cached_property
    def reason(self) -> str:
        """The text of the error without the field or the line that it begins with."""
        return str(self)


@public("kofferlift")
class ParseError(KofferliftError):
    """A text cannot be read.

    Attributes:
        line: The line at fault, counted from 1, or `None`. With a line, the text of the error
            begins `line N:`.
    """

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message if line is None else f"line {line}: {message}")
        self.line = line
        self.reason = message


_Error = TypeVar("_Error", bound=KofferliftError)


def fault(kind: type[_Error], field: str, reason: str) -> _Error:
    """The error for a wrong value of `field`, with its parts kept apart."""
    error = kind(f"{field}: {reason}")
    error.field, error.reason = field, reason
    return error
