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

from docs.playground.seats import COLOURS
from docs.playground.table import Table
from docs.playground.texts import GERMAN_ADVICE, TEXTS
from kofferlift import Rules, apply, new_game, position, testing
from kofferlift.ai import BOTS, play_game, review
from kofferlift.formats import Record, read_record, to_code, write_record
from kofferlift.frontend import Match
from tests.site.playground import LAST_RIDE, LOADING, RESTOCKING, STORED, TWELVE_SWAPS, file_of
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
    def board(self):
        return self.screen["screen"]

    @property
    def seats(self):
        """The text of each seat in the list below the board."""
        items = ElementTree.fromstring(f"<ul>{self.screen['seats']}</ul>")
        return [" ".join("".join(item.itertext()).split()) for item in items]

    @property
    def turning_points(self):
        buttons = ElementTree.fromstring(f"<p>{self.screen['review']['points']}</p>")
        return [(int(button.get("value")), button.text) for button in buttons]

    @property
    def record(self):
        return Match.from_json(self.screen["entry"]["game"]).to_record()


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
    page = Page()
    assert (page.seats, page.screen["who"]) == (["Blue (you)", "Red (easy bot)"], "You are Blue.")
    assert (page.board["choices"], page.board["can_take_back"]) == ({"roll": "Roll the die"}, False)
    assert (page.screen["can_hint"], page.screen["goes_on"]) == (False, False)


def test_the_seats_have_the_colours_of_the_board():
    picture = Page(file_of(TWELVE_SWAPS)).board["board"]
    assert [colour for colour in COLOURS.values() if colour not in picture] == []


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
    assert "img" not in form.tags | Form(page.screen["seats"]).tags
    page("new", fields=form.with_(red="  Bo \t Peep ", red_bot="hard", yellow="Absent"))
    assert page.record.tags == {"blue": name, "red": "Bo Peep", "red bot": "hard"}


def test_changing_only_names_and_bots_first_lists_the_other_changes():
    page = Page(file_of(LOADING))
    fields = Form(page.screen["form"]).with_(red="Bo", players="3", tips_to_win="many")
    note = page("reseat", fields=fields)["note"]
    assert note["text"].endswith("will be ignored: Number of players, Tips needed to win.")
    assert page.record.tags == {}
    page("reseat", fields=fields, confirmed=True)
    assert (page.record.tags, page.record.end) == ({"red": "Bo"}, LOADING)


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


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("# Unsere Partie\nHallo\nkofferlift 1", "start"),
        ("kofferlift 1\nroll 1\nkofferlift 1", "second_game"),
        ("kofferlift 1\n@blue Ann", "tag"),
        ("kofferlift 1\n@players: 2", "option_as_tag"),
        ("kofferlift 1\nplayers: 9", "option"),
        ("kofferlift 1\nbonus_floors: 77", "option"),
        ("kofferlift 1\nauto_express: vielleicht", "option"),
        ("kofferlift 1\nstart: k1.kaputt", "position"),
        ("kofferlift 1\nspieler: 2", "colon"),
        ("kofferlift 1\nwurf 3  # Pech: schon wieder", "move"),
    ],
)
def test_the_german_advice_fits_the_bad_line(text, kind):
    note = Page(text.encode(), lang="de").screen["note"]["text"]
    assert [key for key, advice in GERMAN_ADVICE.items() if advice in note] == [kind]


def test_in_english_a_bad_line_comes_with_the_readers_advice():
    text = Page(b"kofferlift 1\n@players: 2").screen["note"]["text"]
    assert "line 2: “@players: 2”. A tag cannot set an option, so drop the @" in text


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
    assert page.board["choices"] == {"roll": "Roll the die"}
    screen = page("reseat", fields=Form(page.screen["form"]).with_(red_bot="medium"))
    assert (screen["goes_on"], page.board["choices"], page.record.moves) == (
        True,
        {},
        moves("pass"),
    )


def test_the_log_tells_deliveries():
    page = Page(file_of(position(TWO, lift=2, cargo="BRR", pips=2), red="Bo"))
    assert "delivered: 1 for Blue and 2 for Bo." in page.play("ride 0")["screen"]["log"][-1]


def test_undo_goes_over_forced_moves_rolls_and_bots_to_the_last_real_choice():
    start = position(TWO, floors={4: "R"}, lift=2, pips=2)
    page = Page(file_of(start, red_bot="greedy"))
    assert page.play("ride 4")["screen"]["choices"] == {"load red": "Load Red's suitcase"}
    page.play("load red")
    page.run()
    first_time = page.record
    page("undo")
    assert (page.record.end, page.board["can_take_back"]) == (start, False)
    page.play("ride 4", "load red")
    page.run()
    assert page.record == first_time  # Undoing buys no other roll.


