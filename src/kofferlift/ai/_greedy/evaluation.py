"""A guess at each seat's chance to win, in a position that waits for the die.

Each seat scores the sum of some weights. The parts of a score are cached apart, since a move
changes few of them. Rounding decides ties, so floats are added from left to right, and never by
`sum`, which rounds in another way from Python 3.12 on.
"""

import math
from collections.abc import Callable
from decimal import ROUND_HALF_EVEN, Context, Decimal
from functools import lru_cache, reduce
from operator import add

from kofferlift import Player, State
from kofferlift.ai._greedy.weights import WEIGHTS

_Suitcases = tuple[Player, ...]
_WON = 1.001  # More than any guess, even one that rounds to 1.
_PRECISE = Context(prec=40, rounding=ROUND_HALF_EVEN, Emin=-999, Emax=999, traps=[])


@lru_cache(maxsize=4096)
def exact_exp(power: float) -> float:
    """`math.exp`, correctly rounded. That one's last bit depends on the platform."""
    return float(_PRECISE.exp(Decimal.from_float(power)))


def chances(state: State, exp: Callable[[float], float] = math.exp) -> tuple[float, ...]:
    """Each seat's chance to win, if `state` is over or in phase `roll`."""
    rules, turn, cargo = state.rules, state.turn, state.cargo
    if state.is_over:
        return tuple(_WON * (seat is state.winner) for seat in rules.seats)
    players = rules.players
    hotel, floors_of = _hotel(players, rules.bonus_floors, state.floors)
    progress, certainty = _progress(rules.tips_to_win, state.tips, state.delivered, cargo)
    lift = _lift(players, turn, cargo, state.lift, floors_of[turn])
    odds = [exp(certainty * (hotel[s] + progress[s] + lift[s])) for s in range(players)]
    total = reduce(add, odds)
    return tuple([share / total for share in odds])


@lru_cache(maxsize=4096)
def floor_score(players: int, level: int, bonus: bool, own: int, others: int) -> float:
    """What a floor with so many own and other suitcases is worth to a seat."""
    if not own:
        return 0
    w = WEIGHTS[players]
    return w.floor[level - 1] + w.bonus * bonus + w.stacked * (own > 1) + w.alone * (not others)


@lru_cache(maxsize=4096)
def _floor(players: int, level: int, bonus: bool, floor: _Suitcases) -> tuple[float, ...]:
    """Each seat's score, and then for each seat a bit for this level if it has a suitcase."""
    counts = [floor.count(Player(seat)) for seat in range(players)]
    scores = (floor_score(players, level, bonus, own, len(floor) - own) for own in counts)
    return *scores, *(bool(own) << level for own in counts)


@lru_cache(maxsize=4096)
def _hotel(
    players: int, bonus_floors: tuple[int, ...], floors: tuple[_Suitcases, ...]
) -> tuple[list[float], list[float]]:
    """For each seat, its score for all floors, and the bits of those where it has a suitcase."""
    rows = [_floor(players, f, f in bonus_floors, floor) for f, floor in enumerate(floors)]
    sums: list[float] = [reduce(add, column) for column in zip(*rows, strict=True)]
    return sums[:players], sums[players:]


@lru_cache(maxsize=4096)
def _progress(
    goal: int, tips: tuple[int, ...], delivered: tuple[int, ...], cargo: _Suitcases
) -> tuple[list[float], float]:
    """The scores for tips and deliveries, and how much a lead says: more as the end nears."""
    w, scores, to_go = WEIGHTS[len(tips)], [], []
    for seat, (earned, down) in enumerate(zip(tips, delivered, strict=True)):
        tip_aboard = down + cargo.count(Player(seat)) >= 5
        aboard = w.tip_aboard + w.win_aboard * (earned == goal - 1) if tip_aboard else 0
        scores.append(w.tip * earned + w.delivered[down] + aboard)
        to_go.append(5 * (goal - earned) - down)
    return scores, 1 / math.sqrt(min(to_go) + 6)


@lru_cache(maxsize=32768)
def _lift(players: int, turn: Player, cargo: _Suitcases, level: int, floors: int) -> list[float]:
    """The scores for the cargo and, for the roller, for what the lift can reach."""
    w, scores = WEIGHTS[players], []
    blocked = len(cargo) == 3 and len(set(cargo)) == 1
    for seat in range(players):
        wait, own = min((seat - turn) % players, 2), cargo.count(Player(seat))
        scores.append(w.blocked[wait] if blocked and not own else w.cargo[wait][len(cargo)][own])
    scores[turn] += w.lift[level]
    if not blocked:
        stops = (1 << level + pips | 1 << max(level - pips, 0) for pips in range(1, 6))
        scores[turn] += w.reach[len(cargo)] * sum(bool(floors & reached) for reached in stops)
    return scores
