"""Match JSON, version 1."""

import json
import re
from collections.abc import Callable
from itertools import repeat
from operator import length_hint
from typing import Any, TypeVar

from kofferlift import IllegalMoveError, KofferliftError, Move, ParseError, Roll, State, parse_move
from kofferlift._core.notation import BY_NOTATION
from kofferlift._support.checks import MAX_DIGITS, mismatch
from kofferlift._support.errors import fault
from kofferlift._support.text import quote
from kofferlift.formats import from_code, to_code
from kofferlift.formats._internal import (
    MAX_BYTES,
    MAX_MOVES,
    Comments,
    check_document,
    decode,
    loads,
)
from kofferlift.frontend._game import Game
from kofferlift.frontend._match.dice import Dice
from kofferlift.frontend._match.parts import Parts
from kofferlift.frontend._match.revisions import Mark
from kofferlift.frontend._match.tags import Stop, as_stop, own_tags

FORMAT = "kofferlift-match"
VERSION = 1
MAX_REVISION = 2**53 - 1  # JavaScript counts no further.

_KEYS = ("start", "seed", "revision", "changes", "stop", "tags", "comments", "moves")
_NOTATIONS = {move: notation for notation, move in BY_NOTATION.items()}
_SEED = re.compile(f"0|-?[1-9][0-9]{{0,{MAX_DIGITS - 1}}}")
_PLY = re.compile("0|[1-9][0-9]{0,8}")
_LONG_NUMBER = re.compile(r"(?<!\d)(?<!line )(?<!column )(?<!moves\[)\d{5,}")
_KINDS = {str: "text", int: "a whole number", list: "a list", dict: "a JSON object"}

_Value = TypeVar("_Value")


def write(parts: Parts) -> str:
    """One line of ASCII."""
    game, stop = parts.game, parts.stop
    _check_writable(game.ply, MAX_MOVES, "moves")
    _check_writable(parts.revision, MAX_REVISION, "revisions")
    winner = None if stop is None or stop.winner is None else str(stop.winner)
    # An error that quotes a long text shows its two ends, so the seed stands well inside.
    data = {
        "format": FORMAT,
        "version": VERSION,
        "start": to_code(game.start),
        "seed": str(parts.dice.seed),
        "revision": parts.revision,
        "changes": parts.mark.pairs(),
        "stop": stop and {"reason": stop.reason, "winner": winner},
        "tags": dict(parts.tags),
        "comments": dict(parts.comments),
        "moves": [_NOTATIONS[move] for move in game.moves],
    }
    text = json.dumps(data)
    _check_writable(len(text), MAX_BYTES, "bytes")
    return text


def _check_writable(count: int, limit: int, unit: str) -> None:
    if count > limit:
        message = f"the match has more than {limit:,} {unit}, so it could not be read again"
        raise KofferliftError(message)


def read(text_or_bytes: str | bytes) -> Parts:
    """The inverse of `write`. Any fault is a `ParseError`, which does not give away the seed."""
    try:
        return _parts(loads(decode(text_or_bytes, MAX_BYTES)))
    except ParseError as error:
        refusal = _without_seed(error)
    raise refusal  # Out here it has no context, which would hold the whole text.


def _without_seed(error: ParseError) -> ParseError:
    """In a damaged text the seed may be anywhere, so the error quotes no long number from it."""
    error.args = (_LONG_NUMBER.sub("...", str(error)),)
    error.reason = _LONG_NUMBER.sub("...", error.reason)
    error.__cause__ = error.__context__ = None
    return error


