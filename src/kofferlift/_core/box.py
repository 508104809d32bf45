"""What is in the box: the hotel, the suitcases' colours and the die."""

from enum import IntEnum
from functools import lru_cache
from typing import TYPE_CHECKING, Self, SupportsIndex, TypeAlias

from kofferlift._support.value import public

RECEPTION = 0
"""The lowest level, where the lift unloads."""
TOP_FLOOR = 10
"""The highest level."""
FLOOR_SPACES = 4
"""How many suitcases a floor holds (SETUP-2)."""
LIFT_SPACES = 3
"""How many suitcases the lift holds (SETUP-2)."""
SUITCASES_EACH = 10
"""How many suitcases a player owns (SETUP-1)."""
SUITCASES_PER_TIP = 5
"""How many delivered suitcases earn a tip (TIP-1)."""

LEVELS = range(RECEPTION, TOP_FLOOR + 1)
FLOORS = range(RECEPTION + 1, TOP_FLOOR + 1)
PIPS = range(1, 6)  # ROLL-1


class _Named(IntEnum):
    """An integer that is written as a word, and read back from it."""

    if TYPE_CHECKING:

        def __new__(cls, value: int | str) -> Self: ...

    def __repr__(self) -> str:
        return f"{type(self).__name__}.{self.name}"

    def __str__(self) -> str:
        return self.name.lower()

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    @classmethod
    def _missing_(cls, value: object) -> Self | None:
        return next((member for member in cls if str(member) == value), None)


@public("kofferlift")
class Player(_Named):
    """A seat, and the colour of its suitcases. Seats run clockwise in this order.

    A player indexes the counts of a state, as in `state.tips[Player.RED]`. Every player is
    truthy, so `if state.winner:` works for blue too. It equals its number, not its colour, so JSON
    encoders write a number: give them `str(player)`.

    Examples:
        >>> Player("red"), int(Player.RED), f"{Player.RED} wins"
        (Player.RED, 1, 'red wins')
    """

    BLUE = 0
    RED = 1
    YELLOW = 2
    GREEN = 3

    def __bool__(self) -> bool:
        return True


@public("kofferlift")
class Face(_Named):
    """A face of the die.

    Examples:
        >>> [str(face) for face in Face]
        ['1', '2', '3', '4', '5', 'suitcase']
    """

    ONE = 1
    TWO = 2
    THREE = 3
    FOUR = 4
    FIVE = 5
    SUITCASE = 6

    def __str__(self) -> str:
        return str(self.value) if self.value in PIPS else super().__str__()


PlayerLike: TypeAlias = Player | SupportsIndex | str

Suitcases: TypeAlias = tuple[Player, ...]
"""What lies on a floor or in the lift, sorted by seat."""

SEATS = {players: tuple(Player)[:players] for players in (2, 3, 4)}  # SETUP-1

CLOCKWISE = {
    players: {seat: seats[seat:] + seats[:seat] for seat in seats}
    for players, seats in SEATS.items()
}
"""`CLOCKWISE[players][seat]` is every seat in play, beginning with that one."""

THREE_OF = {owner: (owner,) * LIFT_SPACES for owner in Player}
ALIKE = frozenset(THREE_OF.values())


# There are only 70 ways to fill a floor. The caches save sorting, and let states share the tuples.
@lru_cache(maxsize=512)
def with_suitcase(suitcases: Suitcases, owner: Player) -> Suitcases:
    """`suitcases` and one more of `owner`'s."""
    return tuple(sorted((*suitcases, owner)))


@lru_cache(maxsize=512)
def without_suitcase(suitcases: Suitcases, owner: Player) -> Suitcases:
    """`suitcases` but for one of `owner`'s."""
    index = suitcases.index(owner)
    return suitcases[:index] + suitcases[index + 1 :]
