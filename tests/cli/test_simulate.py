import json
import os
import signal
import sys
import threading
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import pytest

from kofferlift import Rules
from kofferlift._cli import workers
from kofferlift.ai import GreedyBot, RandomBot, tournament
from kofferlift.formats import read_record
from tests.cli.support import COMMAND, finished, on_a_terminal, posix_only, read_until, started
from tests.wine import needs_a_process_pool

FLAGS = ["--games", "12", "--seed", "5", "--tips-to-win", "1"]


OWN_BOTS = r"""
import ctypes, os, sys, time
import kofferlift as kl

last = lambda state, rng: kl.legal_moves(state)[0]
cheat = lambda state, rng: kl.Express()
leave = lambda state, rng: sys.exit()
vanish = lambda state, rng: os._exit(0)

def sleepy(state, rng):
    os.write(2, b"asleep\n")
    time.sleep(100)

def greedy_for_the_lock(state, rng):
    os.write(2, b"asleep\n")
    ctypes.PyDLL(None).sleep(100)

def tiring(state, rng):
    if rng.random() < 0.002 and "1000" in sys.argv:
        sleepy(state, rng)
    return last(state, rng)
"""


@pytest.fixture
def own_bots():
    Path("own.py").write_text(OWN_BOTS)


def test_it_runs_the_librarys_tournament_and_replays_any_game(command):
    bots = {"greedy": GreedyBot(), "random 1": RandomBot(), "random 2": RandomBot()}
    result = tournament(bots, games=12, seed=5, rules=Rules(players=3, tips_to_win=1))
    args = ["simulate", "greedy", "random", "--players", 3, *FLAGS]
    status, out, err = command(*args, "--json")
    data = json.loads(out)
    assert (status, err, data["wins"], data["unfinished"]) == (0, "", result.wins, 0)
    assert (data["partial"], data["adjusted"]) == (False, None)
    assert tuple(data["intervals"]["greedy"]) == result.intervals["greedy"]
    assert command(*args).out.splitlines()[1].split()[:2] == ["greedy", str(result.wins["greedy"])]
    assert read_record(command(*args, "--game", 7).out) == result.replay(7)


def test_it_takes_the_luck_out_on_request(command):
    bots = {"greedy": GreedyBot(), "random": RandomBot()}
    rules = Rules(players=2, tips_to_win=1)
    adjusted = tournament(bots, games=12, seed=5, rules=rules, adjust_luck=True).adjusted
    args = ["simulate", "greedy", "random", *FLAGS, "--adjust-luck"]
    data = json.loads(command(*args, "--json").out)
    assert data["adjusted"] == {name: list(shares) for name, shares in adjusted.items()}
    head, row, *_ = command(*args).out.splitlines()
    assert row.endswith("{:.1%}  {:.1%} to {:.1%}".format(*adjusted["greedy"]))
    assert head.endswith("no luck  95% interval")
    one = json.loads(command(*args, "--json", "--games", 1).out, parse_constant=pytest.fail)
    assert one["adjusted"]["greedy"][1:] == [None, None]
    *_, row, last = command(*args, "--games", 1).out.splitlines()
    assert (row.split()[-1], last) == ("unknown", "1 game, 0 unfinished, --seed 5")


def test_windows_gets_no_more_workers_than_it_allows(monkeypatch):
    monkeypatch.setattr(workers, "sys", type("Windows", (), {"platform": "win32"}))
    with workers.workers(62) as pool:  # No process starts before the first task.
        assert pool._max_workers == 61


@needs_a_process_pool
def test_killing_the_workers_is_quiet_though_tasks_were_cancelled(monkeypatch):
    """The pool's own thread sees the dead workers first, which it otherwise does now and then."""
    troubles, shutdown = [], ProcessPoolExecutor.shutdown

    def late_shutdown(pool, **options):
        pool._executor_manager_thread.join()
        shutdown(pool, **options)

    monkeypatch.setattr(threading, "excepthook", troubles.append)
    monkeypatch.setattr(ProcessPoolExecutor, "shutdown", late_shutdown)
    with pytest.raises(KeyboardInterrupt), workers.workers(2) as pool:
        [pool.submit(time.sleep, 100) for _ in range(20)][-1].cancel()
        raise KeyboardInterrupt
    assert troubles == []


