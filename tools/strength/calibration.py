"""Checks whether a seat that is given a chance of 30% goes on to win 30% of the time."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from matplotlib import rc_context
from matplotlib.figure import Figure
from numpy.typing import NDArray

from kofferlift import Rules
from kofferlift.ai._evaluation.net import shipped_net
from kofferlift.ai.batch._evaluation import new_scratch, new_search_stack, weights_of
from tools.strength.kernels import POSITIONS, PREDICTED, TENTHS, WON, new_games, predict
from tools.strength.options import PLAYERS, unusual


class Curve(NamedTuple):
    """For each tenth of the range of chances, the mean prediction and the real share of wins."""

    predicted: NDArray[np.float64]
    real: NDArray[np.float64]
    stalled: int  # the number of games that did not end, which are left out

    @property
    def worst(self) -> float:
        """The largest difference between a prediction and the real share."""
        return float(np.abs(self.real - self.predicted).max())


def curve(rules: Rules, games: int, seed: int) -> Curve:
    """Measure all positions and seats of games in which everyone plays the best plan at rolls=0."""
    net, sums = shipped_net(rules.players), np.zeros((games, rules.players, TENTHS, 3))
    weights, options = weights_of(net), net.options_value(rules)
    predict(
        new_games(rules, games, seed), weights, options, new_search_stack(), new_scratch(), sums
    )
    finished = sums[..., WON].any(axis=(1, 2))
    total = sums[finished].sum(axis=(0, 1))
    total = total[total[:, POSITIONS] > 0]
    predicted, real = (total[:, column] / total[:, POSITIONS] for column in (PREDICTED, WON))
    return Curve(predicted, real, games - int(finished.sum()))


def report(games: int, seed: int, picture: Path) -> None:
    """Print the largest difference under each set of options, and draw all the curves."""
    curves: dict[str, list[Curve]] = {}
    for players in PLAYERS:
        for name, rules in {"default": Rules(players=players), **unusual(players)}.items():
            curves.setdefault(name, []).append(curve(rules, games, seed))
    print("| options |", " | ".join(f"{players} players" for players in PLAYERS), "|")
    print("|---|" + "--:|" * len(PLAYERS))
    for name, row in curves.items():
        print(f"| {name} |", " | ".join(f"{100 * each.worst:.1f}" for each in row), "|")
    print("\nStalled games:", sum(each.stalled for row in curves.values() for each in row))
    with rc_context({"svg.hashsalt": "", "svg.fonttype": "none"}):
        no_metadata = dict.fromkeys(["Creator", "Date", "Format", "Type"])
        _draw(curves).savefig(picture, metadata=no_metadata)


def _draw(curves: dict[str, list[Curve]]) -> Figure:
    figure = Figure(figsize=(8, 3.8), layout="constrained")
    panels = figure.subplots(1, len(PLAYERS), sharey=True)
    for column, (axes, players) in enumerate(zip(panels, PLAYERS, strict=True)):
        axes.set(title=f"{players} players", xlim=(0, 100), ylim=(-6, 6))
        axes.set_xlabel("predicted chance, %")
        axes.axhspan(-3, 3, color="0.93")
        axes.axhline(0, color="0.6", linewidth=0.8)
        for name, row in curves.items():
            predicted, real, _ = row[column]
            style = {"color": "black", "linewidth": 2, "zorder": 3} if name == "default" else {}
            (line,) = axes.plot(100 * predicted, 100 * (real - predicted), ".-", linewidth=1)
            line.set(label=name.strip("`"), **style)
    panels[0].set_ylabel("real less predicted, points")
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside lower center", ncols=3)
    return figure
