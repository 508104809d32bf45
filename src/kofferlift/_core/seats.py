"""SETUP-1: a game of n players uses the first n seats."""

from kofferlift._core.box import Player, PlayerLike
from kofferlift._support.checks import as_member
from kofferlift._support.errors import KofferliftError, fault


def no_seat(who: object, players: int) -> str:
    """Return the message for a colour that is not in play."""
    return f"{who} has no seat in a game of {players} players"


def as_seat(
    value: PlayerLike, players: int, name: str, error: type[KofferliftError] = KofferliftError
) -> Player:
    """Return a seat that is in play, given as a `Player`, its number or its colour."""
    seat = as_member(Player, value, name, error)
    if seat >= players:
        raise fault(error, name, no_seat(seat, players))
    return seat
