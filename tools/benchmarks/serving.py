"""Benchmarks of what a server does for every request, each with the work that it is compared to.

Every round uses new games, so that no cache can know a whole position from an earlier round.
"""

import json
from collections.abc import Iterator
from functools import partial, reduce
from importlib import import_module
from itertools import islice
from random import Random
from typing import Any, NamedTuple

import kofferlift as kl
from kofferlift import ai, formats, frontend
from tools.benchmarks.timing import calls

_rng = Random(1)
_KEPT = 0.1  # The share of a game's positions that are used.


def _states() -> Iterator[kl.State]:
    while True:
        state = kl.new_game()
        while not state.is_over:
            state = kl.apply(state, _rng.choice(kl.legal_moves(state)))
            if _rng.random() < _KEPT:
                yield state


def _boards() -> Iterator[Any]:
    """Yield chess positions from the first 100 moves of random games, while the board is full."""
    while True:
        board = import_module("chess").Board()
        while board.ply() < 100 and (moves := list(board.legal_moves)):
            board.push(_rng.choice(moves))
            if _rng.random() < _KEPT:
                yield board.copy(stack=False)


def _matches(count: int = 40) -> list[frontend.Match]:
    bots = dict.fromkeys(kl.Player, ai.RandomBot())
    seeds = (_rng.getrandbits(128) for _ in range(count))
    return [frontend.Match(kl.new_game(), seed=seed).advance(bots) for seed in seeds]


def from_code() -> float:
    return calls(formats.from_code, [formats.to_code(state) for state in islice(_states(), 3000)])


def from_fen() -> float:
    return calls(import_module("chess").Board, [board.fen() for board in islice(_boards(), 1000)])


def render_svg() -> float:
    return calls(frontend.render_svg, list(islice(_states(), 1000)))


def chess_svg() -> float:
    return calls(import_module("chess.svg").board, list(islice(_boards(), 200)))


def match_from_json() -> float:
    """Return moves a second rather than matches a second, because games differ in length."""
    matches = _matches()
    rate = calls(frontend.Match.from_json, [match.to_json() for match in matches])
    return rate * _mean_length(matches)


def replay() -> float:
    """Return moves a second for the same kind of games, when nothing has to be parsed."""
    matches = _matches()
    play = partial(_played, kl.new_game())
    return calls(play, [match.game.moves for match in matches]) * _mean_length(matches)


def _played(start: kl.State, moves: tuple[kl.Move, ...]) -> kl.State:
    return reduce(kl.apply, moves, start)


def _mean_length(matches: list[frontend.Match]) -> float:
    return sum(len(match.game.moves) for match in matches) / len(matches)


class _Request(NamedTuple):
    """A stored match, and the gesture that its mover sends."""

    stored: str
    seat: kl.Player
    revision: int
    gesture: frontend.Gesture


def _requests(moves: int, *, prefer: bool) -> list[_Request]:
    """Make requests to matches of that length, in which everyone has made random gestures."""
    rules = kl.Rules(tips_to_win=20)  # Such a game goes on for more than 3,000 moves.
    requests: list[_Request] = []
    while len(requests) * moves < 15_000:
        match = frontend.Match(kl.new_game(rules), seed=_rng.getrandbits(128))
        match = match.with_tags({seat: f"Player {seat + 1}" for seat in rules.seats})
        while gestures := match.gestures(seat := match.state.to_move):
            gesture = _rng.choice(gestures)
            if match.game.ply == moves:
                requests.append(_Request(match.to_json(), seat, match.revision, gesture))
                break
            match = match.play(seat, gesture.choice, prefer=gesture.prefer if prefer else None)
    return requests


def screen_requests(moves: int) -> float:
    """Load a match, play a gesture, build the `screen` and store the match."""
    return calls(_answer_with_screen, _requests(moves, prefer=True))


def plain_requests(moves: int) -> float:
    """Answer the same kind of request with a still picture, and without following the pieces."""
    return calls(_answer_with_picture, _requests(moves, prefer=False))


def _answer_with_screen(request: _Request) -> tuple[str, str]:
    stored, seat, revision, gesture = request
    match = frontend.Match.from_json(stored)
    match = match.play(seat, gesture.choice, revision=revision, prefer=gesture.prefer)
    match = match.advance(match.bots(ai.BOTS), auto_roll=False, play_forced=True)
    return match.to_json(), json.dumps(frontend.screen(match, seat, since=revision))


def _answer_with_picture(request: _Request) -> tuple[str, str]:
    """These are the calls that the example server of version 0.2.0 makes.

    That server loads the match a second time to answer the page's poll. We load it only once, as
    `_answer_with_screen` does, which makes this the stricter baseline.
    """
    stored, seat, revision, gesture = request
    match = frontend.Match.from_json(stored).play(seat, gesture.choice, revision=revision)
    bots = {seat: ai.BOTS[name] for seat, name in match.bot_names.items()}
    match = match.advance(bots, auto_roll=False, play_forced=True)
    choices, ply, names = match.choices(seat), match.common_ply(revision), match.names
    page = {
        "view": frontend.view(match),
        "rules": frontend.describe(match.state.rules),
        "status": frontend.describe(match),
        "board": frontend.render_svg(match, highlight=choices),
        "choices": {choice: frontend.label(match.state, choice, names=names) for choice in choices},
        "can_take_back": match.can_take_back(seat),
        "log_from": ply,
        "log": [frontend.narrate(*entry, names=names) for entry in match.game.history(ply)],
    }
    return match.to_json(), json.dumps(page)
