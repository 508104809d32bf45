"""What is wrong with a click, and what to do instead."""

from kofferlift import (
    RECEPTION,
    TOP_FLOOR,
    Load,
    Move,
    ParseError,
    Pass,
    Place,
    Ride,
    State,
    Swap,
    Violation,
    legal_moves,
    why_illegal,
)
from kofferlift._core.moves import AnyMove
from kofferlift.frontend._game import ROLL, read_choice
from kofferlift.frontend._words.label import label_of
from kofferlift.frontend._words.language import BLANKS
from kofferlift.frontend._words.seats import one_line
from kofferlift.frontend._words.sentences import describe_state
from kofferlift.frontend._words.voice import Voice

# The first two may answer the second half of a double click, whose first half was played.
_NOT_ABOUT_THE_MOVE = ("stale_revision", "stopped", "unreadable")


def describe_refusal(
    voice: Voice, violation: Violation, state: State | None, move: AnyMove | str | None
) -> str:
    """The reason, as exact as `state` and `move` allow, and with `state` what can be done."""
    key = f"violation.{violation.code}"
    # Any other code is a server's own.
    reason = voice.say(key) if key in BLANKS else one_line(violation.message)
    if move is not None and violation.code not in _NOT_ABOUT_THE_MOVE:
        reason = _of_this_move(voice, violation, state, move, reason)
    if state is None or violation.code == "stopped":  # The state does not know of a stop.
        return reason
    parts = [reason, describe_state(voice, state)]
    if violation.rule and violation.code != "wrong_phase":
        parts += _instead(voice, state)
    return " ".join(parts)


def _of_this_move(
    voice: Voice, violation: Violation, state: State | None, given: AnyMove | str, general: str
) -> str:
    try:
        move = read_choice(given)
    except ParseError:  # A client's text, passed on as it came.
        return general
    if violation.code == "wrong_phase":
        return voice.say(f"refusal.not_now_{str(move or ROLL).split()[0]}")
    # A state that gives another violation is not the one in which the move was tried.
    found = why_illegal(state, move) if state and move else None
    if state and move and found and found.code == violation.code:
        key = f"refusal.{_case(violation.code, state, move)}"
        if key in BLANKS:
            return voice.say(key, **_facts(state, move))
    # The player may never have seen `state`, so it must not say what a pass declined.
    return f"{voice.say('refusal.tried', label=label_of(voice, None, move))} {general}"


def _case(code: str, state: State, move: Move) -> str:
    """Some codes stand for several mistakes, which a player needs to be told apart."""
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


def _facts(state: State, move: Move) -> dict[str, object]:
    facts: dict[str, object] = {"player": state.to_move, "level": state.lift, "pips": state.pips}
    match move:
        case Ride(level) | Place(level):
            facts.update(level=level, distance=abs(level - state.lift))
        case Load(owner):
            facts.update(owner=owner)
        case Swap(put_back, take):
            facts.update(put_back=put_back, take=take)
    return facts


def _instead(voice: Voice, state: State) -> list[str]:
    """The choices that the state's own sentence leaves out."""
    legal = legal_moves(state)
    if floors := [move.floor for move in legal if isinstance(move, Place)]:
        return [voice.say("instead.place", floors=voice.either(floors))]
    if swaps := [move for move in legal if isinstance(move, Swap)]:
        put_back = voice.either(sorted({swap.put_back for swap in swaps}))
        take = voice.either(sorted({swap.take for swap in swaps}))
        return [voice.say("instead.swap", put_back=put_back, take=take)]
    owners = [move.owner for move in legal if isinstance(move, Load)]
    return [voice.say("instead.load", owners=voice.either(owners))] if len(owners) > 1 else []
