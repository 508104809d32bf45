"""The rules, restated for Numba: first what each phase allows, then what each move does.

The prover shows that these functions agree with the specification, and tests compare the compiled
code with the core. The prover reads no `assert` and no table that can change, so use neither here.
"""

from kofferlift import FLOOR_SPACES, LIFT_SPACES, RECEPTION, SUITCASES_PER_TIP, TOP_FLOOR, Face
from kofferlift.ai.batch._bits import at_least, colours, count, one, total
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
from kofferlift.ai.batch._kernels import inline

_SUITCASE = int(Face.SUITCASE)


NO_LOAD = 4
"""The member of the set from `loads` that means that the player may pass. It is no colour."""


@inline
def stops(game: Game) -> tuple[int, int]:
    """RIDE-1: return the lowest and highest level where the lift may stop. They may be equal."""
    up, down = game.lift + game.pips, max(game.lift - game.pips, RECEPTION)  # RIDE-3
    return (up if game.lift == RECEPTION else down), (up if up <= TOP_FLOOR else down)  # RIDE-2


@inline
def is_full(game: Game) -> bool:
    """Return whether the lift is full, so that the phase `load` asks for a swap."""
    return total(game.cargo) == LIFT_SPACES


@inline
def loads(game: Game) -> int:
    """Return the set of colours that may be loaded, with `NO_LOAD` if passing is allowed."""
    there = colours(game.floors[game.lift])
    own = there & (1 << game.turn)
    own_or_pass = own | (not game.must_take_own) << NO_LOAD  # LOAD-1
    return own_or_pass if own else there  # LOAD-2


@inline
def takes(game: Game) -> int:
    """SWAP-1: return the set of colours that may be taken in exchange for any of the cargo."""
    there = colours(game.floors[game.lift])
    forced = there & (game.must_take_own << game.turn)
    return forced if forced else there


@inline
def places(game: Game) -> int:
    """RESTOCK-2: return the set of floors that may take a returning suitcase."""
    free = without_own = 0
    for level in range(1, TOP_FLOOR + 1):
        free |= (total(game.floors[level]) < FLOOR_SPACES) << level
    if game.spread_restock:
        for level in range(1, TOP_FLOOR + 1):
            without_own |= (count(game.floors[level], game.to_move) == 0) << level
    return free & without_own or free


@inline
def places_after(game: Game, before: int, level: int) -> int:
    """Return `places(game)`, given its result `before` a suitcase was put on `level`.

    This is faster than `places`, because it usually looks at only one floor.
    """
    if game.spread_restock:
        return places(game)
    return before - ((total(game.floors[level]) == FLOOR_SPACES) << level)


# The functions below play a legal move, and change the game in place. The move `express` is
# `go_to_reception`. Depending on the phase, `pass` is `load` of an empty pile, `resume_turn` or
# `answer_bonus`.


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
    """LOAD-1, LOAD-2, SWAP-1: a pile goes into the lift. A suitcase that leaves counts as -1."""
    game.floors[game.lift] -= pile
    game.cargo += pile
    if game.auto_express and _is_alike(game):
        go_to_reception(game)
    else:
        _offer_express(game)


@inline
def answer_bonus(game: Game, again: bool) -> None:
    """BONUS-1, ROLL-3: the player rolls again with no new express offer, or else TURN-1.

    The next seat is found by arithmetic, because the processor could not predict a branch here.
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
    """Continue the turn, or end it, as `next_roll` says."""
    if game.next_roll == NONE:
        _pass_turn(game)
    else:
        game.phase = ROLL if game.next_roll == DUE else BONUS  # EXPRESS-1, BONUS-1
        game.next_roll = NONE


@inline
def _offer_express(game: Game) -> None:
    """EXPRESS-1: offer the express ride after a stop at a floor, once any loading is settled."""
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
    """EXPRESS-1: offer the express ride as a turn begins."""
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
