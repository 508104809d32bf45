"""Chart the chances in a recorded game, and mark the mistakes.

    python win_chart.py game.txt chart.png

This needs `pip install matplotlib`.
"""

import sys
from pathlib import Path

from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from kofferlift.ai import review, win_chances
from kofferlift.formats import Record, read_record
from kofferlift.frontend import describe

MISTAKE = 0.02  # A move that costs two percentage points or more is marked.
COLOURS = ["#3579de", "#dc3f36", "#c99a00", "#2f8f5b"]
DASHES = ["-", "--", "-.", ":"]


def chart(record: Record) -> Figure:
    verdicts = review(record)
    chances = [win_chances(record.start, rolls=1), *(verdict.chances for verdict in verdicts)]
    figure = Figure(figsize=(8, 3.6), layout="constrained")
    axes = figure.add_subplot(xlabel="move", ylabel="chance to win", ylim=(-0.02, 1.02))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    handles, labels = [], []
    for seat in record.start.rules.seats:
        line = [each[seat] for each in chances]
        handles += axes.plot(line, color=COLOURS[seat], linestyle=DASHES[seat], linewidth=1.2)
        labels.append(describe(seat, names=record.names))
    if mistakes := [verdict for verdict in verdicts if verdict.loss >= MISTAKE]:
        axes.scatter(
            [verdict.ply + 1 for verdict in mistakes],
            [verdict.chances[verdict.seat] for verdict in mistakes],
            s=[1500 * verdict.loss for verdict in mistakes],
            c=[COLOURS[verdict.seat] for verdict in mistakes],
            marker="v",
            edgecolors="black",
            zorder=3,
        )
        handles += axes.plot([], "v", color="white", markeredgecolor="black")
        labels.append("mistake, sized by its cost")
    legend = figure.legend(handles, labels, loc="outside upper center", ncols=5, frameon=False)
    for label in legend.get_texts():
        label.set_parse_math(False)  # Otherwise dollar signs in a name would start a formula.
    return figure


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    chart(read_record(Path(sys.argv[1]).read_bytes())).savefig(sys.argv[2])
