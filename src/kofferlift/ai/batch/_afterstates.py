"""Afterstates: the positions that the legal actions of a batch lead to."""

from collections.abc import Callable
from functools import partial
from typing import Any, Self, final

import attrs
import numpy as np
from numpy.typing import ArrayLike, NDArray

from kofferlift import KofferliftError, Player
from kofferlift._support.checks import wrong_type
from kofferlift._support.errors import fault
from kofferlift._support.value import Value, public
from kofferlift.ai._encoding import NUM_ACTIONS, OBSERVATION_HIGH, OBSERVATION_SIZE
from kofferlift.ai.batch._arrays import MAX_SIZE, Arrays, PortableArray, read_only
from kofferlift.ai.batch._bits import lowest_member, set_size, unsigned
from kofferlift.ai.batch._encoding import write_observation
from kofferlift.ai.batch._game import GAME, NOBODY, Games
from kofferlift.ai.batch._kernels import inline, kernel, run_in_chunks
from kofferlift.ai.batch._step import (
    BLOCK_SIZE,
    Sorters,
    add_action,
    clear_buckets,
    new_sorter,
    play_actions,
)

_GAMES_PER_THREAD = 8192


@final
@public("kofferlift.ai.batch")
@attrs.frozen(init=False, repr=False, eq=False)
class Afterstates(Value):
    """The position after each legal action of each game, as `Batch.afterstates` returns it.

    Every array but `offsets` has one row for each legal action. The rows are sorted by game, and
    then by action id. All arrays are read-only.

    A row shows the position right after the move, before any roll of the die. The next roll can
    still end the game, so a learner must also read `Batch.winners` after the step.

    Attributes:
        games: For each row, the index of its game in the batch.
        actions: For each row, the action id.
        observations: For each row, what `observe` gives for the player who made the move.
        winners: For each row, the seat that wins through this move, or -1.
        offsets: Game `i` has the rows `offsets[i]:offsets[i + 1]`. Every game has at least one.
    """

    games: NDArray[np.int64]
    actions: NDArray[np.int64]
    observations: NDArray[np.int8]
    winners: NDArray[np.int64]
    offsets: NDArray[np.int64]

    def __init__(
        self,
        *,
        games: ArrayLike,
        actions: ArrayLike,
        observations: ArrayLike,
        winners: ArrayLike,
        offsets: ArrayLike,
    ) -> None:
        game_numbers = _checked(games, "games", (np.size(games),), 0, MAX_SIZE - 1)
        rows = len(game_numbers)
        steps = np.diff(game_numbers, prepend=-1)
        if rows == 0 or not np.isin(steps, (0, 1)).all():
            raise fault(KofferliftError, "games", "must count up from 0, and leave no game out")
        starts = np.append(np.flatnonzero(steps), rows).astype(np.int64)
        if not np.array_equal(offsets, starts):
            raise fault(KofferliftError, "offsets", "must be where each game's rows begin and end")
        shape = rows, OBSERVATION_SIZE
        self._set_fields(
            game_numbers,
            _checked(actions, "actions", (rows,), 0, NUM_ACTIONS - 1),
            _checked(observations, "observations", shape, 0, OBSERVATION_HIGH, np.int8),
            _checked(winners, "winners", (rows,), NOBODY, len(Player) - 1),
            starts,
        )

    @classmethod
    def _unchecked(cls, *arrays: NDArray[Any]) -> Self:
        """Wrap arrays that nobody else holds, without checking or copying them."""
        value = object.__new__(cls)
        value._set_fields(*arrays)
        return value

    def _set_fields(self, *arrays: NDArray[Any]) -> None:
        for name, array in zip(_FIELDS, arrays, strict=True):
            object.__setattr__(self, name, read_only(array))

    def __reduce__(self) -> tuple[Callable[[], object], tuple[()]]:
        arrays = {name: getattr(self, name).view(PortableArray) for name in _FIELDS}
        return partial(Afterstates, **arrays), ()

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Afterstates):
            return NotImplemented
        return all(map(np.array_equal, attrs.astuple(self), attrs.astuple(other)))

    def __hash__(self) -> int:
        return hash(self.observations.tobytes())

    def __repr__(self) -> str:
        return f"<Afterstates: {len(self.games)} of {len(self.offsets) - 1} games>"


_FIELDS = tuple(attrs.fields_dict(Afterstates))


def _checked(
    value: ArrayLike,
    name: str,
    shape: tuple[int, ...],
    low: int,
    high: ArrayLike,
    kind: type = np.int64,
) -> NDArray[Any]:
    """Check the type, shape and range of an array of integers, and return a copy."""
    array = np.asarray(value)
    if array.dtype.kind not in "iu":
        raise wrong_type(value, name, "an array of integers")
    if array.shape != shape:
        raise fault(KofferliftError, name, f"expected shape {shape}, not shape {array.shape}")
    for place in np.argwhere((array < low) | np.greater(array, high)):
        reason = f"{array[tuple(place)]} in row {place[0]} is out of range"
        raise fault(KofferliftError, name, reason)
    return array.astype(kind)


def afterstates_of(current: Arrays, example: NDArray[np.int8], threads: int) -> Afterstates:
    """Play every legal action of every game on a copy of that game."""
    size = len(current.games)
    offsets = np.empty(size + 1, np.int64)
    rows = _count_rows(current.legal, offsets)
    arrays = (
        np.empty(rows, np.int64),
        np.empty(rows, np.int64),
        np.empty((rows, OBSERVATION_SIZE), np.int8),
        np.empty(rows, np.int64),
        offsets,
    )

    def work(first: int, stop: int) -> None:
        copies = np.empty(BLOCK_SIZE, GAME)
        _fill_rows(
            current.games, current.legal, example, *arrays, copies, new_sorter(), first, stop
        )

    list(run_in_chunks(work, size, games_per_thread=_GAMES_PER_THREAD, threads=threads))
    return Afterstates._unchecked(*arrays)


@kernel
def _count_rows(legal: NDArray[np.int64], offsets: NDArray[np.int64]) -> int:
    """Fill in `offsets`, and return the total number of legal actions."""
    offsets[0] = rows = 0
    for index in range(len(legal)):
        rows += set_size(legal[index])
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
    """Fill the rows of the games `first` to `stop`, one block of rows at a time."""
    sorter, index, remaining = sorters[0], first - 1, 0
    for low in range(offsets[first], offsets[stop], BLOCK_SIZE):
        length = min(BLOCK_SIZE, offsets[stop] - low)
        clear_buckets(sorter)
        for place in range(length):
            index, remaining = _next_game(legal, index, remaining)
            game, action, row = (
                before[unsigned(index)],
                lowest_member(remaining),
                unsigned(low + place),
            )
            remaining &= remaining - 1
            games[row], actions[row], copies[place] = index, action, game
            add_action(sorter, place, game, action)
        play_actions(sorter, copies)
        for place in range(length):
            row = unsigned(low + place)
            winners[row] = copies[place].winner
            mover = before[unsigned(games[row])].to_move
            write_observation(copies[place], mover, example, observations[row])


@inline
def _next_game(legal: NDArray[np.int64], index: int, remaining: int) -> tuple[int, int]:
    """Return the game that the next row belongs to, and its actions that have no row yet.

    It uses arithmetic, because the processor could not predict a branch here.
    """
    is_done = remaining == 0
    index += is_done
    return index, remaining | legal[unsigned(index)] * is_done
