"""What a player can ask for: a move, or the die."""

from kofferlift import Move, parse_move
from kofferlift._core.moves import AnyMove, as_move

ROLL = "roll"
"""Asks for the die. It is no move, since the face is not the player's to name."""


def read_choice(move: AnyMove | str) -> Move | None:
    """A move, given as itself or in its notation. `None` for `ROLL`."""
    if not isinstance(move, str):
        return as_move(move)
    return None if move.strip().lower() == ROLL else parse_move(move)
