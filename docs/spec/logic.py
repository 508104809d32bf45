"""The operations of the model. Each takes Python values, Z3 terms or a mixture of the two."""

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias, TypeVar

import z3

# Z3 ships no types, so these two aliases only document what a value is.
Int: TypeAlias = Any
"""An `int`, or a Z3 term for one."""
Truth: TypeAlias = Any
"""A `bool`, or a Z3 term for one."""
Counts: TypeAlias = tuple[Int, ...]

_State = TypeVar("_State")


def no(condition: Truth) -> Truth:
    return not condition if isinstance(condition, bool) else z3.Not(condition)


def all_of(*conditions: Truth) -> Truth:
    undecided = [c for c in conditions if c is not True]
    if any(c is False for c in undecided):
        return False
    return z3.And(undecided) if undecided else True


def any_of(*conditions: Truth) -> Truth:
    undecided = [c for c in conditions if c is not False]
    if any(c is True for c in undecided):
        return True
    return z3.Or(undecided) if undecided else False


def implies(premise: Truth, *conclusions: Truth) -> Truth:
    return any_of(no(premise), all_of(*conclusions))


def within(low: Int, value: Int, high: Int) -> Truth:
    return all_of(low <= value, value <= high)


def among(value: Int, *choices: Int) -> Truth:
    return any_of(*(value == choice for choice in choices))


def ite(condition: Truth, a: Any, b: Any) -> Any:
    """Return `a` if the condition holds, else `b`. Tuples and dicts are merged item by item."""
    if isinstance(condition, bool):
        return a if condition else b
    if a is b:
        return a
    if isinstance(a, dict):
        return {name: ite(condition, a.get(name, False), b.get(name, False)) for name in a | b}
    if isinstance(a, tuple):
        fields = [ite(condition, x, y) for x, y in zip(a, b, strict=True)]
        return getattr(a, "_make", tuple)(fields)
    return z3.If(condition, a, b)


def at(values: Sequence[Any], index: Int, outside: Any = 0) -> Any:
    """`values[index]`, or `outside` if there is no such place."""
    if isinstance(index, int):
        return values[index] if 0 <= index < len(values) else outside
    for i, value in enumerate(values):
        outside = ite(index == i, value, outside)
    return outside


def add(counts: Counts, index: Int, amount: Int) -> Counts:
    """`counts`, with `amount` more at `index`."""
    return tuple(ite(index == i, count + amount, count) for i, count in enumerate(counts))


def first(state: Any, *clauses: tuple[str, Truth, Callable[[Any], _State]]) -> _State:
    """Apply the first clause `(name, condition, effect)` that fits, and note it in the trail.

    The last clause must fit whenever no other does, so its condition is `True`.
    """
    (name, condition, effect), *others = clauses
    if condition is False:
        return first(state, *others)
    result = effect(state._replace(trail=state.trail | {name: True}))
    if condition is not True:
        result = ite(condition, result, first(state, *others))
    return result
