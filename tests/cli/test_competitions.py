"""`simulate` with other people's bots, `compare` and `bot`."""

import json
import os
import re
import shlex
import signal
from collections import Counter
from itertools import permutations
from pathlib import Path
from random import Random

import attrs
import pytest

from kofferlift import Roll, Rules, apply, legal_moves, new_game, position
from kofferlift._cli import simulate
from kofferlift.ai import GreedyBot, RandomBot, compare, tournament
from kofferlift.formats import read_record
from kofferlift.frontend import Match, view
from tests.ai.arena.programs import Programs
from tests.cli.support import COMMAND, finished, posix_only, started
from tests.support import EXAMPLES, TWO, needs
from tests.wine import needs_a_process_pool

SHORT = ["--seed", "5", "--tips-to-win", "1"]
JOBS = ["1", pytest.param("2", marks=needs_a_process_pool)]

ENTRANTS = r"""import time
import kofferlift as kl

def crash(state, rng):
    return 1 / 0

def hang(state, rng):
    time.sleep(200)
"""
CRASH_SITE = "entrants.py, line 5)"

NOISY = r"""
import atexit, ctypes, os, sys
import kofferlift as kl

print("importing")
atexit.register(print, "exiting")

def bot(state, rng):
    print("printing")
    os.write(1, b"writing\n")
    sys.__stdout__.write("bypassing\n")
    if os.name == "posix":
        ctypes.CDLL(None).puts(b"from C")
    return kl.legal_moves(state)[0]
"""


@pytest.fixture(autouse=True)
def _entrants(tmp_path):
    (tmp_path / "entrants.py").write_text(ENTRANTS)
    (tmp_path / "noisy.py").write_text(NOISY)


@pytest.fixture
def programs(tmp_path):
    return Programs(tmp_path)


def cmd(words):
    return f"cmd={shlex.join(map(str, words))}"


def saved_games(folder="games"):
    return [read_record(path.read_bytes()) for path in sorted(Path(folder).iterdir())]


@needs("node")
@needs_a_process_pool
def test_one_command_runs_a_round_robin_of_five_entrants_and_saves_every_game(programs):
    script, hanging = cmd(["node", EXAMPLES / "bot.mjs"]), cmd(programs.command("second hangs"))
    entrants = ["greedy", "random", script, hanging, "entrants:crash"]
    flags = "--players 2 --games 20 --forfeit --move-time 1 --startup-time 60 --save games --jobs 2"
    status, out, err = finished("simulate", *entrants, *flags.split(), *SHORT)
    assert status == 0
    programs.assert_none_left()

    records = saved_games()
    assert [record.tags["game"] for record in records] == list(map(str, range(20)))
    seatings = [(record.tags["blue"], record.tags["red"]) for record in records]
    assert sorted(seatings) == sorted(permutations(entrants, 2))
    wins = Counter(record.tags[str(Match(record).winner)] for record in records)
    stopped = [record for record in records if "match stopped" in record.tags]
    forfeits = Counter(record.tags[str(record.end.to_move)] for record in stopped)
    assert (set(forfeits), forfeits.total()) == ({hanging, "entrants:crash"}, 14)

    head, *rows, last = out.decode().splitlines()
    assert head.split() == ["bot", "played", "wins", "forfeits", "share", "95%", "interval"]
    table = {name: list(map(int, cells[:3])) for name, *cells in (r.rsplit(None, 7) for r in rows)}
    assert table == {name: [8, wins[name], forfeits[name]] for name in entrants}
    assert [wins[name] for name in table] == sorted((wins[n] for n in entrants), reverse=True)
    assert last == "20 games, 0 unfinished, --seed 5"
    assert err.count(b"First forfeit, in game") == 2
    assert b"did not answer within 1 second" in err
    assert CRASH_SITE.encode() in err


def test_a_round_robin_is_the_librarys_and_its_default_is_whole_cycles(command):
    bots = {f"random {n}": RandomBot() for n in (1, 2, 3)}
    result = tournament(bots, games=102, seed=5, rules=Rules(players=2, tips_to_win=1))
    args = ["simulate", *["random"] * 3, "--players", 2, *SHORT]
    data = json.loads(command(*args, "--json").out)
    assert (data["games"], data["wins"], data["partial"]) == (102, result.wins, False)
    assert (data["played"], data["forfeits"]) == (dict.fromkeys(bots, 68), dict.fromkeys(bots, 0))
    assert read_record(command(*args, "--game", 4).out) == result.replay(4)
    assert command(*args, "--games", 6, "--save", "a/b").status == 0
    assert saved_games("a/b") == [result.replay(number) for number in range(6)]


def test_a_saved_forfeit_says_why_the_bot_failed(command):
    command("simulate", "entrants:crash", "random", "--games", 2, "--forfeit", "--save", "games")
    for number in range(2):
        shown = command("replay", f"games/game-{number}.txt", "--moves").out
        assert "ZeroDivisionError" in shown and CRASH_SITE in shown


