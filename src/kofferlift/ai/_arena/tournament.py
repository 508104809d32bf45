"""Many games between bots."""

from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Executor
from contextlib import contextmanager
from typing import SupportsIndex

from kofferlift import KofferliftError, Rules
from kofferlift._support.bots import DEFAULT_MAX_MOVES
from kofferlift._support.checks import as_count, as_flag, wrong_type
from kofferlift._support.errors import fault
from kofferlift._support.extras import needs_extra
from kofferlift.ai._arena.games import PlayedGame
from kofferlift.ai._arena.results import Tally, TournamentResult
from kofferlift.ai._arena.running import keeping_result_so_far, require_executor, run_games
from kofferlift.ai._arena.schedule import Schedule, required_multiple, schedule_for
from kofferlift.ai._bot_protocol import Bot
from kofferlift.formats import Record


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
    forfeit: bool = False,
    on_game: Callable[[PlayedGame], object] | None = None,
) -> TournamentResult:
    """Play many games between bots, and count their wins.

    Blue always begins, and the bots change seats after each game. If `rules` has fewer seats than
    there are bots, the tournament is a round robin: every group of bots plays in every order.
    Each game has a seed of its own, so the executor does not change the result.

    Args:
        bots: The bots, by name. To play in other processes, they must be picklable.
        games: The total number of games. It is fair to all bots if every order of seats comes
            equally often. There are `math.perm(len(bots), rules.players)` orders, such as 6 for
            three bots. In a round robin, `games` must be a multiple of that number.
        rules: The rules to play by. `None` means the default rules, with a seat for each bot.
        seed: Fixes the dice and the bots' `rng` in every game. With `None`, a random seed is
            chosen, and the result holds it.
        max_moves: A game stops unfinished after this many moves. Rolls count as moves.
        executor: Where to play, such as a `ProcessPoolExecutor` or Dask's `client.get_executor()`.
            With `None`, the games are played one by one in this process.
        progress: Show a progress bar on standard error. This needs the extra `ai`.
        adjust_luck: Also estimate each bot's share of wins without the luck of the dice. The result
            holds the estimates as `adjusted`. The games stay the same.
        forfeit: Go on when a bot fails. That bot cannot win the game in which it failed. If only
            one seat has not failed, that seat wins at once. Otherwise a `RandomBot` takes over the
            failed seat.
        on_game: A function to call with each `PlayedGame`. It is called in this process, in the
            order of the games. Use it to save the games.

    Raises:
        BotError: A bot failed, and `forfeit` is off. The error comes from the first such game.

    Examples:
        >>> result = tournament({"greedy": GreedyBot(), "random": RandomBot()}, games=10, seed=7)
        >>> result.wins
        {'greedy': 10, 'random': 0}
        >>> result.replay(1).tags["blue"]
        'random'
    """
    schedule = schedule_for(bots, rules, seed, max_moves, forfeit)
    count = _as_games(games, schedule)
    require_executor(executor)
    if on_game is not None and not callable(on_game):
        raise wrong_type(on_game, "on_game", "a function that takes a PlayedGame")
    # A task that fails returns nothing. So `on_game` needs a task for each game, or it would miss
    # the games just before a failure.
    running = run_games(
        schedule,
        count,
        executor,
        adjust_luck=as_flag(adjust_luck, "adjust_luck"),
        keep_games=on_game is not None,
        one_by_one=on_game is not None,
    )
    total = Tally()
    with (
        keeping_result_so_far(lambda: total.result(schedule) if total.games else None),
        _progress_bar(count, as_flag(progress, "progress")) as advance,
        running as tasks,
    ):
        for tally, played_games in tasks:
            if on_game is not None:
                for game in played_games:
                    on_game(game)
            total += tally
            advance(tally.games)
        return total.result(schedule)


def tournament_game(
    bots: Mapping[str, Bot], number: int, *, rules: Rules, seed: int, max_moves: int, forfeit: bool
) -> Record:
    """Play one game of the tournament with these arguments, without the games before it."""
    return schedule_for(bots, rules, seed, max_moves, forfeit).play(number).record


def _as_games(games: SupportsIndex, schedule: Schedule) -> int:
    """Check the number of games."""
    bots, seats = len(schedule.bots), schedule.rules.players
    count, cycle = as_count(games, "games"), required_multiple(bots, seats)
    if count % cycle:
        why = f"{bots} bots at {seats} seats need {cycle} games to play in every order"
        raise fault(KofferliftError, "games", f"must be a multiple of {cycle}, not {count}; {why}")
    return count


@contextmanager
def _progress_bar(games: int, wanted: bool) -> Iterator[Callable[[int], object]]:
    """Show a bar if it is wanted. Yield a function that advances it by a number of games."""
    if not wanted:
        yield lambda more: None
        return
    with needs_extra("ai", "progress=True"):
        from tqdm import tqdm
    with tqdm(total=games, unit="game") as bar:
        yield bar.update
