"""Random numbers: a SplitMix64 stream for each game, so that threads cannot change a result.

A *number* is 32 random bits. Scaling one to a few choices is uneven by less than 1 in 10**8.
"""

import hashlib
import os
from typing import SupportsIndex

import numpy as np

from kofferlift import Face
from kofferlift._support.checks import as_int
from kofferlift.ai.batch._bits import nth, size
from kofferlift.ai.batch._compile import inline
from kofferlift.ai.batch._game import Game

_FACES = len(Face)
_STRIDE = np.uint64(0x9E3779B97F4A7C15)


def key_from(seed: SupportsIndex | None, purpose: str) -> np.uint64:
    """64 bits from a caller's seed, unrelated to those for any other seed or purpose."""
    text = os.urandom(16) if seed is None else f"{purpose} {as_int(seed, 'seed')}".encode()
    return np.uint64(int.from_bytes(hashlib.sha256(text).digest()[:8]))


@inline
def _mix(bits: np.uint64) -> np.uint64:
    bits = (bits ^ bits >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ bits >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return bits ^ bits >> np.uint64(31)


@inline
def stream(key: np.uint64, index: int) -> np.uint64:
    """The start of one of a key's streams."""
    return _mix(skip(key, index))


@inline
def number_at(at: np.uint64, ahead: int) -> int:
    """The number that lies so far ahead in a stream."""
    return np.int64(_mix(skip(at, ahead)) >> np.uint64(32))  # type: ignore[return-value]


@inline
def skip(at: np.uint64, numbers: int) -> np.uint64:
    """Where a stream is after so many numbers."""
    return at + np.uint64(numbers) * _STRIDE


@inline
def below(number: int, limit: int) -> int:
    """One of 0 to `limit - 1`."""
    return (number * limit) >> 32


@inline
def rest(number: int, limit: int) -> int:
    """What `below` leaves of a number, which serves for one more choice."""
    return (number * limit) & 0xFFFFFFFF


@inline
def pick(number: int, members: int) -> int:
    """One member of a small set."""
    return nth(members, below(number, size(members)))


@inline
def face(number: int) -> int:
    """ROLL-1: a fair face."""
    return 1 + below(number, _FACES)


@inline
def draw(game: Game) -> int:
    """The next number of a game's stream."""
    game.stream = skip(game.stream, 1)
    return number_at(game.stream, 0)


@inline
def throw_die(game: Game) -> int:
    """The next face of a game's own dice."""
    return face(draw(game))
