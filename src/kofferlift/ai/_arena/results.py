"""The figures of a tournament: what is counted for each game, and the result that they add up to.

To add a figure, give `Tally` a field and fill it in `Tally.of_game`. Then give `TournamentResult`
a field with a default, so that stored pickles still open, and fill it in `Tally.result`. The
command's table and JSON are in `_cli/simulate.py`.
"""

from collections.abc import Callable, Mapping
from copy import deepcopy
from fractions import Fraction
from functools import partial
from math import inf, sqrt
from typing import Any, Self, SupportsIndex, final

import attrs

from kofferlift import Rules
from kofferlift._support.checks import as_between
from kofferlift._support.value import Value, public
from kofferlift.ai._arena.games import Outcome, Seated
from kofferlift.ai._arena.luck import luck
from kofferlift.ai._arena.schedule import Schedule
from kofferlift.formats import Record

SCORE_UNIT = 2**48
"""Scores are whole multiples of 1/`SCORE_UNIT`, so their sums do not depend on the order."""

Counts = dict[str, int]
"""A number for each bot, by name. A missing name stands for 0."""

_Z = 1.959964  # 95% of a normal distribution lies within this many standard deviations of its mean.


@final
@public("kofferlift.ai")
@attrs.frozen(kw_only=True, unsafe_hash=False)
class TournamentResult(Value):
    """The result of `tournament`.

    Attributes:
        games: The total number of games.
        wins: The number of games that each bot won, by name.
        unfinished: The number of games that no bot won. Such a game reached `max_moves`, or was won
            by a seat whose bot had forfeited.
        seed: The seed that repeats the tournament.
        played: The number of games that each bot played, by name. It is less than `games` if there
            are more bots than seats.
        forfeits: The number of games in which each bot failed, by name.
    """

    games: int
    wins: Mapping[str, int] = attrs.field(hash=False)
    unfinished: int
    seed: int
    played: Mapping[str, int] = attrs.field(hash=False)
    forfeits: Mapping[str, int] = attrs.field(hash=False)
    _schedule: Schedule = attrs.field(eq=False, repr=False)
    _adjusted: Mapping[str, tuple[float, float, float]] | None = attrs.field(
        default=None, hash=False, repr=False
    )

    @played.default
    def _all_games(self) -> dict[str, int]:
        """Fill in `played` for a pickle from before 0.3.0, when every bot played every game."""
        return dict.fromkeys(self.wins, self.games)

    @forfeits.default
    def _no_forfeits(self) -> dict[str, int]:
        """Fill in `forfeits` for a pickle from before 0.3.0, when no bot could forfeit."""
        return dict.fromkeys(self.wins, 0)

    @property
    def rules(self) -> Rules:
        """The rules of every game."""
        return self._schedule.rules

    @property
    def intervals(self) -> dict[str, tuple[float, float]]:
        """The 95% Wilson confidence interval of each bot's share of wins, as `(low, high)`.

        A bot's share is `wins[name] / played[name]`. A bot that has played no game is left out.
        """
        played = self.played
        return {name: wilson(n, played[name]) for name, n in self.wins.items() if played[name]}

    @property
    def adjusted(self) -> dict[str, tuple[float, float, float]] | None:
        """Each bot's share of wins without the luck of the dice, as `(estimate, low, high)`.

        It is `None` unless the tournament had `adjust_luck=True`. `low` and `high` are a 95%
        confidence interval, which is infinite after a single game. The numbers can lie outside 0
        to 1, because clipping would bias them. A bot that has played no game is left out.
        """
        return None if self._adjusted is None else dict(self._adjusted)

    def replay(self, number: SupportsIndex) -> Record:
        """Play game `number` again, and return its record. Games are counted from 0.

        The result does not store games, so this calls the bots again, with the same dice. You get
        the same game only if each bot repeats its moves. If a bot has a time budget, remembers
        earlier games or has changed, you get a different game, with no warning. To keep the games
        of such a bot, pass `on_game` to `tournament`.
        """
        return self._schedule.play(as_between(0, self.games - 1, number, "number")).record

    def __reduce__(self) -> tuple[Callable[[], object], tuple[()]]:
        arguments = {field.alias: getattr(self, field.name) for field in attrs.fields(type(self))}
        return partial(type(self), **arguments), ()

    def __setstate__(self, fields: dict[str, Any]) -> None:
        """Open a pickle of 0.1.0, which stored the fields as a dict."""
        TournamentResult.__init__(self, **{name.lstrip("_"): fields[name] for name in fields})

    def __deepcopy__(self, memo: object) -> Self:
        """Copy the public fields. The copy shares the schedule, whose bots may not be copyable."""
        names = [field.name for field in attrs.fields(type(self)) if not field.name.startswith("_")]
        return attrs.evolve(self, **{name: deepcopy(getattr(self, name)) for name in names})


