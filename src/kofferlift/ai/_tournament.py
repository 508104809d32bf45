"""Many games between bots, in this process or on an executor."""

from collections import deque
from collections.abc import Callable, Generator, Iterator, Mapping
from concurrent.futures import Executor, Future
from contextlib import closing, contextmanager
from typing import SupportsIndex

from kofferlift import Rules
from kofferlift._support.bots import DEFAULT_MAX_MOVES
from kofferlift._support.checks import as_count, as_flag, wrong_type
from kofferlift._support.extras import needs_extra
from kofferlift.ai._bot import Bot
from kofferlift.ai._result import TournamentResult
from kofferlift.ai._schedule import Schedule, schedule_for
from kofferlift.ai._tally import Tally, tally

_MOST_GAMES_A_TASK = 10
_MOST_TASKS_WAITING = 512  # Enough to feed a cluster, and a bound on memory.


def tournament(
    bots: Mapping[str, Bot],
    *,
    games: SupportsIndex,
    rules: Rules | None = None,
    seed: SupportsIndex | None = None,
    max_moves: SupportsIndex = DEFAULT_MAX_MOVES,
    executor: Executor | None = None,
    progress: bool = False,
    adjust_luck: bool = False,
) -> TournamentResult:
    """Play many games, and count the wins.

    Blue always begins, and the bots go through every order of seats. Each game has a seed of its
    own, so the result is the same with any executor or none.

    Args:
        bots: One bot a seat, by name. For other processes they must pickle.
        games: How many games to play. Each order comes once in 2, 6 or 24 games, for 2, 3 or 4
            seats, so a multiple of that is fair to all.
        rules: The options. `None` means the defaults for that many players.
        seed: Fixes every game. With `None` one is drawn, and the result has it.
        max_moves: A game stops unfinished after this many moves, rolls included.
        executor: Where to play, such as a `ProcessPoolExecutor` or Dask's `client.get_executor()`.
        progress: Show a bar on standard error. Needs the extra `ai`.
        adjust_luck: Also estimate each bot's share with the dice's luck taken out, as `adjusted`.
            The games stay the same.

    Raises:
        BotError: A bot failed. The error is that of the first such game.

    Examples:
        >>> result = tournament({"greedy": GreedyBot(), "random": RandomBot()}, games=10, seed=7)
        >>> result.wins
        {'greedy': 10, 'random': 0}
        >>> result.replay(1).tags["blue"]
        'random'
    """
    schedule, count = schedule_for(bots, rules, seed, max_moves), as_count(games, "games")
    if executor is not None and not hasattr(executor, "submit"):
        raise wrong_type(executor, "executor", "a concurrent.futures.Executor")
    parts, total = tallies(schedule, count, executor, as_flag(adjust_luck, "adjust_luck")), Tally()
    with _bar(count, as_flag(progress, "progress")) as played, closing(parts):
        for part in parts:
            total += part
            played(part.games)
    return total.result(schedule)


def tallies(
    schedule: Schedule, games: int, executor: Executor | None, adjust_luck: bool
) -> Generator[Tally, None, None]:
    """A few games at a time and in their order, so that any executor reports the same failure."""
    if executor is None:
        yield from (tally(schedule, range(n, n + 1), adjust_luck) for n in range(games))
        return
    size = max(1, min(games // _MOST_TASKS_WAITING, _MOST_GAMES_A_TASK))
    waiting: deque[Future[Tally]] = deque()
    try:
        for first in range(0, games, size):
            numbers = range(first, min(first + size, games))
            waiting.append(executor.submit(tally, schedule, numbers, adjust_luck))
            if len(waiting) == _MOST_TASKS_WAITING:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    finally:
        for future in waiting:
            future.cancel()


@contextmanager
def _bar(games: int, wanted: bool) -> Iterator[Callable[[int], object]]:
    """Yields what to tell each time that some more games are done."""
    if not wanted:
        yield lambda more: None
        return
    with needs_extra("ai", "progress=True"):
        from tqdm import tqdm
    with tqdm(total=games, unit="game") as bar:
        yield bar.update
