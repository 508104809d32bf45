"""Conditions on the unknowns, in a form that shows plain contradictions without asking Z3.

A condition is a set of facts that all hold. A fact is a number, and `-fact` is its opposite. It
stands for a Z3 term, or for another condition. On a path where the condition `a` holds, the
condition `b` can therefore be shortened to the set difference `b - a`.
"""

from functools import cache
from typing import TypeAlias

import z3

from docs.spec.logic import Int, Truth

Condition: TypeAlias = frozenset[int]

ALWAYS: Condition = frozenset()
NEVER: Condition = frozenset({0})  # 0 is its own opposite.

_facts: dict[int | Condition, int] = {}  # The key is a Z3 term's id, or a condition.
_terms: dict[int, Truth] = {0: z3.BoolVal(False)}
_parts: dict[int, Condition] = {}


def given(term: Truth) -> Condition:
    """Return the condition that a Z3 term, or a `bool`, is true."""
    if isinstance(term, bool):
        return ALWAYS if term else NEVER
    fact = _facts.setdefault(term.get_id(), len(_facts) + 1)
    _terms[fact] = term  # Keeping the term also stops Z3 from reusing its id.
    return frozenset({fact})


def both(*conditions: Condition) -> Condition:
    facts = ALWAYS.union(*conditions)
    for fact in facts:
        if fact <= 0 and (-fact in facts or (-fact in _parts and _parts[-fact] <= facts)):
            return NEVER
    return facts


def negate(condition: Condition) -> Condition:
    if condition in (ALWAYS, NEVER):
        return NEVER if condition == ALWAYS else ALWAYS
    if len(condition) == 1:
        (fact,) = condition
        return _parts.get(-fact, frozenset({-fact}))
    fact = _facts.setdefault(condition, len(_facts) + 1)
    _parts[fact] = condition
    return frozenset({-fact})


def either(*conditions: Condition) -> Condition:
    possible = [condition for condition in conditions if condition != NEVER]
    if len(possible) < 2:
        return possible[0] if possible else NEVER
    common = frozenset.intersection(*possible)
    return both(common, negate(both(*(negate(condition - common) for condition in possible))))


def pick(condition: Condition, a: Int, b: Int) -> Int:
    """Return the number `a` where the condition holds, and `b` elsewhere."""
    if condition == ALWAYS or a is b:
        return a
    return b if condition == NEVER else z3.If(term_of(condition), a, b)


@cache
def term_of(condition: Condition) -> Truth:
    """Return the condition as a Z3 term."""
    if len(condition) == 1:
        (fact,) = condition
        if fact >= 0:
            return _terms[fact]
        return z3.Not(term_of(negate(condition)))
    # This is `z3.And`, which would spend most of the prover's time on checking its arguments.
    asts = [term_of(frozenset({fact})).as_ast() for fact in sorted(condition)]
    return z3.BoolRef(z3.Z3_mk_and(z3.main_ctx().ref(), len(asts), (z3.Ast * len(asts))(*asts)))
