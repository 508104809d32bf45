"""Letting Ctrl-C, `kill` and a closed terminal stop games, but never a save or a report."""

import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager

_NAMES = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")  # No system has all four.


class Stopped(BaseException):
    """A signal arrived. Like `KeyboardInterrupt`, it passes through a bot's `except Exception`."""

    def __init__(self, number: int) -> None:
        self.status = 128 + number


@contextmanager
def held_signals() -> Iterator[Callable[[], AbstractContextManager[None]]]:
    """Hold back the signals that end a program, and yield `interruptible`.

    Only inside `with interruptible():` does a signal, new or held back, raise `Stopped`.
    """
    arrived: int | None = None
    allowed = False

    def handle(number: int, _frame: object = None) -> None:
        nonlocal arrived, allowed
        arrived = number
        if allowed:
            allowed = False
            raise Stopped(number)

    @contextmanager
    def interruptible() -> Iterator[None]:
        nonlocal allowed
        allowed = True
        try:
            if arrived:
                handle(arrived)
            yield
        finally:
            allowed = False

    numbers = [getattr(signal, name) for name in _NAMES if hasattr(signal, name)]
    before = {
        number: signal.signal(number, handle)
        for number in numbers
        if signal.getsignal(number) is not signal.SIG_IGN  # As under nohup.
    }
    try:
        yield interruptible
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


@contextmanager
def blocked_interrupts() -> Iterator[None]:
    """Block Ctrl-C for now, and for good in processes that start meanwhile. Windows cannot."""
    if sys.platform == "win32":
        yield
    else:
        before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)
