"""Checking and calling a user's bot. The arena, a match and the environments all do it here."""

import sys
from collections.abc import Callable
from random import Random
from typing import Protocol, TypeVar

from kofferlift._support.checks import wrong_type
from kofferlift._support.errors import KofferliftError
from kofferlift._support.text import quote

DEFAULT_MAX_MOVES = 100_000
"""The length at which we stop a game between bots. The rules set no limit, and bots can stall."""


class _HasMover(Protocol):
    """The part of a `State` that this module needs. It cannot import the rules."""

    @property
    def to_move(self) -> object: ...


_State = TypeVar("_State", bound=_HasMover)
_Move = TypeVar("_Move")
_After = TypeVar("_After")


def require_bot(bot: object, name: str = "bots") -> None:
    """Raise a `TypeError` that says what to do, unless `bot` can be asked for moves."""
    if isinstance(bot, type):
        raise wrong_type(bot, name, "a bot", f"call the class to make one: {bot.__name__}()")
    if isinstance(bot, str):
        raise wrong_type(bot, name, "a bot", "look ours up by name in kofferlift.ai.BOTS")
    if not callable(bot):
        raise wrong_type(bot, name, "a bot", "a bot is anything you can call as bot(state, rng)")


def name_of(bot: object) -> str:
    """Return a name for a bot that was given without one."""
    return str(getattr(bot, "__name__", type(bot).__name__))


def ask_bot(
    bot: Callable[[_State, Random], _Move],
    state: _State,
    rng: Random,
    play: Callable[[_State, _Move], _After],
    ply: int | None = None,
    name: str | None = None,
    catch: tuple[type[BaseException], ...] = (Exception, SystemExit),
    make_error: Callable[[str], KofferliftError] = KofferliftError,
) -> tuple[_Move, _After]:
    """Ask a bot for its move, and return the move with the result of `play(state, move)`.

    `play` checks the move, so an illegal move counts as a failure of the bot. So does `sys.exit`,
    which would otherwise end the caller's program as if all were well.

    Args:
        ply: The number of moves played so far, for the error message.
        name: The bot's name, if the caller knows a better one than `name_of` does.
        catch: The errors to report as a failure. Any other error passes through unchanged.
        make_error: Makes the error to raise from its message. The bot's error becomes its cause.
    """
    try:
        move = bot(state, rng)
        return move, play(state, move)
    except catch as error:
        who = f"the bot {quote(name_of(bot) if name is None else name)}"
        when = "" if ply is None else f", at move {ply + 1}"
        message = f"{who} failed as {state.to_move}{when}: {describe_error(error)}"
        raise make_error(message) from error


def describe_error(error: BaseException) -> str:
    """Return an error's type and text, and the file and line of the user's code that raised it.

    The place is part of the text because a traceback does not survive the trip from a worker.
    """
    import traceback  # Only errors need it, so importing the library does not pay for it.

    places = []
    for frame, line in traceback.walk_tb(error.__traceback__):
        package = str(frame.f_globals.get("__name__")).partition(".")[0]
        file = frame.f_code.co_filename
        # A line of ours or of Python's import system is never the cause. A name in angle brackets,
        # such as "<string>", is not a file that the user could open.
        if package not in ("kofferlift", "importlib") and not file.startswith("<"):
            is_library = package in sys.stdlib_module_names or "site-packages" in file
            places.append((is_library, f" ({file}, line {line})"))
    # The deepest line that the user wrote says more than a line inside a library that it called.
    own = [place for is_library, place in places if not is_library]
    place = own[-1] if own else places[0][1] if places else ""
    return f"{type(error).__name__}: {error}{place}"
