"""Handling Ctrl-C, `kill` and a closed terminal.

These signals stop a game, but they must never interrupt a save or a report.
"""

import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager

_ENDING_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")  # No system has all four.


class Stopped(BaseException):
    """A signal has asked the program to end. `status` is the exit status that reports it.

    Like `KeyboardInterrupt`, this is no `Exception`, so a bot's `except Exception` lets it pass.
    """

    def __init__(self, number: int) -> None:
        self.status = 128 + number


@contextmanager
def held_signals() -> Iterator[Callable[[], AbstractContextManager[None]]]:
    """Hold back the signals that end a program, and yield `interruptible`.

    A signal raises `Stopped` only inside `with interruptible():`. If a signal arrives outside
    such a block, the next block raises `Stopped` as it begins.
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

    numbers = [getattr(signal, name) for name in _ENDING_SIGNALS if hasattr(signal, name)]
    before = {
        number: signal.signal(number, handle)
        for number in numbers
        if signal.getsignal(number) is not signal.SIG_IGN  # `nohup` ignores SIGHUP on purpose.
    }
    try:
        yield interruptible
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


@contextmanager
def blocked_interrupts() -> Iterator[None]:
    """Block Ctrl-C inside the `with` block. On Windows, which has no signal mask, do nothing.

    A process that starts inside the block inherits the mask, so Ctrl-C never reaches it.
    """
    if sys.platform == "win32":
        yield
    else:
        before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)
