"""Views and events as plain data for clients. The files in `schemas/` define their shape."""

import re
from enum import Enum
from typing import Any

import attrs

from kofferlift import State
from kofferlift._core.events import AnyEvent, Event, Spot
from kofferlift._support.checks import wrong_type
from kofferlift.formats._internal import state_view
from kofferlift.frontend._game import Game
from kofferlift.frontend._match import Match


def view(state: State | Game | Match) -> dict[str, Any]:
    """Return a state, a game or a match as plain data, ready for `json.dumps`.

    A view is safe to send to any client, because it never holds the seed. Players appear as their
    colours, and moves in their notation. Later releases may add keys.

    | the view of | has the keys |
    |---|---|
    | a state | `state`, `to_move`, `is_chance`, `winner` and `legal_moves` |
    | a game | those of a state, and also `ply` and `last_roll` |
    | a match | those of a game, and also `revision` and `stop_reason` |

    The key `state` holds what `kofferlift.formats.to_dict` returns. For a match, `winner` includes
    a winner that was named by `stop`, and `legal_moves` holds the `choices` of the seat to move.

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
    return state_view(state)


def event_to_dict(event: AnyEvent) -> dict[str, Any]:
    """Return an event as plain data, ready for `json.dumps`.

    The result has the event's fields, and the key `type` with the class name in snake case.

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
