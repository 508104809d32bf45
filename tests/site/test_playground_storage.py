"""The playground loses nobody's game."""

import json
from urllib.parse import urljoin, urlsplit

import pytest
from playwright.sync_api import expect

from kofferlift.formats import read_record
from kofferlift.frontend import Match
from tests.site.playground import FILL, LAST_RIDE, LOADING, NO_PAUSE, RESTOCKING, STORED
from tests.support import moves, needs

pytestmark = needs("chromium", "node_modules")

BLOCK = """for (const name of ["localStorage", "sessionStorage"]) Object.defineProperty(
  window, name, { get() { throw new DOMException("Access is denied", "SecurityError"); } });
// The manual's theme does not expect that. Only the playground's own errors count here.
addEventListener("error", (e) => /playground.*js$/.test(e.filename) || e.preventDefault());"""


# This tab hears nothing of other tabs, as when two of them act at the same moment.
DEAF = """const listen = addEventListener;
window.addEventListener = (type, ...rest) => type != "storage" && listen(type, ...rest);"""


def store(game, name, text, page=""):
    """Store an item as another release of the page would have."""
    key = f"kofferlift {urlsplit(game.page.url).path}{page} {name}"
    game.page.evaluate("([key, text]) => localStorage.setItem(key, text)", [key, text])


def test_an_idle_tab_catches_up_and_makes_no_copy(open_tab):
    first = open_tab(script=NO_PAUSE)
    first.load(LOADING, red_bot="easy")
    second = open_tab(beside=first)
    first.press("1")
    for tab in (first, second):
        expect(tab.status).to_have_text("You must roll the die.")
    second.press("u")
    expect(first.status).to_contain_text("You may load")
    expect(first.page.locator("#log p")).to_have_count(0)
    first.reload()
    assert [record.moves for record in first.shelved()] == [()]


def test_two_tabs_that_move_at_the_same_moment_both_keep_their_game(open_tab):
    first = open_tab(script=DEAF)
    first.load(RESTOCKING)
    first.press("1")
    second = open_tab(beside=first)
    second.press("2")
    first.press("3")
    second.press("4")
    games = {first: moves("place 1, place 3"), second: moves("place 1, place 2, place 4")}
    for tab, played in games.items():
        tab.reload()
        assert tab.saved().moves == played
    second.click("#pg-earlier summary")
    second.click("#pg-shelf button")
    assert (second.saved().moves, len(second.shelved())) == (games[first], 2)


def test_a_stale_list_neither_deletes_nor_forgets_newer_moves(open_tab):
    first = open_tab(script=DEAF)
    first.load(RESTOCKING)
    second = open_tab(beside=first)
    second.load(LOADING)
    second.click("#pg-earlier summary")
    expect(second.page.locator("#pg-shelf")).to_contain_text("Moves: 0")
    first.press("1")
    second.page.wait_for_function("Object.values(localStorage).join().includes('place 1')")
    second.click("#pg-shelf button + button")
    second.click("#pg-note button")
    expect(second.note).to_contain_text("not deleted")
    expect(second.page.locator("#pg-shelf")).to_contain_text("Moves: 1")
    first.press("2")
    second.page.wait_for_function("Object.values(localStorage).join().includes('place 2')")
    second.click("#pg-shelf button")
    assert (second.saved().moves, len(second.shelved())) == (moves("place 1, place 2"), 2)


def test_both_addresses_of_the_page_have_the_same_games(open_tab):
    game = open_tab()
    game.load(RESTOCKING, moves("place 1"))
    store(game, "record", (STORED / "playground-0.1.0.txt").read_text("utf-8"), page="index.html")
    game.page.evaluate("sessionStorage.clear()")
    game.page.goto(urljoin(game.page.url, "index.html"))
    game.settle()
    assert game.saved().moves == moves("place 1")
    game.page.goto(urljoin(game.page.url, "."))
    game.settle()
    game.click("#pg-earlier summary")
    game.click("#pg-shelf button")
    assert (game.saved().tags["blue"], len(game.shelved())) == ("Jörg", 2)


@pytest.mark.parametrize("way", ["start", "enter", "load"])
def test_a_game_that_another_replaces_can_be_brought_back(open_tab, way):
    game = open_tab()
    game.load(RESTOCKING)
    game.press("1")
    game.click("#pg-setup summary")
    if way == "start":
        game.click("#pg-start")
    elif way == "enter":
        game.page.press("input[name=blue]", "Enter")
    else:
        game.load(LOADING)
    game.note.get_by_role("button", name="Bring it back").click()
    game.settle()
    if way == "load":
        game.page.evaluate("sessionStorage.clear()")  # As if the tab had been closed.
    game.reload()
    assert (game.saved().moves, len(game.shelved())) == (moves("place 1"), 2)


