import json
import sys
from contextlib import closing
from functools import partial

import gymnasium
import numpy as np
import pytest
from gymnasium.envs.registration import EnvSpec
from gymnasium.utils.env_checker import check_env

from kofferlift import KofferliftError, Rules, legal_moves, position
from kofferlift.ai import BOTS, RandomBot, action_mask, observe
from kofferlift.envs.gymnasium import KofferliftEnv
from kofferlift.formats import to_code, to_dict
from tests.envs.support import BLUE_CAN_WIN, MIDWAY, NEARLY_WON, OTHER_RULES, WON
from tests.support import BLUE, GREEN, RED, THREE, TWO, YELLOW

EACH_SIZE = pytest.mark.parametrize("players", [2, 3, 4])


@EACH_SIZE
@pytest.mark.filterwarnings("error")
def test_gymnasiums_own_check(players):
    check_env(gymnasium.make("Kofferlift-v0", rules=Rules(players=players)).unwrapped)


@EACH_SIZE
def test_the_agent_makes_its_seats_decisions_and_is_paid_at_the_end(players):
    rules = Rules(players=players, tips_to_win=1)
    env, outcomes = gymnasium.make("Kofferlift-v0", rules=rules, opponents=RandomBot()), set()
    env.action_space.seed(1)
    game = env.unwrapped
    for seed in range(30):
        (observation, info), reward, over = env.reset(seed=seed), 0, False
        while not over:
            assert (game.game_state.to_move, reward) == (game.seat, 0)
            assert np.array_equal(observation, observe(game.game_state, game.seat))
            assert np.array_equal(game.action_masks(), action_mask(game.game_state))
            action = env.action_space.sample(info["action_mask"])
            observation, reward, over, truncated, info = env.step(action)
            assert (truncated, info["illegal_action"]) == (False, False)
        assert reward == (1 if game.game_state.winner is game.seat else -1 / (players - 1))
        outcomes |= {str(game.seat), reward}
    assert len(outcomes) == players + 2
    with pytest.raises(KofferliftError, match="call reset"):
        env.step(0)


def test_an_illegal_action_changes_nothing_and_counts_towards_the_limit():
    env = KofferliftEnv(max_steps=2, seat=BLUE)
    env.reset(seed=1)
    before = env.game_state
    steps = [env.step(43) for _ in range(2)]
    assert [step[1:4] for step in steps] == [(0, False, False), (0, False, True)]
    assert (steps[0][4]["illegal_action"], env.game_state) == (True, before)


def test_it_can_raise_instead():
    env = KofferliftEnv(on_illegal="raise", seat=BLUE)
    env.reset(seed=1)
    with pytest.raises(KofferliftError, match="'place 10' is illegal"):
        env.step(43)


def test_opponents_sit_clockwise_from_the_agent():
    seats = {}

    def bot(number):
        return lambda state, rng: seats.update({number: state.to_move}) or legal_moves(state)[0]

    env = KofferliftEnv(opponents=map(bot, range(3)), seat=YELLOW)
    env.reset(seed=1)
    for _ in range(20):
        env.step(env.action_masks().argmax())
    assert seats == {0: GREEN, 1: BLUE, 2: RED}


def test_reset_deals_again_if_the_game_ends_before_the_first_decision(monkeypatch):
    """With every floor a bonus floor, blue often wins in its first turn."""
    env = KofferliftEnv(rules=Rules(players=2, tips_to_win=1, bonus_floors=range(1, 11)), seat=RED)
    for seed in range(50):
        env.reset(seed=seed)
        assert env.action_masks().any()
    monkeypatch.setattr("kofferlift.envs.gymnasium._MAX_ATTEMPTS", 1)
    with pytest.raises(KofferliftError, match="ended before the agent's first decision"):
        for seed in range(50):
            env.reset(seed=seed)


def episode(env, **options):
    """The positions at the agent's first decisions, as it always takes its lowest action."""
    _, info = env.reset(seed=1, **options)
    seen = [env.unwrapped.game_state]
    for _ in range(10):
        info = env.step(info["action_mask"].argmax())[4]
        seen.append(env.unwrapped.game_state)
    return seen


@pytest.mark.parametrize("opponents", ["random", ["random", "greedy"]])
def test_options_may_be_plain_data_and_then_the_spec_survives_json(opponents):
    config = {"rules": {"players": 3, "bonus_floors": [2]}, "opponents": opponents, "seat": "red"}
    text = gymnasium.make("Kofferlift-v0", **config).spec.to_json()
    assert json.loads(text)["kwargs"] == config
    bots = RandomBot() if opponents == "random" else [BOTS[name] for name in opponents]
    twin = KofferliftEnv(rules=Rules(players=3, bonus_floors=[2]), opponents=bots, seat=RED)
    assert episode(gymnasium.make(EnvSpec.from_json(text))) == episode(twin)


@pytest.mark.parametrize("state", [MIDWAY, to_dict(MIDWAY)])
def test_a_given_state_holds_for_one_episode(state):
    env = gymnasium.make("Kofferlift-v0", rules=TWO, seat=RED)
    usual = episode(env)
    assert episode(env, options={"state": state})[0] == MIDWAY
    assert episode(env) == episode(env, options={"state": None, "unknown": 1}) == usual


