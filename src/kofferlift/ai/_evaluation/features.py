"""What the net sees of a position. After a change here, retrain with `python -m tools.trainer`.

A position is described by *features*, such as one floor or the lift. Each *value* of a feature
switches on a few *inputs* of the net, and each input has a row of weights. Values share inputs, so
that a rare value learns from similar, common ones. The rows of each value are summed in advance.
Evaluating a position then costs one addition of rows for each feature.

Seats are counted clockwise from the player who rolls next, who is seat 0 throughout this module.
"""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import combinations_with_replacement, product
from math import prod
from typing import NamedTuple

from kofferlift import (
    FLOOR_SPACES,
    LIFT_SPACES,
    SUITCASES_EACH,
    SUITCASES_PER_TIP,
    TOP_FLOOR,
    Player,
)

SEATS = len(Player)

CONTENTS = tuple(
    seats
    for size in range(FLOOR_SPACES + 1)
    for seats in combinations_with_replacement(range(SEATS), size)
)
"""Every combination of suitcases that a floor can hold, as sorted seats, the smallest first."""

CARGOES = sum(len(seats) <= LIFT_SPACES for seats in CONTENTS)
"""How many of the first `CONTENTS` also fit in the lift."""

STAGES = 6
"""A game's stage is how many tips the leader still needs, from 1 (stage 0) to "6 or more"."""

GAPS = 5
"""A seat's gap is how many tips it is behind the leader, from 0 to "4 or more"."""

# The kinds of level at which a ride can stop. `NOWHERE` means that the ride is not allowed.
# At a bonus floor, `WITH_BONUS` is added to the last three.
STOP_KINDS = 8
NOWHERE, AT_RECEPTION, AT_NOTHING, AT_OTHERS, AT_OWN = range(5)
WITH_BONUS = 3

# The kinds of cargo, which decide what the roller may do at the next stop.
CARGO_KINDS = 5
EMPTY, ROOM_WITH_OWN, ROOM_WITHOUT_OWN, MIXED, ALIKE = range(CARGO_KINDS)

_InputName = tuple[object, ...]


def cargo_kind(cargo: tuple[int, ...]) -> int:
    """Return the kind of a cargo, from `EMPTY` to `ALIKE`."""
    if len(cargo) == LIFT_SPACES:
        return ALIKE if len(set(cargo)) == 1 else MIXED
    return EMPTY if not cargo else ROOM_WITH_OWN if 0 in cargo else ROOM_WITHOUT_OWN


def stop_kind(floor: tuple[int, ...], bonus: bool) -> int:
    """Return the kind of stop that a floor with these suitcases is."""
    return (AT_NOTHING if not floor else AT_OWN if 0 in floor else AT_OTHERS) + WITH_BONUS * bonus


def _floor(players: int, index: int, bonus: int, content: int) -> Iterator[_InputName]:
    """Name the inputs for one floor and its suitcases. Floor 1 has the index 0."""
    floor = CONTENTS[content]
    if max(floor, default=0) >= players:
        return
    if bonus:
        yield "bonus floor", index
    if not floor:
        yield "empty floor", index
    for seat in sorted(set(floor)):
        own = floor.count(seat)
        yield "on floor", index, seat, min(own, 2) if own < len(floor) else "alone"
        yield "among others", bonus, seat, own, len(floor)
        if bonus:
            yield "on bonus floor", index, seat


def _lift(players: int, level: int, content: int) -> Iterator[_InputName]:
    """Name the inputs for the lift's level and cargo."""
    cargo = CONTENTS[content]
    if max(cargo, default=0) < players:
        yield "cargo", content
        yield "level by kind of cargo", level, cargo_kind(cargo)
        yield from (("level by owner", level, seat) for seat in cargo)


def _reach(players: int, cargo: int, down: int, up: int) -> Iterator[_InputName]:
    """Name the input for the two kinds of stop that one number on the die reaches."""
    yield "reach", cargo, min(down, up), max(down, up)


def _collected(
    players: int, seat: int, delivered: int, aboard: int, needs_one_tip: int
) -> Iterator[_InputName]:
    """Name the inputs for the suitcases that a seat has collected towards its next tip."""
    if seat < players:
        yield "collected", seat, delivered, aboard
        if needs_one_tip:
            yield "short of the win", seat, max(SUITCASES_PER_TIP - delivered - aboard, 0)


def _race(players: int, seat: int, stage: int, gap: int, delivered: int) -> Iterator[_InputName]:
    """Name the inputs for a seat's place in the race for tips."""
    if seat < players:
        yield "gap by stage", seat, stage, gap
        yield "gap by delivered", seat, gap, delivered


def _returning(players: int, seat: int, count: int) -> Iterator[_InputName]:
    """Name an input for each of a seat's returning suitcases.

    An input for each count would not do, because the largest counts never arise in training.
    """
    if seat < players:
        yield from (("returning", seat, min(n, SUITCASES_PER_TIP)) for n in range(count))


class Feature(NamedTuple):
    """A kind of feature. Its value is a few numbers, each below its entry in `shape`.

    The values of all features are numbered in one sequence, where this one has `start` to `stop`.
    """

    start: int
    shape: tuple[int, ...]
    inputs: Callable[..., Iterator[_InputName]]

    @property
    def stop(self) -> int:
        return self.start + prod(self.shape)


FLOOR = Feature(0, (TOP_FLOOR, 2, len(CONTENTS)), _floor)
LIFT = Feature(FLOOR.stop, (TOP_FLOOR + 1, CARGOES), _lift)
REACH = Feature(LIFT.stop, (CARGO_KINDS, STOP_KINDS, STOP_KINDS), _reach)
COLLECTED = Feature(REACH.stop, (SEATS, SUITCASES_PER_TIP, LIFT_SPACES + 1, 2), _collected)
RACE = Feature(COLLECTED.stop, (SEATS, STAGES, GAPS, SUITCASES_PER_TIP), _race)
RETURNING = Feature(RACE.stop, (SEATS, SUITCASES_EACH + 1), _returning)
FEATURES = (FLOOR, LIFT, REACH, COLLECTED, RACE, RETURNING)

OPTIONS_START = RETURNING.stop
"""The last feature holds the options. Its value is this number plus a bit for each flag."""


class Wiring(NamedTuple):
    """How many inputs a net has, and which of them each value of each feature switches on."""

    input_count: int
    inputs_by_value: list[list[int]]


@cache
def wiring(players: int, flags: int) -> Wiring:
    """Number the inputs of a net for this many players and this many flags of `Rules`."""
    names_by_value = [
        list(feature.inputs(players, *value))
        for feature in FEATURES
        for value in product(*map(range, feature.shape))
    ]
    for bits in range(1 << flags):
        names_by_value.append([("always",), *(("flag", n) for n in range(flags) if bits >> n & 1)])
    numbers: dict[_InputName, int] = {}
    inputs_by_value = [
        [numbers.setdefault(name, len(numbers)) for name in names] for names in names_by_value
    ]
    return Wiring(len(numbers), inputs_by_value)
