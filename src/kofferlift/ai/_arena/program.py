"""A child process that answers each line with a line, in time, and that never outlives us.

Nothing here knows the game.
"""

import io
import os
import signal
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Lock, Thread
from time import monotonic

from kofferlift import KofferliftError
from kofferlift._support.text import quote

MAX_ANSWER_BYTES = 65_536
"""The longest answer that we read, including its line end."""

SECONDS_TO_EXIT = 1.0
"""How long a program has to exit by itself, after we have closed its input."""

# A wait wakes up this often, to notice that the program has exited. Its output does not end while
# a child of its own keeps the pipe open. On Windows, Ctrl-C also gets through only between waits.
_POLL_SECONDS = 0.2

# The guard leads the program's process group, and kills that group when its own input ends. Only
# this process can write to that input. So the program ends with this process even if this process
# is killed, and has no chance to clean up.
_GUARD = ("/bin/sh", "-c", "trap '' HUP INT TERM; read line; kill -s KILL 0")


class Program:
    """One run of a command. After an error in `ask`, the caller must `end` it."""

    def __init__(self, command: Sequence[str]) -> None:
        self._guard = _start_guard()
        try:
            self._process = subprocess.Popen(
                command,
                bufsize=0,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                process_group=self._guard.pid if self._guard else None,
            )
        except OSError as error:
            self._end_group()
            reason = error.strerror or error
            raise KofferliftError(f"cannot start {quote(command[0])}: {reason}") from error
        self._ended, self._ending = False, Lock()
        self._has_answered = False
        self._requests: SimpleQueue[bytes | None] = SimpleQueue()
        self._answers: SimpleQueue[bytes] = SimpleQueue()
        # Both writing and reading can block for ever, and Windows has no timeouts for pipes. So a
        # thread does both, and `ask` waits for that thread.
        self._thread = Thread(target=self._exchange_lines, name="ProcessBot", daemon=True)
        self._thread.start()

    def ask(self, request: bytes, seconds: float) -> bytes:
        """Send a line, and return the line that the program answers within so many seconds."""
        self._requests.put(request)
        answer = self._wait_for_answer(seconds)
        if len(answer) > MAX_ANSWER_BYTES:
            raise KofferliftError(f"the program's answer is longer than {MAX_ANSWER_BYTES:,} bytes")
        if answer:
            self._has_answered = True
            return answer
        try:
            status = self._process.wait(SECONDS_TO_EXIT)
        except subprocess.TimeoutExpired:
            raise KofferliftError("the program closed its output without answering") from None
        how = f"exited with status {status}" if status >= 0 else f"was ended by signal {-status}"
        raise KofferliftError(f"the program {how} before it answered")

    def end(self, patience: float = 0) -> None:
        """Close the program's input, give it `patience` seconds to exit, and kill what is left."""
        with self._ending:
            if self._ended:
                return
            self._ended = True
            try:
                self._requests.put(None)
                with suppress(subprocess.TimeoutExpired):
                    self._process.wait(patience)
            finally:
                self._process.kill()  # The program may have left its process group.
                self._end_group()
                self._process.wait()

    def disown(self) -> None:
        """Let go of the program in a forked copy of this process, and leave it to the original.

        The copy must close its ends of the pipes, or the program would never see its input end.
        """
        self._ended, self._ending = True, Lock()
        for process in filter(None, (self._process, self._guard)):
            process.returncode = 0  # Otherwise `Popen` would warn that the process still runs.
            for pipe in filter(None, (process.stdin, process.stdout)):
                pipe.close()

    def _wait_for_answer(self, seconds: float) -> bytes:
        """Return the next line of output, or nothing if the program has exited."""
        deadline, had_exited = monotonic() + seconds, False
        while True:
            with suppress(Empty):
                return self._answers.get(timeout=max(0, min(deadline - monotonic(), _POLL_SECONDS)))
            if had_exited:
                return b""
            # A program may answer and then exit. One more wait lets that answer arrive.
            had_exited = self._process.poll() is not None
            if monotonic() >= deadline and not had_exited:
                unit = "second" if seconds == 1 else "seconds"
                message = f"the program did not answer within {seconds:g} {unit}"
                if not self._has_answered:
                    message += "; an answer needs a line end, and the output must be flushed"
                raise KofferliftError(message)

    def _exchange_lines(self) -> None:
        """Pass on requests and answers. This thread closes the pipes, as only it uses them."""
        stdin, stdout = self._process.stdin, self._process.stdout
        assert stdin is not None and isinstance(stdout, io.RawIOBase)
        with io.BufferedReader(stdout) as output, stdin:
            while (request := self._requests.get()) is not None:
                with suppress(OSError):  # If the program has exited, reading will show that.
                    stdin.write(request)
                self._answers.put(output.readline(MAX_ANSWER_BYTES + 1))

    def _end_group(self) -> None:
        if sys.platform != "win32" and self._guard:
            # We have not yet waited for the guard, so its id cannot belong to another process.
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._guard.pid, signal.SIGKILL)
            self._guard.communicate()


def _start_guard() -> "subprocess.Popen[bytes] | None":
    if sys.platform == "win32":  # Windows has no process groups that can be killed.
        return None
    nowhere = subprocess.DEVNULL
    return subprocess.Popen(
        _GUARD, bufsize=0, stdin=subprocess.PIPE, stdout=nowhere, stderr=nowhere, process_group=0
    )
