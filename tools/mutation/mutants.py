"""Small faults to put into a source file, one at a time.

mutmut leaves out decorated functions and the top level of a module. That is where the core keeps
its constants and most of its legality, so these are made here.
"""

import ast
import copy
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

Skip: TypeAlias = Callable[[ast.AST], bool]
_Place: TypeAlias = tuple[ast.AST, str, int | None]
"""A node's parent, the field that holds it, and its index if that is a list."""

OPERATORS: dict[type, list[type]] = {
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
    ast.Lt: [ast.LtE, ast.GtE],
    ast.LtE: [ast.Lt, ast.Gt],
    ast.Gt: [ast.GtE, ast.LtE],
    ast.GtE: [ast.Gt, ast.Eq],
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq],
    ast.Is: [ast.IsNot],
    ast.IsNot: [ast.Is],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
}
# Each name is mistaken for the next in its group.
_MIX_UPS = [
    "min max",
    "any all",
    "any_of all_of",
    "sorted list",
    "ROLL RIDE LOAD EXPRESS RESTOCK OVER BONUS",
    "NONE DUE OFFERED",
    "LIFT_SPACES FLOOR_SPACES",
    "LEVELS FLOORS",
    "delivered returning tips",
    "must_take_own auto_express return_surplus spread_restock",
    "turn to_move",
    "put_back take",
    "_after_loading _resume_turn _pass_turn",
    "_restock_or_resume _resume_turn",
    "with_suitcase without_suitcase",
    "settle go_on next_turn",
]
NAMES = {
    name: following
    for names in map(str.split, reversed(_MIX_UPS))
    for name, following in zip(names, [*names[1:], names[0]], strict=True)
}


class Mutant(NamedTuple):
    """One fault. `name` describes it, and stays the same when other functions change."""

    path: Path
    line: int
    name: str
    tree: ast.Module
    place: _Place
    replacement: ast.AST

    def install(self) -> ast.Module:
        """Return the mutated tree. All mutants of a file share the tree, so fork first."""
        parent, field, index = self.place
        if index is None:
            setattr(parent, field, self.replacement)
        else:
            getattr(parent, field)[index] = self.replacement
        return ast.fix_missing_locations(self.tree)


def mutants(path: Path, skip: Skip = lambda node: False) -> Iterator[Mutant]:
    """Yield every mutant of a file, except those within a node that `skip` picks."""
    tree, seen = ast.parse(path.read_text(encoding="utf-8")), Counter[str]()
    for scope, place, node in _walk(tree, path.stem, skip):
        for replacement in _faults(node, place[1]):
            name = f"{scope}: {_brief(node)} -> {_brief(replacement)}"
            seen[name] += 1
            name += f" #{seen[name]}" if seen[name] > 1 else ""
            yield Mutant(path, node.lineno, name, tree, place, replacement)


def _walk(parent: ast.AST, scope: str, skip: Skip) -> Iterator[tuple[str, _Place, Any]]:
    if isinstance(parent, ast.FunctionDef | ast.ClassDef):
        scope += f".{parent.name}"
    for field, value in ast.iter_fields(parent):
        children: Any = enumerate(value) if isinstance(value, list) else [(None, value)]
        for index, node in children:
            if isinstance(node, ast.AST) and not _does_nothing(node, field) and not skip(node):
                yield scope, (parent, field, index), node
                yield from _walk(node, scope, skip)


def _does_nothing(node: ast.AST, field: str) -> bool:
    """Whether the node is a docstring, an assertion, a cache size or only for type checkers."""
    match node:
        case ast.Expr(ast.Constant()) | ast.Assert() | ast.If(ast.Name("TYPE_CHECKING")):
            return True
        case ast.Expr(ast.Call(ast.Name("assert_never"))):
            return True
        case ast.Call(ast.Name("TypeVar" | "lru_cache")) | ast.AnnAssign(_, ast.Name("TypeAlias")):
            return True
    return field in ("annotation", "returns", "pattern")


def _faults(node: ast.AST, field: str) -> Iterator[ast.AST]:
    if field == "test":
        yield from (ast.Constant(True), ast.Constant(False))
    match node:
        case ast.Constant(bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(int(value)):
            yield from (ast.Constant(value + 1), ast.Constant(value - 1))
        case ast.Constant(str(value)):
            yield ast.Constant(f"~{value}")
        case ast.Name(name, ast.Load()) if name in NAMES:
            yield _with(node, id=NAMES[name])
        case ast.Attribute(_, name) if name in NAMES:
            yield _with(node, attr=NAMES[name])
        case ast.UnaryOp(ast.Not() | ast.USub(), operand) | ast.Call(ast.Name("no"), [operand]):
            yield operand
        case ast.Compare(_, operators):
            for i, operator in enumerate(operators):
                for other in OPERATORS[type(operator)]:
                    yield _with(node, ops=[*operators[:i], other(), *operators[i + 1 :]])
        case ast.BinOp() | ast.BoolOp() | ast.AugAssign():
            yield from (_with(node, op=other()) for other in OPERATORS.get(type(node.op), []))
            yield from getattr(node, "values", [])
        case ast.Call(ast.Name("all_of" | "any_of"), arguments) if len(arguments) > 1:
            for i in range(len(arguments)):
                yield _with(node, args=arguments[:i] + arguments[i + 1 :])
        case ast.Expr() | ast.Raise() | ast.Continue() | ast.Break() | ast.Return(None):
            yield ast.Pass()
        case ast.Assign([ast.Attribute(), *_]):
            yield ast.Pass()


def _with(node: ast.AST, **fields: object) -> ast.AST:
    twin = copy.copy(node)
    vars(twin).update(fields)
    return twin


def _brief(node: ast.AST) -> str:
    text = " ".join(ast.unparse(node).split())
    return text if len(text) <= 72 else f"{text[:34]} .. {text[-34:]}"
