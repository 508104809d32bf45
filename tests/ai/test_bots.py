import ast
import math
import pickle
from decimal import Decimal, localcontext
from fractions import Fraction
from random import Random

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import kofferlift
from kofferlift import (
    Express,
    KofferliftError,
    Phase,
    Ride,
    Rules,
    legal_moves,
    new_game,
    position,
    testing,
)
from kofferlift.ai import (
    BOTS,
    CasualBot,
    GreedyBot,
    RandomBot,
    SearchBot,
    analyse,
    play_game,
    tournament,
)
from kofferlift.ai._evaluation import lookahead
from kofferlift.ai._greedy import bot as greedy
from kofferlift.ai._greedy import evaluation
from tests.support import BLUE, RED, THREE, TWO, moves
from tools.project import ROOT

THINKERS = [CasualBot(0), CasualBot(0.7), GreedyBot(), SearchBot(nodes=300)]
EVERY_KIND = [RandomBot(), *THINKERS]
DECISIONS = set(Phase) - {Phase.ROLL, Phase.OVER}
FLAGS = [field.name for field in attrs.fields(Rules) if isinstance(field.default, bool)]


def picks(bot, state):
    return {bot(state, Random(seed)) for seed in range(30)}


@pytest.mark.parametrize("bot", EVERY_KIND, ids=repr)
@given(testing.valid_states(phases=DECISIONS), st.integers())
@settings(max_examples=settings().max_examples // 2)
def test_a_bot_has_a_legal_move_anywhere_and_repeats_it(bot, state, seed):
    move = bot(state, Random(seed))
    assert move in legal_moves(state)
    assert pickle.loads(pickle.dumps(bot))(state, Random(seed)) == move


@pytest.mark.parametrize("bot", THINKERS, ids=repr)
@given(testing.rules(tips_to_win=st.integers(1, 3)), st.integers(0, 99))
@settings(max_examples=10)
def test_self_play_never_stalls(bot, rules, seed):
    assert play_game([bot] * rules.players, rules=rules, seed=seed, max_moves=3000).end.is_over


@pytest.mark.parametrize("bot", [CasualBot(0), GreedyBot(), SearchBot(nodes=1)], ids=repr)
@pytest.mark.parametrize(
    "options",
    [
        {"players": 2, "bonus_floors": range(1, 11), "tips_to_win": 100},
        {"players": 3, "bonus_floors": range(1, 11), **dict.fromkeys(FLAGS, True)},
        {"players": 4, "bonus_floors": []},
    ],
)
def test_self_play_keeps_earning_tips_under_odd_options(bot, options):
    rules = Rules(**options)
    end = play_game([bot] * rules.players, rules=rules, seed=1, max_moves=2000).end
    assert end.is_over or sum(end.tips) >= 20


@pytest.mark.parametrize("bonus_floors", [[], range(1, 11)])
def test_the_search_does_not_stall_on_an_evaluation_that_would(monkeypatch, bonus_floors):
    def shy(state):  # It costs everyone to have a suitcase aboard, and pays to hold the die.
        blue = 0.5 + 0.01 * (state.turn is BLUE) - 0.1 * state.cargo.count(BLUE)
        blue += 0.1 * state.cargo.count(RED)
        return blue, 1 - blue

    def best_plan(state, rng):
        return analyse(state, rolls=0)[0].moves[0]

    monkeypatch.setattr(lookahead, "estimate", shy)
    rules = Rules(players=2, bonus_floors=bonus_floors)
    ends = [
        play_game([bot] * 2, rules=rules, seed=1, max_moves=60).end
        for bot in (best_plan, SearchBot(nodes=1))
    ]
    assert [end.floors == new_game(rules).floors for end in ends] == [True, False]


@pytest.mark.parametrize("seat", [BLUE, RED])
def test_the_search_plays_on_sensibly_when_the_game_is_as_good_as_decided(seat):
    start = position(Rules(players=2, tips_to_win=100), tips={seat: 80})
    end = play_game([SearchBot(nodes=1)] * 2, start=start, seed=1, max_moves=600).end
    assert min(now - before for now, before in zip(end.tips, start.tips, strict=True)) >= 5


@pytest.mark.parametrize("bot", THINKERS, ids=repr)
@pytest.mark.parametrize("goal", [5, 100])
def test_a_bot_takes_a_win_however_far_ahead_it_is(bot, goal):
    state = position(
        Rules(players=3, tips_to_win=goal),
        lift=2,
        cargo="B",
        delivered={BLUE: 4},
        tips={BLUE: goal - 1},
        phase="ride",
        pips=2,
    )
    assert picks(bot, state) == {Ride(0)}


@pytest.mark.parametrize("bot", THINKERS, ids=repr)
def test_a_bot_does_not_deliver_anothers_winning_suitcase(bot):
    state = position(
        THREE, lift=2, cargo="BBR", delivered={RED: 4}, tips={RED: 4}, phase="ride", pips=2
    )
    assert picks(bot, state) == {Ride(4)}


@pytest.mark.parametrize("bot", THINKERS, ids=repr)
def test_a_bot_takes_the_express_ride_to_win(bot):
    state = position(
        THREE, lift=9, cargo="BBB", delivered={BLUE: 2}, tips={BLUE: 4}, phase="express"
    )
    assert picks(bot, state) == {Express()}


@pytest.mark.parametrize("players", [2, 3, 4])
def test_greedy_beats_random(players):
    others = {f"random {n}": RandomBot() for n in range(1, players)}
    assert tournament({"greedy": GreedyBot(), **others}, games=24, seed=1).wins["greedy"] == 24


@pytest.mark.parametrize("way", [0, math.inf])
def test_greedy_plays_alike_where_exp_rounds_otherwise(monkeypatch, way):
    def game():  # In this one, a choice hangs on the last bit.
        return play_game([GreedyBot()] * 4, seed=20).moves

    def other_exp(power):  # Off in the last bit, for about every other argument.
        return math.nextafter(math.exp(power), way) if hash(power) % 7 < 4 else math.exp(power)

    here = game()
    monkeypatch.setattr(greedy, "chances", lambda s, exp=other_exp: evaluation.chances(s, exp))
    assert game() == here


def test_the_exact_exp_ignores_the_programs_decimal_context():
    with localcontext(prec=2):
        assert evaluation.exact_exp.__wrapped__(1.0) == math.e


def test_the_search_beats_greedy():
    bots = {"search": SearchBot(nodes=1), "greedy": GreedyBot()}
    _, low, _ = tournament(bots, games=40, seed=1, adjust_luck=True).adjusted["search"]
    assert low > 0.5


@given(testing.valid_states(phases=DECISIONS).filter(lambda state: state.cargo))
@settings(max_examples=40)
def test_with_no_nodes_to_spare_the_search_plays_the_best_plan(state):
    assert SearchBot(nodes=1)(state, Random()) == analyse(state, rolls=0)[0].moves[0]


def test_the_weakest_casual_bot_beats_random_nine_times_in_ten():
    bots = {"casual": CasualBot(0), "random": RandomBot()}
    assert tournament(bots, games=100, seed=1).wins["casual"] >= 90


@pytest.mark.parametrize(("weaker", "stronger"), [(0, 0.4), (0.4, 1)])
def test_more_strength_wins_more(weaker, stronger):
    bots = {"weaker": CasualBot(weaker), "stronger": CasualBot(stronger)}
    assert tournament(bots, games=30, seed=1).wins["stronger"] >= 22


@pytest.mark.parametrize(
    ("fields", "sensible"),
    [
        ({"floors": {4: "BR"}, "phase": "load"}, "load blue"),
        ({"floors": {4: "RY"}, "phase": "load"}, "load red, load yellow"),
        ({"floors": {4: "BR"}, "cargo": "BRY", "phase": "load"}, "swap red blue, swap yellow blue"),
        ({"floors": {4: "R"}, "cargo": "BRY", "phase": "load"}, "swap red red, swap yellow red"),
        ({"phase": "bonus"}, "again"),
        ({"pips": 1}, "ride 3, ride 5"),
    ],
)
def test_a_casual_bot_errs_but_is_never_silly(fields, sensible):
    assert picks(CasualBot(0), position(THREE, lift=4, **fields)) == set(moves(sensible))


def test_a_casual_bot_sees_a_win_that_takes_several_moves():
    floors = {2: "R", 8: "BR"}
    state = position(TWO, floors=floors, lift=5, cargo="BB", delivered=[2, 0], tips=[4, 0], pips=3)
    assert picks(CasualBot(0), state) == {Ride(8)}


@pytest.mark.parametrize("strength", [Fraction(1, 2), Decimal("0.5"), 0.5])
def test_a_strength_is_any_real_number(strength):
    assert repr(CasualBot(strength)) == "CasualBot(strength=0.5)"


@pytest.mark.parametrize("strength", [-0.1, 2, math.nan, math.inf, 10**400, Decimal("sNaN")])
def test_a_strength_out_of_range_is_refused(strength):
    with pytest.raises(KofferliftError, match="strength: must be 0 to 1, not "):
        CasualBot(strength)


@pytest.mark.parametrize("strength", ["0.5", True, None, RED, 1j])
def test_a_strength_that_is_no_number_is_refused(strength):
    with pytest.raises(TypeError, match="strength: expected a number"):
        CasualBot(strength)


def test_the_bots_by_name_are_read_only():
    assert list(BOTS)[:6] == ["random", "easy", "medium", "hard", "greedy", "search"]
    assert BOTS["hard"] == BOTS["search"] == SearchBot()
    assert BOTS["easy"].strength < BOTS["medium"].strength
    with pytest.raises(TypeError):
        BOTS["mine"] = RandomBot()


def test_the_searchs_effort_follows_its_nodes(monkeypatch):
    state = position(THREE, floors={4: "BRY"}, lift=4, cargo="BRY", phase="load")
    monkeypatch.setattr(lookahead, "estimate", lambda state: (0.5, 0.25, 0.25))  # All stay close.

    def tried(nodes):
        calls = []
        monkeypatch.setattr(lookahead, "apply", lambda *a: calls.append(a) or kofferlift.apply(*a))
        SearchBot(nodes=nodes)(state, Random())
        return len(calls)

    assert tried(1) < tried(2000) < tried(50_000) < 100_000
    with pytest.raises(KofferliftError, match="nodes: must be 1 to"):
        SearchBot(nodes=0)


@pytest.mark.parametrize("bot", EVERY_KIND, ids=repr)
def test_a_bot_neither_rolls_nor_plays_on_after_the_end(bot):
    with pytest.raises(KofferliftError, match="the die moves next") as caught:
        bot(new_game(Rules()), Random())
    assert caught.value.field == "state"
    with pytest.raises(KofferliftError, match="the game is over"):
        bot(position(THREE, tips={RED: 5}, delivered={RED: 5}, phase="over"), Random())


@pytest.mark.parametrize(
    "name",
    [
        "bot_protocol",
        "bots",
        "greedy/bot",
        "greedy/evaluation",
        "evaluation/lookahead",
        "evaluation/estimate",
    ],
)
def test_the_bots_know_the_game_through_the_public_api_alone(name):
    tree = ast.parse((ROOT / "src/kofferlift/ai" / f"_{name}.py").read_bytes())
    imported = {node.module for node in ast.walk(tree) if isinstance(node, ast.ImportFrom)}
    assert not [module for module in imported if "_core" in module]
    assert not any(getattr(node, "attr", "") == "_legal" for node in ast.walk(tree))
