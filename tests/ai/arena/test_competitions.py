"""Round robins, forfeits and `on_game`."""

import copy
import pickle
import sys
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from itertools import count, permutations
from multiprocessing import get_context
from statistics import mean

import pytest

from kofferlift import KofferliftError, Pass, Rules, legal_moves
from kofferlift.ai import BotError, GreedyBot, RandomBot, TournamentResult, play_game, tournament
from kofferlift.ai._arena.luck import luck
from kofferlift.ai._arena.results import wilson
from kofferlift.ai._internal import result_so_far
from kofferlift.frontend import Match
from tests.support import BLUE, RED
from tests.wine import needs_a_process_pool


def crash(state, rng):
    return 1 / 0


def run(bots, players, games, **options):
    """The result and the games of a tournament. A name stands for a random bot."""
    bots = dict.fromkeys(bots, RandomBot()) if isinstance(bots, str) else bots
    rules, seen = Rules(players=players, tips_to_win=1), []
    options = {"seed": 1, "on_game": seen.append} | options
    return tournament(bots, games=games, rules=rules, **options), seen


def seating(game):
    return tuple(game.record.tags[str(seat)] for seat in game.record.start.rules.seats)


@pytest.mark.parametrize(("names", "players"), [("abc", 2), ("abcde", 3), ("abcdef", 4)])
def test_every_group_plays_in_every_order_and_then_the_cycle_repeats(names, players):
    every = list(permutations(names, players))
    result, games = run(names, players, 2 * len(every), max_moves=0)
    seen = [seating(game) for game in games]
    assert sorted(seen[: len(every)]) == every
    assert seen[len(every) :] == seen[: len(every)]
    assert result.played == dict.fromkeys(names, 2 * sum("a" in order for order in every))


def test_a_round_robin_must_be_complete_and_must_say_how_many_seats_there_are():
    with pytest.raises(KofferliftError, match="games: must be a multiple of 20, not 30") as caught:
        run("abcde", 2, 30)
    assert caught.value.field == "games"
    with pytest.raises(KofferliftError, match=r"not 5; for a round robin, pass rules"):
        tournament(dict.fromkeys("abcde", RandomBot()), games=20)
    with pytest.raises(KofferliftError, match="the rules have 2 seats, not 3"):
        play_game([RandomBot()] * 3, rules=Rules(players=2))


def test_a_bots_figures_are_over_the_games_that_it_played():
    result, games = run("abcd", 2, 12, adjust_luck=True)
    scores = []
    for game in games:
        assert result.replay(game.number) == game.record
        if "a" in seating(game):
            record, seat = game.record, seating(game).index("a")
            own_luck = luck(record.start, record.moves, [RandomBot()] * 2)[seat]
            scores.append((record.end.winner == seat) - own_luck)
    assert Counter(seating(game)[game.record.end.winner] for game in games) == Counter(result.wins)
    assert (len(scores), result.intervals["a"]) == (6, wilson(result.wins["a"], 6))
    assert result.adjusted["a"][0] == pytest.approx(mean(scores))


def test_a_partial_result_leaves_out_the_bots_that_have_not_played():
    def interrupt(game):
        if game.number == 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt) as caught:
        run("abc", 2, 6, on_game=interrupt, adjust_luck=True)
    result = result_so_far(caught.value)
    assert (result.games, result.played) == (2, {"a": 2, "b": 2, "c": 0})
    assert list(result.intervals) == list(result.adjusted) == ["a", "b"]


@pytest.mark.parametrize("bot", [crash, lambda *_: sys.exit(), lambda *_: Pass(), lambda *_: None])
def test_the_last_seat_that_has_not_failed_wins_at_once(bot):
    result, games = run({"good": RandomBot(), "bad": bot}, 2, 2, forfeit=True)
    assert (result.wins, result.forfeits) == ({"good": 2, "bad": 0}, {"good": 0, "bad": 2})
    assert result.unfinished == 0
    for game, good, bad in zip(games, (BLUE, RED), (RED, BLUE), strict=True):
        assert (list(game.failures), game.record.end.to_move) == ([bad], bad)
        assert game.failures[bad].startswith(f"the bot 'bad' failed as {bad}")
        match = Match(game.record)
        assert (match.stop_reason, match.winner) == ("forfeit", good)
        assert result.replay(game.number) == game.record


def test_a_random_bot_plays_on_for_a_failed_seat_but_cannot_win():
    calls = count()
    bots = {"a": RandomBot(), "b": RandomBot(), "bad": lambda *_: next(calls)}
    result, games = run(bots, 3, 30, forfeit=True)
    winners = Counter(seating(game)[game.record.end.winner] for game in games)
    assert result.wins == {"a": winners["a"], "b": winners["b"], "bad": 0}
    assert result.unfinished == winners["bad"] > 0
    assert result.forfeits["bad"] == next(calls) == 30  # It is not asked again in the same game.
    assert not any("match stopped" in game.record.tags for game in games)


