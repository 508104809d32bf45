"""Run the tests on a Windows build of CPython, under Wine.

It needs Linux, `micromamba` and Debian's `wine`. The package is built and installed as a wheel.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from tools.project import LOCK, ROOT

PYTHON = "3.11"  # Python 3.12 crashes Wine 8.
PACKAGES = ("pytest", "hypothesis", "tqdm", "z3-solver")
NUMPY = "numpy<2"  # NumPy 2 calls functions that Wine 8 lacks.
TESTS = (
    *(f"tests/{name}" for name in ("core", "formats", "frontend", "cli", "compat", "ai")),
    # These need compiled libraries that Wine 8 cannot load.
    "--ignore-glob=tests/ai/*batch*",
    *(f"--ignore=tests/frontend/test_{name}.py" for name in ("data", "picture_renderers")),
)


def run(*words: str | Path) -> None:
    subprocess.run(words, check=True, cwd=ROOT)


def install(folder: Path) -> Path:
    """Install a Windows Python in `folder`, with this checkout and what its tests need."""
    prefix = folder / "python"
    if not prefix.exists():
        channel = ("--override-channels", "-c", "conda-forge")
        options = ("-q", "-y", "--platform", "win-64", *channel)
        run("micromamba", "create", *options, "-p", prefix, f"python={PYTHON}")
    platform = ("--python-platform", "windows", "--python-version", PYTHON)
    target = ("--target", prefix / "Lib" / "site-packages", "--reinstall-package", "kofferlift")
    uv = (sys.executable, "-m", "uv", "pip", "install", "-q", "--python", sys.executable)
    run(*uv, *platform, *target, "-c", LOCK, ROOT, *PACKAGES)
    run(*uv, *platform, *target, NUMPY)
    return prefix / "python.exe"


def test(folder: Path, arguments: list[str]) -> int:
    """Run pytest under Wine, and return its exit status."""
    python = install(folder)
    env = os.environ | {
        "WINEPREFIX": str(folder / "wine"),
        "WINEDEBUG": "-all",
        "WINEPATH": str(python.parent / "Library" / "bin"),
    }
    command = ["wine", str(python), "-m", "pytest", "-q", "-p", "no:cacheprovider", *arguments]
    # Pipes are needed, since Python under Wine cannot start with a file or terminal of the host.
    done = subprocess.run(command, cwd=ROOT, env=env, input=b"", capture_output=True, check=False)
    sys.stdout.buffer.write(done.stdout + done.stderr)
    return done.returncode


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.windows", description=__doc__)
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="install there, for next time")
    args, for_pytest = parser.parse_known_args()
    if missing := [tool for tool in ("micromamba", "wine") if not shutil.which(tool)]:
        sys.exit(f"needs {' and '.join(missing)} on the PATH")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        folder = (args.keep or Path(scratch)).resolve()
        folder.mkdir(parents=True, exist_ok=True)
        sys.exit(test(folder, for_pytest or list(TESTS)))


if __name__ == "__main__":
    main()
