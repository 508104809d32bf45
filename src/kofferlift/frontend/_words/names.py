"""The players' names: checking them, making them safe to show, and telling them apart."""

import unicodedata
from collections.abc import Mapping
from functools import lru_cache
from typing import TypeAlias

from kofferlift import Player
from kofferlift._support.characters import JOINERS, safe_for_name
from kofferlift._support.checks import as_member, wrong_type
from kofferlift.frontend._words.tokens import Words, listed_in, words_in

BySeat: TypeAlias = (
    Mapping[Player, str] | Mapping[str, str] | Mapping[int, str] | Mapping[Player | str, str]
)
"""A mapping from some or all seats to text. A key is a `Player`, its colour or its number."""

MAX_NAME_LENGTH = 40

_SEAT_BY_COLOUR: dict[object, Player] = {str(seat): seat for seat in Player}
_RIGHT_TO_LEFT = {"R", "AL", "AN"}


def by_seat(texts: BySeat | None, name: str) -> dict[Player, str]:
    """Check the argument called `name`, and return it with a `Player` for each key."""
    if texts is None:
        return {}
    if not isinstance(texts, Mapping):
        raise wrong_type(texts, name, "a mapping from players to str")
    checked = {}
    for key, text in texts.items():
        # Every sentence reads the names again, so colours take a short cut past the full check.
        is_colour = type(key) is str and key in _SEAT_BY_COLOUR
        seat = _SEAT_BY_COLOUR[key] if is_colour else as_member(Player, key, name)
        if not isinstance(text, str):
            raise wrong_type(text, f"{name}[{seat}]", "a str")
        checked[seat] = text
    return checked


def short_name(name: str) -> str:
    """Clean a name, and cut it to fit a sentence. The result is empty if nothing would show."""
    name = safe_for_name(name).strip(JOINERS + " ")
    return name if len(name) <= MAX_NAME_LENGTH else name[: MAX_NAME_LENGTH - 1] + "…"


def isolated(name: str) -> str:
    """Keep a right-to-left name from reordering the numbers and names around it."""
    if not name.isascii() and not _RIGHT_TO_LEFT.isdisjoint(map(unicodedata.bidirectional, name)):
        return f"\N{FIRST STRONG ISOLATE}{name}\N{POP DIRECTIONAL ISOLATE}"
    return name


def colour_words(seat: Player, colour: str, other_words: str) -> set[Words]:
    """Return every way to type a seat's colour.

    Args:
        seat: The seat. Its colour as the notation writes it is understood in every language.
        colour: The language's word for that colour.
        other_words: The language's further words for it, separated by commas.
    """
    return {(str(seat),), words_in(colour), *listed_in(other_words)}


# A match asks this again for every sentence, and the answer costs more than a sentence does.
@lru_cache(maxsize=1024)
def mistakable(
    names: tuple[str, ...], colours: tuple[str, ...], other_words: tuple[str, ...]
) -> frozenset[Player]:
    """Return the seats whose names `interpret` cannot tell from another name or another colour.

    Each argument has one entry for each seat. The last two are as for `colour_words`.
    """
    typed = {seat: words_in(names[seat]) for seat in Player}
    taken = {seat: colour_words(seat, colours[seat], other_words[seat]) for seat in Player}
    # A colour always means its own seat, so a seat that is called by its colour is never mistaken.
    unchecked = {seat for seat in Player if typed[seat] not in taken[seat]}
    for seat in Player:
        taken[seat].add(typed[seat])
    found: set[Player] = set()
    # Adding a colour can cause a new clash, if a third player is named "Alex (Blue)".
    while clashing := {
        seat
        for seat in unchecked - found
        for other in Player
        if other is not seat and (typed[seat] in taken[other] or _wraps(typed[seat], typed[other]))
    }:
        found |= clashing
        for seat in clashing:
            taken[seat].add(typed[seat] + words_in(colours[seat]))
    return frozenset(found)


def _wraps(name: Words, other: Words) -> bool:
    """Tell whether a name begins and ends with another one.

    Such a name can give two swaps the same label, as "Red's for Red" does.
    """
    return bool(other) and name[: len(other)] == other == name[-len(other) :]
