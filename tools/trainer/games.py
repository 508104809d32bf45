"""The games that a net trains on."""

from random import Random
from typing import Any, NamedTuple

import attrs
import numpy as np
from numpy.typing import NDArray

from kofferlift import TOP_FLOOR, Rules, State, position
from kofferlift.ai._evaluation.net import Net
from kofferlift.ai.batch._game import GAME, Games, pack

FLAGS = tuple(field.name for field in attrs.fields(Rules) if isinstance(field.default, bool))

_STARTS = 4096


class TrainingGames(NamedTuple):
    """Games, with the settings that the trainer keeps for each."""

    games: Games
    options: NDArray[np.int64]  # as `Net.options_value` gives them
    random_percent: NDArray[np.int64]  # the percentage of choices that are made at random


def starts(net: Net, rng: Random) -> TrainingGames:
    """Return many starting positions.

    A few are to be played with many random moves, because people reach positions that good players
    never would.
    """
    states = [_start(net.players, rng) for _ in range(_STARTS)]
    return TrainingGames(
        np.concatenate([pack(state) for state in states], dtype=GAME),
        np.array([net.options_value(state.rules) for state in states], np.int64),
        np.array([30 if rng.random() < 0.05 else 2 for _ in states], np.int64),
    )


def _start(players: int, rng: Random) -> State:
    """Draw one starting position.

    Half have the default options. Some games are longer or shorter, and some begin with a lead.
    """

    def below(limit: int) -> int:
        return int(rng.random() * limit)  # Only `random()` repeats on every version of Python.

    rules = Rules(players=players)
    if rng.random() < 0.5:
        flags: dict[str, Any] = {flag: rng.random() < 0.4 for flag in FLAGS}
        rules = attrs.evolve(rules, **flags)
        if rng.random() < 0.8:
            share = rng.random() * (1.1 if rng.random() < 0.5 else 0.5)
            floors = [floor for floor in range(1, TOP_FLOOR + 1) if rng.random() < share]
            rules = attrs.evolve(rules, bonus_floors=floors)
    kind = rng.random()
    if kind < 0.06:
        rules = attrs.evolve(rules, tips_to_win=6 + below(20))
    elif kind < 0.2:
        rules = attrs.evolve(rules, tips_to_win=1 + below(4))
    tips = [0] * players
    if rng.random() < 0.2:
        lead = below(min(rules.tips_to_win, 9))
        tips = [below(1 + below(lead + 1)) for _ in tips]
        tips[below(players)] = lead
    return position(rules, tips=tips)
