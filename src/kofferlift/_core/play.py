"""The main functions: list the legal moves, explain an illegal move, and play a move."""

from typing import Any

from kofferlift._core.errors import IllegalMoveError, Violation
from kofferlift._core.legality import MOVES_IN
from kofferlift._core.moves import AnyMove, Move, as_move
from kofferlift._core.state import State, not_a_state
from kofferlift._core.table import Table
from kofferlift._core.transition import PLAY, Log
from kofferlift._core.violations import explain


def legal_moves(state: State) -> tuple[Move, ...]:
    """Return the moves that are allowed in `state`, in a fixed order.

    The result is empty only when the game is over. In phase `roll` it holds the six faces of the
    die. Do not let a player choose among those, but call `roll` to draw one.

    Examples:
        >>> legal_moves(apply(new_game(), Roll(3)))
        (Ride(to=3),)
    """
    if not isinstance(state, State):
        raise not_a_state(state)
    return state._legal


def why_illegal(state: State, move: AnyMove) -> Violation | None:
    """Return the reason why `move` is illegal in `state`, or `None` if the move is legal.

    Examples:
        >>> print(why_illegal(new_game(), Ride(3)))
        the phase is roll, so blue must roll the die (TURN-1)
    """
    legal = legal_moves(state)
    tried = as_move(move)
    return None if tried in legal else explain(state, tried)


def apply(state: State, move: AnyMove) -> State:
    """Play `move` in `state`, and return the next state.

    The old state does not change. No random number is drawn, so the same state and move always
    give the same result.

    Raises:
        IllegalMoveError: The move is not one of `legal_moves(state)`.

    Examples:
        >>> state = apply(new_game(), Roll(3))
        >>> state.phase, state.pips
        (Phase.RIDE, 3)
    """
    return advance(state, move, None)


def advance(state: State, move: AnyMove, log: Log) -> State:
    """Play a move for `apply` or `events`. If `log` is a list, append the events to it."""
    if not isinstance(state, State):
        raise not_a_state(state)
    # Most moves come from `legal_moves`, and `is` finds those without calling `__eq__`.
    for legal in state._legal:
        if legal is move:
            break
    else:
        if violation := why_illegal(state, move):
            raise IllegalMoveError(state, as_move(move), violation)

    table = Table()  # The phase is not copied, because every move sets it.
    table.rules = state.rules
    table.floors = state.floors
    table.lift = state.lift
    table.cargo = state.cargo
    table.delivered = state.delivered
    table.returning = state.returning
    table.tips = state.tips
    table.turn = state.turn
    table.pips = state.pips
    table.next_roll = state.next_roll

    PLAY[type(move)](table, move, log)

    # A legal move keeps a state valid, so the table becomes a state without a check. The prover
    # shows that this is safe. The constructor would cost many times the rest of the step.
    frozen: Any = table
    frozen._legal = MOVES_IN[table.phase](table)
    frozen.__class__ = State
    result: State = frozen
    return result
