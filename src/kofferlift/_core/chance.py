"""The die. Chance enters the game only as a `Roll` that the caller plays."""

from fractions import Fraction
from random import Random

from kofferlift._core.moves import ROLLS, Roll
from kofferlift._core.state import State, require_state
from kofferlift._support.checks import wrong_type

_OUTCOMES = tuple((move, Fraction(1, len(ROLLS))) for move in ROLLS)  # ROLL-1: the die is fair.


def chance_outcomes(state: State) -> tuple[tuple[Roll, Fraction], ...]:
    """Return each possible roll together with its probability.

    The result is empty unless the state is waiting for a roll.

    Examples:
        >>> chance_outcomes(new_game())[0]
        (Roll(face=Face.ONE), Fraction(1, 6))
    """
    require_state(state)
    return _OUTCOMES if state.is_chance else ()


def roll(rng: Random) -> Roll:
    """Roll a fair die with your `random.Random`, and return the result as a move.

    Pass the move to `apply` to play it.

    Examples:
        >>> import random
        >>> roll(random.Random()) in legal_moves(new_game())
        True
    """
    try:
        choice = rng.choice
    except AttributeError:
        raise wrong_type(rng, "rng", "a random.Random", "pass random.Random(seed)") from None
    return choice(ROLLS)
