"""What every stored JSON object must get right: its format, its version and its keys."""

from collections.abc import Collection, Mapping
from typing import Any

from kofferlift import ParseError
from kofferlift._support.checks import mismatch
from kofferlift._support.errors import fault
from kofferlift._support.text import hint, listing, quote


def check_document(
    data: Mapping[str, Any], name: str, format_name: str, version: int, keys: Collection[str]
) -> None:
    """Refuse all but an object of that format and version, with exactly those further keys."""
    require_object(data, name)
    if not _is(data.get("format"), format_name):
        found = quote(data["format"]) if "format" in data else "missing"
        raise fault(ParseError, "format", f"a {name} has '{format_name}' here, but it is {found}")
    if "version" in data:
        check_version(data["version"], version)
    check_keys(data, name, "key", known=["format", "version", *keys])
    if missing := [repr(key) for key in ["version", *keys] if key not in data]:
        raise fault(ParseError, name, f"has no {listing(missing)}")


def check_version(version: object, known: int) -> None:
    """Refuse a file of any version but the one we know."""
    if not _is(version, known):
        later = type(version) is int and version > known
        advice = "upgrade kofferlift to read it" if later else f"expected {known}"
        raise ParseError(f"unknown version {quote(version)}; {advice}")


def require_object(data: object, name: str) -> None:
    """Refuse all but a mapping."""
    if not isinstance(data, Mapping):
        raise fault(ParseError, name, mismatch(data, "a JSON object"))


def check_keys(data: Mapping[Any, Any], name: str, noun: str, known: Collection[str]) -> None:
    """Refuse a key that is not known, and suggest one that is."""
    for key in data:
        if key not in known:
            advice = hint(key if isinstance(key, str) else "", known)
            raise fault(ParseError, name, f"unknown {noun} {quote(key)}; {advice}")


def _is(value: object, expected: object) -> bool:
    return type(value) is type(expected) and value == expected  # True and 1.0 are not 1.
