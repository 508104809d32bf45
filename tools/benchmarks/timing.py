"""Racers, and how they are timed."""

import gc
import time
from collections.abc import Callable, Iterable
from functools import wraps
from statistics import median
from typing import Any, ParamSpec, TypeAlias

ROUNDS = 7

Racer: TypeAlias = Callable[[], float]
"""Does a fixed amount of work, and returns how much of it that was a second."""

_Arguments = ParamSpec("_Arguments")


def timed(work: Callable[_Arguments, int]) -> Callable[_Arguments, float]:
    """Make a racer of a function that returns how much it did."""

    @wraps(work)
    def racer(*args: _Arguments.args, **kwargs: _Arguments.kwargs) -> float:
        start = time.perf_counter()
        return work(*args, **kwargs) / (time.perf_counter() - start)

    return racer


def calls(function: Callable[[Any], object], inputs: Iterable[object]) -> float:
    """Calls a second, one for each input.

    The garbage collector runs, but only over what the calls make. One pass over all that the peers
    have imported would take longer than the round.
    """
    gc.freeze()
    try:
        return timed(lambda: sum(1 for _ in map(function, inputs)))()
    finally:
        gc.unfreeze()


def rates(one: Racer, other: Racer) -> tuple[float, float]:
    """The median rate of each. They take turns, after a round to warm up."""
    rounds = [(one(), other()) for _ in range(1 + ROUNDS)][1:]
    return median(a for a, _ in rounds), median(b for _, b in rounds)
