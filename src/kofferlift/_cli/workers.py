"""Running the games of `simulate` and `compare`, on worker processes that never outlive them."""

import argparse
import ctypes
import os
import signal
import subprocess
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import (
    BrokenExecutor,
    Executor,
    Future,
    InvalidStateError,
    ProcessPoolExecutor,
)
from contextlib import contextmanager, suppress
from multiprocessing import active_children, get_context, parent_process
from threading import Thread
from typing import Any, TypeVar

from kofferlift import KofferliftError
from kofferlift._cli.console import warn
from kofferlift._cli.options import whole_number
from kofferlift._cli.signals import Stopped, blocked_interrupts, held_signals
from kofferlift._support.checks import as_between
from kofferlift.ai import BotError
from kofferlift.ai._internal import result_so_far
from kofferlift.formats import write_record

_MAX_JOBS = 1024
_MAX_JOBS_ON_WINDOWS = 61  # `ProcessPoolExecutor` refuses more there.
_PR_SET_PDEATHSIG = 1  # See prctl(2).

_Result = TypeVar("_Result")


def add_seed_and_jobs(parser: argparse.ArgumentParser) -> None:
    """Add `--seed` and `--jobs`."""
    meaning = "fix the dice and the bots' random numbers, so that you can repeat the run"
    parser.add_argument("--seed", type=whole_number, metavar="N", help=meaning)
    meaning = "play on N processes; this does not change the result (default: 1)"
    parser.add_argument("--jobs", type=whole_number, default=1, metavar="N", help=meaning)


def as_jobs(jobs: int, games: int) -> int:
    """Check `--jobs`, and return the number of processes that so many games can use."""
    return min(as_between(1, _MAX_JOBS, jobs, "--jobs"), games)


def play_until_stopped(
    play: Callable[[Executor | None], _Result], jobs: int, seed: int
) -> tuple[_Result | None, int]:
    """Call `play` with an executor, and return its result and the command's exit status.

    `play` calls `tournament` or `compare`. After Ctrl-C or a similar signal, the result covers the
    games that were finished. It is `None` if there were none.
    """
    result = None
    with held_signals() as interruptible, explaining_failures(seed):
        try:
            with workers(jobs) as executor, interruptible():
                result = play(executor)
        except Stopped as stop:
            result = result or result_so_far(stop)
            if result is None:
                warn("Stopped before the first game was over.")
            return result, stop.status
    return result, 0


@contextmanager
def explaining_failures(seed: int) -> Iterator[None]:
    """If a bot or a worker fails in the block, tell the user how to repeat the failure."""
    try:
        yield
    except BotError as error:
        warn(f"The game so far, under --seed {seed}:\n{write_record(error.record)}")
        raise
    except BrokenExecutor:
        advice = f"to see why, run again with --seed {seed} --jobs 1"
        raise KofferliftError(f"a worker died; {advice}") from None


@contextmanager
def workers(jobs: int) -> Iterator[Executor | None]:
    """Start a pool of `jobs` processes, or as many as the system allows. One job needs no pool."""
    if jobs == 1:
        yield None
        return
    jobs = min(jobs, _MAX_JOBS_ON_WINDOWS) if sys.platform == "win32" else jobs
    # The workers are spawned, because forking is unsafe once a bot's library has started threads.
    pool = _Pool(jobs, get_context("spawn"), _prepare_worker)
    try:
        yield pool
    except BaseException:
        # A slow bot's games are not worth waiting for. A worker's bot programs end with it, except
        # on Windows, where `taskkill /T` has to end them.
        for worker in active_children():
            if sys.platform == "win32":
                command = ["taskkill", "/F", "/T", "/PID", str(worker.pid)]
                subprocess.run(command, capture_output=True, check=False)
            worker.kill()
        raise
    finally:
        pool.shutdown()


class _Pool(ProcessPoolExecutor):
    """A pool whose workers can be interrupted or killed without printing a traceback."""

    def submit(self, fn: Callable[..., _Result], /, *args: Any, **kwargs: Any) -> Future[_Result]:
        # `submit` starts the workers, and a new worker does not yet ignore Ctrl-C.
        with blocked_interrupts():
            future = super().submit(fn, *args, **kwargs)
        future.__class__ = _CancellableFuture
        return future


class _CancellableFuture(Future[Any]):
    """When a worker is killed, Python 3.11 sets an error even on futures that were cancelled."""

    def set_exception(self, exception: BaseException | None) -> None:
        with suppress(InvalidStateError):
            super().set_exception(exception)


def _prepare_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The command handles Ctrl-C.
    sys.stdout = sys.stderr  # Standard error is not buffered, so a killed worker loses no print.
    Thread(target=_end_with_the_command, daemon=True).start()
    # That thread cannot run while a bot's compiled code holds the GIL. Linux has a way that can.
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, ctypes.c_ulong(signal.SIGKILL))


def _end_with_the_command() -> None:
    """Wait for the command to end, and exit. A command that is killed cannot stop its workers."""
    command = parent_process()
    assert command is not None
    command.join()
    os._exit(1)
