"""A state of which the caller spells out only what matters."""

from collections.abc import Iterable, Mapping
from typing import Any, SupportsIndex, TypeAlias

from kofferlift._core.box import (
    FLOOR_SPACES,
    FLOORS,
    LEVELS,
    RECEPTION,
    SUITCASES_EACH,
    Player,
    PlayerLike,
)
from kofferlift._core.errors import InvalidStateError
from kofferlift._core.options import DEFAULT_RULES, Rules
from kofferlift._core.phases import NextRoll, Phase
from kofferlift._core.seats import as_seat
from kofferlift._core.state import State, as_rules
from kofferlift._core.validity import stop_value
from kofferlift._support.checks import as_between, as_int, as_items, as_member, wrong_type
from kofferlift._support.errors import fault
from kofferlift._support.text import listing, quote

SuitcasesLike: TypeAlias = str | Iterable[PlayerLike]
# The key is `Any` because a mapping's key type is invariant, and a seat has three spellings.
CountsLike: TypeAlias = Iterable[SupportsIndex] | Mapping[Any, SupportsIndex]
_Hotel: TypeAlias = dict[int, list[Player]]

_BY_INITIAL = {owner.name[0]: owner for owner in Player}


def position(
    rules: Rules = DEFAULT_RULES,
    *,
    floors: Mapping[int, SuitcasesLike] | None = None,
    lift: SupportsIndex = RECEPTION,
    cargo: SuitcasesLike = (),
    delivered: CountsLike | None = None,
    returning: CountsLike | None = None,
    tips: CountsLike | None = None,
    turn: PlayerLike = Player.BLUE,
    phase: Phase | str | None = None,
    pips: SupportsIndex | None = None,
    next_roll: NextRoll | str | None = None,
) -> State:
    """A state for a test, a puzzle or a lesson. All that is left out is as in `new_game(rules)`.

    Args:
        rules: The options.
        floors: The suitcases of some levels, as seats or as a string of initials such as `"BR"`.
            Those floors are exact. Suitcases that are not accounted for anywhere are spread
            evenly over the other floors.
        lift: The lift's level.
        cargo: The suitcases in the lift, written like a floor's.
        delivered: A count for each seat, or a mapping from some seats to theirs.
        returning: Likewise.
        tips: Likewise.
        turn: Whose turn it is.
        phase: By default `ride` with `pips`, `restock` with returning suitcases, else `roll`.
        pips: The number rolled.
        next_roll: By default what a stop at the lift's level leaves in the phases `load` and
            `express`, else `none`.

    Raises:
        InvalidStateError: The suitcases do not fit, or the result is not a valid state.

    Examples:
        >>> state = position(Rules(players=2), floors={4: "BR"}, lift=4, cargo="BB", phase="load")
        >>> legal_moves(state)
        (Load(owner=Player.BLUE), Pass())
    """
    players = as_rules(rules).players
    named = _named_floors({} if floors is None else floors, players)
    aboard = _suitcases(cargo, players, "cargo")
    down = _counts(delivered, players, "delivered")
    back = _counts(returning, players, "returning")
    placed = [*aboard, *(owner for floor in named.values() for owner in floor)]
    left = {s: SUITCASES_EACH - placed.count(s) - down[s] - back[s] for s in rules.seats}
    hotel = named | _spread(left, [level for level in FLOORS if level not in named])

    if phase is None:
        phase = Phase.RIDE if pips is not None else Phase.RESTOCK if any(back) else Phase.ROLL
    if next_roll is None:
        stopped = as_member(Phase, phase, "phase", InvalidStateError) in (Phase.LOAD, Phase.EXPRESS)
        level = as_int(lift, "lift", InvalidStateError)
        next_roll = stop_value(rules, level) if stopped else NextRoll.NONE
    return State(
        rules=rules,
        floors=[hotel.get(level, ()) for level in LEVELS],
        lift=lift,
        cargo=aboard,
        delivered=down,
        returning=back,
        tips=_counts(tips, players, "tips"),
        turn=turn,
        phase=phase,
        pips=pips,
        next_roll=next_roll,
    )


def _named_floors(floors: Mapping[int, SuitcasesLike], players: int) -> _Hotel:
    if not isinstance(floors, Mapping):
        raise wrong_type(floors, "floors", "a mapping from levels to suitcases", "as in {4: 'BR'}")
    named = {}
    for key, suitcases in floors.items():
        level = as_between(LEVELS[0], LEVELS[-1], key, "floors", InvalidStateError)
        named[level] = _suitcases(suitcases, players, f"floors[{level}]")
    return named


def _suitcases(value: SuitcasesLike, players: int, name: str) -> list[Player]:
    owners: Iterable[PlayerLike] = value
    if isinstance(value, str):
        if not set(value.upper()) <= _BY_INITIAL.keys():
            expected = f"initials ({listing(_BY_INITIAL)}) or a list of seats"
            raise fault(InvalidStateError, name, f"expected {expected}, not {quote(value)}")
        owners = map(_BY_INITIAL.__getitem__, value.upper())
    items = as_items(owners, name, InvalidStateError)
    return [as_seat(owner, players, name, InvalidStateError) for owner in items]


def _counts(value: CountsLike | None, players: int, name: str) -> list[int]:
    counts: list[SupportsIndex] = [0] * players
    if isinstance(value, Mapping):
        seats = [as_seat(key, players, name, InvalidStateError) for key in value]
        for seat, count in zip(seats, value.values(), strict=True):
            if seats.count(seat) > 1:
                raise fault(InvalidStateError, name, f"{seat} is given twice")
            counts[seat] = count
    elif value is not None:
        counts = as_items(value, name, InvalidStateError, ordered=True)
    if len(counts) != players:
        reason = f"needs one count for each of {players} players, not {len(counts)}"
        raise fault(InvalidStateError, name, reason)
    numbers = [as_int(count, name, InvalidStateError) for count in counts]
    if min(numbers) < 0:
        raise fault(InvalidStateError, name, f"a count is negative: {min(numbers)}")
    return numbers


def _spread(left: dict[Player, int], levels: list[int]) -> _Hotel:
    """Deal the suitcases round the floors. A colour with too many is left to the validity check."""
    suitcases = [owner for owner, count in left.items() for _ in range(count)]
    if (surplus := len(suitcases) - len(levels) * FLOOR_SPACES) > 0:
        count = "1 suitcase is" if surplus == 1 else f"{surplus} suitcases are"
        advice = "name fewer floors, or put more suitcases on them, in the lift or among delivered"
        raise fault(InvalidStateError, "floors", f"{count} left over; {advice}")
    return {level: suitcases[index :: len(levels)] for index, level in enumerate(levels)}
