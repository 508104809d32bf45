"""Runs the net in plain Python, for positions that wait for the die or for a restock.

Python's big integers stand in for vectors, so that no NumPy is needed. A row of weights is packed
into one integer, with 16 bits for each hidden unit. The first layer is then about twenty additions,
and the ReLU is a bit mask. Each feature's row is cached separately, because a move changes only a
few features.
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
from kofferlift.ai._evaluation import features
from kofferlift.ai._evaluation.features import GAPS, STAGES
from kofferlift.ai._evaluation.net import (
    HIDDEN_UNITS,
    WEIGHT_SCALE,
    Net,
    bonus_floor_factor,
    odds,
    progress,
    score_scale,
    shipped_net,
)

Chances = tuple[float, ...]
"""Each seat's chance to win."""

_Key = TypeVar("_Key", bound=Hashable)
_Value = TypeVar("_Value")
_Suitcases = tuple[Player, ...]
_Integers = tuple[int, ...]

_RESTOCK, _NONE = Phase.RESTOCK, NextRoll.NONE  # A global is faster to read than an enum's member.
_CONTENT_INDEX = {seats: index for index, seats in enumerate(features.CONTENTS)}

# The top bit of each hidden unit. Every sum starts from this, so that no unit borrows from its
# neighbour, and a unit's top bit is still set at the end unless its sum is negative.
_TOP_BITS = int.from_bytes(b"\x00\x80" * HIDDEN_UNITS, "little")
_UNITS = struct.Struct(f"<{HIDDEN_UNITS}H")

# The second layer packs the scores of all seats into one integer in the same way.
_SCORE_BITS = 32
_SCORE_MASK = (1 << _SCORE_BITS) - 1

# For each level of the lift and each number of pips, the levels that a ride down and a ride up
# reach. A ride that is not allowed reaches the level above the top floor.
_NO_LEVEL = TOP_FLOOR + 1
_RIDES = [
    [
        (max(lift - pips, RECEPTION) if lift else _NO_LEVEL, min(lift + pips, _NO_LEVEL))
        for pips in range(1, len(Face))
    ]
    for lift in range(TOP_FLOOR + 1)
]


def estimate(state: State) -> Chances:
    """Estimate each seat's chance to win. `state` must be in the phase `roll` or `restock`."""
    rules, roller, floors, cargo = state.rules, int(state.turn), state.floors, state.cargo
    if state.phase is _RESTOCK and state.next_roll is _NONE:
        roller = (roller + 1) % rules.players
    view = _roller_view(rules, roller)
    total, output_weights, score_terms, scale = _terms_from_counts(
        view, state.tips, state.delivered, cargo, state.returning
    )

    # The first layer is the sum of the rows of all features.
    lift_row, reach_rows = view.lift_rows[state.lift, cargo]
    stops = [*map(getitem, view.stop_kinds, floors), features.NOWHERE]
    total = sum(map(getitem, view.floor_rows, floors), total + lift_row)
    for down, up in _RIDES[state.lift]:
        total += reach_rows[stops[down]][stops[up]]

    # The ReLU keeps the lower 15 bits of each unit whose top bit is set.
    positive = total & _TOP_BITS
    hidden = _UNITS.unpack((total & (positive - (positive >> 15))).to_bytes(_UNITS.size, "little"))

    # The second layer skips the units that are 0.
    products = map(mul, filter(None, hidden), compress(output_weights, hidden))
    packed = sum(products, view.packed.score_offsets)
    scores = [(packed >> shift & _SCORE_MASK) + extra for shift, extra in score_terms]

    # This softmax avoids `sum`, which rounds floats differently from Python 3.12 on.
    highest, shares, whole = max(scores), [], 0.0
    for score in scores:
        shares.append(share := odds((highest - score) * scale))
        whole += share
    return tuple([shares[place] / whole for place in view.places])


class _LazyTable(dict[_Key, _Value]):
    """A table that computes missing entries. It is faster to read than a cached function."""

    def __init__(self, compute: Callable[[_Key], _Value]) -> None:
        self._compute = compute

    def __missing__(self, key: _Key) -> _Value:
        self[key] = value = self._compute(key)
        return value


class _PackedNet:
    """A net's weights, packed into big integers."""

    def __init__(self, net: Net) -> None:
        self.net = net
        by_input = [_pack_row(row) for row in _chunks(net.input_weights, HIDDEN_UNITS)]
        inputs_by_value = features.wiring(net.players, len(net.flags)).inputs_by_value
        self.rows = [sum([by_input[each] for each in inputs]) for inputs in inputs_by_value]
        self.floor, self.lift, self.reach, self.collected, self.race, self.returning = (
            _reshape(self.rows[each.start : each.stop], each.shape) for each in features.FEATURES
        )
        # For each stage and hidden unit, one integer holds the weights of all seats.
        by_stage = _chunks(_chunks(net.output_weights, HIDDEN_UNITS), net.players)
        self.output_weights = [
            [_pack_scores(unit) for unit in zip(*by_seat, strict=True)] for by_seat in by_stage
        ]
        # Each score starts in the middle of its range, so that none borrows from its neighbour.
        self.score_offsets = _pack_scores((1 << _SCORE_BITS - 1,) * net.players)


