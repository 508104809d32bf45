"""What a batch holds between two steps."""

import weakref
from collections import deque
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from kofferlift.ai._encoding import NUM_ACTIONS, OBSERVATION_SIZE
from kofferlift.ai.batch._game import GAME, Games

TRUNCATED = -2
"""In `first_winners`, a game that reached the limit on moves."""

_WORTH_RECYCLING = 4096


class Arrays(NamedTuple):
    """A row for each game. A step makes new arrays, and nothing changes them after that."""

    games: Games
    legal: NDArray[np.int64]  # Sets of action ids. Kept apart, so picking reads little memory.
    moves: NDArray[np.int32]
    first_winners: NDArray[np.int64]
    observations: NDArray[np.int8]
    masks: NDArray[np.int8]
    to_move: NDArray[np.int64]
    winners: NDArray[np.int64]
    truncated: NDArray[np.bool_]

    @classmethod
    def around(cls, games: Games) -> Self:
        """Those games, with other arrays that are still to be filled."""
        size = len(games)
        return cls(
            games,
            np.empty(size, np.int64),
            np.empty(size, np.int32),
            np.empty(size, np.int64),
            np.empty((size, OBSERVATION_SIZE), np.int8),
            np.empty((size, NUM_ACTIONS), np.int8),
            np.empty(size, np.int64),
            np.empty(size, np.int64),
            np.empty(size, np.bool_),
        )


class Recycler:
    """Memory for the games of one batch, used again once nothing refers to them.

    If a step freed all its arrays, the allocator would return them to the system, and getting
    them back would take up to a third of the next step.
    """

    def __init__(self) -> None:
        self._spare: deque[NDArray[np.int64]] = deque(maxlen=1)

    def games(self, size: int) -> Games:
        """An array to fill. `size` is the same each time."""
        if size < _WORTH_RECYCLING:
            return np.empty(size, GAME)
        try:
            memory = self._spare.pop()
        except IndexError:
            memory = np.empty(size * GAME.itemsize // 8, np.int64)
        games = np.frombuffer(memory.data, GAME)  # Unlike a view, its parts hold it.
        weakref.finalize(games, self._spare.append, memory)
        return games


def read_only(array: NDArray[Any]) -> NDArray[Any]:
    """A view to hand out."""
    view = array.view()
    view.setflags(write=False)
    return view
