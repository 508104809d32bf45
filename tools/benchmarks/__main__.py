"""Measure us beside our peers: `python -m tools.benchmarks [ROW ...] [--write]`.

It needs Linux, a C compiler, and the extras `dev` and `benchmark`.
"""

import argparse
import os
import re
import sys

from tools.benchmarks.rows import TABLES, Row
from tools.project import DOCS

PAGE = DOCS / "ai" / "speed.md"


def measured(name: str, row: Row) -> str:
    """A row's line in its table. Threads that a peer starts meanwhile stay on the same cores."""
    cores = sorted(os.sched_getaffinity(0))
    if len(cores) < row.cores:
        sys.exit(f"{name} needs {row.cores} cores: name the other rows")
    os.sched_setaffinity(0, cores[: row.cores])
    try:
        return f"| {name} | {row.cells.format(*row.measure())} |"
    finally:
        os.sched_setaffinity(0, cores)


def write(name: str, line: str) -> None:
    """Replace that row's figures. They come before the line that explains the row's method."""
    text = PAGE.read_text(encoding="utf-8")
    text = re.sub(rf"(?m)^\| {name} \|.*", lambda _: line, text, count=1)
    PAGE.write_text(text, encoding="utf-8")


def main(arguments: list[str]) -> None:
    names = [name for table in TABLES for name in table.rows]
    parser = argparse.ArgumentParser(prog="python -m tools.benchmarks")
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"by default all: {' '.join(names)}")
    parser.add_argument("--write", action="store_true", help="put the figures into the manual")
    options = parser.parse_args(arguments)
    if unknown := [name for name in options.rows if name not in names]:
        parser.error(f"there is no row {unknown[0]!r}; choose from: {' '.join(names)}")
    for table in TABLES:
        if chosen := [name for name in table.rows if name in (options.rows or names)]:
            print(f"\n{table.head}")
        for name in chosen:
            print(line := measured(name, table.rows[name]), flush=True)
            if options.write:
                write(name, line)


if __name__ == "__main__":
    main(sys.argv[1:])
