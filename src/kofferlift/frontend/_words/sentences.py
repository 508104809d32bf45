"""The sentences themselves: statuses, labels, moves, events, log entries and how to play.

Each function chooses the phrases that fit, and a `Voice` puts them into a language. Arguments are
not checked here, because the public functions in `describing.py` have already done that.
"""

from collections import Counter
from collections.abc import Iterator
from typing import assert_never

import attrs

from kofferlift import (
    FLOOR_SPACES,
    LIFT_SPACES,
    RECEPTION,
    SUITCASES_EACH,
    SUITCASES_PER_TIP,
    TOP_FLOOR,
    Express,
    Face,
    Load,
    Move,
    NextRoll,
    Pass,
    Phase,
    Place,
    Player,
    Ride,
    Roll,
    RollAgain,
    Rules,
    State,
    Swap,
    apply,
    legal_moves,
)
from kofferlift._core.events import (
    Area,
    Event,
    GameWon,
    LiftMoved,
    Rolled,
    SuitcaseMoved,
    SuitcasesSwapped,
    TipPaid,
    TurnPassed,
)
from kofferlift._support.characters import safe_for_name
from kofferlift.frontend._game import Game, events
from kofferlift.frontend._match import Match
from kofferlift.frontend._words.language import PLACEHOLDERS
from kofferlift.frontend._words.names import isolated
from kofferlift.frontend._words.voice import Voice

# The status depends on the kinds of the legal moves, not on the phase. That way it cannot say
# "must" where an option allows a pass.
_STATUS = {
    frozenset({Roll}): "state.roll",
    frozenset({Swap}): "state.swap",
    frozenset({Swap, Pass}): "state.may_swap",
    frozenset({Express, Pass}): "state.express",
    frozenset({RollAgain, Pass}): "state.bonus",
}

# The topics of "how to play", grouped into paragraphs.
_PARAGRAPHS = (
    ("goal",),
    ("setup", "players"),
    ("roll", "ride", "roll_suitcase"),
    ("load_own", "load_other", "swap"),
    ("alike", "bonus_floors"),
    ("deliver", "tip", "restock"),
)

_FIXED_NUMBERS = {
    "top": TOP_FLOOR,
    "each": SUITCASES_EACH,
    "floor_spaces": FLOOR_SPACES,
    "lift_spaces": LIFT_SPACES,
    "per_tip": SUITCASES_PER_TIP,
}


def describe_status(voice: Voice, game: State | Game | Match, you: Player | None = None) -> str:
    """Say who must do what, or how the game ended. `you` is the reader's seat."""
    if isinstance(game, Match) and game.stop_reason is not None:
        return describe_stop(voice, game.stop_reason, game.winner, game.stopped_by, you)
    return describe_state(voice, game if isinstance(game, State) else game.state, you)


def describe_state(voice: Voice, state: State, you: Player | None = None) -> str:
    """Say who must do what, or who has won. `you` is the reader's seat."""
    if state.is_over:
        return _about(voice, state.winner, you, "state.over")
    player, legal = state.to_move, legal_moves(state)
    kinds = frozenset(map(type, legal))
    if kinds in _STATUS:
        return _about(voice, player, you, _STATUS[kinds], level=state.lift)
    if kinds == {Ride}:
        stops = (_to(voice, move.to) for move in legal if isinstance(move, Ride))
        return _about(voice, player, you, "state.ride", pips=state.pips, to=voice.either(stops))
    if kinds == {Place}:
        count = state.returning[player]
        key = "state.restock_last" if count == 1 else "state.restock"
        return _about(voice, player, you, key, count=count)
    owners = [move.owner for move in legal if isinstance(move, Load)]
    if len(owners) == 1 and kinds <= {Load, Pass}:
        key = "state.may_load" if Pass in kinds else "state.must_load"
        return _describe_loading(voice, state, owners[0], you, key)
    if kinds == {Load} and player not in owners:
        return _about(voice, player, you, "state.must_pick", level=state.lift)
    choices = " / ".join(label_of(voice, state, move) for move in legal)
    return _about(voice, player, you, "state.choices", choices=choices)


def _describe_loading(
    voice: Voice, state: State, owner: Player, you: Player | None, key: str
) -> str:
    """Say that one owner's suitcase may or must be loaded. The reader can be that owner."""
    player = state.to_move
    suitcase = _suitcase(voice, owner, player)
    if you is owner:
        # "You may load one of their own suitcases" would be wrong. So if a user's language keeps
        # one part of the sentence in the third person, the other part stays there too.
        parts = {"you.suitcase": _suitcase_key(owner, player)}
        if you is player:
            parts[f"you.{key}"] = key
        if all(voice.best_key(second, third) == second for second, third in parts.items()):
            suitcase = voice.say("you.suitcase")
        else:
            you = None
    return _about(voice, player, you, key, level=state.lift, suitcase=suitcase)


def describe_stop(
    voice: Voice,
    reason: str,
    winner: Player | None,
    by: Player | None = None,
    you: Player | None = None,
) -> str:
    """Say why a match was stopped, which seat stopped it, and who won it."""
    kind = reason if f"stop.{reason}" in PLACEHOLDERS else "other"
    keys = [f"stop.{kind}"]
    if by is not None:
        keys.insert(0, f"stop_by.{kind}")
        if by is you:
            keys.insert(0, f"you.stop_by.{kind}")
    why = voice.say(voice.best_key(*keys), player=by, reason=isolated(safe_for_name(reason)))
    return why if winner is None else f"{why} {_about(voice, winner, you, 'state.over')}"


