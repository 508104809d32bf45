"""What callers say about the seats, such as names, made safe to show."""

import unicodedata
from collections.abc import Mapping
from typing import TypeAlias

from kofferlift import Player
from kofferlift._support.checks import as_member, wrong_type

BySeat: TypeAlias = (
    Mapping[Player, str] | Mapping[str, str] | Mapping[int, str] | Mapping[Player | str, str]
)
"""A text for some or all seats. A key is a `Player`, its colour name or its number."""

MAX_NAME_LENGTH = 40

# Controls, surrogates and format characters (bidi overrides among them) steer what shows a text.
_STEERING = {"Cc", "Cs", "Cf"}
_JOINERS = (
    "\N{ZERO WIDTH NON-JOINER}\N{ZERO WIDTH JOINER}"  # Persian and emoji are spelt with them.
)
_NOT_IN_XML = "\ufffe\uffff"
_RIGHT_TO_LEFT = {"R", "AL", "AN"}


def by_seat(texts: BySeat | None, name: str) -> dict[Player, str]:
    """The checked entries of the argument called `name`."""
    if texts is None:
        return {}
    if not isinstance(texts, Mapping):
        raise wrong_type(texts, name, "a mapping from players to str")
    checked = {}
    for key, text in texts.items():
        seat = as_member(Player, key, name)
        if not isinstance(text, str):
            raise wrong_type(text, f"{name}[{seat}]", "a str")
        checked[seat] = text
    return checked


def one_line(text: str) -> str:
    """`text` without anything that a terminal, an XML parser or a text layout would act on."""
    harmless = text if text.isprintable() else "".join(filter(_is_harmless, text))
    return " ".join(harmless.split())


def _is_harmless(character: str) -> bool:
    if character.isspace() or character in _JOINERS:
        return True
    return unicodedata.category(character) not in _STEERING and character not in _NOT_IN_XML


def short_name(name: str) -> str:
    """A name on one line, cut to a length that fits a sentence. Empty if nothing would show."""
    name = one_line(name).strip(_JOINERS + " ")
    return name if len(name) <= MAX_NAME_LENGTH else name[: MAX_NAME_LENGTH - 1] + "…"


def isolated(name: str) -> str:
    """Keep a right-to-left name from reordering the numbers and names around it."""
    if not name.isascii() and not _RIGHT_TO_LEFT.isdisjoint(map(unicodedata.bidirectional, name)):
        return f"\N{FIRST STRONG ISOLATE}{name}\N{POP DIRECTIONAL ISOLATE}"
    return name
