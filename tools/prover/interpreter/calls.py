"""Calls, and the interpreter as a whole."""

import ast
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


class Outcome(NamedTuple):
    """Under the condition `returns` a call gives `value`. Elsewhere it ends in one of `errors`."""

    returns: Condition
    value: Value
    errors: list[Departure]


class Interpreter(Statements):
    def run(self, action: Action) -> Outcome:
        """Run an action that makes calls. An interpreter serves for one run."""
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
            return self._through_cache(function.__wrapped__, args, keywords)
        if self.on_machine and hasattr(function, "py_func") and not function.locals:
            return self._call(function.py_func, args, keywords)  # What Numba compiles.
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
        self, function: Any, args: tuple[Value, ...], keywords: dict[str, Value]
    ) -> Value:
        """A cache changes nothing if equal arguments are alike, and the result cannot change."""
        if not isinstance(function, FunctionType):
            raise UnsupportedError("a cache around anything but a function")
        arguments, types = self.bind(function, args, keywords), get_type_hints(function)
        if not all(has_exactly(types.get(name), value) for name, value in arguments.items()):
            raise UnsupportedError(
                f"the cache of {function.__name__}, with other types than it names"
            )
        result = self._enter(function, arguments)
        if not is_constant(result):
            raise UnsupportedError(f"the cache of {function.__name__}, whose results can change")
        return result
