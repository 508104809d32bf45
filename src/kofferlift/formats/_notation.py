"""The words of moves, and how to spot a move in other text, so that none is thrown away."""

import re

from kofferlift import RollAgain
from kofferlift._core.notation import BY_NOTATION
from kofferlift._support.german import MOVE_WORDS as GERMAN
from kofferlift._support.german import RECEPTION_WORDS as GROUND_FLOOR

NOTATION = BY_NOTATION | {"roll again": BY_NOTATION[str(RollAgain())]}

LENGTHS = {text.split()[0]: len(text.split()) for text in NOTATION}
"""How many words a move has, by its first."""


def _either(words: set[str]) -> str:
    both = words | {GERMAN.get(word, word) for word in words}
    return "|".join(sorted(both | {word.replace("ü", "ue") for word in both}))


_ALONE = _either({verb for verb, length in LENGTHS.items() if length == 1})
_VERB = _either({verb for verb, length in LENGTHS.items() if length > 1})
_ARGUMENT = _either({word for text in NOTATION for word in text.split()[1:]} | {*GROUND_FLOOR})
_WITH_ARGUMENT = rf"\b(?:{_VERB})[\W_]*+(?:[0-9]++|{_ARGUMENT})\b"

MOVE = rf"{_WITH_ARGUMENT}|\b(?:{_ALONE})\b"
"""A pattern for whatever may be meant as a move, in either language."""


def holds_moves(text: str) -> bool:
    """Whether a piece of a line is meant as moves. `Playing again` is not, but `1. pass` is."""
    return bool(re.search(rf"(?i){_WITH_ARGUMENT}|(?:^|[,;.)])\s*+(?:{_ALONE})\b", text))
