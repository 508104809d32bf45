"""The playground's page in Chromium. `test_playground_browsers.py` runs it on Pyodide too."""

import re
import time

import pytest
from playwright.sync_api import expect

from docs.playground.texts import TEXTS, rule_link
from kofferlift import position
from kofferlift.formats import to_code
from tests.site.playground import LAST_RIDE, LOADING, NO_PAUSE, PHONE, RESTOCKING, TWELVE_SWAPS
from tests.support import TWO, moves, needs

pytestmark = needs("chromium", "node_modules")

DIE, TOOLS = "[data-part=die]", ["#take-back", "#pg-hint", "#pg-new"]

# Blue could win by riding down, but rides up. Red then brings the lift down, and wins.
CLOSE_RACE = position(
    TWO, floors={4: "B"}, lift=2, cargo="BR", delivered=(4, 4), tips=(4, 4), pips=2
)
BLUNDER = moves("ride 4, load blue, roll suitcase")


def test_a_phone_shows_the_board_the_first_move_and_the_start_of_the_welcome(open_tab):
    game = open_tab(in_manual=True, **PHONE)
    expect(game.page.locator("#header")).to_contain_text("Your turn You must roll the die.")
    parts = ["#header", "#picture", *TOOLS, "#pg-seats", "#pg-who"]
    assert [part for part in parts if not game.is_in_view(part)] == []
    welcome = game.page.locator("#pg-welcome")
    for words in ["You are Blue.", "5 tips wins", "delivered suitcases, and a trolley"]:
        expect(welcome).to_contain_text(words)
    game.click("#pg-got-it")
    game.reload()
    expect(welcome).to_be_hidden()
    game.click("#pg-help summary")
    expect(game.page.locator("#pg-help")).to_contain_text("express ride")


def test_a_phone_shows_the_chances_and_the_review_below_tools_that_stay_put(open_tab):
    game = open_tab(in_manual=True, **PHONE, locale="de-DE")
    game.page.check("#pg-chances")
    places = []

    def assert_in_view(*parts):
        assert [part for part in ("#picture", *TOOLS, *parts) if not game.is_in_view(part)] == []
        places.append([game.page.locator(tool).bounding_box() for tool in TOOLS])

    game.load(TWELVE_SWAPS)
    game.click("#pg-dismiss")
    assert_in_view("#pg-seats")
    expect(game.page.locator("#pg-seats b")).to_have_count(4)
    game.load(CLOSE_RACE, BLUNDER)
    game.click("#pg-dismiss")
    expect(game.page.locator("#pg-chart svg")).to_be_visible()
    assert_in_view("#pg-seats", "#pg-review > button", "#pg-caption")
    game.page.locator("#pg-chart button").first.tap()
    expect(game.status).to_contain_text("Besser:")
    assert_in_view("#status")
    assert places == [places[0]] * 3


def test_a_refusal_names_its_rule_in_words_and_does_not_look_like_a_hint(open_tab):
    game = open_tab(in_manual=True)
    game.load(LOADING)
    colour = "getComputedStyle(document.querySelector('.note')).backgroundColor"
    game.click("#pg-hint")
    hint = game.page.evaluate(colour)
    game.click(DIE)
    expect(game.note.get_by_role("link")).to_have_text("Read the rule: the order of a turn")
    assert game.page.evaluate(colour) != hint
    game.click('[data-part=suitcase][data-move="load red"]')
    expect(game.note).to_contain_text("Blue may not load one of Red's suitcases")
    with game.page.expect_popup() as popup:
        game.note.get_by_role("link", name="loading your own suitcase").click()
    expect(popup.value.locator(":target")).to_contain_text("LOAD-1")
    assert game.saved().moves == ()


def test_every_link_to_a_rule_has_a_target(site):
    for rule in (key.removeprefix("rule.") for key in TEXTS if key.startswith("rule.")):
        folder, anchor = rule_link(rule, "en")["href"].split("#")
        assert f'id="{anchor}"' in (site / "playground" / folder / "index.html").read_text("utf-8")


def test_buttons_that_can_do_nothing_are_disabled_and_look_it(open_tab):
    game = open_tab()
    for tool in ("#pg-hint", "#take-back"):
        expect(game.page.locator(tool)).to_be_disabled()
        expect(game.page.locator(tool)).to_have_css("opacity", "0.45")
    game.load(RESTOCKING, moves("place 1"))
    for tool in ("#pg-hint", "#take-back"):
        expect(game.page.locator(tool)).to_be_enabled()


