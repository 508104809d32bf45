"""A record's header: the lines `key: value` that say in which state the game begins."""

import re

from kofferlift import KofferliftError, ParseError, Player, State, new_game
from kofferlift._support.checks import as_member
from kofferlift.formats._options import OPTIONS, with_option
from kofferlift.formats._state import ALWAYS_WRITTEN, MAX_BYTES, from_json
from kofferlift.formats._text import INVISIBLE

KEYS = (*OPTIONS, "first", "start")

KEY_BY_TAG_NAME = {
    key.replace("_", space): key for key in KEYS if key != "start" for space in ("_", " ", "-")
}
"""For each tag name that may be a header line with a stray `@`, the key that was meant."""

_SPACES = re.compile(rf"[\s{INVISIBLE}]+")


def normalised(text: str) -> str:
    """Return `text` in lower case, with single spaces, and without separators at its ends."""
    # Each replacement costs memory. No valid header line needs more of them than this.
    return _SPACES.sub(" ", text, count=MAX_BYTES // 2).strip(" ,;").lower()


def key_of(text: str) -> str:
    """Return the text before a line's colon, spelt as it would be in `KEYS`."""
    return normalised(text).replace(" ", "_").replace("-", "_")


class HeaderReader:
    """Builds the start state. It checks each line at once, so that an error can name the line."""

    def __init__(self) -> None:
        self.start: State = new_game()
        self._keys: set[str] = set()

    def read(self, key: str, text: str) -> None:
        """Read the line `key: text`, where `key` is one of `KEYS`."""
        if key in self._keys:
            raise ParseError(f"{key} is given twice")
        self._keys.add(key)
        if "start" in self._keys and len(self._keys) > 1:
            raise ParseError("a record has either start, which holds the options, or the options")
        self.start = self._start_with(key, text)

    def would_change(self, key: str, text: str) -> bool:
        """Return whether the line `key: text` could be added, and would change the start state."""
        # Our writer leaves out options of later releases, so its header always counts as complete.
        is_complete = self._keys >= {*ALWAYS_WRITTEN, "first"}
        if is_complete or not self._keys.isdisjoint({key, "start"}):
            return False
        try:
            return self._start_with(key, text) != self.start
        except KofferliftError:
            return False

    def _start_with(self, key: str, text: str) -> State:
        rules, first = self.start.rules, self.start.turn
        if key == "start":
            # A spreadsheet may split the JSON at its commas, and save it with another delimiter.
            json = text if "," in text else text.strip().replace(";", ",").replace("\t", ",")
            return from_json(normalised(json))
        if key == "first":
            return new_game(rules, first=as_member(Player, normalised(text), key))
        return new_game(with_option(rules, key, normalised(text)), first=first)
