"""What a legal move does: a function for each kind of move, then the steps that they share.

Every path ends by setting the phase in which the next state waits. Events are reported only when
there is a log, so that `apply` does not pay for them.
"""

from collections.abc import Callable, Mapping
from types import MappingProxyType
from typing import Any, TypeAlias, TypeVar

from kofferlift._core.box import (
    ALIKE,
    CLOCKWISE,
    RECEPTION,
    SUITCASES_PER_TIP,
    THREE_OF,
    Face,
    with_suitcase,
    without_suitcase,
)
from kofferlift._core.events import (
    DELIVERED,
    IN_LIFT,
    ON_FLOOR,
    RETURNING,
    Event,
    GameWon,
    LiftMoved,
    Rolled,
    SuitcaseMoved,
    SuitcasesSwapped,
    TipPaid,
    TurnPassed,
)
from kofferlift._core.legality import restocker
from kofferlift._core.moves import Express, Load, Pass, Place, Ride, Roll, RollAgain, Swap
from kofferlift._core.phases import (
    BONUS,
    DUE,
    EXPRESS,
    LOAD,
    NONE,
    OFFERED,
    OVER,
    RESTOCK,
    RIDE,
    ROLL,
)
from kofferlift._core.table import Table

Log: TypeAlias = list[Event] | None

_Item = TypeVar("_Item")
_SUITCASE = Face.SUITCASE


def _roll(table: Table, move: Roll, log: Log) -> None:
    face = move.face
    if log is not None:
        log.append(Rolled(table.turn, face))
    if face is not _SUITCASE:  # RIDE-1
        table.pips = int(face)
        table.phase = RIDE
    elif table.cargo:  # ROLL-2
        _go_to_reception(table, log)
    else:  # ROLL-3
        table.phase = BONUS


def _ride(table: Table, move: Ride, log: Log) -> None:
    level = move.to
    table.pips = None
    if level == RECEPTION:  # RIDE-3
        _go_to_reception(table, log)
        return
    if log is not None:
        log.append(LiftMoved(table.lift, level))
    table.lift = level
    if level in table.rules.bonus_floors:  # BONUS-1, BONUS-2
        table.next_roll = OFFERED
    if table.floors[level] and table.cargo not in ALIKE:
        table.phase = LOAD
    else:  # LOAD-3, SWAP-2
        _after_loading(table, log)


def _load(table: Table, move: Load, log: Log) -> None:
    """LOAD-1, LOAD-2: a suitcase goes from the floor into the lift."""
    level, owner = table.lift, move.owner
    table.floors = _replace(table.floors, level, without_suitcase(table.floors[level], owner))
    table.cargo = with_suitcase(table.cargo, owner)
    if log is not None:
        log.append(SuitcaseMoved(owner, ON_FLOOR[level], IN_LIFT))
    _after_loading(table, log)


def _swap(table: Table, move: Swap, log: Log) -> None:
    """SWAP-1: one of the cargo and one of the floor change places."""
    level, put_back, take = table.lift, move.put_back, move.take
    floor = with_suitcase(without_suitcase(table.floors[level], take), put_back)
    table.floors = _replace(table.floors, level, floor)
    table.cargo = with_suitcase(without_suitcase(table.cargo, put_back), take)
    if log is not None:
        log.append(SuitcasesSwapped(level, put_back, take))
    _after_loading(table, log)


def _express(table: Table, move: Express, log: Log) -> None:
    """EXPRESS-1: the ride leaves `next_roll` alone, so it neither costs nor earns a roll."""
    _go_to_reception(table, log)


def _roll_again(table: Table, move: RollAgain, log: Log) -> None:
    """BONUS-1, ROLL-3: straight to the roll, with no new express offer."""
    table.phase = ROLL


def _pass(table: Table, move: Pass, log: Log) -> None:
    """LOAD-1, EXPRESS-1, BONUS-1. A declined load leaves room, so no express offer follows."""
    _resume_turn(table, log)


