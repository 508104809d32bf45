"""Starting from states, forking, afterstates and the limit on moves: cases, and bad input."""

import copy
import pickle
from itertools import repeat

import attrs
import numpy as np
import pytest

from kofferlift import Express, KofferliftError, Pass, Roll, Rules, apply, new_game, position
from kofferlift.ai import encode_move, win_chances
from kofferlift.ai.batch import Afterstates, Batch
from tests.ai.test_batch import run, snapshot
from tests.support import BLUE, RED, TWO

ALMOST_WON = {"lift": 2, "cargo": "BBB", "delivered": {BLUE: 2}, "tips": {BLUE: 4}}
OFFER = position(TWO, phase="express", **ALMOST_WON)
EXPRESS, PASS = encode_move(OFFER, Express()), encode_move(OFFER, Pass())


@pytest.mark.parametrize("winner", [BLUE, RED])
def test_a_state_that_is_over_counts_as_won_at_once(winner):
    over = position(TWO, tips={winner: 5}, delivered={winner: 5}, phase="over")
    batch = Batch.from_states([over, OFFER], repeats=2, seed=1)
    assert batch.winners.tolist() == batch.first_winners.tolist() == [winner, winner, -1, -1]
    assert batch.state(0) in [apply(new_game(TWO), Roll(face)) for face in range(1, 7)]
    assert batch.state(2) == batch.state(3) == OFFER


def test_the_first_roll_can_win():
    batch = Batch.from_states([position(TWO, **ALMOST_WON)], repeats=6000, seed=1)
    assert 900 < (batch.first_winners == BLUE).sum() < 1100  # The suitcase is one face of six.


def test_a_win_on_the_last_move_is_a_win():
    before = position(TWO, phase="ride", pips=1, floors={1: "", 3: ""}, **ALMOST_WON)
    batch = Batch.from_states([before], repeats=2, seed=1, max_moves=2)
    batch.step([1, 1])
    batch.step([EXPRESS, PASS])
    assert batch.winners.tolist() == [BLUE, -1]
    assert batch.truncated.tolist() == [False, True]
    assert batch.first_winners.tolist() == [BLUE, -2]


def test_a_game_of_two_moves_is_a_roll_and_a_decision():
    batch = Batch(50, seed=1, max_moves=2)
    assert not batch.truncated.any()
    for _ in range(3):
        batch.step(batch.random_actions())
        assert batch.truncated.all()


def test_forks_share_their_dice_unless_they_get_a_seed():
    def ends(seed):
        forks = Batch(3, seed=1).take([2] * 20, seed=seed)
        for _ in range(30):
            forks.step(forks.masks.argmax(axis=1))
        return [forks.state(index) for index in range(20)]

    assert len(set(ends(None))) == 1
    assert len(set(ends(0))) == 20
    assert ends(0) == ends(0) != ends(1)


def test_taking_every_game_is_a_copy():
    batch = Batch(20, seed=1, max_moves=30)
    run(batch, 25)
    assert run(batch.take(range(20)), 20) == run(batch, 20)


def test_states_may_come_from_a_generator_and_be_many():
    assert len(Batch.from_states(new_game(Rules()) for _ in range(1500))) == 1500


@pytest.mark.parametrize(
    ("states", "options", "kind", "message"),
    [
        (OFFER, {}, TypeError, r"states: expected a list .* for one state, pass \[state\]"),
        ({OFFER}, {}, TypeError, "states: expected a list"),
        ("code", {}, TypeError, "states: expected a list"),
        ([], {}, KofferliftError, "states: needs at least one state"),
        ([OFFER, None], {}, TypeError, r"states\[1\]: expected a State"),
        ([OFFER, new_game()], {}, KofferliftError, r"states\[1\]: is under Rules\(players=4\)"),
        (repeat(OFFER), {"repeats": 1000}, KofferliftError, "more than the 10,000,000 games"),
        ([OFFER], {"repeats": 0}, KofferliftError, "repeats: must be 1 to 10,000,000, not 0"),
        ([OFFER], {"repeats": True}, TypeError, "repeats: expected an integer"),
        ([OFFER], {"seed": "1"}, TypeError, "seed: expected an integer"),
        ([OFFER], {"threads": 0}, KofferliftError, "threads: must be 1 to"),
        ([OFFER], {"max_moves": 1}, KofferliftError, "max_moves: must be 2 to"),
        ([OFFER], {"max_moves": 2.0}, TypeError, "max_moves: expected an integer"),
    ],
)
def test_from_states_refuses(states, options, kind, message):
    with pytest.raises(kind, match=message):
        Batch.from_states(states, **options)


