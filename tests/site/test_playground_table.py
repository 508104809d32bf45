"""The playground's Python, without a browser."""

import ast
import json
import re
from html.parser import HTMLParser
from random import Random
from xml.etree import ElementTree

import attrs
import pytest
from hypothesis import given, settings

from docs.playground import table as table_module
from docs.playground.table import Table
from docs.playground.texts import TEXTS
from kofferlift import Rules, apply, new_game, position, testing
from kofferlift.ai import BOTS, play_game
from kofferlift.formats import read_record, to_code, write_record
from kofferlift.frontend import Match
from tests.site.playground import LAST_RIDE, LOADING, STORED, TWELVE_SWAPS, file_of
from tests.support import BLUE, RED, TWO, moves
from tools.project import DOCS

FOLDER = DOCS / "playground"


class Page:
    """Calls a table as the page does, through JSON."""

    def __init__(self, data=None, **settings):
        self.table = Table()
        self("configure", **settings)
        if data:
            self("load", file=data.decode("latin-1"))

    def __call__(self, method, **params):
        self.screen = json.loads(json.dumps(self.table.call(method, params)))
        return self.screen

    def play(self, *notations):
        for move in notations:
            assert self("play", move=move)["accepted"]
        return self.screen

    def run(self):
        while self.screen["goes_on"]:
            self("step")
        return self.screen

    @property
    def record(self):
        return Match.from_json(self.screen["stored"]).to_record()


class Form(HTMLParser):
    """What a browser would send for some markup, and the options that it would offer."""

    def __init__(self, html):
        super().__init__()
        self.fields, self.offered, self.tags = [], {}, set()
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        self.tags.add(tag)
        if tag == "select":
            self.select = given["name"]
        elif tag == "option":
            self.offered.setdefault(self.select, []).append(given["value"])
            self.fields += [[self.select, given["value"]]] * ("selected" in given)
        elif tag == "input" and (given.get("type") != "checkbox" or "checked" in given):
            self.fields.append([given["name"], given["value"]])

    def with_(self, **changes):
        changes = {name.replace("_bot", " bot"): value for name, value in changes.items()}
        return [field for field in self.fields if field[0] not in changes] + [*changes.items()]


def test_a_first_game_is_against_the_easy_bot_and_says_who_you_are():
    screen = Page().screen
    assert [seat[1:] for seat in screen["seats"]] == [["Blue", "you"], ["Red", "easy bot"]]
    assert (screen["who"], screen["choices"]) == ("You are Blue.", [["roll", "Roll the die"]])
    assert (screen["can_hint"], screen["can_undo"], screen["goes_on"]) == (False, False, False)


@settings(max_examples=25)
@given(testing.rules())
def test_the_form_gives_back_any_options(rules):
    page = Page(file_of(new_game(rules)))
    page("new", fields=Form(page.screen["form"]).fields)
    assert page.record.start.rules == rules


def test_the_form_offers_every_bot_the_levels_first_and_a_name_stays_text():
    name = '"><img src=x> &amp;'
    page = Page(file_of(LOADING, blue=name))
    form = Form(page.screen["form"])
    assert form.offered["red bot"][:4] == ["", "easy", "medium", "hard"]
    assert set(form.offered["red bot"]) == {"", *BOTS}
    assert "img" not in form.tags
    page("new", fields=form.with_(red="  Bo \t Peep ", red_bot="hard", yellow="Absent"))
    assert page.record.tags == {"blue": name, "red": "Bo Peep", "red bot": "hard"}


