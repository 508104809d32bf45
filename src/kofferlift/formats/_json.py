"""JSON, read more strictly than `json.loads` does."""

import json
import math
import re
from typing import Any, NoReturn

from kofferlift import ParseError
from kofferlift._support.checks import MAX_DIGITS
from kofferlift._support.text import quote

MAX_DEPTH = 16

# A string, closed or not, or a bracket. It never backtracks, so the scan is linear. A run of plain
# strings is one token, which spares a long list of moves a step of Python for each.
_STRING_OR_BRACKET = re.compile(
    r'(?:"[^"\\]*", ?){1,1000}|"[^"\\]*(?:\\.[^"\\]*)*"?|[\[\]{}]', re.DOTALL
)
_DEPTH_CHANGE = {"[": 1, "{": 1, "]": -1, "}": -1}


def loads(text: str) -> Any:
    """Parse JSON. Repeated keys, `NaN`, huge numbers and deep nesting are a `ParseError` too."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")  # `json` counts lines by LF alone.
    _check_depth(text)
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


def _check_depth(text: str) -> None:
    """Before parsing, because `json` recurses until the stack runs out."""
    depth = 0
    for token in _STRING_OR_BRACKET.finditer(text):
        depth += _DEPTH_CHANGE.get(token[0], 0)
        if depth > MAX_DEPTH:
            line = text.count("\n", 0, token.start()) + 1
            raise ParseError(f"the JSON is nested more than {MAX_DEPTH} levels deep", line)


def _cause(error: json.JSONDecodeError) -> str:
    if not error.doc.strip():
        return "the text is empty"
    rest = error.doc[error.pos :]
    if not rest.strip() or error.msg.startswith("Unterminated string"):
        return "the text ends too early"
    return f"{error.msg.removesuffix(' at')} at column {error.colno}, before {quote(rest[:20])}"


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
