"""Measure how often `compare` calls two equal bots different.

A run of `compare` takes hundreds of games, and a rate of errors takes thousands of runs. So this
plays one pool of real games between equal bots, and simulates the runs by drawing the luck-adjusted
scores from that pool. The draws go through the same test that `compare` uses.
"""

import argparse
from collections.abc import Callable, Iterator
from itertools import count, islice
from math import sqrt
from random import Random
from statistics import fmean, pstdev

from kofferlift import Rules
from kofferlift.ai import BOTS, Bot, Comparison, PlayedGame, tournament
from kofferlift.ai._arena.comparison import SequentialTest
from kofferlift.ai._arena.luck import luck
from kofferlift.ai._arena.results import wilson

Pool = list[list[float]]
"""For each seat, its luck-adjusted score in each game."""


def score_pool(bot: Bot, rules: Rules, games: int, seed: int) -> Pool:
    """Play a bot against copies of itself, and return the scores.

    The scores of one game add up to 1. So the mean of the pool is exactly a fair share, and any
    verdict of "better" or "worse" on draws from it is false.
    """
    pool: Pool = [[] for _ in rules.seats]

    def add(game: PlayedGame) -> None:
        record = game.record
        assert record.end.is_over
        lucks = luck(record.start, record.moves, [bot] * rules.players)
        for seat in rules.seats:
            pool[seat].append((record.end.winner is seat) - lucks[seat])

    bots = {str(seat): bot for seat in rules.seats}
    tournament(bots, games=games, rules=rules, seed=seed, on_game=add)
    return pool


def drawn_scores(pool: Pool, rng: Random) -> Iterator[float]:
    """Draw the scores of a bot that takes each seat in turn."""
    return (rng.choice(pool[game % len(pool)]) for game in count())


def simulated_run(pool: Pool, margin: float, max_games: int, rng: Random) -> Comparison:
    """Return what `compare` would say if its games had scores from the pool."""
    test = SequentialTest(len(pool), margin)
    for score in islice(drawn_scores(pool, rng), max_games):
        test = test.after(score)
        if test.can_stop():
            break
    return test.comparison(seed=0)


def peeking_errs(pool: Pool, max_games: int, rng: Random) -> bool:
    """Tell whether the ordinary 95% interval ever excludes a fair share, at the same looks."""
    players, total, squares = len(pool), 0.0, 0.0
    for n, score in enumerate(islice(drawn_scores(pool, rng), max_games), start=1):
        total, squares = total + score, squares + score**2
        if n >= 24 and n % players == 0:
            error = sqrt((squares - total**2 / n) / (n - 1) / n)
            if abs(total / n - 1 / players) > 1.96 * error:
                return True
    return False


def false_verdicts(pool: Pool, runs: int, margin: float, max_games: int, seed: int) -> int:
    """Return how many of the simulated runs end in "better" or "worse"."""
    rng = Random(seed)
    verdicts = (simulated_run(pool, margin, max_games, rng).verdict for _ in range(runs))
    return sum(verdict in ("better", "worse") for verdict in verdicts)


def _rate(runs: int, errors_in: Callable[[int], int]) -> str:
    errors = errors_in(runs)
    low, high = wilson(errors, runs)
    return f"{errors / runs:.1%} ({low:.1%} to {high:.1%})"


def _row(name: str, players: int, games: int, runs: int, seed: int) -> str:
    pool, rng = score_pool(BOTS[name], Rules(players=players), games, seed), Random(seed)
    scores = [score for seat in pool for score in seat]
    assert abs(fmean(scores) - 1 / players) < 1e-6
    cells = (
        f"`{name}`",
        str(players),
        f"{pstdev(scores):.2f}",
        _rate(5 * runs, lambda n: false_verdicts(pool, n, 0.01, 20_000, seed)),
        _rate(runs, lambda n: false_verdicts(pool, n, 0, 20_000, seed)),
        _rate(runs, lambda n: sum(peeking_errs(pool, 1000, rng) for _ in range(n))),
    )
    return f"| {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bots", nargs="+", choices=BOTS, default=["greedy", "easy"])
    parser.add_argument("--games", type=int, default=600, help="real games in each pool")
    parser.add_argument(
        "--runs", type=int, default=1000, help="runs; the default margin gets five times as many"
    )
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    print("| bot | players | spread | default margin | margin 0 | ordinary interval |")
    print("|---|--:|--:|---|---|---|")
    for name in args.bots:
        for players in (2, 4):
            print(_row(name, players, args.games, args.runs, args.seed), flush=True)


if __name__ == "__main__":
    main()
