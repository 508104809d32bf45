"""The rules of the board game Hotel Checkout.

Start a game with `new_game`, list the moves with `legal_moves`, and play one with `apply`. A state
never changes, so `apply` returns a new one. A roll of the die is a move too, which `roll` draws.

Examples:
    >>> import random
    >>> import kofferlift as kl
    >>> rng = random.Random(7)
    >>> state = kl.new_game(kl.Rules(players=2))
    >>> while not state.is_over:
    ...     move = kl.roll(rng) if state.is_chance else rng.choice(kl.legal_moves(state))
    ...     state = kl.apply(state, move)
    >>> state.tips[state.winner]
    5
"""

from kofferlift._core.box import (
    FLOOR_SPACES,
    LIFT_SPACES,
    RECEPTION,
    SUITCASES_EACH,
    SUITCASES_PER_TIP,
    TOP_FLOOR,
    Face,
    Player,
)
from kofferlift._core.chance import chance_outcomes, roll
from kofferlift._core.errors import (
    IllegalMoveError,
    InvalidRulesError,
    InvalidStateError,
    Violation,
)
from kofferlift._core.moves import Express, Load, Move, Pass, Place, Ride, Roll, RollAgain, Swap
from kofferlift._core.notation import parse_move
from kofferlift._core.options import Rules
from kofferlift._core.phases import NextRoll, Phase
from kofferlift._core.plans import Plan, plans
from kofferlift._core.play import apply, legal_moves, why_illegal
from kofferlift._core.position import position
from kofferlift._core.state import State, new_game
from kofferlift._support.errors import KofferliftError, ParseError

__version__ = "0.3.0"

__all__ = [
    "FLOOR_SPACES",
    "LIFT_SPACES",
    "RECEPTION",
    "SUITCASES_EACH",
    "SUITCASES_PER_TIP",
    "TOP_FLOOR",
    "Express",
    "Face",
    "IllegalMoveError",
    "InvalidRulesError",
    "InvalidStateError",
    "KofferliftError",
    "Load",
    "Move",
    "NextRoll",
    "ParseError",
    "Pass",
    "Phase",
    "Place",
    "Plan",
    "Player",
    "Ride",
    "Roll",
    "RollAgain",
    "Rules",
    "State",
    "Swap",
    "Violation",
    "apply",
    "chance_outcomes",
    "legal_moves",
    "new_game",
    "parse_move",
    "plans",
    "position",
    "roll",
    "why_illegal",
]