@pytest.mark.parametrize(("forced", "played"), [(False, ""), (True, "ride 2")])
def test_forced_moves_are_played_as_a_setting_and_never_a_choice_or_a_roll(forced, played):
    page = Page(file_of(position(TWO, pips=2)), forced=forced)
    assert page.board["choices"] == ({} if forced else {"ride 2": "Floor 2"})
    page.run()
    assert page.record.moves == moves(played)
    assert not Page(forced=forced).screen["goes_on"]


def test_a_click_during_a_bots_turn_plays_nothing():
    page = Page(file_of(LOADING, red_bot="easy"))
    page.play("pass")
    assert "another player's move" in page("play", move="roll")["note"]["text"]
    assert page.record.moves == moves("pass")


def test_a_hint_gives_the_whole_plan_and_marks_its_first_move():
    state = position(
        TWO, floors={2: "B"}, lift=4, cargo="BB", delivered=(2, 4), tips=(4, 4), pips=2
    )
    state = attrs.evolve(state, rules=Rules(players=2, bonus_floors=()))
    screen = Page(file_of(state, blue="Ann"))("hint")
    assert re.fullmatch(
        "Hint: Choose “Floor 2”, then “Load [^”]+”, then “Express ride”.", screen["note"]["text"]
    )
    assert screen["marks"] == ["ride 2"]


def test_win_chances_are_a_setting():
    assert "%" not in "".join(Page().seats)
    seats = Page(file_of(position(TWO, tips={RED: 4})), chances=True).seats
    blue, red = map(int, re.findall(r"(\d+)%", "".join(seats)))
    assert (blue + red, red > blue) == (100, True)


def test_every_rule_that_a_refusal_can_cite_has_a_name():
    violations = (DOCS / "spec/violations.md").read_text(encoding="utf-8")
    cited = set(re.findall(r"(?m)^\| `\w+` \| \[([A-Z]+-\d)\]", violations))
    assert cited == {key.removeprefix("rule.") for key in TEXTS if key.startswith("rule.")}
    link = Page()("play", move="ride 3")["note"]["link"]
    assert link == {"text": "Read the rule: the order of a turn", "href": "../game/#a-turn"}


def test_a_link_opens_its_position_for_the_mover_and_a_damaged_one_says_so():
    page = Page(lang="de")
    assert (
        "Link ist unvollständig" in page("visit", code=to_code(TWELVE_SWAPS)[:-2])["note"]["text"]
    )
    screen = page("visit", code=to_code(TWELVE_SWAPS))
    assert (page.record.end, len(screen["screen"]["choices"])) == (TWELVE_SWAPS, 12)


def test_a_finished_game_has_a_chart_and_turning_points_and_can_be_stepped_through():
    record = play_game([BOTS["random"], BOTS["greedy"]], rules=Rules(players=2), seed=1)
    page, last = Page(file_of(record.start, record.moves, red_bot="greedy")), len(record.moves)
    chart = ElementTree.fromstring(f"<p>{page('start_review')['review']['chart']}</p>")
    lines = chart.findall("svg/polyline")
    heights = [[float(p.split(",")[1]) for p in line.get("points").split()] for line in lines]
    assert [len(line) for line in heights] == [last + 1] * 2
    assert heights[record.end.winner][-1] == 0 < heights[1 - record.end.winner][-1]
    mistakes = [(ply, text) for ply, text in page.turning_points if "Better: " in text]
    assert len(mistakes) == 3 < len(page.turning_points) == len(chart.findall("button"))
    verdicts = review(record, rolls=0)
    for ply, text in mistakes:
        screen, verdict = page("look", ply=ply), verdicts[ply]
        assert text == page.board["status"]
        assert text.startswith("Blue chose ")
        assert text.endswith(f"fell by {round(100 * verdict.loss)} percentage points.")
        assert (screen["marks"], page.board["gestures"]) == ([str(verdict.best)], [])
        assert screen["code"] == to_code(Match(record).game.at(ply).state)
    assert [page("look", ply=ply)["review"]["ply"] for ply in (-1, 9999)] == [0, last]
    assert page.record.moves == record.moves


def reviewed(match):
    page = Page(write_record(match.to_record()).encode())
    page("start_review")
    return page


def test_a_turning_point_calls_a_named_player_by_name_throughout():
    state = position(TWO, lift=4, cargo="BB", delivered=(2, 4), tips=(4, 4), phase="load")
    match = Match(state, tags={"blue": "<Lena>"}).play(BLUE, "pass").stop("resigned")
    [(_, text)] = reviewed(match).turning_points
    assert text.startswith("<Lena> chose “Load nothing”. Better: “Load <Lena>'s suitcase”.")


