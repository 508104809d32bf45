"""The batch engine's interface, dice and threads."""

import copy
import io
import os
import pickle
import threading
import tracemalloc
import warnings
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from numpy.lib.recfunctions import drop_fields

from kofferlift import IllegalMoveError, KofferliftError, Rules, new_game, position
from kofferlift.ai._encoding import START
from kofferlift.ai.batch import Batch, playouts
from kofferlift.ai.batch._kernels import run_in_chunks
from kofferlift.ai.batch._step import step_games
from tests.support import BLUE, RED, THREE

ARRAYS = ("observations", "masks", "to_move", "winners", "truncated", "first_winners")


def run(batch, steps):
    for _ in range(steps):
        batch.step(batch.random_actions())
    return snapshot(batch)


def snapshot(batch):
    return [getattr(batch, name).tobytes() for name in ARRAYS]


def chi_squared(counts):
    return ((counts - counts.mean()) ** 2 / counts.mean()).sum()


def test_a_seed_gives_the_same_on_any_number_of_threads():
    batches = [run(Batch(50_000, seed=1, threads=threads), 20) for threads in (1, 2, 3)]
    assert batches[0] == batches[1] == batches[2] != run(Batch(50_000, seed=2), 20)
    rows = [Batch(20_000, seed=1, threads=threads).afterstates() for threads in (1, 2)]
    assert rows[0] == rows[1]
    wins = [playouts(new_game(), 5000, seed=1, threads=threads).tolist() for threads in (1, 2, 7)]
    assert wins[0] == wins[1] == wins[2] != playouts(new_game(), 5000, seed=2).tolist()


def test_a_copy_or_pickle_goes_on_as_the_original():
    batch = Batch(50, seed=1, max_moves=14)
    run(batch, 5)
    twins = [copy.copy(batch), copy.deepcopy(batch), pickle.loads(pickle.dumps(batch))]
    assert [run(twin, 5) for twin in twins] == [run(batch, 5)] * 3


@pytest.mark.parametrize("protocol", range(2, pickle.HIGHEST_PROTOCOL + 1))
def test_pickles_name_nothing_that_is_private_to_one_version_of_numpy(protocol):
    class PublicOnly(pickle.Unpickler):
        def find_class(self, module, name):
            assert not module.startswith("numpy."), f"{module}.{name}"
            return super().find_class(module, name)

    batch = Batch(50, seed=1)
    stored = pickle.dumps((batch, batch.afterstates()), protocol)
    twin, afterstates = PublicOnly(io.BytesIO(stored)).load()
    assert afterstates == batch.afterstates()
    assert type(twin.masks) is type(afterstates.games) is np.ndarray
    assert run(twin, 5) == run(batch, 5)


def test_old_arrays_stay_as_they_were():
    batch = Batch(50, seed=1)
    kept, before = [getattr(batch, name) for name in ARRAYS], snapshot(batch)
    assert run(batch, 3) != before == [array.tobytes() for array in kept]
    with pytest.raises(ValueError, match="read-only"):
        batch.masks[0] = True


def test_the_dice_are_fair_and_independent():
    def faces(batch):
        """Where the lift is empty, the suitcase face leads to phase bonus, and so has no pips."""
        pips = batch.observations[:, START["pips"] :][:, :5]
        return np.where(pips.any(axis=1), pips.argmax(axis=1), 5)

    batch = Batch(360_000, seed=1)
    first = faces(batch)
    batch.step(batch.masks.argmax(axis=1))  # Whoever rolled the suitcase rolls again.
    # These limits are passed by chance once in a thousand times, at 5 and 35 degrees of freedom.
    assert chi_squared(np.bincount(first)) < 20.5
    assert chi_squared(np.bincount(faces(batch)[first == 5], minlength=6)) < 20.5
    assert chi_squared(np.bincount(6 * first[::2] + first[1::2])) < 66.6


def test_random_actions_are_even():
    batch = Batch(20_000, seed=1)
    run(batch, 60)
    rank = (batch.masks.cumsum(axis=1) - 1)[np.arange(len(batch)), batch.random_actions()]
    for choices in (2, 3, 6):
        assert (
            chi_squared(np.bincount(rank[batch.masks.sum(axis=1) == choices], minlength=choices))
            < 20.5
        )


def test_random_actions_reach_every_swap_of_the_widest_choice():
    state = position(floors={4: "BRYG"}, lift=4, cargo="BRY", phase="load")
    batch = Batch.from_states([state], repeats=1200, seed=1)
    counts = np.bincount(batch.random_actions(), minlength=44)[batch.masks[0]]
    assert (len(counts), counts.sum()) == (12, 1200)
    assert chi_squared(counts) < 31.3  # Passed by chance once in a thousand times.


