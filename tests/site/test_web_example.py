import subprocess
import sys
from http.server import ThreadingHTTPServer
from threading import Thread
from urllib.request import urlopen

import pytest
from playwright.sync_api import expect

from docs.examples import web
from kofferlift import position
from kofferlift.frontend import Match
from tests.cli.support import started
from tests.frontend.pictures import SWAPPING
from tests.support import EXAMPLES, needs


@pytest.fixture
def address():
    with ThreadingHTTPServer(("127.0.0.1", 0), web.Handler) as server:
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


@pytest.fixture
def sit_down(page, address, monkeypatch):
    def at(state):
        monkeypatch.setattr(web.Handler, "table", web.Table(Match(state, seed=1)))
        page.goto(address)
        expect(page.locator("[data-part=board]")).to_be_visible()

    return at


def redrawn(page, action):
    board = page.query_selector("[data-part=board]")
    action()
    page.wait_for_function("board => !board.isConnected", arg=board)


def click(page, selector):
    redrawn(page, lambda: page.locator(selector).last.click(position={"x": 15, "y": 20}))


def test_it_starts_with_one_command():
    with started([sys.executable, EXAMPLES / "web.py", "0"], stderr=subprocess.DEVNULL) as server:
        address = server.stdout.readline().decode().split()[-1]
        with urlopen(address) as reply:
            assert b"<title>Hotel Checkout</title>" in reply.read()


@needs("chromium")
def test_a_game_is_played_to_its_end_by_keys_and_another_begun(page, sit_down):
    sit_down(position(web.START.rules, delivered=[4, 4]))
    click(page, '[data-part=level][data-level="5"]')
    expect(page.get_by_role("status")).to_contain_text("The lift cannot be moved right now.")
    while not web.Handler.table.match.is_over:
        if page.locator("[data-selected]").count():
            page.locator("[data-highlight][data-move]").first.focus()
        redrawn(page, lambda: page.keyboard.press("Enter"))
    expect(page.get_by_role("status")).to_contain_text(" wins.")

    page.once("dialog", lambda dialog: dialog.dismiss())
    page.get_by_text("New game").click()
    assert web.Handler.table.match.is_over
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_text("New game").click()
    expect(page.get_by_role("status")).to_have_text("Blue must roll the die.")
    assert web.Handler.table.match.state == web.START


@needs("chromium")
def test_the_first_click_of_a_swap_shows_and_the_clicked_suitcases_trade_places(page, sit_down):
    sit_down(SWAPPING)
    halves = ["[data-put-back=red] >> nth=0", "[data-take=yellow] >> nth=0"]
    out, taken = (page.locator(half).get_attribute("data-piece") for half in halves)
    click(page, "[data-put-back=blue]")
    click(page, halves[0])
    expect(page.locator("[data-selected]")).to_have_attribute("data-piece", out)
    click(page, halves[1])
    expect(page.locator(f'[data-piece="{out}"]')).to_have_attribute("data-area", "floor")
    expect(page.locator(f'[data-piece="{taken}"]')).to_have_attribute("data-area", "lift")
    expect(page.locator("[data-selected]")).to_have_count(0)


@needs("chromium")
def test_a_click_in_a_tab_that_has_fallen_behind_only_catches_up(page, sit_down):
    sit_down(SWAPPING)
    web.Handler.table.play("swap red red", [], 0)
    click(page, "[data-part=die]")
    assert web.Handler.table.match.revision == 1
    expect(page.get_by_role("status")).to_contain_text("Red must roll the die.")
