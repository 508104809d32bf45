"""Reading JSON more strictly than `json.loads` does, and checking our stored JSON objects."""

import json
import math
import re
from collections.abc import Collection, Mapping
from typing import Any, NoReturn

from kofferlift import ParseError
from kofferlift._support.checks import MAX_DIGITS, mismatch
from kofferlift._support.errors import fault
from kofferlift._support.text import excerpt, hint, listing, quote
from kofferlift.formats._text import line_at

MAX_DEPTH = 16

# A token is a run of plain strings, any other string (closed or not), or a bracket. Taking a run
# at once spares a long list of moves one step of Python for each move. The repeats are possessive,
# because the matcher would otherwise remember every backslash escape in case it has to backtrack.
_STRING_OR_BRACKET = re.compile(
    r'(?:"[^"\\]*+", ?){1,1000}|"[^"\\]*+(?:\\.[^"\\]*+)*+"?|[\[\]{}]', re.DOTALL
)
_DEPTH_CHANGE = {"[": 1, "{": 1, "]": -1, "}": -1}


def loads(text: str) -> Any:
    """Parse JSON. A repeated key, `NaN`, a huge number or deep nesting is a `ParseError` too."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")  # `json` counts only LF as a line end.
    check_depth(text)
    try:
        return json.loads(
            text,
            object_pairs_hook=_object,
            parse_int=_integer,
            parse_float=_float,
            parse_constant=_constant,
        )
    except json.JSONDecodeError as error:
        raise ParseError(f"not valid JSON: {_cause(error)}", error.lineno) from None


def check_depth(text: str) -> None:
    """Refuse deep nesting. This comes before parsing, since `json` would exhaust the stack."""
    depth = 0
    for token in _STRING_OR_BRACKET.finditer(text):
        depth += _DEPTH_CHANGE.get(token[0], 0)
        if depth > MAX_DEPTH:
            reason = f"the JSON is nested more than {MAX_DEPTH} levels deep"
            raise ParseError(reason, line_at(text, token.start()))


def _cause(error: json.JSONDecodeError) -> str:
    if not error.doc.strip():
        return "the text is empty"
    if not error.doc[error.pos :].strip() or error.msg.startswith("Unterminated string"):
        return "the text ends too early"
    following = quote(excerpt(error.doc, error.pos, error.pos + 20))
    return f"{error.msg.removesuffix(' at')} at column {error.colno}, before {following}"


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members: dict[str, Any] = {}
    for key, value in pairs:
        if key in members:
            raise ParseError(f"the key {quote(key)} is repeated")
        members[key] = value
    return members


def _integer(text: str) -> int:
    if len(text.removeprefix("-")) > MAX_DIGITS:
        raise ParseError(f"the number {quote(text)} has more than {MAX_DIGITS} digits")
    return int(text)


def _float(text: str) -> float:
    if math.isinf(number := float(text)):
        raise ParseError(f"the number {quote(text)} is too large")
    return number


def _constant(text: str) -> NoReturn:
    raise ParseError(f"not valid JSON: {text} is not a number")


def check_document(
    data: Mapping[str, Any], name: str, format_name: str, version: int, keys: Collection[str]
) -> None:
    """Check that `data` is an object of that format and version, with exactly those other keys.

    `name` is what errors call the document, such as "state".
    """
    require_object(data, name)
    if not _is_exactly(data.get("format"), format_name):
        found = quote(data["format"]) if "format" in data else "missing"
        raise fault(ParseError, "format", f"a {name} has '{format_name}' here, but it is {found}")
    if "version" in data:
        check_version(data["version"], version)
    check_keys(data, name, "key", known=["format", "version", *keys])
    if missing := [repr(key) for key in ["version", *keys] if key not in data]:
        raise fault(ParseError, name, f"has no {listing(missing)}")


def check_version(version: object, known: int) -> None:
    """Refuse any version of a format but the `known` one."""
    if not _is_exactly(version, known):
        is_later = type(version) is int and version > known
        advice = "upgrade kofferlift to read it" if is_later else f"expected {known}"
        raise ParseError(f"unknown version {quote(version)}; {advice}")


def require_object(data: object, name: str) -> None:
    """Refuse anything but a mapping."""
    if not isinstance(data, Mapping):
        raise fault(ParseError, name, mismatch(data, "a JSON object"))


def check_keys(data: Mapping[Any, Any], name: str, noun: str, known: Collection[str]) -> None:
    """Refuse a key that is not known, and suggest a known one in the error."""
    for key in data:
        if key not in known:
            advice = hint(key if isinstance(key, str) else "", known)
            raise fault(ParseError, name, f"unknown {noun} {quote(key)}; {advice}")


def _is_exactly(value: object, expected: object) -> bool:
    """Compare the types too, because Python counts `True` and `1.0` as equal to 1."""
    return type(value) is type(expected) and value == expected
