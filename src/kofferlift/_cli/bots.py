"""Bots as the command line names them: one of ours, a user's `module:name`, or `cmd=COMMAND`."""

import argparse
import atexit
import ctypes
import importlib
import operator
import os
import shlex
import shutil
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, redirect_stdout
from functools import cache
from pathlib import Path
from random import Random
from typing import BinaryIO

from kofferlift import KofferliftError, Move, State
from kofferlift._support.bots import describe_error
from kofferlift._support.text import hint, quote
from kofferlift.ai import BOTS, Bot, ProcessBot

PYTHON_BOTS = f"{', '.join(BOTS)}, or module:name for a bot in Python"
ANY_BOT = f"{', '.join(BOTS)}, module:name for a bot in Python, or cmd=COMMAND for a program"

_STDOUT, _STDERR = 1, 2
_MAX_SECONDS = 10**9


def load_bot(spec: str, own_forms: str = "module:name") -> Bot:
    """Return the bot that `spec` stands for: a name in `BOTS`, or `module:name`.

    `module:name` runs the module's code, so it must come from the user, and never from a file or a
    network. It may name a bot, or a class that makes one without arguments. `own_forms` tells
    a user who gave an unknown name how this command takes a bot of their own.
    """
    if ":" not in spec:
        if spec not in BOTS:
            advice = f"{hint(spec, BOTS)} (name a bot of your own as {own_forms})"
            raise KofferliftError(f"there is no bot {quote(spec)}; {advice}")
        return BOTS[spec]
    module, _, name = spec.partition(":")
    # The installed command, unlike `python -m`, does not look in the working directory.
    if str(Path.cwd()) not in sys.path:
        sys.path.append(str(Path.cwd()))
    try:
        found = operator.attrgetter(name)(importlib.import_module(module))
        bot: Bot = found() if isinstance(found, type) else found
    except (Exception, SystemExit) as error:
        cause = describe_error(error)
        dotted = ".".join(Path(module.removesuffix(".py")).parts)
        if dotted != module and all(word.isidentifier() for word in dotted.split(".")):
            cause += f"; name a module and not a file, so write it as {quote(f'{dotted}:{name}')}"
        raise KofferliftError(f"cannot load the bot {quote(spec)}: {cause}") from error
    if not callable(bot):
        raise KofferliftError(f"{quote(spec)} is not a bot, as it cannot be called: {quote(bot)}")
    return bot


def add_time_options(parser: argparse.ArgumentParser) -> None:
    """Add `--move-time` and `--startup-time`, which `competing_bots` reads."""
    parser.add_argument(
        "--move-time",
        type=_move_time,
        metavar="SECONDS",
        help="the time limit for each move of a bot that is not built in "
        "(default: 10 for a cmd= bot, and no limit for a bot in Python)",
    )
    parser.add_argument(
        "--startup-time",
        type=_seconds,
        metavar="SECONDS",
        help="extra time for the first move of a bot that has a time limit (default: 10)",
    )


def _seconds(text: str) -> float:
    try:
        if 0 <= (seconds := float(text)) <= _MAX_SECONDS:
            return seconds
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"expected a number of seconds, not {quote(text)}")


def _move_time(text: str) -> float:
    if not (seconds := _seconds(text)):
        raise argparse.ArgumentTypeError("must be more than 0 seconds")
    return seconds


@contextmanager
def competing_bots(specs: Sequence[str], args: argparse.Namespace) -> Iterator[list[Bot]]:
    """Make the bots for `simulate` or `compare`, and end their programs after the block.

    Inside the block, whatever the bots print goes to standard error.
    """
    flags = {"timeout": args.move_time, "startup": args.startup_time}
    limits = {name: seconds for name, seconds in flags.items() if seconds is not None}
    with prints_to_stderr(), ExitStack() as programs:
        bots: list[Bot] = []
        for spec in specs:
            if spec.startswith("cmd="):
                bots.append(programs.enter_context(ProcessBot(_command_words(spec), **limits)))
            elif ":" not in spec:
                # Our bots are not wrapped, because the luck adjustment must recognise `GreedyBot`.
                bots.append(load_bot(spec, 'module:name, or as "cmd=COMMAND" with the quotes'))
            elif args.move_time is None:
                bots.append(_ImportedBot(spec))
            else:
                # Only a process can be stopped when its time is up. `-P` keeps the files in the
                # working directory from hiding modules of the standard library.
                command = [sys.executable, "-P", "-m", "kofferlift", "bot", "--", spec]
                bots.append(programs.enter_context(ProcessBot(command, **limits)))
        yield bots


def _command_words(spec: str) -> list[str]:
    """Split `cmd=COMMAND`. A mistyped program is refused here, before it forfeits every game."""
    try:
        words = shlex.split(spec.removeprefix("cmd="))
    except ValueError as error:
        raise KofferliftError(f"cannot read the bot {quote(spec)}: {str(error).lower()}") from None
    if not words:
        raise KofferliftError('cmd= needs a command, as in "cmd=node bot.mjs"')
    if shutil.which(words[0]) is None:
        reason = f"{quote(words[0])} was not found, or is not executable"
        raise KofferliftError(f"cannot start the bot {quote(spec)}: {reason}")
    return words


class _ImportedBot:
    """A user's bot that each worker imports for itself, so that it need not be picklable."""

    def __init__(self, spec: str) -> None:
        self._spec, self._bot = spec, load_bot(spec)

    def __call__(self, state: State, rng: Random) -> Move:
        return self._bot(state, rng)

    def __reduce__(self) -> tuple[object, ...]:
        return _import_once, (self._spec,)


@cache
def _import_once(spec: str) -> _ImportedBot:
    return _ImportedBot(spec)


@contextmanager
def prints_to_stderr() -> Iterator[BinaryIO]:
    """Send all that is printed to standard error, and yield the real standard output.

    This redirects the file descriptor too, so it covers compiled code, workers and other children.
    """
    sys.stdout.flush()
    with os.fdopen(os.dup(_STDOUT), "wb") as real_stdout:
        os.dup2(_STDERR, _STDOUT)
        try:
            with redirect_stdout(sys.stderr):
                yield real_stdout
        finally:
            # Text that is still in a buffer would otherwise reach the real standard output later.
            sys.stdout.flush()
            if sys.platform != "win32":
                ctypes.CDLL(None).fflush(None)
            os.dup2(real_stdout.fileno(), _STDOUT)
            # A bot may print from its own exit handler. Ours is newer, so it runs before that one.
            atexit.register(os.dup2, _STDERR, _STDOUT)
