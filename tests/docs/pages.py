"""Running the examples on a page: `python pages.py PAGE [HEADING]`, in an empty folder.

It needs nothing but kofferlift, so that it can also try a bare installation.
"""

import builtins
import doctest
import io
import os
import re
import runpy
import shlex
import subprocess
import sys
import sysconfig
import textwrap
from contextlib import redirect_stdout, suppress
from pathlib import Path
from unittest.mock import patch

from kofferlift._cli import build_parser
from kofferlift.formats import from_json

_BLOCK = re.compile(r"^( *)```(\w+)([^\n]*)\n(.*?)^\1```$", re.MULTILINE | re.DOTALL)


def run_page(text):
    """Run the blocks as `docs/contributing/manual.md` says."""
    names = {"__name__": "__main__"}
    for _, language, flags, code in _BLOCK.findall(text):
        code = textwrap.dedent(code)
        if program := re.search('title="python ([^"]+)"', flags):
            _terminal_session(program[1], code)
        elif title := re.search('title="([^"]+)"', flags):
            if included := re.fullmatch('--8<-- "(.+)"\n', code):
                code = (Path(__file__).parents[2] / included[1]).read_text(encoding="utf-8")
            Path(title[1]).write_text(code, encoding="utf-8")
        elif "exec=" not in flags and not code.startswith("--8<--"):
            RUNNERS[language](code, names)
    for name, value in list(names.items()):
        if name.startswith("test_"):
            value()


def run_doctest(code, names):
    test = doctest.DocTestParser().get_doctest(code, {}, "example", None, 0)
    test.globs = names
    result = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test, clear_globs=False)
    assert result.attempted
    assert not result.failed


def _console(code, names):
    env = os.environ | {"PATH": sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]}
    for session in re.split(r"^\$ ", code, flags=re.MULTILINE)[1:]:
        command, expected = session.split("\n", 1)
        output = subprocess.check_output(command, shell=True, env=env, encoding="utf-8")
        assert doctest.OutputChecker().check_output(expected, output, doctest.ELLIPSIS), output


def _terminal_session(program, transcript):
    """Run the program, type what follows each `> `, and compare all that the terminal shows."""
    typed = iter(re.findall(r"^> (.*)", transcript, re.MULTILINE))

    def type_a_line(prompt):
        if (line := next(typed, None)) is None:
            raise EOFError
        print(prompt + line)
        return line

    terminal = io.StringIO()
    with patch("builtins.input", type_a_line), redirect_stdout(terminal), suppress(EOFError):
        runpy.run_path(program, run_name="__main__")
    output = terminal.getvalue()
    assert doctest.OutputChecker().check_output(transcript, output, doctest.ELLIPSIS), output


def _flags(code, names):
    for arguments in re.findall(r"\bkofferlift (\w[^&|#\n]*)", code):
        build_parser().parse_args(shlex.split(arguments))


RUNNERS = {
    "python": exec,
    "pycon": run_doctest,
    "console": _console,
    "json": lambda code, names: from_json(code),
    "sh": _flags,
}

if __name__ == "__main__":
    page = Path(sys.argv[1]).read_text(encoding="utf-8")
    if sys.argv[2:]:
        page = page.split(f"\n## {sys.argv[2]}\n")[1].split("\n## ")[0]
    builtins.input = lambda prompt: "1"
    run_page(page)
