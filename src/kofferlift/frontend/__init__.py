"""Everything that a user interface needs besides the rules.

A `Match` runs a game. The other names turn a match into sentences, pictures, animations and JSON.

Examples:
    >>> game = Game(new_game(Rules(players=2))).play(Roll(3))
    >>> describe(game.state, names={Player.BLUE: "Ann"})
    'Ann rolled a 3 and must take the lift to floor 3.'
    >>> events(game.state, Ride(3))
    (LiftMoved(source=0, target=3),)
"""

from kofferlift._core.events import (
    Area,
    Event,
    GameWon,
    LiftMoved,
    Rolled,
    Spot,
    SuitcaseMoved,
    SuitcasesSwapped,
    TipPaid,
    TurnPassed,
)
from kofferlift._support.old_paths import answer_for
from kofferlift.frontend._board import render_svg, render_text
from kofferlift.frontend._data import event_to_dict, view
from kofferlift.frontend._game import Game, events
from kofferlift.frontend._gestures import Gesture, Keyframe
from kofferlift.frontend._match import Match, MatchError
from kofferlift.frontend._pieces import Piece, Pieces
from kofferlift.frontend._screen import screen
from kofferlift.frontend._words import Language, describe, interpret, label, narrate, phrases

__all__ = [
    "Area",
    "Event",
    "Game",
    "GameWon",
    "Gesture",
    "Keyframe",
    "Language",
    "LiftMoved",
    "Match",
    "MatchError",
    "Piece",
    "Pieces",
    "Rolled",
    "Spot",
    "SuitcaseMoved",
    "SuitcasesSwapped",
    "TipPaid",
    "TurnPassed",
    "describe",
    "event_to_dict",
    "events",
    "interpret",
    "label",
    "narrate",
    "phrases",
    "render_svg",
    "render_text",
    "screen",
    "view",
]

answer_for(__name__, "_describe", "_events", "_label", "_language", "_narrate", "_text")
answer_for(__name__, "_svg", "_svg.board")
