import copy
import pickle
import subprocess
import sys
from fractions import Fraction
from itertools import accumulate, permutations
from math import fsum

import attrs
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kofferlift import (
    Express,
    KofferliftError,
    Phase,
    Place,
    Plan,
    Player,
    Ride,
    Roll,
    Rules,
    apply,
    legal_moves,
    new_game,
    plans,
    position,
    testing,
)
from kofferlift.ai import BOTS, RatedPlan, Verdict, analyse, play_game, review, win_chances
from kofferlift.formats import Record
from kofferlift.frontend import Match
from tests.support import BLUE, RED, THREE, TWO, moves, play, rotated

ROLLS = st.integers(0, 1)

# Blue wins by riding down. Up at floor 4, nothing can be taken.
WIN_OR_WAIT = position(
    THREE, floors={4: ""}, lift=2, cargo="B", delivered={BLUE: 4}, tips={BLUE: 4}, pips=2
)
# Blue is to roll, and any face but 1 takes the lift down for the win.
ALMOST_WON = position(
    Rules(players=2, bonus_floors=[]), lift=2, cargo="B", delivered=[4, 0], tips=[4, 4]
)


@given(testing.valid_states(), ROLLS)
def test_chances_are_shares_that_turn_with_the_seats(state, rolls):
    chances = win_chances(state, rolls=rolls)
    assert [type(chance) for chance in chances] == [float] * state.rules.players
    assert min(chances) >= 0
    assert fsum(chances) == pytest.approx(1, abs=1e-12)
    turned = win_chances(rotated(state), rolls=rolls)
    assert turned[1:] + turned[:1] == pytest.approx(chances, abs=1e-12)


@given(testing.valid_states(phases={Phase.OVER}), st.integers(0, 4))
def test_the_winner_has_won_exactly(state, rolls):
    assert win_chances(state, rolls=rolls) == tuple(s is state.winner for s in state.rules.seats)


@given(testing.valid_states(phases={Phase.ROLL}))
@settings(max_examples=30)
def test_one_roll_ahead_is_the_mean_of_the_faces(state):
    after = [apply(state, roll) for roll in legal_moves(state)]
    if after[-1].phase is not Phase.RESTOCK:  # That one is estimated.
        mean = np.mean([win_chances(each) for each in after], axis=0)
        assert win_chances(state, rolls=1) == pytest.approx(mean)


def test_looking_ahead_finds_what_the_die_can_do():
    assert win_chances(ALMOST_WON, rolls=1)[BLUE] > 5 / 6
    assert win_chances(ALMOST_WON, rolls=2)[BLUE] > 5 / 6


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("goal", [5, 20, 100])
def test_each_tip_of_a_lead_counts_and_no_lead_is_certain(players, goal):
    rules = Rules(players=players, tips_to_win=goal)
    chances = [win_chances(position(rules, tips={RED: tips}))[RED] for tips in range(goal)]
    assert chances[0] == pytest.approx(1 / players, abs=0.05)
    assert chances == sorted(set(chances))
    assert 0.8 < chances[-1] < 1


def test_a_lead_says_less_the_longer_the_game():
    rules = [Rules(players=2, tips_to_win=goal) for goal in (2, 5, 20, 100)]
    chances = [win_chances(position(each, tips={RED: 1}))[RED] for each in rules]
    assert chances == sorted(chances, reverse=True)
    assert 0.5 < chances[-1] < 0.6


@given(testing.valid_states(), ROLLS)
def test_analyse_rates_every_plan_and_puts_the_best_first(state, rolls):
    rated, listed, me = analyse(state, rolls=rolls), plans(state), state.to_move
    places = [listed.index(Plan(plan.moves, plan.end)) for plan in rated]
    assert sorted(places) == list(range(len(listed)))
    order = [
        (p.end.winner is not me, -p.chances[me], n) for p, n in zip(rated, places, strict=True)
    ]
    assert order == sorted(order)
    for plan in rated:
        if plan.end.phase is not Phase.RESTOCK:
            assert plan.chances == win_chances(plan.end, rolls=rolls)
    if rated:
        assert win_chances(state, rolls=rolls) == rated[0].chances


def test_a_win_comes_before_a_plan_that_is_merely_certain(monkeypatch):
    monkeypatch.setattr("kofferlift.ai._evaluation.lookahead.estimate", lambda state: (1.0, 0.0))
    swap = {"floors": {5: "B"}, "lift": 5, "cargo": "BBR", "delivered": [2, 0], "phase": "load"}
    state = position(TWO, **swap)
    assert [plan.moves for plan in analyse(state)] == [plan.moves for plan in plans(state)]
    state = position(TWO, tips=[4, 0], **swap)
    assert plans(state)[0].end.winner is None
    assert analyse(state)[0].moves == moves("swap red blue, express")


