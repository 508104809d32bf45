"""Train a bot by self-play, with NumPy alone. This needs the extra `batch`.

A network with one hidden layer rates the position after a move, from -1 (the player who moved will
lose) to 1 (that player will win). Training moves each rating towards the best rating at the next
decision, or towards the result if the game has ended.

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
CARGO, DELIVERED, TIPS, FLAGS, OPTIONS = 44, 48, 56, 60, 94  # Indices in an observation.

# Each input of the network says whether one entry of the observation is above a threshold.
# Counts come in groups of four seats, and a game of two players uses only the first two.
# The entry at OPTIONS is always 1 with two players, so it serves as the network's bias.
COUNTS = [(entry, above) for entry in range(FLAGS) if entry % 4 < 2 for above in range(4)]
ONE_HOTS = [(entry, 0) for entry in range(FLAGS, OPTIONS + 1)]
ENTRY, THRESHOLD = np.array(COUNTS + ONE_HOTS, np.int8).T

# The network starts with a preference for being ahead, so that the players do not learn to stall.
WORTH = {CARGO: 0.04, DELIVERED: 0.08, TIPS: 0.4}
lead = sum(worth * (1.0 * (own == ENTRY) - (own + 1 == ENTRY)) for own, worth in WORTH.items())

rng = np.random.default_rng(1)
start = rng.normal(0, 0.1, (len(ENTRY), HIDDEN)), np.zeros(HIDDEN), lead
to_hidden, from_hidden, direct = weights = [np.array(layer, np.float32) for layer in start]


def forward(observations: NDArray[np.int8]) -> tuple[Floats, Floats, Floats]:
    """Return the inputs, the hidden layer and the rating for each observation."""
    inputs = (observations[:, ENTRY] > THRESHOLD).astype(np.float32)
    hidden = np.maximum(inputs @ to_hidden, 0)
    return inputs, hidden, np.tanh(hidden @ from_hidden + inputs @ direct)


def rate_actions(after: Afterstates) -> Floats:
    """Rate every action id in each game. An illegal action gets minus infinity."""
    ratings = np.full((len(after.offsets) - 1, ai.NUM_ACTIONS), -np.inf, np.float32)
    ratings[after.games, after.actions] = forward(after.observations)[2]
    return ratings


def train(steps: int) -> None:
    batch = Batch(GAMES, rules=kl.Rules(players=2), seed=1, max_moves=2000)
    after = batch.afterstates()
    ratings = rate_actions(after)
    mean_squares = [np.ones_like(layer) for layer in weights]
    for step in range(steps):
        explores = rng.random(GAMES) < EXPLORATION
        actions = np.where(explores, batch.random_actions(), ratings.argmax(axis=1))
        inputs, hidden, rated = forward(after.observations[after.actions == actions[after.games]])
        movers = batch.to_move

        batch.step(actions)
        after = batch.afterstates()
        ratings = rate_actions(after)

        # `side` is 1 if the winner, or else the next player to move, is the player who just moved.
        ended = batch.winners >= 0
        side = np.where(np.where(ended, batch.winners, batch.to_move) == movers, 1, -1)
        target = side * np.where(ended, 1, ratings.max(axis=1))
        error = np.where(batch.truncated, 0, target - rated).astype(np.float32)
        gradients = (
            inputs.T @ (error[:, None] * (hidden > 0)) * from_hidden,
            error @ hidden,
            error @ inputs,
        )
        for layer, mean_square, gradient in zip(weights, mean_squares, gradients, strict=True):
            mean_square += 0.01 * (gradient**2 + 1e-6 - mean_square)  # RMSProp
            layer += RATE * (1 - step / steps) * gradient / np.sqrt(mean_square)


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
