import copy
import gc
import json
import os
import pickle
import signal
import subprocess
import sys
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from random import Random

import pytest

from kofferlift import KofferliftError, Ride, Roll, Rules, apply, legal_moves, new_game
from kofferlift.ai import ProcessBot, RandomBot, compare, tournament
from kofferlift.frontend import view
from tests.ai.arena.programs import PATIENCE, Programs
from tests.cli.support import posix_only, started
from tests.support import EXAMPLES, TWO, needs
from tests.wine import needs_a_process_pool

STATE = apply(new_game(TWO), Roll(3))  # The only legal move is "ride 3".
SHORT = Rules(players=2, tips_to_win=1)


@pytest.fixture
def programs(tmp_path):
    programs = Programs(tmp_path)
    yield programs
    programs.assert_none_left()


def ask(bot):
    return bot(STATE, Random(1))


def in_python(state, rng):
    """Plays as the well-behaved program does."""
    moves = legal_moves(state)
    return moves[rng.getrandbits(32) % len(moves)]


def short(bot, **options):
    return tournament({"bot": bot, "random": RandomBot()}, games=8, rules=SHORT, seed=1, **options)


def test_one_program_gets_each_request_and_its_errors_pass_through(programs, capfd):
    with programs.bot("spy") as bot:
        assert programs.log() == []
        assert [ask(bot), ask(bot)] == [Ride(3)] * 2
    first, *requests, last = programs.log()
    params = {"view": view(STATE), "seed": Random(1).getrandbits(32)}
    assert [json.loads(request) for request in requests] == [
        {"jsonrpc": "2.0", "id": number, "method": "choose", "params": params} for number in (1, 2)
    ]
    assert (first, last) == ("started", "input ended")
    assert capfd.readouterr().err.split() == ["thinking"] * 2


def answer(**fields):
    return json.dumps({"jsonrpc": "2.0", "id": 1} | fields)


@pytest.mark.parametrize(
    ("habit", "message"),
    [
        (["exit"], "exited with status 3 before it answered"),
        pytest.param(["exit and leave a child"], "exited with status 3", marks=posix_only),
        pytest.param(["closes"], "closed its output", marks=posix_only),
        (["flood"], "longer than 65,536 bytes"),
        (["pads", 65_537], "longer than 65,536 bytes"),
        (
            ["says", "hello\x1b[2J"],
            r"answered 'hello\\x1b\[2J', not a JSON object; .* one line.* standard error",
        ),
        (["says", ""], "answered '', not a JSON object"),
        (["says", "\xff\xfe"], "not a JSON object"),
        (["says", "[" * 5000], "not a JSON object"),
        (["says", '"ride 3"'], "not a JSON object"),
        (["says", answer()], "must be a move as text, not None"),
        (["says", answer(result=3)], "must be a move as text, not 3"),
        (["says", answer(result="fly 3")], "'fly 3' is not a move"),
        (["says", answer(result="ride 4")], "'ride 4' is illegal"),
        (["says", answer(result="ride 3", id=2)], "has the id 2, not 1"),
        (["says", answer(result="ride 3", id=True)], "has the id True, not 1"),
        (["says", answer(error={"code": 1, "message": "no\nidea"})], r"an error: 'no\\nidea'"),
    ],
)
def test_a_program_that_fails_is_ended_and_the_next_call_starts_it_again(programs, habit, message):
    bot = programs.bot(*habit)
    for _ in range(2):
        with pytest.raises(KofferliftError, match=message):
            ask(bot)
        programs.assert_none_left()
    assert programs.log().count("started") == 2


def test_an_answer_may_have_a_byte_order_mark_a_windows_line_end_and_a_null_error(programs):
    line = "\xef\xbb\xbf" + answer(result="ride 3", error=None) + "\r"
    with programs.bot("says", line) as bot:
        assert ask(bot) == Ride(3)


def test_an_answer_may_be_as_long_as_the_limit(programs):
    with programs.bot("pads", 65_536) as bot:
        assert ask(bot) == Ride(3)


