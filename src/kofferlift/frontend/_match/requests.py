"""Reading and judging what a client sends, which may be anything."""

from typing import Any

from kofferlift import Move, ParseError, Player, Roll, State, Violation, why_illegal
from kofferlift._support.checks import as_int, mismatch
from kofferlift._support.text import quote
from kofferlift.frontend._game import ROLL, read_choice
from kofferlift.frontend._match.parts import Parts
from kofferlift.frontend._match.refusals import MatchError, because

_ANY_ROLL = Roll(1)


def accept(parts: Parts, seat: Player, request: object, revision: object) -> Move | None:
    """The move that `seat` may play, or `None` for the die. Anything else is a `MatchError`."""
    move, unreadable = _read(request)
    state = parts.game.state
    violation = (
        why_closed(parts, revision)
        or unreadable
        or why_over(state)
        or _why_not_theirs(state, seat, move)
        or why_illegal(state, move or _ANY_ROLL)
    )
    if violation:
        raise MatchError(violation, move)
    return move


def why_closed(parts: Parts, revision: object) -> Violation | None:
    """What stands against any request at that revision."""
    if parts.stop:
        return because("stopped", f"the match was stopped: {quote(parts.stop.reason)}")
    if revision is not None and not _is_number(revision, parts.revision):
        message = f"the match is at revision {parts.revision}, not {quote(revision)}"
        return because("stale_revision", message)
    return None


def why_over(state: State) -> Violation | None:
    """The rules' own word on a game that is won."""
    return why_illegal(state, _ANY_ROLL) if state.is_over else None


def _read(request: object) -> tuple[Move | None, Violation | None]:
    if not isinstance(request, Move | str):
        return None, because("unreadable", mismatch(request, "a move or its notation"))
    try:
        return read_choice(request), None
    except ParseError as error:
        return None, because("unreadable", str(error))


def _is_number(value: Any, number: int) -> bool:
    try:
        return as_int(value, "revision") == number
    except (TypeError, ValueError):
        return False


def _why_not_theirs(state: State, seat: Player, move: Move | None) -> Violation | None:
    if seat is not state.to_move:
        return because("wrong_seat", f"{state.to_move} is to move, not {seat}")
    if isinstance(move, Roll):
        return because("own_roll", f"nobody picks what the die shows: '{ROLL}' alone asks for it")
    return None
