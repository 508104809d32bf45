"""Plain data for a client in another language. The files in `schemas/` define its shape."""

import re
from enum import Enum
from typing import Any

import attrs

from kofferlift import State, legal_moves
from kofferlift._core.events import AnyEvent, Event, Spot
from kofferlift._support.checks import wrong_type
from kofferlift.formats import to_dict
from kofferlift.frontend._game import Game
from kofferlift.frontend._match import Match


def view(state: State | Game | Match) -> dict[str, Any]:
    """A state, game or match with all that follows from it, ready for `json.dumps`.

    Returns:
        `state` as in `kofferlift.formats.to_dict`, `to_move`, `is_chance`, `winner` and
        `legal_moves`. Players are colour names, and moves are in their notation. A game adds `ply`
        and `last_roll`. A match adds `revision` and `stop_reason` to those; its `winner` covers a
        stop, and its `legal_moves` are the `choices` of `to_move`.

    Examples:
        >>> data = view(apply(new_game(), Roll(3)))
        >>> data["to_move"], data["winner"], data["legal_moves"]
        ('blue', None, ['ride 3'])
        >>> view(Match(new_game()))["legal_moves"]
        ['roll']
    """
    if isinstance(state, Match):
        return view(state.game) | {
            "winner": _plain(state.winner),
            "legal_moves": list(state.choices(state.state.to_move)),
            "revision": state.revision,
            "stop_reason": state.stop_reason,
        }
    if isinstance(state, Game):
        return view(state.state) | {"ply": state.ply, "last_roll": _plain(state.last_roll)}
    if not isinstance(state, State):
        raise wrong_type(state, "state", "a State, a Game or a Match")
    return {
        "state": to_dict(state),
        "to_move": _plain(state.to_move),
        "is_chance": state.is_chance,
        "winner": _plain(state.winner),
        "legal_moves": [str(move) for move in legal_moves(state)],
    }


def event_to_dict(event: AnyEvent) -> dict[str, Any]:
    """An event's fields and its `type`, the class name in snake case, ready for `json.dumps`.

    Examples:
        >>> event_to_dict(TipPaid(Player.RED))
        {'type': 'tip_paid', 'owner': 'red'}
    """
    if not isinstance(event, Event):
        raise wrong_type(event, "event", "an Event", "take one from events(state, move)")
    words = re.findall("[A-Z][a-z]+", type(event).__name__)
    return {"type": "_".join(words).lower(), **_fields(event)}


def _fields(value: Event | Spot) -> dict[str, object]:
    return {name: _plain(field) for name, field in attrs.asdict(value, recurse=False).items()}


def _plain(value: object) -> object:
    if isinstance(value, Spot):
        return _fields(value)
    return str(value) if isinstance(value, Enum) else value
