"""What the map of the code promises, beyond the order of layers that import-linter checks."""

import ast
from importlib import import_module

import pytest

from tools.project import DOCS, ROOT

SOURCE = ROOT / "src"
HOMES = ("kofferlift", "kofferlift.formats", "kofferlift.frontend", "kofferlift.ai")
BEHIND_THE_FACADE = ("kofferlift._core", "kofferlift._support")


def imports(code):
    """Each module that is imported from, with a name that is taken from it."""
    for node in ast.walk(ast.parse(code)):
        if isinstance(node, ast.ImportFrom):
            yield from ((node.module, alias.name) for alias in node.names)
        elif isinstance(node, ast.Import):
            yield from ((alias.name, None) for alias in node.names)


def detours(importer, code):
    """The imports that take a public name from a private module of another package."""
    for module, name in imports(code):
        if not module.startswith("kofferlift.") or "._" not in module:
            continue
        for home in HOMES:
            public = import_module(home)
            is_mine = home != "kofferlift" and f"{importer}.".startswith(f"{home}.")
            if is_mine or name not in public.__all__:
                continue
            if getattr(public, name) is getattr(import_module(module), name):
                yield f"{importer}: take {name} from {home}, not from {module}"


def test_a_public_name_is_taken_from_its_public_home():
    found = []
    for path in sorted(SOURCE.rglob("*.py")):
        importer = ".".join(path.relative_to(SOURCE).with_suffix("").parts)
        if not importer.startswith((*BEHIND_THE_FACADE, "kofferlift.__init__")):
            found += detours(importer, path.read_bytes())
    assert found == []


@pytest.mark.parametrize(
    ("importer", "code", "count"),
    [
        ("kofferlift.ai._bot", "from kofferlift._core.state import State, require_state", 1),
        ("kofferlift._cli.play", "from kofferlift.frontend._game import Game", 1),
        ("kofferlift.frontend._pieces", "from kofferlift.frontend._game import Game", 0),
    ],
)
def test_a_detour_is_found(importer, code, count):
    assert len(list(detours(importer, code))) == count


def test_one_package_reaches_anothers_private_names_only_through_its_internal_module():
    reached = set()
    for path in (SOURCE / "kofferlift").glob("*/**/*.py"):
        own = f"kofferlift.{path.relative_to(SOURCE).parts[1]}."
        for module, _ in imports(path.read_bytes()):
            is_private = module.startswith("kofferlift.") and "._" in module
            if is_private and not f"{module}.".startswith((own, *BEHIND_THE_FACADE)):
                reached.add(module)
    assert reached == {f"kofferlift.{name}._internal" for name in ("formats", "ai", "engine")}


def test_the_command_imports_nothing_from_the_core():
    paths = (SOURCE / "kofferlift" / "_cli").glob("*.py")
    modules = {module for path in paths for module, _ in imports(path.read_bytes())}
    assert "kofferlift" in modules
    assert [module for module in modules if module.startswith("kofferlift._core")] == []


def test_the_examples_and_the_playground_import_nothing_private():
    paths = [*(DOCS / "examples").rglob("*.py"), *(DOCS / "playground").glob("*.py")]
    taken = {f"{module}.{name}" for path in paths for module, name in imports(path.read_bytes())}
    assert "kofferlift.frontend.describe" in taken
    assert [name for name in taken if name.startswith("kofferlift") and "._" in name] == []


def test_the_tools_import_no_test():
    paths = (ROOT / "tools").rglob("*.py")
    assert [
        p for p in paths if any(m.startswith("tests") for m, _ in imports(p.read_bytes()))
    ] == []


def test_the_map_names_every_package_tool_and_folder_of_tests():
    text = (DOCS / "contributing" / "index.md").read_text(encoding="utf-8")
    folders = (SOURCE / "kofferlift", ROOT / "tools", ROOT / "tests")
    packages = [path.parent for folder in folders for path in folder.glob("*/__init__.py")]
    names = [f"`{package.name}/`" for package in packages]
    names += [f"`{path.name}`" for path in (ROOT / "tools").glob("[a-z]*.py")]
    assert [name for name in names if name not in text] == []
