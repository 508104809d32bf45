"""Checks of the arguments that give one item for each game."""

from collections.abc import Iterable, Mapping, Set
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from kofferlift import KofferliftError, State
from kofferlift._core.state import require_state
from kofferlift._support.checks import as_between, as_int, wrong_type
from kofferlift._support.errors import fault
from kofferlift.ai._encoding import NUM_ACTIONS

MAX_SIZE = 10_000_000
"""The most games in a batch."""


def as_array(value: ArrayLike, name: str, expected: str) -> NDArray[Any]:
    """An array of one or more dimensions."""
    # As objects, the items of a list keep their types: NumPy would make a number of `True`.
    given = np.asarray(value, object if isinstance(value, (list, tuple)) else None)
    if given.ndim == 0:
        raise wrong_type(value, name, expected)
    return given


def as_ids(given: NDArray[Any]) -> NDArray[np.int64]:
    """Action ids of the one type that the kernel is compiled for. What is out of range stays so."""
    if given.dtype.kind in "iu":
        return given.astype(np.int64, copy=not given.flags.carray)
    ids = (as_int(action, f"game {index}: action") for index, action in enumerate(given))
    return np.array([action if 0 <= action < NUM_ACTIONS else -1 for action in ids], np.int64)


def as_indices(indices: ArrayLike, size: int) -> NDArray[np.intp]:
    """Numbers of games in a batch of that size, enough for another batch."""
    expected = "an array of games' numbers"
    given = as_array(indices, "indices", expected)
    if given.dtype.kind == "b":
        raise wrong_type(indices, "indices", expected, "turn a mask into one with np.flatnonzero")
    if given.ndim != 1 or not 1 <= len(given) <= MAX_SIZE:
        reason = f"expected one row of 1 to {MAX_SIZE:,} games' numbers, not shape {given.shape}"
        raise fault(KofferliftError, "indices", reason)
    doubtful: Iterable[int] = range(len(given))
    if given.dtype.kind in "iu":
        doubtful = np.flatnonzero((given < 0) | (given >= size))
    for place in doubtful:
        as_between(0, size - 1, given[place], f"indices[{place}]")
    return given.astype(np.intp)


def as_states(states: Iterable[State], repeats: int) -> list[State]:
    """States under one set of rules, which fit into a batch so many times over."""
    if not isinstance(states, Iterable) or isinstance(states, str | bytes | Mapping | Set):
        advice = "for one state, pass [state]" if isinstance(states, State) else ""
        raise wrong_type(states, "states", "a list or tuple of states", advice)
    given = list(islice(states, MAX_SIZE // repeats + 1))
    if not given:
        raise fault(KofferliftError, "states", "needs at least one state")
    if len(given) * repeats > MAX_SIZE:
        reason = f"with repeats={repeats}, these are more than the {MAX_SIZE:,} games of a batch"
        raise fault(KofferliftError, "states", reason)
    for place, state in enumerate(given):
        require_state(state, f"states[{place}]")
        if state.rules is not given[0].rules and state.rules != given[0].rules:
            reason = f"is under {state.rules!r}, but the first is under {given[0].rules!r}"
            raise fault(KofferliftError, f"states[{place}]", reason)
    return given
