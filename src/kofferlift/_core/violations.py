"""Why a move is illegal. Only the module `legality` decides whether a move is legal."""

from types import MappingProxyType
from typing import assert_never

from kofferlift._core.box import FLOOR_SPACES, FLOORS, LIFT_SPACES, RECEPTION, TOP_FLOOR
from kofferlift._core.errors import Violation
from kofferlift._core.moves import Express, Load, Move, Pass, Place, Ride, Roll, RollAgain, Swap
from kofferlift._core.phases import Phase
from kofferlift._core.state import State
from kofferlift._support.text import listing

RULE_OF = MappingProxyType(
    {
        "game_over": "END-1",
        "wrong_phase": "TURN-1",
        "above_top_floor": "RIDE-2",
        "below_reception": "RIDE-3",
        "reception_too_far": "RIDE-3",
        "wrong_distance": "RIDE-1",
        "must_swap": "SWAP-1",
        "not_in_lift": "SWAP-1",
        "cannot_take": "SWAP-1",
        "must_take_own": "SWAP-1",
        "lift_not_full": "SWAP-1",
        "must_load_own": "LOAD-1",
        "own_colour_only": "LOAD-1",
        "must_load": "LOAD-2",
        "not_on_floor": "LOAD-2",
        "no_such_floor": "RESTOCK-2",
        "floor_full": "RESTOCK-2",
        "must_spread": "RESTOCK-2",
    }
)
"""Every violation code, with the rule that it cites."""

_TASKS = MappingProxyType(
    {
        Phase.ROLL: "roll the die",
        Phase.RIDE: "move the lift",
        Phase.LOAD: "decide what to load or swap",
        Phase.EXPRESS: "take the express ride or pass",
        Phase.RESTOCK: "put a suitcase back",
        Phase.BONUS: "play 'again' to accept another roll, or 'pass' to end the turn",
    }
)

_Reason = tuple[str, str]
"""A violation code and a message."""


def explain(state: State, move: Move) -> Violation:
    """Return the violation of a move that is not among the legal ones."""
    code, message = _reason(state, move)
    return Violation(RULE_OF[code], code, message)


def _reason(state: State, move: Move) -> _Reason:
    phase = state.phase
    if phase is Phase.OVER:
        return "game_over", f"the game is over: {state.winner} has won"
    match move:
        case Ride() if state.pips is not None:  # A state has pips only in phase `ride`.
            return _ride(state, state.pips, move.to)
        case Load() | Swap() | Pass() if phase is Phase.LOAD:
            return _swap(state, move) if len(state.cargo) == LIFT_SPACES else _load(state, move)
        case Place() if phase is Phase.RESTOCK:
            return _place(state, move.floor)
        case Roll() | Ride() | Load() | Swap() | Express() | RollAgain() | Pass() | Place():
            return "wrong_phase", f"the phase is {phase}, so {state.to_move} must {_TASKS[phase]}"
        case _:
            assert_never(move)


def _level(level: int) -> str:
    return "the reception" if level == RECEPTION else f"floor {level}"


def _ride(state: State, pips: int, to: int) -> _Reason:
    lift = state.lift
    ride = f"a {pips} from {_level(lift)}"
    if to > lift and lift + pips > TOP_FLOOR:
        return "above_top_floor", f"{ride} would pass floor {TOP_FLOOR}, so the lift must go down"
    if lift != RECEPTION and to < RECEPTION:
        return "below_reception", f"there is no level {to}: the way down ends at the reception"
    if lift != RECEPTION and to == RECEPTION:
        return "reception_too_far", f"{ride} does not reach the reception"
    stops = listing(_level(legal.to) for legal in state._legal if isinstance(legal, Ride))
    return "wrong_distance", f"{ride} takes the lift to {stops}, not to level {to}"


def _load(state: State, move: Load | Swap | Pass) -> _Reason:
    player, floor = state.turn, _level(state.lift)
    if isinstance(move, Swap):
        return "lift_not_full", f"the lift has room, so {player} may not swap"
    if player in state.floors[state.lift]:
        found = f"{floor} has a {player} suitcase, so {player}"
        if isinstance(move, Pass):
            return "must_load_own", f"{found} must load it under must_take_own"
        return "own_colour_only", f"{found} may not load {move.owner}"
    if isinstance(move, Pass):
        lacking = f"{floor} has no {player} suitcase"
        return "must_load", f"{lacking}, so {player} must load another colour"
    return "not_on_floor", f"{floor} has no {move.owner} suitcase to load"


def _swap(state: State, move: Load | Swap | Pass) -> _Reason:
    player, floor = state.turn, _level(state.lift)
    if not isinstance(move, Swap):
        return "must_swap", f"the lift is full and its colours differ, so {player} must swap"
    if move.put_back not in state.cargo:
        return "not_in_lift", f"the lift has no {move.put_back} suitcase to put back"
    if move.take not in state.floors[state.lift]:
        return "cannot_take", f"{floor} has no {move.take} suitcase to take"
    found = f"{floor} has a {player} suitcase, so {player}"
    return "must_take_own", f"{found} may not take {move.take} under must_take_own"


def _place(state: State, floor: int) -> _Reason:
    if floor not in FLOORS:
        return "no_such_floor", f"a suitcase returns to a floor from 1 to 10, not to level {floor}"
    if len(state.floors[floor]) == FLOOR_SPACES:
        return "floor_full", f"floor {floor} has no free space"
    others = listing(legal.floor for legal in state._legal if isinstance(legal, Place))
    found = f"floor {floor} has a {state.to_move} suitcase"
    return "must_spread", f"{found}, so under spread_restock this one goes to floor {others}"
