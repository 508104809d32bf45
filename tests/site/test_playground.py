"""The playground's page in Chromium. `test_playground_browsers.py` runs it on Pyodide too."""

import time

import pytest
from playwright.sync_api import expect

from kofferlift import position
from kofferlift.formats import to_code
from tests.site.playground import LAST_RIDE, LOADING, PHONE, RESTOCKING, TWELVE_SWAPS
from tests.support import BLUE, RED, TWO, moves, needs

pytestmark = needs("chromium", "node_modules")

IS_IN_VIEW = """element => {
  const { left, top, right, bottom } = element.getBoundingClientRect();
  const corners = [[left + 5, top + 5], [right - 5, bottom - 5]];
  return corners.every((corner) => element.contains(document.elementFromPoint(...corner)));
}"""
FOCUSED = "document.activeElement.dataset.move ?? document.activeElement.id"


def test_a_newcomer_is_told_the_goal_who_they_are_and_what_the_rows_mean_once(open_tab):
    game = open_tab(in_manual=True, **PHONE)
    welcome = game.page.locator("#pg-welcome")
    for words in ["You are Blue.", "5 tips wins", "tips, delivered suitcases, and a trolley"]:
        expect(welcome).to_contain_text(words)
    assert welcome.evaluate(IS_IN_VIEW)
    game.click("#pg-got-it")
    game.reload()
    expect(welcome).to_be_hidden()
    game.click("#pg-help summary")
    expect(game.page.locator("#pg-help")).to_contain_text("express ride")


def test_a_refusal_links_to_its_rule_and_does_not_look_like_a_hint(open_tab):
    game = open_tab(in_manual=True)
    game.load(LOADING)
    colour = "getComputedStyle(document.querySelector('.note')).backgroundColor"
    game.click("#pg-hint")
    hint = game.page.evaluate(colour)
    game.click('#pg-board [data-move="load red"]')
    expect(game.note).to_contain_text("Blue may not load one of Red's suitcases")
    assert game.page.evaluate(colour) != hint
    with game.page.expect_popup() as popup:
        game.note.get_by_role("link", name="LOAD-1").click()
    expect(popup.value.locator(":target")).to_contain_text("LOAD-1")
    assert game.saved().moves == ()


def test_buttons_that_can_do_nothing_are_disabled_and_look_it(open_tab):
    game = open_tab()
    for tool in ("#pg-hint", "#pg-undo"):
        expect(game.page.locator(tool)).to_be_disabled()
        expect(game.page.locator(tool)).to_have_css("opacity", "0.4")
    game.load(RESTOCKING, moves("place 1"))
    for tool in ("#pg-hint", "#pg-undo"):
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
    expect(game.page.locator("#pg-log")).to_contain_text("Blue rolls")
    expect(game.note).to_contain_text("“<b>mine</b>”, a bot that this page does not know")


@pytest.mark.parametrize("target", ["#pg-choices button", '#pg-board [data-move="place 1"]'])
def test_two_quick_taps_are_one_move_though_the_next_screen_came_between(open_tab, target):
    game = open_tab(**PHONE)
    game.click("#pg-got-it")
    game.load(RESTOCKING)
    part = game.page.locator(target).first
    part.scroll_into_view_if_needed()
    box, start = part.bounding_box(), time.time()
    point = {"x": box["x"] + 10, "y": box["y"] + 10}
    devtools = game.page.context.new_cdp_session(game.page)
    game.page.evaluate("clicks = 0; addEventListener('click', (e) => clicks += e.isTrusted, true)")

    # Each touch brings its own time, so that a busy machine cannot make a quick one slow.
    for count, (after, played) in enumerate([(0, 1), (0.2, 1), (1, 2)], 1):
        for kind, points in [("touchStart", [point]), ("touchEnd", [])]:
            touch = {"type": kind, "touchPoints": points, "timestamp": start + after}
            devtools.send("Input.dispatchTouchEvent", touch)
        game.page.wait_for_function(f"clicks == {count}")
        game.settle()
        assert len(game.saved().moves) == played


def test_a_click_that_comes_before_the_next_screen_plays_nothing(open_tab):
    game = open_tab()
    game.load(RESTOCKING)
    game.choices.evaluate_all("([first, second]) => { first.click(); second.click(); }")
    game.settle()
    assert game.saved().moves == moves("place 1")


@pytest.mark.parametrize("screen", [PHONE, {"viewport": {"width": 1200, "height": 560}}])
def test_a_hint_and_a_refusal_are_in_view_with_twelve_choices(open_tab, screen):
    game = open_tab(in_manual=True, **screen)
    game.load(TWELVE_SWAPS)
    for scrolled_to in ["#pg-board [data-part=die]", "#pg-help"]:
        for asked, kind in [("#pg-hint", "hint"), ("#pg-board [data-part=die]", "refusal")]:
            game.page.locator(scrolled_to).scroll_into_view_if_needed()
            game.page.locator(asked).dispatch_event("click")
            note = game.page.locator(f".note[data-kind={kind}] p")
            assert note.evaluate(IS_IN_VIEW)
    game.click("#pg-setup summary")
    game.page.fill("[name=tips_to_win]", "0")
    game.click("#pg-start")
    assert game.page.locator(".note[data-kind=error] p").evaluate(IS_IN_VIEW)
    game.click("#pg-dismiss")
    expect(game.note).to_be_empty()


