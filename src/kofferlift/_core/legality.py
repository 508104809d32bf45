"""Which moves are legal, phase by phase. This is the only definition of it.

The caches let states share their tuples of moves, and save building them at every step.
"""

from collections.abc import Callable, Mapping
from functools import lru_cache
from types import MappingProxyType

from kofferlift._core.box import (
    CLOCKWISE,
    FLOOR_SPACES,
    FLOORS,
    LEVELS,
    LIFT_SPACES,
    PIPS,
    RECEPTION,
    TOP_FLOOR,
    Player,
    Suitcases,
)
from kofferlift._core.moves import (
    LOADS,
    PASS,
    PLACES,
    RIDES,
    ROLL_AGAIN,
    ROLLS,
    SWAPS,
    TAKE_EXPRESS,
    Move,
)
from kofferlift._core.phases import BONUS, EXPRESS, LOAD, OVER, RESTOCK, RIDE, ROLL, Phase
from kofferlift._core.table import Position

_Moves = tuple[Move, ...]


def _rides(lift: int, pips: int) -> _Moves:
    """RIDE-1: the lift goes that many levels, down or up."""
    stops = []
    if lift != RECEPTION:
        stops.append(max(lift - pips, RECEPTION))  # RIDE-3: spare pips lapse.
    if lift + pips <= TOP_FLOOR:  # RIDE-2
        stops.append(lift + pips)
    return tuple(RIDES[level] for level in stops)


_RIDES: tuple[Mapping[int | None, _Moves], ...] = tuple(
    MappingProxyType({pips: _rides(lift, pips) for pips in PIPS}) for lift in LEVELS
)


@lru_cache(maxsize=1024)
def _loads(floor: Suitcases, player: Player, must_take_own: bool) -> _Moves:
    if player in floor:  # LOAD-1
        return (LOADS[player],) if must_take_own else (LOADS[player], PASS)
    return tuple(LOADS[owner] for owner in Player if owner in floor)  # LOAD-2


@lru_cache(maxsize=16384)
def _swaps(cargo: Suitcases, floor: Suitcases, player: Player, must_take_own: bool) -> _Moves:
    """SWAP-1: any suitcase in the lift may be swapped for any on the floor."""
    takeable = (player,) if must_take_own and player in floor else floor
    return tuple(swap for swap in SWAPS if swap.put_back in cargo and swap.take in takeable)


def _loads_or_swaps(at: Position) -> _Moves:
    if len(at.cargo) < LIFT_SPACES:
        return _loads(at.floors[at.lift], at.turn, at.rules.must_take_own)
    return _swaps(at.cargo, at.floors[at.lift], at.turn, at.rules.must_take_own)


def restocker(at: Position) -> Player:
    """RESTOCK-1: the first owner, clockwise from the player, with returning suitcases."""
    return next(seat for seat in CLOCKWISE[at.rules.players][at.turn] if at.returning[seat])


def _places(at: Position) -> _Moves:
    """RESTOCK-2: any floor with a free space."""
    floors = at.floors
    free = [level for level in FLOORS if len(floors[level]) < FLOOR_SPACES]
    if at.rules.spread_restock:
        owner = restocker(at)
        free = [level for level in free if owner not in floors[level]] or free
    return tuple([PLACES[level] for level in free])


_EXPRESS_OR_PASS = (TAKE_EXPRESS, PASS)
_AGAIN_OR_PASS = (ROLL_AGAIN, PASS)

# TURN-1: only the moves of the present phase are allowed.
MOVES_IN: Mapping[Phase, Callable[[Position], _Moves]] = MappingProxyType(
    {
        ROLL: lambda at: ROLLS,  # ROLL-1
        RIDE: lambda at: _RIDES[at.lift][at.pips],
        LOAD: _loads_or_swaps,
        EXPRESS: lambda at: _EXPRESS_OR_PASS,  # EXPRESS-1
        RESTOCK: _places,
        BONUS: lambda at: _AGAIN_OR_PASS,  # BONUS-1, ROLL-3
        OVER: lambda at: (),  # END-1
    }
)
