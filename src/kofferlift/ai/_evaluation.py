"""The learned evaluation in plain Python, for positions that wait for the die or a restock.

A row of weights is packed into one big integer, with 16 bits for each hidden unit. So the first
layer is some twenty additions, and the ReLU is a mask. The parts are cached apart, since a move
changes few of them.
"""

import struct
from collections.abc import Callable, Hashable
from functools import cache, lru_cache
from itertools import compress
from operator import getitem, mul
from typing import Any, TypeVar

from kofferlift import (
    RECEPTION,
    SUITCASES_PER_TIP,
    TOP_FLOOR,
    Face,
    NextRoll,
    Phase,
    Player,
    Rules,
    State,
)
from kofferlift.ai import _inputs as inputs
from kofferlift.ai._inputs import GAPS, STAGES
from kofferlift.ai._net import HIDDEN, UNIT, Net, certainty, odds, progress, shipped, temper

Chances = tuple[float, ...]
"""One number a seat."""

_Key = TypeVar("_Key", bound=Hashable)
_Value = TypeVar("_Value")
_Suitcases = tuple[Player, ...]
_Counts = tuple[int, ...]

_RESTOCK, _NONE = Phase.RESTOCK, NextRoll.NONE
_CONTENT = {seats: index for index, seats in enumerate(inputs.CONTENTS)}
_SIGNS = int.from_bytes(b"\x00\x80" * HIDDEN, "little")  # The top bit of each hidden unit.
_UNITS = struct.Struct(f"<{HIDDEN}H")
_SCORE_BITS = 32
_SCORE_MASK = (1 << _SCORE_BITS) - 1

# For each level and number of pips, the levels below and above. The last stands for nowhere.
_RIDES = [
    [
        (max(lift - pips, RECEPTION) if lift else -1, min(lift + pips, TOP_FLOOR + 1))
        for pips in range(1, len(Face))
    ]
    for lift in range(TOP_FLOOR + 1)
]


def estimate(state: State) -> Chances:
    """Each seat's chance to win, if `state` is in phase `roll` or `restock`."""
    rules, roller, floors, cargo = state.rules, int(state.turn), state.floors, state.cargo
    if state.phase is _RESTOCK and state.next_roll is _NONE:
        roller = (roller + 1) % rules.players
    view = _view(rules, roller)
    total, second, direct, scale = _seats(view, state.tips, state.delivered, cargo, state.returning)
    lift, reach = view.lifts[state.lift, cargo]
    stops = [*map(getitem, view.stops, floors), inputs.NOWHERE]
    total = sum(map(getitem, view.floors, floors), total + lift)
    for down, up in _RIDES[state.lift]:
        total += reach[stops[down]][stops[up]]

    positive = total & _SIGNS
    hidden = _UNITS.unpack((total & (positive - (positive >> 15))).to_bytes(_UNITS.size, "little"))
    packed = sum(map(mul, filter(None, hidden), compress(second, hidden)), view.net.middle)
    scores = [(packed >> shift & _SCORE_MASK) + extra for shift, extra in direct]
    most, shares, whole = max(scores), [], 0.0
    for score in scores:  # Not `sum`, which rounds in another way from Python 3.12 on.
        shares.append(share := odds((most - score) * scale))
        whole += share
    return tuple([shares[place] / whole for place in view.places])


class _Lazy(dict[_Key, _Value]):
    """A table that fills itself, and is faster to read than a cached function."""

    def __init__(self, make: Callable[[_Key], _Value]) -> None:
        self._make = make

    def __missing__(self, key: _Key) -> _Value:
        self[key] = value = self._make(key)
        return value


class _Packed:
    """A net as big integers."""

    def __init__(self, net: Net) -> None:
        self.weights = net
        first = [_row(net.first[at : at + HIDDEN]) for at in range(0, len(net.first), HIDDEN)]
        of_value = inputs.wiring(net.players, len(net.flags)).of_value
        self.rows = rows = [sum([first[each] for each in value]) for value in of_value]
        self.floor, self.lift, self.reach, self.hand, self.race, self.returning = (
            _nested(rows[part.first : part.stop], part.shape) for part in inputs.PARTS
        )
        # For each stage and hidden unit, the weights of all seats side by side.
        by_seat = [net.second[at : at + HIDDEN] for at in range(0, len(net.second), HIDDEN)]
        self.second = [
            [_side_by_side(unit) for unit in zip(*by_seat[at : at + net.players], strict=True)]
            for at in range(0, len(by_seat), net.players)
        ]
        self.middle = _side_by_side((1 << _SCORE_BITS - 1,) * net.players)  # No score borrows.


