"""The best plan by the learned evaluation, compiled: what `analyse(state, rolls=0)` puts first."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kofferlift import Rules
from kofferlift.ai._inputs import SEATS
from kofferlift.ai._net import shipped
from kofferlift.ai.batch._compile import inline, kernel
from kofferlift.ai.batch._encoding import legal_actions, play_action
from kofferlift.ai.batch._game import GAME, OVER, RESTOCK, ROLL, Game, Games
from kofferlift.ai.batch._instructions import lowest
from kofferlift.ai.batch._net import Pad, Weights, evaluate, new_pad, weights_of
from kofferlift.ai.batch._work import in_parts

_DEPTH = 8  # The longest line is a ride, a load, an express offer, a bonus and another offer.


class Tree(NamedTuple):
    """The line of moves that `search` is on, one entry for each depth. It starts at `games[0]`."""

    games: Games
    untried: NDArray[np.int64]  # sets of actions
    trying: NDArray[np.int64]
    chances: NDArray[np.float64]  # after the best action so far, by seat
    ends: Games  # where that action leads


def new_tree() -> Tree:
    """A tree for one thread."""
    games, actions = np.zeros((2, _DEPTH), GAME), np.zeros((2, _DEPTH), np.int64)
    return Tree(games[0], actions[0], actions[1], np.zeros((_DEPTH, SEATS)), games[1])


@cache
def _shipped_weights(players: int) -> Weights:
    return weights_of(shipped(players))


def best_actions(games: Games, rules: Rules, threads: int) -> NDArray[np.int64]:
    """The best action in each game. All wait for a decision, under these rules."""
    weights, options = _shipped_weights(rules.players), shipped(rules.players).options(rules)
    actions = np.empty(len(games), np.int64)

    def work(first: int, stop: int) -> None:
        _choose(games[first:stop], weights, options, new_tree(), new_pad(), actions[first:stop])

    for _ in in_parts(work, len(games), least=1024, threads=threads):
        pass
    return actions


@kernel
def _choose(
    games: Games, weights: Weights, options: int, tree: Tree, pad: Pad, actions: NDArray[np.int64]
) -> None:
    for index in range(len(games)):
        legal = legal_actions(games[index])
        if legal & (legal - 1):
            tree.games[0] = games[index]
            actions[index] = search(tree, weights, options, pad)
        else:
            actions[index] = lowest(legal)


@inline
def is_end(game: Game) -> bool:
    """Whether the net, or the result, says what a game is worth."""
    return game.phase == ROLL or game.phase == RESTOCK or game.phase == OVER


@inline
def rate(
    game: Game, weights: Weights, options: int, pad: Pad, chances: NDArray[np.float64]
) -> None:
    """Write each seat's chance, where `is_end`."""
    if game.phase == OVER:
        for seat in range(SEATS):
            chances[seat] = seat == game.winner
    else:
        evaluate(game, weights, options, pad, chances)


@inline
def search(tree: Tree, weights: Weights, options: int, pad: Pad) -> int:
    """The best action in `tree.games[0]`. It leaves the chances and the end at depth 0.

    Each mover picks what is best for them. The search is depth first, by a loop, since a kernel
    that calls itself cannot be cached.
    """
    games, untried, trying, chances, ends = tree
    depth, best = -1, 0
    while True:
        child = depth + 1
        if depth < 0 or not is_end(games[child]):
            depth, untried[child] = child, legal_actions(games[child])
            chances[depth, games[depth].to_move] = -1
        else:
            rate(games[child], weights, options, pad, chances[child])
            ends[child] = games[child]
            while True:
                mover = games[depth].to_move
                if chances[depth + 1, mover] > chances[depth, mover]:
                    for seat in range(SEATS):
                        chances[depth, seat] = chances[depth + 1, seat]
                    ends[depth] = ends[depth + 1]
                    best = best if depth else trying[0]
                if untried[depth]:
                    break
                if depth == 0:
                    return best
                depth -= 1
        trying[depth] = lowest(untried[depth])
        untried[depth] &= untried[depth] - 1
        games[depth + 1] = games[depth]
        play_action(games[depth + 1], trying[depth])
