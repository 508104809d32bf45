"""Running the command as a process of its own, and feeding it odd input."""

import io
import os
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Timer

import pytest

from kofferlift import position
from kofferlift.formats import read_record
from tests.support import TWO

COMMAND = [sys.executable, "-m", "kofferlift"]
PATIENCE = 120  # Seconds until a process that hangs fails its test.

GAME = Path("game.txt")
PLAY = ["play", "--save", str(GAME), "--seed", "1"]
LOADING = position(TWO, floors={4: "BR"}, lift=4, phase="load")
FIRST_CHOICES = "1\n" * 5000

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals, files or ptys")


def saved(path=GAME):
    return read_record(path.read_bytes())


def environment(**extra):
    """Ours, without what changes how Python buffers, encodes or colours its output."""
    unwanted = ("PYTHONUNBUFFERED", "PYTHONIOENCODING", "PYTHONUTF8", "NO_COLOR")
    return {name: value for name, value in os.environ.items() if name not in unwanted} | extra


def _heed_signals():
    """Tests that run in the background, or under nohup, would hand on an ignored signal."""
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, signal.SIG_DFL)


@contextmanager
def started(argv, env=None, **options):
    """A process with pipes, which does not outlive the test."""
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    if os.name == "posix":
        options.setdefault("preexec_fn", _heed_signals)
    with subprocess.Popen(argv, env=environment(**env or {}), **pipes | options) as process:
        watchdog = Timer(PATIENCE, process.kill)
        watchdog.start()
        try:
            yield process
        finally:
            watchdog.cancel()
            process.kill()


def finished(*args, stdin=b"", **options):
    """The status, output and errors of the command."""
    with started([*COMMAND, *args], **options) as process:
        out, err = process.communicate(stdin)
    return process.returncode, out, err


def read_until(descriptor, text):
    seen = b""
    while text.encode() not in seen:
        chunk = os.read(descriptor, 65536)
        assert chunk, f"the output ended without {text!r}: {seen.decode()}"
        seen += chunk
    return seen.decode()


class _Chunks(io.RawIOBase):
    def __init__(self, chunks):
        self.chunks, self.left = iter(chunks), b""

    def readable(self):
        return True

    def readinto(self, buffer):
        self.left = self.left or next(self.chunks, b"")
        size = min(len(buffer), len(self.left))
        buffer[:size], self.left = self.left[:size], self.left[size:]
        return size


def stream_of(chunks):
    """A binary stream that asks for its next chunk only when the last is used up."""
    return io.BufferedReader(_Chunks(chunks))


def on_a_terminal(argv, **env):
    """All that a program writes to a terminal."""
    import pty
    import termios

    screen, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    shown = b""
    with started(argv, env={"TERM": "xterm"} | env, stdout=terminal, stderr=terminal) as process:
        os.close(terminal)
        with suppress(OSError):  # Linux reports the end as an error.
            while chunk := os.read(screen, 65536):
                shown += chunk
        os.close(screen)
        assert process.wait() == 0
    return shown.decode()
