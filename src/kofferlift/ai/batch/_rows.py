"""The masks and observations of `kofferlift.ai`, for packed games."""

import numpy as np
from numpy.typing import NDArray

from kofferlift.ai._encoding import NUM_ACTIONS, OBSERVATION_SIZE, START
from kofferlift.ai.batch._bits import one, rotate
from kofferlift.ai.batch._compile import inline
from kofferlift.ai.batch._game import Game
from kofferlift.ai.batch._instructions import read_word, write_piles, write_word

# An observation is piles, then flags from `_FLAGS` on, then the options.
_FLAGS, _OPTIONS = START["to_move"], START["players"]
_LIFT, _PIPS, _PHASE, _NEXT_ROLL = (
    START[section] - _FLAGS for section in ("lift", "pips", "phase", "next_roll")
)

# For each set of eight members, a word with a byte for each.
_SPREAD = (np.arange(256)[:, None] >> np.arange(8) & 1).astype(np.int8).view(np.int64).ravel()


@inline
def write_mask(actions: int, row: NDArray[np.int8]) -> None:
    """What `action_mask` gives."""
    _write_members(row, 0, NUM_ACTIONS, actions)


@inline
def write_observation(
    game: Game, seat: int, example: NDArray[np.int8], row: NDArray[np.int8]
) -> None:
    """What `observe` gives for a seat. `example` is any observation under the same options."""
    here = game.floors[game.lift]
    others = here, game.cargo, game.delivered, game.returning, game.tips, one(game.turn)
    write_piles(row, game.floors, others, 8 * seat, 8 * game.players)
    flags = (
        rotate(1 << game.to_move, seat, game.players)
        | 1 << _LIFT + game.lift
        | (1 << game.pips >> 1) << _PIPS
        | 1 << _PHASE + game.phase
        | 1 << _NEXT_ROLL + game.next_roll
    )
    _write_members(row, _FLAGS, _OPTIONS - _FLAGS, flags)
    for entry in range(_OPTIONS, OBSERVATION_SIZE, 8):
        first = min(entry, OBSERVATION_SIZE - 8)
        write_word(row, first, read_word(example, first))


@inline
def _write_members(row: NDArray[np.int8], first: int, entries: int, members: int) -> None:
    """Write a set as 0 and 1, a word at a time. The last word overlaps, so as not to overrun."""
    for entry in range(0, entries, 8):
        lowest = min(entry, entries - 8)
        write_word(row, first + lowest, _SPREAD[(members >> lowest) & 255])
