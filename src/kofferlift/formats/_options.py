"""The options as words, for a record's header and a position code."""

from collections.abc import Callable
from typing import Any

import attrs

from kofferlift import ParseError, Rules
from kofferlift._support.errors import fault
from kofferlift._support.numerals import read_number, read_numbers
from kofferlift._support.text import hint, quote

OPTIONS = attrs.fields_dict(Rules)

_FLAGS = {"true": True, "false": False, "yes": True, "no": False}


def with_option(rules: Rules, name: str, text: str) -> Rules:
    """`rules` with one option set to the value that `text`, in lower case, spells."""
    read = _READERS[type(OPTIONS[name].default)]
    return attrs.evolve(rules, **{name: read(text, name)})


def spell_option(value: object, separator: str) -> str:
    """An option's value as `with_option` reads it. No floors are no text."""
    if isinstance(value, list | tuple):
        return separator.join(map(str, value))
    return str(value).lower()


def _flag(text: str, name: str) -> bool:
    if text not in _FLAGS:
        reason = f"{quote(text)} is neither true nor false; {hint(text, _FLAGS)}"
        raise fault(ParseError, name, reason)
    return _FLAGS[text]


_READERS: dict[type, Callable[[str, str], Any]] = {
    bool: _flag,
    int: read_number,
    tuple: read_numbers,
}
