import pickle

import attrs
import numpy as np
import pytest

from kofferlift import KofferliftError, Rules, position
from kofferlift.ai import NUM_ACTIONS, observe
from kofferlift.formats import from_code, to_code, to_dict
from tests.envs.support import BLUE_CAN_WIN, MIDWAY, OTHER_RULES, WON
from tests.support import TWO, import_or_skip

pyspiel = import_or_skip("pyspiel")
evaluate_bots = import_or_skip("open_spiel.python.algorithms.evaluate_bots")
get_all_states = import_or_skip("open_spiel.python.algorithms.get_all_states").get_all_states
mcts = import_or_skip("open_spiel.python.algorithms.mcts")
UniformRandomBot = import_or_skip("open_spiel.python.bots.uniform_random").UniformRandomBot
import_or_skip("kofferlift.envs.openspiel")

EACH_SIZE = pytest.mark.parametrize("players", [2, 3, 4])


def load(**params):
    return pyspiel.load_game("python_kofferlift", params)


@EACH_SIZE
def test_openspiels_own_simulation_with_serialization(players):
    game = load(players=players, tips_to_win=2, bonus_floors="[2;8]")
    pyspiel.random_sim_test(game, num_sims=2, serialize=True, verbose=False)


@EACH_SIZE
def test_its_mcts_bot_plays_a_game(players):
    game, rng = load(players=players, tips_to_win=1), np.random.RandomState(1)
    searcher = mcts.MCTSBot(game, 2, 5, mcts.RandomRolloutEvaluator(1, rng), random_state=rng)
    bots = [searcher, *(UniformRandomBot(seat, rng) for seat in range(1, players))]
    state = game.new_initial_state()
    returns = evaluate_bots.evaluate_bots(state, bots, rng)
    assert returns.pop(state.game_state.winner) == 1
    assert returns == [-1 / (players - 1)] * (players - 1)


def test_rolls_are_explicit_chance_nodes():
    state = load().new_initial_state()
    assert state.chance_outcomes() == [(outcome, 1 / 6) for outcome in range(6)]
    assert state.action_to_string(5) == "roll suitcase"
    state.apply_action(2)
    assert (state.current_player(), state.legal_actions(), state.legal_actions(1)) == (0, [3], [])
    assert state.observation_tensor(1) == observe(state.game_state, 1).tolist()
    with pytest.raises(KofferliftError, match="'ride 4' is illegal"):
        state.apply_action(4)


def test_max_game_length_ends_in_a_draw():
    state = load(max_game_length=3).new_initial_state()
    for action in [5, 32] * 3:
        assert not state.is_terminal()
        state.apply_action(action)
    assert (state.is_terminal(), state.returns(), state.legal_actions()) == (True, [0] * 4, [])


@pytest.mark.parametrize(("text", "floors"), [("[]", ()), ("[3]", (3,)), ("[1;10]", (1, 10))])
def test_a_game_survives_its_string_and_a_pickle(text, floors):
    game = load(players=3, bonus_floors=text, auto_express=True)
    rules = Rules(players=3, bonus_floors=floors, auto_express=True)
    for twin in (pyspiel.load_game(str(game)), pickle.loads(pickle.dumps(game))):
        assert twin.new_initial_state().game_state.rules == rules


def test_an_impossible_parameter_is_named():
    with pytest.raises(KofferliftError, match="bonus_floors: expected a whole number"):
        load(bonus_floors="three")


def test_each_option_is_a_parameter():
    assert set(load().get_parameters()) == {*attrs.fields_dict(Rules), "max_game_length"}
    for field in attrs.fields(Rules):
        if field.type is bool:
            rules = load(**{field.name: True}).new_initial_state().game_state.rules
            assert rules == Rules(**{field.name: True})


def test_positions_that_differ_only_in_what_follows_have_different_texts():
    due, offered = (
        load(players=2).new_initial_state(
            position(TWO, lift=3, cargo="BBB", phase="express", next_roll=next_roll)
        )
        for next_roll in ("due", "offered")
    )
    assert str(due) != str(offered)
    assert due.observation_string(0) != offered.observation_string(0)
    assert from_code(str(due).splitlines()[-1]) == due.game_state


def test_a_table_by_text_has_one_entry_for_each_position_and_one_for_a_draw_in_it():
    game = load(players=2, max_game_length=2)
    nodes = get_all_states(game, include_chance_states=True).values()
    kinds = {(node.game_state, node.is_terminal()) for node in nodes}
    assert {(game.new_initial_state().game_state, end) for end in (True, False)} <= kinds
    assert len({str(node) for node in nodes}) == len(kinds) < len(nodes)


@EACH_SIZE
def test_every_id_has_a_text_of_its_own_at_every_node(players):
    state = load(players=players, max_game_length=1).new_initial_state()
    chance, decision, end = state, state.child(2), state.child(2).child(3)
    assert end.is_terminal()
    for node in (chance, decision, end):
        for player in (node.current_player(), *range(players)):
            texts = {node.action_to_string(player, action) for action in range(NUM_ACTIONS)}
            assert len(texts) == NUM_ACTIONS
    assert chance.action_to_string(6) == "unused 6"
    assert decision.action_to_string(13) == ("unused 13" if players == 2 else "load yellow")
    assert decision.action_to_string(1, 11) == "load red"


@pytest.mark.parametrize("given", [MIDWAY, to_dict(MIDWAY), to_code(MIDWAY)])
def test_a_game_begins_from_a_given_position(given):
    game = load(players=2)
    state = game.new_initial_state(given)
    assert (state.game_state, state.current_player(), state.legal_actions()) == (MIDWAY, 1, [2, 6])
    assert game.new_initial_state().game_state == position(TWO)


def test_one_history_from_different_starts_is_different_information():
    game = load(players=2)
    nodes = [game.new_initial_state(start).child(2) for start in (None, MIDWAY, BLUE_CAN_WIN)]
    texts = [node.clone().information_state_string(0) for node in nodes]
    assert texts == ["2", f"{to_code(MIDWAY)}: 2", f"{to_code(BLUE_CAN_WIN)}: 2"]


def test_a_given_position_survives_a_clone_a_pickle_and_serialization():
    game = load(players=2)
    state = game.new_initial_state(BLUE_CAN_WIN).child(0)
    twins = state.clone(), pickle.loads(pickle.dumps(state))
    for twin in (*twins, game.deserialize_state(state.serialize())):
        assert twin.child(0).returns() == [1, -1]


@pytest.mark.parametrize("state", [WON, OTHER_RULES])
def test_a_wrong_position_is_refused(state):
    with pytest.raises(KofferliftError, match=r"^state: "):
        load(players=2).new_initial_state(state)
