"""The class `Batch`, and the checks of its arguments.

Stored pickles name this module, so it must keep its path.
"""

from collections.abc import Iterable, Mapping, Set
from itertools import islice
from typing import Any, NoReturn, Self, SupportsIndex, final

import numpy as np
from numpy.typing import ArrayLike, NDArray

from kofferlift import KofferliftError, Rules, State, apply, new_game
from kofferlift._core.options import DEFAULT_RULES
from kofferlift._core.state import require_state
from kofferlift._support.checks import as_between, as_count, as_int, wrong_type
from kofferlift._support.errors import fault
from kofferlift._support.value import public
from kofferlift.ai._encoding import NUM_ACTIONS, decode_action, observe
from kofferlift.ai.batch._afterstates import Afterstates, afterstates_of
from kofferlift.ai.batch._arrays import (
    MAX_SIZE,
    Arrays,
    LegacyArrays,
    PortableArray,
    Recycler,
    read_only,
    restore,
)
from kofferlift.ai.batch._game import NOBODY, Games, pack, unpack
from kofferlift.ai.batch._kernels import run_in_chunks, thread_count
from kofferlift.ai.batch._random import key_from
from kofferlift.ai.batch._step import ALL_LEGAL, new_sorter, pick_actions, seed_games, step_games

_Arrays = LegacyArrays  # Pickles of version 0.1.0 look for the class under this name.

_NO_ACTIONS = np.empty(0, np.int64)
_NO_LIMIT = 2**62
_GAMES_PER_THREAD = 16_384


