"""Whole games on the compiled evaluation, for figures that need tens of thousands of them."""

import numpy as np
from numpy.typing import NDArray

from kofferlift import Face, Rules, new_game
from kofferlift.ai.batch import _transition as transition
from kofferlift.ai.batch._best import Tree, is_end, rate, search
from kofferlift.ai.batch._encoding import play_action
from kofferlift.ai.batch._game import OVER, ROLL, Games, pack
from kofferlift.ai.batch._net import Pad, Weights
from kofferlift.ai.batch._random import key_from, throw_die
from kofferlift.ai.batch._step import seed_games
from tools.trainer.kernels import compiled, look

TENTHS = 10
POSITIONS, PREDICTED, WON = range(3)

_FACES = len(Face)
_MOST_MOVES = 30_000  # A game to 100 tips takes about half as many.


def new_games(rules: Rules, count: int, seed: int) -> Games:
    """Games whose dice no training has seen."""
    games = pack(new_game(rules)).repeat(count)
    seed_games(games, key_from(seed, "measuring"))
    return games


@compiled
def predict(
    games: Games, weights: Weights, options: int, tree: Tree, pad: Pad, sums: NDArray[np.float64]
) -> None:
    """Self-play. Each seat's `win_chances` before each move go to `sums[game, seat, tenth]`."""
    for index in range(len(games)):
        game = games[index]
        for _ in range(_MOST_MOVES):
            if game.phase == OVER:
                break
            tree.games[0] = games[index]
            if game.phase == ROLL:
                rate(game, weights, options, pad, tree.chances[0])
                transition.roll(game, throw_die(game))
            else:
                play_action(game, search(tree, weights, options, pad))
            for seat in range(game.players):
                chance = tree.chances[0, seat]
                tenth = min(int(chance * TENTHS), TENTHS - 1)
                sums[index, seat, tenth, POSITIONS] += 1
                sums[index, seat, tenth, PREDICTED] += chance
        for tenth in range(TENTHS if game.phase == OVER else 0):
            sums[index, game.winner, tenth, WON] = sums[index, game.winner, tenth, POSITIONS]


@compiled
def duel(
    games: Games,
    own: Weights,
    own_options: int,
    others: Weights,
    options: int,
    tree: Tree,
    pad: Pad,
    results: NDArray[np.float64],
) -> None:
    """One net takes each seat in turn. A result is 1 for its win, less its luck by the others'."""
    for index in range(len(games)):
        game = games[index]
        me, luck = index % game.players, 0.0
        for _ in range(_MOST_MOVES):
            if game.phase == OVER:
                break
            if game.phase == ROLL:
                rolled = throw_die(game)
                for face in range(1, _FACES + 1):
                    tree.games[0] = games[index]
                    transition.roll(tree.games[0], face)
                    look(tree, others, options, pad, not is_end(tree.games[0]))
                    luck += tree.chances[0, me] * ((face == rolled) - 1 / _FACES)
                transition.roll(game, rolled)
            else:
                tree.games[0] = games[index]
                weights, flags = (own, own_options) if game.to_move == me else (others, options)
                play_action(game, search(tree, weights, flags, pad))
        results[index] = (game.winner == me) - luck