def test_bad_files_and_options_get_german_and_the_settings_are_kept(open_tab):
    game = open_tab()
    game.page.select_option("#pg-lang", "de")
    game.page.check("#pg-chances")
    game.page.check("#pg-forced")
    game.reload()
    expect(game.page.locator("#pg-seats")).to_contain_text("%")
    game.load(position(TWO, pips=2))
    expect(game.status).to_contain_text("Blau darf in der 2. Etage")  # The ride was forced.
    game.open_file(b"Liebe Oma,")
    expect(game.note).to_contain_text("Diese Datei ist keine Partie")
    game.click("#pg-setup summary")
    game.page.fill("[name=tips_to_win]", "0")
    game.click("#pg-start")
    expect(game.note).to_contain_text("Bitte gib eine ganze Zahl von 1 bis 100 ein.")
    expect(game.page.locator("[name=tips_to_win]")).to_have_value("0")
    assert game.saved().moves == moves("ride 2")


def test_the_note_on_an_unknown_bot_outlasts_the_other_bots_moves(open_tab):
    game = open_tab()
    game.load(position(TWO), blue_bot="easy", red_bot="<b>mine</b>")
    expect(game.page.locator("#log")).to_contain_text("Blue rolls")
    expect(game.note).to_contain_text("“<b>mine</b>”, a bot that this page does not know")


def test_the_whole_page_is_german_when_that_is_chosen(open_tab):
    game = open_tab(in_manual=True)
    game.load(CLOSE_RACE, BLUNDER)
    game.load(CLOSE_RACE, BLUNDER)
    expect(game.page.get_by_role("heading", name="Your games")).to_be_visible()
    expect(game.page.get_by_role("heading", name="Deine Partien")).to_be_hidden()
    game.page.select_option("#pg-lang", "de")
    game.page.evaluate("pg.querySelectorAll('details').forEach((each) => (each.open = true))")
    expect(game.page.locator("#take-back")).to_have_text("Rückgängig")
    expect(game.page.locator("#pg-caption")).to_contain_text("Gewinnchancen")
    expect(game.page.get_by_role("heading", name="Deine Partien")).to_be_visible()
    text = " ".join(game.page.locator("article, #header, #log").all_inner_texts())
    assert re.findall(r"(?i)\b(?:the|your?|games?|of|to|and|blue|red|wins)\b", text) == []


def test_the_form_keeps_its_entries_in_another_language_and_says_what_it_will_ignore(open_tab):
    game = open_tab()
    page = game.page
    game.click("#pg-new")
    page.select_option("[name=players]", "3")
    page.fill("[name=blue]", "Ann")
    page.select_option('[name="yellow bot"]', "hard")
    page.check("[name=spread_restock]")
    entries = "[...new FormData(document.querySelector('#pg-form'))]"
    before = page.evaluate(entries)
    page.select_option("#pg-lang", "de")
    expect(page.locator("#pg-fields")).to_contain_text("Zahl der Mitspielenden")
    assert page.evaluate(entries) == before
    expect(page.locator("[name=yellow]")).to_be_visible()

    game.click("#pg-reseat")
    expect(game.note).to_contain_text("ignoriert: Zahl der Mitspielenden, Koffer kommen in Etagen")
    game.click("#pg-note button")
    record = game.saved()
    assert (record.tags, record.start.rules) == ({"blue": "Ann", "red bot": "easy"}, TWO)


@pytest.mark.parametrize("target", ["#choices button", "[data-part=pass]"])
def test_a_double_tap_is_one_move_though_the_next_screen_came_between(open_tab, target):
    game = open_tab(**PHONE)
    game.load(LOADING)
    game.click("#pg-dismiss")
    part = game.page.locator(target).first
    part.scroll_into_view_if_needed()
    box, start = part.bounding_box(), time.time()
    point = {"x": box["x"] + 10, "y": box["y"] + 10}
    devtools = game.page.context.new_cdp_session(game.page)
    game.page.evaluate("taps = 0; addEventListener('click', (e) => taps += e.isTrusted, true)")

    # Each touch brings its own time, so that a busy machine cannot make a quick one slow.
    for count, after in enumerate([0, 0.4], 1):
        for kind, points in [("touchStart", [point]), ("touchEnd", [])]:
            touch = {"type": kind, "touchPoints": points, "timestamp": start + after}
            devtools.send("Input.dispatchTouchEvent", touch)
        game.page.wait_for_function(f"taps == {count}")
        game.settle()
    assert len(game.saved().moves) == 1
    expect(game.note).to_be_empty()


def test_roll_again_rolls_the_die(open_tab):
    game = open_tab()
    game.load(position(TWO, lift=3, phase="bonus"))
    game.page.get_by_role("button", name="Roll again").last.click()
    expect(game.page.locator("#log p")).to_have_count(2)
    assert [str(move).split()[0] for move in game.saved().moves] == ["again", "roll"]


