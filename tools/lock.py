"""Write `requirements.lock`: the version of every package that CI installs, for all platforms.

Versions that are locked stay as they are, unless you pass `--upgrade`.
"""

import subprocess
import sys

from tools.project import LOCK, ROOT

if __name__ == "__main__":
    what = ("pyproject.toml", "--extra", "dev", "--extra", "benchmark")
    how = ("--universal", "--python-version", "3.11", "--no-annotate", "--quiet")
    header = ("--custom-compile-command", "python -m tools.lock", "--no-emit-package", "kofferlift")
    command = [sys.executable, "-m", "uv", "pip", "compile", *what, *how, *header, "-o", LOCK.name]
    sys.exit(subprocess.run([*command, *sys.argv[1:]], cwd=ROOT, check=False).returncode)
