"""Checks that turn a caller's arguments into the types we store.

A wrong type raises a `TypeError`. A wrong value raises a `KofferliftError`, or the subclass that
is given as `error`. `name` is the argument or field that is checked. Each message begins with it,
and each error has it as its `field`.
"""

import operator
from collections.abc import Collection, Iterable, Mapping, Set
from enum import Enum
from itertools import islice
from random import SystemRandom
from typing import SupportsIndex, TypeVar

from kofferlift._support.errors import KofferliftError, fault
from kofferlift._support.text import hint, quote

MAX_DIGITS = 100
MAX_ITEMS = 1000
_MAX_COUNT = 10**9
_TOO_LARGE = 10**MAX_DIGITS

_Member = TypeVar("_Member", bound=Enum)
_Item = TypeVar("_Item")
_Error = type[KofferliftError]


def mismatch(value: object, expected: str) -> str:
    """Describe a value that should have been `expected`."""
    return f"expected {expected}, not {quote(value)} ({type(value).__name__})"


def wrong_type(value: object, name: str, expected: str, advice: str = "") -> TypeError:
    """Make the error for a value whose type should have been `expected`."""
    message = f"{name}: {mismatch(value, expected)}"
    error = TypeError(f"{message}; {advice}" if advice else message)
    vars(error)["field"] = name  # `errors.converted` passes this on.
    return error


def _is_bool(value: object) -> bool:
    # Comparing names recognises NumPy's booleans without importing NumPy.
    return type(value).__name__ in ("bool", "bool_")


def _is_integer(value: object) -> bool:
    return hasattr(value, "__index__") and not _is_bool(value) and not isinstance(value, Enum)


def as_flag(value: object, name: str) -> bool:
    """Accept only a real boolean, since the text `"false"` would otherwise count as true."""
    if not _is_bool(value):
        raise wrong_type(value, name, "True or False")
    return bool(value)


def as_int(value: SupportsIndex, name: str, error: _Error = KofferliftError) -> int:
    """Accept anything with `__index__`, except for a boolean or a member of an enum."""
    if not _is_integer(value):
        raise wrong_type(value, name, "an integer")
    try:
        number = int(operator.index(value))
    except TypeError:  # A NumPy array has `__index__`, but calling it fails.
        raise wrong_type(value, name, "an integer") from None
    if abs(number) >= _TOO_LARGE:
        raise fault(error, name, f"a number may have at most {MAX_DIGITS} digits")
    return number


def as_between(
    low: int, high: int, value: SupportsIndex, name: str, error: _Error = KofferliftError
) -> int:
    """Accept an integer from `low` to `high`, both included."""
    number = as_int(value, name, error)
    if not low <= number <= high:
        raise fault(error, name, f"must be {low} to {high:,}, not {number}")
    return number


def as_count(value: SupportsIndex, name: str, *, least: int = 1) -> int:
    """Accept a count, such as a number of games or steps."""
    return as_between(least, _MAX_COUNT, value, name)


def as_seed(seed: SupportsIndex | None) -> int:
    """Accept a caller's seed. For `None`, make a random one that is short enough to type."""
    return SystemRandom().getrandbits(48) if seed is None else as_int(seed, "seed")


def as_choice(
    value: object, name: str, known: Collection[str], error: _Error = KofferliftError
) -> str:
    """Accept one of the `known` words."""
    if not isinstance(value, str):
        raise wrong_type(value, name, "a str")
    if value not in known:
        raise fault(error, name, f"{quote(value)} is unknown; {hint(value, known)}")
    return value


def as_member(
    kind: type[_Member], value: SupportsIndex | str, name: str, error: _Error = KofferliftError
) -> _Member:
    """Accept a member of the enum `kind`, its text, or its number if it has one."""
    if isinstance(value, kind):
        return value
    noun = f"{'an' if kind.__name__[0] in 'AEIOU' else 'a'} {kind.__name__}"
    if isinstance(value, str) and not isinstance(value, Enum):
        members = {str(member): member for member in kind}
        if value not in members:
            raise fault(error, name, f"{quote(value)} is not {noun}; {hint(value, members)}")
        return members[value]
    if not (issubclass(kind, int) and _is_integer(value)):
        raise wrong_type(value, name, noun)
    number = as_int(value, name, error)
    try:
        return kind(number)
    except ValueError:
        first, *_, last = (member.value for member in kind)
        raise fault(error, name, f"{noun} is {first} to {last}, not {number}") from None


def as_items(
    value: Iterable[_Item], name: str, error: _Error = KofferliftError, *, ordered: bool = False
) -> list[_Item]:
    """List the items of an iterable. Refuse text and mappings, and sets too if `ordered`."""
    if isinstance(value, str | bytes | Mapping) or (ordered and isinstance(value, Set)):
        raise wrong_type(value, name, "a list or tuple")
    try:
        iterator = iter(value)
    except TypeError:
        raise wrong_type(value, name, "a list or tuple") from None
    items = list(islice(iterator, MAX_ITEMS + 1))
    if len(items) > MAX_ITEMS:
        raise fault(error, name, f"has more than {MAX_ITEMS} items")
    return items
