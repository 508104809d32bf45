import pytest

from kofferlift import Rules, legal_moves, position
from tests.support import BLUE, RED, THREE, YELLOW, moves, play, rule, suitcases


@rule("UNLOAD-1")
@pytest.mark.parametrize("way_down", ["roll suitcase", "roll 2, ride 0"])
def test_each_suitcase_goes_to_its_owner(way_down):
    state = play(position(THREE, lift=2, cargo="RYY", delivered={YELLOW: 2}), way_down)
    assert (state.cargo, state.delivered, state.tips) == ((), (0, 1, 4), (0, 0, 0))


@rule("TIP-1")
@pytest.mark.parametrize(
    ("had", "return_surplus", "stay", "go_back"),
    [(2, False, 0, 5), (4, False, 2, 5), (2, True, 0, 5), (4, True, 0, 7)],
)
def test_five_delivered_earn_one_tip_and_go_back(had, return_surplus, stay, go_back):
    state = position(
        Rules(players=3, return_surplus=return_surplus), lift=2, cargo="RRR", delivered={RED: had}
    )
    state = play(state, "roll suitcase")
    assert (state.tips, state.delivered) == ((0, 1, 0), (0, stay, 0))
    assert state.returning == (0, go_back, 0)


@rule("TIP-1")
def test_three_owners_can_be_paid_at_once():
    state = position(
        THREE, lift=2, cargo="BRY", delivered={BLUE: 4, RED: 4, YELLOW: 4}, tips={RED: 2}
    )
    state = play(state, "roll suitcase")
    assert (state.tips, state.returning) == ((1, 3, 1), (5, 5, 5))


@rule("RESTOCK-1")
def test_owners_restock_clockwise_from_the_player_each_to_the_last_suitcase():
    state = position(
        THREE, phase="restock", turn=RED, returning={BLUE: 2, YELLOW: 2}, floors={1: ""}
    )
    movers = []
    while state.phase == "restock":
        assert state.turn is RED
        movers.append(state.to_move)
        state = play(state, "place 1")
    assert movers == [YELLOW, YELLOW, BLUE, BLUE]
    assert (state.floors[1], state.returning) == (suitcases("BBYY"), (0, 0, 0))
    assert (state.turn, state.phase) == (YELLOW, "roll")


@rule("RESTOCK-1")
def test_the_player_restocks_first():
    assert position(THREE, phase="restock", turn=RED, returning={BLUE: 5, RED: 1}).to_move is RED


@rule("RESTOCK-1", "EXPRESS-1")
def test_a_roll_that_was_due_follows_the_restocking():
    state = position(THREE, phase="restock", returning={BLUE: 1}, next_roll="due")
    after = play(state, "place 10")
    assert (after.turn, after.phase) == (BLUE, "roll")


def places(floors, **options):
    """Where red may put its last suitcase, with `floors` listed from the first up."""
    floors = dict(enumerate(floors.split("/"), 1))
    return legal_moves(
        position(Rules(players=3, **options), floors=floors, returning={RED: 1}, phase="restock")
    )


@rule("RESTOCK-2")
def test_a_suitcase_returns_to_any_floor_with_a_free_space():
    floors = "BRY/BBRR/YYYY/BBRR/YYYY//BBRR/BBRR/B/Y"
    assert places(floors) == moves("place 1, place 6, place 9, place 10")


@rule("RESTOCK-2")
def test_spread_restock_prefers_floors_without_the_owners_colour():
    floors = "BRY/BBRR/YYYY/BBRR/YYYY//BBRR/BBRR/B/Y"
    assert places(floors, spread_restock=True) == moves("place 6, place 9, place 10")


@rule("RESTOCK-2")
def test_spread_restock_gives_way_when_those_floors_are_full():
    floors = "BBBB/BBBB/YYYY/YYYY/BBRR/RRYY/R/R/R/RR"
    assert places(floors, spread_restock=True) == moves("place 7, place 8, place 9, place 10")
