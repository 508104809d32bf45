"""How much the dice helped each seat in a game.

The luck of a roll is a seat's win chance after that face, minus the mean over all six faces. The
die is fair, so luck is 0 on average, however badly the chances are estimated. Subtracting it from a
result therefore adds no bias. Better estimates only remove more noise.
"""

from collections.abc import Iterable, Sequence
from random import Random

from kofferlift import Move, State, apply
from kofferlift.ai._bot_protocol import Bot
from kofferlift.ai._evaluation import Chances, Lookahead, luck_of
from kofferlift.ai._greedy.bot import GreedyBot

_UNUSED_RNG = Random(0)  # A `GreedyBot` draws no random numbers.


def luck(start: State, moves: Iterable[Move], bots: Sequence[Bot]) -> list[float]:
    """Return each seat's luck, summed over all rolls of a game between these bots."""
    state, total = start, [0.0] * start.rules.players
    for move in moves:
        if state.is_chance:
            gains = luck_of(state, move, 0, _GreedyAwareLookahead(bots))
            total = [old + gain for old, gain in zip(total, gains, strict=True)]
        state = apply(state, move)
    return total


class _GreedyAwareLookahead(Lookahead):
    """A lookahead that expects a `GreedyBot` to play its real move, and not the best one.

    This removes more noise, because a choice that hardly matters to the mover can matter a lot to
    two other players. No other bot is asked, because it might be slow or remember the question.
    """

    def __init__(self, bots: Sequence[Bot]) -> None:
        super().__init__()
        self._bots = bots

    def decided(self, state: State, rolls: int) -> Chances:
        bot = self._bots[state.to_move]
        if isinstance(bot, GreedyBot):
            return self.at_end(apply(state, bot(state, _UNUSED_RNG)), rolls)
        return super().decided(state, rolls)
