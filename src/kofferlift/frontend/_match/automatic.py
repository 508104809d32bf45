"""The moves that need no person: the die's, a bot's, and a forced one."""

from collections.abc import Callable, Mapping
from random import Random
from typing import Any, TypeAlias

from kofferlift import KofferliftError, Move, Player, State, legal_moves
from kofferlift._core.seats import as_seat
from kofferlift._support.bots import failure, name_of, require_bot
from kofferlift._support.checks import as_flag, wrong_type
from kofferlift._support.errors import fault
from kofferlift.frontend._match.parts import Parts

Bots: TypeAlias = Mapping[Any, Callable[[State, Random], Move]]
"""Bots by seat. A mapping's keys are invariant, so no one type covers every way to name a seat."""


class Automatic:
    """The checked arguments of `Match.step` and `Match.advance`."""

    def __init__(self, bots: Bots | None, players: int, auto_roll: bool, play_forced: bool) -> None:
        self._bots = {} if bots is None else _by_seat(bots, players)
        self._auto_roll = as_flag(auto_roll, "auto_roll")
        self._play_forced = as_flag(play_forced, "play_forced")

    def step(self, parts: Parts) -> Parts | None:
        """The match one move on, or `None` if it is over or waits for a person."""
        state = parts.game.state
        if parts.stop or state.is_over:
            return None
        is_bot = state.to_move in self._bots
        if state.is_chance:
            return parts.after_roll() if is_bot or self._auto_roll else None
        if is_bot:
            return self._ask_bot(parts, state)
        moves = legal_moves(state)
        return parts.after(moves[0]) if self._play_forced and len(moves) == 1 else None

    def _ask_bot(self, parts: Parts, state: State) -> Parts:
        bot, ply = self._bots[state.to_move], parts.game.ply
        try:
            return parts.after(bot(state, parts.dice.for_bot(ply)))
        except (Exception, SystemExit) as error:
            raise KofferliftError(failure(name_of(bot), state.to_move, ply, error)) from error


def _by_seat(bots: Bots, players: int) -> Bots:
    if not isinstance(bots, Mapping):
        raise wrong_type(bots, "bots", "a mapping from seats to bots", "as in {'red': bot}")
    seated: dict[Player, Callable[[State, Random], Move]] = {}
    for key, bot in bots.items():
        seat = as_seat(key, players, "bots")
        if seat in seated:
            raise fault(KofferliftError, "bots", f"{seat} is given twice")
        require_bot(bot, f"bots[{seat}]")
        seated[seat] = bot
    return seated
