"""Which sentence fits a state, a move or an event."""

from typing import assert_never

from kofferlift import (
    RECEPTION,
    Express,
    Face,
    Load,
    Move,
    Pass,
    Place,
    Player,
    Ride,
    Roll,
    RollAgain,
    State,
    Swap,
    legal_moves,
)
from kofferlift._core.events import (
    Event,
    GameWon,
    LiftMoved,
    Rolled,
    SuitcaseMoved,
    SuitcasesSwapped,
    TipPaid,
    TurnPassed,
)
from kofferlift.frontend._words.label import label_of
from kofferlift.frontend._words.language import BLANKS
from kofferlift.frontend._words.seats import isolated, one_line
from kofferlift.frontend._words.voice import Voice

# A sentence is chosen by the kinds of the legal moves, never by the phase, so that it cannot say
# "must" where an option allows a pass.
_STATUS = {
    frozenset({Roll}): "state.roll",
    frozenset({Swap}): "state.swap",
    frozenset({Swap, Pass}): "state.may_swap",
    frozenset({Express, Pass}): "state.express",
    frozenset({RollAgain, Pass}): "state.bonus",
}


def describe_state(voice: Voice, state: State) -> str:
    """Who must do what, or has won."""
    if state.is_over:
        return voice.say("state.over", player=state.winner)
    player, legal = state.to_move, legal_moves(state)
    kinds = frozenset(map(type, legal))
    if kinds in _STATUS:
        return voice.say(_STATUS[kinds], player=player, level=state.lift)
    if kinds == {Ride}:
        stops = (_to(voice, move.to) for move in legal if isinstance(move, Ride))
        return voice.say("state.ride", player=player, pips=state.pips, to=voice.either(stops))
    if kinds == {Place}:
        count = state.returning[player]
        key = "state.restock_last" if count == 1 else "state.restock"
        return voice.say(key, player=player, count=count)
    owners = [move.owner for move in legal if isinstance(move, Load)]
    if len(owners) == 1 and kinds <= {Load, Pass}:
        key = "state.may_load" if Pass in kinds else "state.must_load"
        suitcase = _suitcase(voice, owners[0], player)
        return voice.say(key, player=player, level=state.lift, suitcase=suitcase)
    if kinds == {Load} and player not in owners:
        return voice.say("state.must_pick", player=player, level=state.lift)
    choices = " / ".join(label_of(voice, state, move) for move in legal)
    return voice.say("state.choices", player=player, choices=choices)


def describe_stop(voice: Voice, reason: str, winner: Player | None) -> str:
    """Why a match was stopped, and who won it."""
    key = f"stop.{reason}"
    why = voice.say(key if key in BLANKS else "stop.other", reason=isolated(one_line(reason)))
    return why if winner is None else f"{why} {voice.say('state.over', player=winner)}"


def describe_move(voice: Voice, state: State, move: Move) -> str:
    """What a legal move does."""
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
    """What happened."""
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
    return voice.say("suitcase.own" if owner is player else "suitcase.other", owner=owner)
