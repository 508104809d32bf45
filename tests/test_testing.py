"""The strategies reach what they promise."""

import os
import subprocess
import sys
from collections import Counter
from textwrap import dedent

import attrs
import pytest
from hypothesis import find, given, settings
from hypothesis import strategies as st

from kofferlift import KofferliftError, Phase, Rules, new_game, position, testing
from tests.support import TWO


def sample(strategy, size):
    drawn = []
    settings(max_examples=size)(given(strategy)(lambda value: drawn.append(value)))()
    return drawn


def test_valid_states_often_have_endings_and_crowded_hotels():
    states = sample(testing.valid_states(), 500)
    phases = Counter(state.phase for state in states)
    assert all(phases[phase] >= 10 for phase in Phase)
    assert {state.rules.players for state in states} == {2, 3, 4}
    assert sum(sum(len(floor) == 4 for floor in s.floors) >= 5 for s in states) >= 50
    assert any(state.to_move is not state.turn for state in states)
    assert any(state.is_over and any(state.returning) for state in states)


@given(testing.valid_states(Rules.reviewed(players=3), phases=["load", "express"]))
def test_valid_states_keep_to_the_rules_and_phases_asked_for(state):
    assert (state.rules, state.phase) == (Rules.reviewed(players=3), Phase.LOAD)


def test_rules_can_be_fixed_or_narrowed():
    drawn = sample(testing.rules(players=2, tips_to_win=st.integers(7, 8)), 100)
    assert {(rules.players, rules.tips_to_win) for rules in drawn} == {(2, 7), (2, 8)}
    assert {rules.auto_express for rules in drawn} == {False, True}


def test_reachable_states_run_from_the_start_to_the_end():
    assert find(testing.reachable_states(Rules()), lambda state: True) == new_game()
    short_games = testing.reachable_states(Rules(players=2, tips_to_win=1))
    search = settings(max_examples=5000)
    assert find(short_games, lambda state: state.is_over, settings=search).winner


def test_moves_are_the_fifty_that_can_be_legal():
    assert len(set(sample(testing.moves(), 100))) == 6 + 11 + 4 + 16 + 3 + 10


def test_a_wrong_argument_is_refused_at_once():
    with pytest.raises(KofferliftError, match="phases: needs at least one"):
        testing.valid_states(phases=[])
    with pytest.raises(KofferliftError, match="max_moves: must be 0 or more"):
        testing.reachable_states(max_moves=-1)
    with pytest.raises(TypeError, match="rules: expected a Rules"):
        testing.valid_states(2)


def test_a_game_can_start_from_the_users_own_position():
    start = position(TWO, tips=[4, 4], delivered=[4, 4], lift=2, cargo="R")
    assert find(testing.reachable_states(start=start), lambda state: True) == start
    drawn = sample(testing.reachable_states(start=st.just(start), max_moves=30), 100)
    assert all(state.rules == TWO and min(state.tips) == 4 for state in drawn)
    assert any(state.is_over for state in drawn)
    with pytest.raises(KofferliftError, match="rules: cannot be given with start"):
        testing.reachable_states(TWO, start=start)
    with pytest.raises(TypeError, match="start: expected a State"):
        testing.reachable_states(start=TWO)


def test_every_option_varies():
    drawn = sample(testing.rules(), 200)
    for field in attrs.fields(Rules):
        assert len({getattr(rules, field.name) for rules in drawn}) > 1


def test_hypothesis_finds_our_strategies_by_type_without_any_import_of_ours():
    program = """
        from functools import partial
        from hypothesis import find, settings, strategies as st
        import kofferlift as kl
        find = partial(find, settings=settings(derandomize=True, database=None, max_examples=2000))
        find(st.from_type(kl.State), lambda state: state.is_over)
        find(st.from_type(kl.Rules), lambda rules: rules.auto_express)
        find(st.from_type(kl.Move), lambda move: move == kl.Ride(7))
    """
    env = {name: value for name, value in os.environ.items() if name != "HYPOTHESIS_NO_PLUGINS"}
    subprocess.run([sys.executable, "-W", "error", "-c", dedent(program)], check=True, env=env)


@pytest.mark.parametrize(
    ("field", "call"),
    [
        ("phases", lambda: testing.valid_states(phases=[])),
        ("max_moves", lambda: testing.reachable_states(max_moves=-1)),
        ("rules", lambda: testing.reachable_states(Rules(), start=testing.valid_states())),
    ],
)
def test_an_error_names_its_field(field, call):
    with pytest.raises(KofferliftError) as caught:
        call()
    assert caught.value.field == field
