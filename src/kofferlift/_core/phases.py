"""The two enums that say how far a turn has got."""

from enum import StrEnum

from kofferlift._support.value import public


class _Word(StrEnum):
    def __repr__(self) -> str:
        return f"{type(self).__name__}.{self.name}"


@public("kofferlift")
class Phase(_Word):
    """The kind of move that a state waits for.

    Attributes:
        ROLL: The player must roll the die.
        RIDE: The player must move the lift by the number that was rolled.
        LOAD: The player loads or swaps a suitcase, or passes where that is allowed.
        EXPRESS: The lift is full of the player's suitcases. The player may send it to the
            reception, or pass.
        RESTOCK: A player who has earned a tip must put a suitcase back on a floor. This can
            happen during another player's turn.
        BONUS: The player may roll again, or pass.
        OVER: A player has won, and no move is legal.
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
    """The roll that the player still has to come in this turn, if any.

    The phases `load`, `express` and `restock` interrupt a turn. This value says how the turn goes
    on after them. In every other phase it is `NONE`.

    Attributes:
        NONE: No roll follows, so the turn will pass to the next player.
        DUE: The player will roll. The turn began with the offer of the express ride, so the player
            has not rolled yet.
        OFFERED: The player may roll again, because the lift stopped at a bonus floor.
    """

    NONE = "none"
    DUE = "due"
    OFFERED = "offered"


# In Python 3.11 a global is several times quicker to read than a member of an enum.
ROLL, RIDE, LOAD, EXPRESS, RESTOCK, BONUS, OVER = Phase
NONE, DUE, OFFERED = NextRoll
