"""Both sides of the races in what a server does for every request.

Each round takes new games, so that no cache can know a whole position from an earlier one.
"""

from collections.abc import Iterator
from functools import partial, reduce
from importlib import import_module
from itertools import islice
from random import Random
from typing import Any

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
    """From the first 100 moves of random games, before the board has emptied."""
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
    """Counts moves, as games differ in length."""
    matches = _matches()
    rate = calls(frontend.Match.from_json, [match.to_json() for match in matches])
    return rate * _mean_length(matches)


def replay() -> float:
    """Counts moves, which are given as objects."""
    matches = _matches()
    play = partial(_played, kl.new_game())
    return calls(play, [match.game.moves for match in matches]) * _mean_length(matches)


def _played(start: kl.State, moves: tuple[kl.Move, ...]) -> kl.State:
    return reduce(kl.apply, moves, start)


def _mean_length(matches: list[frontend.Match]) -> float:
    return sum(len(match.game.moves) for match in matches) / len(matches)
