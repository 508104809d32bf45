"""A plan is all that one player decides between two things that are not up to them."""

import pytest
from hypothesis import given

from kofferlift import Pass, Plan, Rules, apply, legal_moves, new_game, plans, position, testing
from tests.support import BLUE, RED, THREE, TWO, moves, play, refusal


def texts(state):
    return [str(plan) for plan in plans(state)]


def test_plans_run_depth_first_through_the_load_the_express_offer_and_the_bonus():
    state = position(THREE, floors={1: "RY", 3: "B"}, lift=2, cargo="BB", pips=1)
    assert texts(state) == [
        "ride 1, load red",
        "ride 1, load yellow",
        "ride 3, load blue, express, again",
        "ride 3, load blue, express, pass",
        "ride 3, load blue, pass, again",
        "ride 3, load blue, pass, pass",
        "ride 3, pass, again",
        "ride 3, pass, pass",
    ]


def test_a_plan_ends_before_the_movers_own_restocking():
    state = position(TWO, lift=3, cargo="BBB", delivered={BLUE: 2}, phase="express")
    assert texts(state) == ["express", "pass, again", "pass, pass"]
    assert (plans(state)[0].end.phase, plans(state)[0].end.to_move) == ("restock", BLUE)


def test_a_place_is_a_plan_by_itself_even_before_the_movers_own_bonus():
    state = position(TWO, returning={BLUE: 1}, next_roll="offered")
    assert texts(state) == [f"place {floor}" for floor in range(1, 11)]
    assert {plan.end.phase for plan in plans(state)} == {"bonus"}


def test_a_plan_ends_before_the_next_seats_express_offer():
    state = position(TWO, floors={4: "R"}, lift=4, cargo="RR", phase="load")
    (plan,) = plans(state)
    assert (plan.moves, plan.end.phase, plan.end.turn) == (moves("load red"), "express", RED)


def test_plans_with_equal_ends_are_all_kept():
    state = position(TWO, floors={4: "BR"}, lift=4, cargo="BRR", phase="load")
    ends = {str(plan): plan.end for plan in plans(state)}
    assert ends["swap blue blue"] == ends["swap red red"]


def test_a_win_ends_a_plan_and_then_there_is_none():
    state = position(Rules(players=2, tips_to_win=1), lift=1, cargo="B", delivered=[4, 0], pips=5)
    assert (texts(state)[0], plans(state)[0].end.winner) == ("ride 0", BLUE)
    assert plans(plans(state)[0].end) == plans(new_game()) == ()


@given(testing.valid_states().filter(lambda state: not state.is_chance))
def test_plans_begin_with_every_legal_move_and_are_the_movers_own(state):
    assert tuple(dict.fromkeys(plan.moves[0] for plan in plans(state))) == legal_moves(state)
    for plan in plans(state):
        now = state
        for move in plan.moves:
            assert (now.to_move, now.is_chance) == (state.to_move, False)
            now = apply(now, move)
        assert now == plan.end


def test_a_plan_is_checked_and_shows_its_moves():
    end = play(new_game(), "roll 1, ride 1, pass")
    assert Plan(iter(moves("ride 1, pass")), end).moves == moves("ride 1, pass")
    assert repr(Plan(moves("ride 1, pass"), end)) == "<Plan ride 1, pass>"
    with pytest.raises(TypeError, match=r"\Amoves: expected a Move, not 'pass'"):
        Plan(("pass",), end)
    with refusal(TypeError, "moves: expected a list or tuple, not {Pass()} (set)"):
        Plan({Pass()}, end)
    with pytest.raises(TypeError, match=r"\Aend: expected a State"):
        Plan([Pass()], None)
