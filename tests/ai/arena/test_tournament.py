import copy
import gc
import pickle
import sys
import tracemalloc
from collections import Counter
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from itertools import permutations
from multiprocessing import get_context

import pytest

from kofferlift import KofferliftError, Pass, Roll, Rules, legal_moves, new_game, position
from kofferlift.ai import BotError, GreedyBot, RandomBot, play_game, tournament
from kofferlift.ai._arena.results import wilson
from kofferlift.formats import read_record, write_record
from tests.support import RED, THREE, TWO, needs
from tests.wine import needs_a_process_pool

BOTS = {"a": RandomBot(), "b": RandomBot(), "c": RandomBot()}
SHORT = Rules(players=3, tips_to_win=1)


def rolls(record):
    return [move for move in record.moves if isinstance(move, Roll)]


def short(bots=BOTS, **options):
    return tournament(bots, **{"games": 60, "rules": SHORT, "seed": 1} | options)


def from_start(**options):
    return play_game(BOTS.values(), **{"start": new_game(THREE)} | options)


def crash(state, rng):
    return 1 / 0


def test_a_game_has_one_bot_a_seat_who_is_asked_only_for_its_decisions():
    asked = set()

    def spy(state, rng):
        asked.add((state.to_move, state.is_chance))
        return RandomBot()(state, rng)

    record = play_game([RandomBot(), spy, RandomBot()], first=RED, seed=1)
    assert (record.start.rules, record.start.turn) == (Rules(players=3), RED)
    assert (record.end.is_over, asked) == (True, {(RED, False)})


def test_a_game_without_a_seed_can_still_be_repeated():
    record = play_game([RandomBot()] * 2)
    assert play_game([RandomBot()] * 2, seed=int(record.tags["seed"])) == record
    assert play_game([RandomBot()] * 2).moves != record.moves


def test_a_game_goes_on_from_a_given_position():
    """Red has the suitcase for the last tip aboard, and can ride down."""
    counts = {"tips": {"red": 4}, "delivered": {"red": 4}}
    start = position(TWO, lift=1, cargo="R", turn=RED, pips=5, **counts)
    record = play_game([RandomBot(), GreedyBot()], start=start, first="blue")
    assert (record.start, list(map(str, record.moves))) == (start, ["ride 0"])
    assert record.end.winner is RED
    assert play_game([RandomBot()] * 2, start=record.end).moves == ()


def test_a_seed_gives_the_same_game_from_a_start_as_from_its_rules():
    bots = [RandomBot()] * 3
    from_rules = play_game(bots, rules=SHORT, first=RED, seed=1)
    assert play_game(bots, start=new_game(SHORT, first=RED), seed=1) == from_rules


def test_the_dice_do_not_depend_on_the_bots():
    one, other = (rolls(play_game([bot] * 2, seed=1)) for bot in (RandomBot(), GreedyBot()))
    assert one[:50] == other[:50] != rolls(play_game([RandomBot()] * 2, seed=-1))[:50]


def test_at_the_limit_a_game_is_unfinished_never_won():
    record = play_game([RandomBot()] * 2, seed=1, max_moves=7)
    assert (len(record.moves), record.end.winner) == (7, None)
    result = short(max_moves=7)
    assert (result.wins, result.unfinished) == ({"a": 0, "b": 0, "c": 0}, 60)


def test_no_game_repeats_and_each_can_be_replayed():
    result = short()
    records = [result.replay(number) for number in range(60)]
    assert Counter(record.tags[str(record.end.winner)] for record in records) == result.wins
    assert len({record.moves for record in [*records, short(seed=2).replay(0)]}) == 61
    assert read_record(write_record(records[0])) == records[0]
    with pytest.raises(KofferliftError, match="number: must be 0 to 59, not 60"):
        result.replay(60)


def orders(names, games):
    result = tournament(dict.fromkeys(names, RandomBot()), games=games, max_moves=0)
    records = map(result.replay, range(games))
    return ["".join(record.tags[str(seat)] for seat in result.rules.seats) for record in records]


@pytest.mark.parametrize("names", ["ab", "abc", "abcd"])
def test_the_bots_go_through_every_order_one_rotation_at_a_time(names):
    every, seats = sorted(map("".join, permutations(names))), len(names)
    seen = orders(names, 2 * len(every))
    assert (seen[0], sorted(seen[: len(every)])) == (names, every)
    assert seen[: len(every)] == seen[len(every) :]
    for number, order in enumerate(seen):
        first, shift = seen[number - number % seats], number % seats
        assert order == first[shift:] + first[:shift]


