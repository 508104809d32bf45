"""The options of a game."""

from collections.abc import Iterable
from typing import Self, SupportsIndex, final

import attrs

from kofferlift._core.box import FLOORS, SEATS, Player
from kofferlift._core.errors import InvalidRulesError
from kofferlift._support.checks import as_between, as_flag, as_items
from kofferlift._support.value import Value, public

MAX_TIPS_TO_WIN = 100

_PLAYERS = range(min(SEATS), max(SEATS) + 1)
_TIPS = range(1, MAX_TIPS_TO_WIN + 1)


def _within(allowed: range, value: SupportsIndex, name: str) -> int:
    return as_between(allowed[0], allowed[-1], value, name, InvalidRulesError)


def _players(value: SupportsIndex) -> int:
    return _within(_PLAYERS, value, "players")


def _bonus_floors(value: Iterable[SupportsIndex]) -> tuple[int, ...]:
    floors = as_items(value, "bonus_floors", InvalidRulesError)
    return tuple(sorted({_within(FLOORS, f, "bonus_floors") for f in floors}))


def _tips_to_win(value: SupportsIndex) -> int:
    return _within(_TIPS, value, "tips_to_win")


@final
@public("kofferlift")
@attrs.frozen(kw_only=True, repr=False, cache_hash=True)
class Rules(Value):
    """The options of a game. All combine freely, and the defaults never change.

    To build a form, go through `attrs.fields(Rules)`. A field is a flag, a number or a set of
    floors, as its default shows, and `field.metadata["range"]` holds the numbers that it takes.

    Attributes:
        players: How many play: 2, 3 or 4.
        bonus_floors: The floors that offer another roll: any of 1 to 10, or none. Takes any
            iterable, and keeps a sorted tuple without repeats.
        tips_to_win: How many tips win the game: 1 to 100.
        must_take_own: A player who finds an own suitcase must take it, in a load or a swap.
        auto_express: A lift filled with one colour goes to the reception at once.
        return_surplus: A tip sends all of the owner's delivered suitcases back, not only five.
        spread_restock: A suitcase returns to a floor without its colour, if one has space.

    Raises:
        InvalidRulesError: An option has an impossible value.

    Examples:
        >>> Rules(players=3, bonus_floors={8, 2})
        Rules(players=3, bonus_floors=(2, 8))
    """

    players: int = attrs.field(default=4, converter=_players, metadata={"range": _PLAYERS})
    bonus_floors: tuple[int, ...] = attrs.field(
        default=(3, 6, 9), converter=_bonus_floors, metadata={"range": FLOORS}
    )
    tips_to_win: int = attrs.field(default=5, converter=_tips_to_win, metadata={"range": _TIPS})
    must_take_own: bool = False
    auto_express: bool = False
    return_surplus: bool = False
    spread_restock: bool = False

    def __attrs_post_init__(self) -> None:
        for field in attrs.fields(Rules):
            if field.type is bool:
                object.__setattr__(self, field.name, as_flag(getattr(self, field.name), field.name))

    @classmethod
    def reviewed(cls, players: SupportsIndex = 4) -> Self:
        """The game as most published reviews describe it.

        Examples:
            >>> Rules.reviewed(players=2)
            Rules(players=2, must_take_own=True, auto_express=True)
        """
        return cls(players=players, must_take_own=True, auto_express=True)

    @property
    def seats(self) -> tuple[Player, ...]:
        """The players in play, clockwise from blue."""
        return SEATS[self.players]

    def __copy__(self) -> Self:
        return attrs.evolve(self)  # Without the cached hash, which `attrs.assoc` would outdate.

    def __repr__(self) -> str:
        shown = (
            f"{field.name}={getattr(self, field.name)}"
            for field in attrs.fields(Rules)
            if field.name == "players" or getattr(self, field.name) != field.default
        )
        return f"Rules({', '.join(shown)})"


DEFAULT_RULES = Rules()
