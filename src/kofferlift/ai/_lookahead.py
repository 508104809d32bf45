"""Looking ahead, on the assumption that everyone picks what is best for them."""

from collections import defaultdict
from math import fsum

from kofferlift import Phase, Player, State, apply, legal_moves
from kofferlift.ai._evaluation import Chances, estimate

_ROLL, _RESTOCK, _OVER = Phase.ROLL, Phase.RESTOCK, Phase.OVER


class Lookahead:
    """Expectimax with a transposition table. `nodes` counts the moves that were tried."""

    def __init__(self) -> None:
        self.nodes = 0
        self._known = defaultdict[int, dict[State, Chances]](dict)

    def chances(self, state: State, rolls: int) -> Chances:
        """What a state is worth. One that waits for a decision is worth its mover's best plan."""
        if state.phase is _RESTOCK:
            return self.decided(state, rolls)
        return self.at_end(state, rolls)

    def at_end(self, state: State, rolls: int) -> Chances:
        """What a plan that ends here is worth.

        A restock has too many ways to try them all. With no roll left to look at it is estimated,
        and otherwise each suitcase goes where that estimate likes it best.
        """
        phase = state.phase
        if phase is _ROLL or phase is _RESTOCK:
            known = self._known[rolls]
            chances = known.get(state)
            if chances is None:
                if not rolls:
                    chances = estimate(state)
                elif phase is _ROLL:
                    chances = mean(self.after_each_move(state, rolls - 1))
                else:
                    chances = self.at_end(self._after_a_likely_place(state), rolls)
                known[state] = chances
            return chances
        if phase is _OVER:
            return tuple([float(seat is state.winner) for seat in state.rules.seats])
        return self.decided(state, rolls)

    def after_each_move(self, state: State, rolls: int) -> list[Chances]:
        """What each legal move leads to, in their order. In phase `roll` those are the faces."""
        moves = legal_moves(state)
        self.nodes += len(moves)
        return [self.at_end(apply(state, move), rolls) for move in moves]

    def decided(self, state: State, rolls: int) -> Chances:
        """What a decision is worth: the move that is best for its mover."""
        mover = state.to_move
        options = iter(self.after_each_move(state, rolls))
        best = next(options)
        for chances in options:
            if chances[mover] > best[mover]:
                best = chances
        return best

    def _after_a_likely_place(self, state: State) -> State:
        owner, options = state.to_move, [apply(state, move) for move in legal_moves(state)]
        self.nodes += len(options)
        return max(options, key=lambda after: self.at_end(after, 0)[owner])


def mean(outcomes: list[Chances]) -> Chances:
    """The mean of outcomes that are equally likely. `fsum` rounds alike on every Python."""
    return tuple([fsum(seat) / len(outcomes) for seat in zip(*outcomes, strict=True)])


def merit(end: State, chances: Chances, seat: Player) -> tuple[bool, float]:
    """What a seat's plans are sorted by. A win now beats one that is merely certain."""
    return end.winner is seat, chances[seat]
