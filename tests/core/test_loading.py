from kofferlift import Rules, legal_moves, position
from tests.support import BLUE, RED, THREE, YELLOW, moves, play, rule, suitcases


@rule("LOAD-1")
def test_with_an_own_suitcase_there_the_player_loads_it_or_passes():
    state = position(THREE, floors={4: "BRRY"}, lift=4, cargo="Y", turn=RED, phase="load")
    assert legal_moves(state) == moves("load red, pass")
    loaded, passed = play(state, "load red"), play(state, "pass")
    assert (loaded.floors[4], loaded.cargo) == (suitcases("BRY"), suitcases("RY"))
    assert (passed.floors, passed.cargo) == (state.floors, state.cargo)
    assert loaded.turn is passed.turn is YELLOW


@rule("LOAD-1")
def test_must_take_own_allows_no_pass():
    state = position(Rules(players=3, must_take_own=True), floors={4: "BR"}, lift=4, phase="load")
    assert legal_moves(state) == moves("load blue")


@rule("LOAD-2")
def test_without_an_own_suitcase_the_player_must_load_another_colour():
    state = position(THREE, floors={4: "RYY"}, lift=4, turn=BLUE, phase="load")
    assert legal_moves(state) == moves("load red, load yellow")
    assert play(state, "load yellow").cargo == (YELLOW,)


@rule("LOAD-3")
def test_at_an_empty_floor_nothing_is_loaded_or_swapped():
    for cargo in ("", "BRY"):
        state = position(THREE, floors={4: ""}, lift=2, cargo=cargo, phase="ride", pips=2)
        assert play(state, "ride 4") == position(
            THREE, floors={4: ""}, lift=4, cargo=cargo, turn=RED
        )


@rule("SWAP-1")
def test_a_full_mixed_lift_must_swap_and_any_pair_will_do():
    state = play(position(THREE, floors={4: "BYY"}, cargo="BBR", lift=5), "roll 1, ride 4")
    assert legal_moves(state) == moves(
        "swap blue blue, swap blue yellow, swap red blue, swap red yellow"
    )
    swapped = play(state, "swap red yellow")
    assert (swapped.floors[4], swapped.cargo) == (suitcases("BRY"), suitcases("BBY"))


@rule("SWAP-1")
def test_swapping_like_for_like_changes_nothing_but_the_turn():
    board = {"floors": {4: "BRRY"}, "lift": 4, "cargo": "BRY"}
    assert play(position(THREE, phase="load", **board), "swap red red") == position(
        THREE, turn=RED, **board
    )


@rule("SWAP-1")
def test_a_load_that_fills_the_lift_forces_no_swap():
    state = play(position(THREE, floors={4: "BR"}, lift=4, cargo="RY", phase="load"), "load blue")
    assert (state.turn, state.phase) == (RED, "roll")


@rule("SWAP-1")
def test_must_take_own_binds_a_swap_only_where_an_own_suitcase_is():
    def swaps(floor):
        board = {"floors": {4: floor}, "lift": 4, "cargo": "RRY"}
        return legal_moves(position(Rules(players=3, must_take_own=True), phase="load", **board))

    assert swaps("BR") == moves("swap red blue, swap yellow blue")
    assert swaps("RY") == moves(
        "swap red red, swap red yellow, swap yellow red, swap yellow yellow"
    )


@rule("SWAP-2")
def test_three_alike_of_another_colour_ride_on():
    state = position(THREE, floors={4: "BR"}, lift=5, cargo="YYY", phase="ride", pips=1)
    assert play(state, "ride 4") == position(THREE, floors={4: "BR"}, lift=4, cargo="YYY", turn=RED)
