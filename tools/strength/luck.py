"""Games against `GreedyBot` with more of the luck taken out than the arena can.

The arena rates each face by the plan that we would play. With three or four seats, what the roller
really plays moves the others' chances, and that stays in as noise. Our bots are cheap to ask and
draw no random numbers, so here each face is rated by their own answer. As in the arena, the luck
of the six faces sums to 0, so the estimate is unbiased.
"""

from random import Random
from statistics import fmean

from kofferlift import Phase, Player, Rules, State, apply, legal_moves
from kofferlift.ai import Bot, GreedyBot, SearchBot, play_game
from kofferlift.ai._lookahead import Lookahead

_UNUSED = Random(0)
_RATED = (Phase.ROLL, Phase.RESTOCK, Phase.OVER)


def against_greedy(bot: Bot, rules: Rules, seed: int, number: int) -> tuple[bool, float]:
    """Whether the bot won the game of that number, and that less its luck. Its seat goes round."""
    me = rules.seats[number % rules.players]
    bots = [bot if seat is me else GreedyBot() for seat in rules.seats]
    record = play_game(bots, rules=rules, seed=seed << 32 | number)
    state, luck = record.start, 0.0
    for move in record.moves:
        if state.is_chance:
            worth = {roll: _answered(apply(state, roll), me) for roll in legal_moves(state)}
            luck += worth[move] - fmean(worth.values())
        state = apply(state, move)
    if not state.is_over:
        raise RuntimeError(f"game {number} under {rules} has stalled")
    return state.winner is me, (state.winner is me) - luck


def _answered(state: State, me: Player) -> float:
    while state.phase not in _RATED:
        bot = SearchBot(nodes=1) if state.to_move is me else GreedyBot()
        state = apply(state, bot(state, _UNUSED))
    return Lookahead().at_end(state, 0)[me]
