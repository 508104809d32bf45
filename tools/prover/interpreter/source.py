"""Finding the source of a real function, and the global names that its package may change."""

import ast
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from types import CodeType

from tools.prover.interpreter.values import UnsupportedError

_MANGLED = re.compile(r"_[^_]\w*__\w*[^_]_?$")


@cache
def syntax(code: CodeType, filename: str) -> ast.FunctionDef | ast.Lambda:
    """Return the definition of a function, provided that its file compiles to the running code."""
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
    """Return the global names that this file's package may change, each with a place that does.

    Tables are immutable, so this only has to look for assignments to globals and attributes.
    """
    top = Path(filename)
    if top.suffix != ".py":
        raise UnsupportedError("a module that has no source file")
    while (top.parent / "__init__.py").exists():
        top = top.parent
    paths = sorted(top.rglob("*.py")) if top.is_dir() else [top]
    changed = {name: place for path in paths for name, place in _assignments(path)}
    aliases = _imports(ast.parse(Path(filename).read_bytes()))
    return changed | {alias: changed[name] for alias, name in aliases.items() if name in changed}


def _imports(tree: ast.Module) -> dict[str, str]:
    """Map each name that a file imports to its original name."""
    return {n.asname or n.name: n.name for n in ast.walk(tree) if isinstance(n, ast.alias)}


@cache
def _assignments(path: Path) -> list[tuple[str, str]]:
    tree = ast.parse(path.read_bytes())
    defined, imported = {getattr(node, "name", None) for node in tree.body}, _imports(tree)
    found = []
    for node in ast.walk(tree):
        match node:
            case ast.Global(names):
                found += [(name, f"{path}:{node.lineno}") for name in names]
            case ast.Attribute(owner, name, ast.Store() | ast.Del()) | ast.Call(
                ast.Name("setattr" | "delattr") | ast.Attribute(_, "__setattr__"),
                [owner, ast.Constant(name) | ast.Name(name), *_],
            ) if (root := re.split(r"\W", ast.unparse(owner))[0]) != "self":
                # The owner may be a module, whose global `name` then changes. The owner may also
                # be a global class, function or constant, which then changes itself.
                is_global = root in imported or root in defined or root.isupper()
                names = [str(name), imported.get(root, root)] if is_global else [str(name)]
                found += [(name, f"{path}:{node.lineno}") for name in names]
    return found
