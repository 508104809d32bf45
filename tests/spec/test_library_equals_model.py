"""What the prover leaves to tests: the library and the model agree on the start and the moves."""

from hypothesis import given
from hypothesis import strategies as st

import kofferlift as kl
from docs.spec import model
from kofferlift import testing
from kofferlift._core.moves import ALL_MOVES
from kofferlift.formats import to_dict
from tools.spec.translate import read_move, read_state, write_state


@given(testing.rules(), st.data())
def test_they_agree_on_the_start(rules, data):
    start = to_dict(kl.new_game(rules, first=data.draw(st.sampled_from(rules.seats))))
    s = read_state(start)
    assert model.start(s.rules, s.turn) == s
    assert write_state(s) == start


def test_they_agree_on_which_moves_can_be_legal():
    assert sorted(model.MOVES) == sorted(read_move(str(move)) for move in ALL_MOVES)