def _place(table: Table, move: Place, log: Log) -> None:
    """RESTOCK-2: one returning suitcase goes on a floor."""
    level, owner = move.floor, restocker(table)
    table.floors = _replace(table.floors, level, with_suitcase(table.floors[level], owner))
    table.returning = _replace(table.returning, owner, table.returning[owner] - 1)
    if log is not None:
        log.append(SuitcaseMoved(owner, RETURNING, ON_FLOOR[level]))
    _restock_or_resume(table, log)


# A lookup is quicker than a `match`, which would try the classes one by one at every step.
PLAY: Mapping[type, Callable[[Table, Any, Log], None]] = MappingProxyType(
    {
        Roll: _roll,
        Ride: _ride,
        Load: _load,
        Swap: _swap,
        Express: _express,
        RollAgain: _roll_again,
        Pass: _pass,
        Place: _place,
    }
)


def _after_loading(table: Table, log: Log) -> None:
    """EXPRESS-1: the offer after a stop at a floor, once any loading is settled."""
    if table.rules.auto_express and table.cargo in ALIKE:
        _go_to_reception(table, log)
    elif table.cargo == THREE_OF[table.turn]:
        table.phase = EXPRESS
    else:
        _resume_turn(table, log)


def _go_to_reception(table: Table, log: Log) -> None:
    if log is not None:
        log.append(LiftMoved(table.lift, RECEPTION))
    table.lift = RECEPTION
    _unload(table, log)
    if _pay_tips(table, log):  # END-1
        table.phase = OVER
        table.next_roll = NONE
    else:
        _restock_or_resume(table, log)


def _unload(table: Table, log: Log) -> None:
    """UNLOAD-1: every suitcase goes to its owner."""
    delivered = list(table.delivered)
    for owner in table.cargo:
        delivered[owner] += 1
        if log is not None:
            log.append(SuitcaseMoved(owner, IN_LIFT, DELIVERED))
    table.delivered = tuple(delivered)
    table.cargo = ()


def _pay_tips(table: Table, log: Log) -> bool:
    """TIP-1: clockwise from the player, five suitcases earn a tip. Returns whether one wins."""
    rules = table.rules
    for owner in CLOCKWISE[rules.players][table.turn]:
        delivered = table.delivered[owner]
        if delivered < SUITCASES_PER_TIP:
            continue
        table.tips = _replace(table.tips, owner, table.tips[owner] + 1)
        if log is not None:
            log.append(TipPaid(owner))
        if table.tips[owner] == rules.tips_to_win:  # END-1: at once, so nothing more moves.
            if log is not None:
                log.append(GameWon(owner))
            return True
        traded = delivered if rules.return_surplus else SUITCASES_PER_TIP
        table.delivered = _replace(table.delivered, owner, delivered - traded)
        table.returning = _replace(table.returning, owner, traded)
        if log is not None:
            log += [SuitcaseMoved(owner, DELIVERED, RETURNING)] * traded
    return False


def _restock_or_resume(table: Table, log: Log) -> None:
    """RESTOCK-1: the turn waits until every returning suitcase is back."""
    if any(table.returning):
        table.phase = RESTOCK
    else:
        _resume_turn(table, log)


def _resume_turn(table: Table, log: Log) -> None:
    """Go on as `next_roll` says."""
    next_roll, table.next_roll = table.next_roll, NONE
    if next_roll is NONE:
        _pass_turn(table, log)
    elif next_roll is OFFERED:  # BONUS-1
        table.phase = BONUS
    else:  # EXPRESS-1: the roll is still due.
        table.phase = ROLL


def _pass_turn(table: Table, log: Log) -> None:
    """TURN-1: the turn passes clockwise."""
    table.turn = player = CLOCKWISE[table.rules.players][table.turn][1]
    if log is not None:
        log.append(TurnPassed(player))
    if table.cargo == THREE_OF[player]:  # EXPRESS-1: the offer as a turn begins.
        table.phase = EXPRESS
        table.next_roll = DUE
    else:
        table.phase = ROLL


def _replace(items: tuple[_Item, ...], index: int, item: _Item) -> tuple[_Item, ...]:
    changed = list(items)
    changed[index] = item
    return tuple(changed)
