"""The whole playground, with the real wheel under Pyodide, in Chromium, Firefox and WebKit."""

import time

import pytest
from playwright.sync_api import expect

from kofferlift import Rules, position
from kofferlift.formats import to_code
from tests.site import firefox, webkit
from tests.site.firefox import find
from tests.site.playground import (
    BOARD,
    FILL,
    IDLE,
    NO_PAUSE,
    RESTOCKING,
    Playground,
    shelved,
    without_the_manual,
)
from tests.support import TWO, moves, needs

BAD_GATEWAY = {"status": 502, "content_type": "text/html", "body": "<h1>Bad Gateway</h1>"}


@needs("chromium", "node_modules")
def test_a_whole_game_against_the_hard_bot_under_chosen_options(new_context, address):
    context, name = new_context(reduced_motion="reduce"), "<img src=x onerror=alert(1)>&amp;"
    context.add_init_script(NO_PAUSE)
    without_the_manual(context)  # The test in Firefox runs Pyodide inside the manual.
    game = Playground(context, f"{address}playground/")
    page = game.page
    game.click("#pg-new")
    page.select_option("[name=players]", "3")
    page.select_option('[name="red bot"]', "hard")
    page.fill("[name=blue]", name)
    page.fill("[name=tips_to_win]", "1")
    page.uncheck('[name=bonus_floors][value="6"]')
    page.check("[name=spread_restock]")
    game.click("#pg-start")
    expect(page.locator("#pg-seats")).to_contain_text(name)
    page.check("#pg-chances")

    while page.wait_for_selector("#choices button, #pg-chart svg").get_attribute("value"):
        game.press("h")
        game.press("Enter" if page.locator("#choices [data-marked]").count() else "1")
    record = game.saved()
    rules = Rules(players=3, tips_to_win=1, bonus_floors=(3, 9), spread_restock=True)
    assert (record.start.rules, record.end.is_over) == (rules, True)
    assert record.tags == {"blue": name, "red bot": "hard", "yellow bot": "easy"}
    expect(page.locator("#pg-chart polyline")).to_have_count(3)
    assert (game.shelved(), page.locator("#pg img").count()) == ([record], 0)


@needs("chromium", "node_modules")
def test_a_failed_download_is_told_in_plain_words_and_recovers_without_a_reload(browser, address):
    with browser.new_context() as context:
        without_the_manual(context)
        # The test decides when the page's own wait before the next attempt is over.
        context.add_init_script(
            """const later = setTimeout;
            setTimeout = (f, ms) => (ms == 5000 ? (window.endWait = f) : later(f, ms));"""
        )
        page = context.new_page()
        failures = {
            "worker.js": lambda route: route.abort(),
            "manifest.json": lambda route: route.fulfill(**BAD_GATEWAY | {"status": 200}),
            "pyodide.asm.mjs": lambda route: route.fulfill(**BAD_GATEWAY),
            "pyodide.asm.wasm": lambda route: route.fulfill(**BAD_GATEWAY),
        }
        for name, fail in failures.items():
            context.route(f"**/{name}", fail)
            if page.url == "about:blank":
                page.goto(f"{address}playground/#position={to_code(RESTOCKING)}")
                page.evaluate("window.isSameVisit = true")
            else:
                page.click("#pg-retry")
            expect(page.get_by_text("The game could not be downloaded.")).to_be_visible()
            context.unroute(f"**/{name}")
        page.evaluate("endWait()")
        page.wait_for_selector(IDLE, timeout=firefox.PATIENCE * 1000)
        expect(page.locator("#choices button")).to_have_count(10)
        assert page.evaluate("isSameVisit")


