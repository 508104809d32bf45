"""What a move sets off."""

from kofferlift import State
from kofferlift._core.events import Event
from kofferlift._core.moves import AnyMove
from kofferlift._core.play import advance


def events(state: State, move: AnyMove) -> tuple[Event, ...]:
    """What happens when `move` is played in `state`, in the order to animate it.

    Empty for a move that only changes the phase, such as `again`.

    Raises:
        IllegalMoveError: The move is not one of `legal_moves(state)`.

    Examples:
        >>> events(new_game(), Roll(2))
        (Rolled(player=Player.BLUE, face=Face.TWO),)
    """
    log: list[Event] = []
    advance(state, move, log)
    return tuple(log)
