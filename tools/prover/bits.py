"""Asking Z3 about integers that are taken apart into bits.

Each term becomes a vector of bits that is wide enough for every value that it can have. So nothing
wraps round, and `&`, `|`, `^`, `<<` and `>>` mean what they mean in Python.
"""

import operator
from collections.abc import Mapping
from functools import reduce
from itertools import product
from typing import Any, NamedTuple

import z3

from docs.spec.logic import Int, Truth, all_of, no, within
from tools.prover.interpreter.operators import ON_BITS, Operator
from tools.spec.solver import solve

_ARITHMETIC: dict[int, Operator] = {
    z3.Z3_OP_ADD: operator.add,
    z3.Z3_OP_SUB: operator.sub,
    z3.Z3_OP_MUL: operator.mul,
    z3.Z3_OP_IDIV: operator.floordiv,
    z3.Z3_OP_MOD: operator.mod,
}
_COMPARISONS: dict[int, Operator] = {
    z3.Z3_OP_EQ: operator.eq,
    z3.Z3_OP_DISTINCT: operator.ne,
    z3.Z3_OP_LT: operator.lt,
    z3.Z3_OP_LE: operator.le,
    z3.Z3_OP_GT: operator.gt,
    z3.Z3_OP_GE: operator.ge,
}
_ON_BITS = {function.name(): op for op, function in ON_BITS.items()}


class _Word(NamedTuple):
    """A signed vector of bits, whose value is from `low` to `high`."""

    bits: Any
    low: int
    high: int

    def sized(self, width: int) -> Any:
        """Return the value in `width` bits. If it does not fit, return its lowest bits."""
        have = self.bits.size()
        if have > width:
            return z3.Extract(width - 1, 0, self.bits)
        return self.bits if have == width else z3.SignExt(width - have, self.bits)


def _width(*numbers: int) -> int:
    return max(number.bit_length() for number in numbers) + 1


def _word(bits: Any, low: int, high: int) -> _Word:
    return _Word(_Word(bits, low, high).sized(_width(low, high)), low, high)


def _calculate(op: Operator, a: _Word, b: _Word) -> _Word:
    if op in (operator.lshift, operator.rshift) and not 0 <= b.low <= b.high < 64:
        b = _Word(z3.ZeroExt(1, b.sized(6)), 0, 63)  # Any other shift counts as an overflow.
    if op in (operator.floordiv, operator.mod) and not 0 < b.low == b.high:
        raise NotImplementedError("a divisor that is not a known positive number")
    if op is operator.mod:
        ends = [0, b.high - 1]
    elif op is operator.and_ and (a.low >= 0 or b.low >= 0):
        ends = [0, min(word.high for word in (a, b) if word.low >= 0)]
    elif op in (operator.and_, operator.or_, operator.xor):
        beyond = 2 ** (_width(*a[1:], *b[1:]) - 1)
        ends = [-beyond if min(a.low, b.low) < 0 else 0, beyond - 1]
    else:  # These are monotonic in each argument.
        ends = [op(x, y) for x, y in product(a[1:], b[1:])]
    width = _width(*ends, *a[1:], *b[1:]) + (op is operator.floordiv)
    x, y = a.sized(width), b.sized(width)
    return _word((x - x % y) / y if op is operator.floordiv else op(x, y), min(ends), max(ends))


class Bits:
    """A solver for conditions on unknowns that lie within `ranges`, as `premise` must ensure."""

    def __init__(self, premise: Truth, ranges: Mapping[Int, range]) -> None:
        inside = all_of(*(within(r[0], unknown, r[-1]) for unknown, r in ranges.items()))
        if solve(premise, no(inside)) is not None:
            raise ValueError("the premise allows a number outside its range")
        self._words = {}
        self._limits = []
        self._done: dict[int, tuple[Any, Any]] = {}
        for unknown, r in ranges.items():
            word = _Word(z3.BitVec(f"{unknown} as bits", _width(r[0], r[-1])), r[0], r[-1])
            if r[0] >= 0:
                word = word._replace(bits=z3.ZeroExt(1, word.sized(r[-1].bit_length())))
            self._words[unknown] = word
            self._limits.append(within(r[0], word.bits, r[-1]))
            self._done[unknown.get_id()] = unknown, word
        self._flags: list[Truth] = []

    def solve(self, *conditions: Truth) -> Any:
        """Return integer values of the unknowns that meet the conditions, or `None`."""
        found = solve(*self._limits, *map(self._translate, conditions), logic="QF_BV")
        if found is None:
            return None
        numbers = (n == found.eval(w.bits, True).as_signed_long() for n, w in self._words.items())
        return solve(*numbers, *(flag == found.eval(flag, True) for flag in self._flags))

    def _translate(self, root: Any) -> Any:
        todo = [(root, root.children())]
        while todo:  # A term can be nested too deeply for recursion.
            term, children = todo[-1]
            if waiting := [c for c in children if c.get_id() not in self._done]:
                todo += [(child, child.children()) for child in waiting]
                continue
            todo.pop()
            if term.get_id() not in self._done:
                parts = [self._done[child.get_id()][1] for child in children]
                self._done[term.get_id()] = term, self._build(term, parts)
        return self._done[root.get_id()][1]

    def _build(self, term: Any, parts: list[Any]) -> Any:
        function = term.decl()
        kind = function.kind()
        if not any(isinstance(part, _Word) for part in parts) and z3.is_bool(term):
            if kind == z3.Z3_OP_UNINTERPRETED:
                self._flags.append(term)
            return function(*parts) if parts else term
        if kind == z3.Z3_OP_ANUM:
            return _Word(z3.BitVecVal(n := term.as_long(), _width(n)), n, n)
        if kind == z3.Z3_OP_ITE:
            condition, a, b = parts
            width = _width(*a[1:], *b[1:])
            bits = z3.If(condition, a.sized(width), b.sized(width))
            return _Word(bits, min(a.low, b.low), max(a.high, b.high))
        if kind in _COMPARISONS:
            a, b = parts
            if a.high < b.low or b.high < a.low:
                return z3.BoolVal(_COMPARISONS[kind](a.low, b.low))
            width = _width(*a[1:], *b[1:])
            return _COMPARISONS[kind](a.sized(width), b.sized(width))
        if kind == z3.Z3_OP_UMINUS:
            return _calculate(operator.mul, _Word(z3.BitVecVal(-1, 2), -1, -1), *parts)
        op = _ARITHMETIC.get(kind) or _ON_BITS[function.name()]
        return reduce(lambda a, b: _calculate(op, a, b), parts)
