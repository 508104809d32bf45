"""Win chances and analysis, bots, an arena, and encodings for machine learning."""

from importlib import import_module
from typing import TYPE_CHECKING

from kofferlift.ai._analysis import RatedPlan, analyse, win_chances
from kofferlift.ai._bot import Bot, RandomBot
from kofferlift.ai._casual import CasualBot
from kofferlift.ai._encoding import (
    NUM_ACTIONS,
    OBSERVATION_SIZE,
    action_mask,
    decode_action,
    encode_move,
    observe,
)
from kofferlift.ai._game import play_game
from kofferlift.ai._greedy.bot import GreedyBot
from kofferlift.ai._levels import BOTS
from kofferlift.ai._referee import BotError
from kofferlift.ai._result import TournamentResult
from kofferlift.ai._review import Verdict, review
from kofferlift.ai._search import SearchBot
from kofferlift.ai._tournament import tournament

__all__ = [
    "BOTS",
    "NUM_ACTIONS",
    "OBSERVATION_SIZE",
    "Bot",
    "BotError",
    "CasualBot",
    "GreedyBot",
    "RandomBot",
    "RatedPlan",
    "SearchBot",
    "TournamentResult",
    "Verdict",
    "action_mask",
    "analyse",
    "decode_action",
    "encode_move",
    "observe",
    "play_game",
    "review",
    "tournament",
    "win_chances",
]

if TYPE_CHECKING:
    from kofferlift.ai import batch as batch
else:

    def __getattr__(name: str) -> object:
        """Load `batch` on first use, as it needs Numba."""
        if name != "batch":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return import_module(f"{__name__}.batch")
