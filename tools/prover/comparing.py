"""Comparing the result of a call with the wanted result. This is stricter than `==`."""

import z3

from tools.prover.interpreter import sequences
from tools.prover.interpreter.calls import Outcome
from tools.prover.interpreter.conditions import (
    ALWAYS,
    NEVER,
    Condition,
    both,
    either,
    given,
    negate,
)
from tools.prover.interpreter.paths import RAISED
from tools.prover.interpreter.values import (
    TEXT,
    List,
    Number,
    Record,
    Run,
    Tuple,
    Value,
    integer,
    where,
)


def implies(premise: Condition, conclusion: Condition) -> Condition:
    return either(negate(premise), conclusion)


def same(found: Value, wanted: Value, path: Condition = ALWAYS) -> Condition:
    """Return the condition that two values are equal, and have the same types throughout.

    A wanted `TEXT` matches any string. Sequences are compared at a new unknown index, which stands
    for every index only when the condition is proved. So never use the condition as a premise.
    """
    if found is wanted:
        return ALWAYS
    return where(found, lambda a: where(wanted, lambda b: _same_atoms(a, b, path)))


def _same_atoms(a: Value, b: Value, path: Condition) -> Condition:
    if b is TEXT:
        return given(a is TEXT or type(a) is str)
    if all(isinstance(atom, Number) or type(atom) is int for atom in (a, b)):
        return given(integer(a) == integer(b))
    if type(a) is not type(b):
        return NEVER
    if isinstance(a, Tuple | List) and isinstance(b, Tuple | List):
        return _same_runs(sequences.tidy(a.runs, path), sequences.tidy(b.runs, path), path)
    if isinstance(a, Record) and isinstance(b, Record):
        if a.cls is not b.cls:
            return NEVER
        return both(*(same(a.read(name, path), b.read(name, path), path) for name in b.fields))
    return given(a == b)


def _same_runs(a: list[Run], b: list[Run], path: Condition) -> Condition:
    size = sequences.length(b)
    same_size = given(sequences.length(a) == size)
    if same_size == NEVER or not (a and b):
        return same_size
    if sequences.is_plain(a) and sequences.is_plain(b):
        return both(*(same(x.item, y.item, path) for x, y in zip(a, b, strict=True)))
    index = z3.FreshInt("index")
    items = same(sequences.item_at(a, index), sequences.item_at(b, index), path)
    return both(same_size, implies(both(given(index >= 0), given(index < size)), items))


def lists(found: Value, wanted: list[Run], path: Condition) -> Condition:
    """Do what `same` does, for a tuple of distinct moves. Z3 is quicker without an index."""

    def check(atom: Value) -> Condition:
        if not isinstance(atom, Tuple):
            return NEVER
        seen, demands = [NEVER] * len(wanted), []
        for item, when, times in atom.runs:
            present = both(when, given(times > 0))
            hits = [both(present, same(item, run.item, path)) for run in wanted]
            demands.append(implies(present, both(given(times == 1), either(*hits))))
            for rank, hit in enumerate(hits):
                if hit != NEVER:  # Neither this move nor a later one may have come before.
                    demands.append(negate(both(hit, either(*seen[rank:]))))
            seen = list(map(either, seen, hits))
        for there, run in zip(seen, wanted, strict=True):
            demands += [implies(there, run.when), implies(run.when, there)]
        return both(*demands)

    return where(found, check)


def gives(outcome: Outcome, wanted: Value) -> Condition:
    return both(outcome.returns, same(outcome.value, wanted, outcome.returns))


def raises(outcome: Outcome, wanted: Record) -> Condition:
    """Return the condition that the call raises exactly this class, with these attributes."""
    raised = (error for error in outcome.errors if error.target is RAISED)
    return either(*(both(error.when, same(error.value, wanted, error.when)) for error in raised))
