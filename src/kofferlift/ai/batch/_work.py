"""Sharing games out among threads.

The threads are Python's own, and end before a fork. The pool of Numba's parallel loops,
depending on what is installed, breaks in a forked process or when two threads use it at once.
"""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from queue import SimpleQueue
from typing import SupportsIndex, TypeVar

from kofferlift._support.checks import as_between
from kofferlift.ai.batch._compile import CORES

_Result = TypeVar("_Result")
_MAX_THREADS = 1024
_RUNS_A_THREAD = 4  # More would even out the threads better, but each makes them queue for the GIL.


def thread_count(threads: SupportsIndex | None) -> int:
    """A caller's `threads`, where `None` is one for each core."""
    return CORES if threads is None else as_between(1, _MAX_THREADS, threads, "threads")


def in_parts(
    work: Callable[[int, int], _Result], games: int, *, least: int, threads: int
) -> Iterable[_Result]:
    """`work(first, stop)` for runs of games, in order. Iterate over it to get all the work done.

    A thread needs `least` games to be worth its start. Runs stay short, since Ctrl-C has to wait
    for one, and so that no thread waits long for another.
    """
    if games < 2 * least:  # A small batch would notice the set-up.
        return [work(0, games)]
    return _in_rounds(work, games, 16 * least, min(threads, games // least))


def _in_rounds(
    work: Callable[[int, int], _Result], games: int, longest: int, threads: int
) -> Iterator[_Result]:
    """A few runs for each thread at a time, so that few results are held."""
    runs = threads * _RUNS_A_THREAD if threads > 1 else 1
    length = min(-(-games // runs), longest)
    for start in range(0, games, runs * length):
        firsts = range(start, games, length)[:runs]
        yield from _share(work, [(first, min(first + length, games)) for first in firsts], threads)


def _share(
    work: Callable[[int, int], _Result], runs: list[tuple[int, int]], threads: int
) -> list[_Result]:
    """Each thread takes runs until none is left, so one that gets little of a core takes few."""
    waiting = deque(runs)
    done: SimpleQueue[tuple[int, _Result] | BaseException] = SimpleQueue()

    def work_off() -> None:
        try:
            while True:
                try:
                    first, stop = waiting.popleft()
                except IndexError:
                    return
                done.put((first, work(first, stop)))
        except BaseException as error:
            waiting.clear()
            done.put(error)

    with suppress(RuntimeError):  # With no thread to be had, the caller does it all.
        for _ in range(threads - 1):
            _pool().submit(work_off)
    work_off()
    results: dict[int, _Result] = {}
    for _ in runs:
        if isinstance(result := done.get(), BaseException):
            raise result
        results[result[0]] = result[1]
    return [results[first] for first, _ in runs]


@cache
def _pool() -> ThreadPoolExecutor:
    """It starts threads as they are needed. Starting and joining one would cost every step."""
    return ThreadPoolExecutor(_MAX_THREADS, thread_name_prefix="kofferlift")


def _end_threads() -> None:
    pool = _pool()
    _pool.cache_clear()
    pool.shutdown()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_end_threads, after_in_child=_pool.cache_clear)
