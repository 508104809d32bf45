"""Processes that play for `simulate`, and that never outlive it."""

import ctypes
import os
import signal
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from functools import cache
from multiprocessing import active_children, get_context, parent_process
from random import Random
from threading import Thread
from typing import Any, TypeVar

from kofferlift import Move, State
from kofferlift._cli.bots import load_bot
from kofferlift._cli.signals import blocked_interrupts

_MOST_ON_WINDOWS = 61  # `ProcessPoolExecutor` refuses more there.
_PR_SET_PDEATHSIG = 1  # See prctl(2).

_Result = TypeVar("_Result")


class NamedBot:
    """A bot that each process loads for itself, so that it need not pickle."""

    def __init__(self, spec: str) -> None:
        self._spec, self._bot = spec, load_bot(spec)

    def __call__(self, state: State, rng: Random) -> Move:
        return self._bot(state, rng)

    def __reduce__(self) -> tuple[object, ...]:
        return _once_a_process, (self._spec,)


@cache
def _once_a_process(spec: str) -> NamedBot:
    return NamedBot(spec)


@contextmanager
def workers(jobs: int) -> Iterator[Executor | None]:
    """So many processes, or as many as the system allows. One job needs none."""
    if jobs == 1:
        yield None
        return
    jobs = min(jobs, _MOST_ON_WINDOWS) if sys.platform == "win32" else jobs
    # Spawned, since forking is unsafe once a bot's library has threads.
    pool = _Pool(jobs, get_context("spawn"), _prepare_worker)
    try:
        yield pool
    except BaseException:
        for worker in active_children():  # A slow bot's games are not worth waiting for.
            worker.kill()
        raise
    finally:
        pool.shutdown()


class _Pool(ProcessPoolExecutor):
    def submit(self, fn: Callable[..., _Result], /, *args: Any, **kwargs: Any) -> Future[_Result]:
        with blocked_interrupts():  # Or Ctrl-C would hit a worker that is still starting.
            future = super().submit(fn, *args, **kwargs)
        # We stop by killing, and Python 3.11 then prints a traceback if any task was cancelled.
        future.cancel = lambda: False  # type: ignore[method-assign]
        return future


def _prepare_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the command's to handle.
    Thread(target=_end_with_the_command, daemon=True).start()
    if sys.platform == "linux":  # Works even while a bot's compiled code keeps that thread waiting.
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, ctypes.c_ulong(signal.SIGKILL))


def _end_with_the_command() -> None:
    """A command that is killed cannot tidy up, so each worker watches it."""
    command = parent_process()
    assert command is not None
    command.join()
    os._exit(1)
