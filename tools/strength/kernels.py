"""Plays whole games with the compiled evaluation, for figures that need very many games."""

import numpy as np
from numpy.typing import NDArray

from kofferlift import Face, Rules, new_game
from kofferlift.ai.batch._encoding import play_action
from kofferlift.ai.batch._evaluation import (
    Scratch,
    SearchStack,
    Weights,
    is_leaf,
    rate_leaf,
    search,
)
from kofferlift.ai.batch._game import OVER, ROLL, Games, pack
from kofferlift.ai.batch._random import key_from, throw_die
from kofferlift.ai.batch._rules import roll
from kofferlift.ai.batch._step import seed_games
from tools.trainer.kernels import compiled, search_or_rate

TENTHS = 10
POSITIONS, PREDICTED, WON = range(3)

_FACES = len(Face)
_MOST_MOVES = 30_000  # A game to 100 tips takes about half as many.


def new_games(rules: Rules, count: int, seed: int) -> Games:
    """Return new games, with dice that training never uses."""
    games = pack(new_game(rules)).repeat(count)
    seed_games(games, key_from(seed, "measuring"))
    return games


@compiled
def predict(
    games: Games,
    weights: Weights,
    options: int,
    stack: SearchStack,
    scratch: Scratch,
    sums: NDArray[np.float64],
) -> None:
    """Play the games out with the best plans, and collect the predictions.

    Before each move, every seat's chance is added to `sums[game, seat, tenth]`, where `tenth` is
    the tenth of the range from 0 to 1 that the chance lies in.
    """
    for index in range(len(games)):
        game = games[index]
        for _ in range(_MOST_MOVES):
            if game.phase == OVER:
                break
            stack.games[0] = games[index]
            if game.phase == ROLL:
                rate_leaf(game, weights, options, scratch, stack.chances[0])
                roll(game, throw_die(game))
            else:
                play_action(game, search(stack, weights, options, scratch))
            for seat in range(game.players):
                chance = stack.chances[0, seat]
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
    stack: SearchStack,
    scratch: Scratch,
    results: NDArray[np.float64],
) -> None:
    """Let the net `own` play against the net `others`, taking each seat in turn.

    A game's result is 1 for a win and 0 for a loss, less the luck as `others` rates it.
    """
    for index in range(len(games)):
        game = games[index]
        me, luck = index % game.players, 0.0
        for _ in range(_MOST_MOVES):
            if game.phase == OVER:
                break
            if game.phase == ROLL:
                rolled = throw_die(game)
                for face in range(1, _FACES + 1):
                    stack.games[0] = games[index]
                    roll(stack.games[0], face)
                    search_or_rate(stack, others, options, scratch, not is_leaf(stack.games[0]))
                    luck += stack.chances[0, me] * ((face == rolled) - 1 / _FACES)
                roll(game, rolled)
            else:
                stack.games[0] = games[index]
                weights, flags = (own, own_options) if game.to_move == me else (others, options)
                play_action(game, search(stack, weights, flags, scratch))
        results[index] = (game.winner == me) - luck
