"""Telling a game at a terminal, in one language and with the players' names."""

from collections.abc import Mapping
from functools import partial

from kofferlift import Player, State
from kofferlift._cli import console
from kofferlift._cli.words import LANGUAGES
from kofferlift.frontend import Match, describe, label, narrate, render_text


class Narrator:
    def __init__(self, lang: str, names: Mapping[Player, str]) -> None:
        self.words, self.names = LANGUAGES[lang], names
        self.describe = partial(describe, lang=lang, names=names)
        self.label = partial(label, lang=lang, names=names)
        self.narrate = partial(narrate, lang=lang, names=names)

    def show(self, thing: State | Match) -> None:
        """The board, and who must act or has won."""
        console.say()
        console.say_in_colour(render_text(thing, names=self.names, lang=self.words.lang))
