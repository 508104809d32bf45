"""Our side of the benchmarks for playing. Each racer returns how much work it does in a second."""

import random
import time
from functools import cache
from typing import Any

import numpy as np

import kofferlift as kl
from kofferlift import ai
from kofferlift.ai import batch
from tools.benchmarks.timing import timed

BATCH_SIZE = 1024
PLAYOUTS = 30_000


@timed
def core(steps: int = 200_000) -> int:
    choice, legal_moves, apply = random.Random(1).choice, kl.legal_moves, kl.apply
    start = state = kl.new_game(kl.Rules(players=4))
    for _ in range(steps):
        if not (moves := legal_moves(state)):
            moves = legal_moves(state := start)
        state = apply(state, choice(moves))
    return steps


@timed
def playouts(games: int = PLAYOUTS, threads: int = 1) -> int:
    """Count games, not steps."""
    return int(batch.playouts(kl.new_game(), games, seed=1, threads=threads).sum())


def batch_steps(size: int = BATCH_SIZE, rounds: int = 2000, threads: int = 1) -> float:
    """Count decisions, but not the rolls between them. Creating the batch is not timed."""
    return _steps(batch.Batch(size, seed=1, threads=threads), rounds)


@timed
def _steps(games: batch.Batch, rounds: int) -> int:
    for _ in range(rounds):
        games.step(games.random_actions())
    return len(games) * rounds


def afterstates(rounds: int = 2000) -> float:
    """Count rows, along the games of `batch_steps`. The steps are not timed."""
    games, rows, seconds = batch.Batch(BATCH_SIZE, seed=1, threads=1), 0, 0.0
    for _ in range(rounds):
        start = time.perf_counter()
        rows += len(games.afterstates().games)
        seconds += time.perf_counter() - start
        games.step(games.random_actions())
    return rows / seconds


@cache
def _running_batch(players: int) -> batch.Batch:
    return batch.Batch(BATCH_SIZE, rules=kl.Rules(players=players), seed=1, threads=1)


@timed
def best_games(players: int, rounds: int = 600) -> int:
    """Count games that end. The batch continues from call to call, so no game is cut off."""
    games, ended = _running_batch(players), 0
    for _ in range(rounds):
        games.step(games.best_actions())
        ended += int(np.count_nonzero(games.winners >= 0))
    return ended


@cache
def _mid_game() -> tuple[batch.Batch, list[kl.State]]:
    """Return a batch whose games are spread over all stages, and the same games as states."""
    games = batch.Batch(8 * BATCH_SIZE, seed=1, threads=1)
    for _ in range(1000):
        games.step(games.random_actions())
    return games, [games.state(index) for index in range(len(games))]


@timed
def batch_win_chances(rounds: int = 40) -> int:
    """Count the games that `Batch.win_chances` rates."""
    games, _ = _mid_game()
    return sum(len(games.win_chances()) for _ in range(rounds))


@timed
def looped_win_chances() -> int:
    """Count the states that a Python loop rates. They are the games of `batch_win_chances`."""
    _, states = _mid_game()
    return len([ai.win_chances(state) for state in states])


@timed
def greedy_games(players: int, games: int = 48) -> int:
    bots = {f"greedy {seat}": ai.GreedyBot() for seat in range(players)}
    return ai.tournament(bots, games=games, seed=1).games


@timed
def aec_steps(env: Any, steps: int) -> int:
    """Play at random in any PettingZoo environment that has action masks."""
    choice, left = random.Random(1).choice, steps
    while left > 0:
        env.reset(seed=left)
        for _ in env.agent_iter():
            observation, _, terminated, truncated, _ = env.last()
            if terminated or truncated:
                break
            env.step(int(choice(np.flatnonzero(observation["action_mask"]))))
            left -= 1
    return steps - left


def environment() -> float:
    from kofferlift.envs import pettingzoo

    return aec_steps(pettingzoo.env(), 20_000)
