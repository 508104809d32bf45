"""Comparisons and arithmetic."""

import operator
from collections.abc import Callable
from enum import Enum
from typing import Any

import attrs
import z3

from docs.spec.logic import Int
from tools.prover.interpreter import sequences
from tools.prover.interpreter.admission import is_generated
from tools.prover.interpreter.conditions import ALWAYS, NEVER, Condition, both, given, pick
from tools.prover.interpreter.paths import Paths
from tools.prover.interpreter.values import (
    TEXT,
    Lazy,
    List,
    Lookup,
    Method,
    Number,
    Opaque,
    Record,
    Run,
    Tuple,
    UnsupportedError,
    Value,
    boolean,
    class_of,
    integer,
    number,
    where,
)

Operator = Callable[[Any, Any], Any]

WORD = range(-(2**63), 2**63)
ON_BITS = {
    op: z3.Function(op.__name__, z3.IntSort(), z3.IntSort(), z3.IntSort())
    for op in (operator.and_, operator.or_, operator.xor, operator.lshift, operator.rshift)
}
"""Z3's integers lack these operators. `tools.prover.bits` gives them their meaning."""


def inside(term: Int, limits: range) -> Condition:
    return both(given(term >= limits.start), given(term < limits.stop))


class Operators(Paths):
    on_machine = False
    """Whether integers are machine words, so that a result beyond 64 bits is an overflow."""

    def equal(self, a: Value, b: Value) -> Condition:
        return where(a, lambda x: where(b, lambda y: self._equal(x, y)))

    def _equal(self, a: Value, b: Value) -> Condition:
        if any(isinstance(atom, Opaque | Lookup | Lazy | Method) for atom in (a, b)):
            raise UnsupportedError("== of such values")
        if isinstance(a, int | Number) and isinstance(b, int | Number):
            return given(integer(a) == integer(b))
        if isinstance(a, Record) or isinstance(b, Record):
            return self._equal_records(a, b)
        if isinstance(a, Tuple | List) and isinstance(b, Tuple | List):
            if class_of(a) is not class_of(b):
                return NEVER
            runs, fixed = sequences.tidy(a.runs, self.path), sequences.tidy(b.runs, self.path)
            if not sequences.is_plain(fixed):
                runs, fixed = fixed, runs
            items = sequences.plain(fixed)
            if (same := given(sequences.length(runs) == len(items))) == NEVER:
                return NEVER
            pairs = ((sequences.item_at(runs, i), item) for i, item in enumerate(items))
            return both(same, *(self.equal(x, y) for x, y in pairs))
        if all(x is None or isinstance(x, int | str) or type(x) is type for x in (a, b)):
            return given(a == b)
        if class_of(a) is class_of(b) or not any(x is None for x in (a, b)):
            raise UnsupportedError(f"== of {class_of(a).__name__} and {class_of(b).__name__}")
        return NEVER

    def _equal_records(self, a: Value, b: Value) -> Condition:
        """Compare as attrs does: the classes must be the same, and the fields equal."""
        for cls in (atom.cls for atom in (a, b) if isinstance(atom, Record)):
            unequal: object = cls.__ne__
            usual = unequal is object.__ne__ or is_generated(unequal)
            if not (usual and is_generated(cls.__eq__) and "__eq__" in vars(cls)):
                raise UnsupportedError(f"== of {cls.__name__}")
        if not (isinstance(a, Record) and isinstance(b, Record) and a.cls is b.cls):
            return NEVER
        fields = [field for field in attrs.fields(a.cls) if field.eq]
        if any(field.eq_key for field in fields):
            raise UnsupportedError(f"== of {a.cls.__name__}")
        pairs = ((a.read(f.name, self.path), b.read(f.name, self.path)) for f in fields)
        return both(*(self.equal(x, y) for x, y in pairs))

    def identical(self, a: Value, b: Value) -> Condition:
        return where(a, lambda x: where(b, lambda y: self._identical(x, y)))

    def _identical(self, a: Value, b: Value) -> Condition:
        if class_of(a) is not class_of(b):
            return NEVER
        made = any(isinstance(x, List | Record) and x.born is not None for x in (a, b))
        if made or a is None or isinstance(a, bool | Enum | type):
            return given(a is b)
        # Equal values may be one object or two, so a proof must hold either way.
        self.effects.append((self.path, None))
        return both(self._equal(a, b), given(z3.FreshBool("is")))

    def order(self, op: Operator, a: Value, b: Value) -> Value:
        def compare(x: Value, y: Value) -> Value:
            if x is None or y is None:
                self.crash(TypeError)
            return boolean(given(op(integer(x), integer(y))))

        return self.each(a, lambda x: self.each(b, lambda y: compare(x, y)))

    def calculate(self, op: Operator, a: Value, b: Value) -> Value:
        return self.each(a, lambda x: self.each(b, lambda y: self._calculate(op, x, y)))

    def _calculate(self, op: Operator, a: Value, b: Value) -> Value:
        if a is None or b is None:
            self.crash(TypeError)
        if op is operator.add and class_of(a) is class_of(b) is str:
            return TEXT if a is TEXT or b is TEXT else op(a, b)
        if isinstance(a, Tuple | List):
            runs = sequences.tidy(a.runs, self.path)
            if op is operator.add and isinstance(b, Tuple | List) and class_of(a) is class_of(b):
                return self.like(a, runs + b.runs)
            if op is operator.mul and len(runs) == 1:
                (item,), times = sequences.plain(runs), integer(b)
                return self.like(a, [Run(item, ALWAYS, pick(given(times > 0), times, 0))])
        x, y = integer(a), integer(b)
        if op in (operator.floordiv, operator.mod) and not (isinstance(y, int) and y > 0):
            raise UnsupportedError("a divisor that is not a known positive number")
        if op in (operator.lshift, operator.rshift):
            if self.on_machine:
                self.require(inside(y, range(64)), OverflowError)
            self.require(given(y >= 0), ValueError)
        if isinstance(x, int) and isinstance(y, int):
            result = op(a, b)  # Using `a` and `b` keeps `True & True` a boolean.
        elif op not in ON_BITS:
            result = x / y if op is operator.floordiv else op(x, y)  # Z3's `/` rounds down.
        elif self.on_machine:
            result = ON_BITS[op](x, y)
        else:
            raise UnsupportedError("the bits of an unknown number")
        if self.on_machine:
            self.require(inside(result, WORD), OverflowError)
        return number(result)

    def like(self, sequence: Value, runs: list[Run]) -> Value:
        """Return a new tuple if `sequence` is a tuple, and otherwise a new list."""
        runs = sequences.tidy(runs, self.path)
        if class_of(sequence) not in (tuple, list):
            raise UnsupportedError(f"this use of a {class_of(sequence).__name__}")
        return Tuple(runs) if isinstance(sequence, Tuple) else List(runs, self.path)
