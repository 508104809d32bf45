"""The library's picture in a real browser."""

import random
import re
from html import escape

import pytest

from kofferlift.frontend import Match, render_svg
from kofferlift.frontend._board.colours import HEX_OF, KNOWN_WORDS, PREDEFINED, seat_paints
from tests.frontend.pictures import EVERY_PHASE
from tests.support import BLUE, needs

pytestmark = needs("chromium")

# Each meaning that a click has everywhere in some square of 24 px.
SQUARES = """() => {
  const meaning = (x, y) => {
    const hit = document.elementFromPoint(x, y);
    const part = hit.closest("[data-move], [data-put-back], [data-take]");
    const { move, putBack, take } = part?.dataset ?? {};
    return move ?? (putBack ? `out ${putBack}` : `in ${take}`);
  };
  return [...document.querySelectorAll("[data-highlight]")].flatMap((part) => {
    const { x, y } = part.querySelector("rect").getBoundingClientRect();
    const steps = [1, 9, 17, 25];
    const found = new Set(steps.flatMap((dx) => steps.map((dy) => meaning(x + dx, y + dy))));
    return found.size === 1 ? [...found] : [];
  });
}"""

PIXELS = """(colours) => {
  const pen = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
  return colours.map((colour) => {
    if (!CSS.supports("color", colour)) return null;
    pen.fillStyle = colour;
    pen.fillRect(0, 0, 1, 1);
    return [...pen.getImageData(0, 0, 1, 1).data].slice(0, 3);
  });
}"""

# The visible characters of an element's text, in the order in which they stand from left to right.
FROM_THE_LEFT = """(element) => {
  const text = element.firstChild, range = new Range();
  const left = (index) => {
    range.setStart(text, index);
    range.setEnd(text, index + 1);
    return range.getBoundingClientRect().x;
  };
  const visible = [...text.data.matchAll(/[^\\p{Cf} ]/gu)];
  return visible.sort((a, b) => left(a.index) - left(b.index)).join("");
}"""


@pytest.fixture(scope="module")
def phone(browser):
    page = browser.new_page(viewport={"width": 360, "height": 700})
    yield page
    page.close()


@pytest.mark.parametrize("state", EVERY_PHASE.values(), ids=EVERY_PHASE)
def test_a_finger_hits_each_move_and_a_keyboard_reaches_it(phone, state):
    choices = Match(state).choices(state.to_move)
    style = "<style>body { margin: 0 } svg { width: 360px; height: auto }</style>"
    phone.set_content(style + render_svg(state, highlight=choices))
    wanted = set()
    for verb, *owners in map(str.split, choices):
        whole = " ".join([verb, *owners])
        wanted |= {f"out {owners[0]}", f"in {owners[1]}"} if verb == "swap" else {whole}
    assert set(phone.evaluate(SQUARES)) == wanted

    reached = set()
    for _ in range(phone.get_by_role("button").count()):
        phone.keyboard.press("Tab")
        reached |= set(phone.evaluate("document.activeElement.dataset.highlight").split(","))
    assert reached == set(choices)


@pytest.mark.parametrize("name", ["שרה (7)!", "3 ليلى?", "שרה & Bo", "Bo & שרה!"])
def test_a_name_is_laid_out_as_html_does_with_an_automatic_direction(phone, name):
    svg = render_svg(EVERY_PHASE["roll"], names={BLUE: name})
    phone.set_content(f'<p dir="auto">{escape(name)}</p>{svg}')
    on_the_card = phone.locator("[data-part=player][data-owner=blue] text")
    assert on_the_card.evaluate(FROM_THE_LEFT) == phone.locator("p").evaluate(FROM_THE_LEFT)


def test_the_browser_knows_every_colour_word_that_gets_no_warning(phone):
    unknown = "(words) => words.filter((word) => !CSS.supports('fill', word))"
    assert phone.evaluate(unknown, [*KNOWN_WORDS, "purpel"]) == ["purpel"]


def test_colours_are_converted_as_the_browser_does(phone):
    rng = random.Random(1)
    forms = ["rgb(P P P)", "hsl(H P P)", "hwb(H P P)", "lab(P A A)", "lch(P P H)"]
    forms += ["oklab(P A A)", "oklch(P P H)"]
    # For rec2020 we use a gamma of 2.4, and Chromium still the curve of a camera.
    forms += [f"color({space} P P P)" for space in PREDEFINED if space != "rec2020"]

    def fill(blank):
        low, high, unit = {"P": (0, 100, "%"), "A": (-60, 60, "%"), "H": (-400, 400, "")}[blank[0]]
        return f"{rng.randint(low, high)}{unit}"

    colours = [name for name in HEX_OF if name != "transparent"]
    colours += [re.sub("[PAH]", fill, form) for form in forms * 20]
    seen = dict(zip(colours, phone.evaluate(PIXELS, colours), strict=True))
    assert sum(map(bool, seen.values())) > 420
    for colour, theirs in seen.items():
        ours = bytes.fromhex(seat_paints({BLUE: colour})[BLUE].fill[1:])
        assert theirs is None or list(ours) == pytest.approx(theirs, abs=2), colour
