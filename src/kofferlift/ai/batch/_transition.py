"""What a legal move does, in place. This restates the core for Numba, and tests hold it equal.

`express` is `go_to_reception`, and `pass` is `load` of nothing, `resume_turn` or `answer_bonus`.
"""

from kofferlift import LIFT_SPACES, RECEPTION, SUITCASES_PER_TIP, Face
from kofferlift.ai.batch._bits import at_least, count, one
from kofferlift.ai.batch._compile import inline
from kofferlift.ai.batch._game import (
    BONUS,
    DUE,
    EXPRESS,
    LOAD,
    NONE,
    OFFERED,
    OVER,
    RESTOCK,
    RIDE,
    ROLL,
    Game,
)

_SUITCASE = int(Face.SUITCASE)


@inline
def roll(game: Game, face: int) -> None:
    if face != _SUITCASE:  # RIDE-1
        game.pips = face
        game.phase = RIDE
    elif game.cargo:  # ROLL-2
        go_to_reception(game)
    else:  # ROLL-3
        game.phase = BONUS


@inline
def ride(game: Game, level: int) -> None:
    game.lift = level
    game.pips = 0
    game.next_roll = OFFERED if game.bonus_floors & (1 << level) else NONE  # BONUS-1, BONUS-2
    if level == RECEPTION:  # RIDE-3
        go_to_reception(game)
    elif game.floors[level] != 0 and not _is_alike(game):
        game.phase = LOAD
    else:  # LOAD-3, SWAP-2
        _offer_express(game)


@inline
def load(game: Game, pile: int) -> None:
    """LOAD-1, LOAD-2, SWAP-1: a pile goes into the lift. What is put back counts as -1."""
    game.floors[game.lift] -= pile
    game.cargo += pile
    if game.auto_express and _is_alike(game):
        go_to_reception(game)
    else:
        _offer_express(game)


@inline
def answer_bonus(game: Game, again: bool) -> None:
    """BONUS-1, ROLL-3: straight to the roll with no new express offer, or else TURN-1.

    Written as arithmetic, since a branch on chance is slow.
    """
    seat = game.turn + (not again)
    game.turn = game.to_move = seat * (seat < game.players)
    game.phase = ROLL
    if _has_three_own(game) and not again:
        _offer_express_first(game)


@inline
def place(game: Game, level: int) -> None:
    """RESTOCK-2: one returning suitcase goes on a floor."""
    game.floors[level] += one(game.to_move)
    game.returning -= one(game.to_move)
    _restock_or_resume(game)


@inline
def go_to_reception(game: Game) -> None:
    """UNLOAD-1: every suitcase goes to its owner."""
    game.lift = RECEPTION
    game.delivered += game.cargo
    game.cargo = 0
    if at_least(game.delivered, SUITCASES_PER_TIP):
        _pay_tips(game)
    else:
        resume_turn(game)


@inline
def resume_turn(game: Game) -> None:
    """Go on as `next_roll` says."""
    if game.next_roll == NONE:
        _pass_turn(game)
    else:
        game.phase = ROLL if game.next_roll == DUE else BONUS  # EXPRESS-1, BONUS-1
        game.next_roll = NONE


@inline
def _offer_express(game: Game) -> None:
    """EXPRESS-1: the offer after a stop at a floor, once any loading is settled."""
    if _has_three_own(game):
        game.phase = EXPRESS
    else:
        resume_turn(game)


@inline
def _pay_tips(game: Game) -> None:
    """TIP-1: clockwise from the player, five suitcases earn a tip."""
    owner = game.turn
    for _ in range(game.players):
        delivered = count(game.delivered, owner)
        if delivered >= SUITCASES_PER_TIP:
            game.tips += one(owner)
            if count(game.tips, owner) == game.tips_to_win:  # END-1: at once.
                game.phase = OVER
                game.next_roll = NONE
                game.winner = owner
                return
            traded = one(owner) * (delivered if game.return_surplus else SUITCASES_PER_TIP)
            game.delivered -= traded
            game.returning += traded
        owner = _seat_after(game, owner)
    _restock_or_resume(game)


@inline
def _restock_or_resume(game: Game) -> None:
    """RESTOCK-1: the turn waits while the owners, clockwise from the player, restock."""
    game.to_move = game.turn
    if game.returning:
        game.phase = RESTOCK
        while count(game.returning, game.to_move) == 0:
            game.to_move = _seat_after(game, game.to_move)
    else:
        resume_turn(game)


@inline
def _pass_turn(game: Game) -> None:
    """TURN-1: the turn passes clockwise."""
    game.turn = game.to_move = _seat_after(game, game.turn)
    game.phase = ROLL
    if _has_three_own(game):
        _offer_express_first(game)


@inline
def _offer_express_first(game: Game) -> None:
    """EXPRESS-1: the offer as a turn begins."""
    game.phase = EXPRESS
    game.next_roll = DUE


@inline
def _is_alike(game: Game) -> bool:
    return at_least(game.cargo, LIFT_SPACES) != 0


@inline
def _has_three_own(game: Game) -> bool:
    return game.cargo == LIFT_SPACES * one(game.turn)


@inline
def _seat_after(game: Game, seat: int) -> int:
    return seat + 1 if seat + 1 < game.players else 0
