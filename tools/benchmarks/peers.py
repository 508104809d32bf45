"""The other libraries' side of the benchmarks for playing."""

import ctypes
import random
import subprocess
from functools import cache
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from kofferlift.ai.batch._random import key_from
from tools.benchmarks.ours import BATCH_SIZE, PLAYOUTS, aec_steps
from tools.benchmarks.timing import timed


@timed
def python_chess(steps: int = 10_000) -> int:
    chess = import_module("chess")
    choice, board = random.Random(1).choice, chess.Board()
    for _ in range(steps):
        # Asking for the result at each step would slow the peer, so a limit on moves ends the game.
        if board.ply() >= 300 or not (moves := list(board.legal_moves)):
            board = chess.Board()
            moves = list(board.legal_moves)
        board.push(choice(moves))
    return steps


@timed
def backgammon(steps: int = 30_000) -> int:
    import pyspiel

    choice, game = random.Random(1).choice, pyspiel.load_game("backgammon")
    state = game.new_initial_state()
    for _ in range(steps):
        if not (actions := state.legal_actions()):
            state = game.new_initial_state()
            actions = state.legal_actions()
        state.apply_action(choice(actions))
    return steps


@timed
def maedn(steps: int = 100_000) -> int:
    import pyspiel

    choice, game = random.Random(1).choice, pyspiel.load_game("maedn")
    start = state = game.new_initial_state()
    for _ in range(steps):
        if not (actions := state.legal_actions()):
            actions = (state := start).legal_actions()
        state = state.child(choice(actions))
    return steps


@cache
def _c_playouts() -> Any:
    with TemporaryDirectory() as folder:
        source, library = Path(__file__).with_name("playouts.c"), Path(folder, "playouts.so")
        subprocess.run(["cc", "-O2", "-shared", "-fPIC", source, "-o", library], check=True)
        function = ctypes.CDLL(str(library)).playouts
    function.argtypes = ctypes.c_uint64, ctypes.c_uint64, ctypes.c_void_p
    function.restype = ctypes.c_uint64
    return function


def c_games(games: int) -> tuple[list[int], int]:
    """Return the wins by seat and the number of moves, in the games of `playouts(..., seed=1)`."""
    wins = (ctypes.c_int64 * 4)()
    moves = _c_playouts()(int(key_from(1, "playouts")), games, wins)
    return list(wins), moves


@timed
def plain_c() -> int:
    """Count games, not steps."""
    return sum(c_games(PLAYOUTS)[0])


@cache
def _pgx() -> tuple[Any, Any, Any]:
    jax, pgx, experimental = map(import_module, ("jax", "pgx", "pgx.experimental"))
    env = pgx.make("connect_four")
    step = jax.vmap(experimental.auto_reset(env.step, env.init))

    def advance(state: Any, key: Any) -> tuple[Any, Any]:
        key, for_actions, for_resets = jax.random.split(key, 3)
        actions = experimental.act_randomly(for_actions, state.legal_action_mask)
        return step(state, actions, jax.random.split(for_resets, BATCH_SIZE)), key

    key = jax.random.key(1)
    return jax.jit(advance), jax.jit(jax.vmap(env.init))(jax.random.split(key, BATCH_SIZE)), key


@timed
def pgx_connect_four(rounds: int = 500) -> int:
    advance, state, key = _pgx()
    for _ in range(rounds):
        state, key = advance(state, key)
    state.observation.block_until_ready()
    return BATCH_SIZE * rounds


def pettingzoo_connect_four() -> float:
    import pettingzoo

    return aec_steps(pettingzoo.make("aec", "classic/connect_four-v3"), 5000)
