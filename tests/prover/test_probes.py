"""Programs written to fool the interpreter. It must follow each as CPython does, or refuse it."""

import re

import pytest

from tests.prover.support import (
    INPUTS,
    PREMISE,
    A,
    disagreements,
    holds,
    interpret,
    load,
    on_unknowns,
)
from tools.prover.bits import Bits
from tools.prover.comparing import gives
from tools.prover.interpreter.calls import Interpreter
from tools.prover.interpreter.conditions import term_of
from tools.prover.interpreter.paths import RefusedError
from tools.prover.interpreter.values import Number

FOLLOWED = {
    "two names for one list": """
        def f(a, b):
            xs = [1, 2]
            ys = xs if a else list(xs)
            ys[0] = b
            ys += [3]
            return xs, ys, xs is ys
    """,
    "a list inside a tuple, several times": """
        def f(a, b):
            rows = ([0],) * a + ([1],)
            rows[0].append(b)
            return rows
    """,
    "a callee changes its argument": """
        def grow(xs, n):
            if n > 0:
                xs.append(n)
        def f(a, b):
            xs = []
            before = tuple(xs)
            return before, len(xs), grow(xs, a), len(xs), grow(xs, b), xs
    """,
    "two names for one object": """
        class Box: pass
        def f(a, b):
            p, q = Box(), Box()
            p.x = q.x = 0
            (p if a else q).x += b
            return p.x, q.x
    """,
    "an exception in one arm": """
        def f(a, b):
            x = (1, 2)[a] if b else 0
            return 0 * x
    """,
    "an exception in a message that nobody reads": """
        def f(a, b):
            message = f"{(1, 2)[a]}"
            return b
    """,
    "an exception that is never reached": """
        def f(a, b):
            return a > 1 or (1, 2)[a], 0 < b < 2 < (1, 2)[b]
    """,
    "a generator reads a variable late": """
        def f(a, b):
            items = (x + a for x in (1, 2))
            a = b
            return list(items)
    """,
    "a generator reads its list late": """
        def f(a, b):
            xs = [a]
            items = (x for x in xs)
            xs.append(b)
            xs = []
            return list(items)
    """,
    "a generator takes turns with its consumer": """
        def count(log):
            for n in range(3):
                log.append(n)
                yield len(log)
            log.append(99)
        def f(a, b):
            log = []
            for size in count(log):
                if size > a + b:
                    break
                log.append(-size)
            return log
    """,
    "a generator is left before it fails": """
        def risky():
            yield 1
            raise ValueError()
        def f(a, b):
            never_used = risky()
            return any(x > a for x in risky())
    """,
    "a comprehension's variable stays inside": """
        def f(a, b):
            return [a for a in (b, b + 1)], a
    """,
    "a loop changes something only in a later round": """
        def f(a, b):
            seen = found = False
            for x in (1,) * a:
                found = seen
                seen = True
            return found
    """,
    "a loop only yields": """
        def echo(xs):
            for x in xs:
                yield x
        def f(a, b):
            return sum(echo((b,) * a))
    """,
    "equal, but of another type": """
        def f(a, b):
            return 1 if a else True, (0,) if b else (False,)
    """,
    "a shadowed built-in": """
        def len(xs):
            return 5
        def f(a, b):
            return len((a, b))
    """,
    "a cache that names another function than it calls": """
        import functools
        def named(n: int):
            return n
        def called(n: int):
            return n + 1
        helper = functools.update_wrapper(functools.cache(called), named)
        def f(a, b):
            return helper(a)
    """,
    "a module with its own built-ins": """
        __builtins__ = {"max": min}
        def f(a, b):
            return max(a, b)
    """,
    "a hook that attrs never saw": """
        import attrs
        @attrs.frozen
        class Point:
            x: int
        def check(self):
            raise ValueError()
        install = setattr
        install(Point, "__attrs_post_init__", check)
        def f(a, b):
            return Point(a).x
    """,
    "a dead branch that would be refused": """
        def f(a, b):
            if a > 100:
                print({a})
            return a
    """,
}

