"""What the legal actions of a batch lead to."""

from typing import Any, Self, final

import attrs
import numpy as np
from numpy.typing import ArrayLike, NDArray

from kofferlift import KofferliftError, Player
from kofferlift._support.checks import wrong_type
from kofferlift._support.errors import fault
from kofferlift._support.value import Value, public
from kofferlift.ai._encoding import NUM_ACTIONS, OBSERVATION_HIGH, OBSERVATION_SIZE
from kofferlift.ai.batch._arguments import MAX_SIZE
from kofferlift.ai.batch._arrays import read_only
from kofferlift.ai.batch._game import NOBODY


@final
@public("kofferlift.ai.batch")
@attrs.frozen(init=False, repr=False, eq=False)
class Afterstates(Value):
    """One row for each legal action of each game, by game and then id, from `Batch.afterstates`.

    A row shows the position right after the move, in whatever phase, and before any roll. That
    roll can still win, so a learner reads `Batch.winners` after the step. The arrays are read-only.

    Attributes:
        games: For each row, the number of its game.
        actions: For each row, the action id.
        observations: For each row, what `observe` gives for the seat that moved.
        winners: For each row, the seat that has won with this move, or -1.
        offsets: Game `i` has the rows `offsets[i]:offsets[i + 1]`, which are at least one.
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
        owners = _checked(games, "games", (np.size(games),), 0, MAX_SIZE - 1)
        rows = len(owners)
        steps = np.diff(owners, prepend=-1)
        if rows == 0 or not np.isin(steps, (0, 1)).all():
            raise fault(KofferliftError, "games", "must count up from 0, and leave no game out")
        starts = np.append(np.flatnonzero(steps), rows).astype(np.int64)
        if not np.array_equal(offsets, starts):
            raise fault(KofferliftError, "offsets", "must be where each game's rows begin and end")
        shape = rows, OBSERVATION_SIZE
        self._hold(
            owners,
            _checked(actions, "actions", (rows,), 0, NUM_ACTIONS - 1),
            _checked(observations, "observations", shape, 0, OBSERVATION_HIGH, np.int8),
            _checked(winners, "winners", (rows,), NOBODY, len(Player) - 1),
            starts,
        )

    @classmethod
    def _unchecked(cls, *arrays: NDArray[Any]) -> Self:
        """Of arrays that nobody else holds, with no copy."""
        value = object.__new__(cls)
        value._hold(*arrays)
        return value

    def _hold(self, *arrays: NDArray[Any]) -> None:
        for name, array in zip(_FIELDS, arrays, strict=True):
            object.__setattr__(self, name, read_only(array))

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
    """A copy of an array of integers."""
    array = np.asarray(value)
    if array.dtype.kind not in "iu":
        raise wrong_type(value, name, "an array of integers")
    if array.shape != shape:
        raise fault(KofferliftError, name, f"expected shape {shape}, not shape {array.shape}")
    for place in np.argwhere((array < low) | np.greater(array, high)):
        reason = f"{array[tuple(place)]} in row {place[0]} is out of range"
        raise fault(KofferliftError, name, reason)
    return array.astype(kind)
