"""Time one job on recorded games, as a script that runs on 0.1.0 too.

It reads a JSON list of records, and prints the mean processor seconds for a decision or a review.
"""

import json
import sys
from collections.abc import Callable, Sequence
from itertools import accumulate
from random import Random
from time import process_time
from typing import TypeVar

from kofferlift import ai, apply
from kofferlift.formats import read_record

_Item = TypeVar("_Item")


def mean_time(job: Callable[[_Item], object], items: Sequence[_Item]) -> float:
    job(items[0])
    start = process_time()
    for item in items:
        job(item)
    return (process_time() - start) / len(items)


def main(job: str) -> float:
    records = [read_record(text) for text in json.load(sys.stdin)]
    if job == "review":
        return mean_time(ai.review, records)
    states = (
        s for record in records for s in accumulate(record.moves, apply, initial=record.start)
    )
    decisions = [state for state in states if not (state.is_chance or state.is_over)]
    if job == "analyse":
        return mean_time(lambda state: ai.analyse(state, rolls=0), decisions)
    bot, rng = ai.SearchBot() if job == "search" else ai.GreedyBot(), Random(1)
    return mean_time(lambda state: bot(state, rng), decisions)


if __name__ == "__main__":
    print(main(sys.argv[1]))
