"""Sorting a block of games into a few lanes, to work on one kind of game after the other.

The processor then foresees the branches of the rules, which saves far more than the sorting costs.
"""

from typing import Any, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

from kofferlift import RECEPTION, Express, Load, Pass, Place, Ride, RollAgain, Swap
from kofferlift.ai._encoding import ACTIONS
from kofferlift.ai.batch._compile import inline
from kofferlift.ai.batch._encoding import play_action
from kofferlift.ai.batch._game import BONUS, Game, Games
from kofferlift.ai.batch._instructions import unsigned

BLOCK = 512
"""The most games to sort at once. They stay in the processor's cache from pass to pass."""

_LANES = 8

_KINDS = (Ride, Load, Swap, Express, Place, Pass, RollAgain)
_PASS = _KINDS.index(Pass)
_LANE_OF = np.array(
    [len(_KINDS) if move == Ride(RECEPTION) else _KINDS.index(type(move)) for move in ACTIONS],
    np.int64,
)


class Sorter(Protocol):
    """The games of a block, by lane."""

    lengths: Any
    lanes: Any
    order: Any
    actions: Any  # by place


Sorters: TypeAlias = NDArray[Any]
"""An array of one `Sorter`."""

_SORTER = np.dtype(
    [
        ("lengths", np.uint32, _LANES),
        ("lanes", np.uint16, (_LANES, BLOCK)),
        ("order", np.uint16, BLOCK),
        ("actions", np.int64, BLOCK),
    ],
    align=True,
)


def new_sorter() -> Sorters:
    """The room that one call of a kernel sorts in."""
    return np.empty(1, _SORTER)


@inline
def clear(sorter: Sorter) -> None:
    """Empty every lane."""
    for lane in range(_LANES):
        sorter.lengths[lane] = 0


@inline
def add(sorter: Sorter, lane: int, place: int) -> None:
    """Put the game from that place in the block at the end of a lane."""
    sorter.lanes[unsigned(lane), sorter.lengths[unsigned(lane)]] = place
    sorter.lengths[unsigned(lane)] += 1


@inline
def line_up(sorter: Sorter) -> int:
    """List the places of the games in `order`, lane after lane, and return how many there are."""
    count = 0
    for lane in range(_LANES):
        for nth in range(sorter.lengths[lane]):
            sorter.order[unsigned(count + nth)] = sorter.lanes[lane, nth]
        count += sorter.lengths[lane]
    return count


@inline
def add_action(sorter: Sorter, place: int, game: Game, action: int) -> None:
    """Sort a game by the legal action that it is to play. Both answers to a bonus share a lane."""
    lane = _LANE_OF[unsigned(action)]
    sorter.actions[unsigned(place)] = action
    add(sorter, lane + ((lane == _PASS) & (game.phase == BONUS)), place)


@inline
def play_actions(sorter: Sorter, block: Games) -> None:
    """Play what `add_action` was given."""
    for nth in range(line_up(sorter)):
        place = sorter.order[nth]
        play_action(block[place], sorter.actions[place])