@final
@public("kofferlift.ai.batch")
class Batch:
    """Many games that are played side by side, one decision at a time.

    Every game always waits for a decision. The batch rolls the dice, and restarts each game that
    ends. Each step makes new, read-only arrays, so you can keep the old ones without copying them.
    A copy or a pickle of a batch continues exactly as the original would.

    Args:
        size: The number of games, from 1 to 10,000,000.
        rules: The options of every game. The default is `Rules()`. Blue always starts.
        seed: Any integer. The same seed gives the same dice and the same `random_actions`.
        threads: The largest number of threads to use. The default is one for each core. A step
            uses at most one thread for every 16,384 games. The results are the same with any
            number of threads.
        max_moves: The number of moves, including rolls, after which an unfinished game is
            restarted and marked in `truncated`. It must be at least 2. A win on the last allowed
            move counts as a win. By default there is no limit.

    Examples:
        >>> games = Batch(100, seed=7)
        >>> games.step(games.random_actions())
        >>> games.observations.shape, games.masks.shape
        ((100, 112), (100, 44))
    """

    _now: Arrays

    def __init__(
        self,
        size: SupportsIndex,
        *,
        rules: Rules | None = None,
        seed: SupportsIndex | None = None,
        threads: SupportsIndex | None = None,
        max_moves: SupportsIndex | None = None,
    ) -> None:
        count = as_between(1, MAX_SIZE, size, "size")
        self._set_up(DEFAULT_RULES if rules is None else rules, threads, max_moves)
        self._begin(self._start.repeat(count), seed)

    @classmethod
    def from_states(
        cls,
        states: Iterable[State],
        *,
        repeats: SupportsIndex = 1,
        seed: SupportsIndex | None = None,
        threads: SupportsIndex | None = None,
        max_moves: SupportsIndex | None = None,
    ) -> Self:
        """Create a batch with `repeats` games from each state. Each game has its own dice.

        If a state waits for the die, the batch rolls it. If a state is already over, `winners`
        shows its winner and a new game takes its place. A game that ends always restarts from the
        usual opening position, not from the given state.

        Args:
            states: One or more states, in any phase, all under the same rules.
            repeats: The number of games for each state. Game `i` starts from
                `states[i // repeats]`.
            seed: The seed, as for `Batch`.
            threads: The largest number of threads to use, as for `Batch`.
            max_moves: The limit on moves, as for `Batch`. Moves are counted from the given state.

        Examples:
            >>> state = apply(new_game(), Roll(3))
            >>> games = Batch.from_states([state], repeats=100, seed=7)
            >>> len(games), games.state(99) == state
            (100, True)
        """
        times = as_between(1, MAX_SIZE, repeats, "repeats")
        given = _as_states(states, times)
        batch = cls.__new__(cls)
        batch._set_up(given[0].rules, threads, max_moves)
        batch._begin(pack(*given).repeat(times), seed)
        return batch

    def __len__(self) -> int:
        return len(self._now.games)

    def __repr__(self) -> str:
        return f"<Batch of {len(self)} under {self._rules!r}>"

    @property
    def rules(self) -> Rules:
        """The options of every game."""
        return self._rules

    @property
    def observations(self) -> NDArray[np.int8]:
        """For each game, the row that `observe` gives for the player to move."""
        return read_only(self._now.observations)

    @property
    def masks(self) -> NDArray[np.bool_]:
        """For each game, the row that `action_mask` gives. Every row has a legal action."""
        return read_only(self._now.masks.view(np.bool_))

    @property
    def to_move(self) -> NDArray[np.int64]:
        """For each game, the seat that must decide."""
        return read_only(self._now.to_move)

    @property
    def winners(self) -> NDArray[np.int64]:
        """For each game, the seat that won during the last step, or -1.

        If a seat won, `observations`, `masks` and `to_move` already show the next game.
        """
        return read_only(self._now.winners)

    @property
    def truncated(self) -> NDArray[np.bool_]:
        """For each game, whether it reached `max_moves` without a winner during the last step.

        If it did, `observations`, `masks` and `to_move` already show the next game.
        """
        return read_only(self._now.truncated)

    @property
    def first_winners(self) -> NDArray[np.int64]:
        """For each row of the batch, the seat that won the first game played in that row.

        The entry is -1 while that game is running, and -2 if it was truncated. Later games in the
        same row do not change it.
        """
        return read_only(self._now.first_winners)

    def state(self, index: SupportsIndex) -> State:
        """Return one game as a `State`. The first game has the index 0."""
        return unpack(self._now.games[as_between(0, len(self) - 1, index, "index")], self._rules)

    def take(self, indices: ArrayLike, *, seed: SupportsIndex | None = None) -> Self:
        """Return a new batch with copies of some of the games, exactly as they stand.

        A copy has the same values as its original in every array, including `first_winners`. It
        also has the same count of moves towards `max_moves`.

        Args:
            indices: The indices of the games, in any order. An index may be repeated.
            seed: With a seed, every copy gets new dice of its own. Without one, each copy keeps
                the dice of its original, so two copies of one game get the same rolls.

        Examples:
            >>> games = Batch(100, seed=7)
            >>> forks = games.take([5, 5, 5], seed=8)
            >>> len(forks), forks.state(2) == games.state(5)
            (3, True)
        """
        chosen = _as_indices(indices, len(self))
        batch = self.__copy__()
        batch._now = Arrays._make(array.take(chosen, axis=0) for array in self._now)
        if seed is not None:
            batch._seed(batch._now.games, seed)
        return batch

    def afterstates(self) -> Afterstates:
        """Return the position after each legal action of each game, before any roll.

        The games in the batch do not change.

        Examples:
            >>> after = Batch.from_states([apply(new_game(), Roll(3))], repeats=2).afterstates()
            >>> after.games.tolist(), after.actions.tolist(), after.observations.shape
            ([0, 1], [3, 3], (2, 112))
        """
        return afterstates_of(self._now, self._example, self._threads)

    def best_actions(self) -> NDArray[np.int64]:
        """Return a new array with a strong action for each game, without playing it.

        Each action is the first move of a plan that `analyse(state, rolls=0)` rates best, apart
        from rounding. Later releases may choose better actions.

        Under some options, players who always take these actions never finish their game. Set
        `max_moves` if you wait for the games to end.

        Examples:
            >>> games = Batch(100, seed=7)
            >>> games.step(games.best_actions())
        """
        from kofferlift.ai.batch import _evaluation  # Most programs never need its tables.

        return _evaluation.best_actions(self._now.games, self._rules, self._threads)

    def win_chances(self) -> NDArray[np.float64]:
        """Estimate each seat's chance to win in each game.

        Returns:
            A new array with a row for each game and a column for each seat. Row `i` equals
            `kofferlift.ai.win_chances(self.state(i))`, apart from rounding. The columns are in
            seat order, so column 0 is always blue.

        Examples:
            >>> chances = Batch(100, rules=Rules(players=3), seed=7).win_chances()
            >>> chances.shape, round(float(chances[0].sum()), 6)
            ((100, 3), 1.0)
        """
        from kofferlift.ai.batch import _evaluation

        return _evaluation.win_chances(self._now.games, self._rules, self._threads)

    def random_actions(self) -> NDArray[np.int64]:
        """Return a new array with a random legal action for each game, without playing it.

        All legal actions are equally likely. Calling this method does not change later rolls.
        """
        legal = self._now.legal
        actions = np.empty(len(legal), np.int64)
        pick_actions(legal, self._picking_key, self._picked, actions)
        self._picked += len(legal)
        return actions

    def step(self, actions: ArrayLike) -> None:
        """Play one action in each game, then roll the die until each game needs a decision again.

        If any action is refused, no game changes, and the error names the first such game.

        Args:
            actions: One integer action id for each game.

        Raises:
            IllegalMoveError: An action is not legal in its game.
            KofferliftError: An id stands for no move, or the shape is not `(len(batch),)`.
        """
        given = _as_array(actions, "actions", "an array with one action id for each game")
        if given.shape != self._now.legal.shape:
            expected = f"shape ({len(self)},), one id for each of games 0 to {len(self) - 1}"
            raise fault(KofferliftError, "actions", f"expected {expected}, not shape {given.shape}")
        arrays, results = self._advance(self._now, _as_action_ids(given))
        for index in results:
            if index != ALL_LEGAL:
                self._raise_illegal(index, given[index])
        self._now = arrays

    def __copy__(self) -> Self:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))  # Sharing the arrays is safe, because they never change.
        twin._recycler = Recycler()
        return twin

    def __getstate__(self) -> dict[str, Any]:
        return {
            "_rules": self._rules,
            "_threads": self._threads,
            "_max_moves": None if self._max_moves == _NO_LIMIT else self._max_moves,
            "_picking_key": int(self._picking_key),
            "_picked": self._picked,
            "_now": {name: each.view(PortableArray) for name, each in self._now._asdict().items()},
        }

    def __setstate__(self, stored: dict[str, Any]) -> None:
        self._set_up(stored["_rules"], stored["_threads"], stored.get("_max_moves"))
        self._picking_key, self._picked = np.uint64(stored["_picking_key"]), stored["_picked"]
        now = stored["_now"]
        self._now = restore(now.upgraded() if isinstance(now, LegacyArrays) else now, self._start)

    def _set_up(
        self, rules: Rules, threads: SupportsIndex | None, max_moves: SupportsIndex | None
    ) -> None:
        """Set the attributes that stay the same from step to step."""
        start = new_game(rules)
        self._rules = start.rules
        self._threads = thread_count(threads)
        self._max_moves = (
            _NO_LIMIT if max_moves is None else as_count(max_moves, "max_moves", least=2)
        )
        self._start = pack(start)
        self._example = observe(start, start.turn)
        self._recycler = Recycler()

    def _begin(self, games: Games, seed: SupportsIndex | None) -> None:
        """Seed new games, and roll until each needs its first decision."""
        self._seed(games, seed)
        before = Arrays.allocate_for(games)._replace(
            moves=np.zeros(len(games), np.int32),
            first_winners=np.full(len(games), NOBODY, np.int64),
        )
        self._now, _ = self._advance(before, _NO_ACTIONS)

    def _seed(self, games: Games, seed: SupportsIndex | None) -> None:
        self._picking_key, self._picked = key_from(seed, "actions"), 0
        seed_games(games, key_from(seed, "dice"))

    def _advance(self, before: Arrays, actions: NDArray[np.int64]) -> tuple[Arrays, list[int]]:
        """Return the arrays after a step, and each chunk's result from `step_games`.

        The batch itself does not change, so the caller can still refuse the step.
        """
        after = Arrays.allocate_for(self._recycler.games(len(before.games)))
        # Numba finds the type of a plain tuple faster than that of a named tuple.
        fixed = self._start, self._example, self._max_moves, before[:], actions, after[:]

        def work(first: int, stop: int) -> int:
            return step_games(*fixed, new_sorter(), first, stop)

        parts = run_in_chunks(
            work, len(before.games), games_per_thread=_GAMES_PER_THREAD, threads=self._threads
        )
        return after, list(parts)

    def _raise_illegal(self, index: int, action: SupportsIndex) -> NoReturn:
        """Raise the core's own error for an illegal action, with the game's index in front."""
        state = self.state(index)
        try:
            apply(state, decode_action(state, action))
        except KofferliftError as error:
            error.args = (f"game {index}: {error}",)
            error.field = error.field and f"game {index}: {error.field}"
            raise
        raise RuntimeError(f"game {index}: another thread changed the batch or the actions")


