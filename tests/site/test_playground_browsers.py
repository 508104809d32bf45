"""The whole playground, on the real wheel under Pyodide, in Chromium and in Firefox."""

from playwright.sync_api import expect

from kofferlift import Rules, position
from kofferlift.formats import to_code
from tests.site import firefox
from tests.site.playground import FILL, RESTOCKING, Playground, shelved
from tests.support import TWO, moves, needs

NO_PAUSE = "{ const later = setTimeout; setTimeout = (f, ms) => later(f, ms == 700 ? 0 : ms); }"
IDLE = '#pg[data-state="ready"][aria-busy="false"]'


@needs("chromium", "node_modules")
def test_a_whole_game_against_the_hard_bot_under_chosen_options(new_context, address):
    context, name = new_context(reduced_motion="reduce"), "<img src=x onerror=alert(1)>&amp;"
    context.add_init_script(NO_PAUSE)
    game = Playground(context, f"{address}playground/")
    page = game.page
    game.click("#pg-setup summary")
    page.select_option("[name=players]", "3")
    page.select_option('[name="red bot"]', "hard")
    page.fill("[name=blue]", name)
    page.fill("[name=tips_to_win]", "1")
    page.uncheck('[name=bonus_floors][value="6"]')
    page.check("[name=spread_restock]")
    game.click("#pg-start")
    expect(game.status).to_have_text(f"{name} must roll the die.")
    page.check("#pg-chances")

    while page.wait_for_selector("#pg-choices button, #pg-chart svg").get_attribute("data-move"):
        game.press("h")
        game.click("#pg-choices :is(.hinted, :only-child)")
    record = game.saved()
    rules = Rules(players=3, tips_to_win=1, bonus_floors=(3, 9), spread_restock=True)
    assert (record.start.rules, record.end.is_over) == (rules, True)
    assert record.tags == {"blue": name, "red bot": "hard", "yellow bot": "easy"}
    expect(page.locator("#pg-chart polyline")).to_have_count(3)
    assert (game.shelved(), page.locator("#pg img").count()) == ([record], 0)


@needs("firefox-esr", "node_modules")
def test_firefox_plays_a_linked_position_to_the_end_at_phone_width(address, tmp_path):
    state = position(
        TWO, floors={4: "BR"}, lift=4, cargo="BBR", delivered=(2, 0), tips=(4, 0), phase="load"
    )
    with firefox.started(tmp_path, address) as browser:

        def text(selector):
            browser.wait_for(IDLE)
            return browser.evaluate(f"document.querySelector('{selector}').textContent")

        browser.resize(360, 700)
        browser.goto(f"{address}playground/#position={to_code(state)}")
        assert text("#pg-status").startswith("Blue must swap")
        browser.click("[data-part=die]")
        assert "not on offer" in text("#pg-note")
        browser.click("[data-put-back=red]")
        browser.wait_for("[data-selected]")
        browser.click("[data-take=blue]")
        assert text("#pg-status").startswith("Blue may take the express ride")
        browser.press("H")
        assert text("#pg-note").startswith("Hint: this would be best. Blue takes the express")
        browser.press("1")
        browser.wait_for("#pg-chart polyline")
        assert text("#pg-status") == "Blue wins."
        assert browser.evaluate("document.documentElement.scrollWidth") <= 360
        assert "swap red blue" in str(browser.evaluate("Object.values(localStorage)"))
        assert browser.errors == []


@needs("firefox-esr", "node_modules")
def test_firefox_loses_no_game_with_two_tabs_touch_and_full_storage(address, tmp_path):
    with firefox.started(tmp_path, address) as browser:

        def tap(move):
            browser.wait_for(IDLE)
            browser.click(f'#pg-choices [data-move="{move}"]', pointer="touch")
            browser.wait_for(IDLE)

        def games():
            browser.wait_for(IDLE)
            return {record.moves for record in shelved(browser)}

        first = browser.tab
        browser.goto(f"{address}playground/#position={to_code(RESTOCKING)}")
        tap("place 1")
        browser.new_tab()
        browser.goto(f"{address}playground/")
        tap("place 2")
        browser.switch_to(first)
        tap("place 10")
        browser.reload()
        assert games() >= {moves("place 1, place 2"), moves("place 1, place 10")}

        browser.evaluate(FILL)
        tap("place 4")
        browser.wait_for("#pg-unsaved:not([hidden])")
        browser.evaluate("localStorage.removeItem(0)")
        tap("place 7")
        browser.wait_for("#pg-unsaved[hidden]")
        assert moves("place 1, place 10, place 4, place 7") in games()
        assert browser.errors == []