@pytest.mark.parametrize("text", ["0", "101", "", "2.5", "1e3", "9" * 5000])
def test_a_bad_option_is_named_in_a_players_german_and_costs_no_game(text):
    page = Page(file_of(LOADING), lang="de")
    screen = page("new", fields=Form(page.screen["form"]).with_(tips_to_win=text))
    assert screen["note"] == {
        "kind": "error",
        "text": "Trinkgelder bis zum Sieg: Bitte gib eine ganze Zahl von 1 bis 100 ein.",
    }
    assert (screen["accepted"], page.record.end) == (False, LOADING)


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "Diese Datei ist keine Partie"),
        (b"Dear Ann,\n", "Diese Datei ist keine Partie"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\x81", "Diese Datei ist keine Partie"),
        (b"\n\nDear Ann,", "Diese Datei ist keine Partie"),
        (b'```\n{"format": "kofferlift-state"}\n```', "Diese Datei ist keine Partie"),
        (b" " * (8 * 2**20 + 1), "Diese Datei ist keine Partie"),
        (b"kofferlift 1\n@match stopped:\n", "Diese Datei ist keine Partie"),
        (b"kofferlift 1\nplayers: 9\n", "Zeile 2 nicht öffnen: „players: 9“."),
        (b"kofferlift 1\r\r\n\r\r\nwurf\t3", "Zeile 3 nicht öffnen: „wurf 3“. Züge stehen auf Eng"),
        ("kofferlift 1\n@players: 2".encode("utf-16"), "Zeile 2 nicht öffnen: „@players: 2“."),
        (b"kofferlift 1\n" + b"x" * 999, "x" * 60 + "…"),
        (b"kofferlift 1\n@red: \x81", "als UTF-8"),
        (b"kofferlift 1\nroll 3, ride 4", "4“. Der Abstand zur 4. Etage ist 4, der Würfel"),
    ],
    ids=range(13),
)
def test_a_bad_file_is_refused_in_a_players_german_and_costs_no_game(data, words):
    page = Page(file_of(LOADING), lang="de")
    note = page("load", file=data.decode("latin-1"))["note"]
    assert words in note["text"]
    assert re.findall(r"\b(?:the|not|line|is|must)\b|[_']", note["text"]) == []
    assert page.record.end == LOADING


def test_in_english_a_bad_line_comes_with_the_readers_advice():
    text = Page(b"kofferlift 1\n@players: 2").screen["note"]["text"]
    assert "line 2: “@players: 2”. A tag sets no option, so drop the @" in text


@pytest.mark.parametrize(
    ("lines", "encoding", "words", "warns"),
    [
        ("@event: Fair roll 1, ride 1", "utf-8", "No moves were found", False),
        ("@red: ゆき\nroll 1, ride 1", "shift_jis", "Moves read from the file: 2.", True),
        ("@red: ゆき\nroll 1", "utf-8-sig", "Moves read from the file: 1.", False),
        ("@red: ゆき\nroll 1", "utf-16", "Moves read from the file: 1.", False),
    ],
)
def test_a_file_that_opens_says_what_may_have_been_misread(lines, encoding, words, warns):
    note = Page(f"kofferlift 1\n{lines}".encode(encoding)).screen["note"]
    assert (note["kind"], words in note["text"], "UTF-8" in note["text"]) == ("notice", True, warns)


def test_an_unknown_bot_is_named_and_a_person_or_another_bot_takes_its_seat():
    page = Page(file_of(LOADING, moves("pass"), red_bot="mybots:Clever"))
    assert "Red played by “mybots:Clever”, a bot that" in page.screen["note"]["text"]
    assert page.screen["choices"] == [["roll", "Roll the die"]]
    screen = page("reseat", fields=Form(page.screen["form"]).with_(red_bot="medium"))
    assert (screen["goes_on"], screen["choices"], page.record.moves) == (True, [], moves("pass"))


def test_the_log_tells_deliveries():
    page = Page(file_of(position(TWO, lift=2, cargo="BRR", pips=2), red="Bo"))
    assert "delivered: 1 for Blue and 2 for Bo." in page.play("ride 0")["log"][0][1]


def test_undo_goes_over_forced_moves_rolls_and_bots_to_the_last_real_choice():
    start = position(TWO, floors={4: "R"}, lift=2, pips=2)
    page = Page(file_of(start, red_bot="greedy"))
    assert page.play("ride 4")["choices"] == [["load red", "Load Red's suitcase"]]
    page.play("load red")
    page.run()
    first_time = page.record
    page("undo")
    assert (page.record.end, page.screen["can_undo"]) == (start, False)
    page.play("ride 4", "load red")
    page.run()
    assert page.record == first_time  # Undoing buys no other roll.


