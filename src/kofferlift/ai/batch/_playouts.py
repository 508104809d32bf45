"""Plays a position out to its end many times, with random moves."""

from typing import Any, Protocol, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from kofferlift import SUITCASES_EACH, Phase, Player, State
from kofferlift._core.state import require_state
from kofferlift._support.checks import as_between
from kofferlift.ai.batch import _rules as rules
from kofferlift.ai.batch._bits import ONE_OF_EACH, colours, one, small_set_size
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
from kofferlift.ai.batch._kernels import inline, kernel, run_in_chunks, thread_count
from kofferlift.ai.batch._random import (
    below,
    face,
    key_from,
    leftover,
    number_at,
    pick,
    skip,
    stream_start,
)

_MAX_GAMES = 10**15
_MOST_MOVES_PER_LOOP = len(Phase) + len(Player) * SUITCASES_EACH
_BUFFER_SIZE = 256


class _RandomBuffer(Protocol):
    """The next numbers of one stream, generated before they are needed.

    Many numbers at once can be generated with vector instructions, and a branch on a number need
    not wait until it is computed. This makes playouts about an eighth faster.
    """

    stream: np.uint64  # the stream's position before the first of `numbers`
    used: int
    numbers: list[int]


_RANDOM_BUFFER = np.dtype(
    [("stream", np.uint64), ("used", np.int64), ("numbers", np.uint32, _BUFFER_SIZE)]
)


# The game and the buffer share a record, so that the compiler knows that they do not overlap.
_WORKSPACE = np.dtype([("game", GAME), ("randoms", _RANDOM_BUFFER)], align=True)


def playouts(
    state: State,
    games: SupportsIndex,
    *,
    seed: SupportsIndex | None,
    threads: SupportsIndex | None = None,
) -> NDArray[np.int64]:
    """Play `games` random games from `state` to the end, and return each seat's number of wins.

    Every player picks among the legal moves with equal probability, as `RandomBot` does.

    Args:
        state: The position where each game starts. It may be in any phase.
        games: How many games to play, from 0 to 10**15.
        seed: Any integer. The same seed gives the same result. With `None`, each call differs.
        threads: The largest number of threads to use. The default is one for each core. The result
            does not depend on it.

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
        _count_wins(start, np.empty(3, _WORKSPACE), key, first, stop, wins)
        return wins

    return sum(
        run_in_chunks(play, total, games_per_thread=128, threads=thread_count(threads)), no_wins
    )


@kernel
def _count_wins(
    start: Games,
    workspaces: NDArray[Any],
    key: np.uint64,
    first: int,
    stop: int,
    wins: NDArray[np.int64],
) -> None:
    # The middle one of three workspaces cannot share a cache line with another thread's.
    workspace = workspaces[1]
    for index in range(first, stop):
        workspace.game = start[0]
        _play_out(workspace.game, workspace.randoms, stream_start(key, index))
        wins[workspace.game.winner] += 1


@inline
def _play_out(game: Game, randoms: _RandomBuffer, stream: np.uint64) -> None:
    """Play one game to its end, using one random number for each move.

    The phases are tested in the order of a turn, and without `elif`, so that the compiler can jump
    from one move straight to the next.
    """
    _fill(randoms, stream)
    while game.phase != OVER:
        _top_up(randoms, _MOST_MOVES_PER_LOOP)
        if game.phase == ROLL:
            rules.roll(game, face(_take(randoms)))
        if game.phase == RIDE:
            low, high = rules.stops(game)
            rules.ride(game, _as_index(low + (high - low) * below(_take(randoms), 2)))
        if game.phase == LOAD:
            rules.load(game, _load_or_swap(game, _take(randoms)))
        if game.phase == EXPRESS:
            if below(_take(randoms), 2):
                rules.resume_turn(game)
            else:
                rules.go_to_reception(game)
        if game.phase == RESTOCK:
            _restock(game, randoms)
        if game.phase == BONUS:
            rules.answer_bonus(game, below(_take(randoms), 2) == 0)


@inline
def _restock(game: Game, randoms: _RandomBuffer) -> None:
    places = rules.places(game)
    while game.phase == RESTOCK:
        level = _as_index(pick(_take(randoms), places))
        rules.place(game, level)
        places = rules.places_after(game, places, level)


@inline
def _load_or_swap(game: Game, number: int) -> int:
    """Return the pile that a random move of the phase `load` puts into the lift."""
    if rules.is_full(game):
        aboard = colours(game.cargo)
        taken = pick(leftover(number, small_set_size(aboard)), rules.takes(game))
        return one(taken) - one(pick(number, aboard))
    return one(pick(number, rules.loads(game))) & ONE_OF_EACH  # `NO_LOAD` gives an empty pile.


@inline
def _as_index(level: int) -> int:
    """Return the same level. The mask shows the compiler that it is not a negative index."""
    return level & 15


@inline
def _fill(randoms: _RandomBuffer, stream: np.uint64) -> None:
    """Fill the buffer with the numbers that follow this position in a stream."""
    randoms.stream, randoms.used = stream, 0
    for index in range(_BUFFER_SIZE):
        randoms.numbers[index] = number_at(stream, index + 1)


@inline
def _top_up(randoms: _RandomBuffer, needed: int) -> None:
    """Make sure that at least `needed` numbers are left."""
    if randoms.used + needed > _BUFFER_SIZE:
        _fill(randoms, skip(randoms.stream, randoms.used))


@inline
def _take(randoms: _RandomBuffer) -> int:
    """Take the next number from the buffer."""
    randoms.used += 1
    # The mask shows the compiler that the index is not negative.
    return randoms.numbers[(randoms.used - 1) & (_BUFFER_SIZE - 1)]
