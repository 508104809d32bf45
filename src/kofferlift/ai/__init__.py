"""Bots, tournaments between them, win chances and analysis, and encodings for machine learning."""

from importlib import import_module
from typing import TYPE_CHECKING

from kofferlift._support.old_paths import answer_for
from kofferlift.ai._analysis import RatedPlan, Verdict, analyse, review, win_chances
from kofferlift.ai._arena.comparison import Comparison, compare
from kofferlift.ai._arena.games import BotError, PlayedGame, play_game
from kofferlift.ai._arena.process_bot import ProcessBot
from kofferlift.ai._arena.results import TournamentResult
from kofferlift.ai._arena.tournament import tournament
from kofferlift.ai._bot_protocol import Bot
from kofferlift.ai._bots import BOTS, CasualBot, RandomBot, SearchBot
from kofferlift.ai._encoding import (
    NUM_ACTIONS,
    OBSERVATION_SIZE,
    action_mask,
    decode_action,
    encode_move,
    observe,
)
from kofferlift.ai._greedy.bot import GreedyBot

__all__ = [
    "BOTS",
    "NUM_ACTIONS",
    "OBSERVATION_SIZE",
    "Bot",
    "BotError",
    "CasualBot",
    "Comparison",
    "GreedyBot",
    "PlayedGame",
    "ProcessBot",
    "RandomBot",
    "RatedPlan",
    "SearchBot",
    "TournamentResult",
    "Verdict",
    "action_mask",
    "analyse",
    "compare",
    "decode_action",
    "encode_move",
    "observe",
    "play_game",
    "review",
    "tournament",
    "win_chances",
]

answer_for(__name__, "_game", "_review", "_tournament")

if TYPE_CHECKING:
    from kofferlift.ai import batch as batch
else:

    def __getattr__(name: str) -> object:
        """Import `batch` on first use, because it needs Numba."""
        if name != "batch":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return import_module(f"{__name__}.batch")
