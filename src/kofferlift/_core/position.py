"""Building a state from only those fields that matter to the caller."""

from collections.abc import Iterable, Mapping
from types import MappingProxyType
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
"""Some suitcases, given as their colours' initials (`"BBR"`) or as seats (`["blue", "red"]`)."""
# The key is `Any` because a mapping's key type is invariant, and a seat has three spellings.
CountsLike: TypeAlias = Iterable[SupportsIndex] | Mapping[Any, SupportsIndex]
"""A number for each seat, given as a list in seat order (`[0, 4]`) or as a mapping (`{"red": 4}`).

A seat that is missing from the mapping gets 0.
"""
_Hotel: TypeAlias = dict[int, list[Player]]

_BY_INITIAL = MappingProxyType({owner.name[0]: owner for owner in Player})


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
    """Build a state for a test, a puzzle or a lesson.

    Give only the fields that matter to you. The others are as in `new_game(rules)`. Any suitcases
    that you do not mention are spread evenly over the floors that you do not name.

    Args:
        rules: The options of the game.
        floors: A mapping from a floor's number to all of its suitcases, as in `{4: "BR"}`. Give the
            suitcases as the initials of their colours, or as a list of seats.
        lift: The level of the lift, where 0 is the reception.
        cargo: The suitcases in the lift, given in the same way as those of a floor.
        delivered: The number of delivered suitcases of each seat. Give a list in seat order, or a
            mapping such as `{"red": 4}`.
        returning: The number of returning suitcases of each seat, given like `delivered`.
        tips: The number of tips of each seat, given like `delivered`.
        turn: The player whose turn it is.
        phase: The kind of move that the state waits for. The default is `ride` if you give `pips`,
            `restock` if any suitcase is returning, and otherwise `roll`.
        pips: The number that was rolled.
        next_roll: The roll that is still to come in this turn. The default is `offered` in the
            phases `load` and `express` if the lift is at a bonus floor, and otherwise `none`.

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
    """Deal the suitcases out evenly. The validity check reports a colour that has too many."""
    suitcases = [owner for owner, count in left.items() for _ in range(count)]
    if (surplus := len(suitcases) - len(levels) * FLOOR_SPACES) > 0:
        count = "1 suitcase is" if surplus == 1 else f"{surplus} suitcases are"
        advice = "name fewer floors, or put more suitcases on them, in the lift or among delivered"
        raise fault(InvalidStateError, "floors", f"{count} left over; {advice}")
    return {level: suitcases[index :: len(levels)] for index, level in enumerate(levels)}
