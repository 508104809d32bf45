from kofferlift import Rules, legal_moves, position
from tests.support import BLUE, RED, THREE, moves, play, rule


def floors_that_offer_a_roll(**options):
    def offers(floor):
        state = position(Rules(players=3, **options), floors={floor: ""}, lift=floor - 1)
        return play(state, f"roll 1, ride {floor}").phase == "bonus"

    return [floor for floor in range(1, 11) if offers(floor)]


@rule("BONUS-2")
def test_the_bonus_floors_are_3_6_and_9_unless_chosen():
    assert floors_that_offer_a_roll() == [3, 6, 9]
    assert floors_that_offer_a_roll(bonus_floors=[1, 10]) == [1, 10]
    assert floors_that_offer_a_roll(bonus_floors=[]) == []


@rule("BONUS-1")
def test_the_offer_follows_the_load_and_may_be_declined():
    state = play(position(THREE, floors={3: "B"}), "roll 3, ride 3")
    assert (state.phase, state.next_roll) == ("load", "offered")
    for answer in ("load blue", "pass"):
        offered = play(state, answer)
        assert legal_moves(offered) == moves("again, pass")
        assert (play(offered, "again").turn, play(offered, "pass").turn) == (BLUE, RED)


@rule("BONUS-1")
def test_bonus_rolls_chain_without_limit():
    state = position(THREE, floors={3: "", 6: ""}, lift=3)
    assert play(state, "roll 3, ride 6, again, roll 3, ride 3, again," * 20) == state


@rule("BONUS-1", "EXPRESS-1", "RESTOCK-1")
def test_the_offer_outlasts_the_express_ride_a_tip_and_restocking():
    state = position(
        THREE, floors={1: "", 6: "B"}, lift=6, cargo="BB", delivered={BLUE: 2}, phase="load"
    )
    state = play(state, "load blue, express, place 1, place 1, place 1, place 1")
    assert (state.phase, state.next_roll) == ("restock", "offered")
    state = play(state, "place 6")
    assert (state.turn, state.phase, state.next_roll) == (BLUE, "bonus", "none")


@rule("BONUS-1")
def test_auto_express_keeps_the_offer():
    state = position(
        Rules(players=3, auto_express=True), floors={6: "B"}, lift=6, cargo="BB", phase="load"
    )
    after = play(state, "load blue")
    assert (after.lift, after.turn, after.phase) == (0, BLUE, "bonus")