@needs("firefox-esr", "node_modules")
def test_firefox_plays_and_reviews_at_phone_width_and_loses_no_game(address, tmp_path):
    state = position(
        TWO, floors={4: "BR"}, lift=4, cargo="BBR", delivered=(2, 0), tips=(4, 0), phase="load"
    )
    with firefox.started(tmp_path, address) as browser:

        def wait_for_text(selector, text):
            browser.wait_until(f"{find(selector)}?.textContent.includes({text!r})")
            browser.wait_for(IDLE)

        def tap(move):
            level = f'[data-part=level][data-move="{move}"]'
            browser.wait_for(level)
            before = browser.evaluate(f"{BOARD}.screen.view.ply")
            browser.click(level, pointer="touch")
            browser.wait_until(f"{BOARD}.screen.view.ply > {before}")

        def games():
            return {record.moves for record in shelved(browser)}

        first = browser.tab
        browser.resize(360, 700)
        browser.goto(f"{address}playground/#position={to_code(state)}")
        browser.wait_for(IDLE)
        wait_for_text("#status", "You must swap")
        browser.click("[data-part=die]")
        wait_for_text("#pg-note", "not on offer")
        browser.click("[data-put-back=red]")
        browser.wait_for("[data-selected]")
        browser.click("[data-take=blue]")
        wait_for_text("#status", "You may take the express ride")
        browser.press("H")
        wait_for_text("#pg-note", "Hint: Choose “Express ride”")
        browser.press("1")
        browser.wait_for("#pg-chart polyline")
        wait_for_text("#status", "You win.")
        browser.click("#pg-back")
        wait_for_text("#pg-caption", "move 1 of 2")
        assert browser.evaluate("document.documentElement.scrollWidth") <= 360
        assert games() == {moves("swap red blue, express")}

        browser.evaluate(f"location.hash = 'position={to_code(RESTOCKING)}'")
        tap("place 1")
        browser.new_tab()
        browser.goto(f"{address}playground/")
        browser.wait_for(IDLE)
        tap("place 2")
        browser.switch_to(first)
        browser.wait_until(f"{BOARD}.screen.view.ply == 2")

        browser.evaluate(FILL)
        tap("place 4")
        browser.wait_for("#pg-unsaved:not([hidden])")
        browser.evaluate("localStorage.removeItem(0)")
        tap("place 7")
        browser.wait_for("#pg-unsaved[hidden]")
        played = moves("place 1, place 2, place 4, place 7")
        assert games() == {moves("swap red blue, express"), played}
        assert browser.errors == []


@pytest.mark.release
@needs("WebKitWebDriver", "xvfb-run", "node_modules")
def test_webkit_plays_a_whole_game_on_the_picture_and_reviews_it(address):
    with webkit.started() as browser:
        browser.goto(f"{address}playground/")
        browser.wait_for(IDLE)
        browser.evaluate(
            "void addEventListener('error', (event) => (window.fault = event.message))"
        )
        browser.click("#pg-new")
        browser.evaluate(f"{find('[name=tips_to_win]')}.value = 1")
        browser.click("#pg-start")
        browser.wait_for("#pg-setup:not([open])")

        is_my_turn = f"!{find('.playing')} && {BOARD}.screen.gestures.length"
        while True:
            browser.wait_until(f"{find('#pg-chart svg')} || {is_my_turn} && {find(IDLE)}")
            screen = browser.evaluate(f"{BOARD}.screen")
            if not screen["gestures"]:
                break
            # Going down whenever possible soon ends the game.
            gesture = min(screen["gestures"], key=lambda each: each["choice"] != "ride 0")
            time.sleep(0.7)  # A quicker click in the same place would count as a double click.
            for handle in handles_to_click(gesture):
                browser.click(handle)
            browser.wait_until(f"{BOARD}.screen.view.ply > {screen['view']['ply']}")

        [record] = shelved(browser)
        assert record.end.is_over
        assert record.start.rules == Rules(players=2, tips_to_win=1)
        browser.click("#pg-chart button")
        browser.wait_until(f"{find('#status')}.textContent.includes('percentage points')")
        assert browser.evaluate("window.fault ?? null") is None


def handles_to_click(gesture):
    """Return selectors for the clicks that make a gesture. Only a swap needs two."""
    kind = gesture["choice"].split()[0]
    handles = [gesture["source"], gesture["target"]]
    if kind != "swap":
        handles = [handles[kind in ("ride", "express", "place")]]
    attributes = {"level": "data-level", "suitcase": "data-piece"}
    return [
        f"[data-part={part}]" + (f'[{attributes[part]}="{number}"]' if number else "")
        for part, _, number in (handle.partition(" ") for handle in handles)
    ]
