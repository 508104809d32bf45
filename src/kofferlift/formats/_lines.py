"""A text's lines, and the spaces that do not show."""

from collections.abc import Iterator

INVISIBLE = "\u200b\u2060\ufeff"
"""Zero-width characters that come along with pasted text."""

_BLOCK = 1 << 12


def unify_line_ends(text: str) -> str:
    """`text` with a line feed for every line end, Unicode's too."""
    # Converting a file to CRLF twice leaves CR CR LF.
    text = text.replace("\r\r\n", "\v").replace("\r\n", "\n")
    for end in "\r\v\f\x85\u2028\u2029":
        text = text.replace(end, "\n")
    return text


def blocks(text: str) -> Iterator[list[str]]:
    """The lines, some hundreds at a time: a list of millions would cost 30 times the text."""
    start = 0
    while (end := text.find("\n", start + _BLOCK)) >= 0:
        yield text[start:end].split("\n")
        start = end + 1
    yield text[start:].split("\n")
