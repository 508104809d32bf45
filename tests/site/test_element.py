"""<kofferlift-board> under a real mouse, finger and keyboard. The tests play the server's part."""

import gzip
import json
import re
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from importlib.resources import files
from threading import Thread

import pytest

from kofferlift import position
from kofferlift.frontend import Match, screen
from tests.frontend.pictures import EVERY_PHASE, SWAPPING
from tests.site import firefox
from tests.site.firefox import find
from tests.support import THREE, TWO, needs

SCRIPT = files("kofferlift.frontend").joinpath("web/board.js").read_bytes()

# Each `move` event is answered with the next of `answers`, if there is one.
PAGE = b"""<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">
<meta name="viewport" content="width=device-width"><body style="font-family: sans-serif">
<script type="module">
  import "./board.js";
  window.reset = () => {
    document.body.innerHTML = `<kofferlift-board controls="choices take-back rematch log">
      <button slot="tools" onclick="fired.push(['own'])">Resign</button></kofferlift-board>`;
    Object.assign(window, { board: document.body.firstChild, fired: [], answers: [], times: [] });
    scrollTo(0, 0);
  };
  for (const type of ["move", "explain", "take-back", "rematch"]) {
    addEventListener(type, ({ detail }) => {
      fired.push([type, detail]);
      if (answers.length) queueMicrotask(() => board.show(answers.shift()));
    });
  }
  addEventListener("pointerup", (event) => times.push(event.timeStamp));
</script>"""

DIE, LIFT, PASS = (f"[data-part={part}]" for part in ("die", "lift", "pass"))
OUT, IN = "[data-put-back=red]", "[data-take=yellow]"
ENTER, ESCAPE, TAB = "\ue007", "\ue00c", "\ue004"
DOWN, UP = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))

RIDING = position(TWO, floors={4: "BR"}, lift=2, pips=2)
LOADING = position(TWO, floors={4: "BR"}, lift=4, phase="load")
RESTOCKING = position(TWO, returning={"blue": 5})
LAST_RIDE = position(TWO, lift=2, cargo="B", delivered=(4, 1), tips=(4, 2), pips=2)


def level(number):
    return f'[data-part=level][data-level="{number}"]'


def choice(move):
    return f'#choices [value="{move}"]'


class Site(BaseHTTPRequestHandler):
    def do_GET(self):
        is_script = self.path.endswith(".js")
        self.send_response(200)
        self.send_header("Content-Type", "text/javascript" if is_script else "text/html")
        self.end_headers()
        self.wfile.write(SCRIPT if is_script else PAGE)

    def log_message(self, *args):
        pass


class Chromium:
    """A Playwright page with the methods of `firefox.Firefox` that these tests use."""

    def __init__(self, page):
        self.page, self.errors = page, []
        self.goto, self.evaluate = page.goto, page.evaluate
        self.wait_until = page.wait_for_function
        self._devtools = page.context.new_cdp_session(page)
        page.on("pageerror", self.errors.append)

    def resize(self, width, height):
        self.page.set_viewport_size({"width": width, "height": height})

    def point(self, actions, pointer):
        place, is_down = None, False
        for action in actions:
            kind = action["type"]
            place = {"x": action["x"], "y": action["y"]} if kind == "pointerMove" else place
            is_down = {"pointerDown": True, "pointerUp": False}.get(kind, is_down)
            if kind == "pause":
                self.page.wait_for_timeout(action["duration"])
            elif pointer == "mouse":
                mouse = self.page.mouse
                {"pointerDown": mouse.down, "pointerUp": mouse.up}.get(kind, lambda: None)()
                if kind == "pointerMove":
                    mouse.move(**place)
            elif is_down or kind == "pointerUp":
                phase = {"pointerDown": "Start", "pointerMove": "Move", "pointerUp": "End"}[kind]
                touch = {"type": f"touch{phase}", "touchPoints": [place] * is_down}
                self._devtools.send("Input.dispatchTouchEvent", touch)

    def type(self, actions):
        keyboard, names = self.page.keyboard, {ENTER: "Enter", ESCAPE: "Escape", TAB: "Tab"}
        for action in actions:
            press = keyboard.down if action["type"] == "keyDown" else keyboard.up
            press(names.get(action["value"], action["value"]))