def _about(
    voice: Voice, player: Player | None, you: Player | None, key: str, **values: object
) -> str:
    """Say a sentence whose subject is `player`, in the second person if that is the reader."""
    if player is you:
        key = voice.best_key(f"you.{key}", key)
    return voice.say(key, player=player, **values)


def label_of(voice: Voice, state: State | None, move: Move | None) -> str:
    """Return a move's label, without checking that it is legal. `None` asks for the die."""
    match move:
        case None:
            return voice.say("label.roll")
        case Roll(face):
            key = "label.roll_suitcase" if face is Face.SUITCASE else "label.roll_face"
            return voice.say(key, face=face)
        case Ride(to):
            return voice.say("label.reception" if to == RECEPTION else "label.ride", level=to)
        case Load(owner):
            return voice.say("label.load", owner=owner)
        case Swap(put_back, take):
            return voice.say("label.swap", put_back=put_back, take=take)
        case Express() | RollAgain():
            return voice.say(f"label.{move}")
        case Pass():
            key = f"label.pass_{state and state.phase}"
            return voice.say(key if key in PLACEHOLDERS else "label.pass")
        case Place(floor):
            return voice.say("label.place", level=floor)
        case _:
            assert_never(move)


def describe_move(voice: Voice, state: State, move: Move) -> str:
    """Say what a legal move does."""
    player = state.to_move
    match move:
        case Roll(face):
            return describe_event(voice, Rolled(player, face))
        case Ride(to):
            return voice.say("move.ride", player=player, to=_to(voice, to))
        case Load(owner):
            return voice.say("move.load", player=player, suitcase=_suitcase(voice, owner, player))
        case Swap(put_back, take):
            out, taken = _suitcase(voice, put_back, player), _suitcase(voice, take, player)
            if put_back is take:
                return voice.say("move.swap_alike", player=player, suitcase=out)
            return voice.say("move.swap", player=player, put_back=out, take=taken)
        case Express() | RollAgain():
            return voice.say(f"move.{move}", player=player)
        case Pass():
            return voice.say(f"move.pass_{state.phase}", player=player)
        case Place(floor):
            return voice.say("move.place", player=player, level=floor)
        case _:
            assert_never(move)


def describe_event(voice: Voice, event: Event) -> str:
    """Say what happened in one event."""
    match event:
        case Rolled(player, face):
            key = "move.roll_suitcase" if face is Face.SUITCASE else "move.roll"
            return voice.say(key, player=player, face=face)
        case LiftMoved(source, target):
            key = "event.lift_up" if target > source else "event.lift_down"
            return voice.say(key, to=_to(voice, target))
        case SuitcaseMoved(owner, _, spot):
            return voice.say(f"event.to_{spot.area}", owner=owner, level=spot.level)
        case SuitcasesSwapped(level, put_back, take):
            return voice.say("event.swapped", level=level, put_back=put_back, take=take)
        case TipPaid(owner):
            return voice.say("event.tip", owner=owner)
        case TurnPassed(player):
            return voice.say("event.turn", player=player)
        case GameWon(player):
            return voice.say("event.won", player=player)
        case _:
            assert_never(event)


def _to(voice: Voice, level: int) -> str:
    return voice.say("to.reception" if level == RECEPTION else "to.floor", level=level)


def _suitcase(voice: Voice, owner: Player, player: Player) -> str:
    return voice.say(_suitcase_key(owner, player), owner=owner)


def _suitcase_key(owner: Player, player: Player) -> str:
    return "suitcase.own" if owner is player else "suitcase.other"


def log_entry(voice: Voice, state: State, move: Move) -> str:
    """Describe a move and its effects. The effects come from the events, so no rule is restated."""
    after, happened = apply(state, move), events(state, move)
    parts = [describe_move(voice, state, move), *_lift_effects(voice, move, after, happened)]
    if any(isinstance(event, LiftMoved) and event.target == RECEPTION for event in happened):
        parts += _reception_effects(voice, after, happened)
    return " ".join(parts)


def _lift_effects(
    voice: Voice, move: Move, after: State, happened: tuple[Event, ...]
) -> Iterator[str]:
    """Say what the lift did or did not do, where the move alone does not make that clear."""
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


def _reception_effects(voice: Voice, after: State, happened: tuple[Event, ...]) -> Iterator[str]:
    """Say what was delivered, who got a tip, and who won."""
    delivered, returning = (
        _count_moved(happened, Area.DELIVERED),
        _count_moved(happened, Area.RETURNING),
    )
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


def _count_moved(happened: tuple[Event, ...], area: Area) -> Counter[Player]:
    """Count how many suitcases of each owner went to that area."""
    moved = (event for event in happened if isinstance(event, SuitcaseMoved))
    return Counter(event.owner for event in moved if event.target.area is area)


def describe_rules(voice: Voice, rules: Rules) -> str:
    """Explain how to play, in paragraphs. The name of each option works as a placeholder."""
    options = attrs.asdict(rules)
    values: dict[str, object] = {**_FIXED_NUMBERS, "seats": voice.all_of(rules.seats)}
    for name, value in options.items():
        values[name] = voice.either(value) if value and isinstance(value, tuple | list) else value
    return "\n\n".join(
        " ".join(voice.say(_topic_key(topic, options), **values) for topic in paragraph)
        for paragraph in _PARAGRAPHS
    )


def _topic_key(topic: str, options: dict[str, object]) -> str:
    """Return the key of the phrase that explains a topic under these options.

    A phrase `rules.TOPIC.OPTION` replaces `rules.TOPIC` while that option is true, is 1, or is an
    empty set of floors. So a new option needs only phrases, and no code here.
    """
    for name, value in options.items():
        if (key := f"rules.{topic}.{name}") in PLACEHOLDERS and value in (True, (), []):
            return key
    return f"rules.{topic}"
