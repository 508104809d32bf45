"""The books of a tournament: sums over its games, so that no game need be kept."""

from collections import Counter
from fractions import Fraction

import attrs

from kofferlift import new_game
from kofferlift.ai._intervals import normal
from kofferlift.ai._luck import luck
from kofferlift.ai._referee import BotError
from kofferlift.ai._result import TournamentResult
from kofferlift.ai._schedule import Schedule

# Scores count in units of 1/_ONE, so that their sums are exact however the games are shared out.
_ONE = 2**48


@attrs.frozen
class Tally:
    """Sums by the bots' names. A score is a win (or none) less the luck, and is kept on request."""

    games: int = 0
    wins: Counter[str] = attrs.Factory(Counter)
    scores: Counter[str] = attrs.Factory(Counter)
    squares: Counter[str] = attrs.Factory(Counter)

    def __add__(self, other: "Tally") -> "Tally":
        scores = self.scores.copy()
        scores.update(other.scores)  # `+` would drop those below 0.
        return Tally(
            self.games + other.games, self.wins + other.wins, scores, self.squares + other.squares
        )

    def result(self, schedule: Schedule) -> TournamentResult:
        """The result, if these are the schedule's first games."""
        names = [name for name, _ in schedule.bots]
        return TournamentResult(
            games=self.games,
            wins={name: self.wins[name] for name in names},
            unfinished=self.games - self.wins.total(),
            seed=schedule.seed,
            adjusted={name: self._adjusted(name) for name in names} if self.scores else None,
            schedule=schedule,
        )

    def _adjusted(self, name: str) -> tuple[float, float, float]:
        total, squares = Fraction(self.scores[name], _ONE), Fraction(self.squares[name], _ONE**2)
        return normal(total, squares, self.games)


def tally(schedule: Schedule, numbers: range, adjust_luck: bool) -> Tally:
    """Play some games, and keep only their sums."""
    return sum((_game(schedule, number, adjust_luck) for number in numbers), Tally())


def _game(schedule: Schedule, number: int, adjust_luck: bool) -> Tally:
    try:
        moves, end = schedule.play(number)
    except BotError as error:
        error.args = (f"game {number}: {error}",)
        raise
    names, bots = zip(*schedule.seated(number), strict=True)
    game = Tally(1, Counter([] if end.winner is None else [names[end.winner]]))
    if adjust_luck:
        for name, gift in zip(names, luck(new_game(schedule.rules), moves, bots), strict=True):
            game.scores[name] = score = round((game.wins[name] - gift) * _ONE)
            game.squares[name] = score**2
    return game
