"""Games side by side in arrays."""

from collections.abc import Iterable
from typing import Any, NoReturn, Self, SupportsIndex, final

import numpy as np
from numpy.typing import ArrayLike, NDArray

from kofferlift import KofferliftError, Rules, State, apply, new_game
from kofferlift._core.options import DEFAULT_RULES
from kofferlift._support.checks import as_between, as_count
from kofferlift._support.errors import fault
from kofferlift._support.value import public
from kofferlift.ai._encoding import decode_action, observe
from kofferlift.ai.batch._afterstates import Afterstates
from kofferlift.ai.batch._arguments import MAX_SIZE, as_array, as_ids, as_indices, as_states
from kofferlift.ai.batch._arrays import Arrays, Recycler, read_only
from kofferlift.ai.batch._expansion import expand
from kofferlift.ai.batch._game import NOBODY, Games, pack, unpack
from kofferlift.ai.batch._picking import pick_actions
from kofferlift.ai.batch._random import key_from
from kofferlift.ai.batch._sorting import new_sorter
from kofferlift.ai.batch._step import ALL_LEGAL, seed_games, step_games
from kofferlift.ai.batch._stored import FirstArrays, restore
from kofferlift.ai.batch._work import in_parts, thread_count

_Arrays = FirstArrays  # The pickles of 0.1.0 look for it under this name.

_NO_ACTIONS = np.empty(0, np.int64)
_NO_LIMIT = 2**62
_GAMES_A_THREAD = 16_384