@pytest.mark.parametrize(("width", "height"), [(360, 640), (375, 667)])
def test_a_phone_shows_hint_undo_and_four_swaps_without_scrolling(open_tab, width, height):
    size = {"viewport": {"width": width, "height": height}}
    game = open_tab(in_manual=True, **PHONE | size, locale="de-DE")
    game.click("#pg-got-it")
    four_swaps = position(TWO, floors={4: "BR"}, lift=4, cargo="BBR", phase="load")
    for state in (TWELVE_SWAPS, four_swaps):
        game.load(state)
        expect(game.note).not_to_be_empty()
        game.page.evaluate("scrollTo(0, 0)")
        tools = game.page.locator("#pg-hint, #pg-undo").all()
        assert [each.evaluate(IS_IN_VIEW) for each in tools + game.choices.all()[:4]] == [True] * 6


def test_the_layout_holds_long_names_on_a_phone_in_the_dark(open_tab):
    game = open_tab(in_manual=True, **PHONE, color_scheme="dark", locale="de-DE")
    game.page.check("#pg-chances")
    names = dict.fromkeys(["blue", "red", "yellow", "green"], "W" * 200)
    game.load(TWELVE_SWAPS, **names)
    game.load(TWELVE_SWAPS, moves("swap red blue"), **names)
    game.click("#pg-undo")
    game.click("#pg-hint")
    game.page.evaluate("pg.querySelectorAll('details').forEach((each) => (each.open = true))")
    expect(game.page.locator("#pg-shelf")).to_contain_text("WWW")
    too_wide = """[...pg.querySelectorAll('*:not(svg *)')]
        .filter((each) => each.getBoundingClientRect().right > 360).map((each) => each.outerHTML)"""
    assert game.page.evaluate(too_wide) == []
    assert game.page.evaluate("document.documentElement.scrollWidth") <= 360
    assert game.page.locator("#pg-board svg").bounding_box()["width"] >= 288  # For 24 px targets.


def test_a_swap_by_touch_shows_its_first_half_and_the_tapped_suitcases_glide(open_tab):
    game = open_tab(**PHONE, reduced_motion="no-preference")
    page = game.page
    game.load(position(TWO, floors={4: "BBR"}, lift=4, cargo="BRR", turn=BLUE, phase="load"))
    page.evaluate(
        """() => { window.glided = []; const animate = Element.prototype.animate;
        Element.prototype.animate = function (...args) {
          glided.push(this.dataset.piece); return animate.apply(this, args); }; }"""
    )
    take, put_back = (page.locator(s).first for s in ["[data-take=blue]", f"[data-put-back={RED}]"])
    tapped = [half.get_attribute("data-piece") for half in (take, put_back)]
    take.tap()
    expect(page.locator("[data-selected]")).to_have_attribute("data-piece", tapped[0])
    put_back.tap()
    expect(game.status).to_have_text("Red must roll the die.")
    assert page.evaluate("glided") == tapped
    page.emulate_media(reduced_motion="reduce")
    game.press("u")
    assert (page.evaluate("glided"), game.saved().moves) == (tapped, ())


def test_every_choice_has_a_key_and_no_key_leaves_the_page(open_tab):
    game = open_tab(in_manual=True)
    game.load(TWELVE_SWAPS)
    game.page.evaluate("document.activeElement.blur()")
    game.press("p", "n", ",", ".")
    assert game.choices.locator("kbd").all_inner_texts() == list("1234567890ab")
    for key, move in [
        ("0", "swap yellow red"),
        ("a", "swap yellow yellow"),
        ("B", "swap yellow green"),
    ]:
        game.press(key)
        assert (game.saved().moves, game.page.evaluate(FOCUSED)) == (moves(move), "roll")
        game.press("U")
    assert game.page.url.endswith("/playground/")


def test_the_focus_outlasts_a_hint_a_bots_turn_and_an_undo(open_tab):
    game = open_tab()
    game.load(LOADING, red_bot="greedy")
    game.press("Shift+H")
    hinted = game.page.get_attribute(".hinted", "data-move")
    game.page.wait_for_function(f"({FOCUSED}) == '{hinted}'")
    game.press("Enter")
    expect(game.status).to_have_text("Blue must roll the die.")
    assert game.page.evaluate(FOCUSED) == "roll"
    game.page.focus("#pg-undo")
    game.press("Enter")
    assert (game.page.evaluate(FOCUSED), game.saved().moves) == ("load blue", ())


def test_the_board_can_be_played_by_keys_and_a_held_key_is_one_move(open_tab):
    game = open_tab()
    game.load(TWELVE_SWAPS)
    game.page.locator("#pg-board [data-take=green]").focus()
    game.press("Enter", "Space")
    assert game.saved().moves == moves("swap blue green")
    assert game.page.evaluate("document.activeElement.dataset.part") == "die"
    game.load(RESTOCKING)
    for key in ("1", "Enter"):
        for _ in range(3):
            game.page.keyboard.down(key)
            game.settle()
        game.page.keyboard.up(key)
    assert game.saved().moves == moves("place 1, place 1")


def test_after_the_game_come_the_chart_the_steps_and_another_game(open_tab):
    game = open_tab()
    game.load(LAST_RIDE, blue="Ann")
    game.press("1")
    expect(game.status).to_have_text("Ann wins.")
    expect(game.page.locator("#pg-chart polyline")).to_have_count(2)
    game.press("Enter", "ArrowLeft")
    expect(game.page.locator("#pg-caption")).to_have_text("Move 0 of 1")
    expect(game.page.locator("[data-part=lift]")).to_have_attribute("data-level", "2")
    game.click("#pg-forward")
    expect(game.status).to_have_text("Ann wins.")
    game.click("#pg-again")
    expect(game.status).to_have_text("Ann must roll the die.")
    expect(game.page.locator("#pg-report")).to_be_hidden()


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
    expect(friend.status).to_contain_text("Blue may load")
    assert {record.start for record in friend.shelved()} == {RESTOCKING, LOADING}
