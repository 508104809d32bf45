"""The text of a real function, and what the rest of its package does to the names that it reads."""

import ast
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from types import CodeType

from tools.prover.interpreter.values import UnsupportedError

_MANGLED = re.compile(r"_[^_]\w*__\w*[^_]_?$")
_CHANGING = {
    *("append", "extend", "insert", "remove", "pop", "popitem", "clear", "sort", "reverse"),
    *("update", "setdefault", "add", "discard", "fill", "__setitem__", "__delitem__"),
}


@cache
def syntax(code: CodeType, filename: str) -> ast.FunctionDef | ast.Lambda:
    """The definition of a function, provided that its file compiles to the code that runs."""
    if not Path(filename).is_file():
        raise UnsupportedError(f"{code.co_name}, which has no source file")
    definitions, compiled = _read(filename)
    found = [node for line, node in definitions if line == code.co_firstlineno]
    if code not in compiled or len(found) != 1:
        raise UnsupportedError(f"{code.co_name}, as {filename} does not plainly hold its source")
    if any(_MANGLED.match(name) for name in code.co_names + code.co_varnames):
        raise UnsupportedError(f"{code.co_name}, which may use a mangled name")
    return found[0]


@cache
def _read(filename: str) -> tuple[list[tuple[int, ast.FunctionDef | ast.Lambda]], list[CodeType]]:
    text = Path(filename).read_bytes()
    definitions = [
        (min(part.lineno for part in (node, *getattr(node, "decorator_list", ()))), node)
        for node in ast.walk(ast.parse(text))
        if isinstance(node, ast.FunctionDef | ast.Lambda)
    ]
    return definitions, list(_nested(compile(text, filename, "exec", dont_inherit=True)))


def _nested(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _nested(constant)


@cache
def changed_names(filename: str) -> dict[str, str]:
    """The global names that this file's package may change after import, each with the place.

    It goes by the text: it sees `TABLE[key] = ...`, `TABLE.pop()`, `module.NAME = ...` and
    `global`, but not a change through another variable.
    """
    top = Path(filename)
    if top.suffix != ".py":
        raise UnsupportedError("a module that has no source file")
    while (top.parent / "__init__.py").exists():
        top = top.parent
    paths = sorted(top.rglob("*.py")) if top.is_dir() else [top]
    changed = {name: place for path in paths for name, place in _changes(path)[0].items()}
    aliases = _changes(Path(filename))[1]
    return changed | {alias: changed[name] for alias, name in aliases.items() if name in changed}


@cache
def _changes(path: Path) -> tuple[dict[str, str], dict[str, str]]:
    """The names that one file changes, and the original name of each that it imports."""
    tree = ast.parse(path.read_bytes())
    imported: dict[str, str] = {}
    changes: list[tuple[list[str], int, bool]] = []

    def visit(node: ast.AST, local: set[str] | None) -> None:
        match node:
            case ast.alias(name, alias):
                imported[alias or name.split(".")[0]] = name
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.Lambda():
                local = (local or set()) | _bound(node)
            case ast.Global(names):
                changes.extend(([name], node.lineno, True) for name in names)
            case (
                ast.Subscript(ctx=ast.Store() | ast.Del())
                | ast.Attribute(ctx=ast.Store() | ast.Del())
                | ast.AugAssign()
                | ast.Call(ast.Attribute())
            ):
                if (names := _target(node)) and names[0] not in (local or ()):
                    changes.append((names, node.lineno, local is not None))
        for child in ast.iter_child_nodes(node):
            visit(child, local)

    visit(tree, None)
    changed = {  # While it is being imported, a module may fill its own tables.
        name: f"{path}:{line}"
        for (root, *attributes), line, later in changes
        if later or root in imported
        for name in (imported.get(root, root), *attributes)
    }
    return changed, imported


def _bound(function: ast.AST) -> set[str]:
    return {
        node.arg if isinstance(node, ast.arg) else node.id
        for node in ast.walk(function)
        if isinstance(node, ast.arg) or (isinstance(node, ast.Name) and type(node.ctx) is ast.Store)
    }


def _target(node: ast.AST) -> list[str]:
    """The names on the way to what is changed: `a`, `b` for `a.b[0].pop()`."""
    match node:
        case ast.Call(ast.Attribute(inner, method)) if method in _CHANGING:
            return _target(inner)
        case ast.Subscript(inner) | ast.AugAssign(inner):
            return _target(inner)
        case ast.Attribute(inner, name) if names := _target(inner):
            return [*names, name]
        case ast.Name(name):
            return [name]
    return []
