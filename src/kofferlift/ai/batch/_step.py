"""The kernels that start and step a `Batch`."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from kofferlift.ai._encoding import NUM_ACTIONS
from kofferlift.ai.batch import _legality as legality
from kofferlift.ai.batch import _transition as transition
from kofferlift.ai.batch._arrays import TRUNCATED, Arrays
from kofferlift.ai.batch._compile import inline, kernel
from kofferlift.ai.batch._encoding import legal_actions
from kofferlift.ai.batch._game import LOAD, NOBODY, OVER, ROLL, Games
from kofferlift.ai.batch._instructions import unsigned
from kofferlift.ai.batch._random import stream, throw_die
from kofferlift.ai.batch._rows import write_mask, write_observation
from kofferlift.ai.batch._sorting import (
    BLOCK,
    Sorter,
    Sorters,
    add,
    add_action,
    clear,
    line_up,
    play_actions,
)

ALL_LEGAL = -1


@kernel
def seed_games(games: Games, key: np.uint64) -> None:
    """Give each game its own dice."""
    for index in range(len(games)):
        games[index].stream = stream(key, index)


@kernel
def step_games(
    start: Games,
    example: NDArray[np.int8],
    max_moves: int,
    old: tuple[Any, ...],
    actions: NDArray[np.int64],
    new: tuple[Any, ...],
    sorters: Sorters,
    first: int,
    stop: int,
) -> int:
    """Play the actions, if there are any, and take games from `old` to their next decision.

    `old` and `new` are `Arrays`. Returns `ALL_LEGAL`, or the first game whose action is not.
    """
    sorter, plays = sorters[0], len(actions) > 0
    for low in range(first, stop, BLOCK):
        high = min(low + BLOCK, stop)
        before, now = _block(Arrays(*old), low, high), _block(Arrays(*new), low, high)
        _carry_over(before, now, plays)
        clear(sorter)
        for place, action in enumerate(actions[low:high]):
            if not (0 <= action < NUM_ACTIONS and (before.legal[unsigned(place)] >> action) & 1):
                return low + place
            add_action(sorter, place, before.games[unsigned(place)], action)
        play_actions(sorter, now.games)
        _roll_on(start, max_moves, now, sorter.order)
        _show(example, now, sorter)
    return ALL_LEGAL


@inline
def _block(arrays: Arrays, low: int, high: int) -> Arrays:
    a, b, c, d, e, f, g, h, i = arrays
    rows = slice(low, high)
    return Arrays(a[rows], b[rows], c[rows], d[rows], e[rows], f[rows], g[rows], h[rows], i[rows])


@inline
def _carry_over(before: Arrays, now: Arrays, plays: bool) -> None:
    """Begin a step. Loops this simple take vector instructions."""
    places = range(len(now.games))
    for place in places:
        now.games[place] = before.games[place]
    for place in places:
        now.moves[place] = before.moves[place] + plays
    for place in places:
        now.first_winners[place] = before.first_winners[place]
    for place in places:
        now.winners[place], now.truncated[place] = NOBODY, False


@inline
def _roll_on(start: Games, max_moves: int, now: Arrays, due: NDArray[np.uint16]) -> None:
    """Roll and restart until every game waits for a decision. `due` lists those that do not."""
    count = 0
    for place in range(len(now.games)):
        due[unsigned(count)] = place
        count += _is_due(now, place, max_moves)
    while count:
        listed, count = due[:count], 0
        for place in listed:
            game = now.games[place]
            if (game.phase == OVER) | (now.moves[place] >= max_moves):
                _restart(start, now, place)
            transition.roll(game, throw_die(game))
            now.moves[place] += 1
            due[unsigned(count)] = place
            count += _is_due(now, place, max_moves)


@inline
def _is_due(now: Arrays, place: int, max_moves: int) -> bool:
    phase: int = now.games[place].phase
    return (phase == ROLL) | (phase == OVER) | bool(now.moves[place] >= max_moves)


@inline
def _restart(start: Games, now: Arrays, place: int) -> None:
    """Note how a game ended, and begin the next with the same dice."""
    game = now.games[place]
    now.winners[place], now.truncated[place] = game.winner, game.phase != OVER
    if now.first_winners[place] == NOBODY:
        now.first_winners[place] = game.winner if game.phase == OVER else TRUNCATED
    dice = game.stream
    now.games[place] = start[0]
    game.stream, now.moves[place] = dice, 0


@inline
def _show(example: NDArray[np.int8], now: Arrays, sorter: Sorter) -> None:
    """Fill in what the movers see and may do."""
    clear(sorter)
    for place in range(len(now.games)):
        game = now.games[place]
        swaps = (game.phase == LOAD) & legality.is_full(game)
        add(sorter, game.phase * (not swaps), place)  # Swaps get the lane of `ROLL`, which is free.
        now.to_move[place] = game.to_move
        write_observation(game, game.to_move, example, now.observations[place])
    for nth in range(line_up(sorter)):
        place = sorter.order[nth]
        now.legal[place] = legal_actions(now.games[place])
    for place in range(len(now.games)):
        write_mask(now.legal[place], now.masks[place])
