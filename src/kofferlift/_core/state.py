"""A position of the game, and the one it starts from."""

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
    """`value` if it is a `Rules`. Otherwise a `TypeError` says what to do."""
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


# One named converter a field: errors name the field, and type checkers read what it takes.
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
    """A position, waiting for exactly one move. It holds no history.

    States are immutable, hashable and equal by value. The constructor takes lists, plain integers
    and strings, and stores tuples and enums.

    Attributes:
        rules: The options of this game.
        floors: The suitcases at each level from 0 to 10, sorted by seat. Level 0 is always empty.
        lift: The lift's level. 0 is the reception.
        cargo: The suitcases in the lift, sorted by seat.
        delivered: For each seat, how many suitcases stand in front of it.
        returning: For each seat, how many suitcases were traded for a tip and are not yet back.
        tips: For each seat, how many tips it has.
        turn: Whose turn it is. To know who must act, read `to_move`.
        phase: The kind of move that is awaited.
        pips: The number rolled in phase `ride`, else `None`.
        next_roll: What follows once loading, the express offer and restocking are done.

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
        # Not an attrs validator, since any program can switch those off.
        check_valid(self)
        object.__setattr__(self, "_legal", MOVES_IN[self.phase](self))

    @property
    def to_move(self) -> Player:
        """Who must act: `turn`, except while another owner restocks.

        In phase `roll` that is the roller, and once the game is over it is `turn`.
        """
        return restocker(self) if self.phase is RESTOCK else self.turn

    @property
    def winner(self) -> Player | None:
        """Who has won, or `None`. Often that is not `turn`."""
        if self.phase is not OVER:
            return None
        return self.rules.seats[self.tips.index(self.rules.tips_to_win)]

    @property
    def is_over(self) -> bool:
        """Whether someone has won."""
        return self.phase is OVER

    @property
    def is_chance(self) -> bool:
        """Whether the die makes the next move, not a player."""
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
    """Freeze a table that holds a state's exact types, if it is valid. It skips the converters."""
    check_valid(table)
    frozen: Any = table
    frozen._legal = MOVES_IN[table.phase](table)
    frozen.__class__ = State
    state: State = frozen
    return state


def not_a_state(value: object, name: str = "state") -> TypeError:
    """The error for an argument that should have been a state."""
    advice = "get one from new_game, apply, a match's .state or kofferlift.formats.from_json"
    return wrong_type(value, name, "a State", advice)


def require_state(value: object, name: str = "state") -> None:
    """Raise a `TypeError` that says what to do, unless `value` is a state."""
    if not isinstance(value, State):
        raise not_a_state(value, name)


def new_game(rules: Rules = DEFAULT_RULES, *, first: PlayerLike = Player.BLUE) -> State:
    """The starting state: `first` is to roll.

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
