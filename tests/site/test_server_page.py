"""The example server's page, played in browsers: directly, and behind nginx."""

import re
import socket
import subprocess
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from kofferlift.formats import read_record
from tests.examples.serving import LOADING, MARKUP, RED_CAN_LOSE, SWAPPING, table, watcher
from tests.site import firefox
from tests.site.firefox import find
from tests.support import needs
from tools.example_server import Client, Server
from tools.project import DOCS

pytestmark = needs("chromium")

OFFLINE = "The server is not answering. Please try again in a moment."
DIE = "[data-part=die]"
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1200, "height": 800}}

with_mouse_and_touch = pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["mouse", "touch"])


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as server:
        yield server


class Tab:
    """One person's browser, which is worked by finger if it has a touch screen."""

    def __init__(self, page, has_touch):
        self.page, self.has_touch = page, has_touch
        self.status, self.notice = page.locator("#status"), page.locator("#notice")
        self.your_turn = page.get_by_text("Your turn", exact=True)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, target):
        """Press a locator, or the button of that name."""
        target = self.button(target) if isinstance(target, str) else target
        target.tap() if self.has_touch else target.click()

    def press_twice(self, target, between):
        """Press one spot twice. The page changes between the presses, as `between` checks."""
        target.hover()
        box = target.bounding_box()
        press = self.page.touchscreen.tap if self.has_touch else self.page.mouse.click
        # Stopping the page's clock makes this a double click however slow the machine is.
        self.page.evaluate(
            """() => {
                const stamp = Object.getOwnPropertyDescriptor(Event.prototype, "timeStamp");
                const [now, later, held] = [performance.now(), setTimeout, []];
                Object.defineProperty(Event.prototype, "timeStamp", { get: () => now });
                window.setTimeout = (...timer) => held.push(timer);
                window.resume = () => {
                    Object.defineProperty(Event.prototype, "timeStamp", stamp);
                    window.setTimeout = later;
                    for (const timer of held) setTimeout(...timer);
                };
            }"""
        )
        press(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        between()
        press(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        self.page.evaluate("resume()")

    def enter_name(self, name):
        self.page.get_by_role("textbox", name="Your name").fill(name)

    def posts(self):
        """Start collecting POST requests, and return a function that lists their actions."""
        sent = []
        self.page.on("request", lambda r: r.method == "POST" and sent.append(r.url))
        return lambda: [re.search(r"/([\w-]+)(\?|$)", url)[1] for url in sent]


@pytest.fixture
def visit(browser):
    """Open an address, or a client's match as that client, in a browser of its own.

    A refusal is logged in the console as a failed request, so only exceptions fail a test.
    """
    contexts, faults = [], []

    def open_(where, device=PHONE, **options):
        context = browser.new_context(**{"reduced_motion": "reduce"} | device | options)
        context.on("weberror", lambda error: faults.append(str(error.error)))
        contexts.append(context)
        page = context.new_page()
        if isinstance(where, Client):
            page.add_init_script(f"localStorage.token = '{where.token}'")
            where = f"{where.server.address}/?match={where.id}"
        page.goto(where)
        return Tab(page, "has_touch" in device)

    yield open_
    for context in contexts:
        context.close()
    assert faults == []


def set_up_a_match(visit, address, **options):
    """Start a match as two new users would, and return their tabs."""
    host = visit(address, PHONE, **options)
    host.enter_name("Ann")
    host.press("Start")
    expect(host.status).to_have_text("Waiting for 1 more player.")
    expect(host.button("Copy")).to_be_in_viewport()
    guest = visit(host.page.get_by_label("Send them this link").input_value(), DESKTOP, **options)
    guest.enter_name(MARKUP)
    guest.press("Take a seat")
    expect(host.your_turn).to_be_in_viewport()
    expect(guest.page.locator("#seat")).to_have_text("You play red.")
    return host, guest


def play_across_a_restart(server, host, guest):
    server.kill()
    for tab in (host, guest):
        expect(tab.notice).to_have_text(OFFLINE)
    server.start()
    for tab in (host, guest):
        expect(tab.notice).to_be_empty()
    host.press(host.page.locator(DIE))
    expect(guest.page.get_by_role("log")).to_contain_text("Ann rolls")
    guest.press("Resign")
    guest.press("Yes, resign")
    expect(host.status).to_have_text(f"{MARKUP} resigned. You win.")


def test_two_people_and_a_watcher_follow_a_match_across_a_restart(visit, server):
    host, guest = set_up_a_match(visit, server.address)
    onlooker = visit(host.page.url)
    expect(onlooker.page.locator("#seat")).to_have_text("You are watching.")
    expect(host.page).to_have_title("Your turn · Hotel Checkout")
    play_across_a_restart(server, host, guest)
    expect(onlooker.status).to_have_text(f"{MARKUP} resigned. Ann wins.")
    assert host.page.locator("img").count() == 0
    assert host.page.evaluate("document.documentElement.scrollWidth") == 360
    guest.page.reload()
    expect(guest.page.locator("#seat")).to_have_text("You play red.")
    expect(guest.button("Resign")).to_be_disabled()


def test_a_proxys_error_page_is_reported_and_the_page_recovers(visit, server):
    tab = visit(server.address)
    tab.page.route("**/matches", lambda route: route.fulfill(status=502, body="<h1>502</h1>"))
    tab.enter_name("Ann")
    tab.press("Start")
    expect(tab.notice).to_have_text(OFFLINE)
    expect(tab.notice).to_be_in_viewport()
    tab.page.unroute("**/matches")
    tab.press("Start")
    expect(tab.status).to_have_text("Waiting for 1 more player.")
    expect(tab.notice).to_be_empty()


def test_a_whole_game_against_a_bot_is_played_on_a_phone(visit, server):
    [ann] = table(server, "Ann", tips_to_win=1)
    ann.post("bots", bot="greedy")  # This is the one bot whose moves never change.
    tab = visit(ann)
    while choices := ann.look()["choices"]:
        shown = "document.querySelector('kofferlift-board').screen?.view.revision"
        tab.page.wait_for_function(f"{shown} === {ann.revision}")
        move = next(choice for choice in choices if choice != "again")
        tab.page.evaluate("move => document.querySelector('kofferlift-board').play(move)", move)
        ann.look(since=ann.revision)
    expect(tab.status).to_contain_text("win")
    expect(tab.page.get_by_role("log").locator("p")).to_have_text(ann.log)
    expect(tab.button("Rematch")).to_be_in_viewport()


@with_mouse_and_touch
def test_the_win_is_said_once_and_stands_through_a_rematch(visit, server, device):
    ann, bo = table(server, "Ann", "Bo", start=RED_CAN_LOSE)
    winner, loser = visit(ann, device), visit(bo, device)
    loser.press(loser.page.locator('#choices [value="ride 0"]'))
    expect(loser.status).to_have_text("Ann wins.")
    expect(loser.status).to_be_in_viewport()
    expect(winner.page.get_by_text(re.compile(r"wins?\.")).filter(visible=True)).to_have_count(1)
    expect(winner.page.get_by_role("listitem")).to_have_text(["Ann · Tips: 1", "Bo · Tips: 0"])
    expect(loser.button("Undo")).to_be_disabled()
    winner.press("Rematch")
    expect(loser.notice).to_have_text("Ann started a rematch. Last game: Ann wins.")
    loser.press(loser.page.get_by_role("link", name="Previous game"))
    expect(loser.status).to_have_text("Ann wins.")


@with_mouse_and_touch
def test_a_double_click_makes_one_move_and_no_control_moves(visit, server, device):
    ann, _ = table(server, "Ann", "Bo")
    ann.play("roll")
    tab = visit(ann, device)
    posts, choice = tab.posts(), tab.page.locator("#choices button").first
    choice.hover()
    controls = [tab.button(name) for name in ("Undo", "Resign", "End the match")]
    places = [control.bounding_box() for control in controls]
    tab.press_twice(choice, lambda: expect(tab.button("Undo")).to_be_enabled())
    assert [control.bounding_box() for control in controls] == places
    tab.press("Resign")  # This comes after any request that the second click has made.
    expect(tab.page.get_by_role("dialog")).to_be_visible()
    assert posts() == ["play"]


@with_mouse_and_touch
def test_a_double_click_neither_starts_two_matches_nor_confirms_a_question(visit, server, device):
    tab = visit(server.address, device)
    posts = tab.posts()
    tab.enter_name("Ann")
    tab.press_twice(tab.button("Start"), expect(tab.button("Add bots")).to_be_visible)
    tab.press_twice(tab.button("Add bots"), expect(tab.button("Resign")).to_be_visible)
    # On some screens, the button that confirms appears exactly under the pointer.
    cover = "#confirm { position: fixed; inset: 0; width: 100vw; height: 100vh !important }"
    tab.page.add_style_tag(content=cover)
    tab.press_twice(tab.button("Resign"), expect(tab.button("Yes, resign")).to_be_visible)
    tab.page.keyboard.press("Escape")
    tab.press("Resign")
    assert posts() == ["matches", "join", "bots"]


@with_mouse_and_touch
def test_a_resignation_is_confirmed_after_the_opponent_has_moved(visit, server, device):
    ann, bo = table(server, "Ann", "Bo")
    tab = visit(bo, device)
    tab.press("Resign")
    ann.play("roll")
    tab.press("Yes, resign")
    expect(tab.status).to_have_text("You resigned. Ann wins.")
    expect(tab.status).to_be_in_viewport()


def test_the_match_can_be_ended_once_the_stated_time_has_passed(visit, server, tmp_path):
    tab = visit(table(server, "Ann", "Bo")[1])
    stated = re.compile(r"If Ann does not move, you can end the match in [345]:\d\d\.")
    expect(tab.page.locator("#away")).to_have_text(stated)
    expect(tab.button("End the match")).to_be_disabled()
    with Server(tmp_path, env={"AWAY_SECONDS": "2"}) as impatient:
        [ann] = table(impatient, "Ann")
        tab = visit(watcher(ann))
        tab.enter_name("Bo")
        tab.press("Take a seat")
        tab.press("End the match")
        expect(tab.status).to_have_text("Ann left the match. You win.")


def test_names_are_told_apart_and_do_not_reorder_the_page(visit, server):
    blue, red = table(server, "Alex", "\u202eAlex", start=SWAPPING)
    tab = visit(blue)
    buttons = tab.page.locator("#choices button")
    expect(buttons).to_have_count(4)
    assert len(set(buttons.all_inner_texts())) == 4
    tab.press(buttons.first)
    expect(tab.status).to_have_text("Alex (Red) must roll the die.")
    expect(tab.page.locator("#away")).to_contain_text("If Alex (Red) does not move")
    red.post("resign").raise_for_status()
    expect(tab.status).to_have_text("Alex (Red) resigned. You win.")
    expect(tab.page.get_by_text("\u202e")).to_have_count(0)


@with_mouse_and_touch
def test_a_watchers_click_does_nothing_and_a_players_wrong_click_is_explained(
    visit, server, device
):
    ann, _ = table(server, "Ann", "Bo")
    onlooker, player = visit(watcher(ann), device), visit(ann, device)
    posts = onlooker.posts()
    onlooker.press(onlooker.page.locator(DIE))
    player.press(player.page.locator("[data-part=level][data-level='9']"))
    expect(player.notice).to_contain_text("roll")
    ann.play("roll")
    expect(onlooker.page.get_by_role("log")).to_contain_text("Ann rolls a 3.")
    expect(onlooker.notice).to_be_empty()
    assert posts() == []


def test_an_undo_is_announced_to_the_other_player(visit, server):
    ann, bo = (visit(person) for person in table(server, "Ann", "Bo", start=LOADING))
    ann.press(ann.page.locator('#choices [value="pass"]'))
    expect(bo.your_turn).to_be_visible()
    ann.press("Undo")
    expect(bo.notice).to_have_text("Ann undid a move.")
    expect(bo.page.get_by_role("log")).to_be_empty()
    expect(ann.notice).to_be_empty()


def test_the_record_is_downloaded_as_a_file(visit, server):
    tab = visit(table(server, "Ann", "Bo")[0])
    with tab.page.expect_download() as download:
        tab.press(tab.page.get_by_role("link", name="Download the record"))
    assert download.value.suggested_filename == "hotel-checkout.txt"
    assert read_record(download.value.path().read_bytes()).tags["red"] == "Bo"
    expect(tab.your_turn).to_be_visible()


def test_a_link_that_is_cut_short_offers_a_new_match_and_stops_asking(visit, server):
    [ann] = table(server, "Ann")
    tab, asked = visit(f"{server.address}/?match={ann.id[:-3]}"), []
    expect(tab.page.get_by_text("The link may have been cut short.")).to_be_visible()
    tab.page.on("request", lambda request: asked.append(request.url))
    tab.enter_name("Bo")
    tab.press("Start")
    tab.press("Add bots")
    expect(tab.your_turn).to_be_visible()
    assert not [url for url in asked if ann.id[:-3] in url]


@needs("firefox-esr")
def test_a_match_is_set_up_played_and_resigned_in_firefox(server, tmp_path):
    def click(selector):
        tab.wait_until(f"{find(selector)}?.checkVisibility() && !{find('.paused')}")
        tab.click(selector)

    def wait_for_text(selector, text):
        tab.wait_until(f"{find(selector)}?.textContent.includes({text!r})")

    with firefox.started(tmp_path, server.address) as tab:
        tab.goto(server.address)
        click("#create input")
        tab.press("A")
        click("#create button")
        wait_for_text("#status", "Waiting for 1 more player.")
        bo = Client(server, tab.evaluate("location.search").partition("=")[2], "b" * 32).join("Bo")
        wait_for_text("#status", "You must roll the die.")
        click(DIE)
        wait_for_text("#log", "A rolls")
        assert bo.look()["log"][0].startswith("A rolls")
        click("#resign")
        click("#confirm")
        wait_for_text("#status", "You resigned. Bo wins.")
        click("#rematch")
        wait_for_text("#status", "Bo must roll the die.")
        assert tab.errors == []


@contextmanager
def nginx(folder, server):
    """Run nginx on loopback with the manual's configuration, and yield its address."""
    page = (DOCS / "frontend/server.md").read_text(encoding="utf-8")
    site = re.search(r"```nginx.*?\n(.*?)```", page, re.DOTALL)[1]
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    for theirs, ours in [
        ("listen 443", f"listen 127.0.0.1:{port}"),
        ("127.0.0.1:8000", f"127.0.0.1:{server.port}"),
        ("/etc/ssl/hotel", str(folder)),
        ("location / ", "location /hotel/ "),  # The manual says that any path will do.
    ]:
        assert theirs in site
        site = site.replace(theirs, ours)
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    paths = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
    head = f"daemon off; master_process off; pid {folder}/pid; error_log stderr notice; events {{}}"
    (folder / "nginx.conf").write_text(f"{head} http {{ access_log off; {paths}\n{site} }}")
    certificate = "req -x509 -newkey rsa:2048 -nodes -subj /CN=test -keyout key.pem -out cert.pem"
    subprocess.run(["openssl", *certificate.split()], cwd=folder, check=True, capture_output=True)
    command = ["nginx", "-e", "stderr", "-c", folder / "nginx.conf"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            assert "[notice]" in (line := process.stderr.readline()), line  # It now listens.
            yield f"https://127.0.0.1:{port}/hotel/"
        finally:
            process.terminate()


@pytest.mark.release
@needs("nginx", "openssl")
def test_a_match_behind_nginx_survives_a_quiet_wait_and_a_restart(visit, tmp_path):
    with Server(tmp_path, workers=2) as server, nginx(tmp_path, server) as address:
        host, guest = set_up_a_match(visit, address, ignore_https_errors=True)
        statuses = []
        guest.page.on("response", lambda response: statuses.append(response.status))
        guest.page.wait_for_event("response", lambda reply: reply.status == 204, timeout=60_000)
        expect(guest.notice).to_be_empty()
        play_across_a_restart(server, host, guest)
        assert 502 in statuses
