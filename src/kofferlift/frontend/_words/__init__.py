"""Everything that a player reads or types, in each language."""

from kofferlift.frontend._words.describe import describe
from kofferlift.frontend._words.label import label, label_of
from kofferlift.frontend._words.language import Language, phrases
from kofferlift.frontend._words.narrate import narrate
from kofferlift.frontend._words.seats import BySeat, by_seat
from kofferlift.frontend._words.sentences import describe_move, describe_state, describe_stop
from kofferlift.frontend._words.voice import Voice

__all__ = [
    "BySeat",
    "Language",
    "Voice",
    "by_seat",
    "describe",
    "describe_move",
    "describe_state",
    "describe_stop",
    "label",
    "label_of",
    "narrate",
    "phrases",
]
