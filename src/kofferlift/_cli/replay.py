"""`kofferlift replay`: check a game, and show it at any move."""

import argparse
import os
import sys
from collections.abc import Callable
from itertools import islice
from pathlib import Path

import attrs

from kofferlift import KofferliftError, ParseError, State
from kofferlift._cli import files, options
from kofferlift._cli.console import say, warn, write_document
from kofferlift._cli.narrator import Narrator
from kofferlift._cli.review import tell_review
from kofferlift._cli.words import LANGUAGES
from kofferlift.formats import (
    Record,
    from_code,
    from_json,
    read_record,
    to_code,
    to_json,
    write_record,
)
from kofferlift.formats._internal import is_code, unwrapped
from kofferlift.frontend import Game, Match, render_svg
from kofferlift.frontend._match import tells_of_a_stop

_DOCUMENTS: dict[str, Callable[[Record, State | Match, str], str]] = {
    "json": lambda record, end, lang: to_json(record.end),
    "code": lambda record, end, lang: to_code(record.end),
    "svg": lambda record, end, lang: render_svg(end, names=record.names, lang=lang),
    "record": lambda record, end, lang: write_record(record),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file",
        metavar="FILE",
        help="a game record, a state's JSON, or a position code or link, which needs no file; "
        "- for standard input",
    )
    parser.add_argument(
        "--at",
        type=options.whole_number,
        metavar="N",
        help="stop after move N: 0 is the start, -1 one move before the end (default: the end)",
    )
    parser.add_argument(
        "--format",
        choices=["text", *_DOCUMENTS],
        default="text",
        help="the board as text or SVG, the state as JSON or a code, or a record (default: text)",
    )
    parser.add_argument(
        "--moves", action="store_true", help="in text, first tell every move, with its number"
    )
    parser.add_argument(
        "--review", action="store_true", help="in text, add luck, losses and the worst mistakes"
    )
    options.add_encoding_option(parser)
    options.add_language_option(parser)


def run(args: argparse.Namespace) -> int:
    if args.review and args.format != "text":
        raise KofferliftError(f"--review is text, so it does not go with --format {args.format}")
    name, words = "standard input" if args.file == "-" else args.file, LANGUAGES[args.lang]
    with files.about(name):
        whole = _parse(files.text_of(_read(args.file), name, args.encoding, words))
    files.warn_of_doubts(whole, name, words)
    record = whole if args.at is None else _up_to(whole, args.at)
    end: State | Match = record.end
    if stopped := _stopped(whole, name):
        if record.moves == whole.moves:
            end = stopped
        else:  # The stop came later.
            record = attrs.evolve(record, tags=stopped.tags)
    if args.format != "text":
        write_document(_DOCUMENTS[args.format](record, end, args.lang))
        return 0
    narrator = Narrator(args.lang, record.names)
    tags = (f"{tag}: {value}" for tag, value in record.tags.items())
    while lines := list(islice(tags, 1000)):  # A record can hold a million.
        say("\n".join(lines))
    if args.moves:
        _tell_moves(record, narrator)
    say(words.move_number.format(ply=len(record.moves), moves=len(whole.moves)))
    narrator.show(end)
    if args.review:
        tell_review(record, narrator)
    return 0


def _read(name: str) -> bytes:
    if name == "-":
        return files.read_limited(sys.stdin.buffer)
    # A code has many dots. `os.path`, unlike `Path`, takes a name too long for a file.
    if is_code(name) and (name.count(".") > 1 or "://" in name) and not os.path.lexists(name):
        return name.encode(errors="replace")
    with Path(name).open("rb") as file:
        return files.read_limited(file)


def _parse(text: str) -> Record:
    """A state reads as a game that begins there and has no moves."""
    bare = unwrapped(text)
    if is_code(bare):
        return Record(from_code(bare))
    return Record(from_json(bare)) if bare.lstrip().startswith(("{", "[")) else read_record(text)


def _stopped(record: Record, name: str) -> Match | None:
    """The record's match, if that was stopped. Tags that make no stop still make a record."""
    try:
        return Match(record) if tells_of_a_stop(record.tags) else None
    except ParseError as error:
        warn(f"{name}: {error}")
        return None


def _up_to(record: Record, ply: int) -> Record:
    if abs(ply) > len(record.moves):
        raise KofferliftError(f"--at {ply}: the game ends at move {len(record.moves)}")
    return attrs.evolve(record, moves=record.moves[:ply])


def _tell_moves(record: Record, narrator: Narrator) -> None:
    _tell_comment(record.comments.get(0))
    for ply, (state, move) in enumerate(Game.from_record(record).history(), 1):
        say(f"{ply:>4}. {narrator.narrate(state, move)}")
        _tell_comment(record.comments.get(ply))


def _tell_comment(text: str | None) -> None:
    if text:
        say("      # " + text.replace("\n", "\n      # "))