@attrs.frozen
class Tally:
    """Sums over some games, by the bots' names. Keeping only sums keeps the memory constant.

    A bot's *score* in a game is 1 for a win and otherwise 0, minus its luck.
    """

    games: int = 0
    played: Counts = attrs.Factory(dict)
    wins: Counts = attrs.Factory(dict)
    forfeits: Counts = attrs.Factory(dict)
    scores: Counts = attrs.Factory(dict)
    squared_scores: Counts = attrs.Factory(dict)

    @classmethod
    def of_game(cls, seated: Seated, outcome: Outcome, adjust_luck: bool) -> "Tally":
        """Count one game. Scores are slow to compute, so they need `adjust_luck`."""
        names, bots = zip(*seated, strict=True)
        wins = {} if outcome.winner is None else {names[outcome.winner]: 1}
        scores: Counts = {}
        if adjust_luck:
            lucks = luck(outcome.record.start, outcome.record.moves, bots)
            for name, own_luck in zip(names, lucks, strict=True):
                scores[name] = round((wins.get(name, 0) - own_luck) * SCORE_UNIT)
        return cls(
            games=1,
            played=dict.fromkeys(names, 1),
            wins=wins,
            forfeits={names[seat]: 1 for seat in outcome.failures},
            scores=scores,
            squared_scores={name: score**2 for name, score in scores.items()},
        )

    def __add__(self, other: "Tally") -> "Tally":
        """Add up every field. All fields after `games` must be `Counts`."""
        mine, theirs = (attrs.astuple(tally, recurse=False)[1:] for tally in (self, other))
        return Tally(self.games + other.games, *map(_sum, mine, theirs))

    def result(self, schedule: Schedule) -> TournamentResult:
        """Return the result of a tournament, given that these are its first games."""
        zeros = {name: 0 for name, _ in schedule.bots}
        adjusted = {name: self._adjusted(name) for name in zeros if name in self.scores}
        return TournamentResult(
            games=self.games,
            played=zeros | self.played,
            wins=zeros | self.wins,
            forfeits=zeros | self.forfeits,
            unfinished=self.games - sum(self.wins.values()),
            seed=schedule.seed,
            adjusted=adjusted or None,
            schedule=schedule,
        )

    def _adjusted(self, name: str) -> tuple[float, float, float]:
        """Return a bot's mean score, and the normal 95% confidence interval of that mean."""
        count, total = self.played[name], Fraction(self.scores[name], SCORE_UNIT)
        squares, mean = Fraction(self.squared_scores[name], SCORE_UNIT**2), total / count
        # A single score says nothing about the spread.
        radius = _Z * sqrt(sample_variance(count, total, squares) / count) if count > 1 else inf
        return float(mean), mean - radius, mean + radius


def _sum(one: Counts, other: Counts) -> Counts:
    return one | {name: one.get(name, 0) + count for name, count in other.items()} if other else one


def sample_variance(
    count: int, total: Fraction | float, squares: Fraction | float
) -> Fraction | float:
    """Return the variance of two or more numbers, from their sum and the sum of their squares."""
    # With floats, rounding can take the variance of equal numbers slightly below 0.
    return max(0, (squares - total**2 / count) / (count - 1))


def wilson(wins: int, games: int) -> tuple[float, float]:
    """Return Wilson's 95% confidence interval for a share of wins."""
    middle = wins + _Z**2 / 2
    radius = _Z * sqrt(wins * (games - wins) / games + _Z**2 / 4)
    low, high = ((middle + sign * radius) / (games + _Z**2) for sign in (-1, 1))
    # Rounding would otherwise leave these ends slightly off 0 and 1.
    return low if wins else 0.0, high if wins < games else 1.0
