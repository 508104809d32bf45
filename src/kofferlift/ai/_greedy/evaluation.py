"""An estimate of each seat's chance to win, in a state that waits for the die.

A seat's score is a sum of weights. Each part of the score has its own cache, because a move changes
few parts. Rounding decides ties, so floats are always added from left to right. They are never
added with `sum`, which rounds differently from Python 3.12 on.
"""

import math
from collections.abc import Callable
from decimal import ROUND_HALF_EVEN, Context, Decimal
from functools import lru_cache, reduce
from operator import add

from kofferlift import Player, State
from kofferlift.ai._greedy.weights import WEIGHTS

_Suitcases = tuple[Player, ...]
_SUITCASES_PER_TIP = 5
_LIFT_CAPACITY = 3
# This is added to the number of suitcases that the leader still needs, so that the factor for the
# scores stays moderate at the very end of a game.
_DAMPING = 6
_WON = 1.001  # A real win must outrank any estimate, even one that rounds to 1.
_PRECISE = Context(prec=40, rounding=ROUND_HALF_EVEN, Emin=-999, Emax=999, traps=[])


@lru_cache(maxsize=4096)
def exact_exp(power: float) -> float:
    """Return e to a power, correctly rounded. The last bit of `math.exp` differs by platform."""
    return float(_PRECISE.exp(Decimal.from_float(power)))


def chances(state: State, exp: Callable[[float], float] = math.exp) -> tuple[float, ...]:
    """Return each seat's chance to win. `state` must be over or in phase `roll`."""
    rules, turn, cargo = state.rules, state.turn, state.cargo
    if state.is_over:
        return tuple(_WON * (seat is state.winner) for seat in rules.seats)
    players = rules.players
    hotel, floor_masks = _hotel(players, rules.bonus_floors, state.floors)
    progress, certainty = _progress(rules.tips_to_win, state.tips, state.delivered, cargo)
    lift = _lift(players, turn, cargo, state.lift, floor_masks[turn])
    odds = [exp(certainty * (hotel[s] + progress[s] + lift[s])) for s in range(players)]
    total = reduce(add, odds)
    return tuple([share / total for share in odds])


@lru_cache(maxsize=4096)
def floor_score(players: int, level: int, bonus: bool, own: int, others: int) -> float:
    """Return what a floor is worth to a seat, given the numbers of its own and other suitcases."""
    if not own:
        return 0
    w = WEIGHTS[players]
    return w.floor[level - 1] + w.bonus * bonus + w.stacked * (own > 1) + w.alone * (not others)


@lru_cache(maxsize=4096)
def _floor(players: int, level: int, bonus: bool, floor: _Suitcases) -> tuple[float, ...]:
    """Return each seat's score for a floor, followed by a bit mask for each seat.

    A mask has the bit `level` set if the seat has a suitcase here. Scores and masks share one tuple
    so that `_hotel` can add up both in one pass.
    """
    counts = [floor.count(Player(seat)) for seat in range(players)]
    scores = (floor_score(players, level, bonus, own, len(floor) - own) for own in counts)
    return *scores, *(bool(own) << level for own in counts)


@lru_cache(maxsize=4096)
def _hotel(
    players: int, bonus_floors: tuple[int, ...], floors: tuple[_Suitcases, ...]
) -> tuple[list[float], list[float]]:
    """Return each seat's score for all floors, and its bit mask of floors with its suitcases."""
    rows = [_floor(players, f, f in bonus_floors, floor) for f, floor in enumerate(floors)]
    sums: list[float] = [reduce(add, column) for column in zip(*rows, strict=True)]
    return sums[:players], sums[players:]


@lru_cache(maxsize=4096)
def _progress(
    goal: int, tips: tuple[int, ...], delivered: tuple[int, ...], cargo: _Suitcases
) -> tuple[list[float], float]:
    """Return the scores for tips and deliveries, and the factor by which all scores are scaled.

    The factor grows as the end of the game nears, because a lead is then harder to make up.
    """
    w, scores, to_go = WEIGHTS[len(tips)], [], []
    for seat, (earned, down) in enumerate(zip(tips, delivered, strict=True)):
        tip_aboard = down + cargo.count(Player(seat)) >= _SUITCASES_PER_TIP
        aboard = w.tip_aboard + w.win_aboard * (earned == goal - 1) if tip_aboard else 0
        scores.append(w.tip * earned + w.delivered[down] + aboard)
        to_go.append(_SUITCASES_PER_TIP * (goal - earned) - down)
    return scores, 1 / math.sqrt(min(to_go) + _DAMPING)


@lru_cache(maxsize=32768)
def _lift(
    players: int, turn: Player, cargo: _Suitcases, level: int, floor_mask: int
) -> list[float]:
    """Return the scores for the cargo. The player to roll also scores for floors within reach."""
    w, scores = WEIGHTS[players], []
    blocked = len(cargo) == _LIFT_CAPACITY and len(set(cargo)) == 1
    for seat in range(players):
        wait, own = min((seat - turn) % players, 2), cargo.count(Player(seat))
        scores.append(w.blocked[wait] if blocked and not own else w.cargo[wait][len(cargo)][own])
    scores[turn] += w.lift[level]
    if not blocked:
        stops = (1 << level + pips | 1 << max(level - pips, 0) for pips in range(1, 6))
        scores[turn] += w.reach[len(cargo)] * sum(bool(floor_mask & reached) for reached in stops)
    return scores
