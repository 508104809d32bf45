"""The kernels that seed a `Batch`, step it, and pick its random actions.

The main cost of a step is branches that the processor cannot predict, because the dice decide them.
So a step takes a block of games, sorts them into buckets by their kind of move, and is_playing one
bucket after the other. That saves far more than the sorting costs.
"""

from typing import Any, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

from kofferlift import (
    LIFT_SPACES,
    RECEPTION,
    Express,
    Load,
    Pass,
    Place,
    Player,
    Ride,
    RollAgain,
    Swap,
)
from kofferlift.ai._encoding import ACTIONS, NUM_ACTIONS
from kofferlift.ai.batch import _rules as rules
from kofferlift.ai.batch._arrays import TRUNCATED, Arrays
from kofferlift.ai.batch._bits import lowest_member, set_size, unsigned
from kofferlift.ai.batch._encoding import legal_actions, play_action, write_mask, write_observation
from kofferlift.ai.batch._game import BONUS, LOAD, NOBODY, OVER, ROLL, Game, Games
from kofferlift.ai.batch._kernels import inline, kernel
from kofferlift.ai.batch._random import below, number_at, stream_start, throw_die

ALL_LEGAL = -1
"""What `step_games` returns if it has found no illegal action."""

# A swap offers the most actions: any colour in the lift for any colour on the floor.
_MOST_LEGAL_ACTIONS = LIFT_SPACES * len(Player)

BLOCK_SIZE = 512
"""How many games are sorted at once. A block fits in the processor's cache between passes."""

_BUCKETS = 8

# Each kind of move has a bucket, and so has the ride to the reception.
_KINDS = (Ride, Load, Swap, Express, Place, Pass, RollAgain)
_PASS_BUCKET = _KINDS.index(Pass)
_BUCKET_OF_ACTION = np.array(
    [len(_KINDS) if move == Ride(RECEPTION) else _KINDS.index(type(move)) for move in ACTIONS],
    np.int64,
)


class Sorter(Protocol):
    """A scratch buffer that sorts the games of one block into buckets."""

    lengths: Any  # how many games each bucket holds
    buckets: Any  # for each bucket, the indices of its games in the block
    order: Any  # those indices, one bucket after the other
    actions: Any  # the action of each game in the block


Sorters: TypeAlias = NDArray[Any]
"""An array of one `Sorter`."""

_SORTER = np.dtype(
    [
        ("lengths", np.uint32, _BUCKETS),
        ("buckets", np.uint16, (_BUCKETS, BLOCK_SIZE)),
        ("order", np.uint16, BLOCK_SIZE),
        ("actions", np.int64, BLOCK_SIZE),
    ],
    align=True,
)


def new_sorter() -> Sorters:
    """Allocate the sorter for one call of a kernel, because kernels cannot allocate."""
    return np.empty(1, _SORTER)


@inline
def clear_buckets(sorter: Sorter) -> None:
    """Empty every bucket."""
    for bucket in range(_BUCKETS):
        sorter.lengths[bucket] = 0


@inline
def _add_to_bucket(sorter: Sorter, bucket: int, index: int) -> None:
    """Add the game with this index in the block to a bucket."""
    sorter.buckets[unsigned(bucket), sorter.lengths[unsigned(bucket)]] = index
    sorter.lengths[unsigned(bucket)] += 1


@inline
def _line_up(sorter: Sorter) -> int:
    """List the games in `order`, one bucket after the other, and return how many there are."""
    count = 0
    for bucket in range(_BUCKETS):
        for nth in range(sorter.lengths[bucket]):
            sorter.order[unsigned(count + nth)] = sorter.buckets[bucket, nth]
        count += sorter.lengths[bucket]
    return count


@inline
def add_action(sorter: Sorter, index: int, game: Game, action: int) -> None:
    """Put a game into the bucket for the legal action that it is to play.

    Passing up a bonus roll goes with `again`, because `answer_bonus` handles both without a branch.
    """
    bucket = _BUCKET_OF_ACTION[unsigned(action)]
    sorter.actions[unsigned(index)] = action
    _add_to_bucket(sorter, bucket + ((bucket == _PASS_BUCKET) & (game.phase == BONUS)), index)


@inline
def play_actions(sorter: Sorter, block: Games) -> None:
    """Play the actions that were given to `add_action`."""
    for nth in range(_line_up(sorter)):
        index = sorter.order[nth]
        play_action(block[index], sorter.actions[index])