@pytest.mark.parametrize(
    ("action", "kind", "message"),
    [
        (43, IllegalMoveError, "game 9000: 'place 10' is illegal"),
        (44, KofferliftError, "game 9000: action: must be 0 to 43, not 44"),
        (-1, KofferliftError, "game 9000: action: must be 0 to 43, not -1"),
        (2**64 + 1, KofferliftError, "game 9000: action: must be 0 to 43"),
        (14, KofferliftError, "game 9000: action: 14 refers to a colour that has no seat"),
        (1.0, TypeError, "game 9000: action: expected an integer"),
        (True, TypeError, "game 9000: action: expected an integer"),
    ],
)
def test_a_bad_action_names_its_game_and_changes_none(action, kind, message):
    batch, twin = (Batch(33_000, rules=Rules(players=2), seed=1, threads=2) for _ in range(2))
    actions = batch.masks.argmax(axis=1).tolist()
    actions[9000] = actions[30_000] = action
    with pytest.raises(kind, match=message) as refusal:
        batch.step(actions)
    assert refusal.value.field == (None if kind is IllegalMoveError else "game 9000: action")
    assert run(batch, 3) == run(twin, 3)


@pytest.mark.parametrize("shape", [(3,), (5,), (4, 1), (0,)])
def test_a_wrong_shape_is_refused(shape):
    with pytest.raises(
        KofferliftError, match=r"expected shape \(4,\), one id for each of games 0 to 3"
    ):
        Batch(4).step(np.zeros(shape, int))


def test_playouts_of_a_decided_game():
    over = position(THREE, tips={RED: 5}, delivered={RED: 5}, phase="over")
    assert playouts(over, 10, seed=1).tolist() == [0, 10, 0]
    assert playouts(new_game(first=BLUE), 0, seed=1).tolist() == [0, 0, 0, 0]


@pytest.mark.parametrize(
    "form",
    [
        lambda ids: ids.astype(np.uint8),
        lambda ids: ids.astype(">i8"),
        lambda ids: ids.repeat(2)[::2],
        lambda ids: np.frombuffer(ids.tobytes(), np.int64),
        lambda ids: tuple(ids),
    ],
)
def test_actions_in_any_form_need_no_second_kernel(form):
    batch, twin = Batch(5, seed=1), Batch(5, seed=1)
    batch.step(form(batch.random_actions()))
    assert snapshot(batch) == run(twin, 1)
    assert len(step_games.signatures) == 1


def test_a_step_leaves_alone_the_games_that_a_copy_still_holds():
    batch = Batch(5000, seed=1)  # Large enough to use its memory again.
    twins = [copy.copy(batch)]
    run(batch, 1)
    twins.append(copy.copy(batch))
    last = run(batch, 5)
    assert [run(twins[0], 6), run(twins[1], 5)] == [last, last]


def test_memory_grows_with_the_batch_and_not_with_the_steps():
    def peak(size, steps):
        tracemalloc.start()
        batch = Batch(size, seed=1, threads=1)
        for _ in range(steps):
            batch.step(batch.random_actions())
        batch.take(np.arange(size)).afterstates()
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    peak(1, 1)  # Compiling is not to count.
    assert peak(100_000, 3) < 10.5 * peak(10_000, 3)
    assert peak(10_000, 50) < 1.5 * peak(10_000, 3)


def test_several_threads_of_a_program_may_each_step_a_batch():
    def play(seed):
        return run(Batch(33_000, seed=seed, threads=2), 5)

    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(play, range(3))) == list(map(play, range(3)))


def test_a_second_thread_takes_part_of_the_work():
    both = threading.Barrier(2, timeout=60)

    def work(first, stop):
        both.wait()
        return range(first, stop)

    runs = list(run_in_chunks(work, 640, games_per_thread=10, threads=2))
    assert [game for games in runs for game in games] == list(range(640))


def test_the_caller_does_it_all_where_no_thread_can_be_started(monkeypatch):
    def refuse(*_):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(ThreadPoolExecutor, "submit", refuse)
    assert (
        sum(run_in_chunks(lambda first, stop: stop - first, 99_999, games_per_thread=10, threads=2))
        == 99_999
    )


def test_an_interrupt_stops_the_work():
    begun = []

    def work(first, stop):
        begun.append(first)
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        list(run_in_chunks(work, 10**15, games_per_thread=10, threads=2))
    assert len(begun) <= 2


@pytest.mark.skipif(not hasattr(os, "fork"), reason="Windows cannot fork")
def test_a_forked_process_goes_on_with_threads_of_its_own():
    def helpers():
        return [thread for thread in threading.enumerate() if thread.name.startswith("kofferlift")]

    batch = Batch(33_000, seed=1, threads=2)
    expected = run(copy.copy(batch), 2)
    assert helpers()
    with warnings.catch_warnings(action="ignore"):  # Of the threads of other tests.
        child = os.fork()
    if child == 0:
        try:
            os._exit(0 if run(batch, 2) == expected and helpers() else 1)
        finally:
            os._exit(2)
    assert not helpers()
    assert os.waitpid(child, 0)[1] == 0
    assert run(batch, 2) == expected


def test_a_pickle_opens_after_games_have_gained_a_field():
    batch = Batch(5, rules=Rules(players=2, spread_restock=True), seed=1)
    stored = batch.__getstate__()
    stored["_now"]["games"] = drop_fields(stored["_now"]["games"], "spread_restock")
    opened = object.__new__(Batch)
    opened.__setstate__(stored)
    assert run(opened, 300) == run(batch, 300)
