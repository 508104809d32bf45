"""Everything that a player reads or types, in each language.

- `english`, `german`: the phrases, as tables from keys to templates.
- `language`: users' own languages, and looking a language up.
- `tokens`, `names`, `voice`: comparing typed words, the players' names, and filling in a phrase.
- `sentences`, `refusals`: choosing the phrases that fit a position, a move or a refusal.
- `describing`: the public functions that write text.
- `interpreting`: the public function that reads text.
"""

from kofferlift.frontend._words.describing import describe, label, narrate
from kofferlift.frontend._words.interpreting import interpret
from kofferlift.frontend._words.language import Language, phrases
from kofferlift.frontend._words.names import BySeat, by_seat
from kofferlift.frontend._words.sentences import (
    describe_move,
    describe_status,
    label_of,
    log_entry,
)
from kofferlift.frontend._words.voice import Voice

__all__ = [
    "BySeat",
    "Language",
    "Voice",
    "by_seat",
    "describe",
    "describe_move",
    "describe_status",
    "interpret",
    "label",
    "label_of",
    "log_entry",
    "narrate",
    "phrases",
]
