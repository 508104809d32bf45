"""A simple bot. It tries each legal move, and plays the one that leads to the best state."""

from random import Random

import kofferlift as kl
from kofferlift.ai import RandomBot, tournament


def collector(state: kl.State, rng: Random) -> kl.Move:
    me = state.to_move

    def worth(move: kl.Move) -> float:
        after = kl.apply(state, move)
        # A suitcase in the lift is worth a little less than one that has been delivered.
        collected = after.delivered[me] + 0.8 * after.cargo.count(me)
        can_load_my_own = me in after.floors[after.lift]
        still_my_turn = after.turn == state.turn == me
        # A tip costs five delivered suitcases, so it must be worth more than five.
        return 6 * after.tips[me] + collected + 0.5 * can_load_my_own + 0.1 * still_my_turn

    return max(kl.legal_moves(state), key=worth)


if __name__ == "__main__":
    print(tournament({"collector": collector, "random": RandomBot()}, games=100, seed=1).wins)
