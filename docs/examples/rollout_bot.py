"""A bot that tries each plan in many quick games. This needs the extra `batch`.

python rollout_bot.py [ROLLOUTS GAMES]
"""

import random
import sys
from functools import partial

import numpy as np

import kofferlift as kl
from kofferlift import ai
from kofferlift.ai.batch import Batch

LOAD_OWN = ai.encode_move(kl.new_game(), kl.Load(kl.Player.BLUE))


def rollout_bot(state: kl.State, rng: random.Random, rollouts: int = 200) -> kl.Move:
    # Several plans can end in the same position, and each position needs testing only once.
    first_move = {plan.end: plan.moves[0] for plan in kl.plans(state)}
    ends = list(first_move)
    if len(set(first_move.values())) == 1:
        return first_move[ends[0]]

    games = Batch.from_states(ends, repeats=rollouts, seed=rng.getrandbits(64), max_moves=5000)
    while (games.first_winners == -1).any():
        # Each player loads their own suitcase when that is legal, and otherwise plays at random.
        games.step(np.where(games.masks[:, LOAD_OWN], LOAD_OWN, games.random_actions()))
    wins = (games.first_winners == state.to_move).reshape(len(ends), rollouts).sum(axis=1)
    return first_move[ends[wins.argmax()]]


if __name__ == "__main__":
    rollouts, games = map(int, sys.argv[1:] or (200, 100))
    bot = partial(rollout_bot, rollouts=rollouts)
    for name in ("random", "greedy"):
        print(ai.tournament({"rollout": bot, name: ai.BOTS[name]}, games=games, seed=1).wins)
