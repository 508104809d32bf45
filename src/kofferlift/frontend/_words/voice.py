"""A language and the players' names: all that it takes to fill in a sentence."""

import re
from collections.abc import Iterable

from kofferlift import Player
from kofferlift._support.checks import wrong_type
from kofferlift._support.text import listing
from kofferlift.frontend._words.language import BLANKS, Language, look_up
from kofferlift.frontend._words.seats import BySeat, by_seat, isolated, short_name

_SEATS = {seat: f"seat.{seat}" for seat in Player}

# What a terminal would act on, or XML refuse. A language may need any kind of space or bidi mark.
_UNSAFE = re.compile("[\0-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


class Voice:
    """Says the phrases of one language, by their keys.

    Attributes:
        tag: The language's tag, fit for markup.
        names: What each seat is called: by `names`, else by `known`, else by its colour.
    """

    def __init__(
        self, lang: str | Language, names: BySeat | None, known: BySeat | None = None
    ) -> None:
        self.tag, self._theirs, self._ours = look_up(lang)
        given = by_seat(known, "names") | by_seat(names, "names")
        self.names = {
            seat: (seat in given and short_name(given[seat])) or self.say(key)
            for seat, key in _SEATS.items()
        }

    def say(self, key: str, /, **blanks: object) -> str:
        """The phrase with its blanks filled in. A player in a blank is called by name."""
        filled = {blank: self._plain(blanks[blank]) for blank in BLANKS[key]}
        if key not in self._theirs:
            return self._ours[key].format_map(filled)
        phrase = self._theirs[key]
        text = phrase.format_map(filled) if isinstance(phrase, str) else phrase(**filled)
        if not isinstance(text, str):
            raise wrong_type(text, f"phrases[{key!r}]", "a function that returns a str")
        return _UNSAFE.sub(" ", text)

    def either(self, choices: Iterable[object]) -> str:
        """The choices joined by this language's "or"."""
        return listing(map(self._plain, choices), self.say("word.or"))

    def all_of(self, items: Iterable[object]) -> str:
        """The items joined by this language's "and"."""
        return listing(map(self._plain, items), self.say("word.and"))

    def name(self, seat: Player) -> str:
        """What to call `seat` amid other text."""
        return isolated(self.names[seat])

    def _plain(self, value: object) -> int | str:
        if isinstance(value, Player):
            return self.name(value)
        return int(value) if isinstance(value, int) else str(value)