def test_a_swap_by_touch_has_a_prompt_can_be_cancelled_and_keeps_the_hint(open_tab):
    game = open_tab(**PHONE)
    page = game.page
    game.load(position(TWO, floors={4: "BBR"}, lift=4, cargo="BRR", phase="load"))
    game.click("#pg-hint")
    hint, marked = game.note.text_content(), game.marked()
    page.locator("[data-put-back=blue]").tap()
    expect(game.status).to_have_text("Now pick the suitcase to swap it with.")
    assert (game.note.text_content(), game.marked()) == (hint, marked)
    assert hint.startswith("Hint:") and marked and game.is_in_view("#cancel")
    page.locator("#cancel").tap()
    expect(game.status).to_contain_text("Blue must swap")

    take = page.locator("[data-take=blue]").first  # By default, the last one would move.
    taken = f'[data-piece="{take.get_attribute("data-piece")}"]'
    take.tap()
    page.locator("[data-put-back=red]").first.tap()
    expect(game.status).to_have_text("Red must roll the die.")
    game.reload()
    expect(page.locator(taken)).to_have_attribute("data-area", "lift")


@pytest.mark.parametrize("screen", [PHONE, {"viewport": {"width": 1200, "height": 560}}])
def test_a_hint_and_an_error_are_in_view_wherever_the_page_is_scrolled_to(open_tab, screen):
    game = open_tab(in_manual=True, **screen)
    game.load(TWELVE_SWAPS)
    for scrolled_to in [DIE, "#pg-help"]:
        game.page.locator(scrolled_to).scroll_into_view_if_needed()
        game.page.locator("#pg-hint").dispatch_event("click")
        assert game.is_in_view(".note[data-kind=hint] p")
    game.click("#pg-setup summary")
    game.page.fill("[name=tips_to_win]", "0")
    game.click("#pg-start")
    assert game.is_in_view(".note[data-kind=error] p")
    game.click("#pg-dismiss")
    expect(game.note).to_be_empty()


def test_the_layout_holds_long_names_on_a_phone_in_the_dark(open_tab):
    game = open_tab(in_manual=True, **PHONE, color_scheme="dark", locale="de-DE")
    game.page.check("#pg-chances")
    names = dict.fromkeys(["blue", "red", "yellow", "green"], "W" * 200)
    game.load(TWELVE_SWAPS, **names)
    game.load(TWELVE_SWAPS, moves("swap red blue"), **names)
    game.click("#take-back")
    game.click("#pg-hint")
    game.page.evaluate("pg.querySelectorAll('details').forEach((each) => (each.open = true))")
    expect(game.page.locator("#pg-shelf")).to_contain_text("WWW")
    too_wide = """[...pg.querySelectorAll('*:not(svg *)')]
        .filter((each) => each.getBoundingClientRect().right > 360).map((each) => each.outerHTML)"""
    assert game.page.evaluate(too_wide) == []
    assert game.page.evaluate("document.documentElement.scrollWidth") <= 360
    assert game.page.locator("#picture > svg").bounding_box()["width"] >= 288  # For 24 px targets.


def test_every_choice_has_a_key_a_held_key_is_one_move_and_no_key_leaves_the_page(open_tab):
    game = open_tab(in_manual=True)
    game.load(TWELVE_SWAPS)
    game.page.evaluate("document.activeElement.blur()")
    game.press("p", "n", ",", ".")
    for key, move in [("0", "swap yellow red"), ("B", "swap yellow green")]:
        game.press(key)
        assert game.saved().moves == moves(move)
        game.press("U")
    game.load(RESTOCKING)
    for _ in range(3):
        game.page.keyboard.down("1")
        game.settle()
    assert game.saved().moves == moves("place 1")
    assert game.page.url.endswith("/playground/")


def test_the_focus_goes_to_the_hint_and_outlasts_a_bots_turn(open_tab):
    game = open_tab(script=NO_PAUSE)
    game.load(LOADING, red_bot="greedy")
    game.press("Shift+H")
    expect(game.page.locator("#choices [data-marked]")).to_be_focused()
    game.press("Enter")
    expect(game.status).to_have_text("You must roll the die.")
    expect(game.choices).to_be_focused()


def test_a_win_is_said_once_with_the_standings_and_a_rematch_that_keeps_the_game(open_tab):
    game = open_tab(script=NO_PAUSE)
    game.load(LAST_RIDE, blue="Ann", red_bot="easy")
    game.press("1")
    expect(game.page.locator("#pg-chart polyline")).to_have_count(2)
    expect(game.page.get_by_text("You win.")).to_have_count(1)
    expect(game.page.locator("#standings li")).to_have_text(["Ann · Tips: 5", "Red · Tips: 4"])
    expect(game.note).to_be_empty()
    game.press("Enter", "ArrowLeft")
    expect(game.page.locator("#pg-caption")).to_contain_text("move 0 of 1")
    expect(game.page.locator("[data-part=lift]")).to_have_attribute("data-level", "2")
    game.click("#pg-forward")
    game.click("#rematch")
    expect(game.status).to_have_text("You must roll the die.")
    expect(game.page.locator("#log p").first).to_contain_text("Red rolls")
    expect(game.page.locator("#pg-review")).to_be_hidden()
    assert sorted(record.end.is_over for record in game.shelved()) == [False, True]


