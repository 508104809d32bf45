"""Checks of the whole package, which make sure that the proved code is the code that runs."""

import ast
import importlib
from functools import cache
from pathlib import Path

import kofferlift
from tools.prover.interpreter.paths import RefusedError

PACKAGE = Path(kofferlift.__file__).parent
PROVED_FOLDERS = ("_core", "_support", "ai/batch")
# Claim 2 covers the first of these functions, and claims 1 and 4 cover the second.
STATE_BUILDERS = {("_core/play.py", "advance"), ("_core/state.py", "checked")}


@cache
def check_package() -> None:
    """Refuse what would undermine every proof, and import every module of the package.

    The interpreter reads tables and classes from memory. Importing everything first lets it see any
    change that a module makes while it is imported.
    """
    files = [path.relative_to(PACKAGE).as_posix() for path in sorted(PACKAGE.rglob("*.py"))]
    for file in files:
        body = ast.parse((PACKAGE / file).read_bytes()).body
        own_classes = {top.name for top in body if isinstance(top, ast.ClassDef)} - {"State"}
        for top in body:
            builds_states = (file, getattr(top, "name", "")) in STATE_BUILDERS
            classes = {"State"} if builds_states else own_classes
            for node in ast.walk(top):
                if danger := _danger(node, file.startswith(PROVED_FOLDERS), classes):
                    line = getattr(node, "lineno", top.lineno)
                    raise RefusedError(f"{PACKAGE / file}:{line}: this code may {danger}")
    for file in files:
        module = file.removesuffix(".py").replace("/", ".")
        if module != "__main__" and module.replace(".", "_").isidentifier():
            _import(f"kofferlift.{module}".removesuffix(".__init__"))


def _import(module: str) -> None:
    try:
        importlib.import_module(module)
    except ModuleNotFoundError as error:
        # A module whose optional dependency is not installed cannot run here, so it is harmless.
        if error.name is None or error.name.startswith("kofferlift"):
            raise


def _danger(node: ast.AST, is_proved: bool, classes: set[str]) -> str | None:
    """Return what this piece of code could do behind the prover's back, or `None`.

    `classes` names the classes that the code may assign to an object's `__class__`.
    """
    match node:
        case ast.Name("__debug__") | ast.Attribute(ast.Name("sys"), "flags"):
            return "act differently under python -O"
        case ast.Assert() | ast.Name("__doc__") if is_proved:
            return "act differently under python -O"
        case ast.ImportFrom("kofferlift._core") | ast.Attribute(_, "_core" | "__globals__"):
            return "change a module of the core; import only names from those modules"
        case ast.alias(name) if name == "_core" or name.startswith("kofferlift._core"):
            return "change a module of the core; import only names from those modules"
        case ast.Name("globals" | "exec") if is_proved:
            return "change its own module"
        case ast.Assign([ast.Attribute(_, "__class__")], cls) if ast.unparse(cls) not in classes:
            return "build a State in a way that no claim covers"
        case ast.Call(ast.Attribute(_, "__new__"), [ast.Name("State") | ast.Attribute(_, "State")]):
            return "build a State in a way that no claim covers"
    return None
