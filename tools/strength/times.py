"""Measures how long the bots and the analysis take, compared with `GreedyBot`.

`GreedyBot` never changes, so the ratios can be compared across machines and releases.
"""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import accumulate
from random import Random
from statistics import median
from time import process_time
from typing import Any

from kofferlift import Move, State, apply
from kofferlift.ai import BOTS, Bot, GreedyBot, analyse, play_game, review

_ROUNDS = 3
_PLAYERS = (2, 4)
_BOT_NAMES = ("greedy", "easy", "medium", "search")  # The first is the unit of the ratios.


def report(games: int, seed: int) -> None:
    """Print the processor time for each kind of work, on games between `GreedyBot`s."""
    columns = [_measure(players, games, seed) for players in _PLAYERS]
    titles = (f"{players} players | relative to `greedy`" for players in _PLAYERS)
    print("| work |", " | ".join(titles), "|")
    print("|---|" + "--:|--:|" * len(_PLAYERS))
    for work in columns[0]:
        cells = (_cells(*column[work]) for column in columns)
        print(f"| {work} |", " | ".join(cells), "|")


def _cells(seconds: float, ratio: float) -> str:
    """Format a time and a ratio with two digits each, because more would not repeat."""
    milliseconds, ratio = (float(f"{number:.2g}") for number in (1000 * seconds, ratio))
    return f"{milliseconds:,g} ms | {ratio:,g}"


def _measure(players: int, games: int, seed: int) -> dict[str, tuple[float, float]]:
    """Return the seconds and the ratio for each kind of work, as medians over a few rounds."""
    records = [play_game([GreedyBot()] * players, seed=seed + n) for n in range(games)]
    states = (s for each in records for s in accumulate(each.moves, apply, initial=each.start))
    decisions = [state for state in states if not (state.is_chance or state.is_over)]

    jobs: dict[str, tuple[Callable[[Any], object], Sequence[object]]] = {
        f"`{name}`, one decision": (partial(_decide, BOTS[name], Random(seed)), decisions)
        for name in _BOT_NAMES
    }
    jobs["`analyse`, one decision"] = analyse, decisions
    jobs["`review`, one game"] = review, records

    rounds = [[_mean_seconds(*job) for job in jobs.values()] for _ in range(_ROUNDS)]
    return {
        work: (median(each[n] for each in rounds), median(each[n] / each[0] for each in rounds))
        for n, work in enumerate(jobs)
    }


def _decide(bot: Bot, rng: Random, state: State) -> Move:
    return bot(state, rng)


def _mean_seconds(job: Callable[[Any], object], inputs: Sequence[object]) -> float:
    start = process_time()
    for each in inputs:
        job(each)
    return (process_time() - start) / len(inputs)
