"""Which characters are unsafe in users' text, with one function for each place that it goes to.

The rules differ on purpose. Stored text (tags and comments) loses as little as possible. Text that
is shown (phrases, names and terminal output) loses whatever could change how its neighbours look.
"""

import re
import unicodedata

JOINERS = "\N{ZERO WIDTH NON-JOINER}\N{ZERO WIDTH JOINER}"
"""Invisible characters that stay in a name, because Persian and emoji are spelt with them."""

# Each of these is the inside of a regular expression's character class.
_CONTROLS = "\0-\x08\x0b-\x1f\x7f-\x9f"  # The tab and the line feed are listed where they apply.
_SURROGATES = "\ud800-\udfff"  # No file can hold one.
_UNICODE_LINE_ENDS = "\u2028\u2029"
_NOT_IN_XML = "\ufffe\uffff"
_CHANGES_OF_DIRECTION = "\u202a-\u202e\u2066-\u2069"

_UNSAFE_IN_TAG = re.compile(f"[\n{_CONTROLS}{_UNICODE_LINE_ENDS}{_SURROGATES}]")
_UNSAFE_IN_COMMENT = re.compile(f"[\t{_CONTROLS}{_SURROGATES}]")
_UNSAFE_IN_PHRASE = re.compile(f"[\t{_CONTROLS}{_SURROGATES}{_NOT_IN_XML}]")
_UNSAFE_IN_TERMINAL = re.compile(f"[\t{_CONTROLS}{_CHANGES_OF_DIRECTION}]")
_UNSAFE_CATEGORIES_IN_NAME = {"Cc", "Cs", "Cf"}  # Controls, surrogates and format characters.

_ISOLATES = re.compile("[\N{FIRST STRONG ISOLATE}\N{POP DIRECTIONAL ISOLATE}]")


def unsafe_in_tag(text: str) -> str | None:
    """Return the first character that one line of a record cannot hold, or `None`."""
    found = _UNSAFE_IN_TAG.search(text)
    return found[0] if found else None


def safe_for_comment(text: str) -> str:
    """Replace each character that a record's comment cannot hold with a space. Line feeds stay."""
    # Each replacement costs memory until `sub` returns, and a comment may have megabytes.
    pieces = (text[start : start + 4096] for start in range(0, len(text), 4096))
    return "".join(_UNSAFE_IN_COMMENT.sub(" ", piece) for piece in pieces)


def safe_for_phrase(text: str) -> str:
    """Replace each character that a terminal would act on, or XML would refuse, with a space.

    Line feeds, all kinds of space and marks of direction stay, because a language may need them.
    """
    return _UNSAFE_IN_PHRASE.sub(" ", text)


def safe_for_name(text: str) -> str:
    """Return `text` on one line, without what a terminal, XML or a text layout would act on."""
    kept = text if text.isprintable() else "".join(filter(_is_safe_in_name, text))
    return " ".join(kept.split())


def _is_safe_in_name(character: str) -> bool:
    if character.isspace() or character in JOINERS:
        return True
    is_unsafe = unicodedata.category(character) in _UNSAFE_CATEGORIES_IN_NAME
    return not is_unsafe and character not in _NOT_IN_XML


def safe_for_terminal(text: str) -> str:
    """Spell out each character that a terminal would act on as an escape. Line feeds stay."""
    # Our own sentences put isolates around a right-to-left name, so those are dropped silently.
    return _UNSAFE_IN_TERMINAL.sub(lambda found: ascii(found[0])[1:-1], _ISOLATES.sub("", text))
