"""The engine's methods, and how their parameters are read."""

import inspect
from collections.abc import Callable, Mapping
from functools import wraps
from random import Random
from typing import Any, TypeVar

import attrs

import kofferlift as kl
from kofferlift._core.options import DEFAULT_RULES
from kofferlift._support.checks import as_choice
from kofferlift._support.errors import fault
from kofferlift._support.text import hint, quote
from kofferlift.ai import BOTS, Bot, analyse, win_chances
from kofferlift.engine._jsonrpc import INVALID_PARAMS, Method, RpcError
from kofferlift.formats import from_dict
from kofferlift.formats._internal import rules_from_dict
from kofferlift.frontend import (
    describe,
    event_to_dict,
    events,
    label,
    narrate,
    phrases,
    render_svg,
    render_text,
    view,
)

ILLEGAL_MOVE = 1

_Choice = TypeVar("_Choice")


def _new_game(rules: kl.Rules = DEFAULT_RULES, first: kl.Player = kl.Player.BLUE) -> object:
    return view(kl.new_game(rules, first=first))


def _apply(state: kl.State, move: kl.Move) -> object:
    try:
        after = kl.apply(state, move)
    except kl.IllegalMoveError as error:
        raise RpcError(ILLEGAL_MOVE, str(error), attrs.asdict(error.violation)) from None
    return {**view(after), "events": [event_to_dict(event) for event in events(state, move)]}


def _suggest(state: kl.State, bot: Bot = BOTS["greedy"], seed: int | None = None) -> str:
    rng = Random(seed)
    return str(kl.roll(rng) if state.is_chance else bot(state, rng))


def _render(
    state: kl.State, format: Callable[..., str], lang: str = "en", names: object = None
) -> str:
    return format(state, lang=lang, names=names)


def _describe(
    state: kl.State, move: kl.Move | None = None, lang: str = "en", names: Any = None
) -> object:
    voice: dict[str, Any] = {"lang": lang, "names": names}
    choices = ["roll"] * state.is_chance + [str(legal) for legal in kl.legal_moves(state)]
    words = {
        "status": describe(state, **voice),
        "labels": {choice: label(state, choice, **voice) for choice in choices},
    }
    if move is None:
        return words
    if violation := kl.why_illegal(state, move):
        return words | {"story": describe(violation, state=state, move=move, **voice)}
    return words | {"story": narrate(state, move, **voice)}


def _analyse(state: kl.State) -> object:
    colours, plans = [str(seat) for seat in state.rules.seats], analyse(state, rolls=1)

    def by_colour(chances: tuple[float, ...]) -> dict[str, float]:
        return dict(zip(colours, chances, strict=True))

    return {
        "chances": by_colour(plans[0].chances if plans else win_chances(state, rolls=1)),
        "plans": [
            {"moves": [str(move) for move in plan.moves], "chances": by_colour(plan.chances)}
            for plan in plans
        ],
    }


def _typed(kind: type[_Choice], noun: str, value: object) -> _Choice:
    if type(value) is not kind:
        raise kl.KofferliftError(f"expected {noun}, not {quote(value)}")
    return value


def _one_of(choices: Mapping[str, _Choice], name: str, value: object) -> _Choice:
    return choices[as_choice(_typed(str, "a string", value), name, choices)]


def _language(value: object) -> str:
    tag = _typed(str, "a string", value)
    try:
        phrases(tag)
    except kl.KofferliftError:  # Its advice is for Python.
        raise kl.KofferliftError(f"must be 'en' or 'de', not {quote(tag)}") from None
    return tag


def _names(value: object) -> dict[str, str]:
    names = _typed(dict, "an object", value)
    return {colour: _typed(str, "a string", name) for colour, name in names.items()}


# A parameter is read the same way in every method that takes it.
_READERS: dict[str, Callable[[Any], object]] = {
    "rules": rules_from_dict,
    "first": lambda value: _one_of({str(seat): seat for seat in kl.Player}, "first", value),
    "state": from_dict,
    "move": lambda value: kl.parse_move(_typed(str, "a string", value)),
    "bot": lambda value: _one_of(BOTS, "bot", value),  # No `module:name`: requests run no code.
    "seed": lambda value: _typed(int, "an integer", value),
    "format": lambda value: _one_of({"text": render_text, "svg": render_svg}, "format", value),
    "lang": _language,
    "names": _names,
}


def _read(name: str, value: object) -> object:
    try:
        return _READERS[name](value)
    except kl.KofferliftError as error:
        reason = error.reason if error.field == name else str(error)
        raise fault(kl.KofferliftError, name, reason) from None


def _method(function: Callable[..., object]) -> Method:
    """Serve a function. Its signature says which parameters there are, and which are optional."""
    known = inspect.signature(function).parameters

    @wraps(function)
    def call(params: dict[str, Any]) -> object:
        for name in params:
            if name not in known:
                cause = f"unknown parameter {quote(name)}; {hint(name, known)}"
                raise RpcError(INVALID_PARAMS, cause)
        given = {name: value for name, value in params.items() if value is not None}
        for name, parameter in known.items():
            if parameter.default is parameter.empty and name not in given:
                raise RpcError(INVALID_PARAMS, f"the parameter {name!r} is missing")
        try:
            return function(**{name: _read(name, value) for name, value in given.items()})
        except kl.KofferliftError as error:
            raise RpcError(INVALID_PARAMS, str(error)) from None

    return call


METHODS = {
    "new_game": _method(_new_game),
    "view": _method(view),
    "apply": _method(_apply),
    "suggest": _method(_suggest),
    "render": _method(_render),
    "describe": _method(_describe),
    "analyse": _method(_analyse),
}
