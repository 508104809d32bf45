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
    """What mypy takes a list of mixed moves to hold. Parameters name it, and results `Move`."""

    __slots__ = ()


@final
@public("kofferlift")
@attrs.frozen
class Roll(AnyMove):
    """The die shows `face`. Written `roll 3` or `roll suitcase`."""

    face: Face = attrs.field(converter=_face)

    def __str__(self) -> str:
        return f"roll {self.face}"


@final
@public("kofferlift")
@attrs.frozen
class Ride(AnyMove):
    """Move the lift to level `to`, where 0 is the reception. Written `ride 4`."""

    to: int = attrs.field(converter=_level)

    def __str__(self) -> str:
        return f"ride {self.to}"


@final
@public("kofferlift")
@attrs.frozen
class Load(AnyMove):
    """Put one of `owner`'s suitcases from the lift's floor into the lift. Written `load red`."""

    owner: Player = attrs.field(converter=_colour)

    def __str__(self) -> str:
        return f"load {self.owner}"


@final
@public("kofferlift")
@attrs.frozen
class Swap(AnyMove):
    """Trade `put_back`, in the full lift, for `take`, on its floor. Written `swap red blue`."""

    put_back: Player = attrs.field(converter=_colour)
    take: Player = attrs.field(converter=_colour)

    def __str__(self) -> str:
        return f"swap {self.put_back} {self.take}"


@final
@public("kofferlift")
@attrs.frozen
class Express(AnyMove):
    """Send the lift, with three own suitcases, to the reception. Written `express`."""

    def __str__(self) -> str:
        return "express"


@final
@public("kofferlift")
@attrs.frozen
class RollAgain(AnyMove):
    """Accept the offer of another roll. Written `again`."""

    def __str__(self) -> str:
        return "again"


@final
@public("kofferlift")
@attrs.frozen
class Pass(AnyMove):
    """Decline what the phase offers: a load, the express ride or another roll. Written `pass`."""

    def __str__(self) -> str:
        return "pass"


@final
@public("kofferlift")
@attrs.frozen
class Place(AnyMove):
    """Put one returning suitcase on `floor`. Written `place 7`."""

    floor: int = attrs.field(converter=_level)

    def __str__(self) -> str:
        return f"place {self.floor}"


Move: TypeAlias = Roll | Ride | Load | Swap | Express | RollAgain | Pass | Place
"""Any move. The union is closed, so a type checker can tell that a `match` covers it."""

_KINDS = get_args(Move)

# One shared instance of each move that can be legal. `apply` recognises these by identity.
ROLLS = tuple(Roll(face) for face in Face)
RIDES = {level: Ride(level) for level in LEVELS}
LOADS = {owner: Load(owner) for owner in Player}
SWAPS = {(put_back, take): Swap(put_back, take) for put_back in Player for take in Player}
TAKE_EXPRESS = Express()
ROLL_AGAIN = RollAgain()
PASS = Pass()
PLACES = {floor: Place(floor) for floor in FLOORS}

ALL_MOVES: tuple[Move, ...] = (
    *ROLLS,
    *RIDES.values(),
    *LOADS.values(),
    *SWAPS.values(),
    TAKE_EXPRESS,
    ROLL_AGAIN,
    PASS,
    *PLACES.values(),
)


def as_move(value: Any, name: str = "move") -> Move:
    """`value` if it is a move. Otherwise a `TypeError` says what to do."""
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
