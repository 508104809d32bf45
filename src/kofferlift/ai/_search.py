"""A bot that looks past the next roll."""

from random import Random
from typing import SupportsIndex, final

import attrs

from kofferlift import Move, Phase, State, apply, legal_moves
from kofferlift._support.checks import as_count
from kofferlift._support.value import public
from kofferlift.ai._analysis import ranked
from kofferlift.ai._bot import OurBot, choices
from kofferlift.ai._lookahead import Lookahead

_GROWTH = 22  # For each seat, about how many moves it takes to look one roll further.
_DOUBT = 0.1  # In log-odds: how far a plan may trail, and still be worth a closer look.
_SURER = 12  # Each roll that it has looked ahead divides that doubt.
_MOST_ROLLS = 8  # Near the end of a game the tree can stop growing.


def _nodes(value: SupportsIndex) -> int:
    return as_count(value, "nodes")


@final
@public("kofferlift.ai")
@attrs.frozen(kw_only=True)
class SearchBot(OurBot):
    """Our strongest: expectimax on the evaluation behind `win_chances`.

    It weighs the plans that are nearly the best by looking one roll ahead, then the closest of
    those two rolls ahead, and so on while its nodes last. It draws no random numbers, and does not
    read the clock. Its moves may improve in later releases.

    Attributes:
        nodes: About how many moves it may try for one decision.

    Examples:
        >>> play_game([SearchBot(nodes=300), RandomBot()], seed=1).end.winner
        Player.BLUE
    """

    nodes: int = attrs.field(default=8000, converter=_nodes)

    def __call__(self, state: State, rng: Random) -> Move:
        """The move for `state.to_move`. Raises `KofferliftError` if nobody has a choice."""
        moves, me = choices(state), state.to_move
        if len(moves) == 1:
            return moves[0]
        ahead, first_move = Lookahead(), dict[State, Move]()
        for plan, _ in ranked(state, 0, ahead):
            first_move.setdefault(plan.end, plan.moves[0])
        ends = list(first_move)
        if ends[0].winner is me:
            return first_move[ends[0]]
        if not state.cargo and state.phase is not Phase.RESTOCK:
            ends = _without_stalling(ends, ahead)
        for rolls in range(_MOST_ROLLS + 1):
            weighed = {end: ahead.at_end(end, rolls)[me] for end in ends}
            ends.sort(key=weighed.__getitem__, reverse=True)
            best = weighed[ends[0]]
            doubt = _DOUBT * best * (1 - best) / _SURER**rolls
            ends = [end for end in ends if weighed[end] >= best - doubt]
            next_round = len(ends) * (_GROWTH * state.rules.players) ** (rolls + 1)
            if len({first_move[end] for end in ends}) == 1 or ahead.nodes + next_round > self.nodes:
                break
        return first_move[ends[0]]


def _without_stalling(ends: list[State], ahead: Lookahead) -> list[State]:
    """Of the ends, best first, that an empty lift can be steered to, those that let play go on.

    The die sooner or later delivers any cargo, so a game stalls only while the lift stays empty.
    Waiting for a better moment can be right, but not if that moment never comes.
    """
    best, loaded = ends[0], [end for end in ends if end.cargo]
    if best.cargo or (loaded and not _ever_loads(best, ahead)):
        return loaded
    return [best, *loaded]


def _ever_loads(start: State, ahead: Lookahead) -> bool:
    """Whether any rolls get the best plans to load. Till then, only the lift and the turn move."""
    seen, waiting = {start}, [start]
    while waiting:
        state = waiting.pop()
        for roll in legal_moves(state):
            (plan, _), *_ = ranked(apply(state, roll), 0, ahead)
            if plan.end.cargo:
                return True
            if plan.end not in seen:
                seen.add(plan.end)
                waiting.append(plan.end)
    return False
