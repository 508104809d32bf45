"""The tags that a match gives a meaning to: players' names, bots, and a stop in a record."""

from collections.abc import Mapping
from typing import Any, TypeAlias

import attrs

from kofferlift import KofferliftError, ParseError, Player, Rules, State
from kofferlift._core.box import PlayerLike
from kofferlift._core.seats import as_seat
from kofferlift._support.checks import wrong_type
from kofferlift._support.errors import fault
from kofferlift._support.text import quote
from kofferlift.formats._internal import Tags, as_tags, check_tag

TagChanges: TypeAlias = Mapping[str, str | None] | Mapping[Player, str | None]

_NO_BOT = "none"
"""The value of a tag such as `red bot` which says that a person has the seat."""

_STOPPED = "match stopped"
_WINNER = "match winner"
_STOPPED_BY = "match stopped by"


def bots_in(tags: Mapping[str, str], rules: Rules) -> dict[Player, str]:
    """Return the name of the bot at each seat in play that has a bot."""
    named = {seat: tags.get(f"{seat} bot") for seat in rules.seats}
    return {seat: name for seat, name in named.items() if name and name != _NO_BOT}


def seating_tags(tags: Tags, rules: Rules) -> Tags:
    """Return only the tags that say who sits at each seat in play."""
    wanted = {name for seat in rules.seats for name in (str(seat), f"{seat} bot")}
    return Tags({name: value for name, value in tags.items() if name.lower() in wanted})


def as_match_tags(tags: Mapping[str, str]) -> Tags:
    """Check tags, and refuse the two that only a stop may set."""
    checked = Tags(tags)
    for name in (_STOPPED, _WINNER):
        if name in checked:
            raise fault(KofferliftError, f"tag {name!r}", "only stopping the match sets it")
    return checked


def changed_tags(tags: Tags, changes: Mapping[Any, str | None]) -> Tags:
    """Apply a caller's changes, in which `None` removes a tag and a `Player` is its colour."""
    if not isinstance(changes, Mapping):
        raise wrong_type(changes, "tags", "a mapping of text to text or None")
    by_name: dict[str, str | None] = {}
    for key, value in changes.items():
        name = str(key) if isinstance(key, Player) else key
        if name in by_name:
            raise fault(KofferliftError, "tags", f"{name} is given twice")
        by_name[name] = value
    # This call is only a check, so its result is not needed. It also covers the tags that are to
    # be removed, for which an empty value stands in.
    as_match_tags({name: "" if value is None else value for name, value in by_name.items()})
    return tags.changed(by_name)


@attrs.frozen
class Stop:
    """How a match was ended from outside the game."""

    reason: str
    winner: Player | None
    by: Player | None

    def as_tags(self) -> dict[str, str]:
        """Return the tags in which a record holds this stop."""
        values = {_STOPPED: self.reason, _WINNER: self.winner, _STOPPED_BY: self.by}
        return {name: str(value) for name, value in values.items() if value is not None}

    def without_own_tags(self, tags: Tags) -> Tags:
        """Remove the tags that this stop replaces."""
        return tags.changed(dict.fromkeys(self.as_tags()))


def as_stop(reason: str, winner: PlayerLike | None, by: PlayerLike | None, players: int) -> Stop:
    """Check the arguments of a stop, which must survive being written in a record."""
    if not isinstance(reason, str):
        raise wrong_type(reason, "reason", "a str")
    if not reason:
        raise fault(KofferliftError, "reason", "must not be empty")
    try:
        check_tag(_STOPPED, reason)
    except KofferliftError:
        expected = "must be one line of text without spaces at its ends"
        raise fault(KofferliftError, "reason", f"{expected}, not {quote(reason)}") from None
    winner = None if winner is None else as_seat(winner, players, "winner")
    by = None if by is None else as_seat(by, players, "by")
    if by is not None and by is winner:
        raise fault(KofferliftError, "by", f"{by} cannot both stop the match and win it")
    return Stop(reason, winner, by)


def split_stop(tags: Mapping[str, str], end: State) -> tuple[Tags, Stop | None]:
    """Split a record's tags into the ordinary ones and the stop, if there is one."""
    if _STOPPED not in tags and _WINNER not in tags:
        return as_tags(tags), None
    if _STOPPED not in tags:
        reason = f"goes only with {_STOPPED!r}, so add that or rename it"
        raise fault(ParseError, f"tag {_WINNER!r}", reason)
    if not tags[_STOPPED]:
        raise fault(ParseError, f"tag {_STOPPED!r}", "must give a reason for the stop")
    if end.is_over:
        raise fault(ParseError, f"tag {_STOPPED!r}", f"{end.winner} has already won the game")
    colour, players = tags.get(_WINNER, "").lower(), end.rules.players
    winner = as_seat(colour, players, f"tag {_WINNER!r}", ParseError) if colour else None
    # Older records were free to use this tag for anything, so any other value is no error.
    losers = {str(seat): seat for seat in end.rules.seats if seat is not winner}
    stop = Stop(tags[_STOPPED], winner, losers.get(tags.get(_STOPPED_BY, "").lower()))
    return stop.without_own_tags(as_tags(tags).changed({_WINNER: None})), stop
