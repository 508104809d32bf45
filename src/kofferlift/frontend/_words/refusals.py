"""Sentences that tell a player why a move was refused, and what they can do instead."""

from kofferlift import (
    RECEPTION,
    TOP_FLOOR,
    Express,
    Load,
    Move,
    ParseError,
    Pass,
    Place,
    Ride,
    RollAgain,
    State,
    Swap,
    Violation,
    legal_moves,
    why_illegal,
)
from kofferlift._core.moves import AnyMove
from kofferlift._support.characters import safe_for_name
from kofferlift.frontend._game import ROLL, read_choice
from kofferlift.frontend._words.language import PLACEHOLDERS
from kofferlift.frontend._words.sentences import describe_state, label_of
from kofferlift.frontend._words.voice import Voice

# These refusals do not name the move. With the first two codes, the request may be the second half
# of a double click, so "was not played" would be false. With the third, there is no move to name.
_NOT_ABOUT_THE_MOVE = ("stale_revision", "stopped", "unreadable")


def describe_refusal(
    voice: Voice, violation: Violation, state: State | None, move: AnyMove | str | None
) -> str:
    """Give the most exact reason that `state` and `move` allow, and then the player's choices."""
    key = f"violation.{violation.code}"
    # A code without a phrase was made up by the caller, so only its message can explain it.
    reason = voice.say(key) if key in PLACEHOLDERS else safe_for_name(violation.message)
    if move is not None and violation.code not in _NOT_ABOUT_THE_MOVE:
        reason = _reason_for_move(voice, violation, state, move, reason)
    if state is None or violation.code == "stopped":  # The state does not know of a stop.
        return reason
    parts = [reason, describe_state(voice, state)]
    if violation.rule and violation.code != "wrong_phase":
        parts += _alternatives(voice, state)
    return " ".join(parts)


def _reason_for_move(
    voice: Voice, violation: Violation, state: State | None, given: AnyMove | str, general: str
) -> str:
    """Explain why this move was refused. `general` is the reason that fits any move."""
    try:
        move = read_choice(given)
    except ParseError:  # Callers may pass on a client's text unchecked.
        return general
    if violation.code == "wrong_phase":
        key = f"refusal.not_now_{str(move or ROLL).split()[0]}"
        if move is None and state and RollAgain() in legal_moves(state):
            # "The die cannot be rolled" would contradict the status, "may roll again".
            key = voice.best_key("refusal.accept_roll_first", key)
        elif isinstance(move, Ride) and state and Express() in legal_moves(state):
            # "The lift cannot be moved" would contradict the status, "may take the express ride".
            key = voice.best_key("refusal.only_express", key)
        return voice.say(key, label=label_of(voice, None, RollAgain()))
    # If the state gives another violation, the move was tried elsewhere, so omit the details.
    found = why_illegal(state, move) if state and move else None
    if state and move and found and found.code == violation.code:
        key = f"refusal.{_mistake(violation.code, state, move)}"
        if key in PLACEHOLDERS:
            return voice.say(key, **_placeholders(state, move))
    # The player may never have seen `state`, so a pass gets its general label.
    return f"{voice.say('refusal.tried', label=label_of(voice, None, move))} {general}"


def _mistake(code: str, state: State, move: Move) -> str:
    """Name the player's mistake. Some codes cover several, and each needs its own sentence."""
    match move:
        case _ if state.is_over:
            return code
        case Ride(level) | Place(level) if not RECEPTION <= level <= TOP_FLOOR:
            return "no_such_level"
        case Ride(level) if level == state.lift:
            return "already_there"
        case Pass() if code == "must_swap":
            return "must_swap_not_pass"
        case _:
            return code


def _placeholders(state: State, move: Move) -> dict[str, object]:
    values: dict[str, object] = {"player": state.to_move, "level": state.lift, "pips": state.pips}
    match move:
        case Ride(level) | Place(level):
            values.update(level=level, distance=abs(level - state.lift))
        case Load(owner):
            values.update(owner=owner)
        case Swap(put_back, take):
            values.update(put_back=put_back, take=take)
    return values


def _alternatives(voice: Voice, state: State) -> list[str]:
    """List the legal moves, in the cases where the status does not already list them."""
    legal = legal_moves(state)
    if floors := [move.floor for move in legal if isinstance(move, Place)]:
        return [voice.say("instead.place", floors=voice.either(floors))]
    if swaps := [move for move in legal if isinstance(move, Swap)]:
        put_back = voice.either(sorted({swap.put_back for swap in swaps}))
        take = voice.either(sorted({swap.take for swap in swaps}))
        return [voice.say("instead.swap", put_back=put_back, take=take)]
    owners = [move.owner for move in legal if isinstance(move, Load)]
    return [voice.say("instead.load", owners=voice.either(owners))] if len(owners) > 1 else []
