"""The learned evaluation, compiled. This restates `ai._evaluation`, and tests hold it equal."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kofferlift import RECEPTION, SUITCASES_PER_TIP, TOP_FLOOR, Face
from kofferlift.ai import _inputs as inputs
from kofferlift.ai import _net as net
from kofferlift.ai._inputs import CONTENTS, GAPS, SEATS, STAGES
from kofferlift.ai._net import HIDDEN, UNIT, Net
from kofferlift.ai.batch._bits import count, rotate
from kofferlift.ai.batch._compile import inline
from kofferlift.ai.batch._game import NONE, RESTOCK, Game
from kofferlift.ai.batch._instructions import population

_progress, _certainty, _odds = inline(net.progress), inline(net.certainty), inline(net.odds)

_PIPS = len(Face) - 1
_COMMON_PARTS = TOP_FLOOR + 1 + _PIPS + 1
_MOST_PARTS = _COMMON_PARTS + 3 * SEATS

# Each part as its first value, and what each of its numbers counts for.
_FLOOR, _LIFT, _REACH, _HAND, _RACE, _RETURNING = (
    (part.first, *(int(np.prod(part.shape[n + 1 :])) for n in range(len(part.shape))))
    for part in inputs.PARTS
)

_FOLDED = 0x3F3F
_CONTENT = np.zeros(_FOLDED + 1, np.uint8)
for _index, _seats in enumerate(CONTENTS):
    _pile = sum(1 << 8 * seat for seat in _seats)
    _CONTENT[(_pile | _pile >> 13) & _FOLDED] = _index
_LOAD = np.array([inputs.load_of(seats) for seats in CONTENTS], np.uint8)
_STOP = np.array(
    [[inputs.stop_of(s, bonus) for s in CONTENTS] for bonus in (False, True)], np.uint8
)


class Weights(NamedTuple):
    """A net as the kernels read it."""

    rows: NDArray[np.int16]  # for each value of each part, the sum of its inputs' rows
    second: NDArray[np.int16]  # by stage, seat and hidden unit
    worth: NDArray[np.int16]  # by stage
    temper: NDArray[np.float64]  # by the number of bonus floors


class Pad(NamedTuple):
    """Where `evaluate` does its sums, since a kernel allocates nothing. The trainer reads them."""

    parts: NDArray[np.uint16]
    hidden: NDArray[np.int16]
    progress: NDArray[np.int64]  # by seat, counted from the roller
    scores: NDArray[np.float64]  # likewise


def new_pad() -> Pad:
    """A pad for one thread."""
    parts, hidden = np.zeros(_MOST_PARTS, np.uint16), np.zeros(HIDDEN, np.int16)
    return Pad(parts, hidden, np.zeros(SEATS, np.int64), np.zeros(SEATS))


def weights_of(learned: Net) -> Weights:
    """A net's weights as arrays."""
    first = np.array(learned.first, np.int16).reshape(-1, HIDDEN)
    of_value = inputs.wiring(learned.players, len(learned.flags)).of_value
    rows = np.array([first[each].sum(axis=0) for each in of_value], np.int16)
    second = np.array(learned.second, np.int16).reshape(STAGES, learned.players, HIDDEN)
    temper = np.array([net.temper(learned.players, floors) for floors in range(TOP_FLOOR + 1)])
    return Weights(rows, second, np.array(learned.worth, np.int16), temper)


@inline
def roller_of(game: Game) -> int:
    """Who is likely to roll next, in phase `roll` or `restock`."""
    seat = game.turn + (game.phase == RESTOCK and game.next_roll == NONE)
    return seat * (seat < game.players)


@inline
def evaluate(
    game: Game, weights: Weights, options: int, pad: Pad, chances: NDArray[np.float64]
) -> tuple[int, int, float]:
    """Write each seat's chance, in phase `roll` or `restock`.

    Returns how many parts it wrote on the pad, the stage, and the certainty.
    """
    roller, players = roller_of(game), game.players
    cargo = rotate(game.cargo, 8 * roller, 8 * players)
    _see_hotel(game, roller, cargo, options, pad.parts)
    parts, stage, certainty = _see_seats(game, roller, cargo, pad)
    certainty *= weights.temper[population(game.bonus_floors)]
    _sum_rows(weights.rows, pad.parts, parts, pad.hidden)

    scores, most, total = pad.scores, -np.inf, 0.0
    for seat in range(players):
        direct = UNIT * weights.worth[stage] * pad.progress[seat]
        scores[seat] = direct + _dot(pad.hidden, weights.second[stage, seat])
        most = max(most, scores[seat])
    for seat in range(players):
        scores[seat] = _odds((most - scores[seat]) * certainty)
        total += scores[seat]
    for seat in range(players):
        at = roller + seat
        chances[at - players * (at >= players)] = scores[seat] / total
    return parts, stage, certainty


