"""The interpreter foresees what CPython does: on each construct, random programs and the core."""

import operator
import random
from itertools import product
from textwrap import dedent

import pytest
import z3

import kofferlift as kl
from docs.spec import model
from kofferlift.frontend import events
from tests.prover.support import (
    PREMISE,
    A,
    B,
    disagreements,
    holds,
    interpret,
    load,
    matches,
    on_unknowns,
)
from tools.prover.bits import Bits
from tools.prover.claims import mirror
from tools.prover.claims.core import PastTheConverters
from tools.prover.goals import really
from tools.prover.interpreter.conditions import ALWAYS, NEVER, both, either, given, negate, term_of
from tools.prover.interpreter.operators import ON_BITS
from tools.prover.interpreter.paths import RefusedError
from tools.spec.solver import solve
from tools.spec.vectors import question, stored

HEADER = """
from enum import IntEnum, StrEnum
from functools import lru_cache
from types import MappingProxyType
import attrs

class Coin(IntEnum):
    HEADS = 0
    TAILS = 1
    def __bool__(self): return True
    def __str__(self): return self.name.lower() if self.value else "heads"

class Word(StrEnum):
    YES = "yes"

@attrs.frozen
class Pair:
    x: int
    y: int = 7
    @property
    def gap(self): return self.y - self.x

@attrs.define(init=False)
class Box:
    x: int
    y: int

class Fault(ValueError):
    def __init__(self, n):
        super().__init__("no")
        self.n = n

COINS, ROW, PAIRS = tuple(Coin), (5, 6, 7), frozenset({(0, 1), (2,), ()})
TABLE = MappingProxyType({0: "zero", 1: Coin.TAILS, None: (), 3: Pair(1)})

@lru_cache
def twice(n: int) -> int: return 2 * n

def upto(n):
    for i in range(3):
        if i >= n: return
        yield i

def scaled(x, /, by=3, *, plus=0): return x * by + plus
"""

BODIES = [
    "return a + b, a - b, a * b, -a, a // 2, a % 3, divmod(a, 2), max(a, b), min(a, True)",
    "return a < b, a <= b, a > b, a >= b, a == b, a != b, 0 <= a < b <= 2, not a",
    "return a and b, a or b, a and b or None, (a > 0) & (b > 0), (a > 0) + (b > 0), 6 >> (a > 0)",
    "x = a if b else None\nreturn x is None, x is not None, x == 1, x in range(2), bool(x)",
    "return (a if b else None) + 1",
    "return (a if b else None) < 1",
    "return ROW[a], range(2, 9, 2)[b]",
    "return ROW[a:b], ROW[a:], ROW[:b], [*ROW[:a], 1][b:]",
    "return ((1,) * a + (2,) * b)[1:-1], len((1,) * a), ((1,) * a + (2,) * b)[-2]",
    "t = (1,) * a + (2,) * b\nreturn t.count(2), t.index(2), t == (1, 2), t != [1, 2], 1 in t",
    "return sorted((COINS[1],) * a + (COINS[b], COINS[0])), sorted([])",
    "return TABLE[a if b else None], [*TABLE], [*TABLE.items()][a], [*TABLE.values()][b]",
    "return a in TABLE, (a, b) in PAIRS, ROW[:a] not in PAIRS, (2,) * a in PAIRS",
    """
    d = {**{f'k{i}': a + i for i in range(2)}, 'k0': b}
    return [*d.items()], sum(d.values()), [*d]
    """,
    "c = COINS[a]\nreturn bool(c), c == 0, c is Coin.HEADS, int(c), c + 1, type(c), list(Coin)",
    "return str(COINS[a]), f'{Word.YES} {b}', str(None), Word.YES == 'yes', 'a' + 'b'",
    "return ', '.join(map(str, ROW[:a])), '-'.join([b] * b)",
    "return isinstance(a or None, int), isinstance(COINS[b], (str, Coin)), type(a > b)",
    "p = Pair(a, y=b)\nreturn p, p.gap, p == Pair(1, 2), p != a, Pair(b), getattr(p, 'x'), not p",
    "box = Box()\nif a: box.x = b\nbox.x += 1\nreturn box.x",
    "box = Box()\nobject.__setattr__(box, 'y', a)\nreturn box.y, box is box, box is Box()",
    "return Pair(a).z if b else 0",
    "if a: x = 1\nif b: return x\nreturn None",
    "x, *y, z = ROW[:a] + (b,)\nreturn x, y, z",
    "x, (y, z) = 1, ROW[a:]\nx, y = y, x\nreturn x, y, z",
    "i = 0\nxs = [1, 2, 3]\ni, xs[i] = a, b\nxs[b] -= 1\nreturn xs",
    """
    xs = []
    for i in range(4):
     if i == a: continue
     if i == b: break
     xs.append(i)
    else: xs += [9] * a
    return xs
    """,
    "n = 0\nfor x in (2,) * a + (3,) * b: n = n * 2 + x\nreturn n",
    "n = 0\nwhile a < 3:\n a += 1\n if a == b: continue\n n += a\n if n > 3: break\nreturn n, a",
    "return [(i, x) for i, x in enumerate(y for y in ROW if y != a + 5) if i != b]",
    "return [(x, y) for x in upto(a) for y in upto(b) if x != y], sum(upto(b), 10)",
    "return [*zip(ROW, ROW if a else (1, 2), strict=True)], [*zip((a,), ROW)]",
    "return any(x > a for x in (1, b)), all(ROW[x] for x in (a, b)), any(()), next(upto(a))",
    "return twice(a), scaled(a), scaled(a, b), scaled(a, plus=b)",
    "return scaled(x=a) if b else 0",
    "if (n := a + b) > 2: raise Fault(n)\nreturn n",
    """
    match Pair(a) if b > 1 else b:
     case Pair() if a: return 1
     case 0 | 1: return 2
     case Box() | Pair(): pass
     case _: return 3
    return 4
    """,
]  # fmt: skip


