"""What all three environments share: the state that an episode begins from, and its rewards."""

from collections.abc import Mapping
from typing import Any

from kofferlift import KofferliftError, Rules, State, new_game
from kofferlift._support.checks import wrong_type
from kofferlift._support.errors import fault
from kofferlift.formats import from_dict
from kofferlift.formats._internal import rules_from_dict

RulesLike = Rules | Mapping[str, Any]
"""The options as `Rules`, or as plain data from a configuration file."""

WIN = 1.0


def usual_start(rules: RulesLike | None) -> State:
    """Return a new game under these options."""
    if isinstance(rules, Mapping):
        return new_game(rules_from_dict(rules))
    if rules is not None and not isinstance(rules, Rules):
        raise wrong_type(rules, "rules", "Rules or a mapping of its fields")
    return new_game() if rules is None else new_game(rules)


def given_start(value: object, usual: State) -> State:
    """Check that a caller's state is unfinished and has the same rules as `usual`."""
    if value is None:
        return usual
    state = from_dict(value) if isinstance(value, Mapping) else value
    if not isinstance(state, State):
        advice = "read text with from_code or from_json" if isinstance(state, str) else ""
        raise wrong_type(state, "state", "a State or its JSON object", advice)
    if state.rules != usual.rules:
        reason = f"it has {state.rules}, but the environment has {usual.rules}"
        raise fault(KofferliftError, "state", reason)
    if state.is_over:
        raise fault(KofferliftError, "state", "the game is over, so there is nothing to play")
    return state


def start_from(options: object, usual: State) -> State:
    """Return the state that the options of `reset` ask for, or else `usual`.

    Keys other than "state" are ignored, because they may be meant for a wrapper.
    """
    if isinstance(options, State):
        raise wrong_type(options, "options", "a dict", 'give a position as {"state": state}')
    return given_start(options.get("state"), usual) if isinstance(options, Mapping) else usual


def loss(players: int) -> float:
    """Return a loser's reward. The losers share the cost of the win, so rewards add up to zero."""
    return -WIN / (players - 1)


def rewards(state: State) -> list[float]:
    """Return the reward of each seat. All of them are zero until someone has won."""
    winner, rules = state.winner, state.rules
    if winner is None:
        return [0.0] * rules.players
    return [WIN if seat is winner else loss(rules.players) for seat in rules.seats]