@pytest.mark.parametrize(("forced", "played"), [(False, ""), (True, "ride 2")])
def test_forced_moves_are_played_as_a_setting_and_never_a_choice_or_a_roll(forced, played):
    page = Page(file_of(position(TWO, pips=2)), forced=forced)
    assert page.screen["choices"] == ([] if forced else [["ride 2", "Floor 2"]])
    page.run()
    assert page.record.moves == moves(played)
    assert not Page(forced=forced).screen["goes_on"]


def test_a_click_during_a_bots_turn_plays_nothing():
    page = Page(file_of(LOADING, red_bot="easy"))
    page.play("pass")
    assert "another player's move" in page("play", move="roll")["note"]["text"]
    assert page.record.moves == moves("pass")


def test_a_hint_gives_the_whole_plan_and_rings_its_first_move():
    state = position(
        TWO, floors={2: "B"}, lift=4, cargo="BB", delivered=(2, 4), tips=(4, 4), pips=2
    )
    state = attrs.evolve(state, rules=Rules(players=2, bonus_floors=()))
    screen = Page(file_of(state, blue="Ann"))("hint")
    assert screen["note"]["text"].endswith(
        "Ann loads one of their own suitcases. Ann takes the express ride to the reception."
    )
    assert screen["note"]["text"].startswith("Hint: ")
    assert re.findall('data-highlight="(.*?)"', screen["svg"]) == [screen["note"]["move"]]


def test_win_chances_are_a_setting():
    assert Page().screen["chances"] is None
    ahead = Page(file_of(position(TWO, tips={RED: 4})), chances=True).screen["chances"]
    assert (sum(ahead), ahead[RED] > ahead[BLUE]) == (pytest.approx(1), True)


def test_a_link_opens_its_position_for_the_mover_and_a_damaged_one_says_so():
    page = Page(lang="de")
    assert (
        "Link ist unvollständig" in page("visit", code=to_code(TWELVE_SWAPS)[:-2])["note"]["text"]
    )
    screen = page("visit", code=to_code(TWELVE_SWAPS))
    assert (page.record.end, len(screen["choices"])) == (TWELVE_SWAPS, 12)


def test_a_finished_game_has_a_chart_and_turning_points_and_can_be_stepped_through():
    record = play_game([BOTS["random"], BOTS["greedy"]], rules=Rules(players=2), seed=1)
    page, last = Page(file_of(record.start, record.moves, red_bot="greedy")), len(record.moves)
    report = page("review")["report"]
    lines = ElementTree.fromstring(report["chart"]).findall("polyline")
    heights = [[float(p.split(",")[1]) for p in line.get("points").split()] for line in lines]
    assert [len(line) for line in heights] == [last + 1] * 2
    assert heights[record.end.winner][-1] == 0 < heights[1 - record.end.winner][-1]
    mistakes = [(ply, text) for ply, text in report["points"] if "Better: " in text]
    assert len(mistakes) == 3 < len(report["points"])
    for ply, text in mistakes:
        screen = page("look", ply=ply)
        assert text.startswith(screen["status"])
        assert text.startswith("Blue ")
        assert screen["code"] == to_code(Match(record).game.at(ply).state)
    assert [page("look", ply=ply)["report"]["slider"]["value"] for ply in (-1, 9999)] == [0, last]
    assert page.record.moves == record.moves


def test_a_turning_point_calls_a_named_player_by_name_throughout():
    state = position(TWO, lift=4, cargo="BB", delivered=(2, 4), tips=(4, 4), phase="load")
    match = Match(state, tags={"blue": "Lena"}).play(BLUE, "pass").stop("resigned")
    [(_, text)] = Page(write_record(match.to_record()).encode())("review")["report"]["points"]
    assert "Better: Load Lena's suitcase" in text


