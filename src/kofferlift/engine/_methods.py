"""The engine's methods. Each is a function whose signature lists the method's parameters.

The first group works on a state. The second works on a whole match, with its dice and its bots.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from random import Random
from typing import Any

import attrs

import kofferlift as kl
from kofferlift._support.text import hint, quote
from kofferlift.ai import BOTS, Bot, analyse, win_chances
from kofferlift.engine._jsonrpc import INVALID_PARAMS, RpcError
from kofferlift.engine._parameters import MATCH_READERS, STATE_READERS, Seat, as_method
from kofferlift.frontend import (
    Match,
    MatchError,
    describe,
    event_to_dict,
    events,
    label,
    narrate,
    screen,
    view,
)

REFUSED = 1
"""The error code for an illegal move, and for any other request that a match refuses."""

_DEFAULT_RULES = kl.Rules()

_Seats = Seat | list[Seat]
_Tags = dict[str, str | None]


def _new_game(rules: kl.Rules = _DEFAULT_RULES, first: kl.Player = kl.Player.BLUE) -> object:
    return view(kl.new_game(rules, first=first))


def _apply(state: kl.State, move: kl.Move) -> object:
    try:
        after = kl.apply(state, move)
    except kl.IllegalMoveError as error:
        raise RpcError(REFUSED, str(error), attrs.asdict(error.violation)) from None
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
    wording: dict[str, Any] = {"lang": lang, "names": names}
    choices = ["roll"] * state.is_chance + [str(legal) for legal in kl.legal_moves(state)]
    words = {
        "status": describe(state, **wording),
        "labels": {choice: label(state, choice, **wording) for choice in choices},
    }
    if move is None:
        return words
    if violation := kl.why_illegal(state, move):
        return words | {"story": describe(violation, state=state, move=move, **wording)}
    return words | {"story": narrate(state, move, **wording)}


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


def _match_new(
    *,
    rules: kl.Rules = _DEFAULT_RULES,
    first: kl.Player = kl.Player.BLUE,
    seed: int | None = None,
    tags: _Tags | None = None,
    seat: _Seats | None = None,
    since: Any = None,
    lang: str = "en",
) -> object:
    return _result(Match(kl.new_game(rules, first=first), seed=seed, tags=tags), seat, since, lang)


def _match_screen(
    *, match: Match, seat: _Seats | None = None, since: Any = None, lang: str = "en"
) -> object:
    return _result(match, seat, since, lang)


def _match_play(
    *,
    match: Match,
    seat: _Seats,
    move: Any,
    revision: Any = None,
    prefer: Any = None,
    since: Any = None,
    lang: str = "en",
) -> object:
    seats = seat if isinstance(seat, list) else [seat]
    if not seats:
        raise RpcError(INVALID_PARAMS, "seat: the list must hold at least one colour")
    # If none of the seats is to move, the first one asks, and the match says why it may not play.
    mover = next((one for one in seats if match.choices(one)), seats[0])
    with _refusals(match, lang):
        after = match.play(mover, move, revision=revision, prefer=prefer)
    return _result(after, seat, since, lang)


def _match_take_back(
    *,
    match: Match,
    seat: _Seats,
    fair: bool = True,
    revision: Any = None,
    since: Any = None,
    lang: str = "en",
) -> object:
    with _refusals(match, lang):
        after = match.take_back(seat, fair=fair, revision=revision)
    return _result(after, seat, since, lang)


def _match_stop(
    *,
    match: Match,
    reason: str,
    winner: Seat | None = None,
    by: Seat | None = None,
    revision: Any = None,
    seat: _Seats | None = None,
    since: Any = None,
    lang: str = "en",
) -> object:
    with _refusals(match, lang):
        after = match.stop(reason, winner=winner, by=by, revision=revision)
    return _result(after, seat, since, lang)


def _match_rematch(
    *,
    match: Match,
    revision: Any = None,
    seat: _Seats | None = None,
    since: Any = None,
    lang: str = "en",
) -> object:
    with _refusals(match, lang):
        after = match.rematch(revision=revision)
    return _result(after, seat, since, lang)


def _match_tag(
    *,
    match: Match,
    tags: _Tags,
    seat: _Seats | None = None,
    since: Any = None,
    lang: str = "en",
) -> object:
    return _result(match.with_tags(tags), seat, since, lang)


def _result(match: Match, seat: _Seats | None, since: Any, lang: str) -> object:
    """Let the bots play until a person must act, and return the result of a match method."""
    for colour, name in match.bot_names.items():
        # `Match.bots` would blame its own argument, which means nothing to a client.
        if name not in BOTS:
            reason = f"there is no bot {quote(name)}; {hint(name, BOTS)}"
            raise RpcError(INVALID_PARAMS, f"tag '{colour} bot': {reason}")
    match = match.advance(match.bots(BOTS), auto_roll=False)
    return {"match": match.to_json(), "screen": screen(match, seat, since=since, lang=lang)}


@contextmanager
def _refusals(match: Match, lang: str) -> Iterator[None]:
    """Turn a refusal by the match into an error that holds a text for the player."""
    try:
        yield
    except MatchError as error:
        violation = error.violation
        text = describe(violation, state=match.state, move=error.move, lang=lang, names=match.names)
        raise RpcError(REFUSED, str(error), attrs.asdict(violation) | {"text": text}) from None


METHODS = {
    "new_game": as_method(_new_game, STATE_READERS),
    "view": as_method(view, STATE_READERS),
    "apply": as_method(_apply, STATE_READERS),
    "suggest": as_method(_suggest, STATE_READERS),
    "render": as_method(_render, STATE_READERS),
    "describe": as_method(_describe, STATE_READERS),
    "analyse": as_method(_analyse, STATE_READERS),
    "match_new": as_method(_match_new, MATCH_READERS),
    "match_screen": as_method(_match_screen, MATCH_READERS),
    "match_play": as_method(_match_play, MATCH_READERS),
    "match_take_back": as_method(_match_take_back, MATCH_READERS),
    "match_stop": as_method(_match_stop, MATCH_READERS),
    "match_rematch": as_method(_match_rematch, MATCH_READERS),
    "match_tag": as_method(_match_tag, MATCH_READERS),
}
