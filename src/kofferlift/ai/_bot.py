"""What a bot is, and the simplest one."""

from random import Random
from typing import TYPE_CHECKING, Protocol, final

import attrs

from kofferlift import KofferliftError, Move, State, legal_moves
from kofferlift._support.value import Value, public


@public("kofferlift.ai")
class Bot(Protocol):
    """Anything that can be called as `bot(state, rng)` and returns a legal move.

    A bot plays for `state.to_move`. It is asked for every decision, even one with a single legal
    move, but never for a roll. Games repeat from their seed if it draws only from `rng` and
    remembers nothing between calls.

    Examples:
        >>> def first_move(state, rng):
        ...     return legal_moves(state)[0]
        >>> play_game([first_move, GreedyBot()], seed=1).end.winner
        Player.RED
    """

    def __call__(self, state: State, rng: Random, /) -> Move:
        """One of `legal_moves(state)`."""


# The base of our bots. Checkers see only `Bot`, since for a list of several they would infer any
# common base that is no protocol.
if TYPE_CHECKING:
    OurBot = Bot
else:
    OurBot = Value


def choices(state: State) -> tuple[Move, ...]:
    """The legal moves, if it is up to a player to pick one."""
    moves = legal_moves(state)
    if state.is_over:
        raise KofferliftError("state: the game is over, so a bot has no move to make")
    if state.is_chance:
        raise KofferliftError("state: the die moves next, not a bot; play roll(rng)")
    return moves


@final
@public("kofferlift.ai")
@attrs.frozen
class RandomBot(OurBot):
    """Plays each legal move with the same probability."""

    def __call__(self, state: State, rng: Random) -> Move:
        """The move for `state.to_move`. Raises `KofferliftError` if nobody has a choice."""
        return rng.choice(choices(state))
