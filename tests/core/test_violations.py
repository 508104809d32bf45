"""An illegal move cites its rule, and says what is wrong in this position."""

import pytest

from kofferlift import IllegalMoveError, Rules, Violation, apply, parse_move, position, why_illegal
from kofferlift._core.violations import RULE_OF
from tests.support import BLUE, RED, THREE, table


def riding(lift, pips):
    return position(THREE, lift=lift, pips=pips, phase="ride")


def loading(floor, cargo="", **options):
    return position(
        Rules(players=3, **options), floors={4: floor}, lift=4, cargo=cargo, phase="load"
    )


FULL_BUT_THREE = dict(enumerate(["", "", "R", "BBRR", "BBRR", "BBRR", "BBRR", "BBYY", "YYYY"], 1))
RESTOCKING = position(THREE, floors=FULL_BUT_THREE, returning={RED: 1}, phase="restock")
SPREADING = position(
    Rules(players=3, spread_restock=True),
    floors=FULL_BUT_THREE,
    returning={RED: 1},
    phase="restock",
)

# A state, a move, and then the rule, the code and the message.
CASES = [
    (position(THREE, phase="over", tips={RED: 5}, delivered={RED: 5}), "roll 1",
     "END-1 game_over the game is over: red has won"),
    (position(THREE), "ride 1", "TURN-1 wrong_phase the phase is roll, so blue must roll the die"),
    (riding(4, 2), "pass", "TURN-1 wrong_phase the phase is ride, so blue must move the lift"),
    (loading("B"), "place 4",
     "TURN-1 wrong_phase the phase is load, so blue must decide what to load or swap"),
    (position(THREE, lift=4, cargo="BBB", phase="express"), "again",
     "TURN-1 wrong_phase the phase is express, so blue must take the express ride or pass"),
    (RESTOCKING, "load red",
     "TURN-1 wrong_phase the phase is restock, so red must put a suitcase back"),
    (position(THREE, phase="bonus"), "roll 2",
     "TURN-1 wrong_phase the phase is bonus, so blue must "
     "play 'again' to accept another roll, or 'pass' to end the turn"),
    (riding(8, 3), "ride 11",
     "RIDE-2 above_top_floor a 3 from floor 8 would pass floor 10, so the lift must go down"),
    (riding(8, 3), "ride 10",
     "RIDE-2 above_top_floor a 3 from floor 8 would pass floor 10, so the lift must go down"),
    (riding(1, 2), "ride -1",
     "RIDE-3 below_reception there is no level -1: the way down ends at the reception"),
    (riding(4, 3), "ride 0",
     "RIDE-3 reception_too_far a 3 from floor 4 does not reach the reception"),
    (riding(2, 3), "ride 4", "RIDE-1 wrong_distance "
     "a 3 from floor 2 takes the lift to the reception or floor 5, not to level 4"),
    (riding(0, 3), "ride 0",
     "RIDE-1 wrong_distance a 3 from the reception takes the lift to floor 3, not to level 0"),
    (loading("BR"), "load red",
     "LOAD-1 own_colour_only floor 4 has a blue suitcase, so blue may not load red"),
    (loading("BR", must_take_own=True), "pass",
     "LOAD-1 must_load_own floor 4 has a blue suitcase, so blue must load it under must_take_own"),
    (loading("R"), "pass",
     "LOAD-2 must_load floor 4 has no blue suitcase, so blue must load another colour"),
    (loading("R"), "load green", "LOAD-2 not_on_floor floor 4 has no green suitcase to load"),
    (loading("R", "BY"), "swap blue red",
     "SWAP-1 lift_not_full the lift has room, so blue may not swap"),
    (loading("B", "BRR"), "load blue",
     "SWAP-1 must_swap the lift is full and its colours differ, so blue must swap"),
    (loading("B", "BRR"), "swap yellow blue",
     "SWAP-1 not_in_lift the lift has no yellow suitcase to put back"),
    (loading("B", "BRR"), "swap blue red",
     "SWAP-1 cannot_take floor 4 has no red suitcase to take"),
    (loading("BY", "BRR", must_take_own=True), "swap red yellow", "SWAP-1 must_take_own "
     "floor 4 has a blue suitcase, so blue may not take yellow under must_take_own"),
    (RESTOCKING, "place 0",
     "RESTOCK-2 no_such_floor a suitcase returns to a floor from 1 to 10, not to level 0"),
    (RESTOCKING, "place 4", "RESTOCK-2 floor_full floor 4 has no free space"),
    (SPREADING, "place 3", "RESTOCK-2 must_spread "
     "floor 3 has a red suitcase, so under spread_restock this one goes to floor 1 or 2"),
]  # fmt: skip


@pytest.mark.parametrize(("state", "text", "expected"), CASES, ids=[case[2] for case in CASES])
def test_apply_raises_what_why_illegal_tells(state, text, expected):
    move, violation = parse_move(text), Violation(*expected.split(maxsplit=2))
    assert why_illegal(state, move) == violation
    with pytest.raises(IllegalMoveError) as caught:
        apply(state, move)
    error = caught.value
    assert (error.state, error.move, error.violation) == (state, move, violation)
    assert str(error) == f"'{text}' is illegal: {violation.message} ({violation.rule})"


def test_the_codes_are_those_of_the_specification_and_each_has_a_case():
    specified = {
        code: link[1:].split("]")[0] for code, link, *_ in table("spec/violations.md", "code")
    }
    assert specified == RULE_OF
    assert {case[2].split()[1] for case in CASES} == set(specified)


def test_a_legal_move_has_no_violation():
    assert why_illegal(position(THREE, turn=BLUE), parse_move("roll 1")) is None
