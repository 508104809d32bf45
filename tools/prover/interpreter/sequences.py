"""The arithmetic of sequences that are made of runs."""

from collections.abc import Callable, Iterable
from typing import Any

from docs.spec.logic import Int
from tools.prover.interpreter.conditions import (
    ALWAYS,
    NEVER,
    Condition,
    both,
    either,
    given,
    negate,
    pick,
)
from tools.prover.interpreter.values import Case, Run, Tuple, UnsupportedError, Value, cases, merge

Test = Callable[[Value], Condition]


def row(items: Iterable[Value]) -> Tuple:
    return Tuple([Run(item) for item in items])


def tidy(runs: Iterable[Run], path: Condition = ALWAYS) -> list[Run]:
    """Simplify a sequence for this path. A run of known length becomes one run for each item."""
    tidied = []
    for item, when, times in runs:
        if when == ALWAYS or both(path, when) != NEVER:
            known = isinstance(times, int)
            tidied += [Run(item, when - path)] * times if known else [Run(item, when - path, times)]
    return tidied


def is_plain(runs: list[Run]) -> bool:
    """Whether each run is one item, so that the length is known."""
    return all(when == ALWAYS and isinstance(n, int) and n == 1 for _, when, n in runs)


def plain(runs: list[Run]) -> list[Value]:
    if not is_plain(runs):
        raise UnsupportedError("a sequence of unknown length")
    return [run.item for run in runs]


def total(terms: Iterable[Int]) -> Int:
    unknown, known = [], 0
    for term in terms:
        if isinstance(term, int):
            known += term
        else:
            unknown.append(term)
    return sum(unknown[1:] + [known] * bool(known), unknown[0]) if unknown else known


def length(runs: list[Run]) -> Int:
    return total(run.size for run in runs)


def count(runs: list[Run], test: Test) -> Int:
    return total(pick(both(when, test(item)), times, 0) for item, when, times in runs)


def has(runs: list[Run], test: Test = lambda item: ALWAYS) -> Condition:
    return either(*(both(when, given(times > 0), test(item)) for item, when, times in runs))


def find(runs: list[Run], test: Test) -> Int:
    """The index of the first item that passes the test. There must be one."""
    index = 0
    for run in reversed(runs):
        index = pick(has([run], test), 0, total([run.size, index]))
    return index


def item_at(runs: list[Run], index: Int) -> Value:
    """The index must be from 0 to below the length."""
    options: list[Case] = []
    end, later = 0, ALWAYS
    for run in runs:
        end = total([end, run.size])
        reached = ALWAYS if len(options) + 1 == len(runs) else given(index < end)
        options.append((both(later, reached), run.item))
        later = both(later, negate(reached))
    return merge(options)


def from_front(index: Int, size: Int) -> Int:
    """Python counts a negative index from the end."""
    return pick(given(index < 0), index + size, index)


def cut(runs: list[Run], start: Int, stop: Int) -> list[Run]:
    """The items whose index is at least `start` and below `stop`."""
    kept, begin = [], 0
    for run in runs:
        end = total([begin, run.size])
        low, high = pick(given(start > begin), start, begin), pick(given(stop < end), stop, end)
        if isinstance(run.times, int) and run.times == 1:
            kept.append(Run(run.item, given(low < high)))
        else:
            kept.append(Run(run.item, ALWAYS, pick(given(low < high), high - low, 0)))
        begin = end
    return tidy(kept)


def in_order(runs: list[Run]) -> list[Run]:
    """Sort the items. They must be known integers of one type, so that ties do not matter."""
    atoms: list[Any] = [atom for run in runs for _, atom in cases(run.item)]
    if len(set(map(type, atoms))) > 1 or not all(isinstance(atom, int) for atom in atoms):
        raise UnsupportedError("sorting anything but known integers of one type")

    def times(wanted: int) -> Int:
        return count(runs, lambda item: either(*(w for w, atom in cases(item) if atom == wanted)))

    return tidy(Run(atom, ALWAYS, times(atom)) for atom in sorted(set(atoms)))
