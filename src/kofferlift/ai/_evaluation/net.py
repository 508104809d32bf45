"""The net's weights, the files that hold them, and the arithmetic after its last layer.

A net has one hidden layer of ReLUs, and gives a score for each seat. Its weights are integers.
Turning scores into chances uses only the operations that IEEE 754 defines exactly, so every
platform gets the same bits.
"""

import json
import struct
import zlib
from functools import cache
from importlib.resources import files
from math import sqrt
from typing import NamedTuple

from kofferlift import SUITCASES_PER_TIP, Rules
from kofferlift.ai._evaluation.features import OPTIONS_START, STAGES, wiring

HIDDEN_UNITS = 128

WEIGHT_SCALE = 512
"""Weights are fixed-point numbers, and this integer stands for 1."""


class Net(NamedTuple):
    """The weights for one number of players, each in 16 bits."""

    players: int
    flags: tuple[str, ...]  # The flags of `Rules` that it was trained with. It ignores others.
    input_weights: tuple[int, ...]  # By input, then hidden unit.
    output_weights: tuple[int, ...]  # By stage, then seat, then hidden unit.
    progress_weights: tuple[int, ...]  # By stage: the score for one step of `progress`.

    def options_value(self, rules: Rules) -> int:
        """Return the value that the feature for the options has under these rules."""
        return OPTIONS_START + sum(getattr(rules, flag) << n for n, flag in enumerate(self.flags))

    def to_bytes(self) -> bytes:
        """Return the net's file: a line of JSON and then the weights, all compressed.

        All low bytes come before all high bytes, because they compress better apart.
        """
        weights = self.input_weights + self.output_weights + self.progress_weights
        packed = struct.pack(f"<{len(weights)}h", *weights)
        header = json.dumps({"players": self.players, "flags": self.flags}).encode()
        return zlib.compress(header + b"\n" + packed[0::2] + packed[1::2], 9)

    @staticmethod
    def from_bytes(data: bytes) -> "Net":
        """Read what `to_bytes` wrote."""
        line, _, body = zlib.decompress(data).partition(b"\n")
        header = json.loads(line)
        players, flags = header["players"], tuple(header["flags"])
        split = wiring(players, len(flags)).input_count * HIDDEN_UNITS
        count = split + STAGES * players * HIDDEN_UNITS + STAGES
        if len(body) != 2 * count:
            raise RuntimeError("the weights do not fit the features: run python -m tools.trainer")
        packed = bytearray(body)
        packed[0::2], packed[1::2] = body[:count], body[count:]
        weights = struct.unpack(f"<{count}h", packed)
        return Net(players, flags, weights[:split], weights[split:-STAGES], weights[-STAGES:])


@cache
def shipped_net(players: int) -> Net:
    """Load the net that comes with the library."""
    folder = files("kofferlift.ai._evaluation") / "weights"
    return Net.from_bytes((folder / f"{players}.bin").read_bytes())


def bonus_floor_factor(players: int, bonus_floors: int) -> float:
    """Return a correction to `score_scale`, which is 1 for the default number of bonus floors.

    More bonus floors mean more luck. The nets for three and four players learn too little of that,
    so this slope was fitted after training, to the calibration games of seed 1.
    """
    return 1 + 0.018 * (len(Rules().bonus_floors) - bonus_floors) * (players > 2)


# The batch engine compiles the next three functions with Numba, so keep them to plain arithmetic.


def progress(tips: int, delivered: int, aboard: int) -> int:
    """Return how far a seat has come, in half suitcases.

    Progress is added to the seat's score directly, bypassing the hidden layer. So a lead that is
    larger than any in training still counts, and a seat that is far behind still wants a tip.
    """
    return 2 * (SUITCASES_PER_TIP * tips + delivered) + aboard


def score_scale(suitcases_to_go: int) -> float:
    """Return the factor that turns scores into log-odds.

    A lead says less early in a game, because luck grows with the square root of the number of
    suitcases that the leader still needs.
    """
    return 1 / (WEIGHT_SCALE * WEIGHT_SCALE * sqrt(suitcases_to_go + 3))


def odds(behind: float) -> float:
    """Approximate `exp(-behind)` by a series, which never lets a chance round to 0 or 1."""
    tail = 1 / 6 + behind * (1 / 24 + behind * (1 / 120 + behind * (1 / 720)))
    return 1 / (1 + behind * (1 + behind * (1 / 2 + behind * tail)))
