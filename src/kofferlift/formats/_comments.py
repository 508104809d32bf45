"""The comments of a record or a match. They hold only what can be written after a `#`.

Stored pickles of a record's `comments` name this module, so `Comments` must stay here.
"""

from collections.abc import Iterator, Mapping

from kofferlift import KofferliftError
from kofferlift._support.characters import safe_for_comment
from kofferlift._support.checks import as_int, wrong_type
from kofferlift._support.errors import fault
from kofferlift.formats._text import line_blocks, unify_line_ends


class Comments(Mapping[int, str]):
    """An immutable mapping from plies to text, in the order of the plies."""

    def __init__(self, comments: Mapping[int, str]) -> None:
        if not isinstance(comments, Mapping):
            raise wrong_type(comments, "comments", "a mapping of plies to text")
        texts = sorted((_ply(ply), _tidy(text)) for ply, text in comments.items())
        self._texts = {ply: text for ply, text in texts if text}

    def until(self, last: int) -> "Comments":
        """Return these comments without those after the ply `last`."""
        if next(reversed(self._texts), 0) <= last:
            return self
        kept = Comments({})
        kept._texts = {ply: text for ply, text in self._texts.items() if ply <= last}
        return kept

    def __getitem__(self, ply: int) -> str:
        return self._texts[ply]

    def __iter__(self) -> Iterator[int]:
        return iter(self._texts)

    def __len__(self) -> int:
        return len(self._texts)

    def __hash__(self) -> int:
        return hash(tuple(self._texts.items()))

    def __repr__(self) -> str:
        return repr(self._texts)


def as_comments(value: Mapping[int, str] | None) -> Comments:
    """Check and tidy a caller's comments, unless they are `Comments` already."""
    return value if isinstance(value, Comments) else Comments({} if value is None else value)


def _ply(value: int) -> int:
    if (ply := as_int(value, "comments")) < 0:
        raise fault(KofferliftError, "comments", f"a ply is 0 or more, not {ply}")
    return ply


def _tidy(text: str) -> str:
    """Return `text` as it would be read back after it is written into a record."""
    if not isinstance(text, str):
        raise wrong_type(text, "comments", "a str")
    if text.isprintable():
        return text.strip()
    blocks = line_blocks(safe_for_comment(unify_line_ends(text)))
    return "\n".join("\n".join(map(str.strip, block)) for block in blocks).strip()