# The line that must be named ends in "# here".
REFUSED = {
    "a list grows inside the loop over it": """
        def f(a, b):
            xs = [a]
            for x in xs:
                if x < 0:
                    xs.append(x + 1)  # here
    """,
    "a list changes under a generator": """
        def f(a, b):
            xs = [a, b]
            for i, x in enumerate(y for y in xs):
                xs[1] = 0  # here
    """,
    "hidden state behind a cache": """
        from functools import cache
        @cache
        def helper(n: int, calls: int = 0):
            return tally(n)  # here
        def tally(n, seen=[]):
            seen.append(n)
            return len(seen)
        def f(a, b):
            return helper(a)
    """,
    "a cache hands out a list": """
        from functools import cache
        @cache
        def fresh(n: int):
            return ([n],)
        def f(a, b):
            fresh(a)[0].append(b)  # here
            return fresh(a)
    """,
    "a cache takes 1 for True": """
        from functools import cache
        @cache
        def same(xs: tuple[int, ...]):
            return xs
        def f(a, b):
            same((1,))
            return same((True,))  # here
    """,
    "a cache hands out an iterator": """
        from functools import cache
        @cache
        def items(n: int):
            yield n
        def f(a, b):
            return list(items(a))  # here
    """,
    "a generator is used twice": """
        def f(a, b):
            items = (x for x in (a, b))
            first = next(items)
            return list(items)  # here
    """,
    "a table is changed by the call": """
        TABLE = [0]
        def f(a, b):
            alias = TABLE  # here
            alias[0] = a
    """,
    "a table is changed by another function": """
        TABLE = {0: [0]}
        def later():
            TABLE[0].append(1)
        def f(a, b):
            return TABLE[0]  # here
    """,
    "a list inside a read-only table": """
        from types import MappingProxyType
        TABLE = (MappingProxyType({0: [0]}),)
        def f(a, b):
            return TABLE[0][0][0]  # here
    """,
    "a read-only view of a dict that has another name": """
        from types import MappingProxyType
        TABLE = MappingProxyType(behind := {0: 0})
        def f(a, b):
            return TABLE[0]  # here
    """,
    "a constant of a class that is not frozen": """
        import attrs
        @attrs.define
        class Point:
            x: int = attrs.field(converter=int)
        ORIGIN = Point(0)
        def f(a, b):
            return ORIGIN.x  # here
    """,
    "a function gets other defaults later": """
        def helper(n=1):
            return n
        def later():
            helper.__defaults__ = (2,)
        def f(a, b):
            return helper()  # here
    """,
    "a global is bound anew by another function": """
        LIMIT = 1
        def later():
            global LIMIT
            LIMIT = 2
        def f(a, b):
            return LIMIT  # here
    """,
    "a frozen value is forced": """
        import attrs
        @attrs.frozen
        class Point:
            x: int
        ORIGIN = Point(0)
        def f(a, b):
            object.__setattr__(ORIGIN, "x", a)  # here
    """,
    "state in a closure": """
        def make(calls):
            def helper():
                return len(calls)  # here
            return helper
        helper = make([])
        def f(a, b):
            return helper()
    """,
    "state in a class": """
        class Box:
            calls = []
        def f(a, b):
            return Box().calls  # here
    """,
    "state behind an enum's truth": """
        import enum, time
        class Coin(enum.IntEnum):
            HEADS = 0
            def __bool__(self):
                return time.time() > 0  # here
        def f(a, b):
            return not Coin.HEADS
    """,
    "an enum with its own ==": """
        import enum
        class Coin(enum.IntEnum):
            HEADS = 0
            def __eq__(self, other):
                return True
            __hash__ = int.__hash__
        def f(a, b):
            return Coin.HEADS == a  # here
    """,
    "a value with its own ==": """
        import attrs
        @attrs.frozen
        class Point:
            x: int
            def __eq__(self, other):
                return True
        def f(a, b):
            return Point(a) == Point(b)  # here
    """,
    "a converter": """
        import attrs
        @attrs.frozen
        class Point:
            x: int = attrs.field(converter=abs)
        def f(a, b):
            return Point(a)  # here
    """,
    "a class that changes on some paths": """
        class Old: pass
        class New: pass
        def f(a, b):
            it = Old()
            if a:
                it.__class__ = New  # here
            return type(it)
    """,
    "a subclass of dict": """
        from collections import defaultdict
        TABLE = defaultdict(int)
        def f(a, b):
            return TABLE[a]  # here
    """,
    "the order of a set": """
        MEMBERS = frozenset({"x", "y"})
        def f(a, b):
            return list(MEMBERS)  # here
    """,
    "the wording of a message": """
        def f(a, b):
            return f"{a}" == "1"  # here
    """,
    "a caught exception": """
        def f(a, b):
            try:  # here
                return (1,)[a]
            except IndexError:
                return 0
    """,
    "a loop without end": """
        def f(a, b):
            while a != 0:  # here
                a -= 1
    """,
    "a float": """
        def f(a, b):
            return a / 2  # here
    """,
    "an unknown built-in": """
        def f(a, b):
            return id(a)  # here
    """,
}


@pytest.mark.parametrize("name", FOLLOWED)
def test_it_follows(name, tmp_path):
    assert disagreements(load(FOLLOWED[name], tmp_path / "probe.py").f) == []


