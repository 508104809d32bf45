"""Claims 1 to 3: `legal_moves`, `apply` and `why_illegal`.

These claims assume that a state holds its fields and the right list of legal moves. Claim 1 shows
that for a state from the constructor or from `checked`, and claim 2 for a state from `apply`.
"""

from collections.abc import Callable
from functools import partial
from typing import TypeAlias

import kofferlift as kl
from docs.spec import model
from docs.spec.logic import Truth, all_of, no
from kofferlift._core.state import checked
from kofferlift._core.table import Table
from tools.prover.claims import mirror
from tools.prover.comparing import gives, lists, raises, same
from tools.prover.goals import Call, Demands, Goal, Trial
from tools.prover.interpreter.calls import Interpreter, Outcome
from tools.prover.interpreter.conditions import ALWAYS, NEVER, Condition
from tools.prover.interpreter.sequences import plain, row
from tools.prover.interpreter.values import TEXT, Record, Tuple, Value, record, where
from tools.spec.solver import any_move, any_state, is_valid

Builder: TypeAlias = Callable[[Call, dict[str, Value]], Value]
"""A way to build a state from its fields."""


def by_constructor(call: Call, fields: dict[str, Value]) -> Value:
    return call(kl.State, **fields)


def by_table(call: Call, fields: dict[str, Value]) -> Value:
    table = record(Table, **fields)
    table.born = ALWAYS  # The table belongs to this run, so `checked` may change it.
    return call(checked, table)


class PastTheConverters(Interpreter):
    converted = (kl.State,)


def listing(build: Builder, players: int) -> Goal:
    unknowns = (any_state(players), ())
    return Goal(is_valid(players), unknowns, partial(_listing, build), PastTheConverters)


def _listing(build: Builder, s: model.State, _: model.Move) -> Trial:
    def script(call: Call) -> Value:
        state = build(call, mirror.fields(s))
        seats = (call(getattr, state, name) for name in ("to_move", "winner"))
        return row([state, call(kl.legal_moves, state), *seats])

    def judge(outcome: Outcome) -> Demands:
        path = outcome.returns
        yield "it raises", path
        state, moves, to_move, winner = _parts(outcome)
        yield "legal_moves is wrong", lists(moves, mirror.legal_moves(s), path)
        yield "to_move is wrong", same(to_move, mirror.seat(s, model.to_move(s)))
        yield "winner is wrong", same(winner, mirror.winner(s))
        yield from _is_state(state, s, path)

    return Trial(script, judge, partial(mirror.case, s))


def _parts(outcome: Outcome) -> list[Value]:
    assert isinstance(outcome.value, Tuple)  # The script has made it.
    return plain(outcome.value.runs)


def _is_state(found: Value, s: model.State, path: Condition) -> Demands:
    def holds(name: str, test: Callable[[Value], Condition]) -> Condition:
        return where(
            found, lambda it: test(it.read(name, path)) if isinstance(it, Record) else NEVER
        )

    yield "the result is no State", same(found, record(kl.State))
    for name, wanted in mirror.fields(s).items():
        yield f"the result is wrong in {name}", holds(name, partial(same, wanted=wanted, path=path))
    listed = partial(lists, wanted=mirror.legal_moves(s), path=path)
    yield "the result has the wrong legal moves", holds("_legal", listed)


def with_legal_move(kind: str, players: int) -> tuple[Truth, tuple[model.State, model.Move]]:
    """Return the premise that an unknown move is legal in an unknown valid state, and those two."""
    s, move = any_state(players), any_move(kind)
    return all_of(is_valid(players), model.legal(s, move)), (s, move)


def legal_move(kind: str, players: int) -> Goal:
    return Goal(*with_legal_move(kind, players), _legal_move)


def _legal_move(s: model.State, move: model.Move) -> Trial:
    def script(call: Call) -> Value:
        given = mirror.state(s), mirror.move(move)
        return row([call(kl.why_illegal, *given), call(kl.apply, *given)])

    def judge(outcome: Outcome) -> Demands:
        yield "it raises", outcome.returns
        objection, following = _parts(outcome)
        yield "why_illegal objects", same(objection, None)
        yield from _is_state(following, model.step(s, move), outcome.returns)

    return Trial(script, judge, partial(mirror.case, s, move))


def illegal_move(function: object, kind: str, players: int) -> Goal:
    """Return the goal that `function` (`apply` or `why_illegal`) refuses an illegal move."""
    s, move = any_state(players), any_move(kind)
    premise = all_of(is_valid(players), mirror.can_be_made(move), no(model.legal(s, move)))
    return Goal(premise, (s, move), partial(_illegal_move, function))


def _illegal_move(function: object, s: model.State, move: model.Move) -> Trial:
    state, tried = mirror.state(s), mirror.move(move)
    violation = mirror.first_that(
        (holds, record(kl.Violation, rule=name.split()[0], code=name.split()[1], message=TEXT))
        for name, holds in model.objections(s, move).items()
    )

    def judge(outcome: Outcome) -> Demands:
        if function is kl.why_illegal:
            yield "why_illegal lacks the model's rule and code", gives(outcome, violation)
        else:
            error = record(kl.IllegalMoveError, state=state, move=tried, violation=violation)
            yield "apply does not raise with the model's rule and code", raises(outcome, error)

    return Trial(lambda call: call(function, state, tried), judge, partial(mirror.case, s, move))
