"""The arrays that a batch holds between two steps, and how they are pickled."""

import weakref
from collections import deque
from collections.abc import Mapping
from io import BytesIO
from typing import Any, NamedTuple, Self, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from kofferlift.ai._encoding import NUM_ACTIONS, OBSERVATION_SIZE
from kofferlift.ai.batch._game import GAME, Games

MAX_SIZE = 10_000_000
"""The largest number of games in a batch."""

TRUNCATED = -2
"""The entry of `first_winners` for a game that reached the limit on moves."""

_WORTH_RECYCLING = 4096  # Batches with fewer games simply allocate a new array.


class Arrays(NamedTuple):
    """Arrays with a row for each game. A step makes new ones, and nothing changes them later."""

    games: Games
    legal: NDArray[np.int64]  # Sets of action ids, so that `random_actions` reads little memory.
    moves: NDArray[np.int32]
    first_winners: NDArray[np.int64]
    observations: NDArray[np.int8]
    masks: NDArray[np.int8]
    to_move: NDArray[np.int64]
    winners: NDArray[np.int64]
    truncated: NDArray[np.bool_]

    @classmethod
    def allocate_for(cls, games: Games) -> Self:
        """Hold these games, and allocate the other arrays without filling them."""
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
    """Memory for the games of one batch, which is reused once nothing refers to those games.

    If a step freed all its arrays, the allocator would return their memory to the system. Getting
    it back would take up to a third of the next step.
    """

    def __init__(self) -> None:
        self._spare: deque[NDArray[np.int64]] = deque(maxlen=1)

    def games(self, size: int) -> Games:
        """Return an array to fill. `size` must be the same in every call."""
        if size < _WORTH_RECYCLING:
            return np.empty(size, GAME)
        try:
            memory = self._spare.pop()
        except IndexError:
            memory = np.empty(size * GAME.itemsize // 8, np.int64)
        # Slices of `games` keep `games` itself alive, so the finalizer cannot run while one is in
        # use. Slices of `memory.view(GAME)` would refer straight to `memory`.
        games = np.frombuffer(memory.data, GAME)
        weakref.finalize(games, self._spare.append, memory)
        return games


def read_only(array: NDArray[Any]) -> NDArray[Any]:
    """Return a view that the caller cannot write to."""
    view = array.view()
    view.setflags(write=False)
    return view


class PortableArray(np.ndarray[Any, Any]):
    """A view of an array that is pickled in NumPy's `.npy` format, and unpickled as a plain array.

    NumPy's own pickles name private modules of NumPy 2, so NumPy 1.26 cannot always open them.
    """

    def __reduce_ex__(self, protocol: SupportsIndex, /) -> tuple[Any, ...]:
        file = BytesIO()
        np.save(file, self)
        file.seek(0)
        return np.load, (file,)


class LegacyArrays(NamedTuple):
    """The arrays that pickles of version 0.1.0 hold."""

    games: Games
    legal: NDArray[np.int64]
    observations: NDArray[np.int8]
    masks: NDArray[np.int8]
    to_move: NDArray[np.int64]
    winners: NDArray[np.int64]

    def upgraded(self) -> dict[str, NDArray[Any]]:
        """Add the arrays that were introduced later, as if the batch had begun one step ago."""
        zeros = np.zeros(len(self.games))
        added = {"moves": zeros, "truncated": zeros, "first_winners": self.winners}
        return self._asdict() | added


def restore(stored: Mapping[str, NDArray[Any]], start: Games) -> Arrays:
    """Copy unpickled arrays into arrays of the types that the kernels are compiled for.

    If `Game` has gained a field since the pickle was written, that field is taken from `start`.
    """
    arrays = Arrays.allocate_for(np.empty(len(stored["games"]), GAME))
    for name, array in arrays._asdict().items():
        if name != "games":
            array[...] = stored[name]
    for field in GAME.names or ():
        source = stored["games"] if field in (stored["games"].dtype.names or ()) else start
        arrays.games[field] = source[field]
    return arrays
