import ast
import os
import subprocess
import sys

import pytest

from docs.examples import win_chart
from kofferlift import Rules, new_game
from kofferlift.ai import RandomBot, play_game, review
from kofferlift.formats import Record, write_record
from tests.support import EXAMPLES


def output(name, *args):
    env = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    return subprocess.check_output([sys.executable, EXAMPLES / name, *args], text=True, env=env)


@pytest.mark.parametrize("name", ["own_bot.py", "expectimax.py"])
def test_the_bot_beats_random_play(name):
    own, random = ast.literal_eval(output(name)).values()
    assert own > 9 * random


def test_the_chart_runs_from_even_chances_to_the_winner_and_marks_the_mistakes():
    record = play_game([RandomBot()] * 2, rules=Rules(players=2, tips_to_win=1), seed=1)
    [axes] = win_chart.chart(record).axes
    winners = axes.lines[record.end.winner].get_ydata()
    assert len(winners) == len(record.moves) + 1
    assert (winners[0], winners[-1]) == (pytest.approx(0.5, abs=0.1), 1)
    [marks] = axes.collections
    mistakes = [verdict.ply + 1 for verdict in review(record) if verdict.loss >= 0.02]
    assert [move for move, _ in marks.get_offsets()] == mistakes != []


def test_the_chart_takes_any_names_and_a_game_without_moves(tmp_path):
    record = Record(new_game(), tags={"blue": r"$\nonsense$", "red": "_hidden"})
    [legend] = win_chart.chart(record).legends
    assert [text.get_text() for text in legend.texts] == [*record.tags.values(), "Yellow", "Green"]
    (tmp_path / "game.txt").write_text(write_record(record))
    output("win_chart.py", tmp_path / "game.txt", tmp_path / "chart.png")
    assert (tmp_path / "chart.png").read_bytes().startswith(b"\x89PNG")
