"""The rule options as text, for a record's header and for a position code."""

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
    """Return `rules` with the option `name` read from `text`, which is in lower case."""
    read = _READERS[type(OPTIONS[name].default)]
    return attrs.evolve(rules, **{name: read(text, name)})


def spell_option(value: object, separator: str) -> str:
    """Write an option's value for `with_option`. An empty list of floors gives an empty string."""
    if isinstance(value, list | tuple):
        return separator.join(map(str, value))
    return str(value).lower()


def _read_flag(text: str, name: str) -> bool:
    if text not in _FLAGS:
        reason = f"{quote(text)} is neither true nor false; {hint(text, _FLAGS)}"
        raise fault(ParseError, name, reason)
    return _FLAGS[text]


_READERS: dict[type, Callable[[str, str], Any]] = {
    bool: _read_flag,
    int: read_number,
    tuple: read_numbers,
}
