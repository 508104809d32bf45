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
    """The options of a game, such as the number of players.

    Pass each option by keyword. You can combine the options freely, and later releases will not
    change their defaults. Each option is also an attribute with the same name.

    To build a settings form, loop over `attrs.fields(Rules)`. A field's default shows whether it is
    a boolean, a number or a tuple of floors. For a number or for floors, `field.metadata["range"]`
    holds the allowed numbers.

    Args:
        players: The number of players: 2, 3 or 4. The default is 4.
        bonus_floors: The floors at which a stop earns another roll. Pass any iterable of numbers
            from 1 to 10, which may be empty. It is stored as a sorted tuple without repeats. The
            default is `(3, 6, 9)`.
        tips_to_win: The number of tips that wins the game, from 1 to 100. The default is 5.
        must_take_own: If true, a player must take their own suitcase when the lift stops at a
            floor that has one. That holds for a load and for a swap. The default is false.
        auto_express: If true, the lift goes to the reception as soon as it holds three suitcases of
            one colour. The default is false.
        return_surplus: If true, a tip sends all of its owner's delivered suitcases back into the
            hotel, and not only five. The default is false.
        spread_restock: If true, a suitcase must go back to a floor that has none of its colour, as
            long as such a floor has space. The default is false.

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
    def reviewed(
        cls,
        players: SupportsIndex = 4,
        *,
        bonus_floors: Iterable[SupportsIndex] = (3, 6, 9),
        tips_to_win: SupportsIndex = 5,
        must_take_own: bool = True,
        auto_express: bool = True,
        return_surplus: bool = False,
        spread_restock: bool = False,
    ) -> Self:
        """Return the rules as most published reviews of the game describe them.

        This takes the same options as `Rules`, but `must_take_own` and `auto_express` are true
        by default.

        Examples:
            >>> Rules.reviewed(players=2, tips_to_win=3)
            Rules(players=2, tips_to_win=3, must_take_own=True, auto_express=True)
        """
        return cls(
            players=players,
            bonus_floors=bonus_floors,
            tips_to_win=tips_to_win,
            must_take_own=must_take_own,
            auto_express=auto_express,
            return_surplus=return_surplus,
            spread_restock=spread_restock,
        )

    @property
    def seats(self) -> tuple[Player, ...]:
        """The seats that take part in the game, clockwise from blue."""
        return SEATS[self.players]

    def __copy__(self) -> Self:
        # `attrs.assoc` changes a copy in place, so the copy must not inherit our cached hash.
        return attrs.evolve(self)

    def __repr__(self) -> str:
        shown = (
            f"{field.name}={getattr(self, field.name)}"
            for field in attrs.fields(Rules)
            if field.name == "players" or getattr(self, field.name) != field.default
        )
        return f"Rules({', '.join(shown)})"


DEFAULT_RULES = Rules()