@pytest.mark.parametrize(
    "habit", ["hang", "deaf", pytest.param("hang with a child", marks=posix_only)]
)
def test_a_program_that_takes_too_long_is_ended(programs, habit):
    bot = programs.bot(habit, timeout=0.25, startup=0.25)
    with pytest.raises(
        KofferliftError, match=r"did not answer within 0\.5 seconds; .* line end.* flush"
    ):
        ask(bot)
    programs.assert_none_left()


def test_a_program_that_never_reads_cannot_block_us_with_a_full_pipe(programs):
    bot = programs.bot("answers without reading", timeout=0.5, startup=PATIENCE)
    with pytest.raises(KofferliftError, match=r"did not answer within 0\.5 seconds$"):
        for _ in range(100_000):
            ask(bot)
    programs.assert_none_left()


def test_only_the_first_answer_of_each_start_gets_the_startup_time(programs):
    with programs.bot("slow start", 0.3, timeout=0.05, startup=PATIENCE) as bot:
        assert ask(bot) == Ride(3)
        bot.close()
        assert ask(bot) == Ride(3)
    with programs.bot("second hangs", timeout=0.05, startup=1000) as bot:
        ask(bot)
        with pytest.raises(KofferliftError, match=r"within 0\.05 seconds"):
            ask(bot)


@posix_only
@pytest.mark.parametrize("habit", ["stays", "child"])
def test_closing_ends_a_program_that_stays_and_its_children(programs, habit):
    with programs.bot(habit) as bot:
        ask(bot)
        assert programs.any_alive()
    programs.assert_none_left()
    assert "input ended" in programs.log()


def test_a_bot_that_is_dropped_ends_its_program_and_its_thread(programs):
    before = set(threading.enumerate())
    ask(programs.bot())
    gc.collect()
    assert programs.log() == ["started", "input ended"]
    for thread in set(threading.enumerate()) - before:
        thread.join(PATIENCE)
        assert not thread.is_alive()


@posix_only
def test_closing_from_another_thread_stops_a_call_that_hangs(programs):
    bot = programs.bot("hang")
    with ThreadPoolExecutor(1) as executor:
        call = executor.submit(ask, bot)
        programs.wait_for("hanging")
        bot.close()
        assert "was ended by signal 9" in str(call.exception())


@posix_only
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_no_process_outlives_its_owner(programs, name):
    code = (
        "import sys, kofferlift.ai as ai; bot = ai.ProcessBot(sys.argv[1:], timeout=1000); "
        "ai.play_game([bot, bot])"
    )
    with started([sys.executable, "-c", code, *programs.command("hang with a child")]) as owner:
        programs.wait_for("hanging")
        assert programs.any_alive()
        owner.send_signal(getattr(signal, name))
        programs.assert_none_left()


def test_threads_take_turns_and_waiting_is_not_timed(programs):
    """The last thread waits 1.5 seconds for its turn, which is longer than the timeout."""
    with programs.bot("slow", 0.05, timeout=1.2, startup=PATIENCE) as bot:
        ask(bot)
        with ThreadPoolExecutor(31) as executor:
            assert list(executor.map(ask, [bot] * 31)) == [Ride(3)] * 31
    assert programs.log().count("started") == 1


def test_copies_share_a_program_and_other_bots_do_not(programs):
    with programs.bot() as bot, programs.bot() as other:
        stored = pickle.dumps(bot)
        ask(bot)
        assert pickle.dumps(bot) == stored
        assert b"_arena" not in stored
        for twin in (pickle.loads(stored), copy.deepcopy(bot), copy.copy(bot)):
            assert (ask(twin), repr(twin)) == (Ride(3), repr(bot))
        assert programs.log().count("started") == 1
        ask(other)
        assert programs.log().count("started") == 2


