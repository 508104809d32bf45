"""The learned evaluation's weights, their files, and the arithmetic after the last layer.

A net has one hidden layer of ReLUs and a score for each seat. Its weights are integers, and the
rest needs only the operations that IEEE 754 defines exactly, so every platform gets the same bits.
"""

import json
import struct
import zlib
from functools import cache
from importlib.resources import files
from math import sqrt
from typing import NamedTuple

from kofferlift import SUITCASES_PER_TIP, Rules
from kofferlift.ai._inputs import OPTIONS, STAGES, wiring

HIDDEN = 128
UNIT = 512
"""The integer that stands for a weight of 1."""


class Net(NamedTuple):
    """The weights for one number of players, each in 16 bits."""

    players: int
    flags: tuple[str, ...]  # The options that it was trained with. It is blind to later ones.
    first: tuple[int, ...]  # by input, then hidden unit
    second: tuple[int, ...]  # by stage, then seat, then hidden unit
    worth: tuple[int, ...]  # by stage: the score for one step of `progress`

    def options(self, rules: Rules) -> int:
        """The value of the part that holds the flags."""
        return OPTIONS + sum(getattr(rules, flag) << n for n, flag in enumerate(self.flags))

    def to_bytes(self) -> bytes:
        """A line of JSON, all low bytes and then all high bytes, which deflate well apart."""
        weights = self.first + self.second + self.worth
        packed = struct.pack(f"<{len(weights)}h", *weights)
        header = json.dumps({"players": self.players, "flags": self.flags}).encode()
        return zlib.compress(header + b"\n" + packed[0::2] + packed[1::2], 9)

    @staticmethod
    def from_bytes(data: bytes) -> "Net":
        """The reverse of `to_bytes`."""
        line, _, planes = zlib.decompress(data).partition(b"\n")
        header = json.loads(line)
        players, flags = header["players"], tuple(header["flags"])
        first = wiring(players, len(flags)).inputs * HIDDEN
        count = first + STAGES * players * HIDDEN + STAGES
        if len(planes) != 2 * count:
            raise RuntimeError("a net does not fit its inputs: run python -m tools.trainer")
        packed = bytearray(planes)
        packed[0::2], packed[1::2] = planes[:count], planes[count:]
        weights = struct.unpack(f"<{count}h", packed)
        return Net(players, flags, weights[:first], weights[first:-STAGES], weights[-STAGES:])


@cache
def shipped(players: int) -> Net:
    """The net that comes with the library."""
    return Net.from_bytes((files("kofferlift.ai") / "_nets" / f"{players}.bin").read_bytes())


def temper(players: int, bonus_floors: int) -> float:
    """A factor on `certainty` that is applied after training, and is 1 under the default options.

    More bonus floors mean more luck. With more than two seats the nets learn too little of that,
    so this slope was fitted to the calibration games of seed 1.
    """
    return 1 + 0.018 * (len(Rules().bonus_floors) - bonus_floors) * (players > 2)


# The compiled evaluation uses these three as they are.


def progress(tips: int, delivered: int, aboard: int) -> int:
    """How far a seat has come, in half suitcases.

    It adds to the score past the hidden layer. So a lead beyond all training still counts, and
    the last seat in a long game still wants its next tip.
    """
    return 2 * (SUITCASES_PER_TIP * tips + delivered) + aboard


def certainty(suitcases_to_go: int) -> float:
    """What turns scores into log-odds. Luck grows with the root of the leader's way to go."""
    return 1 / (UNIT * UNIT * sqrt(suitcases_to_go + 3))


def odds(behind: float) -> float:
    """About `exp(-behind)`, by a series that never lets a chance round to 0 or 1."""
    tail = 1 / 6 + behind * (1 / 24 + behind * (1 / 120 + behind * (1 / 720)))
    return 1 / (1 + behind * (1 + behind * (1 / 2 + behind * tail)))
