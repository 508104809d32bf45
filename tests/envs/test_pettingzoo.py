import copy
import pickle
from functools import partial

import attrs
import numpy as np
import pytest

from kofferlift import KofferliftError, NextRoll, Phase, Rules, State
from kofferlift.ai import action_mask, observe
from kofferlift.ai._encoding import SECTIONS, START
from kofferlift.formats import to_dict
from tests.envs.support import BLUE_CAN_WIN, MIDWAY, OTHER_RULES, WON
from tests.support import TWO, import_or_skip

pettingzoo = import_or_skip("pettingzoo")
suite = import_or_skip("pettingzoo.test")
state_suite = import_or_skip("pettingzoo.test.state_test")
env = import_or_skip("kofferlift.envs.pettingzoo").env

EACH_SIZE = pytest.mark.parametrize("players", [2, 3, 4])
# The suite warns of any game with a mask in its observation, unless it is one of PettingZoo's own.
pytestmark = pytest.mark.filterwarnings("ignore:Observation (is not a NumPy|space for each agent)")


def begun(**options):
    table = env(**options)
    table.reset(seed=1, options={"unknown": True})
    return table


def play_out(table):
    """What each agent is told as it leaves, after every agent always took its first action."""
    ends = {}
    for agent in table.agent_iter():
        observation, reward, terminated, truncated, _ = table.last()
        if terminated or truncated:
            assert not observation["action_mask"].any()
            ends[agent] = reward, terminated, truncated
        table.step(None if agent in ends else observation["action_mask"].argmax())
    return ends


@EACH_SIZE
def test_pettingzoos_own_suite(players):
    make = partial(env, rules=Rules(players=players))
    suite.api_test(make(), num_cycles=1000)
    suite.seed_test(make)
    suite.render_test(make, custom_tests={"svg": lambda picture: picture.startswith("<svg")})


def test_it_is_registered():
    table = pettingzoo.make("aec", "kofferlift_v0", rules={"players": 3})
    assert table.possible_agents == ["player_0", "player_1", "player_2"]


@EACH_SIZE
def test_the_winner_gets_one_and_the_others_share_the_loss(players):
    table = begun(rules=Rules(players=players))
    ends = play_out(table)
    assert ends.pop(f"player_{int(table.unwrapped.game_state.winner)}") == (1, True, False)
    assert list(ends.values()) == [(-1 / (players - 1), True, False)] * (players - 1)


def test_the_limit_truncates_and_nobody_wins():
    assert list(play_out(begun(max_cycles=2)).values()) == [(0, False, True)] * 4


def test_only_the_mover_has_a_mask_even_out_of_turn():
    table, out_of_turn = begun(), 0
    while not (state := table.unwrapped.game_state).is_over:
        assert table.agent_selection == f"player_{int(state.to_move)}"
        for seat, agent in enumerate(table.agents):
            seen = table.observe(agent)
            assert np.array_equal(seen["observation"], observe(state, seat))
            assert np.array_equal(seen["action_mask"], action_mask(state) * (seat == state.to_move))
            seen["action_mask"][:] = seen["observation"][:] = 1  # The arrays are the caller's.
        out_of_turn += state.to_move is not state.turn
        table.step(action_mask(state).argmax())
    assert out_of_turn


def test_an_illegal_action_raises_and_changes_nothing():
    table, twin = begun(), begun()
    with pytest.raises(KofferliftError, match="'place 10' is illegal"):
        table.step(43)
    assert (play_out(table), table.unwrapped.game_state) == (
        play_out(twin),
        twin.unwrapped.game_state,
    )


def test_a_copy_or_pickle_keeps_the_game_in_progress():
    table = begun()
    table.step(table.last()[0]["action_mask"].argmax())
    tables = [table, copy.deepcopy(table), pickle.loads(pickle.dumps(table))]
    assert all(map(play_out, tables))
    assert len({each.unwrapped.game_state for each in tables}) == 1


def read_back(vector):
    """The state in blue's observation, by the manual's table."""
    part = {each.name: vector[START[each.name] :][: each.size].tolist() for each in SECTIONS}
    players = 2 + part["players"].index(1)
    rules = Rules(
        players=players,
        bonus_floors=[floor for floor, flag in enumerate(part["bonus_floors"], 1) if flag],
        tips_to_win=part["tips_to_win"][0],
        **{
            field.name: bool(part[field.name][0])
            for field in attrs.fields(Rules)
            if field.type is bool and field.name in part
        },
    )

    def pile(counts):
        return [seat for seat, count in enumerate(counts) for _ in range(count)]

    return State(
        rules=rules,
        floors=[[], *(pile(part["floors"][at : at + 4]) for at in range(0, 40, 4))],
        cargo=pile(part["cargo"]),
        **{name: part[name][:players] for name in ("delivered", "returning", "tips")},
        **{name: part[name].index(1) for name in ("lift", "turn")},
        pips=part["pips"].index(1) + 1 if any(part["pips"]) else None,
        phase=list(Phase)[part["phase"].index(1)],
        next_roll=list(NextRoll)[part["next_roll"].index(1)],
    )


@EACH_SIZE
def test_state_holds_the_whole_position_within_its_space_at_every_step(players):
    """PettingZoo's `state_test` cannot show it: it needs a parallel game, and ignores masks."""
    table = begun(rules=Rules(players=players, tips_to_win=2, bonus_floors=[2], auto_express=True))
    state_suite.test_state_space(table)
    for agent in table.agent_iter():
        assert table.state_space.contains(table.state())
        assert read_back(table.state()) == table.unwrapped.game_state
        table.state()[:] = 1  # The array is the caller's.
        mask = table.observe(agent)["action_mask"]
        table.step(mask.argmax() if mask.any() else None)
    assert table.unwrapped.game_state.is_over


@pytest.mark.parametrize("state", [MIDWAY, to_dict(MIDWAY)])
def test_a_given_state_holds_for_one_episode(state):
    table = env(rules=TWO)
    table.reset(options={"state": state})
    assert (table.unwrapped.game_state, table.agent_selection) == (MIDWAY, "player_1")
    table.reset(seed=1)
    assert table.unwrapped.game_state == begun(rules=TWO).unwrapped.game_state


def test_an_episode_may_end_at_once_and_still_pays():
    table, at_once = env(rules=TWO), set()
    for seed in range(30):
        table.reset(seed=seed, options={"state": BLUE_CAN_WIN})
        at_once.add(all(table.terminations.values()))
        assert play_out(table) == {"player_0": (1, True, False), "player_1": (-1, True, False)}
    assert at_once == {True, False}


@pytest.mark.parametrize("state", [WON, OTHER_RULES])
def test_a_wrong_state_is_refused_and_changes_nothing(state):
    table, twin = begun(rules=TWO), begun(rules=TWO)
    with pytest.raises(KofferliftError, match=r"^state: "):
        table.reset(seed=2, options={"state": state})
    assert play_out(table) == play_out(twin)
    assert table.unwrapped.game_state == twin.unwrapped.game_state


def test_a_state_in_place_of_the_options_is_not_ignored():
    with pytest.raises(TypeError, match="options: expected a dict"):
        env(rules=TWO).reset(options=MIDWAY)
