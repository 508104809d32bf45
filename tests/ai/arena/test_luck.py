"""`tournament(adjust_luck=True)`."""

from math import inf, sqrt
from random import Random
from statistics import mean, stdev

import pytest

from kofferlift import Phase, Roll, Rules, apply, legal_moves, position
from kofferlift.ai import GreedyBot, RandomBot, SearchBot, analyse, tournament
from kofferlift.ai._arena.luck import luck
from kofferlift.ai._evaluation import Lookahead
from tests.support import THREE

QUICK = Rules(players=2, tips_to_win=1, must_take_own=True, auto_express=True)


def low_rider(state, rng):
    return legal_moves(state)[0 if state.cargo else -1]


UNEVEN = {"low": low_rider, "random": RandomBot()}


def bad_luck_of(state, roll, *_):
    """Luck by an evaluation that is quick and wrong: it sees only the pips, and likes many."""
    worth = {face: (apply(state, face).pips or 0) / 50 for face in legal_moves(state)}
    gift = worth[roll] - sum(worth.values()) / 6
    return [gift if seat is state.turn else -gift for seat in state.rules.seats]


def test_it_changes_no_game_and_is_off_by_default():
    plain, adjusted = (
        tournament(UNEVEN, games=6, rules=QUICK, seed=1, **options)
        for options in ({}, {"adjust_luck": True})
    )
    adjusted.adjusted.clear()  # The caller's own copy.
    assert (plain.adjusted, list(adjusted.adjusted)) == (None, list(UNEVEN))
    assert (plain.wins, plain.replay(5)) == (adjusted.wins, adjusted.replay(5))


def worth(record, state, face):
    """The chances after a face: by a `GreedyBot`'s own answer, or else by the best plan."""
    state = apply(state, face)
    while state.phase not in (Phase.ROLL, Phase.RESTOCK, Phase.OVER):
        if record.tags[str(state.to_move)] == "greedy":
            state = apply(state, GreedyBot()(state, Random()))
        else:
            state = analyse(state, rolls=0)[0].end
    return Lookahead().at_end(state, 0)


def score(record, name):
    """The definition: the win, less what each face gave against the mean of the six."""
    state = record.start
    [seat] = [seat for seat in state.rules.seats if record.tags[str(seat)] == name]
    total = float(record.end.winner is seat)
    for move in record.moves:
        if isinstance(move, Roll):
            total += mean(worth(record, state, face)[seat] for face in legal_moves(state))
            total -= worth(record, state, move)[seat]
        state = apply(state, move)
    return total


def test_it_gives_the_mean_score_and_its_normal_interval_unfinished_games_included():
    bots = {"greedy": GreedyBot(), **UNEVEN}
    rules = Rules(players=3, tips_to_win=1)
    result = tournament(bots, games=8, rules=rules, seed=1, max_moves=62, adjust_luck=True)
    assert 0 < result.unfinished < 8
    for name in bots:
        scores = [score(result.replay(number), name) for number in range(8)]
        middle, reach = mean(scores), 1.96 * stdev(scores) / sqrt(8)
        expected = middle, middle - reach, middle + reach
        assert result.adjusted[name] == pytest.approx(expected, abs=1e-4)


def test_it_is_not_clipped_and_one_game_leaves_the_interval_open():
    result = tournament(UNEVEN, games=1, seed=1, max_moves=20, adjust_luck=True)
    worse, better = sorted(result.adjusted.values())
    assert worse[0] < 0 < better[0]
    assert worse[1:] == better[1:] == (-inf, inf)


def every_game(state, rolls):
    """The moves of each way in which so many rolls can fall, all equally likely."""
    if not rolls:
        yield []
        return
    for move in legal_moves(state) if state.is_chance else [low_rider(state, None)]:
        for rest in every_game(apply(state, move), rolls - state.is_chance):
            yield [move, *rest]


@pytest.mark.parametrize("bot", [low_rider, GreedyBot()])
def test_over_all_dice_luck_adds_up_to_nothing(bot):
    """Also where the bot is not the one that played."""
    start = position(THREE, lift=4, cargo="BR", delivered={"blue": 4})
    games = [luck(start, moves, [bot] * 3) for moves in every_game(start, 2)]
    assert len(games) == 36
    for seat in zip(*games, strict=True):
        assert abs(mean(seat)) < 1e-12 < stdev(seat)


def test_even_with_a_bad_evaluation_it_is_unbiased_and_its_intervals_cover(monkeypatch):
    monkeypatch.setattr("kofferlift.ai._arena.luck.luck_of", bad_luck_of)
    truth = tournament(UNEVEN, games=4000, rules=QUICK, seed=0).wins["low"] / 4000
    assert 0.2 < truth < 0.45  # Between equals, a bias would cancel out.
    runs = [
        tournament(UNEVEN, games=20, rules=QUICK, seed=seed, adjust_luck=True).adjusted["low"]
        for seed in range(1, 201)
    ]
    # Each bound is three standard deviations. The normal interval of 20 games covers 93.5%.
    assert mean(estimate for estimate, _, _ in runs) == pytest.approx(truth, abs=0.04)
    assert 0.88 < mean(low < truth < high for _, low, high in runs) < 0.99


def test_a_bot_of_the_user_is_asked_for_its_real_moves_only():
    asked = []

    def listener(state, rng):
        asked.append(state)
        return low_rider(state, rng)

    bots = {"listener": listener, "greedy": GreedyBot()}
    tournament(bots, games=2, rules=QUICK, seed=1)
    plain, asked[:] = asked.copy(), []
    tournament(bots, games=2, rules=QUICK, seed=1, adjust_luck=True)
    assert asked == plain != []


def test_between_two_good_bots_it_narrows_the_interval_fivefold():
    bots = {"search": SearchBot(), "greedy": GreedyBot()}
    result = tournament(bots, games=60, seed=1, adjust_luck=True)
    (raw_low, raw_high), (_, low, high) = result.intervals["search"], result.adjusted["search"]
    assert 5 * (high - low) < raw_high - raw_low
