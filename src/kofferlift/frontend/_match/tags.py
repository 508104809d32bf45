"""A match's tags, and the two in which a record holds a stop."""

from collections.abc import Mapping

import attrs

from kofferlift import KofferliftError, Player, State
from kofferlift._core.box import PlayerLike
from kofferlift._core.seats import as_seat
from kofferlift._support.checks import wrong_type
from kofferlift._support.errors import fault
from kofferlift._support.text import quote
from kofferlift.formats._tags import Tags, as_tags, check_tag

_STOPPED = "match stopped"
_WINNER = "match winner"


@attrs.frozen
class Stop:
    """How a match was ended from outside the game."""

    reason: str
    winner: Player | None

    def as_tags(self) -> dict[str, str]:
        """What says so in a record."""
        return {_STOPPED: self.reason} | (
            {} if self.winner is None else {_WINNER: str(self.winner)}
        )


def as_stop(reason: str, winner: PlayerLike | None, players: int) -> Stop:
    """A stop that survives being written in a record."""
    if not isinstance(reason, str):
        raise wrong_type(reason, "reason", "a str")
    if not reason:
        raise fault(KofferliftError, "reason", "must not be empty")
    try:
        check_tag(_STOPPED, reason)
    except KofferliftError:
        expected = "must be one line of text without spaces at its ends"
        raise fault(KofferliftError, "reason", f"{expected}, not {quote(reason)}") from None
    return Stop(reason, None if winner is None else as_seat(winner, players, "winner"))


def split_stop(tags: Mapping[str, str], end: State) -> tuple[Tags, Stop | None]:
    """A record's other tags, and the stop that it holds."""
    if _STOPPED not in tags and _WINNER not in tags:
        return as_tags(tags), None
    if not tags.get(_STOPPED):
        raise fault(KofferliftError, f"tag {_STOPPED!r}", "must give a reason for the stop")
    if end.is_over:
        raise fault(KofferliftError, f"tag {_STOPPED!r}", f"{end.winner} has already won the game")
    winner = tags.get(_WINNER)
    seat = as_seat(winner.lower(), end.rules.players, f"tag {_WINNER!r}") if winner else None
    others = {name: tags[name] for name in tags if name.lower() not in (_STOPPED, _WINNER)}
    return Tags(others), Stop(tags[_STOPPED], seat)


def own_tags(tags: Mapping[str, str]) -> Tags:
    """Checked tags, without the two that only a stop may set."""
    checked = Tags(tags)
    for name in (_STOPPED, _WINNER):
        if name in checked:
            raise fault(KofferliftError, f"tag {name!r}", "only stopping the match sets it")
    return checked


def merged(tags: Tags, changes: Mapping[str, str | None]) -> Tags:
    """`tags` with those changes, of which `None` removes one. The others keep their places."""
    if not isinstance(changes, Mapping):
        raise wrong_type(changes, "tags", "a mapping of text to text or None")
    own_tags({name: "" if value is None else value for name, value in changes.items()})
    return tags.changed(changes)
