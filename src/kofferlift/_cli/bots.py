"""Bots by name: ours, and a user's own as `module:name`."""

import importlib
import operator
import sys
from pathlib import Path

from kofferlift import KofferliftError
from kofferlift._support.text import hint, quote
from kofferlift.ai import BOTS, Bot


def load_bot(spec: str) -> Bot:
    """The bot that `spec` stands for: a name in `BOTS`, or `module:name`.

    `module:name` runs the module's code, so it must come from the user, never from a peer. It may
    name a bot, or a class that makes one without arguments.
    """
    if ":" not in spec:
        if spec not in BOTS:
            advice = f"{hint(spec, BOTS)} (name a bot of your own as module:name)"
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
        cause = f"{type(error).__name__}: {error}"
        raise KofferliftError(f"cannot load the bot {quote(spec)}: {cause}") from error
    if not callable(bot):
        raise KofferliftError(f"{quote(spec)} is no bot, as it cannot be called: {quote(bot)}")
    return bot