def test_two_failures_at_three_seats_leave_one_winner():
    result, games = run({"x": crash, "y": crash, "good": RandomBot()}, 3, 6, forfeit=True)
    assert (result.wins["good"], result.forfeits) == (6, {"x": 6, "y": 6, "good": 0})
    assert {len(game.failures) for game in games} == {2}


def test_forfeits_change_no_game_without_a_failure_and_do_not_swallow_ctrl_c():
    def interrupted(state, rng):
        raise KeyboardInterrupt

    assert run("abc", 3, 6, forfeit=True)[0] == run("abc", 3, 6, on_game=None)[0]
    with pytest.raises(KeyboardInterrupt):
        run({"a": interrupted, "b": RandomBot()}, 2, 2, forfeit=True)


def test_each_seat_is_charged_its_own_thinking_time(monkeypatch):
    clock = [0]

    def thinking(seconds):
        def bot(state, rng):
            clock[0] += seconds
            return legal_moves(state)[0]

        return bot

    def slow_crash(state, rng):
        clock[0] += 7
        raise ValueError

    monkeypatch.setattr("kofferlift.ai._arena.running.perf_counter", lambda: clock[0])
    before, (first,) = clock[0], run({"a": thinking(1), "b": thinking(0)}, 2, 1, max_moves=40)[1]
    assert first.seconds == (clock[0] - before, 0) != (0, 0)
    _, games = run({"a": thinking(0), "b": slow_crash}, 2, 2, forfeit=True)
    assert [game.seconds for game in games] == [(0, 7), (7, 0)]


def test_on_game_keeps_the_games_of_a_bot_that_does_not_repeat():
    calls = count()

    def drifting(state, rng):
        moves = legal_moves(state)
        return moves[next(calls) // 7 % len(moves)]

    result, games = run({"a": drifting, "b": RandomBot()}, 2, 4)
    assert Counter(seating(game)[game.record.end.winner] for game in games) == Counter(result.wins)
    assert [result.replay(game.number) for game in games] != [game.record for game in games]


def slow_as_blue(state, rng):
    time.sleep(0.001 * (state.to_move is BLUE))
    return RandomBot()(state, rng)


@pytest.mark.parametrize(
    "make",
    [
        lambda: ThreadPoolExecutor(3),
        pytest.param(
            lambda: ProcessPoolExecutor(2, get_context("spawn")), marks=needs_a_process_pool
        ),
    ],
)
def test_any_executor_gives_the_same_games_in_order(make):
    def outcome(**options):
        bots = {"slow": slow_as_blue, "greedy": GreedyBot(), "crash": crash}
        result, games = run(bots, 2, 12, forfeit=True, adjust_luck=True, **options)
        return result, [(game.number, game.record, game.failures) for game in games]

    with make() as executor:
        assert outcome(executor=executor) == outcome()


def test_on_game_gets_every_game_before_a_failure():
    """Without `on_game`, a task would hold five games, and fail as a whole with game 2."""
    seen, bots = [], {"a": RandomBot(), "b": RandomBot(), "crash": crash}
    with ThreadPoolExecutor(1) as executor, pytest.raises(BotError, match=r"^game 2: "):
        run(bots, 2, 3000, executor=executor, on_game=seen.append)
    assert [game.number for game in seen] == [0, 1]


def test_a_played_game_is_a_value():
    _, (game,) = run({"a": RandomBot(), "b": crash}, 2, 1, forfeit=True)
    assert b"_arena" not in pickle.dumps(game)
    for twin in (pickle.loads(pickle.dumps(game)), copy.deepcopy(game)):
        assert (twin, hash(twin)) == (game, hash(game))
        twin.failures.clear()
        assert game.failures


def test_a_result_stored_without_the_new_fields_has_every_bot_in_every_game():
    result, _ = run("ab", 2, 4)
    stored = result.__reduce__()[0].keywords
    del stored["played"], stored["forfeits"]
    old = TournamentResult(**stored)
    assert (old.played, old.forfeits) == ({"a": 4, "b": 4}, {"a": 0, "b": 0})
    assert old == result


def test_a_failure_names_the_users_file_and_line_even_from_inside_a_library():
    def empty_choice(state, rng):
        return rng.choice([])

    for bot in (crash, empty_choice):
        with pytest.raises(BotError) as caught:
            play_game([bot, bot])
        assert str(caught.value).endswith(f"({__file__}, line {bot.__code__.co_firstlineno + 1})")
        assert isinstance(caught.value.__cause__, ZeroDivisionError | IndexError)


@pytest.mark.parametrize("option", [{"forfeit": "no"}, {"on_game": []}])
def test_a_wrong_argument_is_named(option):
    with pytest.raises(TypeError, match=f"^{next(iter(option))}: expected"):
        run("ab", 2, 2, **option)
