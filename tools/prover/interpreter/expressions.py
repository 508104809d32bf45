"""Expressions, in CPython's order of evaluation."""

import ast
import operator
from dataclasses import dataclass, field
from functools import partial
from types import FunctionType
from typing import Self

from tools.prover.interpreter import sequences
from tools.prover.interpreter.admission import admit, is_key, realise
from tools.prover.interpreter.conditions import ALWAYS, negate
from tools.prover.interpreter.natives import lazily
from tools.prover.interpreter.objects import Objects
from tools.prover.interpreter.operators import Operator
from tools.prover.interpreter.values import (
    TEXT,
    Cell,
    Consumer,
    List,
    Lookup,
    Method,
    Run,
    Tuple,
    UnsupportedError,
    Value,
    boolean,
    class_of,
)

ARITHMETIC: dict[type, Operator] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.BitAnd: operator.and_,
    ast.BitOr: operator.or_,
    ast.BitXor: operator.xor,
    ast.LShift: operator.lshift,
    ast.RShift: operator.rshift,
}
_ORDER: dict[type, Operator] = {
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}


@dataclass(eq=False)
class Frame:
    """The variables of one call, or of a comprehension within `outer`."""

    function: FunctionType
    cells: dict[str, Cell]
    outer: Self | None = None
    consumer: Consumer | None = None  # Receives what a generator yields.
    loops: list[tuple[object, object]] = field(default_factory=list)  # For break and continue.


