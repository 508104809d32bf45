"""Statements. `assert` is left out on purpose, because `python -O` skips it."""

import ast
import operator
from functools import partial

from tools.prover.interpreter import sequences
from tools.prover.interpreter.conditions import ALWAYS, Condition, either, given, negate
from tools.prover.interpreter.containers import MOST_ROUNDS
from tools.prover.interpreter.expressions import ARITHMETIC, Expressions, Frame
from tools.prover.interpreter.operators import Operator
from tools.prover.interpreter.paths import RAISED, DeadEnd
from tools.prover.interpreter.values import List, UnsupportedError, Value, class_of


class Statements(Expressions):
    def execute(self, block: list[ast.stmt], frame: Frame) -> None:
        outer = self.place
        for node in block:
            self.place = f"{frame.function.__code__.co_filename}:{node.lineno}"
            self._execute(node, frame)
        self.place = outer

    def _execute(self, node: ast.stmt, frame: Frame) -> None:
        value, run = partial(self.evaluate, frame=frame), partial(self.execute, frame=frame)
        match node:
            case ast.Pass():
                pass
            case ast.Expr(ast.Yield(ast.expr() as inner)) if frame.consumer:
                item = value(inner)
                self.effects.append((self.path, frame))
                frame.consumer(item)
            case ast.Expr(inner):
                value(inner)
            case ast.Assign(targets, inner):
                result = value(inner)
                for target in targets:
                    self.assign(target, result, frame)
            case ast.AnnAssign(ast.Name() as target, _, ast.expr() as inner):
                self.assign(target, value(inner), frame)
            case ast.AugAssign(target, op, inner) if type(op) in ARITHMETIC:
                self._update(target, ARITHMETIC[type(op)], inner, frame)
            case ast.If(test, then, otherwise):
                self.branch(self.truth(value(test)), lambda: run(then), lambda: run(otherwise))
            case ast.Match(subject, arms):
                self._match(value(subject), arms, frame)
            case ast.For():
                self.catch(end := object(), lambda: self._for(node, end, frame))
            case ast.While(orelse=[]):
                self.catch(end := object(), lambda: self._while(node, end, frame))
            case ast.Break() | ast.Continue():
                self.leave(frame.loops[-1][isinstance(node, ast.Continue)])
            case ast.Return(inner):
                self.leave(frame, inner and value(inner))
            case ast.Raise(ast.expr() as inner, None):
                self.each(value(inner), self._raise)
            case _:
                raise UnsupportedError(f"`{ast.unparse(node).splitlines()[0]}`")

    def _raise(self, error: Value) -> None:
        if not issubclass(class_of(error), Exception):
            raise UnsupportedError("raising anything but an instance of Exception")
        self.leave(RAISED, error)

    def assign(self, target: ast.expr, value: Value, frame: Frame) -> None:
        match target:
            case ast.Name(name) if name in frame.cells:
                frame.cells[name].writes.append((self.path, value))
                self.effects.append((self.path, frame.cells[name]))
            case ast.Attribute(inner, name):
                self.set_attribute(self.evaluate(inner, frame), name, value)
            case ast.Subscript(inner, key):
                self.set_item(self.evaluate(inner, frame), self.evaluate(key, frame), value)
            case ast.Tuple(parts):
                self.each(value, lambda atom: self._unpack(parts, atom, frame))
            case _:
                raise UnsupportedError(f"assigning to `{ast.unparse(target)}`")

    def _unpack(self, targets: list[ast.expr], atom: Value, frame: Frame) -> None:
        runs = self.collect(atom).runs
        starred = any(isinstance(target, ast.Starred) for target in targets)
        spare = sequences.length(runs) - (len(targets) - starred)
        self.require(given(spare >= 0 if starred else spare == 0), ValueError)
        index = 0
        for target in targets:
            if isinstance(target, ast.Starred):
                rest = List(sequences.cut(runs, index, index + spare), self.path)
                self.assign(target.value, rest, frame)
                index = index + spare
            else:
                self.assign(target, sequences.item_at(runs, index), frame)
                index = index + 1

    def _update(self, target: ast.expr, op: Operator, operand: ast.expr, frame: Frame) -> None:
        def updated(old: Value) -> Value:
            other = self.evaluate(operand, frame)
            return self.each(old, lambda atom: in_place(atom, other))

        def in_place(atom: Value, other: Value) -> Value:
            if not isinstance(atom, List):
                return self.calculate(op, atom, other)
            if op is not operator.add:
                raise UnsupportedError("this change to a list")
            self.each(other, lambda items: self.extend(atom, self.runs(items)))
            return atom

        match target:
            case ast.Attribute(inner, name):
                owner = self.evaluate(inner, frame)
                self.set_attribute(owner, name, updated(self.get_attribute(owner, name)))
            case ast.Subscript(inner, index):
                owner, key = self.evaluate(inner, frame), self.evaluate(index, frame)
                self.set_item(owner, key, updated(self.get_item(owner, key)))
            case _:
                self.assign(target, updated(self.evaluate(target, frame)), frame)

    def _round(self, body: list[ast.stmt], end: object, frame: Frame) -> None:
        frame.loops.append((end, again := object()))
        try:
            self.catch(again, lambda: self.execute(body, frame))
        finally:
            frame.loops.pop()

    def _for(self, node: ast.For, end: object, frame: Frame) -> None:
        def consume(item: Value) -> None:
            self.assign(node.target, item, frame)
            self._round(node.body, end, frame)

        variable = frame.cells.get(node.target.id) if isinstance(node.target, ast.Name) else None
        self.iterate(self.evaluate(node.iter, frame), consume, variable)
        self.execute(node.orelse, frame)

    def _while(self, node: ast.While, end: object, frame: Frame) -> None:
        for _ in range(MOST_ROUNDS):
            done = negate(self.truth(self.evaluate(node.test, frame)))
            self.only_if(done, lambda: self.leave(end))
            if not self.can():
                raise DeadEnd
            self._round(node.body, end, frame)
        raise UnsupportedError("a loop that may go on and on")

    def _match(self, subject: Value, arms: list[ast.match_case], frame: Frame) -> None:
        matched = object()

        def enter(arm: ast.match_case) -> None:
            holds = self.truth(self.evaluate(arm.guard, frame)) if arm.guard else ALWAYS
            self.only_if(holds, lambda: finish(arm))

        def finish(arm: ast.match_case) -> None:
            self.execute(arm.body, frame)
            self.leave(matched)

        def try_all() -> None:
            for arm in arms:
                self.only_if(self._fits(subject, arm.pattern, frame), partial(enter, arm))

        self.catch(matched, try_all)

    def _fits(self, subject: Value, pattern: ast.pattern, frame: Frame) -> Condition:
        match pattern:
            case ast.MatchAs(None, None):
                return ALWAYS
            case ast.MatchOr(patterns):
                return either(*(self._fits(subject, one, frame) for one in patterns))
            case ast.MatchValue(node):
                return self.equal(subject, self.evaluate(node, frame))
            case ast.MatchClass(node, [], [], []):
                if isinstance(cls := self.evaluate(node, frame), type):
                    return self.truth(self.call(isinstance, subject, cls))
        raise UnsupportedError(f"the pattern `{ast.unparse(pattern)}`")
