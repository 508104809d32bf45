"""All the chance in a match, which follows from its secret seed."""

from random import Random, SystemRandom
from typing import SupportsIndex

from kofferlift import Roll, roll
from kofferlift._support.checks import as_int

_SECRET_BITS = 128


class Dice:
    """A seed. No attrs class, so that no `repr`, `hash` or `attrs.asdict` of a match shows it."""

    __slots__ = ("seed",)

    def __init__(self, seed: SupportsIndex | None) -> None:
        if seed is None:
            seed = SystemRandom().getrandbits(_SECRET_BITS)
        self.seed = as_int(seed, "seed")

    def roll(self, number: int) -> Roll:
        """The roll of that number. It depends on nothing else, so no take-back changes it."""
        return roll(Random(f"{self.seed} roll {number}"))

    def for_bot(self, ply: int) -> Random:
        """What a bot draws from. It says nothing of the rolls."""
        return Random(f"{self.seed} bot {ply}")

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Dice) and self.seed == other.seed
