"""What the learned evaluation sees of a position. A change here needs `python -m tools.trainer`.

A position is cut into *parts*, such as one floor. A part's value switches on a few *inputs*, each
with a row of weights, so that rare values learn from common ones. Those rows are summed in advance,
and a position then costs one addition a part. Seats are counted clockwise from the next roller.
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

CONTENTS = [
    seats
    for size in range(FLOOR_SPACES + 1)
    for seats in combinations_with_replacement(range(SEATS), size)
]
"""All that a floor can hold. The first `CARGOES` of them fit in the lift."""

CARGOES = sum(len(seats) <= LIFT_SPACES for seats in CONTENTS)

STAGES = 6
"""By the leader's tips to go, from 1 to "6 or more". Each stage has its own output weights."""

GAPS = 5
"""How many tips a seat is behind the leader, from 0 to "4 or more"."""

STOPS = 8
"""Where a ride ends: one of these. At a bonus floor, the last three are `WITH_BONUS` higher."""
NOWHERE, AT_RECEPTION, AT_NOTHING, AT_OTHERS, AT_OWN = range(5)
WITH_BONUS = 3

LOADS = 5
"""What the cargo means for the roller's next stop: one of these."""
EMPTY, ROOM_WITH_OWN, ROOM_WITHOUT_OWN, MIXED, ALIKE = range(LOADS)

_Input = tuple[object, ...]


def load_of(cargo: tuple[int, ...]) -> int:
    """Which of the `LOADS` a cargo is."""
    if len(cargo) == LIFT_SPACES:
        return ALIKE if len(set(cargo)) == 1 else MIXED
    return EMPTY if not cargo else ROOM_WITH_OWN if 0 in cargo else ROOM_WITHOUT_OWN


def stop_of(floor: tuple[int, ...], bonus: bool) -> int:
    """Which of the `STOPS` a floor is."""
    return (AT_NOTHING if not floor else AT_OWN if 0 in floor else AT_OTHERS) + WITH_BONUS * bonus


def _floor(players: int, index: int, bonus: int, content: int) -> Iterator[_Input]:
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


def _lift(players: int, level: int, content: int) -> Iterator[_Input]:
    cargo = CONTENTS[content]
    if max(cargo, default=0) < players:
        yield "cargo", content
        yield "level by load", level, load_of(cargo)
        yield from (("level by owner", level, seat) for seat in cargo)


def _reach(players: int, load: int, down: int, up: int) -> Iterator[_Input]:
    yield "reach", load, min(down, up), max(down, up)


def _hand(players: int, seat: int, delivered: int, aboard: int, last_tip: int) -> Iterator[_Input]:
    if seat < players:
        yield "in hand", seat, delivered, aboard
        if last_tip:
            yield "short of the win", seat, max(SUITCASES_PER_TIP - delivered - aboard, 0)


def _race(players: int, seat: int, stage: int, gap: int, delivered: int) -> Iterator[_Input]:
    if seat < players:
        yield "gap by stage", seat, stage, gap
        yield "gap by delivered", seat, gap, delivered


def _returning(players: int, seat: int, count: int) -> Iterator[_Input]:
    if seat < players:  # One input for each, since the largest counts never arise in play.
        yield from (("returning", seat, min(n, SUITCASES_PER_TIP)) for n in range(count))


class Part(NamedTuple):
    """A kind of part. Its value is a few numbers, each below its entry in `shape`."""

    first: int  # The values of all kinds are numbered in one run.
    shape: tuple[int, ...]
    inputs: Callable[..., Iterator[_Input]]

    @property
    def stop(self) -> int:
        return self.first + prod(self.shape)


FLOOR = Part(0, (TOP_FLOOR, 2, len(CONTENTS)), _floor)
LIFT = Part(FLOOR.stop, (TOP_FLOOR + 1, CARGOES), _lift)
REACH = Part(LIFT.stop, (LOADS, STOPS, STOPS), _reach)  # once for each number of pips
HAND = Part(REACH.stop, (SEATS, SUITCASES_PER_TIP, LIFT_SPACES + 1, 2), _hand)
RACE = Part(HAND.stop, (SEATS, STAGES, GAPS, SUITCASES_PER_TIP), _race)
RETURNING = Part(RACE.stop, (SEATS, SUITCASES_EACH + 1), _returning)
PARTS = (FLOOR, LIFT, REACH, HAND, RACE, RETURNING)

OPTIONS = RETURNING.stop
"""The last part's first value. To it is added one bit for each flag that a net knows."""


class Wiring(NamedTuple):
    """Which inputs each value of each part switches on."""

    inputs: int
    of_value: list[list[int]]


@cache
def wiring(players: int, flags: int) -> Wiring:
    """The wiring of a net for so many players that knows so many flags."""
    named = [
        list(part.inputs(players, *value))
        for part in PARTS
        for value in product(*map(range, part.shape))
    ]
    for bits in range(1 << flags):
        named.append([("always",), *(("flag", n) for n in range(flags) if bits >> n & 1)])
    numbers: dict[_Input, int] = {}
    of_value = [[numbers.setdefault(name, len(numbers)) for name in names] for names in named]
    return Wiring(len(numbers), of_value)
