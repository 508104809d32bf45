"""Where an episode begins, from our objects or from the plain data of a config file."""

from collections.abc import Mapping
from typing import Any

from kofferlift import KofferliftError, Rules, State, new_game
from kofferlift._support.checks import wrong_type
from kofferlift._support.errors import fault
from kofferlift.formats import from_dict
from kofferlift.formats._internal import rules_from_dict

RulesLike = Rules | Mapping[str, Any]


def usual_start(rules: RulesLike | None) -> State:
    """A new game under these options."""
    if isinstance(rules, Mapping):
        return new_game(rules_from_dict(rules))
    if rules is not None and not isinstance(rules, Rules):
        raise wrong_type(rules, "rules", "Rules or a mapping of its fields")
    return new_game() if rules is None else new_game(rules)


def given_start(value: object, usual: State) -> State:
    """The caller's position, if an environment with that usual start can play on from it."""
    if value is None:
        return usual
    state = from_dict(value) if isinstance(value, Mapping) else value
    if not isinstance(state, State):
        advice = "read text with from_code or from_json" if isinstance(state, str) else ""
        raise wrong_type(state, "state", "a State or its JSON object", advice)
    if state.rules != usual.rules:
        reason = f"it is under {state.rules}, but the environment is under {usual.rules}"
        raise fault(KofferliftError, "state", reason)
    if state.is_over:
        raise fault(KofferliftError, "state", "the game is over, so there is nothing to play")
    return state


def start_from(options: object, usual: State) -> State:
    """What the options of a `reset` ask for. Other keys may be a wrapper's, so they are ignored."""
    if isinstance(options, State):
        raise wrong_type(options, "options", "a dict", 'give a position as {"state": state}')
    return given_start(options.get("state"), usual) if isinstance(options, Mapping) else usual