def _as_array(value: ArrayLike, name: str, expected: str) -> NDArray[Any]:
    """Convert an argument to an array of one or more dimensions."""
    # A list becomes an array of objects, because NumPy would otherwise turn `True` into a number.
    given = np.asarray(value, object if isinstance(value, (list, tuple)) else None)
    if given.ndim == 0:
        raise wrong_type(value, name, expected)
    return given


def _as_action_ids(given: NDArray[Any]) -> NDArray[np.int64]:
    """Convert action ids to the one type that the kernel is compiled for.

    An id that is out of range stays out of range, so that the kernel finds it.
    """
    if given.dtype.kind in "iu":
        return given.astype(np.int64, copy=not given.flags.carray)
    ids = (as_int(action, f"game {index}: action") for index, action in enumerate(given))
    return np.array([action if 0 <= action < NUM_ACTIONS else -1 for action in ids], np.int64)


def _as_indices(indices: ArrayLike, size: int) -> NDArray[np.intp]:
    """Check the indices of games that are taken from a batch of this size."""
    expected = "an array of game indices"
    given = _as_array(indices, "indices", expected)
    if given.dtype.kind == "b":
        raise wrong_type(indices, "indices", expected, "turn a mask into one with np.flatnonzero")
    if given.ndim != 1 or not 1 <= len(given) <= MAX_SIZE:
        reason = f"expected one row of 1 to {MAX_SIZE:,} game indices, not shape {given.shape}"
        raise fault(KofferliftError, "indices", reason)
    to_check: Iterable[int] = range(len(given))
    if given.dtype.kind in "iu":
        to_check = np.flatnonzero((given < 0) | (given >= size))
    for place in to_check:
        as_between(0, size - 1, given[place], f"indices[{place}]")
    return given.astype(np.intp)


def _as_states(states: Iterable[State], repeats: int) -> list[State]:
    """Check that the states share their rules, and fit into a batch `repeats` times over."""
    if not isinstance(states, Iterable) or isinstance(states, str | bytes | Mapping | Set):
        advice = "for one state, pass [state]" if isinstance(states, State) else ""
        raise wrong_type(states, "states", "a list or tuple of states", advice)
    given = list(islice(states, MAX_SIZE // repeats + 1))
    if not given:
        raise fault(KofferliftError, "states", "needs at least one state")
    if len(given) * repeats > MAX_SIZE:
        reason = (
            f"with repeats={repeats}, this is more than the {MAX_SIZE:,} games a batch can hold"
        )
        raise fault(KofferliftError, "states", reason)
    for place, state in enumerate(given):
        require_state(state, f"states[{place}]")
        if state.rules is not given[0].rules and state.rules != given[0].rules:
            reason = f"is under {state.rules!r}, but the first is under {given[0].rules!r}"
            raise fault(KofferliftError, f"states[{place}]", reason)
    return given
