"""Taking a game or a position out of a mail or a chat's message."""

import re

from kofferlift import ParseError
from kofferlift._support.text import quote
from kofferlift.formats._lines import INVISIBLE, blocks
from kofferlift.formats._notation import MOVE
from kofferlift.formats._options import OPTIONS

_MAX_PREFACE = 100_000
_INDENT = rf"(?:[^\S\n]|[{INVISIBLE}])*+"
_QUOTE = re.compile(rf"(?m)^(?:{_INDENT}>)++")
_FENCE = re.compile(rf"(?m)^{_INDENT}(`{{1,20}}|~{{3,20}})(?: ?[\w+-]*+[^\S\n]*+(?=\n))?")
_SIGNATURE = re.compile(r"\n ?--[^\S\n]*+(?:\n|\Z)")

# The beginning of any of our formats, a tag, an option or a move. Text with one is never dropped.
_OURS = re.compile(
    rf"(?im)kofferlift\W*+[0-9]|\{{|\bk[0-9]++\.|{MOVE}"
    rf"|^{_INDENT}(?:@[^:\n]*+|{'|'.join(OPTIONS)}|first|start) *+:"
)


def unwrapped(text: str) -> str:
    """Without a reply's quote marks, a code fence, the words around those, and a signature.

    Every line keeps its number.
    """
    return _unsigned(_unfenced(_unquoted(text)))


def _opening(mark: re.Pattern[str], text: str) -> re.Match[str] | None:
    """The first such mark, unless something of ours comes before it."""
    found = mark.search(text, 0, _MAX_PREFACE)
    return found if found and not _OURS.search(text, 0, found.start()) else None


def _unquoted(text: str) -> str:
    if not (first := _opening(_QUOTE, text)):
        return text
    pieces = (_QUOTE.sub("", "\n".join(block)) for block in blocks(text[first.start() :]))
    return _blank(text, first.start()) + "\n".join(pieces)


def _unfenced(text: str) -> str:
    if not (opening := _opening(_FENCE, text)):
        return text
    fence, text = opening[1], _blank(text, opening.start()) + text[opening.end() :]
    # In a tag, a comment or a string of JSON, the same characters close nothing.
    if closing := re.search(rf'(?m)^[^@#"`~\n]*+({fence})', text):
        return _cut(text, closing.start(1), "the code fence")
    return text.rstrip().removesuffix(fence)


def _unsigned(text: str) -> str:
    found = _SIGNATURE.search(text)
    return _cut(text, found.start() + 1, "the signature's '--'") if found else text


def _blank(text: str, end: int) -> str:
    return "\n" * text.count("\n", 0, end)


def _cut(text: str, end: int, mark: str) -> str:
    if found := _OURS.search(text, end):
        raise ParseError(
            f"{quote(found[0].strip())} comes after {mark}; move up what belongs to the game, "
            "and delete the rest",
            text.count("\n", 0, found.start()) + 1,
        )
    return text[:end]
