"""Our bots by name."""

from collections.abc import Mapping
from types import MappingProxyType

from kofferlift.ai._bot import Bot, RandomBot
from kofferlift.ai._casual import CasualBot
from kofferlift.ai._greedy.bot import GreedyBot
from kofferlift.ai._search import SearchBot

BOTS: Mapping[str, Bot] = MappingProxyType(
    {
        "random": RandomBot(),
        "easy": CasualBot(0.1),
        "medium": CasualBot(0.7),
        "hard": SearchBot(),
        "greedy": GreedyBot(),
        "search": SearchBot(),
    }
)
"""Ready bots by name, read-only: `random`, `easy`, `medium`, `hard`, `greedy` and `search`.

`hard` and `search` are both `SearchBot()`. Later releases may add names.
"""