def test_saving_overwrites_no_game(command):
    args = ["simulate", "random", "random", "--games", 2, "--save", "games"]
    command(*args)
    before = saved_games()
    status, out, err = command(*args)
    assert (status, out, saved_games()) == (1, "", before)
    assert "already holds games" in err


@posix_only
def test_an_interrupted_round_robin_is_saved_and_its_hint_rounds_up(command, monkeypatch):
    def save(path, text, save=simulate._save):
        if path.name == "game-002.txt":
            signal.raise_signal(signal.SIGTERM)
        save(path, text)

    monkeypatch.setattr(simulate, "_save", save)
    flags = ["--players", 2, "--save", "games", "--adjust-luck", *SHORT]
    status, out, err = command("simulate", *["random"] * 3, *flags)
    *_, idle, last = out.splitlines()
    assert (status, len(saved_games()), idle.split()) == (143, 2, ["random", "3", "0"])
    assert last.startswith("partial: 2 of 102 games")
    assert err.endswith("--games 6 --seed 5\n")


@pytest.mark.parametrize(
    "args",
    [
        "simulate --games 2 --json",
        pytest.param("simulate --games 2 --json --jobs 2", marks=needs_a_process_pool),
        "simulate --games 2 --json --move-time 60",
        "simulate --game 1",
        "compare --max-games 2 --json",
    ],
)
def test_what_a_bot_prints_goes_to_standard_error(args):
    status, out, err = finished(*args.split(), "noisy:bot", "random", *SHORT)
    assert status == 0
    assert json.loads(out)["games"] == 2 if "json" in args else read_record(out).end.is_over
    expected = {"importing", "exiting", "printing", "writing", "bypassing"}
    assert all(word.encode() in err for word in expected | {"from C" * (os.name == "posix")})


@pytest.mark.parametrize(
    "args",
    [
        "simulate",
        pytest.param("compare --jobs 2", marks=needs_a_process_pool),
        "simulate --move-time 60",
    ],
)
def test_a_crash_shows_the_file_the_line_and_the_seed(args):
    status, out, err = finished(*args.split(), "entrants:crash", "random", *SHORT)
    assert (status, out) == (1, b"")
    assert "--seed 5" in err.decode().splitlines()[0]
    assert "ZeroDivisionError" in (last := err.decode().splitlines()[-1]) and CRASH_SITE in last


def test_a_module_that_fails_to_load_shows_the_file_and_the_line(command):
    Path("broken.py").write_text("import os\nos.nothing\n")
    assert "broken.py, line 2)" in command("simulate", "broken:bot", "random").err


@pytest.mark.parametrize(
    ("spec", "ending"),
    [("absent:bot", "No module named 'absent'"), ("unreadable:bot", "(unreadable.py, line 1)")],
)
def test_a_failed_import_does_not_point_into_pythons_own_files(command, spec, ending):
    Path("unreadable.py").write_text("def bot(:\n")
    assert command("simulate", spec, "random").err.rstrip().endswith(ending)


def test_a_python_bot_gets_a_time_limit(command):
    flags = ["--games", 1, "--forfeit", "--json", "--move-time", 0.25, "--startup-time", 0.25]
    status, out, err = command("simulate", "entrants:hang", "random", *flags)
    assert (status, json.loads(out)["forfeits"]) == (0, {"entrants:hang": 1, "random": 0})
    assert "did not answer within 0.5 seconds" in err


@posix_only
@pytest.mark.parametrize("jobs", JOBS)
@pytest.mark.parametrize("name", ["SIGINT", "SIGKILL"])
def test_no_program_outlives_the_command(programs, name, jobs):
    bot = cmd(programs.command("hang with a child"))
    argv = [*COMMAND, "simulate", bot, "random", "--move-time", "1000", "--jobs", jobs]
    with started(argv, start_new_session=True) as process:
        programs.wait_for("hanging", int(jobs))
        # A terminal sends Ctrl-C to the whole group, whereas `kill` reaches only the command.
        (os.killpg if name == "SIGINT" else os.kill)(process.pid, getattr(signal, name))
        programs.assert_none_left()
        _, err = process.communicate()
    if name == "SIGINT":
        assert (process.returncode, err) == (130, b"Stopped before the first game was over.\n")


@posix_only
@pytest.mark.parametrize("jobs", JOBS)
def test_no_program_outlives_a_run_that_ends_well(programs, jobs):
    bot = cmd(programs.command("child"))
    assert finished("simulate", bot, "random", "--games", "4", "--jobs", jobs, *SHORT)[0] == 0
    programs.assert_none_left()


def test_compare_runs_the_librarys_compare(command):
    rules = Rules(players=3, tips_to_win=1)
    found = compare(GreedyBot(), RandomBot(), rules=rules, seed=5)
    args = ["compare", "greedy", "random", "--players", 3, *SHORT]
    assert json.loads(command(*args, "--json").out) == attrs.asdict(found)
    status, out, _ = command(*args)
    assert (status, out.splitlines()[0]) == (0, "better: greedy is stronger than random.")
    assert f"{found.estimate:.1%} (95% interval: {found.low:.1%} to {found.high:.1%})" in out
    assert out.endswith(f"33.3%\n{found.games} games, --seed 5\n")
    few = json.loads(command(*args, "--max-games", 2, "--json").out, parse_constant=pytest.fail)
    assert (few["verdict"], few["low"], few["high"]) == ("undecided", None, None)


