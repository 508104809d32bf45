"""The tags of a record or a match. They hold only what can be written as `@name: value`.

Stored pickles of a record's `tags` name this module, so `Tags` must stay here.
"""

from collections.abc import Iterator, Mapping
from typing import Any

from kofferlift import KofferliftError, ParseError, Player, Rules
from kofferlift._support.characters import unsafe_in_tag
from kofferlift._support.checks import wrong_type
from kofferlift._support.errors import fault
from kofferlift._support.text import quote

COLOURS = frozenset(map(str, Player))


def check_tag(name: str, value: str) -> None:
    """Refuse a tag that would be read back as something else."""
    if not isinstance(name, str):
        raise wrong_type(name, "tags", "a str as a tag's name", "for a player, use str(player)")
    if not isinstance(value, str):
        raise wrong_type(value, f"tag {quote(name)}", "a str")
    if reason := _why_refused(name, value):
        raise fault(KofferliftError, f"tag {quote(name)}", reason)


def _why_refused(name: str, value: str) -> str | None:
    if not name or ":" in name:
        return "the name must not be empty or contain a colon"
    if name.lower() in COLOURS and name not in COLOURS:
        return f"a player's tag is written {name.lower()!r}"
    for part, text in (("name", name), ("value", value)):
        if character := unsafe_in_tag(text):
            return f"the {part} must be one line of text, not {character!r}"
        if text != text.strip():
            return f"the {part} must not begin or end with a space"
    return None


class Tags(Mapping[str, str]):
    """An immutable mapping that keeps the spelling of its keys, but ignores their letter case."""

    def __init__(self, tags: Mapping[str, str]) -> None:
        if not isinstance(tags, Mapping):
            raise wrong_type(tags, "tags", "a mapping of text to text")
        # Each key is a name in lower case, and each entry is `name:value`. One string takes less
        # memory than a pair, which matters because a record can hold a million tags.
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
        """Return a copy with these tags set. `None` removes a tag. The others keep their order."""
        result = Tags({name: "" if value is None else value for name, value in changes.items()})
        result._entries = self._entries | result._entries
        for name, value in changes.items():
            if value is None:
                del result._entries[name.lower()]
        return result

    def _by_lower_case_name(self) -> dict[str, str]:
        return {key: entry.partition(":")[2] for key, entry in self._entries.items()}

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Mapping):
            return NotImplemented
        folded = {key.lower(): value for key, value in other.items() if isinstance(key, str)}
        return len(other) == len(self) and folded == self._by_lower_case_name()

    def __hash__(self) -> int:
        return hash(frozenset(self._by_lower_case_name().items()))

    def __repr__(self) -> str:
        return repr(dict(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return Tags, (dict(self),)

    def __setstate__(self, state: dict[str, dict[str, str]]) -> None:
        """Open a pickle of version 0.1.0."""
        pairs = zip(state["_names"].values(), state["_values"].values(), strict=True)
        self._entries = Tags(dict(pairs))._entries


class TagsBuilder:
    """Fills `tags` one tag at a time, so that a reader does not hold all of them twice."""

    def __init__(self) -> None:
        self.tags = Tags({})

    def add(self, name: str, value: str) -> str:
        """Add a tag, and return its name in lower case.

        The caller has split a line at its first colon, and stripped both parts.
        """
        key, entries = name.lower(), self.tags._entries
        if key in entries:
            raise ParseError(f"the tag {quote(name)} is given twice")
        if key in COLOURS:
            name = key
        entry = f"{name}:{value}"
        if not (name and entry.isprintable()):  # Any other tag is valid, and skips the slow check.
            check_tag(name, value)
        entries[key] = entry
        return key


def as_tags(value: Mapping[str, str] | None) -> Tags:
    """Check a caller's tags, unless they are `Tags` already."""
    return value if isinstance(value, Tags) else Tags({} if value is None else value)


def names_in(tags: Mapping[str, str], rules: Rules) -> dict[Player, str]:
    """Return the players' names, for the seats that are in play and have one."""
    return {seat: name for seat in rules.seats if (name := tags.get(str(seat)))}
