"""What our hooks tell PyInstaller. `.ci/release frozen` builds and runs a real app with them."""

import runpy
import tomllib
from importlib.metadata import EntryPoint
from pathlib import Path

from kofferlift._cli import _COMMANDS
from tools.project import ROOT


def hook(module):
    """Find a hook through the entry point, as PyInstaller does, and return what it defines."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    target = project["entry-points"]["pyinstaller40"]["hook-dirs"]
    [folder] = EntryPoint("hook-dirs", target, "pyinstaller40").load()()
    return runpy.run_path(str(Path(folder, f"hook-{module}.py")))


def test_every_data_file_is_bundled_at_its_place_in_the_package():
    bundled = {Path(folder, Path(file).name) for file, folder in hook("kofferlift")["datas"]}
    assert bundled >= {
        Path("kofferlift/frontend/web/board.js"),
        Path("kofferlift/frontend/schemas/state.schema.json"),
    }
    assert {path.name for path in bundled} >= {"2.bin", "3.bin", "4.bin"}
    assert not {path.suffix for path in bundled} & {".py", ".pyc", ".nbc", ".nbi"}


def test_modules_that_are_imported_by_name_are_bundled():
    subcommands = {f"kofferlift._cli.{name}" for name in _COMMANDS}
    assert subcommands <= set(hook("kofferlift._cli")["hiddenimports"])
    assert "kofferlift.ai.batch" in hook("kofferlift.ai")["hiddenimports"]
