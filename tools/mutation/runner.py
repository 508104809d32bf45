"""Running a check against mutants, each in a forked process of its own. No file is changed."""

import os
import resource
import signal
from collections.abc import Callable, Iterator, Sequence
from importlib.machinery import SourceFileLoader
from types import CodeType
from typing import NoReturn, TypeVar

from tools.mutation.mutants import Mutant

PATIENCE = 60  # Seconds of processor time, after which a mutant counts as caught.
MEMORY = 4 << 30

_Case = TypeVar("_Case", bound=Mutant | None)


def survivors(mutants: Sequence[_Case], check: Callable[[], bool]) -> Iterator[_Case]:
    """Yield the mutants for which `check()` is true. `check` must import the code under test."""
    running, waiting = dict[int, _Case](), list(reversed(mutants))
    while waiting or running:
        while waiting and len(running) < (os.cpu_count() or 1):
            mutant = waiting.pop()
            running[os.fork() or _try(mutant, check)] = mutant
        process, status = os.wait()
        mutant = running.pop(process)
        if status == 0:
            yield mutant


def _try(mutant: Mutant | None, check: Callable[[], bool]) -> NoReturn:
    """Run the check in the forked process, and exit. `None` stands for the unchanged code."""
    passed = False
    try:
        for stream in (1, 2):
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
        signal.setitimer(signal.ITIMER_VIRTUAL, PATIENCE)
        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))
        if mutant:
            _serve(mutant)
        passed = check()
    finally:
        os._exit(0 if passed else 1)


def _serve(mutant: Mutant) -> None:
    get_code = SourceFileLoader.get_code

    def get_mutated_code(loader: SourceFileLoader, name: str) -> CodeType | None:
        if mutant.path.samefile(loader.path):
            return compile(mutant.install(), loader.path, "exec")
        return get_code(loader, name)

    SourceFileLoader.get_code = get_mutated_code  # type: ignore[assignment]