@kernel
def seed_games(games: Games, key: np.uint64) -> None:
    """Give each game its own dice."""
    for index in range(len(games)):
        games[index].stream = stream_start(key, index)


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
    """Play an action in each of the games `first` to `stop`, and roll until the next decision.

    `old` and `new` are `Arrays` as plain tuples. Games are read from `old` and written to `new`.
    A new batch passes empty `actions`, so that its games are only rolled.

    Returns:
        `ALL_LEGAL`, or else the number of the first game whose action is illegal.
    """
    sorter, is_playing = sorters[0], len(actions) > 0
    for low in range(first, stop, BLOCK_SIZE):
        high = min(low + BLOCK_SIZE, stop)
        before, after = _block(Arrays(*old), low, high), _block(Arrays(*new), low, high)
        _copy_forward(before, after, is_playing)
        clear_buckets(sorter)
        for index, action in enumerate(actions[low:high]):
            if not (0 <= action < NUM_ACTIONS and (before.legal[unsigned(index)] >> action) & 1):
                return low + index
            add_action(sorter, index, before.games[unsigned(index)], action)
        play_actions(sorter, after.games)
        _roll_until_decisions(start, max_moves, after, sorter.order)
        _write_outputs(example, after, sorter)
    return ALL_LEGAL


@inline
def _block(arrays: Arrays, low: int, high: int) -> Arrays:
    """Slice every array. Numba cannot loop over a tuple of arrays of different types."""
    a, b, c, d, e, f, g, h, i = arrays
    rows = slice(low, high)
    return Arrays(a[rows], b[rows], c[rows], d[rows], e[rows], f[rows], g[rows], h[rows], i[rows])


@inline
def _copy_forward(before: Arrays, after: Arrays, is_playing: bool) -> None:
    """Begin a step. The loops are separate so that each compiles to vector instructions."""
    indices = range(len(after.games))
    for index in indices:
        after.games[index] = before.games[index]
    for index in indices:
        after.moves[index] = before.moves[index] + is_playing
    for index in indices:
        after.first_winners[index] = before.first_winners[index]
    for index in indices:
        after.winners[index], after.truncated[index] = NOBODY, False


@inline
def _roll_until_decisions(
    start: Games, max_moves: int, after: Arrays, waiting: NDArray[np.uint16]
) -> None:
    """Roll the die and restart games until every game waits for a decision.

    `waiting` is a scratch buffer for the games that do not yet. Every index is written to it, and
    is kept only if `count` then grows, which avoids a branch.
    """
    count = 0
    for index in range(len(after.games)):
        waiting[unsigned(count)] = index
        count += _needs_roll(after, index, max_moves)
    while count:
        listed, count = waiting[:count], 0
        for index in listed:
            game = after.games[index]
            if (game.phase == OVER) | (after.moves[index] >= max_moves):
                _restart(start, after, index)
            rules.roll(game, throw_die(game))
            after.moves[index] += 1
            waiting[unsigned(count)] = index
            count += _needs_roll(after, index, max_moves)


@inline
def _needs_roll(after: Arrays, index: int, max_moves: int) -> bool:
    phase: int = after.games[index].phase
    return (phase == ROLL) | (phase == OVER) | bool(after.moves[index] >= max_moves)


@inline
def _restart(start: Games, after: Arrays, index: int) -> None:
    """Record how a game ended, and begin the next one with the same stream of dice."""
    game = after.games[index]
    after.winners[index], after.truncated[index] = game.winner, game.phase != OVER
    if after.first_winners[index] == NOBODY:
        after.first_winners[index] = game.winner if game.phase == OVER else TRUNCATED
    dice = game.stream
    after.games[index] = start[0]
    game.stream, after.moves[index] = dice, 0


@inline
def _write_outputs(example: NDArray[np.int8], after: Arrays, sorter: Sorter) -> None:
    """Write each game's mover, observation, legal actions and mask."""
    clear_buckets(sorter)
    for index in range(len(after.games)):
        game = after.games[index]
        swaps = (game.phase == LOAD) & rules.is_full(game)
        # Each phase has a bucket. No game is in the phase `ROLL`, so swaps use that one.
        _add_to_bucket(sorter, game.phase * (not swaps), index)
        after.to_move[index] = game.to_move
        write_observation(game, game.to_move, example, after.observations[index])
    for nth in range(_line_up(sorter)):
        index = sorter.order[nth]
        after.legal[index] = legal_actions(after.games[index])
    for index in range(len(after.games)):
        write_mask(after.legal[index], after.masks[index])


@kernel
def pick_actions(
    legal: NDArray[np.int64], key: np.uint64, picked: int, actions: NDArray[np.int64]
) -> None:
    """Pick a random legal action for each game. `picked` counts the earlier picks with this key."""
    for index in range(len(legal)):
        nth = below(number_at(key, picked + index), set_size(legal[index]))
        actions[index] = _nth_action(legal[index], nth)


@inline
def _nth_action(legal: int, nth: int) -> int:
    """Drop the lowest `nth` actions of a set, and return the next.

    The loop has a fixed length and no branch, so that it compiles to vector instructions.
    """
    for dropped in range(_MOST_LEGAL_ACTIONS - 1):
        legal &= legal - (dropped < nth)
    return lowest_member(legal)
