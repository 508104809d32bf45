"""Claim 5: played one by one on the old state, a move's events give the model's next state."""

from collections.abc import Iterator
from itertools import product

import kofferlift as kl
from docs.spec import model
from docs.spec.logic import Int
from kofferlift import frontend as fe
from tools.prover.claims import mirror
from tools.prover.claims.core import with_legal_move
from tools.prover.comparing import implies, same
from tools.prover.goals import Call, Demands, Goal, Trial
from tools.prover.interpreter.admission import admit
from tools.prover.interpreter.calls import Outcome
from tools.prover.interpreter.conditions import (
    ALWAYS,
    NEVER,
    Condition,
    both,
    either,
    given,
    negate,
    pick,
)
from tools.prover.interpreter.sequences import tidy, total
from tools.prover.interpreter.values import Record, Tuple, Value, cases, merge, number

_LIFT, _DELIVERED, _RETURNING = map(fe.Spot, ("lift", "delivered", "returning"))
_FLOORS = {level: fe.Spot("floor", level) for level in model.FLOORS}


def account(kind: str, players: int) -> Goal:
    return Goal(*with_legal_move(kind, players), _trial)


def _trial(s: model.State, move: model.Move) -> Trial:
    def judge(outcome: Outcome) -> Demands:
        yield "it raises", outcome.returns
        if not isinstance(outcome.value, Tuple):
            yield "events gives no tuple", NEVER
            return
        board = _Board(s, move, outcome.returns)
        for item, when, times in tidy(outcome.value.runs, outcome.returns):
            for chosen, event in cases(item):
                board.follow(event, both(when, chosen, given(times > 0)), times)
        yield "an event cannot happen on the board as it then is", both(*board.demands)
        yield "the events do not lead to the next state", both(*board.shows(model.step(s, move)))

    def script(call: Call) -> Value:
        return call(fe.events, mirror.state(s), mirror.move(move))

    return Trial(script, judge, lambda: mirror.case(s, move))


def _piles(s: model.State) -> dict[fe.Spot, list[Int]]:
    on_floors = {spot: s.floors[level] for level, spot in _FLOORS.items()}
    piles = on_floors | {_LIFT: s.cargo, _DELIVERED: s.delivered, _RETURNING: s.returning}
    return {spot: list(counts) for spot, counts in piles.items()}


class _Board:
    """What a frontend draws. `demands` says that each event could happen, and changed something."""

    def __init__(self, s: model.State, move: model.Move, path: Condition) -> None:
        self.seats, self.path = list(kl.Player)[: s.rules.players], path
        self.piles, self.tips = _piles(s), list(s.tips)
        self.lift, self.turn = number(s.lift), mirror.seat(s, s.turn)
        self.winner: Value = None
        self.face = mirror.move(move).read("face", ALWAYS) if move[0] == "roll" else None
        self.demands: list[Condition] = []

    def follow(self, event: Value, now: Condition, times: Int) -> None:
        def field(name: str) -> Value:
            return event.read(name, self.path) if isinstance(event, Record) else None

        def update(old: Value, new: Value) -> Value:
            return merge([(now, new), (negate(now), old)])

        def is_seat(name: str) -> Condition:
            return either(*(same(field(name), seat) for seat in self.seats))

        needs = [given(times == 1)]
        match event.cls if isinstance(event, Record) else None:
            case fe.Rolled:
                needs += [same(field("player"), self.turn), same(field("face"), self.face)]
                needs += [negate(same(self.face, None))]
                self.face = update(self.face, None)
            case fe.LiftMoved:
                needs += [
                    same(field("source"), self.lift),
                    negate(same(field("target"), self.lift)),
                ]
                needs += [either(*(same(field("target"), level) for level in (0, *_FLOORS)))]
                self.lift = update(self.lift, field("target"))
            case fe.SuitcaseMoved:
                ways = []
                for a, b, is_open in self._ways():
                    way = both(same(field("source"), admit(a)), same(field("target"), admit(b)))
                    self._carry(field("owner"), a, b, both(now, way), times)
                    ways.append(both(way, is_open))
                needs = [is_seat("owner"), either(*ways)]  # Only this event may repeat.
            case fe.SuitcasesSwapped:
                needs += [same(field("level"), self.lift), is_seat("take"), is_seat("put_back")]
                needs += [negate(same(self.lift, kl.RECEPTION))]
                for level, floor in _FLOORS.items():
                    here = both(now, same(self.lift, level))
                    self._carry(field("take"), floor, _LIFT, here, 1)
                    self._carry(field("put_back"), _LIFT, floor, here, 1)
            case fe.TipPaid:
                needs += [is_seat("owner")]
                for seat in self.seats:
                    paid = pick(both(now, same(field("owner"), seat)), 1, 0)
                    self.tips[seat] = total([self.tips[seat], paid])
            case fe.TurnPassed:
                needs += [is_seat("to"), negate(same(field("to"), self.turn))]
                self.turn = update(self.turn, field("to"))
            case fe.GameWon:
                needs += [is_seat("winner"), same(self.winner, None)]
                self.winner = update(self.winner, field("winner"))
            case _:
                needs = [NEVER]
        self.demands.append(implies(now, both(*needs)))

    def _ways(self) -> Iterator[tuple[fe.Spot, fe.Spot, Condition]]:
        """From where to where a suitcase can go, and when."""
        for level, floor in _FLOORS.items():
            yield floor, _LIFT, same(self.lift, level)
            yield _RETURNING, floor, ALWAYS
        yield _LIFT, _DELIVERED, same(self.lift, kl.RECEPTION)
        yield _DELIVERED, _RETURNING, ALWAYS

    def _carry(
        self, owner: Value, source: fe.Spot, target: fe.Spot, now: Condition, times: Int
    ) -> None:
        for seat in self.seats:
            if (moves := both(now, same(owner, seat))) != NEVER:
                self.demands.append(implies(moves, given(self.piles[source][seat] >= times)))
                self.piles[source][seat] -= pick(moves, times, 0)
                self.piles[target][seat] += pick(moves, times, 0)

    def shows(self, t: model.State) -> Iterator[Condition]:
        for (spot, counts), seat in product(_piles(t).items(), self.seats):
            yield given(self.piles[spot][seat] == counts[seat])
        for seat in self.seats:
            yield given(self.tips[seat] == t.tips[seat])
        yield same(self.winner, mirror.winner(t))
        yield same(self.lift, number(t.lift))
        yield same(self.turn, mirror.seat(t, t.turn))
        yield same(self.face, None)
