"""Random numbers. Each game has a SplitMix64 stream of its own, so threads cannot change a result.

A *number* here is 32 random bits. Scaling one down to a few choices is biased by less than 1 in
10**8.
"""

import hashlib
import os
from typing import SupportsIndex

import numpy as np

from kofferlift import Face
from kofferlift._support.checks import as_int
from kofferlift.ai.batch._bits import nth_of_small_set, small_set_size
from kofferlift.ai.batch._game import Game
from kofferlift.ai.batch._kernels import inline

_FACES = len(Face)
_STRIDE = np.uint64(0x9E3779B97F4A7C15)


def key_from(seed: SupportsIndex | None, purpose: str) -> np.uint64:
    """Derive 64 bits from a caller's seed, unrelated to those of any other seed or purpose."""
    text = os.urandom(16) if seed is None else f"{purpose} {as_int(seed, 'seed')}".encode()
    return np.uint64(int.from_bytes(hashlib.sha256(text).digest()[:8]))


@inline
def _mix(bits: np.uint64) -> np.uint64:
    bits = (bits ^ bits >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ bits >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return bits ^ bits >> np.uint64(31)


@inline
def stream_start(key: np.uint64, index: int) -> np.uint64:
    """Return the first position of the stream that a key gives to game number `index`."""
    return _mix(skip(key, index))


@inline
def number_at(position: np.uint64, ahead: int) -> int:
    """Return the number that lies `ahead` steps after a position in a stream."""
    return np.int64(_mix(skip(position, ahead)) >> np.uint64(32))  # type: ignore[return-value]


@inline
def skip(position: np.uint64, numbers: int) -> np.uint64:
    """Return a stream's position after that many more numbers."""
    return position + np.uint64(numbers) * _STRIDE


@inline
def below(number: int, limit: int) -> int:
    """Scale a number down to one of 0 to `limit - 1`."""
    return (number * limit) >> 32


@inline
def leftover(number: int, limit: int) -> int:
    """Return the randomness that `below` did not use, which is enough for one more choice."""
    return (number * limit) & 0xFFFFFFFF


@inline
def pick(number: int, members: int) -> int:
    """Use a number to pick one member of a small set."""
    return nth_of_small_set(members, below(number, small_set_size(members)))


@inline
def face(number: int) -> int:
    """ROLL-1: turn a number into a face of a fair die."""
    return 1 + below(number, _FACES)


@inline
def draw(game: Game) -> int:
    """Take the next number from a game's stream."""
    game.stream = skip(game.stream, 1)
    return number_at(game.stream, 0)


@inline
def throw_die(game: Game) -> int:
    """Take the next face from a game's stream."""
    return face(draw(game))
