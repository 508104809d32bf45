"""The review of a finished game: a chart of the chances to win, and the turning points."""

from collections.abc import Iterable, Iterator, Sequence
from heapq import nlargest
from html import escape
from itertools import groupby
from typing import Any

import attrs

import kofferlift as kl
from kofferlift.ai import Verdict, review, win_chances
from kofferlift.formats import Record
from kofferlift.frontend import Match, describe, label, narrate, screen

from .seats import COLOURS, name_of, people_of
from .texts import say

ROLLS = 0  # How far hints, chances and the review look ahead. They share it, so that they agree.
NOTABLE = 0.02  # A smaller change in the chance to win is not worth a comment.
MAX_MOVES = 2000  # A file can hold a far longer game than people play. We review only its end.


@attrs.frozen
class Moment:
    """A lucky or unlucky roll, or a mistake.

    Attributes:
        ply: The position that shows it best, which is after a roll and before a mistake.
        verdicts: One verdict, or those of all misplaced suitcases of one restock.
    """

    ply: int
    verdicts: tuple[Verdict, ...]

    @property
    def seat(self) -> kl.Player:
        return self.verdicts[0].seat

    @property
    def size(self) -> float:
        """How much the chance to win changed, up or down."""
        return sum(abs(verdict.luck) + verdict.loss for verdict in self.verdicts)

    @property
    def better_moves(self) -> list[kl.Move]:
        return [verdict.best for verdict in self.verdicts if verdict.best]


class Review:
    def __init__(self, match: Match) -> None:
        self.match, self.last = match, match.game.ply
        self.first = max(self.last - MAX_MOVES, 0)
        start = match.game.at(self.first).state
        rated = review(Record(start, match.game.moves[self.first :]), rolls=ROLLS)
        verdicts = [attrs.evolve(verdict, ply=self.first + verdict.ply) for verdict in rated]
        self.chances = [win_chances(start, rolls=ROLLS), *(each.chances for each in verdicts)]

        rolls, mistakes = _notable(_biggest_rolls(verdicts)), _notable(_mistakes(verdicts))
        learners = people_of(match) or match.state.rules.seats
        theirs = (mistake for mistake in mistakes if mistake.seat in learners)
        worst = nlargest(3, theirs, key=lambda mistake: mistake.size)
        # If a mistake directly follows a roll, both have the same ply, and the mistake is kept.
        self.moments = {moment.ply: moment for moment in rolls + mistakes}
        self.turning_points = sorted({moment.ply for moment in rolls + worst})

    def screen_at(self, ply: int, lang: str) -> tuple[dict[str, Any], list[str]]:
        """Return the screen of an earlier position, and the better moves to mark on it."""
        game, moment = self.match.game.at(ply), self.moments.get(ply)
        earlier = Match(game, tags=self.match.tags)
        marks = [str(move) for move in moment.better_moves] if moment else []
        # The board can mark only a reader's choices. With `since`, no time is spent on the log.
        reader = game.state.to_move if marks else None
        shown = screen(earlier, reader, since=earlier.revision, lang=lang)
        shown |= {"gestures": [], "choices": {}}
        shown["texts"]["take_back"] = say(lang, "try_again")
        if moment:
            shown["status"] = self._story(moment, lang)
        elif ply:
            before, move = next(iter(game.history(ply - 1)))
            shown["status"] = narrate(before, move, lang=lang, names=self.match.names)
        return shown, marks

    def panel(self, ply: int, lang: str) -> dict[str, Any]:
        """Return what the page shows beside the board, while the board shows that ply."""
        stories = (escape(self._story(self.moments[each], lang)) for each in self.turning_points)
        return {
            "first": self.first,
            "last": self.last,
            "ply": ply,
            "cursor": f"{self._x(ply):.2f}%",
            "caption": say(lang, "caption", ply=ply, last=self.last),
            "chart": self._chart_html(),
            "points": "".join(map(self._button_html, self.turning_points, stories)),
        }

    def _story(self, moment: Moment, lang: str) -> str:
        names, points = self.match.names, round(100 * moment.size)
        verdict = moment.verdicts[0]
        state = self.match.game.at(verdict.ply).state
        if not moment.better_moves:
            move = describe(verdict.move, state=state, lang=lang, names=names)
            return say(lang, "lucky" if verdict.luck > 0 else "unlucky", move=move, points=points)

        def listed(moves: Iterable[kl.Move]) -> str:
            labels = (label(state, each, lang=lang, names=names) for each in moves)
            return ", ".join(say(lang, "quoted", text=text) for text in labels)

        played, better = listed(each.move for each in moment.verdicts), listed(moment.better_moves)
        player = name_of(self.match, moment.seat, lang)
        return say(lang, "mistake", player=player, played=played, better=better, points=points)

    def _chart_html(self) -> str:
        """Return a line for each seat, and a numbered button for each turning point."""
        plies, lines = range(self.first, self.last + 1), []
        for seat in self.match.state.rules.seats:
            points = " ".join(f"{self._x(ply):.2f},{self._y(ply, seat):.1f}" for ply in plies)
            lines.append(f'<polyline points="{points}" stroke="{COLOURS[seat]}"/>')
        svg = '<svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">'
        buttons, last_x, last_y = [], -100.0, 0.0
        for number, ply in enumerate(self.turning_points, 1):
            x, y = self._x(ply), self._y(ply, self.moments[ply].seat)
            if x - last_x < 10:  # The button would cover the one before it.
                y = 0 if last_y >= 50 else 100
            buttons.append(self._button_html(ply, str(number), f"--x: {x:.2f}%; --y: {y:.1f}%"))
            last_x, last_y = x, y
        return f'{svg}<path d="M0 50H100"/>{"".join(lines)}</svg>{"".join(buttons)}'

    def _button_html(self, ply: int, content: str, style: str = "") -> str:
        colour = COLOURS[self.moments[ply].seat]
        return f'<button value="{ply}" style="--seat: {colour}; {style}">{content}</button>'

    def _x(self, ply: int) -> float:
        """Return a ply's distance from the chart's left edge, in percent."""
        return 100 * (ply - self.first) / max(self.last - self.first, 1)

    def _y(self, ply: int, seat: kl.Player) -> float:
        """Return the distance of a seat's line from the chart's top edge, in percent."""
        return 100 * (1 - self.chances[ply - self.first][seat])


def _notable(moments: Iterable[Moment]) -> list[Moment]:
    return [moment for moment in moments if moment.size >= NOTABLE]


def _biggest_rolls(verdicts: Sequence[Verdict]) -> Iterator[Moment]:
    """Yield one roll from each third of the game. Otherwise the last rolls would always win."""
    for third in range(3):
        part = verdicts[len(verdicts) * third // 3 : len(verdicts) * (third + 1) // 3]
        if rolls := [verdict for verdict in part if verdict.luck]:
            biggest = max(rolls, key=lambda verdict: abs(verdict.luck))
            yield Moment(biggest.ply + 1, (biggest,))


def _mistakes(verdicts: Sequence[Verdict]) -> Iterator[Moment]:
    """Yield each decision that lost something. `review` rates a whole restock as one decision."""

    def decision(verdict: Verdict) -> tuple[kl.Player, int | None]:
        return verdict.seat, None if isinstance(verdict.move, kl.Place) else verdict.ply

    for _, moves in groupby(verdicts, decision):
        if losing := tuple(verdict for verdict in moves if verdict.loss):
            yield Moment(losing[0].ply, losing)
