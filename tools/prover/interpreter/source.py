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
    module = Path(filename).stem
    changed = {
        name: place
        for path in paths
        for name, place, on_local in _assignments(path)
        if not on_local or module in _imports(path).values()
    }
    aliases = _imports(Path(filename))
    return changed | {alias: changed[name] for alias, name in aliases.items() if name in changed}


@cache
def _tree(path: Path) -> ast.Module:
    return ast.parse(path.read_bytes())


@cache
def _imports(path: Path) -> dict[str, str]:
    """Map each name that a file imports to its original name."""
    aliases = (node for node in ast.walk(_tree(path)) if isinstance(node, ast.alias))
    return {alias.asname or alias.name: alias.name for alias in aliases}


@cache
def _assignments(path: Path) -> list[tuple[str, str, bool]]:
    """List each name that a file assigns to, the place, and whether it is a local's attribute.

    A local variable can hold a module only if the file imports that module.
    """
    imported = _imports(path)
    own = {getattr(node, "name", None) for node in _tree(path).body}
    found = []
    for node in ast.walk(_tree(path)):
        match node:
            case ast.Global(names):
                found += [(name, f"{path}:{node.lineno}", False) for name in names]
            case ast.Attribute(owner, name, ast.Store() | ast.Del()) | ast.Call(
                ast.Name("setattr" | "delattr") | ast.Attribute(_, "__setattr__"),
                [owner, ast.Constant(name) | ast.Name(name), *_],
            ):
                root, place = re.split(r"\W", ast.unparse(owner))[0], f"{path}:{node.lineno}"
                is_global = root in imported or root in own or root.isupper()
                found.append((str(name), place, not is_global))
                if is_global:  # The class, function or constant that owns the attribute changes.
                    found.append((imported.get(root, root), place, False))
    return found
