"""What the transition reports while it plays a move. `kofferlift.frontend` publishes these."""

from enum import StrEnum
from typing import SupportsIndex, TypeAlias, final

import attrs

from kofferlift._core.box import FLOORS, Face, Player
from kofferlift._support.checks import as_int, as_member
from kofferlift._support.errors import KofferliftError, fault
from kofferlift._support.value import Value, public


@public("kofferlift.frontend")
class Area(StrEnum):
    """The kinds of place where a suitcase can be."""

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
    """Where a suitcase is.

    Attributes:
        area: The kind of place.
        level: The floor, 1 to 10, in the area `floor`. Otherwise `None`.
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
    """What mypy takes a list of mixed events to hold. Parameters name it, and results `Event`."""

    __slots__ = ()


@final
@public("kofferlift.frontend")
@attrs.frozen
class Rolled(AnyEvent):
    """`player` rolled `face`."""

    player: Player
    face: Face


@final
@public("kofferlift.frontend")
@attrs.frozen
class LiftMoved(AnyEvent):
    """The lift went from level `source` to level `target`, with its cargo."""

    source: int
    target: int


@final
@public("kofferlift.frontend")
@attrs.frozen
class SuitcaseMoved(AnyEvent):
    """One of `owner`'s suitcases went from `source` to `target`."""

    owner: Player
    source: Spot
    target: Spot


@final
@public("kofferlift.frontend")
@attrs.frozen
class SuitcasesSwapped(AnyEvent):
    """At floor `level`, `put_back` left the lift and `take` entered it. They may be one colour."""

    level: int
    put_back: Player
    take: Player


@final
@public("kofferlift.frontend")
@attrs.frozen
class TipPaid(AnyEvent):
    """`owner` got a tip."""

    owner: Player


@final
@public("kofferlift.frontend")
@attrs.frozen
class TurnPassed(AnyEvent):
    """The turn passed `to` the next player."""

    to: Player


@final
@public("kofferlift.frontend")
@attrs.frozen
class GameWon(AnyEvent):
    """`winner` got the winning tip, and the game is over."""

    winner: Player


Event: TypeAlias = (
    Rolled | LiftMoved | SuitcaseMoved | SuitcasesSwapped | TipPaid | TurnPassed | GameWon
)
"""Any event. The union is closed, so a type checker can tell that a `match` covers it."""

ON_FLOOR = {level: Spot(Area.FLOOR, level) for level in FLOORS}
IN_LIFT = Spot(Area.LIFT)
DELIVERED = Spot(Area.DELIVERED)
RETURNING = Spot(Area.RETURNING)
