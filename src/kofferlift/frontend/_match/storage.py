"""Writing and reading match JSON.

Version 2 adds the key `prefer`, and `by` in the stop. We write version 1 for a match that needs
neither, so that older releases can still read it.
"""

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
from kofferlift._support.text import listing, quote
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
from kofferlift.frontend._match.data import Change, Dice, MatchData
from kofferlift.frontend._match.requests import as_piece_ids
from kofferlift.frontend._match.tags import Stop, as_match_tags, as_stop
from kofferlift.frontend._pieces import Preference, preferences_since

FORMAT = "kofferlift-match"
MAX_REVISION = 2**53 - 1  # JavaScript cannot read larger integers exactly.

_FIRST_KEYS = ("start", "seed", "revision", "changes", "stop", "tags", "comments", "moves")
_KEYS = {1: _FIRST_KEYS, 2: (*_FIRST_KEYS, "prefer")}
_STOP_KEYS = {1: ("reason", "winner"), 2: ("reason", "winner", "by")}

_NOTATIONS = {move: notation for notation, move in BY_NOTATION.items()}
_SEED = re.compile(f"0|-?[1-9][0-9]{{0,{MAX_DIGITS - 1}}}")
_PLY = re.compile("0|[1-9][0-9]{0,8}")
_LONG_NUMBER = re.compile(r"(?<!\d)(?<!line )(?<!column )(?<!moves\[)\d{5,}")
_QUOTATION = re.compile(r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\"""")
_KINDS = {str: "text", int: "a whole number", list: "a list", dict: "a JSON object"}

_Value = TypeVar("_Value")


def write_match(data: MatchData) -> str:
    """Return the match as one line of ASCII."""
    game, stop = data.game, data.stop
    _check_writable(game.ply, MAX_MOVES, "moves")
    _check_writable(data.revision, MAX_REVISION, "revisions")
    version = 2 if data.preferences or (stop and stop.by is not None) else 1
    preferred = preferences_since(data.preferences, 0)
    # An error that quotes a long text shows its two ends, so we keep the seed away from both.
    # `quote` also recognises a seed by its neighbour, so `revision` must come next.
    document = {
        "format": FORMAT,
        "version": version,
        "start": to_code(game.start),
        "seed": str(data.dice.seed),
        "revision": data.revision,
        "changes": data.last_change.pairs(),
        "stop": stop and _stop_to_dict(stop, version),
        "tags": dict(data.tags),
        "comments": dict(data.comments),
        **({"prefer": {ply - 1: ids for ply, ids in preferred.items()}} if version == 2 else {}),
        "moves": [_NOTATIONS[move] for move in game.moves],
    }
    text = json.dumps(document)
    _check_writable(len(text), MAX_BYTES, "bytes")
    return text


def _stop_to_dict(stop: Stop, version: int) -> dict[str, str | None]:
    values = {key: getattr(stop, key) for key in _STOP_KEYS[version]}
    return {key: None if value is None else str(value) for key, value in values.items()}


def _check_writable(count: int, limit: int, unit: str) -> None:
    if count > limit:
        message = f"the match has more than {limit:,} {unit}, so it could not be read again"
        raise KofferliftError(message)


def read_match(text_or_bytes: str | bytes) -> MatchData:
    """Read what `write_match` wrote. Any fault is a `ParseError` that does not reveal the seed."""
    document = None
    try:
        document = loads(decode(text_or_bytes, MAX_BYTES))
        return _match_data(document)
    except ParseError as error:
        refusal = _without_seed(error, document)
    # Raised inside `except`, the error would get a context, which can hold the whole text.
    raise refusal


def _without_seed(error: ParseError, document: object) -> ParseError:
    """Remove from an error whatever may be a part of the seed.

    Long numbers always go. A short seed looks like any other number, so if the damage keeps us
    from finding the seed in its place, we remove every number that the error quotes from the text.
    """
    seed_is_in_place = isinstance(document, dict) and "seed" in document

    def hide(message: str) -> str:
        if not seed_is_in_place:
            message = _QUOTATION.sub(lambda found: re.sub(r"\d+", "...", found[0]), message)
        return _LONG_NUMBER.sub("...", message)

    error.args = (hide(str(error)),)
    error.reason = hide(error.reason)
    error.__cause__ = error.__context__ = None
    return error


def _match_data(document: dict[str, Any]) -> MatchData:
    version = _version_to_check(document)
    check_document(document, "match", FORMAT, version, _KEYS[version])

    def member(key: str, kind: type, read: Callable[[Any], _Value]) -> _Value:
        """Read one member of the document, and name its key in any error."""
        value: object = _checked(document[key], key, kind)
        try:
            return read(value)
        except (KofferliftError, TypeError) as error:
            raise fault(ParseError, key, str(error)) from None

    start = member("start", str, from_code)
    moves = _moves(_checked(document["moves"], "moves", list))
    game = _game(start, moves)
    data = MatchData(
        game=game,
        rolls=sum(map(isinstance, moves, repeat(Roll))),
        dice=_dice(document["seed"]),
        last_change=member("changes", list, lambda pairs: _changes(pairs, game.ply)),
        tags=member("tags", dict, as_match_tags),
        first_comments=member("comments", dict, _comments),
    )
    if document["stop"] is not None:
        data = data._replace(stop=member("stop", dict, lambda stop: _stop(stop, game, version)))
    if version == 2:
        preferences = member("prefer", dict, lambda prefer: _preferences(prefer, game))
        data = data._replace(preferences=preferences)

    revision = _checked(document["revision"], "revision", int)
    if revision != data.revision or revision > MAX_REVISION:
        raise fault(ParseError, "revision", "does not follow from the changes and the moves")
    if data.stop and data.last_change.ply != game.ply:
        raise fault(ParseError, "stop", "no move can follow it, so it must be the last change")
    if len(data.comments) != len(data.first_comments):
        raise fault(ParseError, "comments", "one is past the moves that the match began with")
    return data


def _version_to_check(document: object) -> int:
    """Return the version that the document states, or else the one that gives the best error."""
    if not isinstance(document, dict):
        return 1
    stated = document.get("version")
    if type(stated) is int:
        return 1 if stated <= 1 else 2
    return 2 if "prefer" in document else 1


def _checked(value: Any, name: str, kind: type[_Value]) -> _Value:
    if type(value) is not kind:
        raise fault(ParseError, name, mismatch(value, _KINDS[kind]))
    return value


def _moves(notations: list[Any]) -> list[Move]:
    if len(notations) > MAX_MOVES:
        raise fault(ParseError, "moves", f"the limit is {MAX_MOVES:,} moves")
    try:
        # Moves that we wrote are all in the table, and looking them up is much faster than parsing.
        return [BY_NOTATION[notation] for notation in notations]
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


def _changes(pairs: list[Any], last_ply: int) -> Change:
    last = None
    for pair in pairs:
        if type(pair) is not list or list(map(type, pair)) != [int, int] or min(pair) < 0:
            raise ParseError(mismatch(pair, "a revision and a ply"))
        revision, ply = pair
        if ply > last_ply:
            raise ParseError(f"{quote(pair)} is past the last move")
        if last and (ply <= last.ply or revision <= last.revision_at(ply)):
            raise ParseError(f"{quote(pair)} cannot follow {quote([last.revision, last.ply])}")
        last = Change(revision, ply, last)
    if last is None:
        raise ParseError("must not be empty")
    return last


def _ply(key: str) -> int:
    if not _PLY.fullmatch(key):
        raise ParseError(f"{quote(key)} is not a ply")
    return int(key)


def _comments(texts: dict[str, Any]) -> Comments:
    return Comments({_ply(key): _checked(text, key, str) for key, text in texts.items()})


def _preferences(ids_by_move: dict[str, Any], game: Game) -> Preference | None:
    """Read the preferences, whose keys are indexes into the moves.

    Any ids of the game are harmless. We do not check that they make a difference, because that
    would make every reader follow the pieces through the whole game.
    """
    chain, state, moves = None, game.state, game.ply
    for index, key in sorted((_ply(key), key) for key in ids_by_move):
        if index >= moves:
            raise ParseError(f"'{key}' is past the last move")
        if ids := as_piece_ids(ids_by_move[key], state, key):
            chain = Preference(index + 1, ids, chain)
    return chain


def _stop(stop: dict[str, Any], game: Game, version: int) -> Stop:
    if stop.keys() != set(_STOP_KEYS[version]):
        expected = listing(map(repr, _STOP_KEYS[version]), "and")
        raise ParseError(f"expected the keys {expected}, not {quote(list(stop))}")
    if game.state.is_over:
        raise ParseError(f"{game.state.winner} has already won the game")
    winner, by = (
        None if stop.get(key) is None else _checked(stop[key], key, str) for key in ("winner", "by")
    )
    return as_stop(stop["reason"], winner, by, game.state.rules.players)