def test_from_a_given_state_the_seat_is_still_drawn_and_the_bots_play_up_to_it():
    env, seats = KofferliftEnv(rules=TWO), set()
    for seed in range(10):
        env.reset(seed=seed, options={"state": MIDWAY})
        assert (env.game_state.to_move, env.game_state.tips[RED]) == (env.seat, 3)
        seats.add(env.seat)
    assert seats == {BLUE, RED}


def test_a_given_state_that_the_first_roll_may_end_is_tried_again():
    env = KofferliftEnv(rules=TWO, seat=BLUE)
    for seed in range(30):
        env.reset(seed=seed, options={"state": BLUE_CAN_WIN})
        assert env.game_state.pips


def test_a_given_state_that_leaves_the_agent_no_decision_is_an_error():
    env = KofferliftEnv(rules=TWO, seat=RED)
    with pytest.raises(KofferliftError, match="first decision as red; with seat="):
        env.reset(options={"state": position(TWO, lift=1, cargo="B", pips=1, **NEARLY_WON)})
    with pytest.raises(KofferliftError, match="call reset"):
        env.step(0)


@pytest.mark.parametrize(
    ("state", "kind", "message"),
    [
        (WON, KofferliftError, "state: the game is over"),
        (OTHER_RULES, KofferliftError, r"state: it has Rules\(players=2, tips_to_win=1\)"),
        (to_dict(MIDWAY) | {"lift": 11}, KofferliftError, "lift"),
        (to_code(MIDWAY), TypeError, "state: expected a State .* from_code"),
    ],
)
def test_a_wrong_state_is_refused_and_changes_nothing(state, kind, message):
    env, twin = KofferliftEnv(rules=TWO), KofferliftEnv(rules=TWO)
    assert episode(env) == episode(twin)
    with pytest.raises(kind, match=message):
        env.reset(seed=2, options={"state": state})
    assert (env.game_state, env.np_random.random()) == (twin.game_state, twin.np_random.random())


def test_a_state_in_place_of_the_options_is_not_ignored():
    with pytest.raises(TypeError, match=r'options: expected a dict, .* as \{"state": state\}'):
        KofferliftEnv(rules=TWO).reset(options=MIDWAY)


def test_a_vector_of_environments_starts_from_a_state_and_renders():
    envs = gymnasium.make_vec("Kofferlift-v0", 2, rules=TWO, seat=RED, render_mode="rgb_array")
    observations, _ = envs.reset(seed=1, options={"state": MIDWAY})
    assert np.array_equal(observations, [observe(MIDWAY, RED)] * 2)
    assert [frame.shape[2] for frame in envs.render()] == [3, 3]


def test_spawned_workers_find_the_environment_by_its_longer_id():
    """A spawned worker has not imported our module, so it does not know the short id."""
    make = partial(gymnasium.make, "kofferlift.envs.gymnasium:Kofferlift-v0", rules={"players": 2})
    here = gymnasium.vector.SyncVectorEnv([make] * 2)
    with closing(gymnasium.vector.AsyncVectorEnv([make] * 2, context="spawn")) as spawned:
        expected, info = here.reset(seed=1)
        assert np.array_equal(spawned.reset(seed=1)[0], expected)
        for _ in range(5):
            actions = info["action_mask"].argmax(axis=1)
            expected, *_, info = here.step(actions)
            assert np.array_equal(spawned.step(actions)[0], expected)


def test_a_bot_that_exits_has_failed():
    env = KofferliftEnv(rules=THREE, seat=RED, opponents=lambda state, rng: sys.exit())
    with pytest.raises(KofferliftError, match="'<lambda>' failed as blue: SystemExit") as caught:
        env.reset(seed=1)
    assert caught.value.field == "opponents"


def test_a_bots_own_error_reaches_the_caller_unchanged():
    env = KofferliftEnv(rules=THREE, seat=RED, opponents=lambda state, rng: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        env.reset(seed=1)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"opponents": [RandomBot()]}, "opponents: these rules need 3, not 1"),
        ({"rules": Rules(players=2), "seat": GREEN}, "seat: green has no seat"),
        ({"on_illegal": "rase"}, "did you mean 'raise'"),
        ({"render_mode": "rgb_aray"}, "render_mode: 'rgb_aray' is unknown"),
        ({"opponents": "gredy"}, "opponents: 'gredy' is unknown; did you mean 'greedy'"),
        ({"opponents": ["easy", "easy", "os:system"]}, "opponents: 'os:system' is unknown"),
        ({"rules": {"player": 2}}, "rules: unknown option 'player'; did you mean 'players'"),
        ({"rules": {"auto_express": "false"}}, "auto_express: expected True or False"),
    ],
)
def test_a_wrong_argument_is_named(options, message):
    with pytest.raises(KofferliftError, match=message) as caught:
        KofferliftEnv(**options)
    assert str(caught.value) == f"{caught.value.field}: {caught.value.reason}"
