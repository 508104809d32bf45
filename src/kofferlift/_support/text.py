"""Pieces of error messages."""

import reprlib
from collections.abc import Iterable

_SHORT = reprlib.Repr()
_SHORT.maxlevel = 2
_SHORT.maxstring = _SHORT.maxother = 60


def quote(value: object) -> str:
    """Show a user's value: short, on one line, with control characters escaped."""
    try:
        return _SHORT.repr(value)
    except ValueError:  # Python refuses to print integers with thousands of digits.
        return "a huge number"


def listing(items: Iterable[object], conjunction: str = "or") -> str:
    """Join one or more items as in "a, b or c"."""
    *others, last = map(str, items)
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def hint(word: str, known: Iterable[str]) -> str:
    """Say what to write instead of a wrong word: the likely one, or else all that would do."""
    import difflib  # Only errors need it, so importing the library does not pay for it.

    words = list(known)
    # The cut keeps difflib quick on a huge word; no known word comes near that length.
    likely = difflib.get_close_matches(word[:50].lower(), words, n=1)
    return f"did you mean {likely[0]!r}?" if likely else f"expected {listing(words)}"
