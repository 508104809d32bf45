"""Pieces of error messages: quoting a user's value, listing choices and suggesting a word."""

import re
import reprlib
from collections.abc import Iterable

# A match's JSON holds its secret seed as `"seed": "123", "revision": ...`. An error may quote any
# part of that, so there are three ways to find the digits. The text may have been escaped, quoted
# again or wrapped, so any punctuation and spaces may stand between a key and the digits.
_SEED = r"""(?ix)
      seed ["'\\] \W{0,40}+ \d [\d\s>]*+              # after the key before it
    | \d [\d\s>]{0,200}+ \W{0,40}+ (?<=["'])revision  # before the key after it
    | \A "? -? \d++ ", \Z                             # as a word of its own
"""
_SEED_CONTEXT = 300  # The seed and both of its keys fit into this many characters.
_QUOTED_LENGTH = 60


def excerpt(text: str, start: int, end: int) -> str:
    """Return `text[start:end]`, with a `*` for each digit of a match's secret seed.

    Errors end up in logs and on players' screens, and the seed would tell every future roll.
    """
    before = min(start, _SEED_CONTEXT)
    context = text[start - before : end + _SEED_CONTEXT]
    hidden = re.sub(_SEED, lambda found: re.sub(r"\d", "*", found[0]), context)
    return hidden[before : before + end - start]


def _both_ends(text: str) -> str:
    """Return as much of `text` as a quotation could show, with any seed hidden."""
    tail = max(_QUOTED_LENGTH, len(text) - _QUOTED_LENGTH)
    return excerpt(text, 0, _QUOTED_LENGTH) + excerpt(text, tail, len(text))


class _ShortRepr(reprlib.Repr):
    """Shortens values as `reprlib` does, and hides a seed in any text or bytes among them."""

    def repr_str(self, text: str, level: int) -> str:
        return super().repr_str(_both_ends(text), level)

    def repr_bytes(self, data: bytes, level: int) -> str:
        return self.repr_instance(_both_ends(data.decode("latin-1")).encode("latin-1"), level)


_SHORT = _ShortRepr()
_SHORT.maxlevel = 2
_SHORT.maxstring = _SHORT.maxother = _QUOTED_LENGTH


def quote(value: object) -> str:
    """Show a user's value briefly, on one line, with control characters escaped."""
    try:
        return _SHORT.repr(value)
    except ValueError:  # Python refuses to print integers with thousands of digits.
        return "a huge number"


def listing(items: Iterable[object], conjunction: str = "or") -> str:
    """Join one or more items as in "a, b or c"."""
    *others, last = map(str, items)
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def hint(word: str, known: Iterable[str]) -> str:
    """Suggest the known word that is closest to a wrong one, or list them all if none is close."""
    import difflib  # Only errors need it, so importing the library does not pay for it.

    words = list(known)
    # Cutting a huge word keeps difflib quick. No known word comes near this length.
    likely = difflib.get_close_matches(word[:50].lower(), words, n=1)
    return f"did you mean {likely[0]!r}?" if likely else f"expected {listing(words)}"
