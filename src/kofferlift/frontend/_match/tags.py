"""A match's tags, with those that name its bots and the two in which a record holds a stop."""

from collections.abc import Mapping

import attrs

from kofferlift import KofferliftError, ParseError, Player, Rules, State
from kofferlift._core.box import PlayerLike
from kofferlift._core.seats import as_seat
from kofferlift._support.checks import wrong_type
from kofferlift._support.errors import fault
from kofferlift._support.text import quote
from kofferlift.formats._internal import Tags, as_tags, check_tag

_STOPPED = "match stopped"
_WINNER = "match winner"

NO_BOT = "none"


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


def bots_in(tags: Mapping[str, str], rules: Rules) -> dict[Player, str]:
    """The name of the bot at each seat in play that has one."""
    named = {seat: tags.get(f"{seat} bot") for seat in rules.seats}
    return {seat: name for seat, name in named.items() if name and name != NO_BOT}


def tells_of_a_stop(tags: Mapping[str, str]) -> bool:
    """Whether a record has one of the two tags."""
    return _STOPPED in tags or _WINNER in tags


def split_stop(tags: Mapping[str, str], end: State) -> tuple[Tags, Stop | None]:
    """A record's other tags, and the stop that it holds."""
    if not tells_of_a_stop(tags):
        return as_tags(tags), None
    if _STOPPED not in tags:
        reason = f"goes only with {_STOPPED!r}, so add that or rename it"
        raise fault(ParseError, f"tag {_WINNER!r}", reason)
    if not tags[_STOPPED]:
        raise fault(ParseError, f"tag {_STOPPED!r}", "must give a reason for the stop")
    if end.is_over:
        raise fault(ParseError, f"tag {_STOPPED!r}", f"{end.winner} has already won the game")
    winner, players = tags.get(_WINNER, "").lower(), end.rules.players
    seat = as_seat(winner, players, f"tag {_WINNER!r}", ParseError) if winner else None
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
