"""The game that the playground shows. Each button of the page calls one method of `Table`."""

import json
from typing import Any

import kofferlift as kl
from kofferlift.ai import analyse, win_chances
from kofferlift.formats import to_code, write_record
from kofferlift.frontend import Match, MatchError, describe, label, screen

from .form import Fields, changed_options, form_html, read_rules, read_seats
from .opening import open_file, open_link, open_stored
from .review import ROLLS, Review
from .seats import bots_of, people_of, seats_html, summary, unknown_bots, who_plays
from .texts import Refused, rule_link, say, why_refused


class Table:
    def __init__(self) -> None:
        self.lang, self.play_forced, self.show_chances = "en", False, False
        self.note: dict[str, Any] = {}  # A hint, a notice or an error, for the next page only.
        self.review: Review | None = None
        self.seen: int | None = None  # The revision that the board shows, if it shows this match.
        self._begin(Match(kl.new_game(kl.Rules(players=2)), tags={"red bot": "easy"}))

    def call(self, method: str, params: dict[str, Any]) -> dict[str, Any]:
        """Call a method, and return the page. A refused call leaves the game as it was."""
        self.note, result, accepted = {}, None, False
        try:
            result, accepted = getattr(self, method)(**params), True
        except MatchError as error:
            self._explain(error)
        except Refused as error:
            self.note = {"kind": "error", "text": str(error)}
        except kl.KofferliftError:
            self.note = {"kind": "error", "text": why_refused(method, self.lang)}
        return self._page() | {"result": result, "accepted": accepted}

    # Settings, and ways to begin a game.

    def configure(self, lang: str = "en", forced: bool = False, chances: bool = False) -> None:
        self.lang, self.play_forced, self.show_chances = lang, forced, chances
        self.seen = None  # The whole log must be sent again, in the new language.
        self._prepare_step()

    def new(self, fields: Fields) -> None:
        rules = read_rules(fields, self.lang)
        self._begin(Match(kl.new_game(rules), tags=read_seats(fields, rules)))

    def reseat(self, fields: Fields, confirmed: bool = False) -> None:
        """Change names and bots. If the form has other changes too, ask before ignoring them."""
        rules = self.match.state.rules
        if not confirmed and (ignored := changed_options(fields, rules, self.lang)):
            text = say(self.lang, "will_ignore", options=", ".join(ignored))
            self.note = {"kind": "question", "text": text}
        else:
            self._go_to(self.match.with_tags(read_seats(fields, rules)))
            self.seen = None  # The log must use the new names.

    def rematch(self) -> None:
        self._begin(self.match.rematch())

    def load(self, file: str) -> None:
        """Open a record. Each character of `file` stands for one of its bytes."""
        self._begin(*open_file(file.encode("latin-1"), self.lang))

    def resume(self, stored: str, ply: int | None = None) -> None:
        """Open a stored game. With `ply`, open the review of a finished game at that move."""
        self._begin(open_stored(stored))
        if ply is not None:
            self.start_review()
            self.look(ply)

    def visit(self, code: str) -> None:
        self._begin(open_link(code))

    # Playing.

    def play(self, move: str, prefer: list[int] | None = None, revision: int | None = None) -> None:
        if self.people:
            mover = self.match.state.to_move
            seat = mover if mover in self.people else self.people[0]
            self._go_to(self.match.play(seat, move, prefer=prefer, revision=revision))

    def step(self) -> None:
        """Play the next move that needs no person."""
        self._go_to(self.stepped)

    def follow(self, stored: str) -> None:
        """Catch up with what another tab has played in this same game."""
        match = open_stored(stored)
        if match.tags != self.match.tags:
            self.seen = None  # The log must use the new names.
        self._go_to(match)

    def undo(self) -> None:
        self._go_to(self.match.take_back(self.people, fair=False))

    def hint(self) -> None:
        if self._can_hint():
            state = self.match.state
            plan = analyse(state, rolls=ROLLS)[0]
            # Sentences would read like the log, so the hint names the buttons to press.
            labels = []
            for move in plan.moves:
                text = label(state, move, lang=self.lang, names=self.match.names)
                labels.append(say(self.lang, "quoted", text=text))
                state = kl.apply(state, move)
            text = say(self.lang, "hint", plan=say(self.lang, "then").join(labels))
            self.note = {"kind": "hint", "text": text, "move": str(plan.moves[0])}

    def save(self) -> str:
        return write_record(self.match.to_record())

    # After the game.

    def start_review(self) -> None:
        """Rate every move. That takes a moment, so the page first shows who has won."""
        if self.match.is_over:
            self.review = Review(self.match)

    def look(self, ply: int) -> None:
        """Show the finished game as it stood after `ply` moves."""
        if self.review:
            self.ply = max(self.review.first, min(ply, self.match.game.ply))

    def try_again(self) -> None:
        """Begin a copy of the finished game, at the position that is shown.

        Nothing can be played after the winning move, so there the copy begins at the last decision.
        """
        copy = Match(self.match.game.at(self.ply), tags=self.match.tags)
        if copy.is_over:
            copy = copy.take_back(self.people, fair=False)
        self._begin(copy, say(self.lang, "trying_again"))

    # What the page shows.

    def _page(self) -> dict[str, Any]:
        match, lang, review = self.match, self.lang, self.review
        state = match.game.at(self.ply).state
        if review and self.ply < match.game.ply:
            board, marks = review.screen_at(self.ply, lang)
            self.seen = None
        else:
            board = screen(match, self._reader(), since=self.seen, lang=lang)
            marks = [self.note["move"]] if "move" in self.note else []
            self.seen = match.revision
        board["can_take_back"] = self._can_undo()
        chances = win_chances(state, rolls=ROLLS) if self.show_chances or review else None
        return {
            "screen": board,
            "marks": marks,
            "note": self.note,
            "lang": lang,
            "who": who_plays(match, lang),
            "how_to_play": describe(state.rules, lang=lang).split("\n\n"),
            "seats": seats_html(match, chances, lang),
            "form": form_html(match, lang),
            "review": review and review.panel(self.ply, lang),
            "can_hint": self._can_hint(),
            "goes_on": self.stepped is not match,
            "is_over": match.is_over,
            "ply": self.ply,
            "code": to_code(state),
            "entry": {"game": self.stored, **summary(match)},
        }

    def _reader(self) -> kl.Player | list[kl.Player] | None:
        """Return the `seat` for `screen`. A person who plays alone is addressed as "you"."""
        if self.stepped is not self.match:
            return None  # The next move plays itself, so the board must not offer it.
        return self.people[0] if len(self.people) == 1 else self.people

    def _can_hint(self) -> bool:
        waits = self.stepped is self.match and not self.match.is_over
        return waits and bool(kl.plans(self.match.state))

    def _can_undo(self) -> bool:
        if self.match.is_over and not self.match.game.at(self.ply).state.is_over:
            return bool(self.people)  # `try_again` can begin right here.
        return self.match.can_take_back(self.people, fair=False)

    def _explain(self, error: MatchError) -> None:
        state, names, violation = self.match.state, self.match.names, error.violation
        text = describe(violation, state=state, move=error.move, lang=self.lang, names=names)
        self.note = {"kind": "refusal", "text": text, "link": rule_link(violation.rule, self.lang)}

    # Changing the match.

    def _begin(self, match: Match, notice: str = "") -> None:
        """Put another game on the table."""
        self._go_to(match)
        self.seen = None
        if text := f"{notice} {unknown_bots(match, self.lang)}".strip():
            self.note = {"kind": "notice", "text": text}

    def _go_to(self, match: Match) -> None:
        self.stored = match.to_json()  # This can fail, so it comes before any change.
        self.match, self.ply, self.people = match, match.game.ply, people_of(match)
        self.review = None
        self._prepare_step()

    def _prepare_step(self) -> None:
        """Work out the next move that needs no person. The page asks for it after a pause."""
        bots = bots_of(self.match)
        self.stepped = self.match.step(bots, auto_roll=False, play_forced=self.play_forced)


table = Table()


def answer(request: str) -> str:
    """Answer one call from `worker.js`. Both the request and the answer are JSON."""
    return json.dumps(table.call(**json.loads(request)))