class Expressions(Objects):
    def assign(self, target: ast.expr, value: Value, frame: Frame) -> None:
        raise NotImplementedError

    def evaluate(self, node: ast.expr, frame: Frame) -> Value:
        outer, self.place = self.place, f"{frame.function.__code__.co_filename}:{node.lineno}"
        value = self._evaluate(node, frame)
        self.place = outer
        return value

    def _evaluate(self, node: ast.expr, frame: Frame) -> Value:
        value = partial(self.evaluate, frame=frame)
        match node:
            case ast.Constant(constant):
                return admit(constant)
            case ast.Name(name) if name != "__debug__":
                return self._variable(name, frame)
            case ast.NamedExpr(target, inner) if frame.outer is None:
                self.assign(target, result := value(inner), frame)
                return result
            case ast.Attribute(ast.Call(ast.Name("super"), [], []), name):
                return self._inherited(name, frame)
            case ast.Attribute(inner, name):
                return self.get_attribute(value(inner), name)
            case ast.Subscript(inner, ast.Slice(start, stop, None)):
                return self.get_slice(value(inner), start and value(start), stop and value(stop))
            case ast.Subscript(inner, key):
                return self.get_item(value(inner), value(key))
            case ast.Call(callee, args, keywords) if all(keyword.arg for keyword in keywords):
                function, given = value(callee), [value(arg) for arg in args]
                return self.call(function, *given, **{str(k.arg): value(k.value) for k in keywords})
            case ast.UnaryOp(ast.Not(), inner):
                return boolean(negate(self.truth(value(inner))))
            case ast.UnaryOp(ast.USub(), inner):
                return self.calculate(operator.sub, 0, value(inner))
            case ast.BinOp(left, op, right) if type(op) in ARITHMETIC:
                return self.calculate(ARITHMETIC[type(op)], value(left), value(right))
            case ast.BoolOp(op, operands):
                return self._and_or(isinstance(op, ast.And), operands, frame)
            case ast.Compare(left, ops, rights):
                return self._chain(value(left), list(zip(ops, rights, strict=True)), frame)
            case ast.IfExp(test, then, otherwise):
                condition = self.truth(value(test))
                return self.branch(condition, lambda: value(then), lambda: value(otherwise))
            case ast.Tuple(items) | ast.List(items):
                runs = sequences.tidy([r for x in items for r in self._spread(x, frame)], self.path)
                return Tuple(runs) if isinstance(node, ast.Tuple) else List(runs, self.path)
            case ast.Dict(keys, values):
                entries = zip(keys, values, strict=True)
                return self._dict([pair for k, v in entries for pair in self._pairs(k, v, frame)])
            case ast.GeneratorExp(item, loops):
                return self._comprehension([item], loops, frame)
            case ast.ListComp(item, loops):
                return self.collect(self._comprehension([item], loops, frame))
            case ast.DictComp(key, item, loops):
                pairs = self.collect(self._comprehension([key, item], loops, frame))
                rows = (self.runs(pair) for pair in sequences.plain(pairs.runs))
                return self._dict([(key.item, item.item) for key, item in rows])
            case ast.FormattedValue(inner, -1, None):
                return self.text(value(inner), formatted=True)
            case ast.JoinedStr(parts):
                texts = [value(part) for part in parts]
                known = [text for text in texts if isinstance(text, str)]
                return "".join(known) if len(known) == len(texts) else TEXT
        raise UnsupportedError(f"`{ast.unparse(node)}`")

    def _variable(self, name: str, frame: Frame) -> Value:
        if name in frame.cells:
            return self.assigned(frame.cells[name].read(self.path), UnboundLocalError)
        if frame.outer is not None:
            return self._variable(name, frame.outer)
        function = frame.function
        if name in function.__code__.co_freevars:
            raise UnsupportedError(f"{name}, a variable of an enclosing function")
        return self.get_global(function.__globals__, name, function.__builtins__)

    def _inherited(self, name: str, frame: Frame) -> Value:
        """`super().name`."""
        code, closure = frame.function.__code__, frame.function.__closure__
        if frame.outer or not closure or code.co_freevars != ("__class__",) or not code.co_argcount:
            raise UnsupportedError("super() here")
        if self._variable("super", frame) is not super:
            raise UnsupportedError("another super")
        receiver = self._variable(code.co_varnames[0], frame)
        bases = class_of(receiver).__mro__
        for base in bases[bases.index(closure[0].cell_contents) + 1 :]:
            if name in vars(base):
                return Method(vars(base)[name], receiver)
        raise UnsupportedError(f"{name}, which no base class has")

    def _and_or(self, is_and: bool, operands: list[ast.expr], frame: Frame) -> Value:
        first = self.evaluate(operands[0], frame)
        if len(operands) == 1:
            return first
        true = self.truth(first)
        rest = partial(self._and_or, is_and, operands[1:], frame)
        return self.branch(true if is_and else negate(true), rest, lambda: first)

    def _chain(self, left: Value, links: list[tuple[ast.cmpop, ast.expr]], frame: Frame) -> Value:
        (op, node), *later = links
        right = self.evaluate(node, frame)
        match op:
            case ast.Eq() | ast.NotEq():
                holds = self.equal(left, right)
            case ast.Is() | ast.IsNot():
                holds = self.identical(left, right)
            case ast.In() | ast.NotIn():
                holds = self.truth(self.contains(right, left))
            case _:
                holds = self.truth(self.order(_ORDER[type(op)], left, right))
        if isinstance(op, ast.NotEq | ast.IsNot | ast.NotIn):
            holds = negate(holds)
        if not later:
            return boolean(holds)
        return self.branch(holds, lambda: self._chain(right, later, frame), lambda: False)

    def _spread(self, node: ast.expr, frame: Frame) -> list[Run]:
        if isinstance(node, ast.Starred):
            return self.collect(self.evaluate(node.value, frame)).runs
        return [Run(self.evaluate(node, frame))]

    def _pairs(
        self, key: ast.expr | None, node: ast.expr, frame: Frame
    ) -> list[tuple[Value, Value]]:
        if key is not None:
            return [(self.evaluate(key, frame), self.evaluate(node, frame))]
        table = self.evaluate(node, frame)
        if not isinstance(table, Lookup) or not table.is_mapping:
            raise UnsupportedError("** of anything but a dict")
        return [(admit(key), value) for key, value in table.entries.items()]

    def _dict(self, pairs: list[tuple[Value, Value]]) -> Value:
        if not all(is_key(key) for key, _ in pairs):
            raise UnsupportedError("such a key")
        return Lookup(dict, {realise(key): value for key, value in pairs})

    def _comprehension(
        self, results: list[ast.expr], loops: list[ast.comprehension], outer: Frame
    ) -> Value:
        """Return an iterator. Its items are tuples if `results` has several expressions."""
        if any(loop.is_async for loop in loops):
            raise UnsupportedError("async")
        targets = (node for loop in loops for node in ast.walk(loop.target))
        names = (n.id for n in targets if isinstance(n, ast.Name) and type(n.ctx) is ast.Store)
        frame = Frame(outer.function, {name: Cell() for name in names}, outer)

        def step(depth: int, item: Value, consumer: Consumer) -> None:
            self.assign(loops[depth].target, item, frame)
            tests = loops[depth].ifs
            kept = self.truth(self._and_or(True, tests, frame)) if tests else ALWAYS
            self.only_if(kept, lambda: descend(depth + 1, consumer))

        def descend(depth: int, consumer: Consumer) -> None:
            if depth < len(loops):
                items = self.evaluate(loops[depth].iter, frame)
                self.iterate(items, lambda item: step(depth, item, consumer))
            else:
                values = [self.evaluate(result, frame) for result in results]
                consumer(values[0] if len(values) == 1 else sequences.row(values))

        return lazily(self, self.evaluate(loops[0].iter, outer), partial(step, 0))
