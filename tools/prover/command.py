"""Prove that the source in `src/` does what the formal model says."""

import argparse
import os
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from typing import TypeAlias

from tools.prover.claims import CLAIMS
from tools.prover.goals import VacuousError, refute
from tools.prover.interpreter.paths import RefusedError
from tools.prover.interpreter.values import UnsupportedError
from tools.prover.package import check_package
from tools.spec.solver import PLAYERS, UndecidedError

Task: TypeAlias = tuple[int, int, str]
"""A number of players, a claim, and the name of one of its goals."""


def attempt(task: Task) -> tuple[bool, str]:
    """Try to prove one goal. Return whether that succeeded, and a report."""
    players, claim, name = task
    title = f"claim {claim}, {players} players, {name}"
    try:
        check_package()
        start = time.process_time()
        goal = CLAIMS[claim][name](players)
        found = refute(goal)
    except (RefusedError, UnsupportedError, UndecidedError, VacuousError, RecursionError) as error:
        return False, f"{title}: NOT PROVED\n  {error}"
    if found is None:
        return True, f"{title}: proved in {time.process_time() - start:.1f} s"
    verdict = "REFUTED" if found.confirmed else "NOT PROVED, though the real code passes this case"
    return False, "\n  ".join([f"{title}: {verdict}", found.fault, *found.case])


def _attempts(tasks: list[Task], jobs: int) -> Iterator[tuple[bool, str]]:
    if min(jobs, len(tasks)) <= 1:
        yield from map(attempt, tasks)
        return
    with ProcessPoolExecutor(jobs, get_context("spawn")) as pool:
        yield from pool.map(attempt, tasks)


def main(argv: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.prover", description=__doc__)
    parser.add_argument("--players", type=int, nargs="+", choices=PLAYERS, default=PLAYERS)
    parser.add_argument("--claims", type=int, nargs="+", choices=CLAIMS, default=CLAIMS)
    parser.add_argument("--only", default="", metavar="TEXT", help="goals with this in their name")
    parser.add_argument("--jobs", type=int, default=min(os.cpu_count() or 1, 8), help="processes")
    args = parser.parse_args(argv)
    tasks = [
        (players, claim, name)
        for players in args.players
        for claim in args.claims
        for name in CLAIMS[claim]
        if args.only in name
    ]
    if not tasks:
        parser.error(f"no goal has {args.only!r} in its name")
    proved = 0
    for passed, report in _attempts(tasks, args.jobs):
        proved += passed
        print(report, flush=True)
    print(f"{proved} of {len(tasks)} goals proved")
    return 0 if proved == len(tasks) else 1
