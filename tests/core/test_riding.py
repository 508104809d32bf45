import pytest

from kofferlift import legal_moves, position
from tests.support import RED, THREE, moves, play, rule


def rides(lift, pips):
    return legal_moves(position(THREE, lift=lift, phase="ride", pips=pips))


@rule("RIDE-1")
def test_the_lift_must_go_the_whole_number_down_or_up():
    assert rides(lift=5, pips=3) == moves("ride 2, ride 8")
    state = play(position(THREE, lift=5, cargo="RY", phase="ride", pips=3), "ride 8")
    assert state == position(THREE, lift=8, cargo="RY", phase="load")


@rule("RIDE-1")
@pytest.mark.parametrize("pips", [1, 5])
def test_from_the_reception_the_lift_only_goes_up(pips):
    assert rides(lift=0, pips=pips) == moves(f"ride {pips}")


@rule("RIDE-2")
def test_the_lift_may_reach_the_top_floor_but_not_pass_it():
    assert rides(lift=7, pips=3) == moves("ride 4, ride 10")
    assert rides(lift=8, pips=3) == moves("ride 5")
    assert rides(lift=10, pips=1) == moves("ride 9")


@rule("RIDE-3")
def test_enough_pips_reach_the_reception_and_spare_ones_lapse():
    assert rides(lift=4, pips=3) == moves("ride 1, ride 7")
    assert rides(lift=3, pips=3) == moves("ride 0, ride 6")
    assert rides(lift=1, pips=5) == moves("ride 0, ride 6")


@rule("RIDE-3")
def test_an_empty_lift_may_ride_to_the_reception_too():
    assert play(position(THREE, lift=2, phase="ride", pips=4), "ride 0") == position(
        THREE, turn=RED
    )
