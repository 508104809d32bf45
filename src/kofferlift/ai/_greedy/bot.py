"""A bot that plans up to the next roll."""

from collections.abc import Iterator
from functools import lru_cache
from random import Random
from typing import NamedTuple, final

import attrs

from kofferlift import Move, Phase, Place, Player, State, apply, legal_moves
from kofferlift._support.value import public
from kofferlift.ai._bot_protocol import OurBot, choices
from kofferlift.ai._greedy.evaluation import chances, exact_exp, floor_score

_RESTOCK, _BONUS = Phase.RESTOCK, Phase.BONUS
_NO_CHOICE = (Phase.ROLL, Phase.OVER)
_FEW_CHOICES = (Phase.RIDE, Phase.LOAD, Phase.EXPRESS, Phase.BONUS)
_NEARLY = 1 - 1e-13  # This gap is far larger than the rounding error of any platform's `exp`.


@final
@public("kofferlift.ai")
@attrs.frozen
class GreedyBot(OurBot):
    """A bot that plays towards the best state that it can reach before the next roll.

    Use it as the baseline when you measure other bots. It draws no random numbers, and it makes the
    same moves in every release and on every platform.

    Examples:
        >>> import random
        >>> state = apply(apply(new_game(), Roll(2)), Ride(2))
        >>> GreedyBot()(state, random.Random())
        Load(owner=Player.BLUE)
    """

    def __call__(self, state: State, rng: Random) -> Move:
        """Return a move for `state.to_move`, or raise `KofferliftError` if nobody has a choice."""
        moves = choices(state)
        if len(moves) == 1:
            return moves[0]
        first_moves, outcomes = zip(*_plans(state), strict=True)
        move: Move = first_moves[_best(outcomes, state.to_move)]
        return move


class _Outcome(NamedTuple):
    """A state that waits for the die or is over, and each seat's estimated chance to win there."""

    state: State
    chances: tuple[float, ...]


def _plans(state: State) -> Iterator[tuple[Move, _Outcome]]:
    """Yield each outcome that the mover can reach before the next roll, with the first move."""
    for move in legal_moves(state):
        after = apply(state, move)
        if after.phase in _FEW_CHOICES and after.to_move is state.to_move:
            yield from ((move, outcome) for _, outcome in _plans(after))
        else:
            yield move, _outcome(after)


def _outcome(state: State) -> _Outcome:
    """Return where the game stands at the next roll, if everyone picks what looks best."""
    phase, moves = state.phase, legal_moves(state)
    if phase in _NO_CHOICE:
        return _Outcome(state, chances(state))
    if phase is _BONUS:  # Declining the roll seldom pays, and trying it takes a third more time.
        return _outcome(apply(state, moves[0]))
    if phase is _RESTOCK:
        return _outcome(apply(state, _likely_place(state)))
    outcomes = tuple([_outcome(apply(state, move)) for move in moves])
    return outcomes[_best(outcomes, state.to_move)]


def _best(outcomes: tuple[_Outcome, ...], seat: Player) -> int:
    """Return the index of the first best outcome.

    Outcomes that are nearly tied are rated again with `exact_exp`, so that all platforms agree.
    """
    values = [outcome.chances[seat] for outcome in outcomes]
    least = max(values) * _NEARLY
    close = [index for index, value in enumerate(values) if value >= least]
    first = outcomes[close[0]].state
    if all(outcomes[index].state == first for index in close[1:]):
        return close[0]
    return max(close, key=lambda index: chances(outcomes[index].state, exact_exp)[seat])


def _likely_place(state: State) -> Move:
    """Return the move that puts one suitcase where it gains most, ignoring the later suitcases.

    Trying all ways to restock would take 10**5 moves.
    """
    rules, owner = state.rules, state.to_move

    def gain(move: Move) -> float:
        assert isinstance(move, Place)
        level = move.floor
        return _gain(rules.players, level, level in rules.bonus_floors, state.floors[level], owner)

    return max(legal_moves(state), key=gain)


@lru_cache(maxsize=4096)
def _gain(players: int, level: int, bonus: bool, floor: tuple[Player, ...], owner: Player) -> float:
    own = floor.count(owner)
    before = floor_score(players, level, bonus, own, len(floor) - own)
    return floor_score(players, level, bonus, own + 1, len(floor) - own) - before
