"""What each phase allows, as sets. This restates the core for Numba, and tests hold it equal."""

from kofferlift import FLOOR_SPACES, LIFT_SPACES, RECEPTION, TOP_FLOOR
from kofferlift.ai.batch._bits import colours, count, total
from kofferlift.ai.batch._compile import inline
from kofferlift.ai.batch._game import Game

NO_LOAD = 4
"""In the set of `loads`, the member after the four colours: the player may pass."""


@inline
def stops(game: Game) -> tuple[int, int]:
    """RIDE-1: the lowest and the highest level where the lift may stop, which may be the same."""
    up, down = game.lift + game.pips, max(game.lift - game.pips, RECEPTION)  # RIDE-3
    return (up if game.lift == RECEPTION else down), (up if up <= TOP_FLOOR else down)  # RIDE-2


@inline
def is_full(game: Game) -> bool:
    """Whether phase `load` asks for a swap."""
    return total(game.cargo) == LIFT_SPACES


@inline
def loads(game: Game) -> int:
    """The colours that may be loaded, and perhaps `NO_LOAD`."""
    there = colours(game.floors[game.lift])
    own = there & (1 << game.turn)
    own_or_pass = own | (not game.must_take_own) << NO_LOAD  # LOAD-1
    return own_or_pass if own else there  # LOAD-2


@inline
def takes(game: Game) -> int:
    """SWAP-1: the colours that may be taken, for any colour of the cargo."""
    there = colours(game.floors[game.lift])
    forced = there & (game.must_take_own << game.turn)
    return forced if forced else there


@inline
def places(game: Game) -> int:
    """RESTOCK-2: the floors that may take a returning suitcase."""
    free = without_own = 0
    for level in range(1, TOP_FLOOR + 1):
        free |= (total(game.floors[level]) < FLOOR_SPACES) << level
    if game.spread_restock:
        for level in range(1, TOP_FLOOR + 1):
            without_own |= (count(game.floors[level], game.to_move) == 0) << level
    return free & without_own or free


@inline
def places_after(game: Game, before: int, level: int) -> int:
    """`places`, from what it was before a suitcase went on a level. It looks at fewer floors."""
    if game.spread_restock:
        return places(game)
    return before - ((total(game.floors[level]) == FLOOR_SPACES) << level)
