import re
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
from tests.support import EXAMPLES, needs
from tools.project import DOCS

OFFLINE = "The server is not answering. Please try again in a moment."

RIDING = position(web.RULES, floors={4: "BR"}, lift=2, pips=2)


def level(page, number):
    page.locator(f'[data-part=level][data-level="{number}"]').click(position={"x": 15, "y": 20})


@pytest.fixture
def address():
    with ThreadingHTTPServer(("127.0.0.1", 0), web.Handler) as server:
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


@pytest.fixture
def page(page_of_a_server):
    return page_of_a_server


@pytest.fixture
def sit_down(page, address, monkeypatch):
    def at(state):
        monkeypatch.setattr(web.Handler, "match", Match(state, seed=1))
        page.goto(address)
        expect(page.get_by_text("Your turn")).to_be_visible()

    return at


def test_it_starts_with_one_command():
    with started([sys.executable, EXAMPLES / "web.py", "0"], stderr=subprocess.DEVNULL) as server:
        address = server.stdout.readline().decode().split()[-1]
        with urlopen(address) as reply:
            assert b"<title>Hotel Checkout</title>" in reply.read()


@needs("chromium")
def test_a_game_is_played_to_its_end_by_keys_and_a_rematch_begun(page, sit_down):
    sit_down(position(web.RULES, lift=2, cargo="B", pips=2, delivered=[4, 4]))
    level(page, 5)
    expect(page.get_by_role("alert")).to_contain_text("The distance to floor 5 is 3")
    page.get_by_role("button", name="Reception").press("Enter")
    expect(page.get_by_role("status")).to_have_text("Blue wins.")
    expect(page.get_by_role("listitem")).to_have_text(["Blue · Tips: 1", "Red · Tips: 0"])
    page.keyboard.press("Enter")
    assert web.Handler.match.is_over

    page.get_by_role("button", name="Rematch").click()
    expect(page.get_by_role("status")).to_have_text("Red must roll the die.")
    expect(page.get_by_role("log")).to_be_empty()
    assert web.Handler.match.state == position(web.RULES, turn="red")


@needs("chromium")
def test_the_clicked_suitcases_trade_places_and_stay_there_after_a_reload(page, sit_down):
    sit_down(position(web.RULES, floors={4: "BBRR"}, lift=4, cargo="BRR", phase="load"))
    halves = [page.locator(half).first for half in ("[data-put-back=red]", "[data-take=blue]")]
    out, taken = (half.get_attribute("data-piece") for half in halves)
    for half in halves:
        half.click()
    for _ in range(2):
        expect(page.locator(f'[data-piece="{out}"]')).to_have_attribute("data-area", "floor")
        expect(page.locator(f'[data-piece="{taken}"]')).to_have_attribute("data-area", "lift")
        page.reload()


@needs("chromium")
def test_roll_again_rolls_and_undo_takes_a_decision_back(page, sit_down):
    sit_down(position(web.RULES, lift=3, phase="bonus"))
    page.get_by_role("button", name="End turn").click()
    expect(page.get_by_role("log")).to_have_text("Blue ends the turn.")
    page.get_by_role("button", name="Undo").click()
    page.get_by_role("button", name="Roll again").click()
    expect(page.get_by_role("log")).to_have_text(re.compile("^Blue takes another roll.Blue rolls"))


@needs("chromium")
def test_a_click_in_a_tab_that_has_fallen_behind_only_catches_up(page, sit_down):
    sit_down(RIDING)
    web.Handler.match = web.Handler.match.play("blue", "ride 0")
    level(page, 4)
    expect(page.get_by_role("alert")).to_contain_text("The game has moved on")
    expect(page.get_by_role("status")).to_have_text("Red must roll the die.")
    assert web.Handler.match.revision == 1


@needs("chromium")
def test_the_shortest_site_of_the_manual_plays_against_a_bot(page, tmp_path):
    manual = (DOCS / "reference/board.md").read_text(encoding="utf-8")
    sources = dict(re.findall(r'title="(.+?)"\n(.*?)```', manual, re.DOTALL))
    for name, most_lines in (("app.py", 16), ("index.html", 7)):
        assert len([line for line in sources[name].splitlines() if line]) <= most_lines
        (tmp_path / name).write_text(sources[name], encoding="utf-8")
    command = [sys.executable, "-m", "uvicorn", "app:app", "--port", "0", "--no-access-log"]
    with started(command, cwd=tmp_path, stderr=subprocess.STDOUT) as server:
        lines = (re.search(r"http://\S+", line.decode()) for line in server.stdout)
        page.goto(next(filter(None, lines))[0])
        page.get_by_role("button", name="Roll the die").click()
        log = page.get_by_role("log")
        expect(log).to_contain_text("Blue rolls")
        while "Red rolls" not in (before := log.text_content()):
            page.evaluate("board.play(Object.keys(board.screen.choices).at(-1))")
            expect(log).not_to_have_text(before)
        expect(page.get_by_text("Your turn")).to_be_visible()


FAILURES = {
    "down": lambda route: route.abort(),
    "bad gateway": lambda route: route.fulfill(status=502, body="<h1>502 Bad Gateway</h1>"),
}


@needs("chromium")
@pytest.mark.parametrize("fail", FAILURES.values(), ids=FAILURES)
def test_a_failing_server_is_reported_and_the_page_recovers(page, sit_down, fail):
    sit_down(RIDING)
    page.route("**/move?*", fail)
    level(page, 4)
    expect(page.get_by_role("alert")).to_have_text(OFFLINE)
    page.unroute("**/move?*")
    level(page, 0)
    expect(page.get_by_role("status")).to_have_text("Red must roll the die.")
    expect(page.get_by_role("alert")).to_be_empty()

    page.route("**/screen", fail)
    page.reload()
    expect(page.get_by_role("alert")).to_have_text(OFFLINE)
    page.unroute("**/screen")
    expect(page.get_by_role("status")).to_have_text("Red must roll the die.")
    expect(page.get_by_role("alert")).to_be_empty()
