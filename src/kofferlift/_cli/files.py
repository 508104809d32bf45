"""Reading a game from a file of any size, and saying what may have gone wrong in silence."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import BinaryIO

from kofferlift import KofferliftError, Player, legal_moves
from kofferlift._cli.console import warn
from kofferlift._cli.words import Words
from kofferlift._support.text import quote
from kofferlift.formats import Record
from kofferlift.formats._internal import GERMAN, GUESS, MAX_BYTES, NOTATION, as_text, needs_a_guess

_MAX_DOUBTS = 3


@contextmanager
def about(name: object) -> Iterator[None]:
    """Put the name of a file before any error in handling it."""
    try:
        yield
    except OSError as error:
        raise KofferliftError(f"{name}: {error.strerror or error}") from error
    except KofferliftError as error:
        raise KofferliftError(f"{name}: {error}") from error


def read_limited(source: BinaryIO) -> bytes:
    """All of `source`. One that is too large to be a game is refused without reading on."""
    data = source.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise KofferliftError(f"too large: a game has at most {MAX_BYTES:,} bytes")
    return data


def text_of(data: bytes, name: object, encoding: str | None, words: Words) -> str:
    """A file's text, with a warning if its encoding is a guess."""
    if encoding is None and needs_a_guess(data):
        warn(f"{name}: {words.guessed.format(encoding=GUESS)}")
    return as_text(data, MAX_BYTES, encoding=encoding)


def warn_of_doubts(record: Record, name: object, words: Words) -> None:
    """Names that name nobody, and moves that joined lines have put into a tag or a comment."""
    for doubt in islice(_doubts(record, words), _MAX_DOUBTS):
        warn(f"{name}: {doubt}")


def _doubts(record: Record, words: Words) -> Iterator[str]:
    seats = ", ".join(f"@{seat}" for seat in record.start.rules.seats)
    for seat in Player:
        german = GERMAN[str(seat)]
        for tag in dict.fromkeys([str(seat), german, german.replace("ü", "ue")]):
            if record.tags.get(tag) and seat not in record.names:
                yield words.no_name.format(name=quote(tag), seats=seats)
    # People do name a move in a remark. So it takes two, or one that the game could go on with.
    move = "|".join(NOTATION)
    ending = rf"(?:{move})[ ,;]++(?:[0-9]++[.):] ?)?(?:{move})"
    last = "|".join([ending, *(str(legal) for legal in legal_moves(record.end))])
    anywhere, at_the_end = (re.compile(rf"(?m)\b(?:{end})[ ,;]*+$") for end in (ending, last))
    for tag, value in record.tags.items():
        if value and (anywhere if record.moves else at_the_end).search(value.lower()):
            yield words.moves_in_tag.format(name=quote(tag))
    for ply, comment in record.comments.items():
        if (anywhere if ply < len(record.moves) else at_the_end).search(comment.lower()):
            yield words.moves_in_comment.format(ply=ply)
