"""Seating bots, asking them for their moves, and saying which of them failed."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

from kofferlift import KofferliftError, Move, Rules, State, apply, new_game, roll
from kofferlift._core.box import SEATS
from kofferlift._support.bots import failure, require_bot
from kofferlift._support.errors import fault
from kofferlift._support.value import public
from kofferlift.ai._bot import Bot
from kofferlift.formats import Record

Seated = Sequence[tuple[str, Bot]]
"""A named bot for each seat, from blue on."""


@public("kofferlift.ai")
class BotError(KofferliftError):
    """A bot raised an error, called `sys.exit`, or returned something other than a legal move.

    Attributes:
        bot: The bot's name.
        record: The game so far. The bot failed in `record.end`.
    """

    def __init__(self, message: str, bot: str, record: Record) -> None:
        super().__init__(message)
        self.bot = bot
        self.record = record

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (str(self), self.bot, self.record), self.__dict__


def rules_for(seated: Seated, rules: Rules | None) -> Rules:
    """The rules of a game between these bots."""
    for _, bot in seated:
        require_bot(bot)
    if len(seated) not in SEATS:
        raise fault(KofferliftError, "bots", f"a game needs 2 to 4, not {len(seated)}")
    rules = Rules(players=len(seated)) if rules is None else new_game(rules).rules
    if rules.players != len(seated):
        reason = f"the rules have {rules.players} seats, not {len(seated)}"
        raise fault(KofferliftError, "bots", reason)
    return rules


def play(
    seated: Seated, start: State, seed: int, limit: int, tags: Mapping[str, str]
) -> tuple[list[Move], State]:
    """The moves of a game between these bots, and its last state."""
    # Apart, so that a bot which draws more or fewer numbers changes neither dice nor other bots.
    dice = Random(f"{seed} dice")
    rngs = [Random(f"{seed} {seat}") for seat in start.rules.seats]
    state, moves = start, list[Move]()
    while not state.is_over and len(moves) < limit:
        move: Move
        if state.is_chance:
            state = apply(state, move := roll(dice))
        else:
            name, bot = seated[seat := state.to_move]
            try:
                state = apply(state, move := bot(state, rngs[seat]))
            except (Exception, SystemExit) as error:
                message = failure(name, seat, len(moves), error)
                raise BotError(message, name, Record(start, moves, tags)) from error
        moves.append(move)
    return moves, state
