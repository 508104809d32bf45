"""Unknown states and moves, and how to ask Z3 about them."""

from collections.abc import Iterable
from functools import cache
from types import ModuleType
from typing import Any

import z3

from docs.spec import model
from docs.spec.logic import Counts, Truth
from tools.spec.translate import make_rules

PLAYERS = (2, 3, 4)
KINDS = {move[0]: len(move) - 1 for move in model.MOVES}
"""Each kind of move, with the number of its arguments."""

EFFORT = 1_000_000_000
"""The limit for one question. It counts Z3's steps, so a slow machine gives the same answer."""


class UndecidedError(Exception):
    """Z3 answered "unknown", which proves nothing."""


@cache
def any_state(players: int) -> model.State:
    """A state whose every field, and every option but `players`, is unknown and unbounded."""

    def counts(name: str) -> Counts:
        return tuple(z3.IntVector(name, players))

    options = {
        name: z3.Bool(name) if isinstance(default, bool) else z3.Int(name)
        for name, default in make_rules()._asdict().items()
    }
    options |= {"players": players, "bonus": tuple(z3.BoolVector("bonus", 11))}
    return model.State(
        rules=model.Rules(**options),
        floors=tuple(counts(f"floor{level}") for level in range(11)),
        cargo=counts("cargo"),
        delivered=counts("delivered"),
        returning=counts("returning"),
        tips=counts("tips"),
        **{name: z3.Int(name) for name in ("lift", "turn", "phase", "pips", "next_roll")},
        trail={},
    )


def any_move(kind: str) -> model.Move:
    return (kind, *z3.IntVector(kind, KINDS[kind]))


@cache
def is_valid(players: int, m: ModuleType = model) -> Truth:
    """The condition that `any_state` is valid. Cached, like `after`: terms are slow to build."""
    return m.valid(any_state(players))


@cache
def after(players: int, kind: str, m: ModuleType = model) -> model.State:
    """`any_state` after `any_move`."""
    following: model.State = m.step(any_state(players), any_move(kind))
    return following


def solve(*conditions: Truth, wishes: Iterable[Truth] = (), logic: str = "") -> z3.ModelRef | None:
    """Return an assignment that meets the conditions, or `None` if there is none.

    `wishes` are optional conditions. Whenever some of them conflict, the last of those is dropped.
    """
    solver = z3.SolverFor(logic) if logic else z3.SimpleSolver()
    solver.set(rlimit=EFFORT)
    solver.add(*conditions)
    wanted = {wish.get_id(): wish for wish in wishes}
    while (answer := solver.check(*wanted.values())) == z3.unsat:
        conflict = {wish.get_id() for wish in solver.unsat_core()}
        if not conflict:
            return None
        del wanted[next(key for key in reversed(wanted) if key in conflict)]
    if answer != z3.sat:
        raise UndecidedError(f"Z3 gave no answer: {solver.reason_unknown()}")
    return solver.model()


def value(term: Any, assignment: z3.ModelRef) -> Any:
    """The Python value of a term, or of a state or a move made of terms."""
    if isinstance(term, dict):
        return {name: True for name, taken in term.items() if value(taken, assignment)}
    if isinstance(term, tuple):
        return getattr(term, "_make", tuple)(value(field, assignment) for field in term)
    if z3.is_expr(term):
        return assignment.eval(term, model_completion=True).py_value()
    return term
