"""Checking a client's request, which may hold anything, and refusing it with a `MatchError`."""

from typing import Any

from kofferlift import (
    SUITCASES_EACH,
    KofferliftError,
    Move,
    ParseError,
    Player,
    Roll,
    State,
    Violation,
    why_illegal,
)
from kofferlift._support.checks import as_between, as_int, as_items, mismatch
from kofferlift._support.text import quote
from kofferlift._support.value import public
from kofferlift.frontend._game import ROLL, read_choice
from kofferlift.frontend._match.data import MatchData

CODES = (
    "stopped",
    "stale_revision",
    "unreadable",
    "wrong_seat",
    "own_roll",
    "no_take_back",
    "not_over",
)
"""The violation codes that a match adds to those of the rules."""

# The rules allow either all six faces or none, so any face can stand for a request to roll.
_ANY_ROLL = Roll(1)


@public("kofferlift.frontend")
class MatchError(KofferliftError):
    """A match has refused a request, and is unchanged.

    To tell the player why, show `describe(error.violation)`.

    Attributes:
        violation: The reason. If the request breaks a rule of the game, its `code` is one of the
            rules' codes. Otherwise its `rule` is empty, and its `code` is `stopped`,
            `stale_revision`, `unreadable`, `wrong_seat`, `own_roll`, `no_take_back` or `not_over`.
        move: The refused move, or `None` if the request held no move that could be read.
    """

    def __init__(self, violation: Violation, move: Move | None = None) -> None:
        super().__init__(str(violation) if move is None else f"'{move}' is refused: {violation}")
        self.violation = violation
        self.move = move

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.violation, self.move), self.__dict__


def check_move(
    data: MatchData, seat: Player, request: object, revision: object, prefer: object
) -> tuple[Move | None, tuple[int, ...]]:
    """Check a request to play. Return the move, or `None` for a roll, and the preferred ids."""
    state = data.game.state
    move, unreadable_move = _read_move(request)
    ids, unreadable_ids = _read_prefer(prefer, state)
    violation = (
        _why_stopped(data)
        or _why_stale(data, revision)
        or unreadable_move
        or unreadable_ids
        or _why_won(state)
        or _why_not_theirs(state, seat, move)
        or why_illegal(state, move or _ANY_ROLL)
    )
    if violation:
        raise MatchError(violation, move)
    return move, ids


def check_take_back(data: MatchData, revision: object, ply: int | None, fair: bool) -> int:
    """Check a request to undo, and return `ply`. It is `None` if there is nothing to undo."""
    if violation := _why_stopped(data) or _why_stale(data, revision):
        raise MatchError(violation)
    if ply is None:
        since = " since the last roll or another seat's move" if fair else ""
        message = f"there is no decision to take back{since}"
        raise MatchError(_match_violation("no_take_back", message))
    return ply


def check_stop(data: MatchData, revision: object) -> None:
    """Check a request to stop the match."""
    if violation := _why_stopped(data) or _why_stale(data, revision) or _why_won(data.game.state):
        raise MatchError(violation)


def check_rematch(data: MatchData, revision: object) -> None:
    """Check a request for a rematch."""
    if violation := _why_stale(data, revision):
        raise MatchError(violation)
    if not (data.stop or data.game.state.is_over):
        message = "the match is not over, so finish it or stop it before a rematch"
        raise MatchError(_match_violation("not_over", message))


def as_piece_ids(value: object, state: State, name: str) -> tuple[int, ...]:
    """Check a list or tuple of ids of the game's suitcases, and return them sorted."""
    if not isinstance(value, list | tuple):
        raise TypeError(f"{name}: {mismatch(value, 'a list of the ids of suitcases')}")
    last = state.rules.players * SUITCASES_EACH - 1
    if len(value) == 1 and type(value[0]) is int and 0 <= value[0] <= last:
        return (value[0],)  # A stored match has hundreds of these, so they skip the slower checks.
    return tuple(sorted({as_between(0, last, id, name) for id in as_items(value, name)}))


def _match_violation(code: str, message: str) -> Violation:
    """Return a violation that breaks no rule of the game, and therefore cites none."""
    assert code in CODES
    return Violation("", code, message)


def _read_move(request: object) -> tuple[Move | None, Violation | None]:
    if not isinstance(request, Move | str):
        return None, _match_violation("unreadable", mismatch(request, "a move or its notation"))
    try:
        return read_choice(request), None
    except ParseError as error:
        return None, _match_violation("unreadable", str(error))


def _read_prefer(prefer: object, state: State) -> tuple[tuple[int, ...], Violation | None]:
    try:
        return () if prefer is None else as_piece_ids(prefer, state, "prefer"), None
    except (TypeError, KofferliftError) as error:
        return (), _match_violation("unreadable", str(error))


def _why_stopped(data: MatchData) -> Violation | None:
    if data.stop is None:
        return None
    return _match_violation("stopped", f"the match was stopped: {quote(data.stop.reason)}")


def _why_stale(data: MatchData, revision: object) -> Violation | None:
    """Refuse a request that names any revision but the present one. `None` skips the check."""
    if revision is None or _equals_integer(revision, data.revision):
        return None
    message = f"the match is at revision {data.revision}, not {quote(revision)}"
    return _match_violation("stale_revision", message)


def _equals_integer(value: Any, number: int) -> bool:
    """Tell whether `value` is an integer that equals `number`. `3.0` and `"3"` do not equal 3."""
    try:
        return as_int(value, "revision") == number
    except (TypeError, ValueError):
        return False


def _why_won(state: State) -> Violation | None:
    """In a game that is won, the rules refuse every move with the same violation."""
    return why_illegal(state, _ANY_ROLL) if state.is_over else None


def _why_not_theirs(state: State, seat: Player, move: Move | None) -> Violation | None:
    if seat is not state.to_move:
        return _match_violation("wrong_seat", f"{state.to_move} is to move, not {seat}")
    if isinstance(move, Roll):
        message = f"a player cannot choose what the die shows, so send '{ROLL}' without a face"
        return _match_violation("own_roll", message)
    return None
