"""Reading the parameters of a request, and serving a Python function as a JSON-RPC method.

A *reader* takes one parameter's JSON value. It returns the value for the function, or raises
`KofferliftError`. The readers check every JSON type, because the library answers a wrong type with
a `TypeError`, which the client would see as a fault of the engine.
"""

import inspect
from collections.abc import Callable, Mapping
from functools import wraps
from typing import Any, TypeVar

from kofferlift import KofferliftError, Player, parse_move
from kofferlift._support.checks import as_choice
from kofferlift._support.errors import fault
from kofferlift._support.text import hint, quote
from kofferlift.ai import BOTS
from kofferlift.engine._jsonrpc import INVALID_PARAMS, Method, RpcError
from kofferlift.formats import from_dict
from kofferlift.formats._internal import rules_from_dict
from kofferlift.frontend import Match, phrases, render_svg, render_text

Readers = Mapping[str, Callable[[Any], object]]

Seat = str | int
"""A seat as a client names it: by its colour or by its number. The match checks it."""

_Value = TypeVar("_Value")


def as_method(function: Callable[..., object], readers: Readers) -> Method:
    """Serve a function. Its signature says which parameters exist, and which are optional."""
    known = inspect.signature(function).parameters

    @wraps(function)
    def call(params: dict[str, Any]) -> object:
        for name in params:
            if name not in known:
                cause = f"unknown parameter {quote(name)}; {hint(name, known)}"
                raise RpcError(INVALID_PARAMS, cause)
        given = {name: value for name, value in params.items() if value is not None}
        for name, parameter in known.items():
            if parameter.default is parameter.empty and name not in given:
                raise RpcError(INVALID_PARAMS, f"the parameter {name!r} is missing")
        try:
            return function(**{name: _read(readers, name, value) for name, value in given.items()})
        except KofferliftError as error:
            raise RpcError(INVALID_PARAMS, str(error)) from None

    return call


def _read(readers: Readers, name: str, value: object) -> object:
    """Read one parameter. The message of an error begins with the parameter's name."""
    try:
        return readers[name](value)
    except KofferliftError as error:
        reason = error.reason if error.field == name else str(error)
        raise fault(KofferliftError, name, reason) from None


def _of_type(kind: type[_Value], noun: str, value: object) -> _Value:
    if type(value) is not kind:  # `isinstance` would take `true` for an integer.
        raise KofferliftError(f"expected {noun}, not {quote(value)}")
    return value


def _string(value: object) -> str:
    return _of_type(str, "a string", value)


def _integer(value: object) -> int:
    return _of_type(int, "an integer", value)


def _one_of(choices: Mapping[str, _Value], name: str, value: object) -> _Value:
    return choices[as_choice(_string(value), name, choices)]


def _language(value: object) -> str:
    tag = _string(value)
    try:
        phrases(tag)
    except KofferliftError:  # The library's message suggests a `Language`, which needs Python.
        raise KofferliftError(f"must be 'en' or 'de', not {quote(tag)}") from None
    return tag


def _names(value: object) -> dict[str, str]:
    return {colour: _string(name) for colour, name in _of_type(dict, "an object", value).items()}


def _tags(value: object) -> dict[str, str | None]:
    tags = _of_type(dict, "an object", value)
    for name, text in tags.items():
        if text is not None:
            _of_type(str, f"a string or null for {quote(name)}", text)
    return tags


def _match(value: object) -> Match:
    if not isinstance(value, str):
        # The message does not quote the value, because a parsed match would show its seed.
        raise KofferliftError("expected the string that the last reply gave as 'match', unparsed")
    return Match.from_json(value)


def _seat(value: object) -> Seat:
    return value if type(value) is int else _of_type(str, "a colour", value)


def _seat_or_seats(value: object) -> Seat | list[Seat]:
    return [_seat(seat) for seat in value] if isinstance(value, list) else _seat(value)


def _unchecked(value: object) -> object:
    return value


_SHARED_READERS: Readers = {
    "rules": rules_from_dict,
    "first": lambda value: _one_of({str(seat): seat for seat in Player}, "first", value),
    "seed": _integer,
    "lang": _language,
}

STATE_READERS: Readers = {
    **_SHARED_READERS,
    "state": from_dict,
    "move": lambda value: parse_move(_string(value)),
    # Unlike the command, this takes no `module:name`, because a request must never run code.
    "bot": lambda value: _one_of(BOTS, "bot", value),
    "format": lambda value: _one_of({"text": render_text, "svg": render_svg}, "format", value),
    "names": _names,
}

MATCH_READERS: Readers = {
    **_SHARED_READERS,
    "match": _match,
    "seat": _seat_or_seats,
    "tags": _tags,
    "fair": lambda value: _of_type(bool, "true or false", value),
    "reason": _string,
    "winner": _seat,
    "by": _seat,
    # These come from a player. The match judges them, so that a refusal has a text for that player.
    "move": _unchecked,
    "revision": _unchecked,
    "prefer": _unchecked,
    "since": _unchecked,  # `screen` ignores anything that is not a revision.
}
