"""Searches the coming moves and rolls, assuming that every player picks their best move."""

from collections import defaultdict
from math import fsum

from kofferlift import Move, Phase, Plan, State, apply, legal_moves, plans
from kofferlift.ai._evaluation.estimate import Chances, estimate

_ROLL, _RESTOCK, _OVER = Phase.ROLL, Phase.RESTOCK, Phase.OVER


class Lookahead:
    """An expectimax search with a transposition table.

    In every method, `rolls` is how many more rolls of the die to look ahead.

    Attributes:
        nodes: How many moves the search has tried so far.
    """

    def __init__(self) -> None:
        self.nodes = 0
        self._known_by_rolls = defaultdict[int, dict[State, Chances]](dict)

    def chances(self, state: State, rolls: int) -> Chances:
        """Return the chances in any state. At a decision, they are those of the best plan."""
        if state.phase is _RESTOCK:
            return self.decided(state, rolls)
        return self.at_end(state, rolls)

    def at_end(self, state: State, rolls: int) -> Chances:
        """Return the chances of a plan that ends in this state.

        This differs from `chances` only in a restock, which has too many ways to try them all.
        With `rolls` at 0, the net estimates the restock as it stands. Otherwise each suitcase is
        put on the floor that the net likes best, and the search goes on from there.
        """
        phase = state.phase
        if phase is _ROLL or phase is _RESTOCK:
            known = self._known_by_rolls[rolls]
            chances = known.get(state)
            if chances is None:
                if not rolls:
                    chances = estimate(state)
                elif phase is _ROLL:
                    chances = _mean(self.after_each_move(state, rolls - 1))
                else:
                    chances = self.at_end(self._after_likeliest_place(state), rolls)
                known[state] = chances
            return chances
        if phase is _OVER:
            return tuple([float(seat is state.winner) for seat in state.rules.seats])
        return self.decided(state, rolls)

    def after_each_move(self, state: State, rolls: int) -> list[Chances]:
        """Return the chances after each of `legal_moves(state)`, which may be the die's faces."""
        moves = legal_moves(state)
        self.nodes += len(moves)
        return [self.at_end(apply(state, move), rolls) for move in moves]

    def decided(self, state: State, rolls: int) -> Chances:
        """Return the chances after the move that is best for the mover."""
        mover = state.to_move
        options = iter(self.after_each_move(state, rolls))
        best = next(options)
        for chances in options:
            if chances[mover] > best[mover]:
                best = chances
        return best

    def _after_likeliest_place(self, state: State) -> State:
        owner, options = state.to_move, [apply(state, move) for move in legal_moves(state)]
        self.nodes += len(options)
        return max(options, key=lambda after: self.at_end(after, 0)[owner])


def ranked(state: State, rolls: int, ahead: Lookahead) -> list[tuple[Plan, Chances]]:
    """Return each plan with its chances, the mover's best first.

    A plan that wins at once comes before one that is only certain to win later.
    """
    mover = state.to_move
    rated = [(plan, ahead.at_end(plan.end, rolls)) for plan in plans(state)]
    rated.sort(key=lambda pair: (pair[0].end.winner is mover, pair[1][mover]), reverse=True)
    return rated


def luck_of(state: State, roll: Move, rolls: int, ahead: Lookahead) -> Chances:
    """Return each seat's chance after a roll, less its mean chance over all six faces."""
    faces = ahead.after_each_move(state, rolls)
    rolled = faces[legal_moves(state).index(roll)]
    return tuple([actual - usual for actual, usual in zip(rolled, _mean(faces), strict=True)])


def _mean(outcomes: list[Chances]) -> Chances:
    """Average equally likely outcomes. Unlike `sum`, `fsum` rounds the same on every Python."""
    return tuple([fsum(seat) / len(outcomes) for seat in zip(*outcomes, strict=True)])
