"""Splitting text into words, so that two ways of typing the same thing compare equal."""

import re
import unicodedata
from functools import lru_cache
from typing import TypeAlias

Words: TypeAlias = tuple[str, ...]

# A word is a number or a run of letters. A number keeps its sign, so "-3" is not floor 3.
_WORD = re.compile(r"([-+]?)0*([0-9]+)|([^-+0-9 ]+)")

# These only choose how an emoji is drawn: as text, in colour, or on a key.
_EMOJI_STYLES = "\N{VARIATION SELECTOR-15}\N{VARIATION SELECTOR-16}\N{COMBINING ENCLOSING KEYCAP}"


def words_in(text: str) -> Words:
    """Return the words of a text, without letter case, punctuation or Markdown."""
    # People type an acute accent as an apostrophe, and NFKC would attach it to the next word.
    text = unicodedata.normalize("NFKC", text.replace("\N{ACUTE ACCENT}", "'"))
    # Going through upper case makes the Turkish dotless i equal to its capital.
    text = unicodedata.normalize("NFKC", text.upper().casefold())
    return tuple(map("".join, _WORD.findall("".join(map(_simplified, text)))))


@lru_cache(maxsize=512)
def listed_in(phrase: str) -> tuple[Words, ...]:
    """Split a phrase that lists words with commas. An entry may consist of several words."""
    return tuple(filter(None, map(words_in, phrase.split(","))))


def _simplified(character: str) -> str:
    """Return what a character counts as: itself, a plainer form, a space, or nothing."""
    category = unicodedata.category(character)
    if category == "Cf" or character in _EMOJI_STYLES:
        return ""
    if category == "Nd":
        return str(unicodedata.decimal(character))
    if category[0] in "LMN" or character == "+":
        return character
    if category == "Pd" or character == "\N{MINUS SIGN}":
        return "-"
    if category[0] in "PZ" or category in ("Cc", "Sk") or character.isascii():
        return " "
    # An emoji or another symbol is a word, because it can be a name, or mean "no".
    return f" {character} "
