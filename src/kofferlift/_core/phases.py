"""Where a turn stands."""

from enum import StrEnum

from kofferlift._support.value import public


class _Word(StrEnum):
    def __repr__(self) -> str:
        return f"{type(self).__name__}.{self.name}"


@public("kofferlift")
class Phase(_Word):
    """The kind of move that a state waits for.

    Attributes:
        ROLL: The die is to be rolled.
        RIDE: The player moves the lift.
        LOAD: The player loads or swaps a suitcase, or passes where that is allowed.
        EXPRESS: The player may send three own suitcases to the reception.
        RESTOCK: An owner, not always the player, puts a returning suitcase on a floor.
        BONUS: The player may roll again.
        OVER: Someone has won.
    """

    ROLL = "roll"
    RIDE = "ride"
    LOAD = "load"
    EXPRESS = "express"
    RESTOCK = "restock"
    BONUS = "bonus"
    OVER = "over"


@public("kofferlift")
class NextRoll(_Word):
    """What follows once loading, the express offer and restocking are done.

    Attributes:
        NONE: The next player's turn.
        DUE: The player's roll: the turn began with the express offer.
        OFFERED: The offer to roll again: the lift stopped at a bonus floor.
    """

    NONE = "none"
    DUE = "due"
    OFFERED = "offered"


# In Python 3.11 a global is several times quicker to read than a member of an enum.
ROLL, RIDE, LOAD, EXPRESS, RESTOCK, BONUS, OVER = Phase
NONE, DUE, OFFERED = NextRoll