def test_an_undecided_comparison_says_how_to_go_on(command):
    assert "higher --max-games" in command("compare", "easy", "easy", "--max-games", 2, *SHORT).err
    assert "--max-games" not in command("compare", "greedy", "random", *SHORT).err


@pytest.mark.parametrize("args", ["compare", "simulate --adjust-luck --games 24"])
def test_a_share_below_0_or_above_100_percent_is_explained(command, args):
    # A bot that loses every game has a share of about 0%, so its interval reaches below that.
    _, out, err = command(*args.split(), "random", "greedy", "--seed", 1)
    assert re.search(r"-\d+\.\d%", out)
    assert err.count("below 0% or above 100%") == 1
    assert "below 0%" not in command(*args.split(), "greedy", "greedy", "--seed", 1).err


@needs_a_process_pool
def test_compare_gives_the_same_on_workers_and_takes_a_margin(command):
    args = ["compare", "greedy", "greedy", "--margin", "0.2", *SHORT]
    alone = command(*args).out
    assert alone.startswith("even: ")
    assert finished(*args, "--jobs", "2")[1].decode().splitlines() == alone.splitlines()


@posix_only
def test_an_interrupted_comparison_reports_what_it_has_found(command):
    Path("impatient.py").write_text(
        "import signal, kofferlift as kl\n"
        "def bot(state, rng):\n"
        "    if state.to_move == 1: signal.raise_signal(signal.SIGTERM)\n"
        "    return kl.legal_moves(state)[0]\n"
    )
    status, out, _ = command("compare", "impatient:bot", "random", "--json", *SHORT)
    assert (status, json.loads(out)["verdict"], json.loads(out)["games"]) == (143, "undecided", 1)


def test_bot_answers_each_request_and_survives_wrong_ones():
    state = position(TWO, lift=5, pips=2)
    good = [{"view": view(state), "seed": seed, "later": 1} for seed in range(8)]
    wrong = [
        {"seed": 1},
        {"view": view(state), "seed": "1"},
        {"view": {"state": {}}, "seed": 1},
        {"view": view(new_game()), "seed": 1},
    ]
    requests = [
        json.dumps({"jsonrpc": "2.0", "id": number, "method": "choose", "params": params})
        for number, params in enumerate(wrong + good)
    ]
    status, out, err = finished("bot", "random", stdin="\n".join(requests).encode())
    replies = [json.loads(line) for line in out.splitlines()]
    assert (status, err, [reply["id"] for reply in replies]) == (0, b"", list(range(12)))
    assert [reply["error"]["code"] for reply in replies[:4]] == [-32602] * 4
    expected = [str(Random(seed).choice(legal_moves(state))) for seed in range(8)]
    assert [reply["result"] for reply in replies[4:]] == expected
    assert len(set(expected)) == 2


def test_bot_reports_a_crash_as_an_error():
    params = {"view": view(apply(new_game(), Roll(3))), "seed": 1}
    request = json.dumps({"jsonrpc": "2.0", "id": 1, "method": "choose", "params": params})
    error = json.loads(finished("bot", "entrants:crash", stdin=request.encode())[1])["error"]
    assert (error["code"], error["message"].endswith(CRASH_SITE)) == (-32603, True)


@pytest.mark.parametrize(
    ("args", "status", "message"),
    [
        (["simulate", *["random"] * 5], 1, "or give --players"),
        (["simulate", *["random"] * 5, "--players", 2, "--games", 30], 1, "a multiple of 20"),
        (["simulate", "node bot.mjs", "random"], 1, '"cmd=COMMAND"'),
        (["simulate", "class/ann.py:bot", "random"], 1, "write it as 'class.ann:bot'"),
        (["bot", "entrants.py:crash"], 1, "write it as 'entrants:crash'"),
        (["simulate", "cmd=", "random"], 1, "cmd= needs a command"),
        (["simulate", "cmd=a 'b", "random"], 1, "no closing quotation"),
        (["simulate", "cmd=./missing", "random", "--forfeit"], 1, "'./missing' was not found"),
        (["simulate", "gredy", "random", "--move-time", 1], 1, "did you mean 'greedy'"),
        (["simulate", "easy", "easy", "--game", 1, "--seed", 1, "--save", "x"], 1, "leave out"),
        (["simulate", "easy", "easy", "--move-time", 0], 2, "--move-time: must be more than 0"),
        (["simulate", "easy", "easy", "--startup-time", "nan"], 2, "a number of seconds"),
        (["compare", "easy", "easy", "--margin", "1%"], 2, "--margin: expected a number from 0"),
        (["compare", "easy", "easy", "--max-games", 0], 1, "--max-games: must be 1 to"),
        (["bot", "gredy"], 1, "did you mean 'greedy'"),
    ],
)
def test_a_wrong_argument_is_named(command, args, status, message):
    outcome = command(*args)
    assert (outcome.status, outcome.out) == (status, "")
    assert message in outcome.err
