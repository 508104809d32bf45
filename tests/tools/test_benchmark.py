"""The benchmark. No test here looks at how long anything takes."""

import os
import re

import pytest

from kofferlift import new_game
from kofferlift.ai.batch import playouts
from tests.support import needs
from tools.benchmarks import __main__ as command
from tools.benchmarks.peers import c_games
from tools.benchmarks.rows import TABLES, rounded
from tools.benchmarks.timing import rates

on_linux = pytest.mark.skipif(not hasattr(os, "sched_setaffinity"), reason="pins to a core")


@needs("cc")
def test_the_c_program_plays_the_very_games_of_playouts():
    for games in (1, 2, 3, 2000):
        assert c_games(games)[0] == playouts(new_game(), games, seed=1).tolist()


@pytest.mark.parametrize("table", TABLES)
def test_the_manual_has_each_table_as_the_command_prints_it(table):
    lines = [table.head, *(f"| {name} | {row.cells} |" for name, row in table.rows.items())]
    pattern = re.escape("\n".join(lines)).replace(re.escape("{}"), r"\d[^|]*")
    assert re.search(pattern, command.PAGE.read_text("utf-8"))


@on_linux
@needs("cc")
def test_a_chosen_row_is_measured_alone_and_replaces_its_line(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(command, "PAGE", page := tmp_path / "speed.md")
    page.write_text("| import | old |\n| length | old |\n\n| length | method |\n")
    cores = os.sched_getaffinity(0)
    command.main(["length", "--write"])
    _head, _rule, line = capsys.readouterr().out.strip().splitlines()
    assert re.fullmatch(r"\| length \| steps in a random game \| 6\d\d \|", line)
    assert page.read_text() == f"| import | old |\n{line}\n\n| length | method |\n"
    assert os.sched_getaffinity(0) == cores


def test_an_unknown_row_is_refused(capsys):
    with pytest.raises(SystemExit):
        command.main(["steps"])
    assert "there is no row 'steps'" in capsys.readouterr().err


def test_racers_take_turns_and_the_first_round_does_not_count():
    turns = iter(range(100)).__next__
    assert rates(turns, turns) == (8, 9)


def test_figures_have_three_digits():
    figures = [rounded(number) for number in (15_949_000, 83.04, 0.9996, 0.1234)]
    assert figures == ["15,900,000", "83.0", "1.00", "0.123"]