@needs_a_process_pool
@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
@pytest.mark.parametrize("method", ["spawn", pytest.param("fork", marks=posix_only)])
def test_each_worker_starts_one_program_that_ends_with_it(programs, method):
    with ProcessPoolExecutor(1, get_context(method)) as executor:
        with programs.bot() as bot:
            ask(bot)
            assert short(bot, executor=executor) == short(in_python)
            assert ask(bot) == Ride(3)
        # Our own program saw its input end, although the worker inherited the pipe.
        assert programs.log() == ["started", "started", "input ended"]
    programs.assert_none_left()


@posix_only
def test_a_program_that_hangs_ends_with_a_worker_that_is_killed(programs):
    with ProcessPoolExecutor(1, get_context("spawn")) as executor:
        worker = executor.submit(os.getpid).result()
        executor.submit(programs.bot("hang with a child"), STATE, Random())
        programs.wait_for("hanging")
        os.kill(worker, signal.SIGKILL)
        programs.assert_none_left()


@needs("module:distributed")
def test_it_all_works_on_a_dask_cluster(programs):
    from dask.distributed import Client, LocalCluster

    def round_robin(good, executor=None):
        games, bots = [], {"good": good, "exit": programs.bot("exit"), "random": RandomBot()}
        options = {"forfeit": True, "on_game": games.append, "executor": executor}
        result = tournament(bots, games=6, rules=SHORT, seed=1, **options)
        return result, [(game.record, game.failures) for game in games]

    options = {"rules": SHORT, "seed": 1, "max_games": 4}
    with (
        LocalCluster(n_workers=1, threads_per_worker=2, dashboard_address=None) as cluster,
        Client(cluster) as client,
    ):
        bot, executor = programs.bot(), client.get_executor()
        compared = compare(bot, RandomBot(), executor=executor, **options)
        assert compared == compare(in_python, RandomBot(), **options)
        assert programs.log() == ["started"]
        assert round_robin(bot, executor) == round_robin(in_python)
        assert compare(bot, RandomBot(), rules=SHORT, margin=1, executor=executor).games < 100
    programs.assert_none_left()


def test_a_missing_program_is_named(tmp_path):
    with pytest.raises(KofferliftError, match=r"cannot start .*missing"):
        ask(ProcessBot([tmp_path / "missing"]))


def test_a_state_without_a_decision_starts_no_program(programs):
    with pytest.raises(KofferliftError, match="the die moves next"):
        programs.bot()(new_game(), Random())
    assert programs.log() == []


@pytest.mark.parametrize(
    ("command", "options", "kind", "message"),
    [
        ("node bot.mjs", {}, TypeError, "command: expected a list of words.*shlex.split"),
        (Path("bot"), {}, TypeError, "command: expected a list"),
        (["node", 1], {}, TypeError, "command: expected a str or a path"),
        ([], {}, KofferliftError, "command: must begin with the name of a program"),
        (["a\0"], {}, KofferliftError, "command: .* null character"),
        (["a"], {"timeout": 0}, KofferliftError, "timeout: must be more than 0"),
        (["a"], {"timeout": float("nan")}, KofferliftError, "timeout: must be 0 to"),
        (["a"], {"timeout": "1"}, TypeError, "timeout: expected a number"),
        (["a"], {"startup": True}, TypeError, "startup: expected a number"),
        (["a"], {"startup": -1}, KofferliftError, "startup: must be 0 to"),
    ],
)
def test_a_wrong_argument_is_named(command, options, kind, message):
    with pytest.raises(kind, match=message):
        ProcessBot(command, **options)


@needs("node")
def test_the_javascript_example_beats_random_moves_repeats_and_exits():
    command = ["node", EXAMPLES / "bot.mjs"]
    with ProcessBot(command, timeout=PATIENCE) as bot:
        result = tournament({"js": bot, "random": RandomBot()}, games=10, seed=1)
        assert result.intervals["js"][0] > 0.5
        assert result.replay(3) == result.replay(3)
    assert subprocess.run(command, input=b"", timeout=PATIENCE, check=False).returncode == 0
