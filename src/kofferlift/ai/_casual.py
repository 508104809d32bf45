"""An opponent that people can beat."""

from collections.abc import Callable
from random import Random
from typing import SupportsFloat, final

import attrs

from kofferlift import Move, Pass, Phase, Plan, State, Swap, apply, plans
from kofferlift._support.value import public
from kofferlift.ai._bot import OurBot, choices
from kofferlift.ai._lookahead import Lookahead
from kofferlift.ai._numbers import as_fraction

_MOST_OVERLOOKED = 0.92  # The share of its moves that it misses at strength 0.


def _strength(value: SupportsFloat) -> float:
    return as_fraction(value, "strength")


@final
@public("kofferlift.ai")
@attrs.frozen
class CasualBot(OurBot):
    """Errs as people do: it overlooks some of its moves, and plays the best of the others.

    At any strength it takes a win, and hands nobody the game if it can help it. It never leaves
    its own suitcase standing, swaps one away or turns down a roll, unless the game hangs on it.
    Its moves may improve in later releases.

    Attributes:
        strength: From 0, where it notices few of its moves, to 1, where it notices all. If it
            notices none, it plays any that is not plainly silly.

    Examples:
        >>> play_game([CasualBot(0.2), RandomBot()], seed=1).end.winner
        Player.BLUE
    """

    strength: float = attrs.field(converter=_strength)

    def __call__(self, state: State, rng: Random) -> Move:
        """The move for `state.to_move`. Raises `KofferliftError` if nobody has a choice."""
        moves, me = choices(state), state.to_move
        if len(moves) == 1:
            return moves[0]
        options = list(plans(state))
        if wins := [plan for plan in options if plan.end.winner is me]:
            return wins[0].moves[0]
        options = _if_any(options, lambda plan: not plan.end.is_over)
        options = _if_any(options, lambda plan: not _looks_silly(state, plan))
        sensible = list(dict.fromkeys(plan.moves[0] for plan in options))
        alertness = 1 - _MOST_OVERLOOKED * (1 - self.strength)
        noticed = [move for move in sensible if rng.random() < alertness]
        if len(noticed) < 2:
            return rng.choice(noticed or sensible)
        ahead, seen = Lookahead(), (plan for plan in options if plan.moves[0] in noticed)
        return max(seen, key=lambda plan: ahead.at_end(plan.end, 0)[me]).moves[0]


def _if_any(options: list[Plan], wanted: Callable[[Plan], bool]) -> list[Plan]:
    return list(filter(wanted, options)) or options


def _looks_silly(state: State, plan: Plan) -> bool:
    """Whether a child would laugh at one of the moves, even if an expert might play it."""
    me = state.to_move
    for move in plan.moves:
        if isinstance(move, Pass) and state.phase is not Phase.EXPRESS:
            return True
        if isinstance(move, Swap):
            could_gain = me in state.floors[state.lift]
            if (move.take is me) - (move.put_back is me) < could_gain:
                return True
        state = apply(state, move)
    return False