def test_a_game_that_is_over_at_once_or_stopped_or_very_long_is_reviewed(monkeypatch):
    assert Page(file_of(apply(LAST_RIDE, *moves("ride 0"))))("review")["report"]["points"] == []
    stopped = Match(LOADING).play(BLUE, "pass").stop("resigned", winner=RED).to_record()
    screen = Page(write_record(stopped).encode())("review")
    assert (screen["status"], screen["choices"]) == (
        "The match ended by resignation. Red wins.",
        [],
    )
    monkeypatch.setattr(table_module, "LOOK_BACK", 10)
    record = play_game([BOTS["greedy"]] * 2, rules=Rules(players=2, tips_to_win=1), seed=1)
    page = Page(write_record(record).encode())
    page("review")
    assert page("look", ply=0)["report"]["slider"]["value"] == len(record.moves) - 10


def test_whatever_is_clicked_the_screen_shows_the_stored_game():
    rng, rules = Random(1), Rules(players=3)
    page = Page(lang="de", chances=True)
    match = Match(new_game(rules), seed=1, tags={"red bot": "greedy", "yellow bot": "greedy"})
    page("resume", stored=match.to_json())
    for _ in range(150):
        parts = [part.attrib for part in ElementTree.fromstring(page.screen["svg"]).iter()]
        part = rng.choice([part for part in parts if "data-move" in part or "data-take" in part])
        piece = int(part["data-piece"]) if "data-piece" in part else None
        page("play", move=part.get("data-move"), piece=piece)
        page(rng.choices(["hint", "step", "save", "undo"], weights=[3, 20, 1, 1])[0])
        if page.screen["choices"]:
            page.play(rng.choice(page.screen["choices"])[0])
        assert page.screen["code"] == to_code(page.record.end)
    assert read_record(page("save")["result"]) == page.record
    assert len(page.record.moves) > 20


def test_a_game_that_the_first_release_stored_opens_whole():
    text = (STORED / "playground-0.1.0.txt").read_text(encoding="utf-8")
    page = Page()
    screen = page("resume", stored=text)
    assert (page.record, screen["note"]) == (read_record(text), {})
    assert [role for *_, role in screen["seats"]] == ["you", "bot “greedy”", "bot “search”"]


def test_both_languages_have_the_same_blanks():
    for english, german in TEXTS.values():
        assert sorted(re.findall("{.*?}", english)) == sorted(re.findall("{.*?}", german))


def test_the_python_tests_no_phase_rolls_no_die_and_counts_no_legal_moves():
    sources = {path.name: path.read_text(encoding="utf-8") for path in FOLDER.glob("*.py")}
    nodes = [node for source in sources.values() for node in ast.walk(ast.parse(source))]
    used = {getattr(node, "attr", None) or getattr(node, "id", None) for node in nodes}
    assert "step" in used
    assert used & {"phase", "Phase", "is_chance", "roll", "Roll", "legal_moves", "random"} == set()
    worker = (FOLDER / "worker.js").read_text(encoding="utf-8")
    assert set(re.findall(r'"(\w+\.py)"', worker)) == set(sources)


def test_the_javascript_holds_no_rule():
    scripts = "".join(path.read_text(encoding="utf-8") for path in FOLDER.glob("*.js"))
    assert "data-move" in scripts
    assert re.findall(r"phase|cargo|floor|bonus|express|tips|restock", scripts, re.IGNORECASE) == []


def test_a_seat_is_called_as_in_the_status_line():
    name = "\N{WOMAN}\N{ZERO WIDTH JOINER}\N{ROCKET}\xa0Marie"
    screen = Page(f"kofferlift 1\nplayers: 2\n@blue: {name}\n@red bot: none".encode()).screen
    (_, called, _), (_, _, role) = screen["seats"]
    assert called == name.replace("\xa0", " ")
    assert screen["status"].startswith(called)
    assert (role, "bot" in screen["note"]["text"]) == (TEXTS["person"][0], False)


def test_a_bot_is_asked_once_for_each_decision(monkeypatch):
    asked = []

    def counting(state, rng):
        asked.append(state)
        return BOTS["easy"](state, rng)

    monkeypatch.setattr("docs.playground.seats.BOTS", {"easy": counting})
    page = Page(b"kofferlift 1\nplayers: 2\n@blue bot: easy\nroll 2")
    page.run()
    assert len(asked) == len(page.record.moves) - 1 == 2
