"""The loop that trains one net."""

from collections.abc import Callable
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kofferlift import TOP_FLOOR
from kofferlift.ai._evaluation import features
from kofferlift.ai._evaluation.features import STAGES, wiring
from kofferlift.ai._evaluation.net import HIDDEN_UNITS, WEIGHT_SCALE, Net
from kofferlift.ai.batch._evaluation import Weights, new_scratch, new_search_stack, weights_of
from kofferlift.ai.batch._random import key_from
from kofferlift.ai.batch._step import seed_games
from tools.trainer import kernels
from tools.trainer.games import FLAGS, TrainingGames, starts

UPDATES = 420_000

_RUNNING_GAMES = 32
_RATE = 0.002
_WARM_UP = 200


def train(
    players: int, seed: int, updates: int = UPDATES, report: Callable[[], object] = lambda: None
) -> Net:
    """Train a net from random weights. `report` is called after each update."""
    rng, (count, inputs_by_value) = Random(f"{seed} {players}"), wiring(players, len(FLAGS))
    wires = np.array([(v, each) for v, row in enumerate(inputs_by_value) for each in row], np.int64)

    def layers(flat: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any], NDArray[Any]]:
        """Split an array with an entry for each weight into views of the three layers."""
        first, second, progress = np.split(flat, [count * HIDDEN_UNITS, -STAGES])
        return first.reshape(count, -1), second.reshape(STAGES, players, -1), progress

    def as_net(flat: NDArray[np.int16]) -> Net:
        return Net(players, FLAGS, *(tuple(layer.ravel().tolist()) for layer in layers(flat)))

    # Adam updates the exact weights, while the games are played with the rounded ones.
    exact = _first_guess(count, players, rng)
    rounded = np.rint(exact * WEIGHT_SCALE).astype(np.int16)
    flat_gradient, mean_gradient, mean_square = np.zeros((3, len(exact)), np.float32)
    input_weights, output_weights, progress_weights = layers(rounded)
    input_gradient, *other_gradients = layers(flat_gradient)
    rows = np.zeros((len(inputs_by_value), HIDDEN_UNITS), np.int16)
    no_correction = np.ones(TOP_FLOOR + 1)  # `bonus_floor_factor` applies only after training.
    weights = Weights(rows, output_weights, progress_weights, no_correction)
    gradient = kernels.Gradient(np.zeros(weights.rows.shape, np.float32), *other_gradients)

    start_pool = starts(as_net(rounded), rng)
    running = TrainingGames(*(column[:_RUNNING_GAMES].copy() for column in start_pool))
    seed_games(running.games, key_from(seed, f"training {players}"))
    buffers = new_search_stack(), new_scratch(), kernels.new_history()

    for update in range(updates):
        weights.rows.fill(0)
        gradient.rows.fill(0)
        kernels.sum_input_rows(input_weights, wires, weights.rows)
        kernels.play(running, start_pool, weights, gradient, *buffers)
        kernels.gather_input_gradient(gradient.rows, wires, input_gradient)
        remaining = 1 - update / updates
        rate = _RATE * min(1, (update + 1) / _WARM_UP) * remaining * (0.2 + 0.8 * remaining)
        kernels.adam_step(exact, flat_gradient, mean_gradient, mean_square, np.float32(rate))
        rounded[:] = np.rint(exact * WEIGHT_SCALE)
        report()
    net = as_net(rounded)
    check_range(net)
    return net


def _first_guess(count: int, players: int, rng: Random) -> NDArray[np.float32]:
    """Return small random weights, the same in all stages, with a positive weight on progress.

    Without that weight, the players can settle on never loading a suitcase.
    """

    def noise(size: int, width: float) -> list[float]:
        return [width * (2 * rng.random() - 1) for _ in range(size)]

    input_weights = noise(count * HIDDEN_UNITS, 0.05)
    output_weights = noise(players * HIDDEN_UNITS, 0.2)
    return np.array(input_weights + output_weights * STAGES + [0.6] * STAGES, np.float32)


def check_range(net: Net) -> None:
    """Refuse a net whose sums could overflow 16 bits in the first layer, or 32 in the second."""
    weights = weights_of(net)
    input_weights = np.abs(np.array(net.input_weights)).reshape(-1, HIDDEN_UNITS)
    inputs_by_value = wiring(net.players, len(net.flags)).inputs_by_value
    rows = np.array([input_weights[each].sum(axis=0) for each in inputs_by_value])

    def most(feature: features.Feature, groups: int) -> NDArray[Any]:
        """Return, for each hidden unit, the most that one value from each group can add."""
        values = rows[feature.start : feature.stop].reshape(groups, -1, HIDDEN_UNITS)
        return np.asarray(values.max(axis=1).sum(axis=0))

    # A position has one value of each of these features for each floor, or for each seat.
    repeated = (features.FLOOR, features.COLLECTED, features.RACE, features.RETURNING)
    hidden = sum(most(feature, feature.shape[0]) for feature in repeated)
    hidden += most(features.LIFT, 1) + 5 * most(features.REACH, 1)
    hidden += rows[features.OPTIONS_START :].max(axis=0)
    scores = np.abs(weights.output_weights.astype(np.int64)) @ hidden
    if hidden.max() >= 2**15 or scores.max() >= 2**31:
        raise OverflowError(f"the weights for {net.players} players have grown too large")
