"""A record's header lines, which say where the game begins."""

import re

from kofferlift import KofferliftError, ParseError, Player, State, new_game
from kofferlift._support.checks import as_member
from kofferlift._support.text import hint, quote
from kofferlift.formats._lines import INVISIBLE
from kofferlift.formats._options import OPTIONS, with_option
from kofferlift.formats._state import ALWAYS_WRITTEN, MAX_BYTES, from_json
from kofferlift.formats._tags import COLOURS

KEYS = (*OPTIONS, "first", "start")

LOOKALIKES = {
    key.replace("_", space): key for key in KEYS if key != "start" for space in ("_", " ", "-")
}
"""The names of the tags that may have been meant as header lines, in lower case."""

_SPACES = re.compile(rf"[\s{INVISIBLE}]+")


def plain(text: str) -> str:
    """`text` in lower case, with single spaces, and without separators at its ends."""
    # More spaces than that make no header line, and each costs memory.
    return _SPACES.sub(" ", text, count=MAX_BYTES // 2).strip(" ,;").lower()


def key_of(text: str) -> str:
    """What stands before a colon, spelled as in `KEYS`."""
    return plain(text).replace(" ", "_").replace("-", "_")


def not_a_key(key: str, value: str) -> ParseError:
    """The error for a line `key: value` that sets nothing."""
    word = plain(key)
    tag = quote(f"@{key.strip()}: {value.strip()}")
    if word in COLOURS:
        return ParseError(f"a player's name is a tag, so write {tag}")
    advice = f" (a tag is written {tag})" if word.replace(" ", "").isalpha() else ""
    return ParseError(f"unknown option {quote(word)}; {hint(word, KEYS)}{advice}")


class Header:
    """The header so far. Each line is checked as it is added, so that an error has a line."""

    def __init__(self) -> None:
        self.start: State = new_game()
        self._keys: set[str] = set()

    def add(self, key: str, text: str) -> None:
        """Take in the line `key: text`, whose key is one of `KEYS`."""
        if key in self._keys:
            raise ParseError(f"{key} is given twice")
        self._keys.add(key)
        if "start" in self._keys and len(self._keys) > 1:
            raise ParseError("a record has either start, which holds the options, or the options")
        self.start = self._with(key, text)

    def is_missing(self, key: str, text: str) -> bool:
        """Whether the line `key: text` could be added, and would change the game."""
        is_as_we_write_it = self._keys >= {*ALWAYS_WRITTEN, "first"}  # With later options left out.
        if is_as_we_write_it or not self._keys.isdisjoint({key, "start"}):
            return False
        try:
            return self._with(key, text) != self.start
        except KofferliftError:
            return False

    def _with(self, key: str, text: str) -> State:
        rules, first = self.start.rules, self.start.turn
        if key == "start":
            # A spreadsheet that split the line at its commas may have saved it with others.
            commas = text if "," in text else text.strip().replace(";", ",").replace("\t", ",")
            return from_json(plain(commas))
        if key == "first":
            return new_game(rules, first=as_member(Player, plain(text), key))
        return new_game(with_option(rules, key, plain(text)), first=first)
