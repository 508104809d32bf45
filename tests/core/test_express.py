import pytest

from kofferlift import Rules, legal_moves, position
from tests.support import BLUE, RED, THREE, YELLOW, moves, play, rule


@rule("EXPRESS-1")
@pytest.mark.parametrize(("cargo", "move"), [("BB", "load blue"), ("BBR", "swap red blue")])
def test_completing_three_own_offers_the_express_ride(cargo, move):
    state = play(position(THREE, floors={8: "B"}, lift=8, cargo=cargo, phase="load"), move)
    assert legal_moves(state) == moves("express, pass")
    taken, declined = play(state, "express"), play(state, "pass")
    assert (taken.lift, taken.delivered, taken.turn) == (0, (3, 0, 0), RED)
    assert (declined.lift, declined.delivered, declined.turn) == (8, (0, 0, 0), RED)


@rule("EXPRESS-1")
@pytest.mark.parametrize("floor", ["", "BR"])
def test_it_is_offered_again_after_each_stop(floor):
    state = position(THREE, floors={8: floor}, lift=7, cargo="BBB")
    assert play(state, "roll 1, ride 8").phase == "express"


@rule("EXPRESS-1")
@pytest.mark.parametrize("answer", ["express", "pass"])
def test_it_is_offered_as_a_turn_begins_and_costs_no_roll(answer):
    state = play(position(THREE, floors={8: "R"}, lift=8, cargo="RR", phase="load"), "load red")
    assert (state.turn, state.phase, state.next_roll) == (RED, "express", "due")
    after = play(state, answer)
    assert (after.turn, after.phase, after.next_roll) == (RED, "roll", "none")


@rule("EXPRESS-1", "BONUS-1")
def test_it_is_not_offered_anew_after_again():
    state = play(position(THREE, lift=5, cargo="BBB"), "roll 1, ride 6, pass, again")
    assert (state.turn, state.phase) == (BLUE, "roll")


@rule("EXPRESS-1")
def test_it_is_not_offered_for_the_three_of_another():
    state = play(position(THREE, floors={8: "Y"}, lift=8, cargo="YY", phase="load"), "load yellow")
    assert (state.turn, state.phase, state.lift) == (RED, "roll", 8)


@rule("EXPRESS-1")
@pytest.mark.parametrize(("cargo", "move"), [("YY", "load yellow"), ("RYY", "swap red yellow")])
def test_auto_express_sends_three_of_any_colour_down_at_once(cargo, move):
    state = position(
        Rules(players=3, auto_express=True), floors={8: "Y"}, lift=8, cargo=cargo, phase="load"
    )
    after = play(state, move)
    assert (after.lift, after.delivered[YELLOW], after.turn) == (0, 3, RED)


@rule("EXPRESS-1")
def test_auto_express_leaves_a_mixed_cargo_alone():
    state = position(
        Rules(players=3, auto_express=True), floors={8: "B"}, lift=8, cargo="BY", phase="load"
    )
    assert play(state, "load blue").lift == 8
