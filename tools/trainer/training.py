"""One training run."""

from collections.abc import Callable
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kofferlift import TOP_FLOOR
from kofferlift.ai import _inputs as inputs
from kofferlift.ai._inputs import STAGES, wiring
from kofferlift.ai._net import HIDDEN, UNIT, Net
from kofferlift.ai.batch._best import new_tree
from kofferlift.ai.batch._net import Weights, new_pad, weights_of
from kofferlift.ai.batch._random import key_from
from kofferlift.ai.batch._step import seed_games
from tools.trainer import kernels
from tools.trainer.tables import FLAGS, Tables, starts

UPDATES = 420_000

_TABLES = 32
_RATE = 0.002
_WARM_UP = 200


def train(
    players: int, seed: int, updates: int = UPDATES, report: Callable[[], object] = lambda: None
) -> Net:
    """A net learnt from nothing. `report` is called after each update."""
    rng, (count, of_value) = Random(f"{seed} {players}"), wiring(players, len(FLAGS))
    wires = np.array([(v, each) for v, row in enumerate(of_value) for each in row], np.int64)

    def layers(flat: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any], NDArray[Any]]:
        first, second, worth = np.split(flat, [count * HIDDEN, -STAGES])
        return first.reshape(count, HIDDEN), second.reshape(STAGES, players, HIDDEN), worth

    def as_net(flat: NDArray[np.int16]) -> Net:
        return Net(players, FLAGS, *(tuple(layer.ravel().tolist()) for layer in layers(flat)))

    exact = _first_guess(count, players, rng)
    rounded = np.rint(exact * UNIT).astype(np.int16)
    slope, drift, noise = np.zeros((3, len(exact)), np.float32)
    (first, second, worth), (first_slope, *other_slopes) = layers(rounded), layers(slope)
    rows, untempered = np.zeros((len(of_value), HIDDEN), np.int16), np.ones(TOP_FLOOR + 1)
    weights = Weights(rows, second, worth, untempered)
    gradient = kernels.Gradient(np.zeros(weights.rows.shape, np.float32), *other_slopes)

    pool = starts(as_net(rounded), rng)
    tables = Tables(*(column[:_TABLES].copy() for column in pool))
    seed_games(tables.games, key_from(seed, f"training {players}"))
    pads = new_tree(), new_pad(), kernels.new_trail()

    for update in range(updates):
        weights.rows.fill(0)
        gradient.rows.fill(0)
        kernels.spread(first, wires, weights.rows)
        kernels.play(tables, pool, weights, gradient, *pads)
        kernels.gather(gradient.rows, wires, first_slope)
        left = 1 - update / updates
        rate = _RATE * min(1, (update + 1) / _WARM_UP) * left * (0.2 + 0.8 * left)
        kernels.descend(exact, slope, drift, noise, np.float32(rate))
        rounded[:] = np.rint(exact * UNIT)
        report()
    net = as_net(rounded)
    check_range(net)
    return net


def _first_guess(count: int, players: int, rng: Random) -> NDArray[np.float32]:
    """Small random weights, alike in all stages, and a liking for progress.

    Without that liking, the players can settle on never loading.
    """

    def noise(size: int, width: float) -> list[float]:
        return [width * (2 * rng.random() - 1) for _ in range(size)]

    first, second = noise(count * HIDDEN, 0.05), noise(players * HIDDEN, 0.2)
    return np.array(first + second * STAGES + [0.6] * STAGES, np.float32)


def check_range(net: Net) -> None:
    """Refuse a net whose sums could leave 16 bits in the first layer, or 32 in the second."""
    weights = weights_of(net)
    first = np.abs(np.array(net.first)).reshape(-1, HIDDEN)
    of_value = wiring(net.players, len(net.flags)).of_value
    rows = np.array([first[each].sum(axis=0) for each in of_value])

    def most(part: inputs.Part, groups: int) -> NDArray[Any]:
        """For each hidden unit, the most that one value from each group can add."""
        values = rows[part.first : part.stop].reshape(groups, -1, HIDDEN)
        return np.asarray(values.max(axis=1).sum(axis=0))

    by_first_number = (inputs.FLOOR, inputs.HAND, inputs.RACE, inputs.RETURNING)
    hidden = sum(most(part, part.shape[0]) for part in by_first_number)
    hidden += most(inputs.LIFT, 1) + 5 * most(inputs.REACH, 1) + rows[inputs.OPTIONS :].max(axis=0)
    if hidden.max() >= 2**15 or (np.abs(weights.second.astype(np.int64)) @ hidden).max() >= 2**31:
        raise OverflowError(f"the weights for {net.players} players have grown too large")