@inline
def _content(pile: int) -> int:
    """A pile's index in `CONTENTS`. Its four counts, of three bits each, fold into 14 bits."""
    return int(_CONTENT[(pile | pile >> 13) & _FOLDED])


@inline
def _see_hotel(
    game: Game, roller: int, cargo: int, options: int, parts: NDArray[np.uint16]
) -> None:
    stops = inputs.AT_RECEPTION  # Four bits a level, so that all above the top is `NOWHERE`.
    for index in range(TOP_FLOOR):
        content = _content(rotate(game.floors[index + 1], 8 * roller, 8 * game.players))
        bonus = (game.bonus_floors >> index + 1) & 1
        parts[index] = _FLOOR[0] + _FLOOR[1] * index + _FLOOR[2] * bonus + content
        stops |= int(_STOP[bonus, content]) << 4 * (index + 1)
    lift, content = game.lift, _content(cargo)
    reach = _REACH[0] + _REACH[1] * _LOAD[content]
    for index in range(_PIPS):
        down = (stops >> 4 * max(lift - index - 1, RECEPTION)) & 15 * (lift != RECEPTION)
        up = (stops >> 4 * (lift + index + 1)) & 15
        parts[TOP_FLOOR + index] = reach + _REACH[2] * down + up
    parts[_COMMON_PARTS - 2] = _LIFT[0] + _LIFT[1] * lift + content
    parts[_COMMON_PARTS - 1] = options


@inline
def _see_seats(game: Game, roller: int, cargo: int, pad: Pad) -> tuple[int, int, float]:
    by, width = 8 * roller, 8 * game.players
    tips, delivered = rotate(game.tips, by, width), rotate(game.delivered, by, width)
    most_tips = furthest = 0
    for seat in range(SEATS):
        most_tips = max(most_tips, count(tips, seat))
        furthest = max(furthest, SUITCASES_PER_TIP * count(tips, seat) + count(delivered, seat))
    stage, parts = min(game.tips_to_win - most_tips, STAGES) - 1, _COMMON_PARTS
    for seat in range(game.players):
        earned, down, aboard = count(tips, seat), count(delivered, seat), count(cargo, seat)
        last_tip, gap = earned == game.tips_to_win - 1, min(most_tips - earned, GAPS - 1)
        hand = _HAND[0] + _HAND[1] * seat + _HAND[2] * down + _HAND[3] * aboard + last_tip
        race = _RACE[0] + _RACE[1] * seat + _RACE[2] * stage + _RACE[3] * gap + down
        pad.parts[parts], pad.parts[parts + 1] = hand, race
        pad.progress[seat] = _progress(earned - most_tips, down, aboard)
        parts += 2
    if game.returning:
        returning = rotate(game.returning, by, width)
        for seat in range(game.players):
            pad.parts[parts] = _RETURNING[0] + _RETURNING[1] * seat + count(returning, seat)
            parts += count(returning, seat) > 0
    return parts, stage, _certainty(SUITCASES_PER_TIP * game.tips_to_win - furthest)


@inline
def _sum_rows(
    rows: NDArray[np.int16], parts: NDArray[np.uint16], used: int, hidden: NDArray[np.int16]
) -> None:
    """The hidden layer. Four rows a pass save most of the loads and stores."""
    for unit in range(HIDDEN):
        hidden[unit] = 0
    for n in range(0, used - 3, 4):
        a, b, c, d = parts[n], parts[n + 1], parts[n + 2], parts[n + 3]
        for unit in range(HIDDEN):
            hidden[unit] += rows[a, unit] + rows[b, unit] + rows[c, unit] + rows[d, unit]
    for n in range(used & ~3, used):
        a = parts[n]
        for unit in range(HIDDEN):
            hidden[unit] += rows[a, unit]
    for unit in range(HIDDEN):
        hidden[unit] = max(hidden[unit], 0)


@inline
def _dot(hidden: NDArray[np.int16], weights: NDArray[np.int16]) -> np.int32:
    total = np.int32(0)  # In 32 bits, twice as many fit a vector. The trainer checks the range.
    for unit in range(HIDDEN):
        total = np.int32(total + hidden[unit] * weights[unit])
    return total
