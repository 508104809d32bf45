"""A move and what came of it, for a log. Whether something happened is read off the events."""

from collections import Counter
from collections.abc import Iterator

from kofferlift import (
    RECEPTION,
    SUITCASES_PER_TIP,
    Express,
    Move,
    NextRoll,
    Phase,
    Player,
    Ride,
    Roll,
    State,
    apply,
    parse_move,
)
from kofferlift._core.events import Area, Event, GameWon, LiftMoved, SuitcaseMoved, TipPaid
from kofferlift._core.moves import AnyMove, as_move
from kofferlift.frontend._game import events
from kofferlift.frontend._words.language import Language
from kofferlift.frontend._words.seats import BySeat
from kofferlift.frontend._words.sentences import describe_event, describe_move
from kofferlift.frontend._words.voice import Voice


def narrate(
    state: State, move: AnyMove | str, *, lang: str | Language = "en", names: BySeat | None = None
) -> str:
    """A log's entry: the move, what came of it, and why anything to be expected did not.

    Args:
        state: The state before the move.
        move: A legal move, or its notation.
        lang: As in `describe`.
        names: As in `describe`.

    Raises:
        IllegalMoveError: The move is illegal in `state`.

    Examples:
        >>> narrate(position(lift=2, cargo="BBR", pips=3), Ride(0))
        'Blue takes the lift to the reception. Suitcases delivered: 2 for Blue and 1 for Red.'
    """
    voice = Voice(lang, names)
    played = parse_move(move) if isinstance(move, str) else as_move(move)
    after, happened = apply(state, played), events(state, played)
    parts = [describe_move(voice, state, played), *_lift(voice, played, after, happened)]
    if any(isinstance(event, LiftMoved) and event.target == RECEPTION for event in happened):
        parts += _at_the_reception(voice, after, happened)
    return " ".join(parts)


def _lift(voice: Voice, move: Move, after: State, happened: tuple[Event, ...]) -> Iterator[str]:
    """What the lift did, or did not do, that the move itself does not tell."""
    rides = [event for event in happened if isinstance(event, LiftMoved)]
    if isinstance(move, Ride):
        if after.next_roll is NextRoll.OFFERED or after.phase is Phase.BONUS:
            yield voice.say("narrate.bonus_floor")
        if move.to != RECEPTION and after.phase is not Phase.LOAD:
            yield voice.say("narrate.alike" if after.floors[move.to] else "narrate.empty_floor")
    elif isinstance(move, Roll):
        yield from (describe_event(voice, ride) for ride in rides)
        if not rides and after.phase is not Phase.RIDE:
            yield voice.say("narrate.lift_stays")
    elif rides and not isinstance(move, Express):
        yield voice.say("narrate.auto_express")


def _at_the_reception(voice: Voice, after: State, happened: tuple[Event, ...]) -> Iterator[str]:
    delivered, returning = _moved(happened, Area.DELIVERED), _moved(happened, Area.RETURNING)
    shares = [voice.say("narrate.share", owner=owner, count=n) for owner, n in delivered.items()]
    if shares:
        yield voice.say("narrate.delivered", shares=voice.all_of(shares))
    else:
        yield voice.say("narrate.nothing_delivered")
    for event in happened:
        if isinstance(event, TipPaid | GameWon):
            yield describe_event(voice, event)
        if isinstance(event, TipPaid):
            owner = event.owner
            yield voice.say("narrate.tips", tips=after.tips[owner], goal=after.rules.tips_to_win)
            if returning[owner] and not after.is_over:
                yield voice.say("narrate.returning", owner=owner, count=returning[owner])
    for seat in after.rules.seats if after.is_over else ():
        if after.delivered[seat] >= SUITCASES_PER_TIP and TipPaid(seat) not in happened:
            yield voice.say("narrate.too_late", owner=seat)


def _moved(happened: tuple[Event, ...], area: Area) -> Counter[Player]:
    """How many suitcases of each owner went to that area."""
    moved = (event for event in happened if isinstance(event, SuitcaseMoved))
    return Counter(event.owner for event in moved if event.target.area is area)
