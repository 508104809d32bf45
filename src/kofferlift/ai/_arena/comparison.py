"""Playing one bot against another until it is clear which is stronger."""

from concurrent.futures import Executor
from math import inf, log, sqrt
from typing import Literal, SupportsFloat, SupportsIndex, final

import attrs

from kofferlift import Rules
from kofferlift._support.bots import DEFAULT_MAX_MOVES, require_bot
from kofferlift._support.checks import as_count
from kofferlift._support.value import Value, public
from kofferlift.ai._arena.games import checked_rules
from kofferlift.ai._arena.results import SCORE_UNIT, sample_variance
from kofferlift.ai._arena.running import keeping_result_so_far, require_executor, run_games
from kofferlift.ai._arena.schedule import schedule_for
from kofferlift.ai._bot_protocol import Bot
from kofferlift.ai._numbers import as_fraction

_Verdict = Literal["better", "worse", "even", "undecided"]

_ERROR_RATE = 0.05
# Fewer scores than this estimate their own spread too poorly to base an interval on it.
_FEWEST_GAMES = 24
# The weight of the normal mixture, in games. A lower number would narrow the interval in short
# runs, and widen it in long ones.
_MIXTURE_GAMES = 200


@final
@public("kofferlift.ai")
@attrs.frozen
class Comparison(Value):
    """The result of `compare`.

    Attributes:
        verdict: `"better"` or `"worse"` if the new bot is stronger or weaker than the old one.
            `"even"` if any difference is within the margin. `"undecided"` if the games ran out.
        games: The number of games that the verdict is based on.
        estimate: The new bot's share of wins, without the luck of the dice. Equal bots have a
            share of 1 divided by the number of players. Taking the luck out can push a rough
            estimate above 1 or below 0.
        low: The lower end of a 95% confidence interval for that share. The interval allows for
            stopping as soon as the result is clear. It is infinite with fewer than 24 games.
        high: The upper end of that interval.
        seed: The seed that repeats the comparison.
    """

    verdict: Literal["better", "worse", "even", "undecided"]
    games: int
    estimate: float
    low: float
    high: float
    seed: int


def compare(
    new: Bot,
    old: Bot,
    *,
    rules: Rules | None = None,
    margin: SupportsFloat = 0.01,
    max_games: SupportsIndex = 20_000,
    seed: SupportsIndex | None = None,
    executor: Executor | None = None,
) -> Comparison:
    """Play `new` against `old` until it is clear which bot is stronger.

    You could instead run the function `tournament` again and again, and stop as soon as one bot
    seems clearly ahead. But that often makes two equal bots look different. `compare` calls equal
    bots different in at most 5% of its runs.

    Args:
        new: The bot to test. It takes each seat in turn.
        old: The bot to test against. It plays all other seats.
        rules: The rules to play by. `None` means the default rules for two players.
        margin: The largest difference in the share of wins that you regard as even. The default
            is one percentage point. A smaller margin needs more games.
        max_games: Stop with the verdict `"undecided"` after this many games.
        seed: Fixes the dice and the bots' `rng` in every game. With `None`, a random seed is
            chosen, and the result holds it.
        executor: Where to play, as in `tournament`. It does not change the result.

    Raises:
        BotError: A bot failed.

    Examples:
        >>> comparison = compare(GreedyBot(), RandomBot(), seed=1)
        >>> comparison.verdict, comparison.games < 100
        ('better', True)
    """
    require_bot(new, "new")
    require_bot(old, "old")
    rules = Rules(players=2) if rules is None else checked_rules(rules)
    opponents = ["old"] if rules.players == 2 else [f"old {n}" for n in range(1, rules.players)]
    bots = {"new": new} | dict.fromkeys(opponents, old)
    schedule = schedule_for(bots, rules, seed, DEFAULT_MAX_MOVES)
    test = SequentialTest(rules.players, as_fraction(margin, "margin"))
    count = as_count(max_games, "max_games")
    require_executor(executor)
    with (
        keeping_result_so_far(lambda: test.comparison(schedule.seed) if test.games else None),
        run_games(schedule, count, executor, adjust_luck=True, one_by_one=True) as games,
    ):
        for tally, _ in games:
            # A game without a winner counts as a draw, so that it favours neither bot.
            share_of_draw = 0 if tally.wins else 1 / rules.players
            test = test.after(tally.scores["new"] / SCORE_UNIT + share_of_draw)
            if test.can_stop():
                break
        return test.comparison(schedule.seed)


@attrs.frozen
class SequentialTest:
    """The new bot's scores so far, and what follows from them.

    The interval is a normal-mixture confidence sequence (Robbins, 1970; equation 14 of Howard and
    others, "Time-uniform, nonparametric, nonasymptotic confidence sequences", 2021). It holds for
    all numbers of games at once, so looking at it again and again adds no error. We put the scores'
    own standard deviation in the place of the true one. `tools/false_verdicts.py` measures how well
    that works.
    """

    players: int
    margin: float
    games: int = 0
    total: float = 0.0
    squares: float = 0.0

    def after(self, score: float) -> "SequentialTest":
        """Return the test with the score of one more game."""
        sums = self.games + 1, self.total + score, self.squares + score**2
        return SequentialTest(self.players, self.margin, *sums)

    def can_stop(self) -> bool:
        """Tell whether there is a verdict, and the new bot has had each seat equally often."""
        return self.games % self.players == 0 and self._verdict() != "undecided"

    def comparison(self, seed: int) -> Comparison:
        """Return the result of the games so far, which were played with this seed."""
        return Comparison(self._verdict(), self.games, self._mean(), *self._interval(), seed)

    def _verdict(self) -> _Verdict:
        (low, high), fair = self._interval(), 1 / self.players
        if low > fair:
            return "better"
        if high < fair:
            return "worse"
        return "even" if fair - self.margin <= low and high <= fair + self.margin else "undecided"

    def _mean(self) -> float:
        return self.total / self.games

    def _interval(self) -> tuple[float, float]:
        n, weight = self.games, _MIXTURE_GAMES
        if n < _FEWEST_GAMES:
            return -inf, inf
        variance = sample_variance(n, self.total, self.squares)
        radius = sqrt(variance * (n + weight) * log((n + weight) / (weight * _ERROR_RATE**2))) / n
        return self._mean() - radius, self._mean() + radius
