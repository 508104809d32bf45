"""Random games from a position to their end."""

from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from kofferlift import SUITCASES_EACH, Phase, Player, State
from kofferlift._core.state import require_state
from kofferlift._support.checks import as_between
from kofferlift.ai.batch import _legality as legality
from kofferlift.ai.batch import _transition as transition
from kofferlift.ai.batch._bits import EACH, colours, one, size
from kofferlift.ai.batch._compile import inline, kernel
from kofferlift.ai.batch._game import (
    BONUS,
    EXPRESS,
    GAME,
    LOAD,
    OVER,
    RESTOCK,
    RIDE,
    ROLL,
    Game,
    Games,
    pack,
)
from kofferlift.ai.batch._random import below, face, key_from, pick, rest, stream
from kofferlift.ai.batch._supply import SUPPLY, Supply, fill, take, top_up
from kofferlift.ai.batch._work import in_parts, thread_count

_MAX_GAMES = 10**15
_MOST_MOVES_A_ROUND = len(Phase) + len(Player) * SUITCASES_EACH

# In one record, so that the compiler knows that writing to one part leaves the other alone.
_DESK = np.dtype([("game", GAME), ("supply", SUPPLY)], align=True)


def playouts(
    state: State,
    games: SupportsIndex,
    *,
    seed: SupportsIndex | None,
    threads: SupportsIndex | None = None,
) -> NDArray[np.int64]:
    """The wins of each seat when `state` is played out `games` times at random.

    Every player picks evenly among the legal moves, as `RandomBot` does.

    Args:
        state: Where each game starts, in any phase.
        games: How many to play, from 0 to 10**15.
        seed: Any integer, which fixes the result. With `None`, each call differs.
        threads: The most threads to use, by default one for each core. It never changes the result.

    Examples:
        >>> import kofferlift as kl
        >>> wins = playouts(kl.new_game(kl.Rules(players=3)), 1000, seed=7)
        >>> wins.shape, int(wins.sum())
        ((3,), 1000)
    """
    require_state(state)
    total = as_between(0, _MAX_GAMES, games, "games")
    start, key = pack(state), key_from(seed, "playouts")
    no_wins = np.zeros(state.rules.players, np.int64)

    def play(first: int, stop: int) -> NDArray[np.int64]:
        wins = no_wins.copy()
        _count_wins(start, np.empty(3, _DESK), key, first, stop, wins)
        return wins

    return sum(in_parts(play, total, least=128, threads=thread_count(threads)), no_wins)


@kernel
def _count_wins(
    start: Games,
    desks: NDArray[Any],
    key: np.uint64,
    first: int,
    stop: int,
    wins: NDArray[np.int64],
) -> None:
    desk = desks[1]  # The middle one of three shares no cache line with another thread's.
    for index in range(first, stop):
        desk.game = start[0]
        _play_out(desk.game, desk.supply, stream(key, index))
        wins[desk.game.winner] += 1


@inline
def _play_out(game: Game, supply: Supply, dice: np.uint64) -> None:
    """Take one number for each move. The phases stand in the order of a turn, with no `elif`,
    so that the compiler can jump from a move straight to the next.
    """
    fill(supply, dice)
    while game.phase != OVER:
        top_up(supply, _MOST_MOVES_A_ROUND)
        if game.phase == ROLL:
            transition.roll(game, face(take(supply)))
        if game.phase == RIDE:
            low, high = legality.stops(game)
            transition.ride(game, _level(low + (high - low) * below(take(supply), 2)))
        if game.phase == LOAD:
            transition.load(game, _load_or_swap(game, take(supply)))
        if game.phase == EXPRESS:
            if below(take(supply), 2):
                transition.resume_turn(game)
            else:
                transition.go_to_reception(game)
        if game.phase == RESTOCK:
            _restock(game, supply)
        if game.phase == BONUS:
            transition.answer_bonus(game, below(take(supply), 2) == 0)


@inline
def _restock(game: Game, supply: Supply) -> None:
    places = legality.places(game)
    while game.phase == RESTOCK:
        level = _level(pick(take(supply), places))
        transition.place(game, level)
        places = legality.places_after(game, places, level)


@inline
def _load_or_swap(game: Game, number: int) -> int:
    """The pile that a random move of phase `load` puts into the lift."""
    if legality.is_full(game):
        aboard = colours(game.cargo)
        taken = pick(rest(number, size(aboard)), legality.takes(game))
        return one(taken) - one(pick(number, aboard))
    return one(pick(number, legality.loads(game))) & EACH  # `NO_LOAD` leaves an empty pile.


@inline
def _level(level: int) -> int:
    """The same level. The mask shows the compiler that it is no negative index."""
    return level & 15
