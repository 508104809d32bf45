import hashlib
import math
import struct
from importlib.resources import files
from itertools import accumulate

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kofferlift import Phase, Rules, apply, new_game, testing
from kofferlift.ai import RandomBot, analyse, decode_action, play_game, win_chances
from kofferlift.ai._evaluation.estimate import estimate
from kofferlift.ai._evaluation.net import HIDDEN_UNITS, Net, odds, shipped_net
from tests.support import needs

PLAYERS = [2, 3, 4]
DECISIONS = set(Phase) - {Phase.ROLL, Phase.OVER}


@pytest.mark.parametrize("players", PLAYERS)
def test_a_net_is_small_and_survives_its_file(players):
    stored = (files("kofferlift.ai._evaluation") / "weights" / f"{players}.bin").read_bytes()
    assert len(stored) <= 150_000
    assert Net.from_bytes(shipped_net(players).to_bytes()) == shipped_net(players)
    assert shipped_net(players).players == players


def test_a_net_for_other_inputs_is_refused():
    net = shipped_net(2)
    with pytest.raises(RuntimeError, match=r"run python -m tools\.trainer"):
        Net.from_bytes(net._replace(input_weights=net.input_weights[HIDDEN_UNITS:]).to_bytes())


def test_a_net_is_blind_to_a_flag_that_it_was_not_trained_with():
    older = shipped_net(2)._replace(flags=("auto_express",))
    assert older.options_value(Rules(must_take_own=True)) == older.options_value(Rules())
    assert older.options_value(Rules(auto_express=True)) == older.options_value(Rules()) + 1


@pytest.mark.parametrize("players", PLAYERS)
def test_the_options_change_the_chances(players):
    changes = [{}, {"bonus_floors": [1]}, {"tips_to_win": 2}]
    changes += [{flag: True} for flag in shipped_net(players).flags]
    chances = {win_chances(new_game(Rules(players=players, **change))) for change in changes}
    assert len(chances) == len(changes)


@given(st.floats(0, 2))
def test_the_odds_are_nearly_exponential(behind):
    assert odds(behind) == pytest.approx(math.exp(-behind), rel=0.005)


def digest_of_chances():
    digest = hashlib.sha256()
    for players in PLAYERS:
        record = play_game([RandomBot()] * players, seed=1, max_moves=200)
        for state in accumulate(record.moves, apply, initial=record.start):
            digest.update(struct.pack(f"<{players}d", *win_chances(state, rolls=1)))
    return digest.hexdigest()[:16]


def test_the_chances_have_the_same_bits_on_every_python_and_platform():
    assert digest_of_chances() == "d5039b8c651da0d4", "after training anew, put the new digest here"


@needs("module:numba")
@given(testing.valid_states(phases=DECISIONS))
@settings(max_examples=3 * settings().max_examples)
def test_the_compiled_best_action_begins_a_plan_that_analyse_rates_best(state):
    from kofferlift.ai.batch import Batch

    [action] = Batch.from_states([state]).best_actions()
    rated, me = analyse(state, rolls=0), state.to_move
    best = {plan.moves[0] for plan in rated if plan.chances[me] == rated[0].chances[me]}
    assert decode_action(state, action) in best


@needs("module:numba")
@given(testing.valid_states(phases={Phase.ROLL, Phase.RESTOCK}))
@settings(max_examples=3 * settings().max_examples)
def test_the_compiled_chances_are_those_of_plain_python_to_the_bit(compiled_estimate, state):
    assert compiled_estimate(state) == estimate(state)


@needs("module:numba")
@given(testing.valid_states(phases=DECISIONS))
@settings(max_examples=3 * settings().max_examples)
def test_a_batch_has_the_win_chances_of_its_states(state):
    from kofferlift.ai.batch import Batch

    [row] = Batch.from_states([state]).win_chances().tolist()
    assert row == pytest.approx(win_chances(state), abs=1e-12)


@pytest.fixture(scope="module")
def compiled_estimate():
    import numba
    import numpy as np

    from kofferlift.ai.batch._evaluation import evaluate, new_scratch, weights_of
    from kofferlift.ai.batch._game import pack

    weights = {players: weights_of(shipped_net(players)) for players in PLAYERS}
    run = numba.njit(
        lambda games, w, options, scratch, out: evaluate(games[0], w, options, scratch, out)
    )

    def call(state):
        players = state.rules.players
        chances = np.zeros(players)
        run(
            pack(state),
            weights[players],
            shipped_net(players).options_value(state.rules),
            new_scratch(),
            chances,
        )
        return tuple(chances)

    return call
