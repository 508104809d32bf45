"""The playground's game. The page calls these methods, and shows what `screen` returns."""

import json
from typing import Any

import kofferlift as kl
from kofferlift.ai import analyse, win_chances
from kofferlift.formats import from_code, read_record, to_code, write_record
from kofferlift.frontend import Match, MatchError, Pieces, describe, label, narrate, render_svg

from .files import open_file
from .form import Fields, form_html, read_rules, read_seats
from .report import ROLLS, Report
from .seats import COLOURS, bots_of, introductions, people_of, unknown_bots
from .texts import Refused, say, why_refused

LOG_LENGTH = 30
LOOK_BACK = 2000  # Moves to step through: more than a game has, fewer than a file may.


class Table:
    def __init__(self) -> None:
        self.note: dict[str, Any] = {}
        self.report: Report | None = None
        self.selected: list[int] = []
        self.lang, self.play_forced, self.show_chances = "en", False, False
        self._begin(Match(kl.new_game(kl.Rules(players=2)), tags={"red bot": "easy"}))

    def call(self, method: str, params: dict[str, Any]) -> dict[str, Any]:
        """The screen after a call. One that is refused leaves the game as it was."""
        self.note, result, accepted = {}, None, False
        try:
            result, accepted = getattr(self, method)(**params), True
        except MatchError as error:
            self._refuse(error)
        except Refused as error:
            self.note = {"kind": "error", "text": str(error)}
        except kl.KofferliftError:
            self.note = {"kind": "error", "text": why_refused(method, self.lang)}
        return self.screen() | {"result": result, "accepted": accepted}

    def configure(self, lang: str = "en", forced: bool = False, chances: bool = False) -> None:
        self.lang, self.play_forced, self.show_chances = lang, forced, chances
        self._think()

    def new(self, fields: Fields) -> None:
        rules = read_rules(fields, self.lang)
        self._begin(Match(kl.new_game(rules), tags=read_seats(fields, rules)))

    def reseat(self, fields: Fields) -> None:
        self._go_to(self.match.with_tags(read_seats(fields, self.match.state.rules)))

    def load(self, file: str) -> None:
        """A record's bytes, one character each."""
        self._begin(*open_file(file.encode("latin-1"), self.lang))

    def resume(self, stored: str) -> None:
        """What `screen` gave the browser to keep. Version 0.1.0 kept a record."""
        self._begin(Match.from_json(stored) if stored[:1] == "{" else Match(read_record(stored)))

    def visit(self, code: str) -> None:
        """A link's position: the visitor is to move, and bots take the other seats."""
        state = from_code(code)
        others = (seat for seat in state.rules.seats if seat is not state.to_move)
        self._begin(Match(state, tags={f"{seat} bot": "easy" for seat in others}))

    def play(self, move: str | None = None, piece: int | None = None) -> None:
        """A click on a move, or on a suitcase that is the first half of one."""
        clicked = [] if piece is None else [piece]
        if move is None:
            self.selected = clicked if self._choices() else []
        elif self.people:
            mover = self.match.state.to_move
            seat = mover if mover in self.people else self.people[0]
            self._go_to(self.match.play(seat, move), self.selected + clicked)

    def step(self) -> None:
        self._go_to(self.stepped)

    def undo(self) -> None:
        self._go_to(self.match.take_back(self.people, fair=False))

    def hint(self) -> None:
        state, names = self.match.state, self.match.names
        if self._can_hint():
            plan = analyse(state, rolls=ROLLS)[0]
            story = describe(plan, state=state, lang=self.lang, names=names)
            text = say(self.lang, "hint", plan=story)
            self.note = {"kind": "hint", "text": text, "move": str(plan.moves[0])}
            self.selected = []

    def review(self) -> None:
        """It takes a moment, so the page asks for it once it has shown who won."""
        if self.match.is_over:
            self.report = Report(self.match, min(self.pieces))

    def look(self, ply: int) -> None:
        """Show a finished game as it stood after so many moves."""
        if self.match.is_over:
            self.ply = max(min(self.pieces), min(ply, self.match.game.ply))

    def save(self) -> str:
        return write_record(self.match.to_record())

    def screen(self) -> dict[str, Any]:
        """All that the page shows."""
        match, game = self.match, self.match.game.at(self.ply)
        goes_on = self.stepped is not match
        choices = [] if goes_on else self._choices()
        state, is_present = game.state, self.ply == match.game.ply
        voice: dict[str, Any] = {"lang": self.lang, "names": match.names}
        past = list(game.history(max(self.ply - LOG_LENGTH, 0)))[::-1]
        if is_present or not past:
            status = describe(match if is_present else state, **voice)
        else:
            status = describe(past[0][1], state=past[0][0], **voice)
        svg = render_svg(
            match if is_present else game,
            pieces=self.pieces[self.ply],
            highlight=[self.note["move"]] if "move" in self.note else choices,
            selected=self.selected,
            colors=COLOURS,
            **voice,
        )
        return introductions(match, self.lang) | {
            "svg": svg,
            "status": status,
            # Buttons go by colour, as the suitcases do, and so stay short whatever the names.
            "choices": [(choice, label(state, choice, lang=self.lang)) for choice in choices],
            "note": self.note,
            "log": [(COLOURS[was.to_move], narrate(was, move, **voice)) for was, move in past],
            "chances": win_chances(state, rolls=ROLLS) if self.show_chances else None,
            "how_to_play": describe(state.rules, **voice).split("\n\n"),
            "form": form_html(match, self.lang),
            "report": self.report and self.report.at(self.ply, self.lang),
            "can_hint": not goes_on and self._can_hint(),
            "can_undo": match.can_take_back(self.people, fair=False),
            "goes_on": goes_on,
            "is_over": match.is_over,
            "code": to_code(state),
            "stored": self.stored,
        }

    def _refuse(self, error: MatchError) -> None:
        state, names, violation = self.match.state, self.match.names, error.violation
        text = describe(violation, state=state, move=error.move, lang=self.lang, names=names)
        self.note = {"kind": "refusal", "text": text, "rule": violation.rule}

    def _choices(self) -> list[str]:
        return [choice for seat in self.people for choice in self.match.choices(seat)]

    def _can_hint(self) -> bool:
        return bool(self._choices() and kl.plans(self.match.state))

    def _think(self) -> None:
        """Work out the next move that needs no person. The page asks for it after a pause."""
        bots = bots_of(self.match)
        self.stepped = self.match.step(bots, auto_roll=False, play_forced=self.play_forced)

    def _begin(self, match: Match, notice: str = "") -> None:
        self._show(match)
        self.pieces: dict[int, Pieces] = {}
        self._follow(max(match.game.ply - LOOK_BACK, 0), [])
        if text := f"{notice} {unknown_bots(match, self.lang)}".strip():
            self.note = {"kind": "notice", "text": text}

    def _go_to(self, match: Match, clicked: list[int] | None = None) -> None:
        since = match.common_ply(self.match.revision)
        self._show(match)
        self._follow(since, clicked or [])

    def _show(self, match: Match) -> None:
        self.stored = match.to_json()  # Any error comes before any change.
        self.match, self.ply, self.people = match, match.game.ply, people_of(match)
        self.report, self.selected = None, []
        self._think()

    def _follow(self, since: int, clicked: list[int]) -> None:
        """Keep each suitcase's identity from move to move, so that the right one glides."""
        pieces = self.pieces.setdefault(since, Pieces(self.match.game.at(since).state))
        for ply, (_, move) in enumerate(self.match.game.history(since), since + 1):
            pieces = self.pieces[ply] = pieces.after(move, prefer=clicked)


table = Table()


def answer(request: str) -> str:
    """JSON in, JSON out."""
    return json.dumps(table.call(**json.loads(request)))
