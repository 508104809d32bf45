"""Measures how often each bot beats the others."""

from collections.abc import Iterable
from concurrent.futures import Executor
from math import ceil, factorial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from kofferlift import Rules
from kofferlift.ai import BOTS, Bot, CasualBot, SearchBot, tournament
from kofferlift.ai._evaluation.net import Net, shipped_net
from kofferlift.ai.batch._evaluation import new_scratch, new_search_stack, weights_of
from tools.strength import kernels
from tools.strength.novice import novice
from tools.strength.options import PLAYERS, unusual

_BOTS: dict[str, Bot] = {
    **BOTS,
    "novice": novice,
    "CasualBot(0)": CasualBot(0),
    "CasualBot(1)": CasualBot(1),
    "SearchBot(nodes=1)": SearchBot(nodes=1),
}


class Contest(NamedTuple):
    """One bot against a table of `GreedyBot`s."""

    bot: str
    rules: Rules
    options: str
    games: int


LEVELS = [
    ("CasualBot(0)", "random", 2),
    ("novice", "random", 2),
    ("easy", "random", 2),
    ("easy", "novice", 2),
    ("medium", "easy", 2),
    ("easy", "greedy", 2),
    ("medium", "greedy", 2),
    ("CasualBot(1)", "greedy", 2),
    ("hard", "medium", 2),
    ("greedy", "random", 2),
    ("greedy", "random", 4),
]
SEARCH = [
    Contest("search", Rules(players=2), "default", 1000),
    Contest("search", Rules(players=3), "default", 2100),
    Contest("search", Rules(players=4), "default", 1560),
]
_OPTION_GAMES = [1000, 1400, 1200, 240, 1000, 160]
OPTIONS = [
    Contest("search", rules, name, games)
    for (name, rules), games in zip(unusual(2).items(), _OPTION_GAMES, strict=True)
]

_LEVEL_GAMES = 480


def report_levels(scale: float, seed: int, executor: Executor | None) -> None:
    """Print the raw share of wins for each of `LEVELS`."""
    print("| bot | against | games | won | 95% interval |\n|---|---|--:|--:|---|")
    for bot, against, players in LEVELS:
        games = _rounded_up(_LEVEL_GAMES * scale, factorial(players))
        result = tournament(
            _table(bot, against, players), games=games, seed=seed, executor=executor
        )
        low, high = result.intervals[bot]
        won = f"{result.wins[bot] / games:.1%} | {low:.1%} to {high:.1%}"
        print(f"| `{bot}` | {players - 1} `{against}` | {games:,} | {won} |", flush=True)


def report(contests: Iterable[Contest], scale: float, seed: int, executor: Executor | None) -> None:
    """Print the share of wins for each contest, raw and without luck."""
    print("| bot | players | options | games | won | without luck |\n|---|--:|---|--:|--:|--:|")
    for bot, rules, options, usual in contests:
        games = _rounded_up(usual * scale, factorial(rules.players))
        bots = _table(bot, "greedy", rules.players)
        result = tournament(
            bots, games=games, rules=rules, seed=seed, executor=executor, adjust_luck=True
        )
        if result.unfinished or result.adjusted is None:
            raise RuntimeError(f"{result.unfinished} games under {rules} have stalled")
        (low, high), (share, _, most) = result.intervals[bot], result.adjusted[bot]
        won = _plus_minus(result.wins[bot] / games, (high - low) / 2)
        row = [
            f"`{bot}`",
            rules.players,
            options,
            f"{games:,}",
            won,
            _plus_minus(share, most - share),
        ]
        print("|", " | ".join(map(str, row)), "|", flush=True)


def duel(net: Net, games: int, seed: int) -> tuple[float, float]:
    """Return a net's share of wins against the shipped net, without luck, and its 95% margin."""
    rules, ours, results = Rules(players=net.players), shipped_net(net.players), np.zeros(games)
    sides = weights_of(net), net.options_value(rules), weights_of(ours), ours.options_value(rules)
    kernels.duel(
        kernels.new_games(rules, games, seed), *sides, new_search_stack(), new_scratch(), results
    )
    return float(results.mean()), float(1.96 * results.std(ddof=1) / games**0.5)


def report_nets(folder: Path, games: int, seed: int) -> None:
    """Print how each net in a folder does against the shipped one."""
    print("| players | even share | the new net, without luck |\n|--:|--:|--:|")
    for players in PLAYERS:
        if (path := folder / f"{players}.bin").exists():
            result = duel(Net.from_bytes(path.read_bytes()), games, seed)
            print(f"| {players} | {1 / players:.1%} | {_plus_minus(*result)} |", flush=True)


def _table(bot: str, against: str, players: int) -> dict[str, Bot]:
    return {bot: _BOTS[bot], **{f"other {n}": _BOTS[against] for n in range(1, players)}}


def _rounded_up(games: float, unit: int) -> int:
    return unit * max(1, ceil(games / unit))


def _plus_minus(share: float, margin: float) -> str:
    return f"{share:.1%} ± {100 * margin:.1f}"
