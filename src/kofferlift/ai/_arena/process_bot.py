"""A bot that is another program. `docs/reference/competitions.md` describes its protocol."""

import json
import os
import weakref
from collections.abc import Iterable
from enum import Enum
from functools import partial
from numbers import Real
from random import Random
from threading import Lock
from typing import Any, Self, final

from kofferlift import KofferliftError, Move, ParseError, State, parse_move, why_illegal
from kofferlift._support.checks import as_items, wrong_type
from kofferlift._support.errors import fault
from kofferlift._support.text import quote
from kofferlift._support.value import public
from kofferlift.ai._arena.program import SECONDS_TO_EXIT, Program
from kofferlift.ai._bot_protocol import choices
from kofferlift.formats._internal import loads, state_view

_MAX_SECONDS = 10**9
_MAX_ERROR_LENGTH = 500  # We show this many characters of a program's error message.


@final
@public("kofferlift.ai")
class ProcessBot:
    """A bot that is another program, in any language, with a time limit for each move.

    For each decision, the program reads one line with a JSON-RPC request for the method `choose`.
    The params are `view`, which describes the state, and `seed`. The program answers on one line
    with a JSON-RPC response, whose result is a move such as `"ride 3"`. What the program writes to
    standard error passes through. It must exit when its input ends.

    The program starts on first use, and keeps running. Use the bot in a `with` block, or call
    `close`, to end the program. Calls from several threads take turns. If you send the bot to a
    worker process, the worker starts its own program, which ends with that worker.

    **This is not a sandbox.** The program can do everything that you can do on your computer.

    Args:
        command: The program and its arguments, such as `["node", "bot.mjs"]`. No shell is used.
        timeout: The number of seconds that the program has for each answer.
        startup: The number of extra seconds that it has for its first answer.

    Examples:
        >>> import sys
        >>> with ProcessBot([sys.executable, "-m", "kofferlift", "bot", "greedy"]) as bot:
        ...     play_game([bot, RandomBot()], seed=7).end.winner
        Player.BLUE
    """

    def __init__(
        self,
        command: Iterable[str | os.PathLike[str]],
        *,
        timeout: float = 10.0,
        startup: float = 10.0,
    ) -> None:
        self._command = _as_command(command)
        self._timeout = _as_seconds(timeout, "timeout")
        self._startup = _as_seconds(startup, "startup")
        if not self._timeout:
            raise fault(KofferliftError, "timeout", "must be more than 0 seconds")
        self._connection = _Connection(os.urandom(16).hex())

    def __call__(self, state: State, rng: Random) -> Move:
        """Ask the program for the move of `state.to_move`.

        Raises:
            KofferliftError: The program cannot start, takes too long, exits, or answers with
                anything but a legal move. The program is ended, and the next call starts it again.
        """
        choices(state)  # A state without a decision is the caller's mistake, not the program's.
        params = {"view": state_view(state), "seed": rng.getrandbits(32)}
        connection = self._connection
        with connection.turn:
            try:
                program, request_id = connection.next_request(self._command)
                request = {"jsonrpc": "2.0", "id": request_id, "method": "choose", "params": params}
                seconds = self._timeout + (self._startup if request_id == 1 else 0)
                answer = program.ask(json.dumps(request).encode() + b"\n", seconds)
                return _read_move(answer, request_id, state)
            except BaseException:
                # This includes Ctrl-C, after which a late answer would be taken for the next one.
                connection.end_program(patience=0)
                raise

    def close(self) -> None:
        """End the program. Except on Windows, also end the other processes of its process group.

        The program's input is closed first, and it gets one second to exit by itself. If you call
        the bot afterwards, the program starts again.
        """
        self._connection.end_program(patience=SECONDS_TO_EXIT)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __repr__(self) -> str:
        limits = f"timeout={self._timeout}, startup={self._startup}"
        return f"ProcessBot({list(self._command)}, {limits})"

    def __reduce__(self) -> tuple[Any, ...]:
        limits = {"timeout": self._timeout, "startup": self._startup}
        return partial(ProcessBot, self._command, **limits), (), self._connection.key

    def __setstate__(self, key: str) -> None:
        self._connection = _Connection.shared(key)