def test_earlier_games_have_names_score_and_date_in_the_pages_language(open_tab):
    game = open_tab(timezone_id="UTC")
    game.page.clock.set_fixed_time("2027-03-04T15:30:00Z")
    game.load(LAST_RIDE, moves("ride 0"), blue="Ann", red_bot="hard")
    game.load(LOADING)
    game.click("#pg-earlier summary")
    lines = game.page.locator("#pg-shelf button").first
    english = "Ann vs Red (hard bot) Tips 5 : 4 · Moves: 1 · Ann wins. Mar 4, 2027, 3:30 PM"
    expect(lines).to_have_text(english, use_inner_text=True)
    game.page.select_option("#pg-lang", "de")
    expect(lines).to_contain_text("Ann gegen Rot (schwerer Bot)")
    expect(lines).to_contain_text("04.03.2027, 15:30")


def test_a_game_is_only_deleted_when_that_is_confirmed(open_tab):
    game = open_tab()
    game.load(RESTOCKING)
    game.load(LOADING)
    game.click("#pg-earlier summary")
    for answer, left in [("#pg-dismiss", {RESTOCKING, LOADING}), ("#pg-note button", {LOADING})]:
        game.click("#pg-shelf button + button")
        game.click(answer)
        assert {record.start for record in game.shelved()} == left


def test_with_storage_blocked_it_says_so_and_still_plays_and_brings_back(open_tab):
    game = open_tab(in_manual=True, script=BLOCK)
    game.load(RESTOCKING)
    game.press("1")
    expect(game.page.locator("#pg-unsaved")).to_be_visible()
    game.load(LOADING)
    game.click("#pg-earlier summary")
    game.click("#pg-shelf button")
    assert game.saved().moves == moves("place 1")
    with game.page.expect_event("dialog") as asked:
        game.page.close(run_before_unload=True)
    assert asked.value.type == "beforeunload"
    asked.value.accept()


def test_with_storage_full_it_says_so_outlasts_a_reload_and_catches_up(open_tab):
    game = open_tab()
    game.load(RESTOCKING)
    game.page.evaluate(FILL)
    game.press("1", "2", "3")
    game.page.once("dialog", lambda dialog: dialog.accept())
    game.reload()
    expect(game.page.locator("#pg-unsaved")).to_be_visible()
    assert game.saved().moves == moves("place 1, place 2, place 3")
    game.page.evaluate("localStorage.removeItem(0)")
    game.press("4")
    expect(game.page.locator("#pg-unsaved")).to_be_hidden()
    assert moves("place 1, place 2, place 3, place 4") in [each.moves for each in game.shelved()]


def test_moves_that_did_not_fit_do_not_overwrite_what_another_tab_stores_later(open_tab):
    first = open_tab()
    first.load(RESTOCKING)
    second = open_tab(beside=first)
    first.page.evaluate(FILL)
    first.press("1")
    first.page.evaluate("heard = ''; addEventListener('storage', (e) => (heard += e.newValue))")
    first.page.evaluate("localStorage.removeItem(0)")
    second.page.wait_for_function("localStorage.getItem(0) === null")
    second.press("2")
    first.page.wait_for_function("heard.includes('place 2')")
    first.press("3")
    kept = {record.moves for record in first.shelved()}
    assert kept == {moves("place 1, place 3"), moves("place 2")}


def test_the_game_and_the_language_that_the_first_release_stored_open(open_tab):
    text = (STORED / "playground-0.1.0.txt").read_text(encoding="utf-8")
    game = open_tab()
    store(game, "record", text)
    store(game, "lang", "de")
    game.reload()
    expect(game.status).to_contain_text("Du musst")
    assert game.shelved() == [game.saved()] == [read_record(text)]


def test_a_game_that_the_second_release_stored_opens(open_tab):
    text = (STORED / "playground-0.2.0.json").read_text(encoding="utf-8")
    game = open_tab()
    store(game, "record 0.5", text)
    game.reload()
    assert game.saved() == Match.from_json(json.loads(text)["game"]).to_record()


def test_everything_that_the_third_release_stored_opens(open_tab):
    items = json.loads((STORED / "playground-0.3.0.json").read_text(encoding="utf-8"))
    game = open_tab()
    path = urlsplit(game.page.url).path
    for name, text in items.items():
        store(game, name, text.replace("kofferlift /playground/", f"kofferlift {path}"))
    game.reload()
    record = game.saved()
    assert (record.moves, record.tags["blue"]) == (moves("swap red blue"), "Jörg")
    expect(game.page.locator('[data-piece="3"]')).to_have_attribute("data-area", "lift")
    expect(game.page.locator("#pg-seats")).to_contain_text("% (Mensch)")
    game.click("#pg-earlier summary")
    expect(game.page.locator("#pg-shelf")).to_contain_text("Ann gegen Rot (schwerer Bot)")
    game.click("#pg-shelf button")
    expect(game.status).to_have_text("Du hast gewonnen.")


@pytest.mark.parametrize("text", ['{"game": "{\\"version\\": 99}", "time": 1}', '{"game": 5}', "{"])
def test_a_stored_game_that_cannot_be_read_is_told_of_and_left_alone(open_tab, text):
    game = open_tab()
    store(game, "record 0.5", text)
    game.reload()
    expect(game.note).to_contain_text("cannot be opened")
    game.press("1")
    assert text in game.page.evaluate("Object.values(localStorage)")
