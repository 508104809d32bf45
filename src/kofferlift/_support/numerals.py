"""Reading numbers as people type them: in a record, a flag or an OpenSpiel game string."""

import re

from kofferlift._support.checks import MAX_DIGITS, MAX_ITEMS
from kofferlift._support.errors import KofferliftError, ParseError, fault
from kofferlift._support.text import quote

_NUMBER = re.compile(rf"[+-]?\d{{1,{MAX_DIGITS}}}")
_WORD = re.compile(r"[^\s,;]+")
_BRACKETS = re.compile(r"\A[\[({]|[\])}]\Z")


def read_number(text: str, name: str, error: type[KofferliftError] = ParseError) -> int:
    """Read one whole number."""
    if not _NUMBER.fullmatch(text.strip()):
        raise fault(error, name, f"expected a whole number, not {quote(text)}")
    return int(text)


def read_numbers(text: str, name: str, error: type[KofferliftError] = ParseError) -> list[int]:
    """Read a list of numbers, such as `3, 6, 9`, `[3;6;9]` or `none`."""
    inner = _BRACKETS.sub("", text.strip())
    if inner.lower() == "none":
        return []
    numbers = []
    for word in _WORD.finditer(inner):
        numbers.append(read_number(word[0], name, error))
        if len(numbers) > MAX_ITEMS:
            raise fault(error, name, f"has more than {MAX_ITEMS} items")
    return numbers