def _parts(data: dict[str, Any]) -> Parts:
    check_document(data, "match", FORMAT, VERSION, _KEYS)
    start = _field(data, "start", str, from_code)
    moves = _moves(_checked(data["moves"], "moves", list))
    game = _game(start, moves)
    parts = Parts(
        game=game,
        rolls=sum(map(isinstance, moves, repeat(Roll))),
        dice=_dice(data["seed"]),
        mark=_field(data, "changes", list, lambda pairs: _mark(pairs, game.ply)),
        tags=_field(data, "tags", dict, own_tags),
        first_comments=_field(data, "comments", dict, _comments),
        stop=None if data["stop"] is None else _field(data, "stop", dict, lambda s: _stop(s, game)),
    )
    revision = _checked(data["revision"], "revision", int)
    if revision != parts.revision or revision > MAX_REVISION:
        raise fault(ParseError, "revision", "does not follow from the changes and the moves")
    if parts.stop and parts.mark.ply != game.ply:
        raise fault(ParseError, "stop", "no move can follow it, so it is among the changes")
    if len(parts.comments) != len(parts.first_comments):
        raise fault(ParseError, "comments", "one is past the moves that the match began with")
    return parts


def _checked(value: Any, name: str, kind: type[_Value]) -> _Value:
    if type(value) is not kind:
        raise fault(ParseError, name, mismatch(value, _KINDS[kind]))
    return value


def _field(data: dict[str, Any], key: str, kind: type, read: Callable[[Any], _Value]) -> _Value:
    """What `read` makes of a member, with any fault laid at that member's door."""
    value: object = _checked(data[key], key, kind)
    try:
        return read(value)
    except (KofferliftError, TypeError) as error:
        raise fault(ParseError, key, str(error)) from None


def _moves(notations: list[Any]) -> list[Move]:
    if len(notations) > MAX_MOVES:
        raise fault(ParseError, "moves", f"the limit is {MAX_MOVES:,} moves")
    try:
        return [BY_NOTATION[notation] for notation in notations]  # Much faster than parsing.
    except (KeyError, TypeError):
        return [_move(notation, f"moves[{ply}]") for ply, notation in enumerate(notations)]


def _move(notation: object, name: str) -> Move:
    text = _checked(notation, name, str)
    try:
        return parse_move(text)
    except ParseError as error:
        raise fault(ParseError, name, str(error)) from None


def _game(start: State, moves: list[Move]) -> Game:
    unplayed = iter(moves)
    try:
        return Game(start, unplayed)
    except IllegalMoveError as error:
        ply = len(moves) - length_hint(unplayed) - 1
        raise fault(ParseError, f"moves[{ply}]", str(error)) from None


def _dice(seed: object) -> Dice:
    if not isinstance(seed, str) or not _SEED.fullmatch(seed):
        raise fault(ParseError, "seed", "expected a whole number, written as text")
    return Dice(int(seed))


def _mark(pairs: list[Any], last_ply: int) -> Mark:
    mark = None
    for pair in pairs:
        if type(pair) is not list or list(map(type, pair)) != [int, int] or min(pair) < 0:
            raise ParseError(mismatch(pair, "a revision and a ply"))
        revision, ply = pair
        if ply > last_ply:
            raise ParseError(f"{quote(pair)} is past the last move")
        if mark and (ply <= mark.ply or revision <= mark.revision_at(ply)):
            raise ParseError(f"{quote(pair)} cannot follow {quote([mark.revision, mark.ply])}")
        mark = Mark(revision, ply, mark)
    if mark is None:
        raise ParseError("must not be empty")
    return mark


def _comments(texts: dict[str, Any]) -> Comments:
    for key in texts:
        if not _PLY.fullmatch(key):
            raise ParseError(f"{quote(key)} is not a ply")
    return Comments({int(key): _checked(text, key, str) for key, text in texts.items()})


def _stop(data: dict[str, Any], game: Game) -> Stop:
    if data.keys() != {"reason", "winner"}:
        raise ParseError(f"expected the keys 'reason' and 'winner', not {quote(list(data))}")
    if game.state.is_over:
        raise ParseError(f"{game.state.winner} has already won the game")
    winner = None if data["winner"] is None else _checked(data["winner"], "winner", str)
    return as_stop(data["reason"], winner, game.state.rules.players)
