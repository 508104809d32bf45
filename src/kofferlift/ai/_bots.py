"""Our bots, and their names. `GreedyBot` has a package of its own, because it must never change."""

from collections.abc import Callable, Mapping
from random import Random
from types import MappingProxyType
from typing import SupportsFloat, SupportsIndex, final

import attrs

from kofferlift import Move, Pass, Phase, Plan, State, Swap, apply, legal_moves, plans
from kofferlift._support.checks import as_count
from kofferlift._support.value import public
from kofferlift.ai._bot_protocol import Bot, OurBot, choices
from kofferlift.ai._evaluation import Lookahead, ranked
from kofferlift.ai._greedy.bot import GreedyBot
from kofferlift.ai._numbers import as_fraction


@final
@public("kofferlift.ai")
@attrs.frozen
class RandomBot(OurBot):
    """A bot that plays each legal move with the same probability."""

    def __call__(self, state: State, rng: Random) -> Move:
        """Return a move for `state.to_move`, or raise `KofferliftError` if nobody has a choice."""
        return rng.choice(choices(state))


_MOST_OVERLOOKED = 0.92  # The share of its moves that a `CasualBot` overlooks at strength 0.


def _as_strength(value: SupportsFloat) -> float:
    return as_fraction(value, "strength")


@final
@public("kofferlift.ai")
@attrs.frozen
class CasualBot(OurBot):
    """A bot that people can beat. It overlooks some of its moves, and plays the best of the rest.

    At any strength it plays a winning move if it has one. It avoids a move that makes an opponent
    win at once. It also avoids moves that look silly: leaving its own suitcase on a floor, swapping
    its own suitcase out of the lift, or declining an extra roll. It plays such a move only to win,
    or to avoid losing at once. Its moves may improve in later releases.

    Attributes:
        strength: A number from 0 to 1. At 0 the bot notices few of its moves, and at 1 it notices
            all. If it notices none, it plays a random move that does not look silly.

    Examples:
        >>> play_game([CasualBot(0.2), RandomBot()], seed=1).end.winner
        Player.BLUE
    """

    strength: float = attrs.field(converter=_as_strength)

    def __call__(self, state: State, rng: Random) -> Move:
        """Return a move for `state.to_move`, or raise `KofferliftError` if nobody has a choice."""
        moves, me = choices(state), state.to_move
        if len(moves) == 1:
            return moves[0]
        options = list(plans(state))
        if wins := [plan for plan in options if plan.end.winner is me]:
            return wins[0].moves[0]
        options = _preferring(options, lambda plan: not plan.end.is_over)
        options = _preferring(options, lambda plan: not _looks_silly(state, plan))
        sensible = list(dict.fromkeys(plan.moves[0] for plan in options))
        alertness = 1 - _MOST_OVERLOOKED * (1 - self.strength)
        noticed = [move for move in sensible if rng.random() < alertness]
        if len(noticed) < 2:
            return rng.choice(noticed or sensible)
        ahead, seen = Lookahead(), (plan for plan in options if plan.moves[0] in noticed)
        return max(seen, key=lambda plan: ahead.at_end(plan.end, 0)[me]).moves[0]


def _preferring(options: list[Plan], wanted: Callable[[Plan], bool]) -> list[Plan]:
    """Return the wanted plans, or all plans if none is wanted."""
    return list(filter(wanted, options)) or options


def _looks_silly(state: State, plan: Plan) -> bool:
    """Tell whether a beginner would take a move of the plan for a blunder, rightly or not."""
    me = state.to_move
    for move in plan.moves:
        if isinstance(move, Pass) and state.phase is not Phase.EXPRESS:
            return True
        if isinstance(move, Swap):
            own_suitcases_gained = (move.take is me) - (move.put_back is me)
            possible_gain = int(me in state.floors[state.lift])
            if own_suitcases_gained < possible_gain:
                return True
        state = apply(state, move)
    return False


# Looking one roll further multiplies the number of moves to try by about this much for each seat.
_GROWTH_PER_SEAT = 22
# A plan stays in the search while it trails the best plan by at most this much, in log-odds.
_MARGIN = 0.1
# Deeper estimates are more exact, so each roll of depth divides the margin by this number.
_MARGIN_DIVISOR = 12
# Near the end of a game the tree can stop growing, so the node budget alone would not end a search.
_MOST_ROLLS = 8


def _as_nodes(value: SupportsIndex) -> int:
    return as_count(value, "nodes")


@final
@public("kofferlift.ai")
@attrs.frozen(kw_only=True)
class SearchBot(OurBot):
    """Our strongest bot. It looks ahead at the coming rolls of the die.

    It rates all its plans as `win_chances` would, and keeps those that are close to the best. It
    rates those again by averaging over the next roll, then over two rolls, and so on until it has
    used its budget of `nodes`. This method is known as expectimax.

    It draws no random numbers and does not read the clock, so its games repeat exactly. Its moves
    may improve in later releases.

    Attributes:
        nodes: Roughly how many moves it may try out for one decision.

    Examples:
        >>> play_game([SearchBot(nodes=300), RandomBot()], seed=1).end.winner
        Player.BLUE
    """

    nodes: int = attrs.field(default=8000, converter=_as_nodes)

    def __call__(self, state: State, rng: Random) -> Move:
        """Return a move for `state.to_move`, or raise `KofferliftError` if nobody has a choice."""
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
            chance = {end: ahead.at_end(end, rolls)[me] for end in ends}
            ends.sort(key=chance.__getitem__, reverse=True)
            best = chance[ends[0]]
            margin = _MARGIN * best * (1 - best) / _MARGIN_DIVISOR**rolls
            ends = [end for end in ends if chance[end] >= best - margin]
            next_cost = len(ends) * (_GROWTH_PER_SEAT * state.rules.players) ** (rolls + 1)
            if len({first_move[end] for end in ends}) == 1 or ahead.nodes + next_cost > self.nodes:
                break
        return first_move[ends[0]]


def _without_stalling(ends: list[State], ahead: Lookahead) -> list[State]:
    """Drop the plans that would stall the game. `ends` holds the plans' last states, best first.

    The die sooner or later delivers any cargo, so a game can stall only while the lift stays empty.
    Leaving it empty to wait for a better moment can be right, but only if that moment can come.
    """
    best, loaded = ends[0], [end for end in ends if end.cargo]
    if best.cargo or (loaded and not _ever_loads(best, ahead)):
        return loaded
    return [best, *loaded]


def _ever_loads(start: State, ahead: Lookahead) -> bool:
    """Tell whether some series of rolls leads to a load, if everyone follows their best plan.

    Until a load, only the lift's level and the turn change, so there are few states to visit.
    """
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


BOTS: Mapping[str, Bot] = MappingProxyType(
    {
        "random": RandomBot(),
        "easy": CasualBot(0.1),
        "medium": CasualBot(0.7),
        "hard": SearchBot(),
        "greedy": GreedyBot(),
        "search": SearchBot(),
    }
)
"""A read-only mapping from names to ready-made bots.

The names are `random`, `easy`, `medium`, `hard`, `greedy` and `search`. `hard` and `search` are
both `SearchBot()`. Later releases may add names.
"""
