"""The batch engine restates the rules. These tests hold its compiled kernels equal to the core."""

import copy
import inspect
import random
from itertools import product

import attrs
import numba
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kofferlift import Roll, Rules, apply, legal_moves, new_game, parse_move, testing
from kofferlift.ai import decode_action, encode_move, observe
from kofferlift.ai.batch import Batch, _encoding, _playouts, _rules, playouts
from kofferlift.ai.batch._encoding import legal_actions, play_action
from kofferlift.ai.batch._game import Game, pack, unpack
from kofferlift.formats import from_dict, to_dict
from tests.ai.batch_model import RULE_FILES, WHERE, Stream, follow, started
from tools.spec.vectors import stored

FLAGS = [field.name for field in attrs.fields(Rules) if field.type is bool]
MIXES = list(product((2, 3, 4), *[(False, True)] * len(FLAGS)))


@pytest.mark.parametrize("option", attrs.fields_dict(Rules))
def test_it_knows_every_option(option):
    assert option in Game.__annotations__, f"add {option} to Game in ai/batch/_game.py"
    rules = "".join(map(inspect.getsource, (_rules, _encoding, _playouts)))
    is_used = f"game.{option}" in rules
    assert is_used, f"restate what {option} does in {RULE_FILES}"


@numba.njit
def legal_ids(games):
    return legal_actions(games[0])


@numba.njit
def play_one(games, is_roll, number):
    if is_roll:
        _rules.roll(games[0], number)
    else:
        play_action(games[0], number)


def test_it_passes_the_conformance_vectors():
    for vector in stored("legal") + stored("illegal"):
        state, move = from_dict(vector["state"]), parse_move(vector["move"])
        games = pack(state)
        allowed = {str(decode_action(state, i)) for i in range(44) if legal_ids(games) >> i & 1}
        assert allowed == set(() if state.is_chance else vector["legal"]), vector["name"]
        if "next" in vector:
            is_roll = isinstance(move, Roll)
            play_one(games, is_roll, int(move.face) if is_roll else encode_move(state, move))
            assert to_dict(unpack(games[0], state.rules)) == vector["next"], vector["name"]


def any_value(field, rng):
    numbers = field.metadata["range"]
    if isinstance(field.default, tuple):
        return rng.sample(numbers, rng.randint(0, len(numbers)))
    return rng.choice([*numbers[:3], field.default, numbers[-1]])


@pytest.mark.parametrize("case", range(len(MIXES)))
def test_a_batch_follows_the_core_move_by_move(case):
    """Every mix of players and flags shares in some 300,000 decisions and their rolls."""
    rng, (players, *flags) = random.Random(case), MIXES[case]
    others = {f.name: any_value(f, rng) for f in attrs.fields(Rules) if f.name not in FLAGS}
    rules = Rules(**others | {"players": players} | dict(zip(FLAGS, flags, strict=True)))
    size, max_moves = max(2, 600 // len(MIXES)), rng.choice([None, None, 400])
    batch = Batch(size, rules=rules, seed=case, max_moves=max_moves)
    follow(batch, started([new_game(rules)] * size, case, max_moves), 520)


@st.composite
def batches(draw):
    """A batch from any states under any options, and its model."""
    states = draw(st.lists(testing.valid_states(draw(testing.rules())), min_size=1, max_size=3))
    repeats, seed = draw(st.integers(1, 4)), draw(st.integers())
    max_moves = draw(st.none() | st.integers(2, 20))
    batch = Batch.from_states(states, repeats=repeats, seed=seed, max_moves=max_moves)
    return batch, started([state for state in states for _ in range(repeats)], seed, max_moves)


@given(batches())
@settings(max_examples=150)
def test_a_batch_from_any_states_follows_the_core(pair):
    follow(*pair, 15)


@given(batches(), st.integers(0, 6), st.none() | st.integers(), st.data())
def test_taken_games_go_on_as_they_stood_and_leave_the_others_alone(pair, steps, seed, data):
    batch, slots = pair
    follow(batch, slots, steps)
    indices = data.draw(st.lists(st.integers(0, len(batch) - 1), min_size=1, max_size=6))
    forks = [copy.deepcopy(slots[index]) for index in indices]
    if seed is not None:
        for number, fork in enumerate(forks):
            fork.dice = Stream.of(seed, "dice", number)
    follow(batch.take(indices, seed=seed), forks, 10)
    follow(batch, slots, 3)


def assert_afterstates(batch, states):
    rows, offsets = [], [0]
    for game, state in enumerate(states):
        ends = {encode_move(state, move): apply(state, move) for move in legal_moves(state)}
        rows += [(game, action, ends[action], state.to_move) for action in sorted(ends)]
        offsets.append(len(rows))
    games, actions, ends, movers = zip(*rows, strict=True)
    after = batch.afterstates()
    assert (after.games.tolist(), after.actions.tolist()) == ([*games], [*actions]), WHERE
    assert np.array_equal(after.observations, list(map(observe, ends, movers))), WHERE
    assert after.winners.tolist() == [end.winner if end.is_over else -1 for end in ends]
    assert after.offsets.tolist() == offsets


@given(batches())
@settings(max_examples=150)
def test_afterstates_are_what_the_legal_moves_lead_to(pair):
    batch, slots = pair
    for _ in range(4):
        assert_afterstates(batch, [slot.state for slot in slots])
        follow(batch, slots, 1)


def test_a_batch_of_several_blocks_follows_the_core():
    rules = Rules(players=3, tips_to_win=1)
    batch = Batch(1100, rules=rules, seed=1)
    for _ in range(50):
        batch.step(batch.random_actions())
    states = list(map(batch.state, range(len(batch))))
    assert_afterstates(batch, states)
    assert (batch.afterstates().winners >= 0).any()
    follow(Batch.from_states(states, seed=2, max_moves=7), started(states, 2, 7), 8)


@given(testing.valid_states())
@settings(max_examples=60)
def test_playouts_are_the_cores_random_games(start):
    games = 8 if start.rules.tips_to_win <= 5 else 1
    wins = [0] * start.rules.players
    for game in range(games):
        state, stream = start, Stream.of(1, "playouts", game)
        while not state.is_over:
            state = apply(state, stream.choice(legal_moves(state)))
        wins[state.winner] += 1
    assert playouts(start, games, seed=1).tolist() == wins, WHERE