def _chunks(items: _Integers | list[Any], size: int) -> list[Any]:
    return [items[start : start + size] for start in range(0, len(items), size)]


def _reshape(rows: list[Any], shape: _Integers) -> list[Any]:
    """Nest a feature's rows in lists, so that the numbers of a value index them."""
    for size in reversed(shape[1:]):
        rows = _chunks(rows, size)
    return rows


def _pack_row(weights: _Integers) -> int:
    """Pack signed weights into one integer. Adding two such integers adds them unit by unit."""
    twos_complement = int.from_bytes(struct.pack(f"<{HIDDEN_UNITS}h", *weights), "little")
    return (twos_complement ^ _TOP_BITS) - _TOP_BITS


def _pack_scores(by_seat: _Integers) -> int:
    return sum([number << _SCORE_BITS * seat for seat, number in enumerate(by_seat)])


@cache
def _packed_net(players: int) -> _PackedNet:
    return _PackedNet(shipped_net(players))


class _RollerView:
    """The rows for the floors and the lift, under one set of rules and for one roller.

    The tables are keyed by the suitcases just as a `State` holds them, so reading one is quick.
    """

    def __init__(self, rules: Rules, roller: int) -> None:
        self.rules, self.packed = rules, _packed_net(rules.players)
        self.places = [(seat - roller) % rules.players for seat in rules.seats]
        self.clockwise = rules.seats[roller:] + rules.seats[:roller]
        self.options_row = self.packed.rows[self.packed.net.options_value(rules)]
        self.bonus_floor_factor = bonus_floor_factor(rules.players, len(rules.bonus_floors))
        self.floor_rows: list[dict[_Suitcases, int]] = [{(): 0}]
        self.stop_kinds: list[dict[_Suitcases, int]] = [{(): features.AT_RECEPTION}]
        for level in range(1, TOP_FLOOR + 1):
            self._add_floor(level, level in rules.bonus_floors)
        self.lift_rows = _LazyTable(self._lift_and_reach_rows)

    def _from_roller(self, suitcases: _Suitcases) -> _Integers:
        """Return the suitcases' owners as sorted seats, counted clockwise from the roller."""
        return tuple(sorted([self.places[owner] for owner in suitcases]))

    def _add_floor(self, level: int, bonus: bool) -> None:
        rows, seats = self.packed.floor[level - 1][bonus], self._from_roller
        self.floor_rows.append(_LazyTable(lambda floor: rows[_CONTENT_INDEX[seats(floor)]]))
        self.stop_kinds.append(_LazyTable(lambda floor: features.stop_kind(seats(floor), bonus)))

    def _lift_and_reach_rows(self, lift: tuple[int, _Suitcases]) -> tuple[int, list[list[int]]]:
        level, cargo = lift[0], self._from_roller(lift[1])
        reach_rows = self.packed.reach[features.cargo_kind(cargo)]
        return self.packed.lift[level][_CONTENT_INDEX[cargo]], reach_rows


_roller_view = lru_cache(maxsize=64)(_RollerView)


@lru_cache(maxsize=2048)
def _terms_from_counts(
    view: _RollerView,
    tips: _Integers,
    delivered: _Integers,
    cargo: _Suitcases,
    returning: _Integers,
) -> tuple[int, list[int], list[tuple[int, int]], float]:
    """Compute the terms that depend on the seats' counts, not on the floors or the lift's level.

    Returns:
        Four values, in a plain tuple because that unpacks fastest:

        - the first layer's sum so far, with the rows for the options and for every seat;
        - the output weights for this stage of the game;
        - for each seat from the roller on, the shift that finds its score in the second layer's
          sum, and the amount that its progress adds to that score;
        - the factor that turns scores into log-odds.
    """
    packed, goal, most_tips = view.packed, view.rules.tips_to_win, max(tips)
    stage = min(goal - most_tips, STAGES) - 1
    progress_weight = WEIGHT_SCALE * packed.net.progress_weights[stage]
    total, score_terms, leader_delivered = _TOP_BITS + view.options_row, [], 0
    for place, seat in enumerate(view.clockwise):
        gap, own_delivered, aboard = most_tips - tips[seat], delivered[seat], cargo.count(seat)
        total += packed.collected[place][own_delivered][aboard][tips[seat] == goal - 1]
        total += packed.race[place][stage][gap if gap < GAPS else -1][own_delivered]
        if returning[seat]:
            total += packed.returning[place][returning[seat]]
        extra = progress_weight * progress(-gap, own_delivered, aboard)
        score_terms.append((_SCORE_BITS * place, extra))
        if not gap and own_delivered > leader_delivered:
            leader_delivered = own_delivered
    suitcases_to_go = SUITCASES_PER_TIP * (goal - most_tips) - leader_delivered
    scale = score_scale(suitcases_to_go) * view.bonus_floor_factor
    return total, packed.output_weights[stage], score_terms, scale
