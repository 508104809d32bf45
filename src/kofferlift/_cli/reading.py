"""Reading a game from a file, and warning where the result may not be what the user meant.

The public readers take a whole file and return only its game. A command must also limit what it
reads, tell the formats apart and say how it decoded the file, so it needs a few of their parts.
"""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain, islice
from pathlib import Path
from typing import BinaryIO

from kofferlift import KofferliftError, Player, legal_moves
from kofferlift._cli.console import warn
from kofferlift._cli.words import GERMAN, Words
from kofferlift._support.text import quote
from kofferlift.formats import Record, from_code, from_json, read_record
from kofferlift.formats._internal import (
    GUESS,
    MAX_BYTES,
    NOTATION,
    as_text,
    format_of,
    is_code,
    needs_a_guess,
    unwrapped,
)

_MAX_WARNINGS = 3


@contextmanager
def errors_about(name: object) -> Iterator[None]:
    """Put a file's name before the message of any error that is raised inside."""
    try:
        yield
    except OSError as error:
        raise KofferliftError(f"{name}: {error.strerror or error}") from error
    except KofferliftError as error:
        raise KofferliftError(f"{name}: {error}") from error


def read_argument(argument: str) -> bytes:
    """Return the bytes that an argument stands for: standard input, a position code or a file."""
    if argument == "-":
        return read_limited(sys.stdin.buffer)
    # A file name such as `k1.txt` begins like a code, but a code has several dots.
    looks_like_code = is_code(argument) and (argument.count(".") > 1 or "://" in argument)
    # A code may be too long for a file's name. `Path.exists` would raise for such a name.
    if looks_like_code and not os.path.lexists(argument):
        return argument.encode(errors="replace")
    with Path(argument).open("rb") as file:
        return read_limited(file)


def read_limited(source: BinaryIO) -> bytes:
    """Return all of `source`. If it is too large to be a game, refuse it without reading on."""
    data = source.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise KofferliftError(f"the input is too large: a game has at most {MAX_BYTES:,} bytes")
    return data


def has_legacy_encoding(data: bytes) -> bool:
    """Return whether the bytes are in none of UTF-8, UTF-16 and UTF-32."""
    return needs_a_guess(data)


def decode(data: bytes, name: object, encoding: str | None, words: Words) -> str:
    """Return a file's text, and warn if its encoding had to be guessed."""
    if encoding is None and has_legacy_encoding(data):
        warn(f"{name}: {words.guessed.format(encoding=GUESS)}")
    return as_text(data, MAX_BYTES, encoding=encoding)


def is_message(text: str) -> bool:
    """Return whether the game is wrapped in a mail or a chat message, which the readers skip."""
    return unwrapped(text) != text


def parse_any_format(text: str) -> Record:
    """Read a record, a state's JSON or a position code. A state becomes a game without moves."""
    kind = format_of(text)
    if kind == "record":
        return read_record(text)
    return Record(from_code(text) if kind == "code" else from_json(text))


def warn_of_likely_mistakes(record: Record, name: object, words: Words) -> None:
    """Warn of the first few things in a valid record that its author probably did not mean."""
    mistakes = chain(_names_without_a_seat(record, words), _swallowed_moves(record, words))
    for mistake in islice(mistakes, _MAX_WARNINGS):
        warn(f"{name}: {mistake}")


def _names_without_a_seat(record: Record, words: Words) -> Iterator[str]:
    """Find tags that seem to name a player, but use a German colour or one that is not in play."""
    seats = ", ".join(f"@{seat}" for seat in record.start.rules.seats)
    for seat in Player:
        german = GERMAN.typed_words[str(seat)]
        for tag in dict.fromkeys([str(seat), german, german.replace("ü", "ue")]):
            if record.tags.get(tag) and seat not in record.names:
                yield words.no_name.format(name=quote(tag), seats=seats)


def _swallowed_moves(record: Record, words: Words) -> Iterator[str]:
    """Find tags and comments that end in moves, as they do when a program has joined two lines.

    People often mention one move in a remark, so it takes two moves to cause a warning. At the end
    of the game one move is enough, if the game could go on with that move.
    """
    move = "|".join(NOTATION)
    two_moves = rf"(?:{move})[ ,;]++(?:[0-9]++[.):] ?)?(?:{move})"
    next_move = "|".join([two_moves, *(str(legal) for legal in legal_moves(record.end))])
    anywhere, at_the_end = (
        re.compile(rf"(?m)\b(?:{ending})[ ,;]*+$") for ending in (two_moves, next_move)
    )
    for tag, value in record.tags.items():
        if value and (anywhere if record.moves else at_the_end).search(value.lower()):
            yield words.moves_in_tag.format(name=quote(tag))
    for ply, comment in record.comments.items():
        if (anywhere if ply < len(record.moves) else at_the_end).search(comment.lower()):
            yield words.moves_in_comment.format(ply=ply)
