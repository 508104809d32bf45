"""Reading a move from its notation."""

import re
from collections.abc import Callable, Mapping
from enum import Enum
from types import MappingProxyType
from typing import Any

from kofferlift._core.box import Face, Player
from kofferlift._core.moves import (
    ALL_MOVES,
    Express,
    Load,
    Move,
    Pass,
    Place,
    Ride,
    Roll,
    RollAgain,
    Swap,
)
from kofferlift._support.checks import MAX_DIGITS, wrong_type
from kofferlift._support.errors import ParseError
from kofferlift._support.text import hint, quote

BY_NOTATION = MappingProxyType({str(move): move for move in ALL_MOVES})

# For each first word: the class of the move, and the placeholders for its arguments.
_FORMS: Mapping[str, tuple[Callable[..., Move], tuple[str, ...]]] = MappingProxyType(
    {
        "roll": (Roll, ("FACE",)),
        "ride": (Ride, ("LEVEL",)),
        "load": (Load, ("COLOUR",)),
        "swap": (Swap, ("COLOUR", "COLOUR")),
        "express": (Express, ()),
        "again": (RollAgain, ()),
        "pass": (Pass, ()),
        "place": (Place, ("FLOOR",)),
    }
)
_WORDS: Mapping[str, type[Enum]] = MappingProxyType({"FACE": Face, "COLOUR": Player})


def parse_move(text: str) -> Move:
    """Read a move from its notation, such as `"ride 4"`. This is the inverse of `str(move)`.

    Letter case and extra spaces are ignored. The function does not check that the move is legal.

    Raises:
        ParseError: The text is not a move.

    Examples:
        >>> parse_move(" Swap  red BLUE")
        Swap(put_back=Player.RED, take=Player.BLUE)
    """
    if not isinstance(text, str):
        raise wrong_type(text, "text", "a str")
    words = text.lower().split(maxsplit=3)  # No move has four words, so a huge text stays whole.
    try:
        return BY_NOTATION.get(" ".join(words)) or _build(words)
    except ParseError as error:
        raise ParseError(f"{quote(text.strip())} is not a move: {error}") from None


def _build(words: list[str]) -> Move:
    if not words:
        raise ParseError("it is empty")
    verb, *arguments = words
    if verb not in _FORMS:
        raise ParseError(f"unknown word {quote(verb)}; {hint(verb, _FORMS)}")
    kind, placeholders = _FORMS[verb]
    if len(arguments) != len(placeholders):
        raise ParseError(f"write it as '{' '.join((verb, *placeholders))}'")
    return kind(*map(_argument, placeholders, arguments))


def _argument(placeholder: str, word: str) -> Any:
    if placeholder in _WORDS:
        known = [str(member) for member in _WORDS[placeholder]]
        if word not in known:
            raise ParseError(f"unknown {placeholder.lower()} {quote(word)}; {hint(word, known)}")
        return word
    if not re.fullmatch(rf"-?[0-9]{{1,{MAX_DIGITS}}}", word):
        raise ParseError(f"the {placeholder.lower()} must be a whole number, not {quote(word)}")
    return int(word)
