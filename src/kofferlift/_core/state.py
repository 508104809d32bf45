"""The state of a game, and the state in which a game starts."""

from collections.abc import Iterable
from typing import Any, SupportsIndex, final

import attrs

from kofferlift._core.box import FLOORS, RECEPTION, Player, PlayerLike, Suitcases
from kofferlift._core.errors import InvalidStateError
from kofferlift._core.legality import MOVES_IN, restocker
from kofferlift._core.options import DEFAULT_RULES, Rules
from kofferlift._core.phases import OVER, RESTOCK, ROLL, NextRoll, Phase
from kofferlift._core.seats import as_seat
from kofferlift._core.table import Storage, Table
from kofferlift._core.validity import check_valid
from kofferlift._support.checks import as_int, as_items, as_member, wrong_type
from kofferlift._support.value import Value, public


def as_rules(value: Rules) -> Rules:
    """Return `value` if it is a `Rules`. Otherwise raise a `TypeError` that says what to do."""
    if not isinstance(value, Rules):
        raise wrong_type(value, "rules", "a Rules", "make one with Rules(players=...)")
    return value


def _suitcases(value: Iterable[PlayerLike], name: str = "cargo") -> Suitcases:
    owners = as_items(value, name, InvalidStateError)
    return tuple(sorted(as_member(Player, owner, name, InvalidStateError) for owner in owners))


def _floors(value: Iterable[Iterable[PlayerLike]]) -> tuple[Suitcases, ...]:
    floors = as_items(value, "floors", InvalidStateError, ordered=True)
    return tuple(_suitcases(floor, f"floors[{level}]") for level, floor in enumerate(floors))


def _counts(value: Iterable[SupportsIndex], name: str) -> tuple[int, ...]:
    counts = as_items(value, name, InvalidStateError, ordered=True)
    return tuple(as_int(count, name, InvalidStateError) for count in counts)


# Each field has its own converter, so that its errors can name the field. Type checkers also read
# from a converter's signature what the constructor accepts.
def _lift(value: SupportsIndex) -> int:
    return as_int(value, "lift", InvalidStateError)


def _delivered(value: Iterable[SupportsIndex]) -> tuple[int, ...]:
    return _counts(value, "delivered")


def _returning(value: Iterable[SupportsIndex]) -> tuple[int, ...]:
    return _counts(value, "returning")


def _tips(value: Iterable[SupportsIndex]) -> tuple[int, ...]:
    return _counts(value, "tips")


def _turn(value: PlayerLike) -> Player:
    return as_member(Player, value, "turn", InvalidStateError)


def _phase(value: Phase | str) -> Phase:
    return as_member(Phase, value, "phase", InvalidStateError)


def _pips(value: SupportsIndex | None) -> int | None:
    return None if value is None else as_int(value, "pips", InvalidStateError)


def _next_roll(value: NextRoll | str) -> NextRoll:
    return as_member(NextRoll, value, "next_roll", InvalidStateError)