@needs_a_process_pool
def test_jobs_change_nothing_even_for_an_own_bot_that_does_not_pickle(own_bots):
    alone = finished("simulate", "own:last", "random", *FLAGS)
    assert (alone[0], alone[2]) == (0, b"")
    assert finished("simulate", "own:last", "random", *FLAGS, "--jobs", "2") == alone


@pytest.mark.parametrize("jobs", ["1", pytest.param("2", marks=needs_a_process_pool)])
@pytest.mark.parametrize("bot", ["own:cheat", "own:leave"])
def test_a_failing_bot_gives_its_name_and_the_record(own_bots, bot, jobs):
    status, out, err = finished("simulate", "random", bot, *FLAGS, "--jobs", jobs)
    _, *record, last = err.decode().splitlines()
    assert (status, out) == (1, b"")
    assert last.startswith(f"kofferlift: error: game 0: the bot '{bot}' failed as red")
    assert read_record("\n".join(record)).end.to_move == 1


@needs_a_process_pool
def test_a_worker_that_dies_is_a_failure(own_bots):
    status, out, err = finished("simulate", "random", "own:vanish", *FLAGS, "--jobs", "2")
    assert (status, out) == (1, b"")
    assert b"a worker died; to see why, run again with --seed 5 --jobs 1" in err


@contextmanager
def asleep(bot, jobs, *flags):
    """The command in a process group of its own, once all its jobs hang in the bot."""
    argv = [*COMMAND, "simulate", bot, "random", *FLAGS, "--jobs", str(jobs), *flags]
    with started(argv, start_new_session=True) as process:
        read_until(process.stderr.fileno(), "asleep\n" * jobs)
        yield process


@posix_only
@pytest.mark.parametrize(
    ("name", "bot"),
    [
        ("SIGTERM", "own:greedy_for_the_lock"),
        ("SIGKILL", "own:greedy_for_the_lock" if sys.platform == "linux" else "own:sleepy"),
    ],
)
def test_no_worker_outlives_the_command(own_bots, name, bot):
    with asleep(bot, 2) as process:
        process.send_signal(getattr(signal, name))
        out, err = process.communicate(timeout=60)  # The pipes are open while any worker lives.
    assert out == b""
    if name == "SIGTERM":
        assert (process.returncode, err) == (143, b"Stopped before the first game was over.\n")


@posix_only
def test_no_worker_outlives_the_command_where_the_system_does_not_see_to_it(own_bots):
    Path("sitecustomize.py").write_text(
        "import sys, types, kofferlift._cli.workers as workers\n"
        "workers.sys = types.SimpleNamespace(platform='bsd', stderr=sys.stderr)"
    )
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(Path.cwd()))
        with asleep("own:sleepy", 2) as process:
            process.kill()
            assert process.communicate(timeout=60)[0] == b""


@posix_only
@pytest.mark.parametrize(("jobs", "flags"), [(1, []), (2, ["--json", "--adjust-luck"])])
def test_ctrl_c_reports_the_games_played_as_partial(own_bots, jobs, flags):
    with asleep("own:tiring", jobs, "--games", "1000", *flags) as process:
        os.killpg(process.pid, signal.SIGINT)  # As a terminal does.
        out, err = process.communicate()
    assert (process.returncode, err) == (130, b"")
    games = json.loads(out)["games"] if flags else int(out.splitlines()[-1].split()[1])
    whole = finished("simulate", "own:tiring", "random", *FLAGS, "--games", str(games), *flags)[1]
    if flags:
        assert json.loads(out) == json.loads(whole) | {"partial": True}
    else:
        assert out == whole.replace(b"\n%d games" % games, b"\npartial: %d of 1000 games" % games)


@posix_only
def test_a_terminal_gets_a_bar_or_without_tqdm_a_counter():
    args = ["simulate", "random", "random", *FLAGS]
    assert "game/s" in on_a_terminal([*COMMAND, *args])
    bare = "import sys; sys.modules['tqdm'] = None; from kofferlift._cli import main; main()"
    assert "\r12/12 games" in on_a_terminal([sys.executable, "-c", bare, *args])
