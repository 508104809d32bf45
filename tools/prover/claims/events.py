"""Claim 5: `events` returns exactly the model's events, in the model's order."""

import kofferlift as kl
from docs.spec import model
from docs.spec.logic import Int
from kofferlift import frontend as fe
from tools.prover.claims import mirror
from tools.prover.claims.core import with_legal_move
from tools.prover.comparing import gives
from tools.prover.goals import Call, Demands, Goal, Trial
from tools.prover.interpreter.calls import Outcome
from tools.prover.interpreter.conditions import ALWAYS
from tools.prover.interpreter.values import Run, Tuple, Value, number, record
from tools.spec.translate import AREAS


def story(kind: str, players: int) -> Goal:
    return Goal(*with_legal_move(kind, players), _trial)


def _trial(s: model.State, move: model.Move) -> Trial:
    told = model.events(s, move, model.step(s, move))
    wanted = Tuple([Run(_event(s, event), ALWAYS, times) for times, event in told])

    def script(call: Call) -> Value:
        return call(fe.events, mirror.state(s), mirror.move(move))

    def judge(outcome: Outcome) -> Demands:
        yield "it raises", outcome.returns
        yield "the events are not the model's", gives(outcome, wanted)

    return Trial(script, judge, lambda: mirror.case(s, move))


def _event(s: model.State, event: model.Event) -> Value:
    """Return the library's value for an event of the model."""

    def seat(term: Int) -> Value:
        return mirror.seat(s, term)

    match event:
        case "rolled", player, face:
            return record(fe.Rolled, player=seat(player), face=mirror.member(face, kl.Face, 1))
        case "lift_moved", source, target:
            return record(fe.LiftMoved, source=number(source), target=number(target))
        case "suitcase_moved", owner, source, target:
            spots = {"source": _spot(source), "target": _spot(target)}
            return record(fe.SuitcaseMoved, owner=seat(owner), **spots)
        case "suitcases_swapped", level, out, take:
            colours = {"put_back": seat(out), "take": seat(take)}
            return record(fe.SuitcasesSwapped, level=number(level), **colours)
        case "tip_paid", owner:
            return record(fe.TipPaid, owner=seat(owner))
        case "game_won", winner:
            return record(fe.GameWon, winner=seat(winner))
        case "turn_passed", to:
            return record(fe.TurnPassed, to=seat(to))
    raise ValueError(event)


def _spot(place: Int) -> Value:
    if isinstance(place, int) and place in AREAS:
        return record(fe.Spot, area=fe.Area(AREAS[place]), level=None)
    return record(fe.Spot, area=fe.Area.FLOOR, level=number(place))
