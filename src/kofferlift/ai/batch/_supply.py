"""A stream's numbers, made ahead of their use.

Many at once are made with vector instructions, and a branch on one need not wait for its mixing.
That makes playouts about an eighth faster.
"""

from typing import Protocol

import numpy as np

from kofferlift.ai.batch._compile import inline
from kofferlift.ai.batch._random import number_at, skip

_SIZE = 256


class Supply(Protocol):
    """The next numbers of one stream."""

    stream: np.uint64  # where it was before the first of them
    used: int
    numbers: list[int]


SUPPLY = np.dtype([("stream", np.uint64), ("used", np.int64), ("numbers", np.uint32, _SIZE)])


@inline
def fill(supply: Supply, stream: np.uint64) -> None:
    """Go on from that place in a stream."""
    supply.stream, supply.used = stream, 0
    for index in range(_SIZE):
        supply.numbers[index] = number_at(stream, index + 1)


@inline
def top_up(supply: Supply, needed: int) -> None:
    """See to it that so many can be taken."""
    if supply.used + needed > _SIZE:
        fill(supply, skip(supply.stream, supply.used))


@inline
def take(supply: Supply) -> int:
    """The next number."""
    supply.used += 1
    return supply.numbers[(supply.used - 1) & (_SIZE - 1)]  # The mask saves a test for "< 0".
