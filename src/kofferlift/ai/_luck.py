"""What the dice gave each seat in a tournament's game.

A roll's luck is the worth of its face less the mean of all six. That is 0 on average however a face
is rated, so a better rating only leaves less noise in a result.
"""

from collections.abc import Iterable, Sequence
from random import Random

from kofferlift import Move, State, apply
from kofferlift.ai._bot import Bot
from kofferlift.ai._evaluation import Chances
from kofferlift.ai._greedy.bot import GreedyBot
from kofferlift.ai._lookahead import Lookahead
from kofferlift.ai._review import luck_of

_UNUSED = Random(0)


def luck(start: State, moves: Iterable[Move], bots: Sequence[Bot]) -> list[float]:
    """The sum over all the rolls of a game between these bots, by seat."""
    state, total = start, [0.0] * start.rules.players
    for move in moves:
        if state.is_chance:
            gifts = luck_of(state, move, 0, _Foresight(bots))
            total = [old + gift for old, gift in zip(total, gifts, strict=True)]
        state = apply(state, move)
    return total


class _Foresight(Lookahead):
    """Expects of a `GreedyBot` the move that it really plays.

    A choice that hardly matters to its mover can matter much to two others. No other bot is asked,
    since it might be slow, or remember the question.
    """

    def __init__(self, bots: Sequence[Bot]) -> None:
        super().__init__()
        self._bots = bots

    def decided(self, state: State, rolls: int) -> Chances:
        bot = self._bots[state.to_move]
        if isinstance(bot, GreedyBot):
            return self.at_end(apply(state, bot(state, _UNUSED)), rolls)
        return super().decided(state, rolls)
