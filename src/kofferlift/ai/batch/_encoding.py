"""The action ids, masks and observations of `kofferlift.ai`, for packed games."""

import numpy as np
from numpy.typing import NDArray

from kofferlift import Express, Load, Pass, Place, Player, Ride, RollAgain, Swap
from kofferlift.ai._encoding import ACTIONS, NUM_ACTIONS, OBSERVATION_SIZE, START
from kofferlift.ai.batch import _rules as rules
from kofferlift.ai.batch._bits import (
    colours,
    one,
    read_word,
    rotate,
    write_members,
    write_piles,
    write_word,
)
from kofferlift.ai.batch._game import BONUS, EXPRESS, LOAD, RESTOCK, RIDE, Game
from kofferlift.ai.batch._kernels import inline

_SEATS = len(Player)

# The first action id of each kind of move.
_RIDE, _LOAD, _SWAP, _EXPRESS, _AGAIN, _PASS, _PLACE = map(
    [type(move) for move in ACTIONS].index, (Ride, Load, Swap, Express, RollAgain, Pass, Place)
)


@inline
def legal_actions(game: Game) -> int:
    """TURN-1: return the set of action ids that the phase allows."""
    if game.phase == RIDE:
        low, high = rules.stops(game)
        return (1 << low | 1 << high) << _RIDE
    if game.phase == LOAD and rules.is_full(game):
        aboard = _counted_from_mover(game, colours(game.cargo))
        takes, swaps = _counted_from_mover(game, rules.takes(game)), 0
        for put_back in range(_SEATS):
            swaps |= (takes * ((aboard >> put_back) & 1)) << _SEATS * put_back
        return swaps << _SWAP
    if game.phase == LOAD:
        loads = rules.loads(game)
        may_pass = loads >> rules.NO_LOAD
        owners = loads - (may_pass << rules.NO_LOAD)
        return _counted_from_mover(game, owners) << _LOAD | may_pass << _PASS
    if game.phase == EXPRESS:  # EXPRESS-1
        return 1 << _EXPRESS | 1 << _PASS
    if game.phase == RESTOCK:
        return rules.places(game) << (_PLACE - 1)
    if game.phase == BONUS:  # BONUS-1, ROLL-3
        return 1 << _AGAIN | 1 << _PASS
    return 0


@inline
def play_action(game: Game, action: int) -> None:
    """Play one of `legal_actions`."""
    if game.phase == RIDE:
        rules.ride(game, action - _RIDE)
    elif game.phase == LOAD:
        rules.load(game, _pile_loaded(game, action))
    elif game.phase == RESTOCK:
        rules.place(game, action - _PLACE + 1)
    elif game.phase == BONUS:
        rules.answer_bonus(game, action == _AGAIN)
    elif action == _PASS:
        rules.resume_turn(game)
    else:
        rules.go_to_reception(game)


@inline
def _counted_from_mover(game: Game, owners: int) -> int:
    """Renumber a set of colours, so that the mover's colour is 0."""
    return rotate(owners, game.to_move, game.players)


@inline
def _pile_loaded(game: Game, action: int) -> int:
    """Return the pile that an action of the phase `load` puts into the lift."""
    if action == _PASS:
        return 0
    if action < _SWAP:
        return _suitcase(game, action - _LOAD)
    put_back, take = divmod(action - _SWAP, _SEATS)
    return _suitcase(game, take) - _suitcase(game, put_back)


@inline
def _suitcase(game: Game, steps: int) -> int:
    """Return one suitcase of the seat that is `steps` seats clockwise from the mover."""
    seat = game.to_move + steps
    return one(seat if seat < game.players else seat - game.players)


# An observation has three parts: piles, then one-hot flags, then the options. The flags are first
# collected as the bits of one integer.
_FLAGS_START, _OPTIONS_START = START["to_move"], START["players"]
_LIFT_BIT, _PIPS_BIT, _PHASE_BIT, _NEXT_ROLL_BIT = (
    START[section] - _FLAGS_START for section in ("lift", "pips", "phase", "next_roll")
)

# The processor is quickest at writing 32 or 16 entries at once. So the 30 flags are written as 32,
# before the options overwrite the last two, and a mask is written in two overlapping parts.
_MASK_TAIL = NUM_ACTIONS - 16


@inline
def write_mask(actions: int, row: NDArray[np.int8]) -> None:
    """Write the row that `action_mask` gives, from the set of legal actions."""
    write_members(row, 0, 32, actions)
    write_members(row, _MASK_TAIL, 16, actions >> _MASK_TAIL)


@inline
def write_observation(
    game: Game, seat: int, example: NDArray[np.int8], row: NDArray[np.int8]
) -> None:
    """Write the row that `observe` gives for a seat.

    The options are copied from `example`, which is any observation under the same rules.
    """
    here = game.floors[game.lift]
    others = here, game.cargo, game.delivered, game.returning, game.tips, one(game.turn)
    write_piles(row, game.floors, others, 8 * seat, 8 * game.players)
    flags = (
        rotate(1 << game.to_move, seat, game.players)
        | 1 << _LIFT_BIT + game.lift
        | (1 << game.pips >> 1) << _PIPS_BIT
        | 1 << _PHASE_BIT + game.phase
        | 1 << _NEXT_ROLL_BIT + game.next_roll
    )
    write_members(row, _FLAGS_START, 32, flags)
    for entry in range(_OPTIONS_START, OBSERVATION_SIZE, 8):
        first = min(entry, OBSERVATION_SIZE - 8)  # The last word overlaps, to stay within the row.
        write_word(row, first, read_word(example, first))
