"""Each rule-giving sentence and each caption of the German description, acted out.

The numbers are those of the table in `docs/spec/sources.md`.
"""

from kofferlift import Rules, legal_moves, new_game, position
from tests.support import BLUE, GREEN, RED, THREE, YELLOW, moves, play, source, suitcases


@source(1)
def test_everyone_sets_out_ten_suitcases_one_on_each_floor():
    state = new_game(Rules(players=4))
    assert state.floors[1:] == (suitcases("BRYG"),) * 10


@source(2)
def test_the_lift_starts_at_the_reception():
    state = new_game(Rules(players=3))
    assert (state.lift, state.cargo) == (0, ())


@source(3)
def test_at_first_every_suitcase_is_still_in_the_hotel():
    state = new_game(Rules(players=2))
    assert sum(map(len, state.floors)) == 20
    assert state.delivered == state.returning == (0, 0)


@source(4)
def test_a_three_is_worth_three_levels_either_way():
    state = play(position(THREE, lift=4), "roll 3")
    assert legal_moves(state) == moves("ride 1, ride 7")


@source(5)
def test_whoever_starts_rolls_and_rides_that_far():
    state = new_game(Rules(players=4), first=GREEN)
    assert (state.to_move, state.is_chance) == (GREEN, True)
    assert legal_moves(play(state, "roll 2")) == moves("ride 2")
    assert play(state, "roll 2, ride 2").lift == 2


@source(6)
def test_an_own_suitcase_may_be_loaded():
    state = play(position(THREE, floors={2: "BR"}, turn=BLUE), "roll 2, ride 2")
    assert legal_moves(state) == moves("load blue, pass")
    loaded = play(state, "load blue")
    assert (loaded.cargo, loaded.floors[2]) == ((BLUE,), (RED,))


@source(7)
def test_after_loading_an_own_suitcase_play_moves_on_clockwise():
    state = position(THREE, floors={2: "YY"}, lift=2, turn=YELLOW, phase="load")
    after = play(state, "load yellow")
    assert (after.turn, after.phase) == (BLUE, "roll")


@source(8)
def test_without_an_own_suitcase_another_must_be_loaded():
    state = play(position(THREE, floors={2: "RY"}, turn=BLUE), "roll 2, ride 2")
    assert legal_moves(state) == moves("load red, load yellow")


@source(9)
def test_after_loading_another_colour_play_moves_on_too():
    after = play(position(THREE, floors={2: "RY"}, lift=2, turn=BLUE, phase="load"), "load yellow")
    assert (after.cargo, after.turn, after.phase) == ((YELLOW,), RED, "roll")


@source(10)
def test_each_of_three_bonus_floors_offers_a_roll_after_the_load():
    assert len(Rules().bonus_floors) == 3
    for floor in Rules().bonus_floors:
        state = position(THREE, floors={floor: "B"}, lift=floor - 1, turn=BLUE)
        after = play(state, f"roll 1, ride {floor}, load blue, again")
        assert (after.turn, after.phase) == (BLUE, "roll")


@source(11)
def test_an_empty_floor_ends_the_turn_with_nothing():
    after = play(position(THREE, floors={2: ""}, turn=BLUE), "roll 2, ride 2")
    assert (after.cargo, after.turn, after.phase) == ((), RED, "roll")


@source(12)
def test_an_empty_bonus_floor_still_offers_its_roll():
    after = play(position(THREE, floors={3: ""}, turn=BLUE), "roll 3, ride 3")
    assert (after.to_move, legal_moves(after)) == (BLUE, moves("again, pass"))


@source(13)
def test_three_different_suitcases_help_three_players():
    assert play(position(THREE, lift=2, cargo="BRY"), "roll 2, ride 0").delivered == (1, 1, 1)


@source(14)
def test_three_blue_suitcases_all_count_for_blue():
    assert play(position(THREE, lift=2, cargo="BBB", turn=RED), "roll 2, ride 0").delivered == (
        3,
        0,
        0,
    )


@source(15)
def test_three_own_suitcases_may_go_straight_down():
    state = play(
        position(THREE, floors={10: "R"}, lift=10, cargo="RR", turn=RED, phase="load"), "load red"
    )
    assert legal_moves(state) == moves("express, pass")
    assert (play(state, "express").lift, play(state, "express").cargo) == (0, ())


@source(16)
def test_the_player_then_has_those_three():
    state = position(THREE, lift=10, cargo="RRR", turn=RED, delivered={RED: 1}, phase="express")
    assert play(state, "express").delivered == (0, 4, 0)


@source(17)
def test_three_different_suitcases_force_a_swap_with_the_floor_reached():
    state = play(position(THREE, floors={5: "B"}, lift=4, cargo="BRY", turn=BLUE), "roll 1, ride 5")
    assert legal_moves(state) == moves("swap blue blue, swap red blue, swap yellow blue")
    after = play(state, "swap red blue")
    assert (after.cargo, after.floors[5]) == (suitcases("BBY"), (RED,))


@source(18)
def test_the_suitcase_face_brings_the_lift_down_and_empties_it():
    after = play(position(THREE, lift=10, cargo="BY"), "roll suitcase")
    assert (after.lift, after.cargo, after.delivered) == (0, (), (1, 0, 1))


@source(19)
def test_with_an_empty_lift_that_face_offers_a_new_roll():
    after = play(position(THREE, lift=5, cargo="", turn=RED), "roll suitcase, again")
    assert (after.turn, after.phase) == (RED, "roll")


@source(20)
def test_a_high_enough_roll_allows_the_ride_down_but_does_not_force_it():
    for floor in range(1, 6):
        state = play(position(THREE, lift=floor, cargo="B"), f"roll {floor}")
        assert legal_moves(state) == moves(f"ride 0, ride {2 * floor}")


@source(21)
def test_spare_pips_are_lost():
    after = play(position(THREE, lift=1, cargo="B", turn=BLUE), "roll 5, ride 0")
    assert (after.lift, after.pips, after.turn, after.phase) == (0, None, RED, "roll")


@source(22)
def test_nothing_stays_in_the_lift_at_the_reception():
    after = play(position(THREE, lift=1, cargo="RRY", turn=BLUE), "roll 1, ride 0")
    assert (after.cargo, after.delivered) == ((), (0, 2, 1))


@source(23)
def test_the_fifth_delivered_suitcase_earns_a_tip():
    state = position(THREE, lift=1, cargo="BR", delivered={BLUE: 4, RED: 3})
    assert play(state, "roll 1, ride 0").tips == (1, 0, 0)


@source(24)
def test_the_five_then_go_back_into_the_hotel():
    state = position(THREE, floors={1: "", 2: ""}, lift=1, cargo="B", delivered={BLUE: 4})
    after = play(state, "roll 1, ride 0, place 1, place 1, place 1, place 2, place 2")
    assert after.floors[1:3] == (suitcases("BBB"), suitcases("BB"))
    assert after.delivered == after.returning == (0, 0, 0)


@source(25)
def test_the_fifth_tip_wins():
    state = position(THREE, lift=1, cargo="Y", delivered={YELLOW: 4}, tips={BLUE: 4, YELLOW: 4})
    assert play(state, "roll 1, ride 0").winner is YELLOW