@pytest.mark.parametrize(
    ("indices", "seed", "kind", "message"),
    [
        (2, None, TypeError, "indices: expected an array"),
        (slice(2), None, TypeError, "indices: expected an array"),
        ([], None, KofferliftError, r"indices: expected one row .* not shape \(0,\)"),
        ([[0], [1]], None, KofferliftError, r"indices: expected one row .* not shape \(2, 1\)"),
        ([0, 4], None, KofferliftError, r"indices\[1\]: must be 0 to 3, not 4"),
        ([0, 2**64], None, KofferliftError, r"indices\[1\]: must be 0 to 3"),
        (np.array([0, 1, -1]), None, KofferliftError, r"indices\[2\]: must be 0 to 3, not -1"),
        (np.array([4], np.uint64), None, KofferliftError, r"indices\[0\]: must be 0 to 3, not 4"),
        (np.ones(4, bool), None, TypeError, "np.flatnonzero"),
        ([0, True], None, TypeError, r"indices\[1\]: expected an integer"),
        (np.zeros(2), None, TypeError, r"indices\[0\]: expected an integer"),
        ([0], 1.5, TypeError, "seed: expected an integer"),
    ],
)
def test_take_refuses_and_changes_nothing(indices, seed, kind, message):
    batch, twin = Batch(4, seed=1), Batch(4, seed=1)
    with pytest.raises(kind, match=message):
        batch.take(indices, seed=seed)
    assert run(batch, 5) == run(twin, 5)


def test_an_afterstate_shows_a_win():
    batch = Batch.from_states([OFFER])
    before, after = snapshot(batch), batch.afterstates()
    assert (after.actions.tolist(), after.winners.tolist()) == ([EXPRESS, PASS], [BLUE, -1])
    assert snapshot(batch) == before


def test_best_actions_take_a_win_and_change_no_game():
    batch, twin = (Batch.from_states([OFFER], repeats=2, seed=1) for _ in range(2))
    assert batch.best_actions().tolist() == [EXPRESS, EXPRESS]
    assert run(batch, 5) == run(twin, 5)


def test_best_actions_are_the_same_on_any_number_of_threads_and_from_a_pickle():
    batches = [Batch(5000, seed=1, threads=threads) for threads in (1, 3)]
    for batch in batches:
        run(batch, 60)
    batches.append(pickle.loads(pickle.dumps(batches[0])))
    first, *others = (batch.best_actions().tolist() for batch in batches)
    assert others == [first, first]


def test_win_chances_have_a_row_for_each_game_on_any_number_of_threads_and_change_no_game():
    batch, threaded = (Batch(2500, rules=TWO, seed=1, threads=threads) for threads in (1, 2))
    assert run(batch, 150) == run(threaded, 150)
    chances = threaded.win_chances()
    assert (chances.shape, chances.dtype) == ((2500, 2), np.float64)
    for index in range(0, 2500, 49):
        assert chances[index] == pytest.approx(win_chances(batch.state(index)), abs=1e-12)
    assert run(batch, 5) == run(threaded, 5)


def test_win_chances_see_a_win_that_the_mover_can_take():
    assert Batch.from_states([OFFER]).win_chances().tolist() == [[1, 0]]


def test_best_actions_beat_random_ones():
    batch = Batch(200, rules=TWO, seed=1)
    while (batch.first_winners == -1).any():
        batch.step(np.where(batch.to_move == RED, batch.best_actions(), batch.random_actions()))
    assert (batch.first_winners == RED).sum() > 190


def test_afterstates_are_a_value():
    after = Batch.from_states([OFFER], repeats=3).afterstates()
    twins = [copy.copy(after), copy.deepcopy(after), pickle.loads(pickle.dumps(after))]
    assert {after, *twins} == {after}
    assert after != attrs.evolve(after, winners=[-1] * 6) != None  # noqa: E711
    assert repr(after) == "<Afterstates: 6 of 3 games>"
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        after.games = None
    for value in (after, *twins):
        arrays = attrs.astuple(value)
        assert [array.dtype for array in arrays] == ["int64", "int64", "int8", "int64", "int64"]
        assert not any(array.flags.writeable for array in arrays)


@pytest.mark.parametrize(
    ("name", "value", "kind", "message"),
    [
        ("games", [1, 1], KofferliftError, "games: must count up from 0"),
        ("games", [0.0, 0.0], TypeError, "games: expected an array of integers"),
        ("offsets", [0, 1], KofferliftError, "offsets: must be where"),
        ("actions", [0, 44], KofferliftError, "actions: 44 in row 1 is out of range"),
        ("winners", [-1], KofferliftError, r"winners: expected shape \(2,\)"),
        ("observations", np.full((2, 112), 256), KofferliftError, "256 in row 0 is out of range"),
    ],
)
def test_afterstates_check_what_they_are_made_of(name, value, kind, message):
    fields = attrs.asdict(Batch.from_states([OFFER]).afterstates())
    with pytest.raises(kind, match=message):
        Afterstates(**fields | {name: value})
