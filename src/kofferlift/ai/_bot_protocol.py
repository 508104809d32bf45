"""What a bot is, and what all of our bots share."""

from random import Random
from typing import TYPE_CHECKING, Protocol

from kofferlift import KofferliftError, Move, State, legal_moves
from kofferlift._support.errors import fault
from kofferlift._support.value import Value, public


@public("kofferlift.ai")
class Bot(Protocol):
    """A function or other callable that takes `(state, rng)` and returns a legal move.

    A bot plays for `state.to_move`. It is asked for every decision, even when only one move is
    legal. It is never asked to roll the die.

    `rng` is a `random.Random`. If the bot takes all its random numbers from `rng`, and remembers
    nothing between calls, then the same seed always gives the same game.

    Examples:
        >>> def first_move(state, rng):
        ...     return legal_moves(state)[0]
        >>> play_game([first_move, GreedyBot()], seed=1).end.winner
        Player.RED
    """

    def __call__(self, state: State, rng: Random, /) -> Move:
        """Return one of `legal_moves(state)`."""


# `OurBot` is the base class of our bots. Type checkers see it as `Bot`. If they saw `Value`, they
# would infer `list[Value]` for a list of different bots, and refuse it where bots are expected.
if TYPE_CHECKING:
    OurBot = Bot
else:
    OurBot = Value


def choices(state: State) -> tuple[Move, ...]:
    """Return the legal moves, or raise an error if no player has a decision to make."""
    moves = legal_moves(state)
    if state.is_over:
        raise fault(KofferliftError, "state", "the game is over, so a bot has no move to make")
    if state.is_chance:
        raise fault(KofferliftError, "state", "the die moves next, not a bot; play roll(rng)")
    return moves
