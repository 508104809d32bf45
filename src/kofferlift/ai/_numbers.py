"""Checks for the fractions that analysis and bots take."""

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
    """A real number from `least` to 1, but no boolean and no member of an enum."""
    if type(value) is float and least <= value <= 1:
        return value
    if not isinstance(value, Real | Decimal) or isinstance(value, bool | Enum):
        raise wrong_type(value, name, "a number")
    try:
        if least <= (number := float(value)) <= 1:
            return number
    except (OverflowError, ValueError):  # A huge integer, or a signalling NaN.
        pass
    raise fault(KofferliftError, name, f"must be {least} to 1, not {quote(value)}")


def as_chances(value: Iterable[SupportsFloat]) -> tuple[float, ...]:
    """A chance for each seat."""
    chances = value if type(value) is tuple else as_items(value, "chances", ordered=True)
    return tuple([as_fraction(chance, "chances") for chance in chances])
