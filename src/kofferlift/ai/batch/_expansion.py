"""The kernels behind `Batch.afterstates`."""

import numpy as np
from numpy.typing import NDArray

from kofferlift.ai._encoding import OBSERVATION_SIZE
from kofferlift.ai.batch._afterstates import Afterstates
from kofferlift.ai.batch._arrays import Arrays
from kofferlift.ai.batch._compile import inline, kernel
from kofferlift.ai.batch._game import GAME, Games
from kofferlift.ai.batch._instructions import lowest, population, unsigned
from kofferlift.ai.batch._rows import write_observation
from kofferlift.ai.batch._sorting import BLOCK, Sorters, add_action, clear, new_sorter, play_actions
from kofferlift.ai.batch._work import in_parts

_GAMES_A_THREAD = 8192


def expand(now: Arrays, example: NDArray[np.int8], threads: int) -> Afterstates:
    """Every legal action of every game, played on a copy."""
    size = len(now.games)
    offsets = np.empty(size + 1, np.int64)
    rows = _count_rows(now.legal, offsets)
    arrays = (
        np.empty(rows, np.int64),
        np.empty(rows, np.int64),
        np.empty((rows, OBSERVATION_SIZE), np.int8),
        np.empty(rows, np.int64),
        offsets,
    )

    def work(first: int, stop: int) -> None:
        copies = np.empty(BLOCK, GAME)
        _fill_rows(now.games, now.legal, example, *arrays, copies, new_sorter(), first, stop)

    list(in_parts(work, size, least=_GAMES_A_THREAD, threads=threads))
    return Afterstates._unchecked(*arrays)


@kernel
def _count_rows(legal: NDArray[np.int64], offsets: NDArray[np.int64]) -> int:
    offsets[0] = rows = 0
    for index in range(len(legal)):
        rows += population(legal[index])
        offsets[index + 1] = rows
    return rows


@kernel
def _fill_rows(
    before: Games,
    legal: NDArray[np.int64],
    example: NDArray[np.int8],
    games: NDArray[np.int64],
    actions: NDArray[np.int64],
    observations: NDArray[np.int8],
    winners: NDArray[np.int64],
    offsets: NDArray[np.int64],
    copies: Games,
    sorters: Sorters,
    first: int,
    stop: int,
) -> None:
    sorter, index, left = sorters[0], first - 1, 0
    for low in range(offsets[first], offsets[stop], BLOCK):
        length = min(BLOCK, offsets[stop] - low)
        clear(sorter)
        for place in range(length):
            index, left = _next_game(legal, index, left)
            game, action, row = before[unsigned(index)], lowest(left), unsigned(low + place)
            left &= left - 1
            games[row], actions[row], copies[place] = index, action, game
            add_action(sorter, place, game, action)
        play_actions(sorter, copies)
        for place in range(length):
            row = unsigned(low + place)
            winners[row] = copies[place].winner
            mover = before[unsigned(games[row])].to_move
            write_observation(copies[place], mover, example, observations[row])


@inline
def _next_game(legal: NDArray[np.int64], index: int, left: int) -> tuple[int, int]:
    """The game whose row comes next, and its actions that have none yet. It takes no branch."""
    is_done = left == 0
    index += is_done
    return index, left | legal[unsigned(index)] * is_done
