"""The action ids of `kofferlift.ai`, for packed games."""

from kofferlift import Express, Load, Pass, Place, Player, Ride, RollAgain, Swap
from kofferlift.ai._encoding import ACTIONS
from kofferlift.ai.batch import _legality as legality
from kofferlift.ai.batch import _transition as transition
from kofferlift.ai.batch._bits import colours, one, rotate
from kofferlift.ai.batch._compile import inline
from kofferlift.ai.batch._game import BONUS, EXPRESS, LOAD, RESTOCK, RIDE, Game

_SEATS = len(Player)

# The first action id of each kind of move.
_RIDE, _LOAD, _SWAP, _EXPRESS, _AGAIN, _PASS, _PLACE = map(
    [type(move) for move in ACTIONS].index, (Ride, Load, Swap, Express, RollAgain, Pass, Place)
)


@inline
def legal_actions(game: Game) -> int:
    """TURN-1: the set of action ids that the phase allows."""
    if game.phase == RIDE:
        low, high = legality.stops(game)
        return (1 << low | 1 << high) << _RIDE
    if game.phase == LOAD and legality.is_full(game):
        aboard = _counted_from_mover(game, colours(game.cargo))
        takes, swaps = _counted_from_mover(game, legality.takes(game)), 0
        for put_back in range(_SEATS):
            swaps |= (takes * ((aboard >> put_back) & 1)) << _SEATS * put_back
        return swaps << _SWAP
    if game.phase == LOAD:
        loads = legality.loads(game)
        may_pass = loads >> legality.NO_LOAD
        owners = loads - (may_pass << legality.NO_LOAD)
        return _counted_from_mover(game, owners) << _LOAD | may_pass << _PASS
    if game.phase == EXPRESS:  # EXPRESS-1
        return 1 << _EXPRESS | 1 << _PASS
    if game.phase == RESTOCK:
        return legality.places(game) << (_PLACE - 1)
    if game.phase == BONUS:  # BONUS-1, ROLL-3
        return 1 << _AGAIN | 1 << _PASS
    return 0


@inline
def play_action(game: Game, action: int) -> None:
    """Play one of `legal_actions`."""
    if game.phase == RIDE:
        transition.ride(game, action - _RIDE)
    elif game.phase == LOAD:
        transition.load(game, _pile_loaded(game, action))
    elif game.phase == RESTOCK:
        transition.place(game, action - _PLACE + 1)
    elif game.phase == BONUS:
        transition.answer_bonus(game, action == _AGAIN)
    elif action == _PASS:
        transition.resume_turn(game)
    else:
        transition.go_to_reception(game)


@inline
def _counted_from_mover(game: Game, owners: int) -> int:
    return rotate(owners, game.to_move, game.players)


@inline
def _pile_loaded(game: Game, action: int) -> int:
    """What an action of phase `load` puts into the lift."""
    if action == _PASS:
        return 0
    if action < _SWAP:
        return _suitcase(game, action - _LOAD)
    put_back, take = divmod(action - _SWAP, _SEATS)
    return _suitcase(game, take) - _suitcase(game, put_back)


@inline
def _suitcase(game: Game, steps: int) -> int:
    """One suitcase of the seat that is so many steps clockwise from the mover."""
    seat = game.to_move + steps
    return one(seat if seat < game.players else seat - game.players)