def test_a_bad_restock_is_one_turning_point_that_marks_every_better_floor(monkeypatch):
    monkeypatch.setattr("docs.playground.review.NOTABLE", 0)
    record = Record(RESTOCKING, moves("place 10, place 10, place 10, place 9, place 9"))
    misplaced = [verdict for verdict in review(record, rolls=0) if verdict.loss]
    page = reviewed(Match(record).stop("abandoned"))
    [(ply, text)] = page.turning_points
    assert len(misplaced) > 1
    assert f"by {round(100 * sum(verdict.loss for verdict in misplaced))} percentage" in text
    assert page("look", ply=ply)["marks"] == [str(verdict.best) for verdict in misplaced]


def test_a_game_that_is_over_at_once_or_stopped_or_very_long_is_reviewed(monkeypatch):
    assert reviewed(Match(apply(LAST_RIDE, *moves("ride 0")))).turning_points == []
    board = reviewed(Match(LOADING).play(BLUE, "pass").stop("resigned", winner=RED)).board
    assert (board["status"], board["choices"]) == ("The match ended by resignation. Red wins.", {})
    monkeypatch.setattr("docs.playground.review.MAX_MOVES", 10)
    record = play_game([BOTS["greedy"]] * 2, rules=Rules(players=2, tips_to_win=1), seed=1)
    assert reviewed(Match(record))("look", ply=0)["review"]["ply"] == len(record.moves) - 10


def test_a_stopped_game_can_be_tried_again_and_a_won_one_from_its_last_decision():
    for match, start in [
        (Match(LOADING).stop("resigned"), LOADING),
        (Match(LAST_RIDE).play(BLUE, "ride 0"), LAST_RIDE),
    ]:
        page = reviewed(match)
        assert page.board["can_take_back"]
        assert not page("try_again")["is_over"]
        assert page.record == Record(start, ())


def test_whatever_is_clicked_the_board_and_its_log_show_the_stored_game():
    rng, rules, log = Random(1), Rules(players=3), []
    page = Page(lang="de", chances=True)
    match = Match(new_game(rules), seed=1, tags={"red bot": "greedy", "yellow bot": "greedy"})

    def call(method, **params):
        page(method, **params)
        log[page.board["log_from"] :] = page.board["log"]

    call("resume", stored=match.to_json())
    for _ in range(80):
        call("play", move=rng.choice(re.findall('data-move="(.*?)"', page.board["board"])))
        call(rng.choices(["hint", "step", "save", "undo"], weights=[3, 20, 1, 1])[0])
        if gestures := page.board["gestures"]:
            gesture = rng.choice(gestures)
            call("play", move=gesture["choice"], prefer=gesture["prefer"])
            assert page.screen["accepted"]
        assert (page.screen["code"], len(log)) == (to_code(page.record.end), len(page.record.moves))
    assert read_record(page("save")["result"]) == page.record
    assert len(page.record.moves) > 20


def test_a_game_that_the_first_release_stored_opens_whole():
    text = (STORED / "playground-0.1.0.txt").read_text(encoding="utf-8")
    page = Page()
    screen = page("resume", stored=text)
    assert (page.record, screen["note"]) == (read_record(text), {})
    assert page.seats == ["Jörg (you)", "Red (bot “greedy”)", "Yellow (bot “search”)"]


def test_both_languages_have_the_same_placeholders():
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


def test_the_javascript_holds_no_rule_and_leaves_the_picture_to_the_element():
    scripts = "".join(path.read_text(encoding="utf-8") for path in FOLDER.glob("*.js"))
    assert "board.show(" in scripts
    assert re.findall(r"phase|cargo|floor|bonus|express|tips|restock", scripts, re.IGNORECASE) == []


def test_a_seat_is_called_as_in_the_status_line():
    name = "\N{WOMAN}\N{ZERO WIDTH JOINER}\N{ROCKET}\xa0Marie"
    page = Page(f"kofferlift 1\nplayers: 2\n@blue: {name}\n@red bot: none".encode())
    called = name.replace("\xa0", " ")
    assert page.seats == [f"{called} (person)", "Red (person)"]
    assert page.board["status"].startswith(called)
    assert "bot" not in page.screen["note"]["text"]


def test_a_bot_is_asked_once_for_each_decision(monkeypatch):
    asked = []

    def counting(state, rng):
        asked.append(state)
        return BOTS["easy"](state, rng)

    monkeypatch.setattr("docs.playground.seats.BOTS", {"easy": counting})
    page = Page(b"kofferlift 1\nplayers: 2\n@blue bot: easy\nroll 2")
    page.run()
    assert len(asked) == len(page.record.moves) - 1 == 2
