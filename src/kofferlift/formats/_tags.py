"""A record's tags, which hold only what survives being written as `@name: value`."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from kofferlift import KofferliftError, ParseError, Player, Rules
from kofferlift._support.checks import wrong_type
from kofferlift._support.errors import fault
from kofferlift._support.text import quote
from kofferlift.formats._notation import holds_moves

COLOURS = frozenset(map(str, Player))

NO_NAME = "moves stand without a name"

# Control characters but the tab, line ends, and surrogates, which no file can hold.
_NOT_TEXT = re.compile("[\0-\x08\n-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")


def check_tag(name: str, value: str) -> None:
    """Refuse a tag that would be read back as something else."""
    if not isinstance(name, str):
        raise wrong_type(name, "tags", "a str as a tag's name", "for a player, use str(player)")
    if not isinstance(value, str):
        raise wrong_type(value, f"tag {quote(name)}", "a str")
    if reason := _fault(name, value):
        raise fault(KofferliftError, f"tag {quote(name)}", reason)


def _fault(name: str, value: str) -> str | None:
    if not name or ":" in name:
        return "the name must not be empty or contain a colon"
    if name.lower() in COLOURS and name not in COLOURS:
        return f"a player's tag is written {name.lower()!r}"
    for part, text in (("name", name), ("value", value)):
        if found := _NOT_TEXT.search(text):
            return f"the {part} must be one line of text, not {found[0]!r}"
        if text != text.strip():
            return f"the {part} must not begin or end with a space"
    return None


class Tags(Mapping[str, str]):
    """An immutable mapping that keeps the spelling of its keys, but ignores their letter case."""

    def __init__(self, tags: Mapping[str, str]) -> None:
        if not isinstance(tags, Mapping):
            raise wrong_type(tags, "tags", "a mapping of text to text")
        # `name:value` by the name in lower case. A record can hold a million tags.
        self._entries: dict[str, str] = {}
        for name, value in tags.items():
            check_tag(name, value)
            if name.lower() in self._entries:
                reason = "is repeated in another letter case"
                raise fault(KofferliftError, f"tag {quote(name)}", reason)
            self._entries[name.lower()] = f"{name}:{value}"

    def __getitem__(self, name: str) -> str:
        if not isinstance(name, str) or name.lower() not in self._entries:
            raise KeyError(name)
        return self._entries[name.lower()].partition(":")[2]

    def __iter__(self) -> Iterator[str]:
        return (entry.partition(":")[0] for entry in self._entries.values())

    def __len__(self) -> int:
        return len(self._entries)

    def changed(self, changes: Mapping[str, str | None]) -> "Tags":
        """With those tags set, `None` removing one. The others keep their places, unchecked."""
        result = Tags({name: "" if value is None else value for name, value in changes.items()})
        result._entries = self._entries | result._entries
        for name, value in changes.items():
            if value is None:
                del result._entries[name.lower()]
        return result

    def _folded(self) -> dict[str, str]:
        return {key: entry.partition(":")[2] for key, entry in self._entries.items()}

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Mapping):
            return NotImplemented
        folded = {key.lower(): value for key, value in other.items() if isinstance(key, str)}
        return len(other) == len(self) and folded == self._folded()

    def __hash__(self) -> int:
        return hash(frozenset(self._folded().items()))

    def __repr__(self) -> str:
        return repr(dict(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return Tags, (dict(self),)

    def __setstate__(self, state: dict[str, dict[str, str]]) -> None:
        """Open a pickle of version 0.1.0."""
        pairs = zip(state["_names"].values(), state["_values"].values(), strict=True)
        self._entries = Tags(dict(pairs))._entries


class TagReader:
    """Fills `tags` from a record's lines, without a second copy."""

    def __init__(self) -> None:
        self.tags = Tags({})

    def read(self, text: str) -> str:
        """Take in what follows an `@`, and return the name in lower case."""
        name, colon, value = text.partition(":")
        if not colon and holds_moves(text):
            raise ParseError(f"{quote(f'@{text}')}: {NO_NAME}, so drop the @ and any name")
        if not colon:
            raise ParseError(f"write the tag {quote(f'@{text}')} as '@name: value'")
        name, value, entries = name.strip(), value.strip(), self.tags._entries
        key = name.lower()
        if key in entries:
            raise ParseError(f"the tag {quote(name)} is given twice")
        if key in COLOURS:
            name = key
        if not (name and text.isprintable()):  # Nothing else can be wrong by now.
            check_tag(name, value)
        entries[key] = f"{name}:{value}"
        return key


def as_tags(value: Mapping[str, str] | None) -> Tags:
    """A caller's tags, checked unless they are already."""
    return value if isinstance(value, Tags) else Tags({} if value is None else value)


def names_in(tags: Mapping[str, str], rules: Rules) -> dict[Player, str]:
    """The names of the seats in play that have one."""
    return {seat: name for seat in rules.seats if (name := tags.get(str(seat)))}
