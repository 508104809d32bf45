"""`Voice`, which fills in the phrases of one language with the players' names."""

from collections.abc import Iterable, Mapping
from numbers import Number

from kofferlift import Player
from kofferlift._support.characters import safe_for_phrase
from kofferlift._support.checks import wrong_type
from kofferlift._support.text import listing
from kofferlift.frontend._words.language import PLACEHOLDERS, Language, look_up
from kofferlift.frontend._words.names import BySeat, by_seat, isolated, mistakable, short_name

_SEATS = tuple(Player)
_COLOUR_KEYS = tuple(f"seat.{seat}" for seat in _SEATS)
_COLOUR_WORD_KEYS = tuple(f"interpret.{seat}" for seat in _SEATS)


class Voice:
    """A language and the players' names, which together turn a phrase's key into text.

    Attributes:
        tag: The language's tag, safe to put in markup.
        colours: The language's word for each seat's colour.
        names: Each seat's bare name. It comes from `names`, or else from `match_names`, or else it
            is the seat's colour. Inside a sentence, use the method `name` instead.
    """

    def __init__(
        self,
        lang: str | Language,
        names: BySeat | None,
        match_names: Mapping[Player, str] | None = None,
    ) -> None:
        self.tag, self._custom, self._built_in = look_up(lang)
        given = {**(match_names or {}), **by_seat(names, "names")}
        self.colours = self._say_each(_COLOUR_KEYS)
        self.names = {seat: self.colours[seat] for seat in _SEATS}
        self._needs_colour: frozenset[Player] = frozenset()
        if given:
            for seat, name in given.items():
                self.names[seat] = short_name(name) or self.colours[seat]
            other_words = self._say_each(_COLOUR_WORD_KEYS)
            self._needs_colour = mistakable(tuple(self.names.values()), self.colours, other_words)

    def say(self, key: str, /, **values: object) -> str:
        """Return the phrase with its placeholders filled in. A `Player` becomes their name."""
        filled = {}
        for name in PLACEHOLDERS[key]:  # Up to Python 3.11, a comprehension is slower.
            filled[name] = self._plain(values[name])
        if key not in self._custom:
            return self._built_in[key].format_map(filled)
        phrase = self._custom[key]
        text = phrase.format_map(filled) if isinstance(phrase, str) else phrase(**filled)
        if not _is_text(text):
            raise wrong_type(text, f"phrases[{key!r}]", "a function that returns a str")
        return safe_for_phrase(str(text))

    def best_key(self, *keys: str) -> str:
        """Choose among forms of one sentence, which are given from the most exact to the plainest.

        A user's language may translate only a plainer form. That form is then better than the
        exact one in the wrong language.
        """
        return next((key for key in keys if key in self._custom), keys[0])

    def either(self, choices: Iterable[object]) -> str:
        """Join the choices with this language's "or"."""
        return listing(map(self._plain, choices), self.say("word.or"))

    def all_of(self, items: Iterable[object]) -> str:
        """Join the items with this language's "and"."""
        return listing(map(self._plain, items), self.say("word.and"))

    def name(self, seat: Player) -> str:
        """Return what to call a seat in a sentence, with its colour if the name is mistakable."""
        name = isolated(self.names[seat])
        if seat in self._needs_colour:
            return self.say("seat.with_colour", name=name, colour=self.colours[seat])
        return name

    def _say_each(self, keys: tuple[str, ...]) -> tuple[str, ...]:
        """Say phrases that have no placeholders. For speed, a built-in language skips `say`."""
        return tuple(map(self.say if self._custom else self._built_in.__getitem__, keys))

    def _plain(self, value: object) -> int | str:
        if isinstance(value, Player):
            return self.name(value)
        return int(value) if isinstance(value, int) else str(value)


def _is_text(value: object) -> bool:
    """Tell whether a phrase function returned a `str` or a lazy string.

    The lazy strings of different frameworks share no base class, but each defines `__str__`.
    `None` and the built-in containers do not.
    """
    defines_str = type(value).__str__ is not object.__str__
    return defines_str and not isinstance(value, Number | bytes | bytearray)
