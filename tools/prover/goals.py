"""A goal, and how it is proved, or refuted and then confirmed on the real code."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, Protocol, TypeAlias

from docs.spec.logic import Truth
from kofferlift._core.moves import ALL_MOVES, AnyMove
from tools.prover.interpreter.admission import admit, fields_of, realise
from tools.prover.interpreter.calls import Interpreter, Outcome
from tools.prover.interpreter.conditions import ALWAYS, NEVER, Condition, negate, term_of
from tools.prover.interpreter.paths import RAISED, Departure
from tools.prover.interpreter.values import Value, record
from tools.spec.solver import solve, value


class Call(Protocol):
    def __call__(self, function: Any, /, *args: Value, **keywords: Value) -> Value: ...


Demands: TypeAlias = Iterator[tuple[str, Condition]]
"""Pairs of a failure message and a condition that must hold. Reading stops at the first failure."""


class Trial(NamedTuple):
    """`script` calls the code, and `judge` says what the model asks of the outcome."""

    script: Callable[[Call], Value]
    judge: Callable[[Outcome], Demands]
    case: Callable[[], list[str]]
    """Returns the lines that describe a counterexample. Call it only when nothing is unknown."""


def _calling(finish: Callable[[object], object]) -> Call:
    def call(function: Any, /, *args: Value, **keywords: Value) -> Value:
        named = {name: realise(value, finish) for name, value in keywords.items()}
        return admit(function(*(realise(arg, finish) for arg in args), **named))

    return call


def _shared(made: object) -> object:
    return next((m for m in ALL_MOVES if m == made), made) if isinstance(made, AnyMove) else made


ON_CPYTHON = (_calling(lambda made: made), _calling(_shared))
"""The two ways to call the real code: with new move objects, and with the core's shared ones."""


class Goal(NamedTuple):
    """The statement that the trial passes for all values of the `unknowns` that meet the premise.

    The unknowns are a state and a move of the model, and perhaps more. `trial` takes them, or else
    Python values for them, so that one text serves both the proof and its confirmation.
    """

    premise: Truth
    unknowns: tuple[Any, ...]
    trial: Callable[..., Trial]
    interpreter: type[Interpreter] = Interpreter
    solve: Callable[..., Any] = solve
    real_calls: tuple[Call, ...] = ON_CPYTHON


class Refutation(NamedTuple):
    """A counterexample. It is `confirmed` if the real code fails on it."""

    case: list[str]
    fault: str
    confirmed: bool


class VacuousError(Exception):
    """Nothing meets a premise, so that anything would follow from it."""


def refute(goal: Goal) -> Refutation | None:
    """Return a counterexample, or `None` if the goal is proved."""

    def possible(condition: Condition) -> bool:
        return goal.solve(goal.premise, term_of(condition)) is not None

    if not possible(ALWAYS):
        raise VacuousError("nothing meets the premise")
    interpreter = goal.interpreter(possible)
    script, judge, _ = goal.trial(*goal.unknowns)
    outcome = interpreter.run(lambda: script(interpreter.call))
    for fault, demand in judge(outcome):
        if demand == ALWAYS:
            continue
        if (found := goal.solve(goal.premise, term_of(negate(demand)))) is not None:
            example = value(goal.unknowns, found)
            case = goal.trial(*example).case()
            if real := _fault_of_real_code(goal, example):
                return Refutation(case, real, confirmed=True)
            places = (f" ({error.place})" for error in outcome.errors if possible(error.when))
            return Refutation(case, fault + next(places, ""), confirmed=False)
    return None


def _fault_of_real_code(goal: Goal, example: tuple[Any, ...]) -> str | None:
    for call in goal.real_calls:
        script, judge, _ = goal.trial(*example)
        outcome = really(script, call)
        for fault, demand in judge(outcome):
            if solve(term_of(negate(demand))) is not None:
                return fault + "".join(f" ({error.place})" for error in outcome.errors)
    return None


def really(script: Callable[[Call], Value], call: Call = ON_CPYTHON[0]) -> Outcome:
    """Run a script on the real code, and return its outcome."""
    try:
        return Outcome(ALWAYS, script(call), [])
    except Exception as error:
        fields = {name: admit(value) for name, value in fields_of(error).items()}
        raised = record(type(error), **fields)
        return Outcome(NEVER, None, [Departure(ALWAYS, RAISED, raised, repr(error))])
