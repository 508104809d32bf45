"""The example server's page, played in a browser."""

from functools import partial

import pytest
from playwright.sync_api import expect

from tests.examples.serving import MARKUP, Client, Server
from tests.support import needs

pytestmark = needs("chromium")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as server:
        yield server


@pytest.fixture
def page(browser, server):
    """Refusals and a restart are errors on the console, so only exceptions count here."""
    context, faults = browser.new_context(viewport={"width": 360, "height": 800}), []
    context.on("weberror", lambda error: faults.append(str(error.error)))
    yield context.new_page()
    context.close()
    assert faults == []


def take_a_seat(page, name):
    page.get_by_label("Your name").fill(name)
    page.get_by_role("button", name="Take a seat").click()
    expect(page.locator("#seat")).to_contain_text("You play")


def redraw(page, act):
    board = page.query_selector("[data-part=board]")
    act()
    page.wait_for_function("board => !board.isConnected", arg=board)


def test_a_match_is_set_up_and_followed_live_across_a_restart(page, server):
    page.goto(server.address)
    page.get_by_label("Players").select_option("3")
    page.get_by_role("button", name="New match").click()
    take_a_seat(page, MARKUP)
    server.fix_dice(id := page.url.partition("=")[2])
    bo = Client(server, id, "b" * 32).join("Bo")
    page.get_by_role("button", name="Add bots").click()
    expect(page.locator("#bots")).to_be_hidden()
    page.locator("#choices button").click()
    expect(page.locator("#log")).to_contain_text(f"{MARKUP} rolls a 3")
    assert page.locator("img").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") == 360

    page.locator("[data-part=level][data-level='9']").dispatch_event("click")
    expect(page.get_by_role("alert")).not_to_be_empty()
    redraw(page, lambda: page.locator("[data-highlight][data-move='load blue']").press("Enter"))
    redraw(page, page.get_by_role("button", name="Take back").click)
    bo.look()
    expect(page.locator("#log div div")).to_have_text(bo.log)

    server.kill()
    expect(page.get_by_role("alert")).to_have_text("The server does not answer.")
    server.start()
    bo.post("resign", revision=bo.revision).raise_for_status()
    expect(page.locator("#status")).to_have_text(bo.look()["status"])
    expect(page.get_by_role("alert")).to_be_empty()
    page.reload()
    expect(page.locator("#seat")).to_have_text("You play blue.")
    expect(page.get_by_role("button", name="Resign")).to_be_disabled()


def test_a_whole_game_is_played_by_clicks_on_the_board(page, server):
    id = server.http.post("/matches", json={"players": 2, "tips_to_win": 1}).json()["id"]
    server.fix_dice(id)
    page.goto(f"{server.address}/?match={id}")
    take_a_seat(page, "Ann")
    ann = Client(server, id, page.evaluate("localStorage.token"))
    redraw(page, lambda: ann.post("bots", bot="greedy"))  # The one bot whose moves never change.
    halves = 0
    while page.locator("[data-highlight]").count():
        whole = page.locator("[data-highlight][data-move]")
        halves += not whole.count()
        part = whole if whole.count() else page.locator("[data-highlight]")
        redraw(page, partial(part.first.dispatch_event, "click"))
    assert halves
    expect(page.locator("#status")).to_contain_text("wins")