def test_a_review_judges_each_move_as_analyse_would():
    record = play_game([BOTS["easy"]] * 3, rules=Rules(players=3, tips_to_win=2), seed=1)
    states = list(accumulate(record.moves, apply, initial=record.start))
    verdicts = review(record)
    assert [(v.ply, v.move) for v in verdicts] == list(enumerate(record.moves))
    for verdict, before, after in zip(verdicts, states, states[1:], strict=False):
        me = before.to_move
        assert (verdict.seat, verdict.chances) == (me, win_chances(after, rolls=1))
        if before.is_chance:
            assert (verdict.loss, verdict.best) == (0, None)
        elif before.phase is Phase.RESTOCK:
            assert verdict.luck == 0  # The tests of restocks check `loss` and `best`.
        else:
            rated = analyse(before)
            kept = max(plan.chances[me] for plan in rated if plan.moves[0] == verdict.move)
            assert (verdict.luck, verdict.best) == (0, rated[0].moves[0])
            assert verdict.loss == rated[0].chances[me] - kept
    assert max(verdict.loss for verdict in verdicts) > 0.01
    assert verdicts[-1].chances[record.end.winner] == 1


@pytest.mark.parametrize("rolls", [0, 1, 2])
def test_the_luck_of_the_six_faces_cancels(rolls):
    luck = [
        review(Record(ALMOST_WON, [roll]), rolls=rolls)[0].luck for roll in legal_moves(ALMOST_WON)
    ]
    assert fsum(luck) == pytest.approx(0, abs=1e-12)
    assert luck[0] < 0 < luck[1]
    assert len(set(luck[1:])) == 1


def test_passing_up_a_win_loses_all_that_is_not_certain():
    [verdict] = review(Record(WIN_OR_WAIT, [Ride(4)]))
    assert verdict.best == Ride(0)
    assert verdict.loss == 1 - verdict.chances[BLUE] > 0
    assert review(Record(WIN_OR_WAIT, [Ride(0)]))[0].loss == 0
    assert review(Record(WIN_OR_WAIT)) == ()


def test_a_match_and_a_game_are_reviewed_like_their_record():
    match = Match(new_game(Rules(players=2, tips_to_win=1)), seed=1)
    match = match.advance({BLUE: BOTS["easy"], RED: BOTS["easy"]})
    verdicts = review(match.to_record(), rolls=0)
    assert len(verdicts) == match.game.ply > 0
    assert review(match, rolls=0) == review(match.game, rolls=0) == verdicts


def is_restocking(state, seat):
    return state.phase is Phase.RESTOCK and state.to_move is seat


def hints_from(state, seat, rolls):
    """The hints for the rest of a seat's restock, and that seat's chance if it follows them."""
    hints, chance = [], None
    while is_restocking(state, seat):
        best = analyse(state, rolls=rolls)[0]
        hints.append(best.moves[0])
        state, chance = apply(state, hints[-1]), best.chances[seat]
    return hints, chance


def chance_after(state, played, rolls):
    """The mover's chance after these moves of a restock, and the hints for any that are missing."""
    seat, (*_, before_last, end) = state.to_move, accumulate(played, apply, initial=state)
    if is_restocking(end, seat):
        return hints_from(end, seat, rolls)[1]
    rated = analyse(before_last, rolls=rolls)
    return max(plan.chances[seat] for plan in rated if plan.moves[0] == played[-1])


RESTOCK = position(TWO, returning={RED: 5}, tips=[3, 3], turn=RED, phase="restock")


@pytest.mark.parametrize("rolls", [0, 1])
def test_the_hinted_restock_has_no_loss_in_any_order(rolls):
    hints, _ = hints_from(RESTOCK, RED, rolls)
    orders = sorted(set(permutations(hints)), key=str)[::7]
    assert len(orders) > 2
    for order in orders:
        verdicts = review(Record(RESTOCK, order), rolls=rolls)
        assert [(v.loss, v.best) for v in verdicts] == [(0, move) for move in order]


@pytest.mark.parametrize("rolls", [0, 1])
def test_only_the_moves_that_no_hint_asks_for_share_the_loss_of_a_restock(rolls):
    hints, hinted = hints_from(RESTOCK, RED, rolls)
    assert Place(10) not in hints
    played = [Place(10), hints[4], hints[0], Place(10), hints[2]]
    half = (hinted - chance_after(RESTOCK, played, rolls)) / 2
    verdicts = review(Record(RESTOCK, played), rolls=rolls)
    assert half > 0
    assert [v.loss for v in verdicts] == [half, 0, 0, half, 0]
    assert {verdicts[0].best, verdicts[3].best} == {hints[1], hints[3]}
    assert [verdicts[n].best for n in (1, 2, 4)] == [played[n] for n in (1, 2, 4)]


