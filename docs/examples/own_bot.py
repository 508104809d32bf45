"""A bot in twenty lines: it takes the move that leaves it best off at once."""

from random import Random

import kofferlift as kl
from kofferlift.ai import RandomBot, tournament


def collector(state: kl.State, rng: Random) -> kl.Move:
    me = state.to_move

    def worth(move: kl.Move) -> float:
        after = kl.apply(state, move)
        in_hand = after.delivered[me] + 0.8 * after.cargo.count(me)
        in_reach = me in after.floors[after.lift]
        another_roll = after.turn == state.turn == me
        return 6 * after.tips[me] + in_hand + 0.5 * in_reach + 0.1 * another_roll

    return max(kl.legal_moves(state), key=worth)


if __name__ == "__main__":
    print(tournament({"collector": collector, "random": RandomBot()}, games=100, seed=1).wins)
