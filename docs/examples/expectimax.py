"""An expectimax bot. It averages over the faces of the die, and takes each mover's best move."""

from functools import lru_cache
from random import Random

import kofferlift as kl
from kofferlift.ai import RandomBot, tournament


def leads(state: kl.State) -> list[float]:
    """Rate a state: return how far each seat is ahead of the average."""
    scores = [
        1000 * (seat == state.winner)
        + 5 * state.tips[seat]
        + state.delivered[seat]
        + 0.7 * state.cargo.count(seat)
        + 0.3 * sum(seat in floor for floor in state.floors)
        for seat in state.rules.seats
    ]
    return [score - sum(scores) / len(scores) for score in scores]


@lru_cache(maxsize=100_000)  # States are hashable, so this cache is a transposition table.
def values(state: kl.State, rolls: int) -> list[float]:
    """Return what `state` is worth to each seat, looking so many rolls ahead."""
    if state.is_over or state.phase == kl.Phase.RESTOCK or (state.is_chance and not rolls):
        return leads(state)  # There are too many ways to restock to try them all.
    if state.is_chance:
        weighted = [
            [float(chance) * value for value in values(kl.apply(state, roll), rolls - 1)]
            for roll, chance in kl.chance_outcomes(state)
        ]
        return [sum(seat) for seat in zip(*weighted, strict=True)]
    options = (values(kl.apply(state, move), rolls) for move in kl.legal_moves(state))
    # The mover is not always `state.turn`: players restock during other players' turns.
    return max(options, key=lambda option: option[state.to_move])


def expectimax(state: kl.State, rng: Random) -> kl.Move:
    return max(kl.legal_moves(state), key=lambda m: values(kl.apply(state, m), 1)[state.to_move])


if __name__ == "__main__":
    print(tournament({"expectimax": expectimax, "random": RandomBot()}, games=20, seed=1).wins)
