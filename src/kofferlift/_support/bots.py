"""Calling on a user's bot, which the arena, a match and the environments all do."""

from kofferlift._support.checks import wrong_type
from kofferlift._support.text import quote

DEFAULT_MAX_MOVES = 100_000
"""Where we stop a game that nobody watches. It is no rule: bots can stall for ever."""


def require_bot(bot: object, name: str = "bots") -> None:
    """Raise a `TypeError` that says what to do, unless `bot` can be asked for moves."""
    if isinstance(bot, type):
        raise wrong_type(bot, name, "a bot", f"call the class to make one: {bot.__name__}()")
    if isinstance(bot, str):
        raise wrong_type(bot, name, "a bot", "look ours up by name in kofferlift.ai.BOTS")
    if not callable(bot):
        raise wrong_type(bot, name, "a bot", "that is anything to call as bot(state, rng)")


def name_of(bot: object) -> str:
    """What to call a bot that was given without a name."""
    return str(getattr(bot, "__name__", type(bot).__name__))


def failure(name: str, seat: object, ply: int, error: BaseException) -> str:
    """What to say of a bot that raised `error` in that seat, after `ply` moves."""
    where = f"as {seat}, at move {ply + 1}"
    return f"the bot {quote(name)} failed {where}: {type(error).__name__}: {error}"
