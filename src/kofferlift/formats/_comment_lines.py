"""Comments as lines of a record: `#` begins one, and `#+` or `#-` goes on with it."""

import io
import re
from collections.abc import Iterator

WIDTH = 72
"""Mail leaves a line of this many columns alone."""

_QUOTED = len("> > ")  # A comment leaves room for the marks of a reply to a reply.

_JOINTS = {"+": " ", "-": ""}
_LAST_SINGLE_SPACE = re.compile(".*[^ ] (?=[^ ])")


def comment_lines(text: str) -> Iterator[str]:
    """A tidy comment as lines that mail will not break, which would turn their tails into moves."""
    for line in text.split("\n"):
        mark, start = "#", 0
        while True:
            end = _break(line, start, WIDTH - _QUOTED - len(mark) - 1)
            yield f"{mark} {line[start:end]}" if end > start else mark
            if end == len(line):
                break
            mark, start = ("#+", end + 1) if line[end] == " " else ("#-", end)


def _break(line: str, start: int, room: int) -> int:
    """Where the piece from `start` ends. No piece has a space at an end, where it would be lost."""
    if line.startswith(" ", start):
        return start
    # No character has more columns than bytes, and some programs count those.
    piece = line[start : start + room].encode()[:room].decode(errors="ignore")
    end = start + len(piece)
    if end < len(line) and (found := _LAST_SINGLE_SPACE.match(line, start, end + 2)):
        return found.end() - 1
    return start + len(piece.rstrip(" "))


class CommentReader:
    """The comments so far."""

    def __init__(self) -> None:
        self._texts: dict[int, str] = {}
        self._ply = -1
        self._text = io.StringIO()

    def read(self, text: str, ply: int) -> None:
        """Take in what follows a `#`."""
        joint = "\n"
        if ply != self._ply:
            self._close()
            self._ply = ply
        elif text[:1] in _JOINTS and text[1:2] != text[0]:  # `#-----` is a rule across the page.
            joint, text = _JOINTS[text[0]], text[2:] if text[1:2].isspace() else text[1:]
        self._text.write(joint + text.strip(" \t"))

    def finish(self) -> dict[int, str]:
        """All comments by ply."""
        self._close()
        return self._texts

    def _close(self) -> None:
        if text := self._text.getvalue().strip():
            self._texts[self._ply] = text
        self._text = io.StringIO()
