"""The events that describe what a move did. `kofferlift.frontend` publishes them."""

from enum import StrEnum
from types import MappingProxyType
from typing import SupportsIndex, TypeAlias, final

import attrs

from kofferlift._core.box import FLOORS, Face, Player
from kofferlift._support.checks import as_int, as_member
from kofferlift._support.errors import KofferliftError, fault
from kofferlift._support.value import Value, public


@public("kofferlift.frontend")
class Area(StrEnum):
    """The kind of place where a suitcase is.

    Attributes:
        FLOOR: On one of the ten floors.
        LIFT: In the lift.
        DELIVERED: In front of its owner, after leaving the lift at the reception.
        RETURNING: Traded for a tip, and waiting to be put back on a floor.
    """

    FLOOR = "floor"
    LIFT = "lift"
    DELIVERED = "delivered"
    RETURNING = "returning"

    def __repr__(self) -> str:
        return f"Area.{self.name}"


def _area(value: Area | str) -> Area:
    return as_member(Area, value, "area")


def _level(value: SupportsIndex | None) -> int | None:
    return None if value is None else as_int(value, "level")


@final
@public("kofferlift.frontend")
@attrs.frozen
class Spot(Value):
    """The place where a suitcase is.

    Attributes:
        area: The kind of place.
        level: The number of the floor, 1 to 10, if the area is `floor`. Otherwise it is `None`.
    """

    area: Area = attrs.field(converter=_area)
    level: int | None = attrs.field(default=None, converter=_level)

    def __attrs_post_init__(self) -> None:
        if self.area is Area.FLOOR and self.level not in FLOORS:
            raise fault(KofferliftError, "level", f"a floor is 1 to 10, not {self.level}")
        if self.area is not Area.FLOOR and self.level is not None:
            raise fault(
                KofferliftError, "level", f"must be None in the area {self.area}, not {self.level}"
            )


class AnyEvent(Value):
    """The base class of all events.

    mypy infers this type for a list of different events. Our parameters are annotated with it, so
    that they accept the items of such a list. Our results are annotated with the union `Event`.
    """

    __slots__ = ()


@final
@public("kofferlift.frontend")
@attrs.frozen
class Rolled(AnyEvent):
    """The event that `player` rolled the die, and it showed `face`."""

    player: Player
    face: Face


@final
@public("kofferlift.frontend")
@attrs.frozen
class LiftMoved(AnyEvent):
    """The event that the lift went from level `source` to level `target`, with its cargo."""

    source: int
    target: int


@final
@public("kofferlift.frontend")
@attrs.frozen
class SuitcaseMoved(AnyEvent):
    """The event that one suitcase of `owner` went from the spot `source` to the spot `target`."""

    owner: Player
    source: Spot
    target: Spot


@final
@public("kofferlift.frontend")
@attrs.frozen
class SuitcasesSwapped(AnyEvent):
    """The event that a suitcase in the lift changed places with one on a floor.

    Attributes:
        level: The floor.
        put_back: The colour of the suitcase that left the lift.
        take: The colour of the suitcase that entered the lift. It may equal `put_back`.
    """

    level: int
    put_back: Player
    take: Player


@final
@public("kofferlift.frontend")
@attrs.frozen
class TipPaid(AnyEvent):
    """The event that `owner` got a tip."""

    owner: Player


@final
@public("kofferlift.frontend")
@attrs.frozen
class TurnPassed(AnyEvent):
    """The event that the turn passed to the next player. `to` is that player."""

    to: Player


@final
@public("kofferlift.frontend")
@attrs.frozen
class GameWon(AnyEvent):
    """The event that `winner` won the game. It directly follows the winning `TipPaid`."""

    winner: Player


Event: TypeAlias = (
    Rolled | LiftMoved | SuitcaseMoved | SuitcasesSwapped | TipPaid | TurnPassed | GameWon
)
"""The union of all seven events.

If you branch on an event with Python's `match` statement, a type checker can find a missing case.
"""

ON_FLOOR = MappingProxyType({level: Spot(Area.FLOOR, level) for level in FLOORS})
IN_LIFT = Spot(Area.LIFT)
DELIVERED = Spot(Area.DELIVERED)
RETURNING = Spot(Area.RETURNING)