def _nested(rows: list[Any], shape: _Counts) -> list[Any]:
    """A part's rows as lists in lists, to be indexed by the numbers of its value."""
    for size in reversed(shape[1:]):
        rows = [rows[at : at + size] for at in range(0, len(rows), size)]
    return rows


def _row(weights: _Counts) -> int:
    """Signed weights as one integer, which adds to others unit by unit."""
    return (int.from_bytes(struct.pack(f"<{HIDDEN}h", *weights), "little") ^ _SIGNS) - _SIGNS


def _side_by_side(weights: _Counts) -> int:
    return sum([weight << _SCORE_BITS * seat for seat, weight in enumerate(weights)])


@cache
def _packed(players: int) -> _Packed:
    return _Packed(shipped(players))


class _View:
    """The rows for the floors and the lift, under some rules and as one roller sees them."""

    def __init__(self, rules: Rules, roller: int) -> None:
        self.rules, self.net = rules, _packed(rules.players)
        self.places = [(seat - roller) % rules.players for seat in rules.seats]
        self.clockwise = rules.seats[roller:] + rules.seats[:roller]
        self.options = _SIGNS + self.net.rows[self.net.weights.options(rules)]
        self.temper = temper(rules.players, len(rules.bonus_floors))
        self.floors: list[dict[_Suitcases, int]] = [{(): 0}]
        self.stops: list[dict[_Suitcases, int]] = [{(): inputs.AT_RECEPTION}]
        for level in range(1, TOP_FLOOR + 1):
            self._add_floor(level, level in rules.bonus_floors)
        self.lifts = _Lazy(self._lift)

    def _seen(self, suitcases: _Suitcases) -> _Counts:
        return tuple(sorted([self.places[owner] for owner in suitcases]))

    def _add_floor(self, level: int, bonus: bool) -> None:
        rows = self.net.floor[level - 1][bonus]
        self.floors.append(_Lazy(lambda floor: rows[_CONTENT[self._seen(floor)]]))
        self.stops.append(_Lazy(lambda floor: inputs.stop_of(self._seen(floor), bonus)))

    def _lift(self, lift: tuple[int, _Suitcases]) -> tuple[int, list[list[int]]]:
        level, cargo = lift[0], self._seen(lift[1])
        return self.net.lift[level][_CONTENT[cargo]], self.net.reach[inputs.load_of(cargo)]


_view = lru_cache(maxsize=64)(_View)


@lru_cache(maxsize=2048)
def _seats(
    view: _View, tips: _Counts, delivered: _Counts, cargo: _Suitcases, returning: _Counts
) -> tuple[int, list[int], list[tuple[int, int]], float]:
    """What follows from the counts of all seats.

    That is their rows with the options' row, on top of `_SIGNS`; the second layer; from the roller
    on, where a seat's score lies in that layer's sum and what is added to it; and the certainty.
    """
    net, goal, most = view.net, view.rules.tips_to_win, max(tips)
    stage, total, direct, furthest = min(goal - most, STAGES) - 1, view.options, [], 0
    worth = UNIT * net.weights.worth[stage]
    for place, seat in enumerate(view.clockwise):
        gap, down, aboard = most - tips[seat], delivered[seat], cargo.count(seat)
        total += net.hand[place][down][aboard][most - gap == goal - 1]
        total += net.race[place][stage][gap if gap < GAPS else -1][down]
        if returning[seat]:
            total += net.returning[place][returning[seat]]
        direct.append((_SCORE_BITS * place, worth * progress(-gap, down, aboard)))
        if not gap and down > furthest:
            furthest = down
    to_go = SUITCASES_PER_TIP * (goal - most) - furthest
    return total, net.second[stage], direct, certainty(to_go) * view.temper
