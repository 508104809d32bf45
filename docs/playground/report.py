"""After a game: a chart of the chances to win, and the turning points."""

from heapq import nlargest
from typing import Any

import kofferlift as kl
from kofferlift.ai import Verdict, analyse, review, win_chances
from kofferlift.formats import Record
from kofferlift.frontend import Match, describe, label

from .seats import COLOURS, people_of
from .texts import say

ROLLS = 0  # How far hints, chances and this report look ahead. One depth, so that they agree.
NOTABLE = 0.02  # A smaller change in the chances is no turning point.
WIDTH, HEIGHT = 400, 110


class Report:
    """Of the moves from ply `first` on."""

    def __init__(self, match: Match, first: int) -> None:
        start = match.game.at(first).state
        verdicts = review(Record(start, match.game.moves[first:]), rolls=ROLLS)
        self.match, self.first = match, first
        self.chances = [win_chances(start, rolls=ROLLS), *(each.chances for each in verdicts)]
        # Luck counts for most at the end, so each third of the game gives its own greatest.
        thirds = (verdicts[len(verdicts) * n // 3 : len(verdicts) * (n + 1) // 3] for n in range(3))
        rolls = [max(third, key=lambda each: abs(each.luck)) for third in thirds if third]
        learners = people_of(match) or match.state.rules.seats
        theirs = (each for each in verdicts if each.seat in learners)
        mistakes = nlargest(3, theirs, key=lambda each: each.loss)
        notable = {each for each in rolls + mistakes if abs(each.luck) + each.loss >= NOTABLE}
        self.points = sorted(notable, key=lambda each: each.ply)

    def at(self, ply: int, lang: str) -> dict[str, Any]:
        """What the page shows, while the board shows that ply."""
        last = self.match.game.ply
        return {
            "chart": self._chart(ply - self.first),
            "points": [
                (self.first + each.ply + 1, self._story(each, lang)) for each in self.points
            ],
            "slider": {"min": self.first, "max": last, "value": ply},
            "caption": say(lang, "move", ply=ply, last=last),
        }

    def _story(self, verdict: Verdict, lang: str) -> str:
        state, names = self.match.game.at(self.first + verdict.ply).state, self.match.names
        move = describe(verdict.move, state=state, lang=lang, names=names)
        points = round(100 * (abs(verdict.luck) + verdict.loss))
        if verdict.best is None:
            return f"{move} {say(lang, 'lucky' if verdict.luck > 0 else 'unlucky', points=points)}"
        labels = []
        for better in analyse(state, rolls=ROLLS)[0].moves:
            labels.append(label(state, better, lang=lang, names=names))
            state = kl.apply(state, better)
        return f"{move} {say(lang, 'mistake', points=points, plan=' → '.join(labels))}"

    def _chart(self, shown: int) -> str:
        step = WIDTH / max(len(self.chances) - 1, 1)

        def point(index: int, seat: int) -> str:
            return f"{index * step:.1f},{HEIGHT * (1 - self.chances[index][seat]):.1f}"

        parts = [
            f'<path d="M0 {y}H{WIDTH}"/><text x="-22" y="{y}">{100 - 100 * y // HEIGHT}%</text>'
            for y in (0, HEIGHT // 2, HEIGHT)
        ]
        for seat in self.match.state.rules.seats:
            line = " ".join(point(index, seat) for index in range(len(self.chances)))
            parts.append(f'<polyline points="{line}" stroke="{COLOURS[seat]}"/>')
        parts.append(f'<path class="cursor" d="M{shown * step:.1f} -6v{HEIGHT + 12}"/>')
        parts += [
            f'<g transform="translate({point(each.ply + 1, each.seat)})">'
            f'<circle r="9" stroke="{COLOURS[each.seat]}"/><text>{number}</text></g>'
            for number, each in enumerate(self.points, 1)
        ]
        return f'<svg viewBox="-44 -12 {WIDTH + 56} {HEIGHT + 24}">{"".join(parts)}</svg>'
