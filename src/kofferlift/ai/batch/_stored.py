"""A batch's arrays in a pickle, which must open in every later release."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from kofferlift.ai.batch._arrays import Arrays
from kofferlift.ai.batch._game import GAME, Games


class FirstArrays(NamedTuple):
    """What version 0.1.0 stored."""

    games: Games
    legal: NDArray[np.int64]
    observations: NDArray[np.int8]
    masks: NDArray[np.int8]
    to_move: NDArray[np.int64]
    winners: NDArray[np.int64]

    def completed(self) -> dict[str, NDArray[Any]]:
        """With the arrays that came later. Their books begin with the last step."""
        nothing = np.zeros(len(self.games))
        later = {"moves": nothing, "truncated": nothing, "first_winners": self.winners}
        return self._asdict() | later


def restore(stored: Mapping[str, NDArray[Any]], start: Games) -> Arrays:
    """Arrays just like a step's. A field that games have gained since is as in `start`."""
    arrays = Arrays.around(np.empty(len(stored["games"]), GAME))
    for name, array in arrays._asdict().items():
        if name != "games":
            array[...] = stored[name]
    for field in GAME.names or ():
        source = stored["games"] if field in (stored["games"].dtype.names or ()) else start
        arrays.games[field] = source[field]
    return arrays
