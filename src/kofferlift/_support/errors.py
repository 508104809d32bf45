"""The base errors, and helpers that make an error for one argument or field."""

from functools import cached_property
from typing import TypeVar

from kofferlift._support.value import public


@public("kofferlift")
class KofferliftError(ValueError):
    """The base class of the errors that kofferlift raises for a wrong value.

    Attributes:
        field: The name of the argument, option or field that is wrong, or `None`. If there is a
            field, the message begins with its name and a colon.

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
        """The error's message, without the field or the line number at its start."""
        return str(self)


@public("kofferlift")
class ParseError(KofferliftError):
    """An error for text that cannot be read, such as a damaged record or an unknown move.

    Attributes:
        line: The number of the wrong line, counted from 1, or `None`. If there is a line, the
            message begins with `line N:`.
    """

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message if line is None else f"line {line}: {message}")
        self.line = line
        self.reason = message


_Error = TypeVar("_Error", bound=KofferliftError)


def fault(kind: type[_Error], field: str, reason: str) -> _Error:
    """Make the error for a wrong value of `field`, with `field` and `reason` as attributes."""
    error = kind(f"{field}: {reason}")
    error.field, error.reason = field, reason
    return error


def converted(kind: type[_Error], error: Exception) -> _Error:
    """Make an error of another `kind` with the same message, and the same field if there is one.

    Readers use this for the `TypeError` of `checks.wrong_type`, because a wrong type inside a
    file is a fault of the file and not of the program.
    """
    field = getattr(error, "field", None)
    if field is None:
        return kind(str(error))
    return fault(kind, field, str(error).removeprefix(f"{field}: "))
