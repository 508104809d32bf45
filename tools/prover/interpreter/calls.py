"""Calls, and the interpreter as a whole."""

import ast
import gc
import inspect
from contextlib import suppress
from functools import cache, lru_cache
from types import FunctionType
from typing import Any, NamedTuple, get_type_hints

from tools.prover.interpreter.admission import (
    has_exactly,
    is_constant,
)
from tools.prover.interpreter.conditions import ALWAYS, NEVER, Condition
from tools.prover.interpreter.expressions import Frame
from tools.prover.interpreter.natives import NATIVES
from tools.prover.interpreter.paths import Action, DeadEnd, Departure
from tools.prover.interpreter.source import syntax
from tools.prover.interpreter.statements import Statements
from tools.prover.interpreter.values import (
    Cell,
    Consumer,
    Lazy,
    Method,
    UnsupportedError,
    Value,
    class_of,
)

_CACHED = type(lru_cache(len))
_signature = cache(inspect.signature)


def _behind_cache(cached: object) -> FunctionType:
    """Return the function that a cache really calls. Any code can reassign `__wrapped__`."""
    held = [x for x in gc.get_referents(cached) if callable(x)]
    held = [x for x in held if not (isinstance(x, type) and x.__module__ == "functools")]
    if len(held) != 1 or not isinstance(held[0], FunctionType):
        raise UnsupportedError("a cache that holds anything but one plain function")
    return held[0]


class Outcome(NamedTuple):
    """Under the condition `returns` a call gives `value`. Elsewhere it ends in one of `errors`."""

    returns: Condition
    value: Value
    errors: list[Departure]


class Interpreter(Statements):
    def run(self, action: Action) -> Outcome:
        """Run an action that makes calls. Use a new interpreter for each run."""
        with suppress(DeadEnd):
            value = self.catch(None, action)
            return Outcome(self.path, value, self.departures)
        return Outcome(NEVER, None, self.departures)

    def call(self, function: Value, /, *args: Value, **keywords: Value) -> Value:
        return self.each(function, lambda atom: self._call(atom, args, keywords))

    def _call(self, function: Any, args: tuple[Value, ...], keywords: dict[str, Value]) -> Value:
        if isinstance(function, Method):
            return self._call(function.function, (function.receiver, *args), keywords)
        if native := NATIVES.get(function):
            try:
                _signature(native).bind(self, *args, **keywords)
            except TypeError:
                raise UnsupportedError(f"{function.__name__} with these arguments") from None
            owner = getattr(function, "__objclass__", object)
            if owner is not object and not issubclass(class_of(args[0]), owner):
                self.crash(TypeError)
            return native(self, *args, **keywords)
        if isinstance(function, FunctionType):
            return self._enter(function, self.bind(function, args, keywords))
        if isinstance(function, _CACHED):
            return self._through_cache(_behind_cache(function), args, keywords)
        if self.on_machine and hasattr(function, "py_func") and not function.locals:
            # Numba compiles the function that its compiler holds, whatever `py_func` says.
            return self._call(function._compiler.py_func, args, keywords)
        if isinstance(function, type):
            return self.construct(function, args, keywords)
        raise UnsupportedError(f"a call of {getattr(function, '__name__', 'such a value')}")

    def _enter(self, function: FunctionType, arguments: dict[str, Value]) -> Value:
        code = function.__code__
        node = syntax(code, code.co_filename)
        cells = {name: Cell() for name in (*code.co_varnames, *code.co_cellvars)}
        frame = Frame(function, cells | {n: Cell([(ALWAYS, v)]) for n, v in arguments.items()})

        def body() -> Value:
            if isinstance(node, ast.Lambda):
                return self.evaluate(node.body, frame)
            self.execute(node.body, frame)
            return None

        def feed(consumer: Consumer) -> None:
            frame.consumer = consumer
            self.catch(frame, body)

        return Lazy(feed) if code.co_flags & inspect.CO_GENERATOR else self.catch(frame, body)

    def _through_cache(
        self, function: FunctionType, args: tuple[Value, ...], keywords: dict[str, Value]
    ) -> Value:
        """Ignore a cache, which is safe if the arguments' types and the result are fixed."""
        arguments, types = self.bind(function, args, keywords), get_type_hints(function)
        if not all(has_exactly(types.get(name), value) for name, value in arguments.items()):
            raise UnsupportedError(
                f"the cache of {function.__name__}, with other types than it names"
            )
        result = self._enter(function, arguments)
        if not is_constant(result):
            raise UnsupportedError(f"the cache of {function.__name__}, whose results can change")
        return result
