"""The playground loses nobody's game."""

import json
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from kofferlift.formats import read_record
from kofferlift.frontend import Match
from tests.site.playground import FILL, LOADING, RESTOCKING, STORED
from tests.support import moves, needs

pytestmark = needs("chromium", "node_modules")

BLOCK = """for (const name of ["localStorage", "sessionStorage"]) Object.defineProperty(
  window, name, { get() { throw new DOMException("Access is denied", "SecurityError"); } });
// The manual's theme does not expect that. Only the playground's own errors count here.
addEventListener("error", (e) => /playground.*js$/.test(e.filename) || e.preventDefault());"""


def store(game, name, text):
    """As another release of the page would have."""
    key = f"kofferlift {urlsplit(game.page.url).path} {name}"
    game.page.evaluate("([key, text]) => localStorage.setItem(key, text)", [key, text])


def test_two_tabs_that_take_a_game_different_ways_both_keep_theirs(open_tab):
    first = open_tab()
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
        tab.page.close()
    later = open_tab(beside=first)
    assert (later.saved().moves, len(later.shelved())) == (games[second], 2)
    later.click("#pg-earlier summary")
    later.click("#pg-shelf button")
    assert later.saved().moves == games[first]


def test_a_tab_that_only_reloads_keeps_what_the_other_has_undone(open_tab):
    first = open_tab()
    first.load(RESTOCKING, moves("place 1"))
    second = open_tab(beside=first)
    second.press("u", "2")
    first.reload()
    assert {record.moves for record in first.shelved()} == {moves("place 1"), moves("place 2")}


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
    game.reload()
    assert (game.saved().moves, len(game.shelved())) == (moves("place 1"), 2)


def test_earlier_games_are_listed_in_the_pages_language(open_tab):
    game = open_tab()
    game.load(LOADING, red="Bo")
    game.load(LOADING)
    game.click("#pg-earlier summary")
    expect(game.page.locator("#pg-shelf")).to_contain_text("Blue 0 · Bo 0")
    game.page.select_option("#pg-lang", "de")
    expect(game.page.locator("#pg-shelf")).to_contain_text("Blau 0 · Bo 0")


def test_a_game_is_only_deleted_when_that_is_confirmed(open_tab):
    game = open_tab()
    game.load(RESTOCKING)
    game.load(LOADING)
    game.click("#pg-earlier summary")
    for answer, left in [("dismiss", {RESTOCKING, LOADING}), ("accept", {LOADING})]:
        game.page.once("dialog", lambda dialog, answer=answer: getattr(dialog, answer)())
        game.page.get_by_role("button", name="Delete").click()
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


def test_the_game_and_the_language_that_the_first_release_stored_open(open_tab):
    text = (STORED / "playground-0.1.0.txt").read_text(encoding="utf-8")
    game = open_tab()
    store(game, "record", text)
    store(game, "lang", "de")
    game.reload()
    expect(game.status).to_contain_text("Jörg muss")
    assert game.shelved() == [game.saved()] == [read_record(text)]


def test_a_game_that_the_second_release_stored_opens(open_tab):
    text = (STORED / "playground-0.2.0.json").read_text(encoding="utf-8")
    game = open_tab()
    store(game, "record 0.5", text)
    game.reload()
    assert game.saved() == Match.from_json(json.loads(text)["game"]).to_record()


@pytest.mark.parametrize("text", ['{"game": "{\\"version\\": 99}", "time": 1}', '{"game": 5}', "{"])
def test_a_stored_game_that_cannot_be_read_is_told_of_and_left_alone(open_tab, text):
    game = open_tab()
    store(game, "record 0.5", text)
    game.reload()
    expect(game.note).to_contain_text("cannot be opened")
    game.press("1")
    assert text in game.page.evaluate("Object.values(localStorage)")