def function_of(body, path, header=HEADER):
    lines = "".join(f"    {line}\n" for line in dedent(body).splitlines())
    return load(f"{header}\ndef f(a, b):\n{lines}", path).f


@pytest.mark.parametrize("body", BODIES, ids=range(len(BODIES)))
def test_each_construct_does_what_it_does_on_cpython(body, tmp_path):
    assert disagreements(function_of(body, tmp_path / "program.py")) == []


@pytest.mark.parametrize(
    "body",
    [
        "return 1 // a", "return a & 1", "return 2**a", "return ROW[::2]", "return range(3)[1:]",
        "return a in Coin", "return [a] in PAIRS", "return {[a]: 1}", "return {**ROW}",
        "return 'ab'[a]", "return ROW == a", "return TABLE == TABLE", "return f'{a:3}'",
        "return f'{a!r}'", "return str(ROW)", "return format(a, 'x')", "return bool(upto(a))",
        "return sorted((a, b))", "return sorted((0, Coin.HEADS))", "return next(ROW)",
        "return next(TABLE.values())", "return range(a)", "return range(1, 2, 0)",
        "return sum([ROW], [])", "return min(ROW)", "return isinstance(a, (int, (str,)))",
        "return [*zip([a], ROW)]", "return (1,) * a == (1,) * b", "return scaled(*ROW)",
        "return missing", "return lambda: a", "return dict()", "return super().x",
        "return [(x := y) for y in ROW]", "return upto(a).close()", "raise Fault",
        "Pair(a).x = 1", "Box().z = 1", "TABLE[0] = 1", "ROW[0] = 1", "x = [a]\nx *= 2",
        "[x] = ROW", "del a", "import os", "x = [*upto(a)]\nx[0] = 1", "match a:\n case x: pass",
        "assert a", "return __debug__",
    ],
)  # fmt: skip
def test_what_is_not_on_the_list_is_refused(body, tmp_path):
    with pytest.raises(RefusedError, match=r"program\.py:\d+: cannot follow"):
        on_unknowns(function_of(body, tmp_path / "program.py"))


@pytest.mark.parametrize("other", ["a + b", "a == 2 or a", "ROW[a] and a", "[a]"])
def test_the_comparison_notices_a_difference(other, tmp_path):
    outcome = on_unknowns(function_of(f"return {other}", tmp_path / "other.py"))
    checks = [holds(matches(outcome, really(lambda _, a=a: a)), (a == A) & PREMISE) for a in (2, 3)]
    assert checks != [True, True]


