"""What any command-line program owes its users, and `demo`."""

import errno
import os
import re
import subprocess
import sys
import sysconfig
from importlib.metadata import version
from pathlib import Path
from unittest.mock import Mock

import attrs
import pytest

from kofferlift import Rules
from kofferlift._cli import console, demo
from kofferlift.frontend import phrases
from tests.cli.support import COMMAND, finished, on_a_terminal, posix_only, started

SHORT_DEMO = ["demo", "--seed", "1", "--tips-to-win", "1"]


@pytest.mark.parametrize("players", [2, 3, 4])
def test_demo_draws_the_board_ends_with_the_winner_and_repeats_by_seed(command, players):
    status, out, err = command("demo", "--players", players)
    assert (status, err) == (0, "")
    assert out.count("Reception") == 2
    winner = re.fullmatch(r"(\w+) wins\.", out.splitlines()[-1])[1]
    assert out.count(f"{winner} gets a tip") == 5
    seed = re.search(r"--seed (\d+)", out)[1]
    assert command("demo", "--players", players, "--seed", seed).out == out


def test_version(command):
    assert command("--version") == (0, f"kofferlift {version('kofferlift')}\n", "")


@pytest.mark.parametrize("name", ["demo", "play", "simulate"])
def test_every_rule_option_is_a_flag(command, name):
    status, out, _ = command(name, "--help")
    assert status == 0
    assert all(f"--{field.replace('_', '-')}" in out for field in attrs.fields_dict(Rules))


def test_the_help_of_a_rule_option_is_its_phrase_with_its_range_and_default(command):
    out = " ".join(command("demo", "--help").out.lower().split())
    assert all(phrases()[f"option.{name}"].lower() in out for name in attrs.fields_dict(Rules))
    assert "any of 1 to 10, or none (default: 3,6,9)" in out
    assert "1 to 100 (default: 5)" in out


def test_a_bot_whose_module_exits_has_failed_to_load(command, monkeypatch):
    Path("leaver.py").write_text("import sys\nsys.exit(0)\n")
    monkeypatch.syspath_prepend(Path.cwd())
    status, _, err = command("demo", "--bot", "leaver:bot")
    assert status == 1
    assert "cannot load the bot 'leaver:bot': SystemExit" in err


@pytest.mark.parametrize(
    ("platform", "file", "status"), [("win32", None, 141), ("win32", "a?b", 1), ("linux", None, 1)]
)
def test_on_windows_an_invalid_argument_without_a_file_is_a_broken_pipe(
    command, monkeypatch, platform, file, status
):
    def write(args):
        monkeypatch.setattr(console, "sys", Mock(wraps=sys, platform=platform))
        raise OSError(errno.EINVAL, "Invalid argument", file)

    monkeypatch.setattr(demo, "run", write)
    assert command("demo").status == status


@pytest.mark.parametrize(
    ("args", "status", "message"),
    [
        ([], 2, "usage: kofferlift"),
        (["demo", "--players", "5"], 2, "--players: must be 2 to 4, not 5"),
        (["demo", "--bonus-floors", "3,x"], 2, "--bonus-floors: expected a whole number, not 'x'"),
        (["demo", "--bot", "gredy"], 1, "there is no bot 'gredy'; did you mean 'greedy'?"),
        (["demo", "--bot", "nowhere:bot"], 1, "cannot load the bot 'nowhere:bot'"),
        (["replay", "-", "--encoding", "klingon"], 2, "--encoding: 'klingon' is unknown"),
        (["replay", "-", "--review", "--format", "svg"], 1, "does not go with --format svg"),
        (["replay", "k1.BRYG-BRYG.0"], 1, "the position code is cut short"),
        (["replay", "k1.txt"], 1, "k1.txt: No such file"),
        (["replay", "missing.txt"], 1, "missing.txt: No such file"),
        (["replay", "\x1b[2J"], 1, "\\x1b[2J: "),
        (["play", "--players", "2", "--first", "green"], 1, "green has no seat"),
        (["play", "--save", "nowhere/game.txt"], 1, "No such file"),
        (["play", "--name", "blue=a\nroll 1"], 1, "must be one line of text"),
        (["simulate", "greedy"], 1, "name one bot for each of 2 to 4 seats"),
        (["simulate", "greedy", "random", "--games", "0"], 1, "--games: must be 1 to"),
        (["simulate", "greedy", "random", "--game", "0"], 1, "--game needs the --seed"),
    ],
)
def test_an_error_goes_to_standard_error_with_a_status(command, args, status, message):
    outcome = command(*args)
    assert (outcome.status, outcome.out) == (status, "")
    assert message in outcome.err


@pytest.mark.parametrize("args", [SHORT_DEMO, ["--help"], ["engine"]])
def test_a_broken_pipe_is_quiet(args):
    reader, writer = os.pipe()
    os.close(reader)
    with started([*COMMAND, *args], stdout=writer) as process:
        os.close(writer)
        assert process.communicate(b"{}\n")[1] == b""


@pytest.mark.parametrize("encoding", ["ascii", "cp437"])
def test_a_console_that_is_not_utf_8_gets_the_nearest_text(encoding):
    record = "kofferlift 1\n@blue: Jörg 李".encode()
    env = {"PYTHONIOENCODING": encoding}
    status, out, err = finished("replay", "-", "--lang", "de", stdin=record, env=env)
    assert (status, err) == (0, b"")
    expected = {"ascii": "Joerg ? muss wuerfeln.", "cp437": "Jörg ? muss würfeln."}
    assert expected[encoding] in out.decode(encoding)
    assert (
        "Jörg 李".encode() in finished("replay", "-", "--format", "svg", stdin=record, env=env)[1]
    )


@posix_only
def test_colour_is_for_terminals_and_yields_to_no_color():
    assert "\x1b[" in on_a_terminal([*COMMAND, *SHORT_DEMO])
    assert "\x1b[" not in on_a_terminal([*COMMAND, *SHORT_DEMO], NO_COLOR="1")
    assert b"\x1b[" not in finished(*SHORT_DEMO, env={"TERM": "xterm"})[1]


@pytest.mark.skipif(os.name == "nt", reason="tools.windows installs no scripts")
def test_the_installed_command_is_the_same_program():
    script = Path(sysconfig.get_path("scripts"), "kofferlift")
    assert subprocess.check_output([script, *SHORT_DEMO]) == finished(*SHORT_DEMO)[1]
