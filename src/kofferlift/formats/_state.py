"""State JSON, version 1, and the view that adds derived facts to it."""

import json
from collections.abc import Collection, Mapping
from typing import Any

import attrs

from kofferlift import InvalidRulesError, InvalidStateError, Rules, State, legal_moves
from kofferlift._core.state import require_state
from kofferlift._support.checks import wrong_type
from kofferlift._support.errors import converted
from kofferlift.formats._json import check_document, check_keys, loads, require_object
from kofferlift.formats._options import OPTIONS
from kofferlift.formats._text import decode

FORMAT = "kofferlift-state"
VERSION = 1
MAX_BYTES = 1024 * 1024

_FIELDS = attrs.fields_dict(State)

# These are the options of the first release. A later option is written only if it is not at its
# default, so that an older release can read every game that does not use that option.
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
    """Return a state as one line of JSON. Equal states give the same text.

    Examples:
        >>> from_json(to_json(new_game())) == new_game()
        True
    """
    return json.dumps(to_dict(state))


def from_json(text_or_bytes: str | bytes) -> State:
    """Read a state from its JSON.

    The input may have at most 1 MiB. Bytes may be in UTF-8, UTF-16 or UTF-32.

    Raises:
        ParseError: The text is not JSON, is not a state, or has a version that this release does
            not know.
        InvalidRulesError: An option has an invalid value.
        InvalidStateError: A field has an invalid value, or the fields contradict each other.
    """
    return from_dict(loads(decode(text_or_bytes, MAX_BYTES)))


def to_dict(state: State) -> dict[str, Any]:
    """Return a state's JSON object as a new `dict`, to put inside your own messages or files.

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
    """Read a state from the data that `to_dict` returns. It raises the errors of `from_json`."""
    check_document(data, "state", FORMAT, VERSION, _FIELDS)
    fields = {name: data[name] for name in _FIELDS}
    fields["rules"] = rules_from_dict(data["rules"])
    try:
        _check_colours(fields)
        return State(**fields)
    except TypeError as error:
        raise converted(InvalidStateError, error) from None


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
    """Return the options that state JSON and a record's header list."""
    return {
        name: list(value) if isinstance(value, tuple) else value
        for name, value in attrs.asdict(rules, recurse=False).items()
        if name in ALWAYS_WRITTEN or value != OPTIONS[name].default
    }


def rules_from_dict(data: Mapping[str, Any]) -> Rules:
    """Read the options from plain data. A missing option gets its default."""
    require_object(data, "rules")
    check_keys(data, "rules", "option", known=OPTIONS)
    try:
        return Rules(**data)
    except TypeError as error:
        raise converted(InvalidRulesError, error) from None


def _check_colours(fields: dict[str, Any]) -> None:
    """Refuse a seat's number in place of a colour. `State` accepts one, but the format does not."""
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
