"""What is measured with no peer. Each function gives its figure as text."""

# ruff: noqa: RUF001 - The manual writes a ratio with the multiplication sign.

import os
import random
import subprocess
import sys
import tracemalloc
from functools import cache, partial
from statistics import median
from tempfile import TemporaryDirectory

import kofferlift as kl
from kofferlift.ai import batch
from tools.benchmarks import ours, peers
from tools.benchmarks.timing import ROUNDS, Racer, rates

_USES = (
    "batch.playouts(kl.new_game(), 1, seed=1)",
    "games = batch.Batch(1); games.random_actions()",
    "games.afterstates()",
    "games.best_actions()",
)


def _times(one: Racer, other: Racer, factor: int = 1) -> str:
    a, b = rates(one, other)
    return f"{factor * a / b:.2f}×"


def threads_in_playouts() -> str:
    return _times(partial(ours.playouts, threads=2), ours.playouts)


def threads_in_steps() -> str:
    steps = partial(ours.batch_steps, 131_072, 100)
    return _times(partial(steps, threads=2), steps)


def more_playouts() -> str:
    return _times(partial(ours.playouts, 5000), partial(ours.playouts, 50_000), 10)


def larger_batch() -> str:
    small, large = (partial(ours.batch_steps, size, 500) for size in (1024, 10_240))
    return _times(small, large, 10)


def moves_a_game() -> str:
    return f"{peers.c_games(ours.PLAYOUTS)[1] / ours.PLAYOUTS:.0f}"


def bytes_a_state() -> str:
    """What the states of a search tree keep alive: all children along 30 random games."""
    rng = random.Random(1)
    tree: list[kl.State] = []
    tracemalloc.start()
    for _ in range(30):
        state = kl.new_game()
        while children := [kl.apply(state, move) for move in kl.legal_moves(state)]:
            tree += children
            state = rng.choice(children)
    size, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return f"{size / len(tree):.0f} bytes"


def bytes_a_game(size: int) -> str:
    """The peak memory of a step, for each game of the batch."""
    batch.Batch(1).random_actions()  # The memory for compiling should not count.
    tracemalloc.start()
    ours.batch_steps(size, 2)
    _, most = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return f"{most / size:.0f} bytes"


def _seconds(setup: str, *statements: str, **settings: str) -> list[float]:
    """How long each statement takes in a new process."""
    lines = (f"t0 = t(); {statement}; print(t() - t0)" for statement in statements)
    program = "\n".join([setup, "from time import perf_counter as t", *lines])
    env = os.environ | {"PYTHONDONTWRITEBYTECODE": ""} | settings
    printed = subprocess.check_output([sys.executable, "-c", program], env=env)
    return list(map(float, printed.split()))


def importing() -> str:
    times = [_seconds("import attrs", "import kofferlift")[0] for _ in range(1 + ROUNDS)]
    return f"{1000 * median(times[1:]):.0f} ms"


@cache
def _first_uses() -> tuple[float, float]:
    """Time the first use of each compiled feature, with an empty cache and then with a full one."""
    setup = "import kofferlift as kl; from kofferlift.ai import batch"
    with TemporaryDirectory() as folder:
        cold, warm = (_seconds(setup, *_USES, NUMBA_CACHE_DIR=folder) for _ in range(2))
    return sum(cold), sum(warm)


def compiling() -> str:
    return f"{_first_uses()[0]:.1f} s"


def loading_compiled_code() -> str:
    return f"{_first_uses()[1]:.1f} s"
