import pickle
import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, islice
from math import inf, log, sqrt
from random import Random
from statistics import mean, stdev

import pytest

from kofferlift import KofferliftError, Rules
from kofferlift.ai import BotError, GreedyBot, RandomBot, compare, tournament
from kofferlift.ai._arena.comparison import SequentialTest
from tools.false_verdicts import false_verdicts, peeking_errs, score_pool

SHORT = Rules(players=2, tips_to_win=1)


def after(scores, players=2, margin=0.01):
    test = SequentialTest(players, margin)
    for score in scores:
        test = test.after(score)
    return test


def test_the_interval_is_the_normal_mixture():
    scores = [Random(n).random() for n in range(50)]
    radius = stdev(scores) * sqrt(250 * log(250 / (200 * 0.05**2))) / 50
    found = after(scores).comparison(seed=1)
    expected = mean(scores), mean(scores) - radius, mean(scores) + radius
    assert (found.estimate, found.low, found.high) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("players", "centre", "spread", "verdict"),
    [
        (2, 0.6, 0.01, "better"),
        (2, 0.4, 0.01, "worse"),
        (4, 0.4, 0.01, "better"),
        (2, 0.505, 0.001, "better"),  # The interval is also within the margin.
        (2, 0.5, 0.001, "even"),
        (4, 0.25, 0, "even"),
        (2, 0.5, 0.01, "undecided"),
        (2, 0.505, 0.005, "undecided"),  # Only the lower end is within the margin.
        (2, 0.495, 0.005, "undecided"),
    ],
)
def test_the_verdict_follows_from_the_interval(players, centre, spread, verdict):
    """After 24 games, the radius is about 1.57 times the spread."""
    scores = list(islice(cycle([centre - spread, centre + spread]), 25))
    assert after(scores[:24], players).comparison(seed=1).verdict == verdict
    stops = [after(scores[:games], players).can_stop() for games in (20, 24, 25)]
    assert stops == [False, verdict != "undecided", False]


@pytest.mark.parametrize("players", [2, 4])
def test_equal_bots_are_called_different_in_at_most_one_run_in_twenty(players):
    pool = score_pool(GreedyBot(), Rules(players=players, tips_to_win=1), games=48, seed=1)
    assert false_verdicts(pool, runs=300, margin=0, max_games=1000, seed=1) <= 15
    # The same scores do mislead someone who keeps looking at the ordinary interval.
    assert sum(peeking_errs(pool, 1000, Random(run)) for run in range(100)) > 25


def test_it_tells_the_stronger_bot_from_either_side():
    better = compare(GreedyBot(), RandomBot(), rules=SHORT, seed=1)
    worse = compare(RandomBot(), GreedyBot(), rules=SHORT, seed=1)
    assert (better.verdict, worse.verdict) == ("better", "worse")
    assert worse.low < worse.estimate < worse.high < 0.5 < better.low
    assert better.games < 100
    twin = pickle.loads(pickle.dumps(better))
    assert (twin, hash(twin), b"_arena" in pickle.dumps(better)) == (better, hash(better), False)


def test_a_bot_is_even_with_itself_within_a_wide_margin():
    found = compare(GreedyBot(), GreedyBot(), rules=SHORT, margin=0.2, seed=1)
    assert (found.verdict, 0.3 <= found.low < 0.5 < found.high <= 0.7) == ("even", True)


def test_the_estimate_is_that_of_the_same_tournament():
    rules, new, old = Rules(players=3, tips_to_win=1), GreedyBot(), RandomBot()
    found = compare(new, old, rules=rules, max_games=5)
    bots = {"new": new, "a": old, "b": old}
    result = tournament(bots, games=5, rules=rules, seed=found.seed, adjust_luck=True)
    assert found.estimate == pytest.approx(result.adjusted["new"][0])
    assert (found.verdict, found.games, found.low, found.high) == ("undecided", 5, -inf, inf)


def test_an_unfinished_game_scores_a_fair_share(monkeypatch):
    monkeypatch.setattr("kofferlift.ai._arena.comparison.DEFAULT_MAX_MOVES", 0)
    assert compare(GreedyBot(), RandomBot()).estimate == 0.5
    found = compare(GreedyBot(), RandomBot(), rules=Rules(players=4))
    assert (found.verdict, found.games, found.estimate) == ("even", 24, 0.25)


def test_an_executor_changes_nothing_and_is_idle_afterwards():
    futures, go = [], threading.Event()

    class Watched(ThreadPoolExecutor):
        def submit(self, *task):
            futures.append(super().submit(*task))
            if len(futures) == 512:
                go.set()
            return futures[-1]

    with Watched(3, initializer=go.wait) as executor:
        found = compare(GreedyBot(), RandomBot(), rules=SHORT, seed=1, executor=executor)
        assert all(future.done() for future in futures)
        assert any(future.cancelled() for future in futures)
    assert found == compare(GreedyBot(), RandomBot(), rules=SHORT, seed=1)


def test_a_failing_bot_is_named():
    with pytest.raises(BotError, match="game 0: the bot 'old' failed as red"):
        compare(RandomBot(), lambda state, rng: None)


@pytest.mark.parametrize(
    ("options", "kind", "message"),
    [
        ({"new": GreedyBot}, TypeError, "new: expected a bot"),
        ({"old": "greedy"}, TypeError, "old: expected a bot"),
        ({"rules": 2}, TypeError, "rules: expected"),
        ({"margin": -0.1}, KofferliftError, "margin: must be 0 to 1"),
        ({"max_games": 0}, KofferliftError, "max_games: must be 1 to"),
        ({"executor": 4}, TypeError, "executor: expected"),
    ],
)
def test_a_wrong_argument_is_named(options, kind, message):
    with pytest.raises(kind, match=message):
        compare(**{"new": RandomBot(), "old": RandomBot()} | options)
