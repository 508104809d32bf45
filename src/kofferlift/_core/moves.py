"""The eight kinds of move. `str()` of a move is its notation."""

from typing import Any, SupportsIndex, TypeAlias, final, get_args

import attrs

from kofferlift._core.box import FLOORS, LEVELS, Face, Player, PlayerLike
from kofferlift._support.checks import as_int, as_member, wrong_type
from kofferlift._support.value import Value, public


def _face(value: Face | SupportsIndex | str) -> Face:
    return as_member(Face, value, "face")


def _level(value: SupportsIndex) -> int:
    return as_int(value, "level")


def _colour(value: PlayerLike) -> Player:
    return as_member(Player, value, "colour")


class AnyMove(Value):
    """The base class of all moves.

    mypy infers this type for a list of different moves. Our parameters are annotated with it, so
    that they accept the items of such a list. Our results are annotated with the union `Move`.
    """

    __slots__ = ()


@final
@public("kofferlift")
@attrs.frozen
class Roll(AnyMove):
    """Roll the die, and get `face`. The notation is `roll 3` or `roll suitcase`.

    The die has no number six: `Roll(6)` is the suitcase face. To draw a random roll, call `roll`.

    Examples:
        >>> Roll(6) == Roll("suitcase") == Roll(Face.SUITCASE)
        True
    """

    face: Face = attrs.field(converter=_face)

    def __str__(self) -> str:
        return f"roll {self.face}"


@final
@public("kofferlift")
@attrs.frozen
class Ride(AnyMove):
    """Move the lift to level `to`, where 0 is the reception. The notation is `ride 4`."""

    to: int = attrs.field(converter=_level)

    def __str__(self) -> str:
        return f"ride {self.to}"


@final
@public("kofferlift")
@attrs.frozen
class Load(AnyMove):
    """Load a suitcase of `owner` from the floor where the lift is. The notation is `load red`."""

    owner: Player = attrs.field(converter=_colour)

    def __str__(self) -> str:
        return f"load {self.owner}"


@final
@public("kofferlift")
@attrs.frozen
class Swap(AnyMove):
    """Swap a suitcase in the full lift for one on the floor. The notation is `swap red blue`.

    Attributes:
        put_back: The colour of the suitcase that leaves the lift. The notation names it first.
        take: The colour of the suitcase that enters the lift.
    """

    put_back: Player = attrs.field(converter=_colour)
    take: Player = attrs.field(converter=_colour)

    def __str__(self) -> str:
        return f"swap {self.put_back} {self.take}"


@final
@public("kofferlift")
@attrs.frozen
class Express(AnyMove):
    """Send a lift full of your own suitcases to the reception. The notation is `express`."""

    def __str__(self) -> str:
        return "express"


@final
@public("kofferlift")
@attrs.frozen
class RollAgain(AnyMove):
    """Accept the offer of another roll. The notation is `again`."""

    def __str__(self) -> str:
        return "again"


@final
@public("kofferlift")
@attrs.frozen
class Pass(AnyMove):
    """Decline a load, the express ride or another roll. The notation is `pass`."""

    def __str__(self) -> str:
        return "pass"


@final
@public("kofferlift")
@attrs.frozen
class Place(AnyMove):
    """Put a suitcase that was traded for a tip back on `floor`. The notation is `place 7`."""

    floor: int = attrs.field(converter=_level)

    def __str__(self) -> str:
        return f"place {self.floor}"


Move: TypeAlias = Roll | Ride | Load | Swap | Express | RollAgain | Pass | Place
"""The union of all eight moves.

If you branch on a move with Python's `match` statement, a type checker can find a missing case.
"""

_KINDS = get_args(Move)

# `legal_moves` hands out these shared instances, which `apply` recognises quickly by identity.
# `RIDES` and `PLACES` are indexed by level, and `LOADS` by colour.
ROLLS = tuple(Roll(face) for face in Face)
RIDES = tuple(Ride(level) for level in LEVELS)
LOADS = tuple(Load(owner) for owner in Player)
SWAPS = tuple(Swap(put_back, take) for put_back in Player for take in Player)
TAKE_EXPRESS = Express()
ROLL_AGAIN = RollAgain()
PASS = Pass()
PLACES = tuple(Place(level) for level in LEVELS)

ALL_MOVES: tuple[Move, ...] = (
    *ROLLS,
    *RIDES,
    *LOADS,
    *SWAPS,
    TAKE_EXPRESS,
    ROLL_AGAIN,
    PASS,
    *(PLACES[floor] for floor in FLOORS),
)
"""Every move that can be legal."""


def as_move(value: Any, name: str = "move") -> Move:
    """Return `value` if it is a move. Otherwise raise a `TypeError` that says what to do."""
    if type(value) in _KINDS:
        move: Move = value
        return move
    if isinstance(value, str):
        advice = "read it with parse_move(text)"
    elif isinstance(value, type):
        advice = "call the class to make one, as in Pass()"
    else:
        advice = "pick one from legal_moves(state)"
    raise wrong_type(value, name, "a Move", advice)
