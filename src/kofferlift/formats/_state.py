"""State JSON, version 1."""

import json
from collections.abc import Collection, Mapping
from typing import Any

import attrs

from kofferlift import InvalidRulesError, InvalidStateError, Rules, State, legal_moves
from kofferlift._core.state import require_state
from kofferlift._support.checks import wrong_type
from kofferlift.formats._document import check_document, check_keys, require_object
from kofferlift.formats._json import loads
from kofferlift.formats._options import OPTIONS
from kofferlift.formats._text import decode

FORMAT = "kofferlift-state"
VERSION = 1
MAX_BYTES = 1024 * 1024

_FIELDS = attrs.fields_dict(State)

# Any later option is written only where it is set, so that older releases read other games.
ALWAYS_WRITTEN = (
    "players",
    "bonus_floors",
    "tips_to_win",
    "must_take_own",
    "auto_express",
    "return_surplus",
    "spread_restock",
)


def to_json(state: State) -> str:
    """A state as one line of JSON. Equal states give the same text.

    Examples:
        >>> from_json(to_json(new_game())) == new_game()
        True
    """
    return json.dumps(to_dict(state))


def from_json(text_or_bytes: str | bytes) -> State:
    """Read a state from its JSON, of at most 1 MiB. Bytes may be UTF-8, UTF-16 or UTF-32.

    Raises:
        ParseError: The text is not JSON, or not a state of a version that we know.
        InvalidRulesError: An option is impossible.
        InvalidStateError: The state is impossible.
    """
    return from_dict(loads(decode(text_or_bytes, MAX_BYTES)))


def to_dict(state: State) -> dict[str, Any]:
    """A state's JSON object as fresh plain data, to embed in a message or file of your own.

    Examples:
        >>> to_dict(new_game(Rules(players=2)))["floors"][:2]
        [[], ['blue', 'red']]
    """
    require_state(state)
    return {
        "format": FORMAT,
        "version": VERSION,
        "rules": rules_to_dict(state.rules),
        "floors": [[str(owner) for owner in floor] for floor in state.floors],
        "lift": state.lift,
        "cargo": [str(owner) for owner in state.cargo],
        "delivered": list(state.delivered),
        "returning": list(state.returning),
        "tips": list(state.tips),
        "turn": str(state.turn),
        "phase": str(state.phase),
        "pips": state.pips,
        "next_roll": str(state.next_roll),
    }


def from_dict(data: Mapping[str, Any]) -> State:
    """Read a state from plain data, with the checks and errors of `from_json`."""
    check_document(data, "state", FORMAT, VERSION, _FIELDS)
    fields = {name: data[name] for name in _FIELDS}
    fields["rules"] = rules_from_dict(data["rules"])
    try:
        _check_colours(fields)
        return State(**fields)
    except TypeError as error:
        raise InvalidStateError(str(error)) from None


def state_view(state: State) -> dict[str, Any]:
    """Return a state's JSON object together with the facts that follow from the state.

    This is `kofferlift.frontend.view` for a state. It is built in this layer because bots in
    other processes receive it too, and `ai` does not import `frontend`.
    """
    return {
        "state": to_dict(state),
        "to_move": None if state.to_move is None else str(state.to_move),
        "is_chance": state.is_chance,
        "winner": None if state.winner is None else str(state.winner),
        "legal_moves": [str(move) for move in legal_moves(state)],
    }


def rules_to_dict(rules: Rules) -> dict[str, Any]:
    """The options as both formats write them."""
    return {
        name: list(value) if isinstance(value, tuple) else value
        for name, value in attrs.asdict(rules, recurse=False).items()
        if name in ALWAYS_WRITTEN or value != OPTIONS[name].default
    }


def rules_from_dict(data: Mapping[str, Any]) -> Rules:
    """Read the options. A missing one has its default."""
    require_object(data, "rules")
    check_keys(data, "rules", "option", known=OPTIONS)
    try:
        return Rules(**data)
    except TypeError as error:
        raise InvalidRulesError(str(error)) from None


def _check_colours(fields: dict[str, Any]) -> None:
    """`State` takes a seat's number for a colour, but the format knows only names."""
    floors = enumerate(_list(fields["floors"], "floors"))
    colours = {f"floors[{level}]": floor for level, floor in floors}
    for name, owners in (colours | {"cargo": fields["cargo"], "turn": [fields["turn"]]}).items():
        for owner in _list(owners, name):
            if not isinstance(owner, str):
                raise wrong_type(owner, name, "a colour's name")


def _list(value: object, name: str) -> Collection[object]:
    if not isinstance(value, list | tuple):
        raise wrong_type(value, name, "a list")
    return value
