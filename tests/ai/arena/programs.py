"""A bot program that misbehaves on request, and a way to see whether it has left any process."""

import sys
import time
from pathlib import Path

from kofferlift.ai import ProcessBot

PATIENCE = 60  # After so many seconds, a condition that has not come true fails its test.

# Each process of a program holds a shared lock on the file "alive". Unlike a process id, a lock
# does not mistake a zombie, or an unrelated newer process, for a survivor.
_SOURCE = r"""
import json, os, subprocess, sys, time

folder, habit, *arguments = sys.argv[1:]
alive = open(os.path.join(folder, "alive"), "a")
if os.name == "posix":
    import fcntl
    fcntl.flock(alive, fcntl.LOCK_SH)

def note(word):
    with open(os.path.join(folder, "log"), "a") as log:
        log.write(word + "\n")

def hang():
    note("hanging")
    time.sleep(200)

def start_a_child():
    sleep = [sys.executable, "-S", "-c", "import time; time.sleep(200)"]
    subprocess.Popen(sleep, pass_fds=[alive.fileno()])

note("started")
if habit == "deaf":
    hang()
if habit == "slow start":
    time.sleep(float(arguments[0]))
if "child" in habit:
    start_a_child()
if habit == "answers without reading":
    for number in range(1, 10**6):
        print(json.dumps({"jsonrpc": "2.0", "id": number, "result": "ride 3"}), flush=True)

for line in sys.stdin:
    request = json.loads(line)
    moves = request["params"]["view"]["legal_moves"]
    move = moves[request["params"]["seed"] % len(moves)]
    answer = json.dumps({"jsonrpc": "2.0", "id": request["id"], "result": move})
    if habit == "spy":
        note(line.strip())
        print("thinking", file=sys.stderr, flush=True)
    if habit.startswith("hang") or (habit == "second hangs" and request["id"] == 2):
        hang()
    if habit.startswith("exit"):
        os._exit(3)
    if habit == "slow":
        time.sleep(float(arguments[0]))
    if habit == "closes":
        os.close(1)
        hang()
    while habit == "flood":
        os.write(1, b"x" * 65536)
    if habit == "says":
        answer = arguments[0]
    if habit == "pads":
        answer = answer.ljust(int(arguments[0]) - 1)
    sys.stdout.buffer.write(answer.encode("latin-1") + b"\n")
    sys.stdout.flush()
note("input ended")
if habit == "stays":
    hang()
"""


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


class Programs:
    """Makes such programs, which all keep their files in one folder."""

    def __init__(self, folder):
        self._folder = Path(folder).resolve()
        (self._folder / "program.py").write_text(_SOURCE)
        (self._folder / "log").touch()

    def command(self, habit, *arguments):
        words = sys.executable, "-S", self._folder / "program.py", self._folder, habit, *arguments
        return [str(word) for word in words]

    def bot(self, habit="good", *arguments, timeout=PATIENCE, startup=0):
        return ProcessBot(self.command(habit, *arguments), timeout=timeout, startup=startup)

    def log(self):
        return (self._folder / "log").read_text().splitlines()

    def wait_for(self, word, times=1):
        wait_until(lambda: self.log().count(word) >= times)

    def any_alive(self):
        import fcntl

        with (self._folder / "alive").open("a") as alive:
            try:
                fcntl.flock(alive, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                return True
        return False

    def assert_none_left(self):
        """A killed process needs a moment to go. One that hangs outlasts our patience."""
        if sys.platform != "win32":
            wait_until(lambda: not self.any_alive())