def random_body(rng):
    """Branches, loops and early exits around two variables and two lists that may be one."""

    def number():
        x, y = rng.choices(["a", "b", "n", "1", "2", "len(log)", "xs[0]", "ys[-1]"], k=2)
        return rng.choice([x, x, f"{x} + {y}", f"{x} - {y}", f"xs[{x}]", f"({x} or {y})"])

    def test():
        return f"{number()} {rng.choice(['<', '==', '!=', '>='])} {number()}"

    def block(depth, in_loop):
        lines = []
        for _ in range(rng.randint(1, 3)):
            simple = [f"n = {number()}", f"a += {number()}", f"log.append({number()})", "ys = xs"]
            simple += [f"ys[{rng.choice('ab0')}] = {number()}", "xs = list(ys)"]
            exits = [
                f"return log, {number()}",
                "raise ValueError()",
                *["break", "continue"] * in_loop,
            ]
            kind = rng.choice(
                ["simple", "exit", "if", "for"] if depth else ["simple"] * 2 + ["exit"]
            )
            if kind == "simple":
                lines.append(rng.choice(simple))
            elif kind == "exit":
                lines.append(f"if {test()}: {rng.choice(exits)}")
            else:
                head = (
                    f"if {test()}:"
                    if kind == "if"
                    else f"for n in {rng.choice(['(a, b)', 'upto(b)'])}:"
                )
                lines += [head, *block(depth - 1, in_loop or kind == "for")]
                lines += ["else:", *block(depth - 1, in_loop)] * rng.randint(0, 1)
        return [f" {line}" for line in lines]

    start = "n, log, xs, ys = 0, [], [1, 2, 0], [3, b, a]\nif True:"
    return "\n".join([start, *block(2, False), *block(1, False), "return a, n, log, xs, ys"])


@pytest.mark.parametrize("seed", range(25))
def test_a_random_program_does_what_it_does_on_cpython(seed, tmp_path):
    body = random_body(random.Random(seed))
    assert disagreements(function_of(body, tmp_path / "program.py")) == [], body


@pytest.mark.parametrize(("group", "stride"), [("legal", 9), ("illegal", 5)])
def test_the_core_does_what_it_does_on_cpython(group, stride):
    for vector in stored(group)[::stride]:
        s, move = question(vector)
        for function in (kl.apply, events) if group == "legal" else (kl.apply, kl.why_illegal):
            args = mirror.state(s), mirror.move(move)
            real = really(lambda call, f=function, args=args: call(f, *args))
            assert holds(matches(interpret(function, *args), real)), vector["name"]


def test_the_validity_check_does_what_it_does_on_cpython():
    for vector in stored("invalid")[::3]:
        s, _ = question(vector)
        if vector["invalid"] not in ("bad_option", "no_such_phase") and s.turn < s.rules.players:
            fields = mirror.fields(s)
            real = really(lambda call, fields=fields: call(kl.State, **fields))
            assert real.errors
            assert holds(matches(interpret(kl.State, kind=PastTheConverters, **fields), real))


def test_conditions_mean_what_z3_means():
    rng = random.Random(1)
    pool = [(ALWAYS, True), (NEVER, False), *((given(x), x) for x in z3.Bools("p q r s"))]
    for _ in range(300):
        (c, x), (d, y) = rng.choices(pool[:6] + pool[-12:], k=2)
        options = [(both(c, d), z3.And(x, y)), (either(c, d), z3.Or(x, y)), (negate(c), z3.Not(x))]
        pool.append(rng.choice(options))
    assert len({condition for condition, _ in pool}) > 30
    assert solve(z3.Or([term_of(condition) != term for condition, term in pool[6:]])) is None


@pytest.mark.parametrize(
    "op", [operator.add, operator.sub, operator.mul, operator.mod, operator.floordiv, *ON_BITS]
)
def test_bits_calculate_as_python_does(op):
    def apply(x, y):
        return (
            ON_BITS[op](x, y) if op in ON_BITS else x / y if op is operator.floordiv else op(x, y)
        )

    divides, shifts = (
        op in (operator.mod, operator.floordiv),
        op in (operator.lshift, operator.rshift),
    )
    for xs, ys in product([range(-9, 3), range(9)], [range(0 if shifts else -4, 4), range(3, 9)]):
        premise = model.all_of(model.within(xs[0], A, xs[-1]), model.within(ys[0], B, ys[-1]))
        term, bits = apply(-A, 3 if divides else B), Bits(premise, {A: xs, B: ys})
        right = [
            z3.And(x == A, y == B, term == op(-x, 3 if divides else y)) for x in xs for y in ys
        ]
        assert bits.solve(premise) is not None
        assert bits.solve(premise, z3.Not(z3.Or(right))) is None


def test_bits_refuse_a_range_that_leaves_out_a_case():
    with pytest.raises(ValueError, match="outside its range"):
        Bits(PREMISE, {A: range(4), B: range(-2, 4)})
