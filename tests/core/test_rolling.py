import random
from collections import Counter
from fractions import Fraction

import pytest

from kofferlift import chance_outcomes, legal_moves, new_game, position, roll
from tests.support import BLUE, RED, THREE, moves, play, rule

FACES = moves("roll 1, roll 2, roll 3, roll 4, roll 5, roll suitcase")


@rule("ROLL-1")
def test_the_die_has_five_numbers_and_a_suitcase_all_equally_likely():
    assert legal_moves(new_game()) == FACES
    assert chance_outcomes(new_game()) == tuple((face, Fraction(1, 6)) for face in FACES)


@rule("ROLL-1")
def test_there_are_no_chance_outcomes_while_a_player_decides():
    assert chance_outcomes(position(THREE, phase="ride", pips=2)) == ()


@rule("ROLL-1")
def test_roll_is_fair_and_follows_the_callers_generator():
    def rolls():
        rng = random.Random(1)
        return [roll(rng) for _ in range(12_000)]

    counts = Counter(rolls())
    # Chi-squared with five degrees of freedom passes 20.5 once in a thousand times.
    assert sum((counts[face] - 2000) ** 2 / 2000 for face in FACES) < 20.5
    assert rolls() == rolls()


@rule("ROLL-1", "RIDE-1")
@pytest.mark.parametrize("pips", [1, 2, 3, 4, 5])
def test_a_number_waits_for_the_ride(pips):
    state = play(position(THREE, lift=4, cargo="R"), f"roll {pips}")
    assert state == position(THREE, lift=4, cargo="R", phase="ride", pips=pips)
    assert type(state.pips) is int


@rule("ROLL-2", "UNLOAD-1")
def test_the_suitcase_face_brings_any_cargo_down_and_ends_the_turn():
    state = play(position(THREE, lift=10, cargo="Y"), "roll suitcase")
    assert (state.lift, state.cargo, state.delivered) == (0, (), (0, 0, 1))
    assert (state.turn, state.phase) == (RED, "roll")


@rule("ROLL-2", "BONUS-1")
def test_leaving_a_bonus_floor_by_the_suitcase_face_earns_no_roll():
    assert play(position(THREE, lift=6, cargo="B"), "roll suitcase").turn is RED


@rule("ROLL-3")
@pytest.mark.parametrize("lift", [0, 7])
def test_the_suitcase_face_leaves_an_empty_lift_where_it_is_and_offers_a_roll(lift):
    state = play(position(THREE, lift=lift), "roll suitcase")
    assert legal_moves(state) == moves("again, pass")
    assert play(state, "again") == position(THREE, lift=lift, turn=BLUE)
    assert play(state, "pass") == position(THREE, lift=lift, turn=RED)
