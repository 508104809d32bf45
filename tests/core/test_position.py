"""`position` fills in what the caller leaves out."""

import attrs
import pytest
from hypothesis import given

import kofferlift as kl
from kofferlift import InvalidStateError, Rules, new_game, position, testing
from tests.support import BLUE, RED, THREE, TWO, YELLOW, refusal


def test_the_boards_constants_are_public():
    assert (kl.RECEPTION, kl.TOP_FLOOR, kl.FLOOR_SPACES, kl.LIFT_SPACES) == (0, 10, 4, 3)
    assert (kl.SUITCASES_EACH, kl.SUITCASES_PER_TIP) == (10, 5)


@given(testing.rules())
def test_without_keywords_it_is_a_new_game(rules):
    assert position(rules) == new_game(rules)
    assert position() == new_game()


@given(testing.valid_states())
def test_any_state_can_be_spelled_out(state):
    fields = attrs.asdict(state, recurse=False)
    assert position(**fields | {"floors": dict(enumerate(state.floors))}) == state


def test_named_floors_are_exact_and_the_rest_is_spread_evenly():
    state = position(TWO, floors={4: "BBBB", 5: ""}, lift=4, cargo="RR", delivered={RED: 3})
    assert (state.floors[4], state.floors[5]) == ((BLUE,) * 4, ())
    others = [floor for level, floor in enumerate(state.floors) if level not in (0, 4, 5)]
    assert sorted(map(len, others)) == [1] * 5 + [2] * 3  # Six blue and five red on eight floors.
    assert all(len(set(floor)) == len(floor) for floor in others)


@pytest.mark.parametrize("written", ["YB", "by", [YELLOW, BLUE], ("blue", 2)])
def test_suitcases_are_initials_or_seats(written):
    state = position(THREE, floors={2: written}, lift=1, cargo=written)
    assert state.floors[2] == state.cargo == (BLUE, YELLOW)


def test_a_floor_may_have_every_colour():
    assert position(floors={4: "GYRB"}) == new_game()


@pytest.mark.parametrize("written", [[0, 3, 0], {RED: 3}, {"red": 3}, {1: 3, "blue": 0}])
def test_a_count_is_by_seat_or_for_some_seats(written):
    state = position(THREE, delivered=written, returning=written, tips=written)
    assert state.delivered == state.returning == state.tips == (0, 3, 0)


@pytest.mark.parametrize(
    ("keywords", "phase", "next_roll"),
    [
        ({"lift": 3}, "roll", "none"),
        ({"lift": 3, "pips": 2}, "ride", "none"),
        ({"returning": {RED: 1}}, "restock", "none"),
        ({"lift": 3, "phase": "load"}, "load", "offered"),
        ({"lift": 4, "phase": "load"}, "load", "none"),
        ({"lift": 6, "cargo": "BBB", "phase": "express"}, "express", "offered"),
        ({"lift": 6, "cargo": "BBB", "phase": "express", "next_roll": "due"}, "express", "due"),
        ({"lift": 6, "phase": "bonus"}, "bonus", "none"),
    ],
)
def test_the_phase_and_the_next_roll_follow_from_the_rest(keywords, phase, next_roll):
    state = position(TWO, **keywords)
    assert (state.phase, state.next_roll) == (phase, next_roll)


ADVICE = (
    "left over; name fewer floors, or put more suitcases on them, in the lift or among delivered"
)


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"floors": {4: "BR"}}, f"floors: 2 suitcases are {ADVICE}"),
        ({"floors": {4: "BRY"}}, f"floors: 1 suitcase is {ADVICE}"),
        ({"floors": dict.fromkeys(range(11), "")}, f"floors: 40 suitcases are {ADVICE}"),
        ({"floors": {11: "B"}}, "floors: must be 0 to 10, not 11"),
        ({"floors": {0: "B"}}, "floors[0]: no suitcase may lie at the reception"),
        ({"floors": {4: "blue"}},
         "floors[4]: expected initials (B, R, Y or G) or a list of seats, not 'blue'"),
        ({"rules": TWO, "cargo": "Y"}, "cargo: yellow has no seat in a game of 2 players"),
        ({"rules": TWO, "tips": {"green": 1}}, "tips: green has no seat in a game of 2 players"),
        ({"tips": {"red": 1, RED: 2}}, "tips: red is given twice"),
        ({"delivered": [1, 2]}, "delivered: needs one count for each of 4 players, not 2"),
        ({"returning": {RED: -1}}, "returning: a count is negative: -1"),
        ({"delivered": {RED: 11}},
         "floors + cargo + delivered + returning: red has 0 + 0 + 11 + 0 = 11 suitcases, "
         "but owns 10"),
        ({"phase": "lode"}, "phase: 'lode' is not a Phase; did you mean 'load'?"),
    ],
)  # fmt: skip
def test_an_impossible_position_is_refused_with_its_cause(keywords, message):
    with refusal(InvalidStateError, message):
        position(**keywords)


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"floors": ["BR"]}, "floors: expected a mapping from levels to suitcases, "
         "not ['BR'] (list); as in {4: 'BR'}"),
        ({"tips": {0, 1}, "rules": Rules(players=2)},
         "tips: expected a list or tuple, not {0, 1} (set)"),
        ({"lift": "3"}, "lift: expected an integer, not '3' (str)"),
    ],
)  # fmt: skip
def test_a_wrong_type_is_a_type_error(keywords, message):
    with refusal(TypeError, message):
        position(**keywords)
