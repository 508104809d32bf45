"""The kernel behind `Batch.random_actions`."""

import numpy as np
from numpy.typing import NDArray

from kofferlift.ai.batch._compile import inline, kernel
from kofferlift.ai.batch._instructions import population
from kofferlift.ai.batch._random import below, number_at


@kernel
def pick_actions(
    legal: NDArray[np.int64], key: np.uint64, picked: int, actions: NDArray[np.int64]
) -> None:
    """A random legal action for each game, after `picked` earlier ones under this key."""
    for index in range(len(legal)):
        nth = below(number_at(key, picked + index), population(legal[index]))
        actions[index] = _nth_member(legal[index], nth)


@inline
def _nth_member(members: int, nth: int) -> int:
    """Found by halving, with no branch and no table, so that it takes vector instructions."""
    first = 0
    for halving in range(6):
        width = 32 >> halving
        lower = population((members >> first) & ((1 << width) - 1))
        is_higher = nth >= lower
        nth -= is_higher * lower
        first += is_higher * width
    return first