@pytest.mark.parametrize("name", REFUSED)
def test_it_refuses_and_names_the_line(name, tmp_path):
    text, path = REFUSED[name], tmp_path / "probe.py"
    line = text[: text.index("# here")].count("\n") + 1
    with pytest.raises(RefusedError, match=f"^{re.escape(str(path))}:{line}: cannot follow "):
        on_unknowns(load(text, path).f)


def test_it_reads_a_table_as_it_is_and_not_as_it_was_written(tmp_path):
    module = load("TABLE = (1,)\ndef f(a, b): return TABLE[0]", tmp_path / "probe.py")
    assert holds(gives(on_unknowns(module.f), 1))
    module.TABLE = (2,)
    assert holds(gives(on_unknowns(module.f), 2))


@pytest.mark.parametrize(
    "other",
    [
        "from .probe import TABLE as T\nobject.__setattr__(T[0], 'x', 2)",
        "from . import probe\ndef later(): probe.TABLE = {}",
        "from . import probe\ndef later(): del probe.TABLE",
        "from . import probe\ndef later(): setattr(probe, 'TABLE', ())",
        "from . import probe\ndef later(module=probe): module.TABLE = ()",
    ],
)
def test_it_refuses_a_table_that_a_module_not_yet_imported_would_change(other, tmp_path):
    (tmp_path / "__init__.py").touch()
    (tmp_path / "other.py").write_text(other)
    module = load("TABLE = (1,)\ndef f(a, b): return TABLE[0]", tmp_path / "probe.py")
    with pytest.raises(RefusedError, match=r"TABLE, which .*other\.py:2 may change"):
        on_unknowns(module.f)


def test_it_refuses_such_a_table_under_another_name_too(tmp_path):
    text = """
        from kofferlift._core.moves import RIDES, RIDES as OTHER
        def later(): object.__setattr__(RIDES[2], "to", 3)
        def f(a, b): return OTHER[2]
    """
    with pytest.raises(RefusedError, match=r"OTHER, which .* may change"):
        on_unknowns(load(text, tmp_path / "probe.py").f)


@pytest.mark.parametrize(
    ("result", "fits"),
    [
        (f"a * {2**62} - a * {2**62}", [-2, -1, 0, 1]),
        (f"a + {2**63 - 3} > 0", [-2, -1, 0, 1, 2]),
        ("1 << 61 + a", [-2, -1, 0, 1]),
        ("0 << 61 + a", [-2, -1, 0, 1, 2]),
        ("8 >> a", [0, 1, 2, 3]),
    ],
)
def test_on_a_machine_an_overflow_counts_though_the_result_hides_it(result, fits, tmp_path):
    class OnMachine(Interpreter):
        on_machine = True

    function = load(f"def f(a): return {result}", tmp_path / "probe.py").f
    returns = term_of(interpret(function, Number(A), kind=OnMachine).returns)
    bits = Bits(PREMISE, {A: INPUTS})
    assert [a for a in INPUTS if bits.solve(a == A, returns) is not None] == fits


def test_it_reads_the_function_that_numba_compiles(tmp_path):
    class OnMachine(Interpreter):
        on_machine = True

    text = """
        import numba
        @numba.njit
        def kernel(): return 1
        def decoy(): return 2
    """
    module = load(text, tmp_path / "probe.py")
    module.kernel.py_func = module.decoy
    assert holds(gives(interpret(module.kernel, kind=OnMachine), 1))


def test_it_refuses_a_function_whose_file_says_something_else(tmp_path):
    module = load("def f(a, b): return 1", tmp_path / "probe.py")
    (tmp_path / "probe.py").write_text("def f(a, b): return 2")
    with pytest.raises(RefusedError, match="does not plainly hold its source"):
        on_unknowns(module.f)


def test_it_does_not_say_whether_equal_numbers_are_one_object(tmp_path):
    outcome = on_unknowns(load("def f(a, b): return a is a + 0", tmp_path / "probe.py").f)
    assert not holds(gives(outcome, True))
    assert not holds(gives(outcome, False))


def test_a_loop_of_any_length_is_followed_only_if_it_changes_nothing(tmp_path):
    text = """
        def checks(a, b):
            for x in (7,) * a:
                if x < 0:
                    raise ValueError()
        def counts(a, b):
            for x in (7,) * a:
                b += 1
    """
    module = load(text, tmp_path / "probe.py")
    assert holds(gives(on_unknowns(module.checks, A >= 0), None))
    with pytest.raises(RefusedError, match="a loop that may go on and on"):
        on_unknowns(module.counts, A >= 0)