def test_a_restock_that_is_cut_off_is_completed_with_hints():
    hints, hinted = hints_from(RESTOCK, RED, 1)
    [good] = review(Record(RESTOCK, [hints[-1]]))
    [bad] = review(Record(RESTOCK, [Place(10)]))
    assert (good.loss, good.best) == (0, hints[-1])
    assert bad.loss == hinted - chance_after(RESTOCK, [Place(10)], 1) > 0
    assert bad.best == hints[0]


@given(testing.valid_states(phases={Phase.RESTOCK}), st.data())
@settings(max_examples=60)
def test_each_owners_restock_is_rated_by_the_position_that_it_reaches(start, data):
    states, played = [start], []
    for _ in range(data.draw(st.integers(1, sum(start.returning)))):
        played.append(data.draw(st.sampled_from(legal_moves(states[-1]))))
        states.append(apply(states[-1], played[-1]))
    verdicts = review(Record(start, played), rolls=0)
    for seat in {verdict.seat for verdict in verdicts}:
        own = [verdict for verdict in verdicts if verdict.seat is seat]
        first, own_moves = states[own[0].ply], [verdict.move for verdict in own]
        hints, hinted = hints_from(first, seat, 0)
        all_hinted = all(own_moves.count(move) <= hints.count(move) for move in own_moves)
        shortfall = 0 if all_hinted else max(hinted - chance_after(first, own_moves, 0), 0)
        assert fsum(verdict.loss for verdict in own) == pytest.approx(shortfall, abs=1e-12)
        for verdict in own:
            assert verdict.best in legal_moves(states[verdict.ply])
            assert (verdict.best == verdict.move) == (verdict.loss == 0)


PLAN = RatedPlan([Ride(0)], play(WIN_OR_WAIT, "ride 0"), [1, 0, Fraction(0)])
VERDICT = Verdict(3, "red", Express(), np.array([0.25, 0.75]), 0, 0.125, Express())


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (PLAN, "<RatedPlan ride 0: 100.0% 0.0% 0.0%>"),
        (VERDICT, "<Verdict ply=3 red: express loss=12.5% best=express>"),
        (
            Verdict(0, 0, Roll(2), (0.5, 0.5), -0.25, 0, None),
            "<Verdict ply=0 blue: roll 2 luck=-25.0%>",
        ),
    ],
)
def test_results_are_values(value, text):
    assert repr(value) == text
    assert {value, pickle.loads(pickle.dumps(value)), copy.copy(value)} == {value}
    assert {type(chance) for chance in value.chances} == {float}
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        value.chances = ()


def test_a_rated_plan_is_a_plan():
    assert isinstance(PLAN, Plan)
    assert (str(PLAN), VERDICT.seat) == ("ride 0", Player.RED)
    assert analyse(WIN_OR_WAIT)[0] == PLAN


@pytest.mark.parametrize(
    ("call", "kind", "message"),
    [
        (lambda: win_chances("state"), TypeError, "state: expected a State"),
        (lambda: analyse(None), TypeError, "state: expected a State"),
        (lambda: review(new_game()), TypeError, "record: expected a Record"),
        (lambda: win_chances(new_game(), rolls=-1), KofferliftError, "rolls: must be 0 to 4"),
        (lambda: analyse(new_game(), rolls=5), KofferliftError, "rolls: must be 0 to 4"),
        (lambda: review(Record(new_game()), rolls=True), TypeError, "rolls: expected an integer"),
        (lambda: attrs.evolve(PLAN, chances=[1, 0]), KofferliftError, "each of 3 seats, not 2"),
        (lambda: attrs.evolve(PLAN, chances="100"), TypeError, "chances: expected a list"),
        (lambda: attrs.evolve(VERDICT, chances=[2, -1]), KofferliftError, "chances: must be 0 to"),
        (lambda: attrs.evolve(VERDICT, loss=-0.1), KofferliftError, "loss: must be 0 to 1"),
        (lambda: attrs.evolve(VERDICT, luck="1"), TypeError, "luck: expected a number"),
        (lambda: attrs.evolve(VERDICT, best="pass"), TypeError, "best: expected"),
    ],
)
def test_bad_arguments_are_named(call, kind, message):
    with pytest.raises(kind, match=message):
        call()


def test_analysis_needs_no_numpy_and_loads_one_net_on_first_use():
    program = """
import sys
opened = []
sys.addaudithook(lambda event, args: event == "open" and opened.append(str(args[0])))
sys.modules["numpy"] = None
import kofferlift as kl, kofferlift.ai
print([name for name in opened if name.endswith(".bin")])
kofferlift.ai.win_chances(kl.new_game(kl.Rules(players=3)))
print([name[-5:] for name in opened if name.endswith(".bin")])
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True).split() == [
        "[]",
        "['3.bin']",
    ]
