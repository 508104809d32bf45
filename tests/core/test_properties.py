"""What holds at every step of every game, under all options, beyond what `tools/prover` proves."""

import pickle

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from kofferlift import (
    Load,
    Rules,
    Swap,
    apply,
    legal_moves,
    new_game,
    parse_move,
    testing,
)
from kofferlift.formats import from_json, to_dict, to_json
from tests.support import next_seat, random_game, rotated

ANY_STATE = testing.valid_states() | testing.reachable_states(max_moves=300)


def rotated_move(state, move):
    if isinstance(move, Load | Swap):
        return type(move)(*(next_seat(state, owner) for owner in attrs.astuple(move)))
    return move


class Games(RuleBasedStateMachine):
    @initialize(state=ANY_STATE)
    def begin(self, state):
        self.state = state

    @rule(data=st.data())
    def move(self, data):
        before = self.state
        if before.is_over:
            self.state = data.draw(testing.valid_states())
            return
        move = data.draw(st.sampled_from(legal_moves(before)))
        snapshot = to_dict(before), list(legal_moves(before))
        self.state = after = apply(before, move)

        assert (to_dict(before), list(legal_moves(before))) == snapshot
        assert apply(rotated(before), rotated_move(before, move)) == rotated(after)

    @invariant()
    def the_checking_constructor_gives_the_same_state(self):
        checked = attrs.evolve(self.state)
        assert (checked, hash(checked)) == (self.state, hash(self.state))
        assert repr(attrs.astuple(checked)) == repr(attrs.astuple(self.state))  # The types too.
        assert legal_moves(checked) == legal_moves(self.state)

    @invariant()
    def rotating_the_seats_rotates_the_choices(self):
        state, other = self.state, rotated(self.state)
        assert other.to_move == next_seat(state, state.to_move)
        assert set(legal_moves(other)) == {rotated_move(state, m) for m in legal_moves(state)}

    @invariant()
    def json_pickle_and_notation_round_trip(self):
        assert from_json(to_json(self.state)) == self.state
        assert pickle.loads(pickle.dumps(self.state)) == self.state
        assert all(parse_move(str(move)) == move for move in legal_moves(self.state))


TestGames = Games.TestCase
TestGames.settings = settings(stateful_step_count=30)


@given(testing.valid_states(testing.rules(tips_to_win=st.integers(1, 3))), st.integers())
@settings(max_examples=30)
def test_random_play_ends_with_one_winner(state, seed):
    for _, _, after in random_game(state, seed):
        state = after
    assert [tips >= state.rules.tips_to_win for tips in state.tips].count(True) == 1
    assert state.tips[state.winner] == state.rules.tips_to_win


def test_a_random_game_of_four_takes_about_650_moves():
    lengths = [sum(1 for _ in random_game(new_game(Rules()), seed)) for seed in range(100)]
    assert sum(lengths) / len(lengths) == pytest.approx(650, rel=0.1)
