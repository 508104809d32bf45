"""Checks for arguments that are fractions, such as a chance or a bot's strength."""

from collections.abc import Iterable
from decimal import Decimal
from enum import Enum
from numbers import Real
from typing import SupportsFloat

from kofferlift import KofferliftError
from kofferlift._support.checks import as_items, wrong_type
from kofferlift._support.errors import fault
from kofferlift._support.text import quote


def as_fraction(value: SupportsFloat, name: str, *, least: int = 0) -> float:
    """Accept a real number from `least` to 1. Refuse booleans and members of enums."""
    if type(value) is float and least <= value <= 1:
        return value
    if not isinstance(value, Real | Decimal) or isinstance(value, bool | Enum):
        raise wrong_type(value, name, "a number")
    try:
        if least <= (number := float(value)) <= 1:
            return number
    except (OverflowError, ValueError):  # `float` refuses a huge integer or a signalling NaN.
        pass
    raise fault(KofferliftError, name, f"must be {least} to 1, not {quote(value)}")


def as_chances(value: Iterable[SupportsFloat]) -> tuple[float, ...]:
    """Accept a sequence of chances, each from 0 to 1."""
    chances = value if type(value) is tuple else as_items(value, "chances", ordered=True)
    return tuple([as_fraction(chance, "chances") for chance in chances])
