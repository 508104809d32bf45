import pytest

from kofferlift import Rules, legal_moves, position, why_illegal
from kofferlift._core.moves import ALL_MOVES
from tests.support import BLUE, GREEN, RED, THREE, YELLOW, play, rule


@rule("TURN-1")
@pytest.mark.parametrize(
    "order", [(RED, BLUE, RED), (RED, YELLOW, BLUE, RED), (RED, YELLOW, GREEN, BLUE, RED)]
)
def test_the_turn_passes_clockwise_among_the_seats_in_play(order):
    state = position(Rules(players=len(order) - 1))
    for seat in order:
        state = play(state, "roll suitcase, pass")
        assert state.turn is seat


@rule("END-1")
def test_the_fifth_tip_wins_at_once_and_its_suitcases_stay():
    state = position(
        THREE, lift=9, cargo="BBB", delivered={BLUE: 4}, tips={BLUE: 4}, phase="express"
    )
    assert state.next_roll == "offered"
    end = play(state, "express")
    assert (end.is_over, end.is_chance, end.winner, end.next_roll) == (True, False, BLUE, "none")
    assert (end.tips, end.delivered, end.returning) == ((5, 0, 0), (7, 0, 0), (0, 0, 0))


@rule("END-1", "TIP-1")
def test_earlier_owners_keep_their_tip_and_later_ones_get_none():
    four_each = {BLUE: 4, RED: 4, YELLOW: 4}
    state = position(
        THREE, lift=2, cargo="BRY", turn=RED, delivered=four_each, tips={BLUE: 4, YELLOW: 4}
    )
    end = play(state, "roll suitcase")
    assert (end.winner, end.turn, end.to_move) == (YELLOW, RED, RED)
    assert (end.tips, end.delivered, end.returning) == ((4, 1, 5), (5, 0, 5), (0, 5, 0))


@rule("END-1")
@pytest.mark.parametrize(("goal", "had", "wins"), [(1, 0, True), (5, 3, False), (100, 4, False)])
def test_tips_to_win_sets_the_goal(goal, had, wins):
    state = position(
        Rules(players=3, tips_to_win=goal), lift=2, cargo="R", delivered={RED: 4}, tips={RED: had}
    )
    assert play(state, "roll suitcase").winner is (RED if wins else None)


@rule("END-1")
def test_no_move_follows_the_end():
    end = position(THREE, phase="over", tips={RED: 5}, delivered={RED: 5}, returning={BLUE: 5})
    assert legal_moves(end) == ()
    assert {why_illegal(end, move).rule for move in ALL_MOVES} == {"END-1"}
