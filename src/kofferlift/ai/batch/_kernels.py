"""How the engine's kernels are compiled, cached, and run on several threads.

A *kernel* is a compiled function that Python calls. It works on a range of games, so that the
games can be shared out among threads.
"""

import hashlib
import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from importlib.resources import files
from queue import SimpleQueue
from typing import Any, SupportsIndex, TypeVar, cast

import numba
from numba.core import caching

from kofferlift._support.checks import as_between

_Function = TypeVar("_Function", bound=Callable[..., Any])

_numba: Any = numba
_FunctionCache: Any = caching.FunctionCache
if _numba.config.DISABLE_JIT:  # Without compilation, the packed integers would overflow.
    raise ImportError("kofferlift.ai.batch needs Numba's compiler, so unset NUMBA_DISABLE_JIT")

# The number of cores that this process may use, unless the environment variable overrides it.
_CORES: int = _numba.config.NUMBA_NUM_THREADS

# The kernels allocate nothing and never divide by zero, so they need neither Numba's reference
# counts nor its division checks.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def _digest_of_sources() -> str:
    """Hash this package, and the encodings and the evaluation, whose tables are compiled in."""
    ai = files("kofferlift.ai")
    folders = ai, ai / "_evaluation", ai / "batch"
    sources = sorted((source for folder in folders for source in folder.iterdir()), key=str)
    texts = (source.read_bytes() for source in sources if source.name.endswith(".py"))
    return hashlib.sha256(b"".join(texts)).hexdigest()[:16]


_DIGEST = _digest_of_sources()


class _ForgivingCache(_FunctionCache):  # type: ignore[misc]
    """Numba's cache, except that a damaged file or a full disk only costs the time to compile."""

    def load_overload(self, signature: object, context: object) -> object:
        try:
            return super().load_overload(signature, context)
        except Exception:  # Unpickling a damaged file can raise anything.
            with suppress(OSError):
                self.flush()  # This empties the index, so that the next save repairs the cache.
            return None

    def save_overload(self, signature: object, compiled: object) -> None:
        with suppress(Exception):  # Saving reads the index, which may still be damaged.
            super().save_overload(signature, compiled)


def inline(function: _Function) -> _Function:
    """Compile a helper for kernels. It is inlined into its callers, and Python cannot call it."""
    compiler = _numba.njit(forceinline=True, no_cpython_wrapper=True, **_OPTIONS)
    return cast(_Function, compiler(function))


def kernel(function: _Function) -> _Function:
    """Compile a function that Python calls. It releases the GIL, and is cached on disk."""
    # Numba would notice a change only in the function's own file. It names cache files after the
    # function, so a digest in the name makes a change in any of our files compile again.
    function.__qualname__ += f"_{_DIGEST}"
    compiled = _numba.njit(nogil=True, **_OPTIONS)(function)
    # If Numba finds no place for a cache, each process compiles. It reports that with errors of
    # many types, for example in a read-only folder or in an archive that is not named *.zip.
    with suppress(Exception):
        compiled._cache = _ForgivingCache(function)  # This is what `cache=True` does.
    return cast(_Function, compiled)


# The threads are Python's own. The pool behind Numba's parallel loops is not used because,
# depending on what is installed, it breaks in a forked process or when two threads use it at once.


_Result = TypeVar("_Result")
_MAX_THREADS = 1024

# More chunks would balance the threads better, but after each one a thread waits for the GIL.
_CHUNKS_PER_THREAD = 4


def thread_count(threads: SupportsIndex | None) -> int:
    """Check a caller's `threads`. `None` means one thread for each core."""
    return _CORES if threads is None else as_between(1, _MAX_THREADS, threads, "threads")


def run_in_chunks(
    work: Callable[[int, int], _Result], games: int, *, games_per_thread: int, threads: int
) -> Iterable[_Result]:
    """Call `work(first, stop)` for consecutive chunks of games, and give the results in order.

    The work is only done in full if the caller iterates over the result. A thread is used for every
    `games_per_thread` games, up to `threads`. Chunks are kept short, because Ctrl-C has to wait for
    the current chunk to end, and so that no thread waits long for another.
    """
    if games < 2 * games_per_thread:  # The set-up below would slow a small batch down.
        return [work(0, games)]
    useful_threads = min(threads, games // games_per_thread)
    return _run_in_rounds(work, games, 16 * games_per_thread, useful_threads)


def _run_in_rounds(
    work: Callable[[int, int], _Result], games: int, longest_chunk: int, threads: int
) -> Iterator[_Result]:
    """Hand out a few chunks for each thread at a time, so that few results are held in memory."""
    chunks = threads * _CHUNKS_PER_THREAD if threads > 1 else 1
    length = min(-(-games // chunks), longest_chunk)
    for start in range(0, games, chunks * length):
        firsts = range(start, games, length)[:chunks]
        bounds = [(first, min(first + length, games)) for first in firsts]
        yield from _run_on_threads(work, bounds, threads)


def _run_on_threads(
    work: Callable[[int, int], _Result], chunks: list[tuple[int, int]], threads: int
) -> list[_Result]:
    """Let each thread take chunks until none is left, so that a slow thread takes fewer."""
    waiting = deque(chunks)
    done: SimpleQueue[tuple[int, _Result] | BaseException] = SimpleQueue()

    def take_chunks() -> None:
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

    with suppress(RuntimeError):  # If no thread can be started, this one does all the work.
        for _ in range(threads - 1):
            _pool().submit(take_chunks)
    take_chunks()
    results: dict[int, _Result] = {}
    for _ in chunks:
        if isinstance(result := done.get(), BaseException):
            raise result
        results[result[0]] = result[1]
    return [results[first] for first, _ in chunks]


@cache
def _pool() -> ThreadPoolExecutor:
    """Return a pool that is kept between calls, because starting a thread would slow every step."""
    return ThreadPoolExecutor(_MAX_THREADS, thread_name_prefix="kofferlift")


def _end_threads() -> None:
    """End the pool's threads, because forking a process that has threads is unsafe."""
    pool = _pool()
    _pool.cache_clear()
    pool.shutdown()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_end_threads, after_in_child=_pool.cache_clear)