@final
@public("kofferlift")
@attrs.frozen(kw_only=True, repr=False)
class State(Storage, Value):
    """The position of a game at one moment, waiting for the next move.

    A state is immutable and hashable, and two states are equal if all their fields are equal. It
    does not remember the moves that led to it.

    You usually get a state from `new_game`, `apply` or `position`. You can also call the
    constructor with every field. It accepts lists, plain integers and strings, and converts them to
    tuples and enums.

    Attributes:
        rules: The options of this game.
        floors: The colours of the suitcases at each level from 0 to 10, sorted by seat. Level 0 is
            the reception, which is always empty.
        lift: The level of the lift, from 0 to 10.
        cargo: The colours of the suitcases in the lift, sorted by seat.
        delivered: For each seat, the number of its suitcases that have reached the reception and
            have not yet been traded for a tip.
        returning: For each seat, the number of its suitcases that were traded for a tip and are not
            yet back on a floor.
        tips: For each seat, its number of tips.
        turn: The player whose turn it is. To see who must act next, read `to_move`.
        phase: The kind of move that the state waits for.
        pips: The number that was rolled, in phase `ride`. In any other phase it is `None`.
        next_roll: The roll that the player still has to come in this turn, if any.

    Raises:
        InvalidStateError: The fields do not make a valid state.
    """

    rules: Rules = attrs.field(converter=as_rules)
    floors: tuple[tuple[Player, ...], ...] = attrs.field(converter=_floors)
    lift: int = attrs.field(converter=_lift)
    cargo: tuple[Player, ...] = attrs.field(converter=_suitcases)
    delivered: tuple[int, ...] = attrs.field(converter=_delivered)
    returning: tuple[int, ...] = attrs.field(converter=_returning)
    tips: tuple[int, ...] = attrs.field(converter=_tips)
    turn: Player = attrs.field(converter=_turn)
    phase: Phase = attrs.field(converter=_phase)
    pips: int | None = attrs.field(converter=_pips)
    next_roll: NextRoll = attrs.field(converter=_next_roll)

    def __attrs_post_init__(self) -> None:
        # This is not an attrs validator, because any program can switch validators off.
        check_valid(self)
        object.__setattr__(self, "_legal", MOVES_IN[self.phase](self))

    @property
    def to_move(self) -> Player:
        """The player who must act next.

        This is usually `turn`. It differs when a player puts suitcases back during another player's
        turn. In phase `roll` it is the player who rolls. Once the game is over it is `turn`.
        """
        return restocker(self) if self.phase is RESTOCK else self.turn

    @property
    def winner(self) -> Player | None:
        """The player who has won, or `None`. A player can win during another player's turn."""
        if self.phase is not OVER:
            return None
        return self.rules.seats[self.tips.index(self.rules.tips_to_win)]

    @property
    def is_over(self) -> bool:
        """Whether someone has won."""
        return self.phase is OVER

    @property
    def is_chance(self) -> bool:
        """Whether the next move is a roll of the die, which no player may choose."""
        return self.phase is ROLL

    def __repr__(self) -> str:
        shown = {
            "phase": self.phase,
            "turn": self.turn,
            "pips": self.pips,
            "next_roll": None if self.next_roll is NextRoll.NONE else self.next_roll,
            "lift": self.lift,
            "cargo": _initials(self.cargo),
            "floors": "/".join(_initials(self.floors[level]) for level in FLOORS),
            "delivered": _commas(self.delivered),
            "returning": _commas(self.returning) if any(self.returning) else None,
            "tips": _commas(self.tips),
        }
        fields = " ".join(f"{name}={text}" for name, text in shown.items() if text is not None)
        return f"<State {fields} {self.rules!r}>"


def _initials(suitcases: Suitcases) -> str:
    return "".join(owner.name[0] for owner in suitcases) or "-"


def _commas(counts: tuple[int, ...]) -> str:
    return ",".join(map(str, counts))


def checked(table: Table) -> State:
    """Turn a table into a state, or raise if it is not valid.

    This is quicker than the constructor because it skips the converters. So the caller must fill
    the table with the exact types of `State`, and with sorted suitcases.
    """
    frozen: Any = table
    frozen.__class__ = State
    state: State = frozen
    state.__attrs_post_init__()  # The constructor ends with this very check.
    return state


def not_a_state(value: object, name: str = "state") -> TypeError:
    """Return the error for an argument that should have been a state."""
    advice = "get one from new_game, apply, a match's .state or kofferlift.formats.from_json"
    return wrong_type(value, name, "a State", advice)


def require_state(value: object, name: str = "state") -> None:
    """Raise a `TypeError` that says what to do, unless `value` is a state."""
    if not isinstance(value, State):
        raise not_a_state(value, name)


def new_game(rules: Rules = DEFAULT_RULES, *, first: PlayerLike = Player.BLUE) -> State:
    """Return the state at the start of a game.

    Args:
        rules: The options of the game, such as the number of players.
        first: The player who has the first turn.

    Raises:
        InvalidStateError: `first` has no seat in this game.

    Examples:
        >>> state = new_game(Rules(players=2), first=Player.RED)
        >>> state.to_move, state.phase, state.floors[1]
        (Player.RED, Phase.ROLL, (Player.BLUE, Player.RED))
    """
    seats = as_rules(rules).seats
    turn = as_seat(first, rules.players, "first", InvalidStateError)
    nothing = (0,) * rules.players
    return State(  # SETUP-2
        rules=rules,
        floors=[(), *(seats for _ in FLOORS)],
        lift=RECEPTION,
        cargo=(),
        delivered=nothing,
        returning=nothing,
        tips=nothing,
        turn=turn,
        phase=Phase.ROLL,
        pips=None,
        next_roll=NextRoll.NONE,
    )
