"""Playing the games of a schedule, in this process or on an executor."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, wait
from contextlib import contextmanager
from random import Random
from time import perf_counter
from typing import Any

from kofferlift import Move, State
from kofferlift._support.checks import wrong_type
from kofferlift.ai._arena.games import PlayedGame
from kofferlift.ai._arena.results import Tally
from kofferlift.ai._arena.schedule import Schedule
from kofferlift.ai._bot_protocol import Bot

_MOST_GAMES_IN_A_TASK = 10
_MOST_TASKS_WAITING = 512  # This is enough to keep a cluster busy, and it bounds the memory.

TaskResult = tuple[Tally, list[PlayedGame]]
"""The sums over the games of one task, and the games themselves if they were asked for."""


def require_executor(executor: Executor | None) -> None:
    """Raise a `TypeError` unless `executor` is `None` or can run tasks."""
    if executor is not None and not hasattr(executor, "submit"):
        raise wrong_type(executor, "executor", "a concurrent.futures.Executor")


@contextmanager
def run_games(
    schedule: Schedule,
    games: int,
    executor: Executor | None,
    *,
    adjust_luck: bool,
    keep_games: bool = False,
    one_by_one: bool = False,
) -> Iterator[Iterator[TaskResult]]:
    """Play the first games of a schedule. The block gets an iterator over the tasks' results.

    Results come in the order of the games, so every executor reports the same first failure. A task
    plays several games unless `one_by_one` is set. Leaving the block cancels the waiting tasks.
    """
    size = 1
    if executor is not None and not one_by_one:
        size = max(1, min(games // _MOST_TASKS_WAITING, _MOST_GAMES_IN_A_TASK))
    tasks = (
        (schedule, range(first, min(first + size, games)), adjust_luck, keep_games)
        for first in range(0, games, size)
    )
    if executor is None:
        yield (_play_task(*task) for task in tasks)
        return
    waiting: deque[Future[TaskResult]] = deque()

    # `executor.map` would submit all tasks at once.
    def results() -> Iterator[TaskResult]:
        for task in tasks:
            waiting.append(executor.submit(_play_task, *task))
            if len(waiting) == _MOST_TASKS_WAITING:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()

    try:
        yield results()
    finally:
        running = [future for future in waiting if not future.cancel()]
    # The caller may close its bots next, and a game that is still running would restart them. After
    # an error or Ctrl-C we do not get here, so a bot that hangs cannot delay the error.
    wait(running)


def _play_task(
    schedule: Schedule, numbers: range, adjust_luck: bool, keep_games: bool
) -> TaskResult:
    """Play some games. This is the function that an executor's workers run."""
    tallies, kept = [], []
    for number in numbers:
        seated = schedule.seated(number)
        if keep_games:
            timed = [(name, _TimedBot(bot)) for name, bot in seated]
            outcome = schedule.play(number, timed)
            seconds = tuple(bot.seconds for _, bot in timed)
            kept.append(PlayedGame(number, outcome.record, seconds, outcome.failures))
        else:
            outcome = schedule.play(number, seated)
        tallies.append(Tally.of_game(seated, outcome, adjust_luck))
    return sum(tallies[1:], tallies[0]), kept


class _TimedBot:
    """A bot that adds up how long another bot takes, including a call that fails."""

    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        self.seconds = 0.0

    def __call__(self, state: State, rng: Random) -> Move:
        start = perf_counter()
        try:
            return self._bot(state, rng)
        finally:
            self.seconds += perf_counter() - start


@contextmanager
def keeping_result_so_far(result: Callable[[], object]) -> Iterator[None]:
    """If Ctrl-C or a signal interrupts the block, attach `result()` to the exception.

    This is how the command reports the games that were finished before the interruption.
    """
    try:
        yield
    except Exception:
        raise
    except BaseException as interruption:
        vars(interruption)["_result_so_far"] = result()
        raise


def result_so_far(interruption: BaseException) -> Any:
    """Return what an interrupted `tournament` or `compare` had found, or `None` without a game."""
    return vars(interruption).get("_result_so_far")
