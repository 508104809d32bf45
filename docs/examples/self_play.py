"""Learning by self-play on afterstates, with NumPy alone. Needs the extra `batch`.

A net with one hidden layer rates the position after a move, from -1 (lost) to 1 (won) for the
mover. Each rating is drawn towards the best one at the next decision, or towards the result.

    OPENBLAS_NUM_THREADS=1 python self_play.py [STEPS GAMES]
"""

import random
import sys

import numpy as np
from numpy.typing import NDArray

import kofferlift as kl
from kofferlift import ai
from kofferlift.ai.batch import Afterstates, Batch

Floats = NDArray[np.float32]

GAMES, HIDDEN, RATE, EXPLORATION = 128, 64, 0.002, 0.02
CARGO, DELIVERED, TIPS, FLAGS, OPTIONS = 44, 48, 56, 60, 94  # Sections of an observation.

# Each input says whether an entry is above a number. Two players use two entries of every four.
# The first option, for two players, is always 1, and so serves as a bias.
COUNTS = [(entry, above) for entry in range(FLAGS) if entry % 4 < 2 for above in range(4)]
ENTRY, ABOVE = np.array(COUNTS + [(entry, 0) for entry in range(FLAGS, OPTIONS + 1)], np.int8).T

# The net starts out liking a lead in suitcases, so that the players load rather than stall.
WORTH = {CARGO: 0.04, DELIVERED: 0.08, TIPS: 0.4}
lead = sum(worth * (1.0 * (own == ENTRY) - (own + 1 == ENTRY)) for own, worth in WORTH.items())

rng = np.random.default_rng(1)
start = rng.normal(0, 0.1, (len(ENTRY), HIDDEN)), np.zeros(HIDDEN), lead
inner, outer, direct = weights = [np.array(layer, np.float32) for layer in start]


def forward(observations: NDArray[np.int8]) -> tuple[Floats, Floats, Floats]:
    """The inputs, the hidden layer and the rating, for each row."""
    inputs = (observations[:, ENTRY] > ABOVE).astype(np.float32)
    hidden = np.maximum(inputs @ inner, 0)
    return inputs, hidden, np.tanh(hidden @ outer + inputs @ direct)


def rate_actions(after: Afterstates) -> Floats:
    """For each game, a rating of every action id. An illegal one gets minus infinity."""
    ratings = np.full((len(after.offsets) - 1, ai.NUM_ACTIONS), -np.inf, np.float32)
    ratings[after.games, after.actions] = forward(after.observations)[2]
    return ratings


def train(steps: int) -> None:
    batch = Batch(GAMES, rules=kl.Rules(players=2), seed=1, max_moves=2000)
    after = batch.afterstates()
    ratings = rate_actions(after)
    scales = [np.ones_like(layer) for layer in weights]
    for step in range(steps):
        explores = rng.random(GAMES) < EXPLORATION
        actions = np.where(explores, batch.random_actions(), ratings.argmax(axis=1))
        inputs, hidden, rated = forward(after.observations[after.actions == actions[after.games]])
        movers = batch.to_move

        batch.step(actions)
        after = batch.afterstates()
        ratings = rate_actions(after)

        # Players do not move in strict turns, and a roll can make either of them the winner.
        ended = batch.winners >= 0
        side = np.where(np.where(ended, batch.winners, batch.to_move) == movers, 1, -1)
        target = side * np.where(ended, 1, ratings.max(axis=1))
        error = np.where(batch.truncated, 0, target - rated).astype(np.float32)
        gradients = (
            inputs.T @ (error[:, None] * (hidden > 0)) * outer,
            error @ hidden,
            error @ inputs,
        )
        for layer, scale, gradient in zip(weights, scales, gradients, strict=True):
            scale += 0.01 * (gradient**2 + 1e-6 - scale)  # RMSProp
            layer += RATE * (1 - step / steps) * gradient / np.sqrt(scale)


def learner(state: kl.State, rng: random.Random) -> kl.Move:
    ratings = rate_actions(Batch.from_states([state]).afterstates())
    return ai.decode_action(state, ratings.argmax())


if __name__ == "__main__":
    steps, games = map(int, sys.argv[1:] or (400_000, 600))
    train(steps)
    bots: dict[str, ai.Bot] = {"learner": learner, "greedy": ai.GreedyBot()}
    result = ai.tournament(bots, games=games, seed=1, adjust_luck=True)
    assert result.adjusted is not None
    share, low, high = result.adjusted["learner"]
    print(result.wins, f"without luck: {share:.1%} ({low:.1%} to {high:.1%})")