class _Connection:
    """The running program, if any, that a bot and all its copies in this process share.

    An executor unpickles a new copy of the bot for each task. The copies find their connection by
    its `key`, so that a worker starts the program only once.
    """

    def __init__(self, key: str) -> None:
        self.key = key
        self.turn = Lock()  # A thread holds this from its request to the answer.
        self._program: Program | None = None
        self._requests = 0
        _connections[key] = self

    @staticmethod
    def shared(key: str) -> "_Connection":
        """Return the connection for a copy of a bot."""
        with _registry_lock:
            connection = _connections.get(key)
            if connection is None:
                connection = _Connection(key)
                _kept_between_tasks.append(connection)
            return connection

    def next_request(self, command: tuple[str, ...]) -> tuple[Program, int]:
        """Start the program if it is not running. Return it, and the id for its next request."""
        program = self._program
        if program is None:
            program = Program(command)
            # This ends the program when the last copy of the bot is dropped, or when Python exits.
            self._finalizer = weakref.finalize(self, program.end, SECONDS_TO_EXIT)
            self._program, self._requests = program, 0
        self._requests += 1
        return program, self._requests

    def end_program(self, patience: float) -> None:
        """End the program. This does not wait for a turn, so it also stops a call that hangs."""
        program, self._program = self._program, None
        if program is not None:
            self._finalizer.detach()
            program.end(patience)

    def reset_after_fork(self) -> None:
        """Leave the program to the parent process. The child starts its own when it needs one."""
        if self._program is not None:
            self._program.disown()
        self._program, self.turn = None, Lock()


_connections = weakref.WeakValueDictionary[str, _Connection]()
# In a worker, no copy of the bot exists between two tasks. This list keeps its program running.
_kept_between_tasks: list[_Connection] = []
_registry_lock = Lock()


def _reset_after_fork() -> None:
    global _registry_lock
    _registry_lock = Lock()  # Another thread of the parent may have held the old lock.
    for connection in list(_connections.values()):
        connection.reset_after_fork()


if hasattr(os, "register_at_fork"):  # Windows and Pyodide cannot fork.
    os.register_at_fork(after_in_child=_reset_after_fork)


def _read_move(line: bytes, request_id: int, state: State) -> Move:
    """Return the legal move in a program's answer, or raise an error that says what is wrong."""
    text = line.decode("utf-8-sig", errors="replace").strip()
    try:
        response = loads(text)
    except ParseError:
        response = None
    if not isinstance(response, dict):
        example = json.dumps({"jsonrpc": "2.0", "id": request_id, "result": "pass"})
        advice = f"answer on one line, like {example}, and send other output to standard error"
        raise KofferliftError(f"the program answered {quote(text)}, not a JSON object; {advice}")
    if (error := response.get("error")) is not None:
        message = str(error.get("message", error) if isinstance(error, dict) else error)
        raise KofferliftError(f"the program reported an error: {message[:_MAX_ERROR_LENGTH]!r}")
    answer_id, result = response.get("id"), response.get("result")
    if answer_id != request_id or isinstance(answer_id, bool):
        raise KofferliftError(
            f"the program's answer has the id {quote(answer_id)}, not {request_id}"
        )
    if not isinstance(result, str):
        raise KofferliftError(f"the program's result must be a move as text, not {quote(result)}")
    try:
        move = parse_move(result)
    except ParseError as error:
        raise KofferliftError(f"the program's result {error}") from None
    if violation := why_illegal(state, move):
        raise KofferliftError(f"the program's move '{move}' is illegal: {violation}")
    return move


def _as_command(command: Iterable[str | os.PathLike[str]]) -> tuple[str, ...]:
    if isinstance(command, str):
        raise wrong_type(command, "command", "a list of words", "split it with shlex.split")
    words = []
    for item in as_items(command, "command", ordered=True):
        word = os.fspath(item) if isinstance(item, os.PathLike) else item
        if not isinstance(word, str):
            raise wrong_type(item, "command", "a str or a path for each word")
        if "\0" in word:
            raise fault(KofferliftError, "command", f"{quote(word)} contains a null character")
        words.append(word)
    if not words or not words[0]:
        raise fault(KofferliftError, "command", "must begin with the name of a program")
    return tuple(words)


def _as_seconds(value: float, name: str) -> float:
    if not isinstance(value, Real) or isinstance(value, bool | Enum):
        raise wrong_type(value, name, "a number of seconds")
    if not 0 <= value <= _MAX_SECONDS:
        reason = f"must be 0 to {_MAX_SECONDS:,} seconds, not {quote(value)}"
        raise fault(KofferliftError, name, reason)
    return float(value)
