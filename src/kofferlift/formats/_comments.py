"""A record's comments, which hold only what survives being written after `#`."""

from collections.abc import Iterator, Mapping

from kofferlift import KofferliftError
from kofferlift._support.checks import as_int, wrong_type
from kofferlift._support.errors import fault
from kofferlift.formats._lines import blocks, unify_line_ends

# The control characters but the line feed, and the surrogates, which no file can hold.
_SPACES = dict.fromkeys([*range(10), *range(11, 32), *range(127, 160), *range(0xD800, 0xE000)], " ")


class Comments(Mapping[int, str]):
    """An immutable mapping from plies to text, in the order of the plies."""

    def __init__(self, comments: Mapping[int, str]) -> None:
        if not isinstance(comments, Mapping):
            raise wrong_type(comments, "comments", "a mapping of plies to text")
        texts = sorted((_ply(ply), _tidy(text)) for ply, text in comments.items())
        self._texts = {ply: text for ply, text in texts if text}

    def until(self, last: int) -> "Comments":
        """Without the comments at any later ply."""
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
    """A caller's comments, checked and tidied unless they are already."""
    return value if isinstance(value, Comments) else Comments({} if value is None else value)


def _ply(value: int) -> int:
    if (ply := as_int(value, "comments")) < 0:
        raise fault(KofferliftError, "comments", f"a ply is 0 or more, not {ply}")
    return ply


def _tidy(text: str) -> str:
    if not isinstance(text, str):
        raise wrong_type(text, "comments", "a str")
    if text.isprintable():
        return text.strip()
    lines = blocks(unify_line_ends(text).translate(_SPACES))
    return "\n".join("\n".join(map(str.strip, block)) for block in lines).strip()