def test_a_result_survives_a_pickle_and_a_copy_is_apart_from_it():
    result = short(games=6, adjust_luck=True)
    for twin in (pickle.loads(pickle.dumps(result)), copy.deepcopy(result)):
        assert (twin, twin.replay(4)) == (result, result.replay(4))
        twin.wins.clear()
        assert result.wins
    assert b"_schedule" not in pickle.dumps(result)  # That module is free to move.


@pytest.mark.parametrize(
    "make",
    [
        lambda: ThreadPoolExecutor(3),
        pytest.param(
            lambda: ProcessPoolExecutor(2, get_context("spawn")), marks=needs_a_process_pool
        ),
    ],
)
def test_the_result_is_the_same_on_any_executor(make):
    with make() as executor:
        assert short(games=1100, executor=executor) == short(games=1100)
        # Two games a task, against one without an executor: sums of floats would differ.
        options = {"games": 1100, "max_moves": 1, "adjust_luck": True}
        assert short(executor=executor, **options) == short(**options)


@needs("module:distributed")
def test_the_result_is_the_same_on_a_dask_cluster():
    from dask.distributed import Client, LocalCluster

    with (
        LocalCluster(n_workers=2, threads_per_worker=1, dashboard_address=None) as cluster,
        Client(cluster) as client,
    ):
        assert short(executor=client.get_executor()) == short()
        with pytest.raises(BotError, match="game 0: the bot 'b'"):
            short(BOTS | {"b": crash}, executor=client.get_executor())


@pytest.mark.parametrize(
    ("bot", "cause"),
    [
        (crash, "ZeroDivisionError"),
        (lambda state, rng: sys.exit(0), "SystemExit"),
        (lambda state, rng: Pass(), "'pass' is illegal"),
        (lambda state, rng: str(legal_moves(state)[0]), "expected a Move"),
    ],
)
def test_a_failing_bot_gives_its_name_and_the_record_so_far(bot, cause):
    with pytest.raises(BotError, match=f"^game 0: the bot 'b' failed as red, .*{cause}") as caught:
        short(BOTS | {"b": bot})
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.bot, error.record.end.to_move, str(error)) == ("b", RED, str(caught.value))
    assert f"at move {len(error.record.moves) + 1}:" in str(error)


class AtOnce(Executor):
    def submit(self, function, *args):
        future = Future()
        future.set_result(function(*args))
        return future


@pytest.mark.parametrize("executor", [None, AtOnce()])
def test_memory_does_not_grow_with_the_number_of_games(executor):
    def peak(games):
        gc.collect()  # Empties Python's free lists. Both runs are long enough to fill them again.
        tracemalloc.start()
        try:
            short(games=games, max_moves=2, executor=executor)
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(6000) < peak(2400) + 50_000


def test_the_intervals_are_wilsons():
    # From the formula, with z = 1.96.
    assert wilson(50, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert wilson(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)
    assert wilson(10, 10) == pytest.approx((0.7225, 1), abs=1e-4)
    result = short()
    assert result.intervals["a"] == wilson(result.wins["a"], 60)


def test_progress_shows_a_bar(capsys):
    short(progress=True)
    assert "60/60" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("call", "kind", "message"),
    [
        (lambda: play_game([RandomBot()]), KofferliftError, "a game needs 2 to 4, not 1"),
        (lambda: play_game([RandomBot] * 2), TypeError, "call the class to make one"),
        (lambda: play_game(["greedy"] * 2), TypeError, "expected a bot"),
        (lambda: short(rules=Rules()), KofferliftError, "the rules have 4 seats, not 3"),
        (lambda: short([RandomBot()] * 3), TypeError, "a mapping from names to bots"),
        (lambda: short(games=0), KofferliftError, "games: must be 1 to"),
        (lambda: short(executor=4), TypeError, "executor: expected"),
        (lambda: short(adjust_luck="no"), TypeError, "adjust_luck: expected True or False"),
        (lambda: from_start(rules=THREE), KofferliftError, "rules: leave it out"),
        (lambda: from_start(first="red"), KofferliftError, "first: leave it out"),
        (lambda: from_start(start=new_game()), KofferliftError, "the rules have 4 seats, not 3"),
        (lambda: from_start(start=THREE), TypeError, "start: expected a State"),
    ],
)
def test_a_wrong_argument_says_what_to_do(call, kind, message):
    with pytest.raises(kind, match=message):
        call()