class Hand:
    """A person in front of the element."""

    def __init__(self, browser):
        self.browser, self.run = browser, browser.evaluate

    def sit(self, match, seat="blue", *, answers=(), **options):
        """Show a match in a new element, and prepare the screens that follow these moves."""
        match = match if isinstance(match, Match) else Match(match, seed=1)
        self.match, self.seat = match, seat
        first = screen(match, seat, **options)
        prepared = [self.after(move) for move in answers]
        self.run(
            f"(reset(), answers = {json.dumps(prepared)}, void board.show({json.dumps(first)}))"
        )

    def after(self, *played):
        """Play moves, and return the screen that tells of them."""
        since = self.match.revision
        for move in played:
            self.match = self.match.play(self.match.state.to_move, move)
        return screen(self.match, self.seat, since=since)

    def answer(self, *played):
        self.run(f"void board.show({json.dumps(self.after(*played))})")

    def settle(self):
        self.browser.wait_until(f"!{find('.playing')}")

    def box(self, selector):
        return self.run(f"{find(selector)}.getBoundingClientRect().toJSON()")

    def over(self, selector):
        """Return the action that moves to a part. On a level, it aims at the number."""
        box = self.box(selector)
        x = box["x"] + (15 if "part=level" in selector else box["width"] / 2)
        return {"type": "pointerMove", "x": int(x), "y": int(box["y"] + box["height"] / 2)}

    def click(self, *selectors, pointer="mouse"):
        places = [self.over(selector) for selector in selectors]
        self.browser.point([action for to in places for action in (to, DOWN, UP)], pointer)

    def double_click(self, selector, prepare, *, pause=0, pointer="mouse"):
        """Click twice. If a busy machine has stretched the pause too far, start again."""
        for _ in range(20):
            prepare()
            wait = {"type": "pause", "duration": pause}
            self.browser.point([self.over(selector), DOWN, UP, wait, DOWN, UP], pointer)
            first, second = self.run("times")
            if second - first < 650:
                return
        pytest.fail("the machine is too busy to make a double click")

    def drag(self, source, target, pointer="mouse"):
        start, end = self.over(source), self.over(target)
        middle = start | {axis: (start[axis] + end[axis]) // 2 for axis in "xy"}
        self.browser.point([start, DOWN, middle, end, UP], pointer)

    def press(self, key, repeats=0):
        down, up = ({"type": kind, "value": key} for kind in ("keyDown", "keyUp"))
        self.browser.type([down] * (1 + repeats) + [up])

    def focus(self, selector):
        self.run(f"{find(selector)}.focus()")

    def id_of(self, selector):
        return int(self.run(f"{find(selector)}.dataset.piece"))

    def text(self, selector):
        return self.run(f"{find(selector)}.innerText")

    def sees(self, selector):
        return self.run(f"!!{find(selector)}?.checkVisibility({{ visibilityProperty: true }})")

    def values(self, selector, attribute):
        nodes = f"[...board.shadowRoot.querySelectorAll({selector!r})]"
        return self.run(f"{nodes}.map((node) => node.getAttribute({attribute!r}))")

    @property
    def fired(self):
        return self.run("fired")

    @property
    def moves(self):
        return [detail["move"] for kind, detail in self.fired if kind == "move"]


@pytest.fixture(scope="module")
def address():
    with ThreadingHTTPServer(("127.0.0.1", 0), Site) as server:
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


@pytest.fixture(scope="module")
def in_chromium(browser):
    page = browser.new_page(has_touch=True)
    yield Chromium(page)
    page.close()


@pytest.fixture(scope="module")
def in_firefox(tmp_path_factory, address):
    with firefox.started(tmp_path_factory.mktemp("profile"), address) as started:
        yield started


def seated(browser, address):
    if not browser.evaluate("!!window.reset"):
        browser.goto(address)
    browser.resize(1100, 800)
    yield Hand(browser)
    assert browser.errors == []


@pytest.fixture(
    params=[
        pytest.param("in_chromium", marks=needs("chromium")),
        pytest.param("in_firefox", marks=needs("firefox-esr")),
    ]
)
def hand(request, address):
    yield from seated(request.getfixturevalue(request.param), address)


@pytest.fixture(params=[pytest.param("in_chromium", marks=needs("chromium"))])
def chromium_hand(request, address):
    yield from seated(request.getfixturevalue(request.param), address)


with_mouse_and_touch = pytest.mark.parametrize("pointer", ["mouse", "touch"])


def test_the_script_is_small_and_imports_nothing():
    assert len(gzip.compress(SCRIPT)) < 10_000
    assert not re.search(rb"\bimport\b", SCRIPT)


@with_mouse_and_touch
def test_a_click_makes_each_kind_of_move(hand, pointer):
    for state, target, move in [
        (position(TWO), DIE, "roll"),
        (RIDING, level(4), "ride 4"),
        (RIDING, '[data-part=suitcase][data-level="4"]', "ride 4"),
        (RIDING, choice("ride 0"), "ride 0"),
        (LOADING, PASS, "pass"),
        (EVERY_PHASE["express"], LIFT, "express"),
        (EVERY_PHASE["express"], level(0), "express"),
        (RESTOCKING, level(7), "place 7"),
    ]:
        hand.sit(state)
        hand.click(target, pointer=pointer)
        hand.browser.wait_until("fired.length")
        assert hand.fired == [["move", {"move": move, "prefer": [], "revision": 0}]]


@with_mouse_and_touch
def test_a_drag_makes_a_move_with_the_suitcases_that_it_touches(hand, pointer):
    for state, source, target, move in [
        (RIDING, LIFT, level(4), "ride 4"),
        (LOADING, '[data-owner=blue][data-level="4"]', LIFT, "load blue"),
        (SWAPPING, OUT, IN, "swap red yellow"),
        (SWAPPING, IN, OUT, "swap red yellow"),
        (RESTOCKING, "[data-area=returning]", level(2), "place 2"),
    ]:
        hand.sit(state)
        touched = {hand.id_of(end) for end in (source, target) if "data-part" not in end}
        hand.drag(source, target, pointer)
        [(_, detail)] = hand.fired
        assert (detail["move"], set(detail["prefer"])) == (move, touched)


def test_a_piece_that_is_dropped_elsewhere_or_refused_goes_back(hand):
    hand.sit(RIDING)
    home = hand.box(LIFT)
    hand.drag(LIFT, level(5))
    assert (hand.fired, hand.box(LIFT)) == ([], home)
    hand.drag(LIFT, level(4))
    assert hand.box(LIFT) != home
    hand.run("board.tell('<b>No</b>')")
    assert (hand.text("#notice"), hand.box(LIFT)) == ("<b>No</b>", home)
    hand.click(level(0))
    assert (hand.moves, hand.text("#notice")) == (["ride 4", "ride 0"], "")


@with_mouse_and_touch
def test_a_swap_takes_two_clicks_with_a_prompt_between_them(hand, pointer):
    hand.sit(SWAPPING)
    hand.click("[data-put-back=blue]", OUT, pointer=pointer)
    assert hand.values("[data-selected]", "data-piece") == [str(hand.id_of(OUT))]
    assert hand.text("#status") == "Now pick the suitcase to swap it with."
    assert hand.values(IN, "aria-label") == ["Swap Red's for Yellow's"] * 2
    hand.click(IN, pointer=pointer)
    detail = {"move": "swap red yellow", "prefer": [hand.id_of(OUT), hand.id_of(IN)], "revision": 0}
    assert hand.fired == [["move", detail]]


def test_a_selection_can_be_cancelled_and_a_mark_outlasts_it(hand):
    for cancel in (
        lambda: hand.click("#cancel"),
        lambda: hand.press(ESCAPE),
        lambda: hand.click(level(9)),
    ):
        hand.sit(SWAPPING)
        status = hand.text("#status")
        hand.run("board.mark('swap blue yellow')")
        hand.click(OUT)
        assert hand.values("g[data-marked]", "data-owner") == ["yellow", "yellow", "blue"]
        assert hand.values("button[data-marked]", "value") == ["swap blue yellow"]
        cancel()
        assert (hand.text("#status"), hand.fired) == (status, [])
        assert not hand.sees("[data-selected]") and not hand.sees("#cancel")
        assert hand.sees("g[data-marked]")
    hand.answer("swap blue yellow")
    hand.settle()
    assert not hand.sees("[data-marked]")


@pytest.mark.parametrize(("pointer", "pause"), [("mouse", 0), ("mouse", 500), ("touch", 100)])
def test_a_double_click_makes_one_move(hand, pointer, pause):
    """In each case, the first click brings another move or button under the pointer."""
    winning = Match(LAST_RIDE, seed=1)
    for state, target, move in [
        (RIDING, '[data-owner=blue][data-level="4"]', "ride 4"),
        (RIDING, choice("ride 0"), "ride 0"),
        (position(TWO), choice("roll"), "roll"),
        (winning, level(0), "ride 0"),
    ]:

        def prepare(state=state, move=move):
            hand.sit(state, ["blue", "red"], answers=[move])

        hand.double_click(target, prepare, pause=pause, pointer=pointer)
        assert [(kind, detail["move"]) for kind, detail in hand.fired] == [("move", move)]


@needs("chromium")
def test_a_double_click_does_not_press_the_button_that_replaces_the_first(new_context, address):
    page = new_context(reduced_motion="reduce").new_page()
    page.goto(address)
    hand = Hand(Chromium(page))
    both = ["blue", "red"]
    hand.double_click(choice("ride 0"), lambda: hand.sit(RIDING, both, answers=["ride 0"]))
    assert (hand.text("#choices"), hand.moves) == ("Roll the die", ["ride 0"])


def test_a_double_click_on_the_die_does_not_roll_for_the_next_player(hand):
    loaded = position(TWO, lift=4, cargo="B")
    matches = (Match(loaded, seed=seed) for seed in range(100))
    match = next(m for m in matches if m.play("blue", "roll").choices("red") == ("roll",))
    hand.double_click(DIE, lambda: hand.sit(match, ["blue", "red"], answers=["roll"]), pause=500)
    assert hand.moves == ["roll"]
    hand.browser.wait_until("performance.now() > times[0] + 800")
    hand.click(DIE)
    assert hand.moves == ["roll", "roll"]


@pytest.mark.parametrize("target", [level(7), choice("place 1")])
def test_a_double_click_places_two_suitcases_even_before_the_answer(hand, target):
    move = "place 7" if target == level(7) else "place 1"
    hand.double_click(target, lambda: hand.sit(RESTOCKING))
    assert hand.moves == [move]
    hand.answer(move)
    assert [(each["move"], each["revision"]) for _, each in hand.fired] == [(move, 0), (move, 1)]


def test_a_double_click_does_not_place_a_suitcase_for_the_next_player(hand):
    state = position(TWO, floors={7: ""}, returning=[1, 5])
    hand.double_click(level(7), lambda: hand.sit(state, ["blue", "red"], answers=["place 7"]))
    assert hand.run("board.screen.seat") == "red"
    assert hand.moves == ["place 7"]


@pytest.mark.parametrize("is_answered_at_once", [True, False])
def test_a_quick_click_on_another_target_counts(hand, is_answered_at_once):
    hand.sit(RIDING, answers=["ride 4"] * is_answered_at_once)
    suitcase = '[data-owner=blue][data-level="4"]'
    hand.click(level(4), suitcase)
    if not is_answered_at_once:
        assert hand.moves == ["ride 4"]
        hand.answer("ride 4")
    load = {"move": "load blue", "prefer": [hand.id_of(suitcase)], "revision": 1}
    assert hand.fired[1:] == [["move", load]]


def test_roll_again_rolls_with_one_click(hand):
    hand.sit(EVERY_PHASE["bonus"], answers=["again", "roll"])
    hand.click(DIE)
    assert hand.moves == ["again", "roll"]


def test_the_keyboard_plays_a_ride_and_a_swap(hand):
    state = position(THREE, floors={4: "BRYY"}, lift=2, cargo="BRR", pips=2)
    hand.sit(state, answers=["ride 4"])
    hand.focus("#picture")
    hand.press(TAB)
    hand.press(ENTER)
    hand.settle()
    hand.press(TAB)
    hand.press(" ")
    assert hand.values("[aria-pressed=true]", "data-take") == ["red"]
    hand.press(ENTER)
    assert hand.moves == ["ride 4", "swap blue red"]


@pytest.mark.parametrize("key", [ENTER, " "], ids=["enter", "space"])
@pytest.mark.parametrize("target", [level(1), choice("place 1")])
def test_a_held_key_makes_one_move(hand, target, key):
    hand.sit(RESTOCKING, answers=["place 1"])
    hand.focus(target)
    hand.press(key, repeats=5)
    assert hand.moves == ["place 1"]


def test_a_click_from_a_screen_reader_counts(hand):
    hand.sit(RIDING)
    hand.run(f"{find(level(4))}.dispatchEvent(new MouseEvent('click', {{ bubbles: true }}))")
    assert hand.moves == ["ride 4"]


@pytest.mark.parametrize("seat", [None, "red"])
def test_someone_who_may_not_act_can_click_in_vain(hand, seat):
    hand.sit(RIDING, seat)
    hand.click(DIE, level(4))
    hand.drag(LIFT, level(4))
    assert (hand.fired, hand.text("#notice"), hand.sees("#turn")) == ([], "", False)


def test_a_click_on_a_move_that_is_not_on_offer_asks_for_the_reason(hand):
    hand.sit(RIDING)
    hand.click(level(5), level(4))
    assert hand.fired[0] == ["explain", {"move": "ride 5", "revision": 0}]
    assert hand.moves == ["ride 4"]


def test_a_win_is_said_once_with_the_standings_and_a_rematch(hand):
    names = {"blue": "<img src=x onerror=fired.push(1)>", "red": "Bo"}
    hand.sit(Match(LAST_RIDE, tags=names), "red")
    hand.answer("ride 0")
    hand.settle()
    assert hand.text("#status") == f"{names['blue']} wins."
    assert hand.text("#standings").splitlines() == [
        f"{names['blue']} · Tips:\xa05",
        "Bo · Tips:\xa02",
    ]
    assert not hand.sees("img")
    hand.browser.wait_until("!board.shadowRoot.getAnimations().length")
    hand.click("#rematch")
    assert hand.fired == [["rematch", {"revision": 1}]]
    hand.sit(hand.match, None)
    assert hand.sees("#standings") and not hand.sees("#rematch")


def test_a_control_of_the_page_that_appears_under_a_double_click_is_not_pressed(chromium_hand):
    hand = chromium_hand

    def prepare():
        hand.sit(position(TWO), answers=["roll"])
        cover = "board.firstElementChild.style = 'position: fixed; inset: 0; z-index: 9'"
        hand.run(f"void board.addEventListener('move', () => setTimeout(() => {cover}))")

    hand.double_click(DIE, prepare, pause=100)
    assert [kind for kind, *_ in hand.fired] == ["move"]


@pytest.mark.parametrize("width", [320, 1100])
def test_no_control_moves_when_the_choices_change(chromium_hand, width):
    hand = chromium_hand
    hand.browser.resize(width, 700)
    won = Match(LAST_RIDE).play("blue", "ride 0")
    layouts = []
    for match in (*map(Match, EVERY_PHASE.values()), won):
        hand.sit(match, match.state.rules.seats, lang="de")
        layouts.append([hand.box(id) for id in ("#picture", "#choices", "#take-back", "#log")])
        assert hand.run("document.documentElement.scrollWidth") <= width
        assert hand.run(f"{find('#header p')}.scrollHeight <= {find('#header p')}.clientHeight")
    assert all(layout == layouts[0] for layout in layouts)


# Collects what the picture shows while it is animated: the die's face, and the lift's place.
WATCH = """window.seen = new Set(), new MutationObserver(() => {
  const playing = board.shadowRoot.querySelector(".playing");
  const face = playing?.querySelector("[data-side][display=inline]")?.dataset.side;
  const lift = playing?.querySelector("[data-part=lift]").getAttribute("transform");
  if (playing) seen.add(`${face} ${lift}`);
}).observe(board.shadowRoot, { attributes: true, subtree: true })"""


def test_another_players_roll_and_ride_are_animated_in_order(hand):
    hand.sit(position(TWO, turn="red"))
    hand.run(f"({WATCH})")
    before = hand.values(LIFT, "transform")[0]
    face = hand.match.play("red", "roll").state.pips
    hand.answer("roll", f"ride {face}")
    hand.settle()
    after = hand.values(LIFT, "transform")[0]
    assert hand.run("[...seen]") == [f"{face} {before}", f"{face} {after}"]
    assert hand.values(LIFT, "data-level") == [str(face)]
    assert hand.text("#log").startswith(f"Red rolls a {face}.")


# Holds every animation at its first step, however slow the machine is.
FREEZE = """void (window.later ??= setTimeout,
  window.setTimeout = (f, ms) => [150, 300, 550, 650].includes(ms) || later(f, ms))"""


@pytest.fixture
def frozen_hand(chromium_hand):
    chromium_hand.run(FREEZE)
    yield chromium_hand
    chromium_hand.run("void (window.setTimeout = later)")


def test_old_choices_are_disabled_during_an_animation_and_a_click_on_one_skips_it(frozen_hand):
    hand = frozen_hand
    hand.sit(RIDING)
    hand.answer("ride 4")
    assert hand.values("#choices button", "aria-disabled") == ["true", "true"]
    assert hand.box("#status")["x"] == hand.box("#header")["x"]
    hand.click(choice("ride 0"))
    assert not hand.sees(".playing") and hand.moves == []
    assert set(hand.values("#choices button", "aria-disabled")) == {None}


def test_a_double_click_on_a_choice_makes_one_move_and_skips_nothing(frozen_hand):
    hand = frozen_hand
    hand.double_click(choice("ride 4"), lambda: hand.sit(RIDING, answers=["ride 4"]))
    assert hand.sees(".playing") and hand.moves == ["ride 4"]


def test_an_empty_notice_removes_the_one_that_is_shown(chromium_hand):
    hand = chromium_hand
    hand.sit(RIDING)
    hand.run("board.tell('Wait.', 0)")
    assert hand.text("#notice") == "Wait."
    hand.run("board.tell('')")
    assert hand.text("#notice") == ""


def test_nothing_is_animated_for_someone_who_prefers_reduced_motion(chromium_hand):
    hand = chromium_hand
    hand.browser.page.emulate_media(reduced_motion="reduce")
    hand.sit(LAST_RIDE)
    hand.run(f"({WATCH})")
    hand.answer("ride 0")
    animated = hand.run("[...seen, ...board.shadowRoot.getAnimations()].length")
    hand.browser.page.emulate_media(reduced_motion="no-preference")
    assert (animated, hand.text("#status")) == (0, "You win.")


def test_the_log_follows_an_undo(chromium_hand):
    hand = chromium_hand
    hand.sit(RIDING, answers=["ride 4"])
    hand.click(level(4))
    hand.settle()
    assert hand.text("#log") == "Blue takes the lift to floor 4."
    hand.click("#take-back")
    assert hand.fired[-1] == ["take-back", {"revision": 1}]
    hand.match = hand.match.take_back("blue").play("blue", "ride 0")
    hand.run(f"board.show({json.dumps(screen(hand.match, 'blue', since=1))})")
    assert hand.text("#log").startswith("Blue takes the lift to the reception.")


def test_a_finger_scrolls_the_page_unless_it_drags_a_piece(chromium_hand):
    hand = chromium_hand
    hand.browser.resize(360, 500)
    hand.sit(RIDING)
    hand.drag(LIFT, level(4), "touch")
    assert (hand.moves, hand.run("scrollY")) == (["ride 4"], 0)
    hand.sit(RIDING)
    hand.drag(level(4), level(9), "touch")
    hand.browser.wait_until("scrollY > 0")
    assert hand.fired == []
    hand.browser.goto(hand.browser.page.url)  # The page would go on scrolling in the next test.


@needs("chromium")
def test_an_answer_that_a_newer_one_has_overtaken_is_not_shown(page, address):
    page.goto(address)
    hand, held = Hand(Chromium(page)), []
    hand.sit(RIDING)
    older = hand.after("ride 4")
    page.route("**/poll?since=0", lambda route: held.append(route))
    hand.run("void (window.polled = board.request('poll'))")
    hand.answer("pass")
    while not held:
        page.wait_for_timeout(10)
    held[0].fulfill(json=older)
    assert hand.run("polled") == older
    assert hand.run("board.screen.view.revision") == 2


@needs("chromium")
def test_a_move_that_is_never_answered_does_not_block_the_board(page, address):
    page.clock.install()
    page.goto(address)
    hand = Hand(Chromium(page))
    hand.sit(RIDING)
    hand.click(level(4))
    page.clock.fast_forward(5000)
    hand.click(level(0))
    assert hand.moves == ["ride 4", "ride 0"]
