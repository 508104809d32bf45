"""How long our analysis takes, beside the `SearchBot` of 0.1.0."""

import json
import subprocess
import sys
from pathlib import Path
from statistics import median

from kofferlift.ai import GreedyBot, play_game
from kofferlift.formats import write_record

_ROUNDS = 3
_JOBS = {
    "search": "`SearchBot`, a decision",
    "greedy": "`GreedyBot`, a decision",
    "analyse": "`analyse` at `rolls=0`",
    "review": "`review` of a game",
}


def report(release: Path, games: int, seed: int) -> None:
    """Print the median of some rounds, in which all take turns on the same games."""
    print("| work | players | time | in decisions of 0.1.0's `SearchBot` |\n|---|--:|--:|--:|")
    for players in (2, 4):
        played = (play_game([GreedyBot()] * players, seed=seed + n) for n in range(games))
        records = json.dumps([write_record(record) for record in played])
        rounds = [
            [_time(release, "search", records), *(_time(sys.executable, j, records) for j in _JOBS)]
            for _ in range(_ROUNDS)
        ]
        for column, work in enumerate(["0.1.0's `SearchBot`", *_JOBS.values()]):
            time = median(times[column] for times in rounds)
            ratio = median(times[column] / times[0] for times in rounds)
            print(f"| {work} | {players} | {1000 * time:,.2f} ms | {ratio:.2g} |", flush=True)


def _time(python: Path | str, job: str, records: str) -> float:
    script = Path(__file__).with_name("stopwatch.py")
    return float(subprocess.check_output([python, "-I", script, job], input=records, text=True))
