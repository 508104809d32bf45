"""Small programs of two integers, and holding the interpreter against CPython on them."""

import importlib.util
from functools import partial
from itertools import product
from textwrap import dedent

import z3

from tools.prover.comparing import implies, same
from tools.prover.goals import really
from tools.prover.interpreter.calls import Interpreter
from tools.prover.interpreter.conditions import both, either, given, negate, term_of
from tools.prover.interpreter.values import Number
from tools.spec.solver import solve

A, B = z3.Ints("a b")
INPUTS = range(-2, 4)
PREMISE = z3.And(*(z3.And(n >= INPUTS[0], n <= INPUTS[-1]) for n in (A, B)))


def load(text, path):
    """The module for a text, which is saved as a file, since the interpreter reads only files."""
    path.write_text(dedent(text), encoding="utf-8")
    spec = importlib.util.spec_from_file_location(path.stem, path)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def interpret(function, *args, premise=PREMISE, kind=Interpreter, **keywords):
    interpreter = kind(lambda path: solve(premise, term_of(path)) is not None)
    return interpreter.run(lambda: interpreter.call(function, *args, **keywords))


def on_unknowns(function, premise=PREMISE):
    return interpret(function, Number(A), Number(B), premise=premise)


def matches(outcome, real):
    """The condition that the interpreter foresees what CPython did, and nothing else."""
    kinds = [error.value.cls for error in real.errors]
    right = [error.when for error in outcome.errors if error.value.cls in kinds]
    wrong = [error.when for error in outcome.errors if error.value.cls not in kinds]
    if real.errors:
        return both(either(*right), negate(either(outcome.returns, *wrong)))
    returned = same(real.value, outcome.value, outcome.returns)
    return both(outcome.returns, returned, negate(either(*wrong)))


def holds(condition, premise=True):
    return solve(premise, term_of(negate(condition))) is None


def disagreements(function):
    """The inputs on which CPython differs from one run on unknowns, or from a run on that input."""
    on_all, demands = on_unknowns(function), {}
    for a, b in product(INPUTS, INPUTS):
        real = really(partial(lambda a, b, call: call(function, a, b), a, b))
        demands[a, b] = implies(both(given(a == A), given(b == B)), matches(on_all, real))
        if (a + b) % 3 == 0:
            demands[a, b] = both(demands[a, b], matches(interpret(function, a, b), real))
    if holds(both(*demands.values())):
        return []
    return [inputs for inputs, demand in demands.items() if not holds(demand)]
