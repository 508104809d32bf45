"""The specification's table of valid states, row by row. A valid state may be unreachable."""

from collections.abc import Iterator
from typing import assert_never

from kofferlift._core.box import (
    ALIKE,
    FLOOR_SPACES,
    LEVELS,
    LIFT_SPACES,
    PIPS,
    RECEPTION,
    SUITCASES_EACH,
    SUITCASES_PER_TIP,
    THREE_OF,
)
from kofferlift._core.errors import InvalidStateError
from kofferlift._core.options import Rules
from kofferlift._core.phases import NextRoll, Phase
from kofferlift._core.seats import no_seat
from kofferlift._core.table import Position
from kofferlift._support.errors import fault
from kofferlift._support.text import listing

_Faults = Iterator[tuple[str, str]]
"""Pairs of a field and what is wrong with it."""


def check_valid(state: Position) -> None:
    """Raise for the first fault. Each check may rely on all that come before it."""
    for check in (_shape, _suitcases, _scores, _phase):
        for field, cause in check(state):
            raise fault(InvalidStateError, field, cause)


def stop_value(rules: Rules, level: int) -> NextRoll:
    """BONUS-1: return the `next_roll` that a stop at this level leaves."""
    return NextRoll.OFFERED if level in rules.bonus_floors else NextRoll.NONE


def _shape(state: Position) -> _Faults:
    """Check lengths, ranges and seats."""
    players = state.rules.players
    if len(state.floors) != len(LEVELS):
        yield "floors", f"needs {len(LEVELS)} entries, for levels 0 to 10, not {len(state.floors)}"
    if state.lift not in LEVELS:
        yield "lift", f"must be at level 0 to 10, not {state.lift}"
    for field in ("delivered", "returning", "tips"):
        counts = getattr(state, field)
        if len(counts) != players:
            yield field, f"needs one count for each of {players} players, not {len(counts)}"
        for seat, count in zip(state.rules.seats, counts, strict=True):
            if count < 0:
                yield field, f"{seat}'s count is negative: {count}"
    colours = {f"floors[{level}]": floor for level, floor in enumerate(state.floors)}
    for field, owners in {**colours, "cargo": state.cargo, "turn": (state.turn,)}.items():
        for owner in owners:
            if owner >= players:
                yield field, no_seat(owner, players)


def _suitcases(state: Position) -> _Faults:
    """Check that no place is overfull, and that each seat has its ten suitcases."""
    if state.floors[RECEPTION]:
        yield "floors[0]", "no suitcase may lie at the reception"
    for level, floor in enumerate(state.floors):
        if len(floor) > FLOOR_SPACES:
            yield f"floors[{level}]", f"holds {len(floor)} suitcases, but has {FLOOR_SPACES} spaces"
    if len(state.cargo) > LIFT_SPACES:
        yield "cargo", f"holds {len(state.cargo)} suitcases, but the lift has {LIFT_SPACES} spaces"
    for seat in state.rules.seats:
        counts = {
            "floors": sum(floor.count(seat) for floor in state.floors),
            "cargo": state.cargo.count(seat),
            "delivered": state.delivered[seat],
            "returning": state.returning[seat],
        }
        if (total := sum(counts.values())) != SUITCASES_EACH:
            addends = " + ".join(map(str, counts.values()))
            yield " + ".join(counts), f"{seat} has {addends} = {total} suitcases, but owns 10"
    if state.cargo and state.lift == RECEPTION:
        yield "cargo", "the lift must be empty at the reception"
    if state.cargo in ALIKE and state.rules.auto_express:
        yield "cargo", "under auto_express the lift never keeps three of one colour"


def _scores(state: Position) -> _Faults:
    """Check that every earned tip has been paid, and that END-1 has stopped the game in time."""
    goal = state.rules.tips_to_win
    if state.phase is Phase.OVER:
        leaders = [seat for seat in state.rules.seats if state.tips[seat] >= goal]
        if [state.tips[seat] for seat in leaders] != [goal]:
            yield "tips", f"in phase over, one seat must have exactly {goal} and the others fewer"
        if state.delivered[leaders[0]] < SUITCASES_PER_TIP:
            yield "delivered", f"{leaders[0]} has won, so must have at least 5 delivered"
        return
    for seat in state.rules.seats:
        if (tips := state.tips[seat]) >= goal:
            yield "tips", f"{seat} has {tips}, but the game would have ended at {goal}"
        if (delivered := state.delivered[seat]) >= SUITCASES_PER_TIP:
            yield "delivered", f"{seat} has {delivered}, but 5 would have been traded for a tip"
        if state.returning[seat] and state.phase is not Phase.RESTOCK:
            yield "returning", f"{seat} has suitcases to put back, but the phase is {state.phase}"


def _phase(state: Position) -> _Faults:
    """Check what each phase requires of the lift, of `pips` and of `next_roll`."""
    phase = state.phase
    if phase is Phase.RIDE and state.pips not in PIPS:
        yield "pips", f"must be 1 to 5 in phase ride, not {state.pips}"
    if phase is not Phase.RIDE and state.pips is not None:
        yield "pips", f"must be absent in phase {phase}, not {state.pips}"
    if phase in (Phase.RESTOCK, Phase.OVER) and state.lift != RECEPTION:
        yield "lift", f"must be at the reception in phase {phase}, not at floor {state.lift}"

    after_stop = stop_value(state.rules, state.lift)
    next_rolls = [NextRoll.NONE]
    match phase:
        case Phase.LOAD:
            next_rolls = [after_stop]
            if not state.floors[state.lift]:
                yield "phase", f"cannot be load, as level {state.lift} has no suitcase"
            if state.cargo in ALIKE:
                yield "phase", "cannot be load, as the cargo is three of one colour"
        case Phase.EXPRESS:
            next_rolls = [NextRoll.DUE, after_stop]
            if state.cargo != THREE_OF[state.turn]:
                yield "phase", f"cannot be express, as the cargo is not three of {state.turn}'s"
        case Phase.RESTOCK:
            next_rolls = list(NextRoll)
            if not any(state.returning):
                yield "phase", "cannot be restock, as no suitcase is returning"
        case Phase.BONUS:
            if state.cargo and state.lift not in state.rules.bonus_floors:
                yield "phase", "cannot be bonus, as the lift has cargo and is at no bonus floor"
        case Phase.ROLL | Phase.RIDE | Phase.OVER:
            pass
        case _:
            assert_never(phase)
    if state.next_roll not in next_rolls:
        where = f"in phase {phase} at level {state.lift}"
        yield "next_roll", f"must be {listing(next_rolls)} {where}, not {state.next_roll}"