def test_the_chart_can_be_clicked_and_a_mistake_marks_the_better_move(open_tab):
    game = open_tab()
    game.load(CLOSE_RACE, BLUNDER)
    chart, caption = game.page.locator("#pg-chart"), game.page.locator("#pg-caption")
    expect(caption).to_contain_text("move 3 of 3")
    chart.click(position={"x": chart.bounding_box()["width"] * 0.6, "y": 5})
    expect(caption).to_contain_text("move 2 of 3")
    assert game.marked() == []
    game.click("#pg-chart button")
    expect(game.status).to_contain_text(re.compile(r"to win fell by \d+ percentage points"))
    assert game.marked() == ["ride 0"]


def test_undo_in_the_review_tries_that_position_again_and_keeps_the_finished_game(open_tab):
    game = open_tab()
    game.load(CLOSE_RACE, BLUNDER)
    game.click("#pg-points button")
    game.page.get_by_role("button", name="Try from here").click()
    expect(game.note).to_contain_text("trying this position again")
    game.click('#choices [value="ride 0"]')
    assert {record.moves for record in game.shelved()} == {BLUNDER, moves("ride 0")}


def test_a_tap_on_the_board_in_the_review_says_how_to_play_from_there(open_tab):
    game = open_tab(**PHONE)
    game.load(CLOSE_RACE, BLUNDER)
    game.click("#pg-dismiss")
    game.click("#pg-points button")
    expect(game.note).to_be_empty()
    game.page.locator("#picture [data-marked]").tap(position={"x": 15, "y": 10})
    expect(game.note).to_contain_text("choose “Try from here”")


def test_a_note_on_a_phone_leaves_the_reviews_chart_free(open_tab):
    game = open_tab(in_manual=True, **PHONE)
    game.load(CLOSE_RACE, BLUNDER)
    expect(game.page.locator("#pg-chart")).to_be_visible()
    expect(game.note).to_contain_text("Moves read")
    assert game.is_in_view("#pg .note")
    note, chart = (game.page.locator(name).bounding_box() for name in ("#pg .note", "#pg-chart"))
    assert note["y"] + note["height"] <= chart["y"]


def test_a_try_keeps_its_way_back_and_replaces_only_an_unplayed_try_of_its_position(open_tab):
    game = open_tab()
    game.load(CLOSE_RACE, BLUNDER)

    def try_again():
        game.click("#pg-points button")
        game.press("u")  # Two quick clicks on the button would count as a double click.
        expect(game.note).to_contain_text("trying this position again")

    try_again()
    game.reload()
    game.note.get_by_role("button", name="Back to the finished game").click()
    expect(game.status).to_contain_text("to win fell by")
    assert game.marked() == ["ride 0"]
    expect(game.note).to_be_empty()
    expect(game.page.locator("#pg-origin")).to_be_hidden()
    try_again()
    assert sorted(len(record.moves) for record in game.shelved()) == [0, 3]
    game.press("2")
    game.click("#pg-origin")
    expect(game.status).to_contain_text("to win fell by")
    try_again()
    assert sorted(len(record.moves) for record in game.shelved()) == [0, 1, 3]
    game.click("#pg-earlier summary")
    expect(game.page.locator("#pg-shelf").get_by_text("A new try")).to_have_count(1)


def test_a_phone_shows_the_newest_move_and_the_choices_without_a_gap_above_them(open_tab):
    game = open_tab(in_manual=True, **PHONE | {"viewport": {"width": 390, "height": 844}})
    game.click("#pg-got-it")
    game.load(position(TWO, returning={"blue": 5}), moves("place 1, place 2, place 3, place 4"))
    game.click("#pg-dismiss")
    assert game.is_in_view("#log p:last-child") and game.is_in_view("#choices button")


def test_a_link_opens_the_position_in_another_browser_and_a_reload_goes_on(open_tab):
    game = open_tab()
    game.load(RESTOCKING)
    game.click("#pg-link")
    link = game.note.get_by_role("link").get_attribute("href")
    friend = open_tab(link=link.partition("#")[2])
    friend.press("3")
    friend.reload()
    assert (friend.saved().start, friend.saved().moves) == (RESTOCKING, moves("place 3"))
    friend.page.goto(f"{friend.page.url}#position={to_code(LOADING)}")
    expect(friend.status).to_contain_text("You may load")
    assert {record.start for record in friend.shelved()} == {RESTOCKING, LOADING}