@final
@public("kofferlift.ai.batch")
class Batch:
    """Many games, each waiting for a decision. The batch rolls the dice and restarts games.

    Each step makes new, read-only arrays, so you can keep the old ones without copying. A copy or
    a pickle of a batch goes on as the original would.

    Args:
        size: How many games, from 1 to 10,000,000.
        rules: The options of every game, by default `Rules()`. Blue always starts.
        seed: Any integer, which fixes the dice and `random_actions`.
        threads: The most threads to use, by default one for each core. It never changes a game.
            A step uses one thread for every 16,384 games, as fewer would not pay for it.
        max_moves: A game that has reached this many moves, rolls included, restarts and shows in
            `truncated`. At least 2. A win on the last move is a win. By default there is no limit.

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
        """A batch with `repeats` games from each state, each game with its own dice.

        A state that waits for the die is rolled. One that is over counts as won at once, as
        `winners` shows. Games that end restart as new games, and moves count from 0. `seed`,
        `threads` and `max_moves` are as for `Batch`.

        Args:
            states: One or more, in any phase, all under the same rules.
            repeats: Game `i` starts from `states[i // repeats]`.

        Examples:
            >>> state = apply(new_game(), Roll(3))
            >>> games = Batch.from_states([state], repeats=100, seed=7)
            >>> len(games), games.state(99) == state
            (100, True)
        """
        times = as_between(1, MAX_SIZE, repeats, "repeats")
        given = as_states(states, times)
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
        """For each game, a row as `observe` gives it for the player to move."""
        return read_only(self._now.observations)

    @property
    def masks(self) -> NDArray[np.bool_]:
        """For each game, a row as `action_mask` gives it. No row is all false."""
        return read_only(self._now.masks.view(np.bool_))

    @property
    def to_move(self) -> NDArray[np.int64]:
        """For each game, the seat that must decide."""
        return read_only(self._now.to_move)

    @property
    def winners(self) -> NDArray[np.int64]:
        """For each game, the seat that won in the last step, or -1.

        Where a seat won, the other arrays already show the next game.
        """
        return read_only(self._now.winners)

    @property
    def truncated(self) -> NDArray[np.bool_]:
        """For each game, whether it reached `max_moves` in the last step, with no winner.

        Where one did, the other arrays already show the next game.
        """
        return read_only(self._now.truncated)

    @property
    def first_winners(self) -> NDArray[np.int64]:
        """For each game, who won the one that it began with.

        That is -1 while it runs, and -2 if it was truncated. Later games change nothing here.
        """
        return read_only(self._now.first_winners)

    def state(self, index: SupportsIndex) -> State:
        """The state of one game, counted from 0."""
        return unpack(self._now.games[as_between(0, len(self) - 1, index, "index")], self._rules)

    def take(self, indices: ArrayLike, *, seed: SupportsIndex | None = None) -> Self:
        """A new batch of some games as they stand. Nothing is rolled again.

        Each keeps its count of moves and its row in every array, `first_winners` too.

        Args:
            indices: The games' numbers, in any order. They may repeat.
            seed: With one, every game gets new dice of its own. Without, each goes on with the
                dice that it had, so that two forks of a game get the same rolls.

        Examples:
            >>> games = Batch(100, seed=7)
            >>> forks = games.take([5, 5, 5], seed=8)
            >>> len(forks), forks.state(2) == games.state(5)
            (3, True)
        """
        chosen = as_indices(indices, len(self))
        batch = self.__copy__()
        batch._now = Arrays._make(array.take(chosen, axis=0) for array in self._now)
        if seed is not None:
            batch._seed(batch._now.games, seed)
        return batch

    def afterstates(self) -> Afterstates:
        """What each legal action of each game leads to, before any roll. It changes no game.

        Examples:
            >>> after = Batch.from_states([apply(new_game(), Roll(3))], repeats=2).afterstates()
            >>> after.games.tolist(), after.actions.tolist(), after.observations.shape
            ([0, 1], [3, 3], (2, 112))
        """
        return expand(self._now, self._example, self._threads)

    def best_actions(self) -> NDArray[np.int64]:
        """A new array with a strong action for each game. It changes no game.

        Each is the first move of a plan that `analyse(state, rolls=0)` rates best, up to rounding.
        The choice may improve between releases. Under some options such players stall, so give
        the batch a `max_moves` before you wait for its games to end.

        Examples:
            >>> games = Batch(100, seed=7)
            >>> games.step(games.best_actions())
        """
        from kofferlift.ai.batch._best import best_actions  # Only its users load the evaluation.

        return best_actions(self._now.games, self._rules, self._threads)

    def random_actions(self) -> NDArray[np.int64]:
        """A new array with one legal action for each game, picked evenly.

        Picking does not touch the dice.
        """
        legal = self._now.legal
        actions = np.empty(len(legal), np.int64)
        pick_actions(legal, self._picking_key, self._picked, actions)
        self._picked += len(legal)
        return actions

    def step(self, actions: ArrayLike) -> None:
        """Play one action in each game, then roll until it waits for a decision again.

        An error names the first game at fault, and changes no game.

        Args:
            actions: One action id for each game, as integers.

        Raises:
            IllegalMoveError: An action is not legal in its game.
            KofferliftError: An action stands for no move, or the shape is not `(len(batch),)`.
        """
        given = as_array(actions, "actions", "an array with one action id for each game")
        if given.shape != self._now.legal.shape:
            expected = f"shape ({len(self)},), one id for each of games 0 to {len(self) - 1}"
            raise fault(KofferliftError, "actions", f"expected {expected}, not shape {given.shape}")
        arrays, results = self._advance(self._now, as_ids(given))
        for index in results:
            if index != ALL_LEGAL:
                self._explain(index, given[index])
        self._now = arrays

    def __copy__(self) -> Self:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))  # They may share arrays, which never change.
        twin._recycler = Recycler()
        return twin

    def __getstate__(self) -> dict[str, Any]:
        return {
            "_rules": self._rules,
            "_threads": self._threads,
            "_max_moves": None if self._max_moves == _NO_LIMIT else self._max_moves,
            "_picking_key": int(self._picking_key),
            "_picked": self._picked,
            "_now": self._now._asdict(),
        }

    def __setstate__(self, stored: dict[str, Any]) -> None:
        self._set_up(stored["_rules"], stored["_threads"], stored.get("_max_moves"))
        self._picking_key, self._picked = np.uint64(stored["_picking_key"]), stored["_picked"]
        now = stored["_now"]
        self._now = restore(now.completed() if isinstance(now, FirstArrays) else now, self._start)

    def _set_up(
        self, rules: Rules, threads: SupportsIndex | None, max_moves: SupportsIndex | None
    ) -> None:
        """All that stays the same from step to step."""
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
        """Take new games to their first decision."""
        self._seed(games, seed)
        before = Arrays.around(games)._replace(
            moves=np.zeros(len(games), np.int32),
            first_winners=np.full(len(games), NOBODY, np.int64),
        )
        self._now, _ = self._advance(before, _NO_ACTIONS)

    def _seed(self, games: Games, seed: SupportsIndex | None) -> None:
        self._picking_key, self._picked = key_from(seed, "actions"), 0
        seed_games(games, key_from(seed, "dice"))

    def _advance(self, before: Arrays, actions: NDArray[np.int64]) -> tuple[Arrays, list[int]]:
        """The next arrays, and what `step_games` said of each part. It changes nothing."""
        after = Arrays.around(self._recycler.games(len(before.games)))
        # Numba knows a plain tuple faster than a named one.
        fixed = self._start, self._example, self._max_moves, before[:], actions, after[:]

        def work(first: int, stop: int) -> int:
            return step_games(*fixed, new_sorter(), first, stop)

        parts = in_parts(work, len(before.games), least=_GAMES_A_THREAD, threads=self._threads)
        return after, list(parts)

    def _explain(self, index: int, action: SupportsIndex) -> NoReturn:
        """Raise the core's own error for an action, with the game's number in front."""
        state = self.state(index)
        try:
            apply(state, decode_action(state, action))
        except KofferliftError as error:
            error.args = (f"game {index}: {error}",)
            error.field = error.field and f"game {index}: {error.field}"
            raise
        raise RuntimeError(f"game {index}: another thread changed the batch or the actions")
