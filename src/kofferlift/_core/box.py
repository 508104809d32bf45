"""The game's components: the hotel, the colours of the suitcases, and the die."""

from enum import IntEnum
from functools import lru_cache
from types import MappingProxyType
from typing import TYPE_CHECKING, Self, SupportsIndex, TypeAlias

from kofferlift._support.value import public

RECEPTION = 0
"""The number of the lowest level, where the lift unloads."""
TOP_FLOOR = 10
"""The number of the highest level."""
FLOOR_SPACES = 4
"""The number of suitcases that fit on a floor (SETUP-2)."""
LIFT_SPACES = 3
"""The number of suitcases that fit in the lift (SETUP-2)."""
SUITCASES_EACH = 10
"""The number of suitcases that each player owns (SETUP-1)."""
SUITCASES_PER_TIP = 5
"""The number of delivered suitcases that earns a tip (TIP-1)."""

LEVELS = range(RECEPTION, TOP_FLOOR + 1)
FLOORS = range(RECEPTION + 1, TOP_FLOOR + 1)
PIPS = range(1, 6)  # ROLL-1


class _Named(IntEnum):
    """An integer enum whose members print as a word, and can be looked up by that word."""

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
    """A seat at the table, which is also the colour of that player's suitcases.

    The seats run clockwise: blue, red, yellow, green. Use a `Player` as an index into the counts
    of a state, as in `state.tips[Player.RED]`.

    A `Player` is an integer, so `Player.RED == 1`, but `Player.RED != "red"`. To write the colour
    to JSON, use `str(player)`. Every `Player` is truthy, even `Player.BLUE`, which is 0. So
    `if state.winner:` works as you expect.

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
    """A face of the die: a number from 1 to 5, or the suitcase.

    The suitcase face has the value 6, but it never moves the lift by six floors. It sends a lift
    with cargo to the reception. If the lift is empty, it offers another roll.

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
"""A seat, given as a `Player`, its number or its colour: `Player.RED`, `1` or `"red"`."""

Suitcases: TypeAlias = tuple[Player, ...]
"""The colours of the suitcases on a floor or in the lift, sorted by seat."""

SEATS = MappingProxyType({players: tuple(Player)[:players] for players in (2, 3, 4)})  # SETUP-1

# Tables that are read at every move are tuples, because a read-only mapping is slower to index.
CLOCKWISE = tuple(
    tuple(seats[seat:] + seats[:seat] for seat in seats)
    for seats in ((), (), *SEATS.values())  # No game has 0 or 1 players.
)
"""`CLOCKWISE[players][seat]` lists every seat in play, beginning with `seat`."""

THREE_OF = tuple((owner,) * LIFT_SPACES for owner in Player)
"""`THREE_OF[owner]` is the cargo of a lift that is full of that owner's suitcases."""
ALIKE = frozenset(THREE_OF)


# There are only 70 ways to fill a floor. The caches save sorting, and let states share the tuples.
@lru_cache(maxsize=512)
def with_suitcase(suitcases: Suitcases, owner: Player) -> Suitcases:
    """Return `suitcases` with one suitcase of `owner` added."""
    return tuple(sorted((*suitcases, owner)))


@lru_cache(maxsize=512)
def without_suitcase(suitcases: Suitcases, owner: Player) -> Suitcases:
    """Return `suitcases` with one suitcase of `owner` removed."""
    index = suitcases.index(owner)
    return suitcases[:index] + suitcases[index + 1 :]
