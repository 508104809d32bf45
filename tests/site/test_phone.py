"""The manual's tables and diagrams can be read on a phone, without zooming or scrolling aside."""

import re

import pytest
from playwright.sync_api import expect

from tests.support import needs

pytestmark = needs("chromium")

PHONE, DESKTOP = {"width": 360, "height": 700}, {"width": 1280, "height": 900}

# The text of each cell that sticks out of the screen, or holds a sentence in a narrow column.
CRAMPED = """async () => {
  for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
  return [...document.querySelectorAll(".md-typeset table:not([class]) td")]
    .filter((cell) => {
      const { right, width } = cell.getBoundingClientRect();
      const narrow = cell.textContent.length > 40 && 0 < width && width < 170;
      return right > innerWidth || cell.scrollWidth > width + 1 || narrow;
    })
    .map((cell) => cell.textContent);
}"""

SMALLEST_TEXT = """(svg) => Math.min(...[...svg.querySelectorAll("text")].map(
  (text) => parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a))"""


def test_no_table_is_cramped(page, address, site):
    page.set_viewport_size(PHONE)
    pages = (path.read_text("utf-8") for path in sorted(site.rglob("index.html")))
    tables = [table for html in pages for table in re.findall("<table>.*?</table>", html, re.S)]
    assert len(tables) > 40
    # All on one page, since the theme builds its search index anew for each that is opened.
    home = (site / "index.html").read_text("utf-8")
    html = home.replace("</article>", "".join(tables) + "</article>")
    page.route(address, lambda route: route.fulfill(body=html, content_type="text/html"))
    page.goto(address)
    assert page.locator("article table").count() >= len(tables)
    assert page.evaluate(CRAMPED) == []


def test_a_wide_table_is_stacked_under_its_headings_only_while_the_screen_is_narrow(page, address):
    page.set_viewport_size(PHONE)
    page.goto(address + "spec/phases/")
    table = page.locator("table").first
    expect(table.locator("thead")).to_be_hidden()
    heading = table.locator("td").nth(1).evaluate("td => getComputedStyle(td, ':before').content")
    assert table.locator("th").nth(1).text_content() in heading
    page.set_viewport_size(DESKTOP)
    expect(table.locator("thead")).to_be_visible()


@pytest.mark.parametrize(("screen", "kind"), [(PHONE, "narrow"), (DESKTOP, "wide")])
def test_one_diagram_of_the_phases_shows_with_every_arrow_and_legible_text(
    page, address, screen, kind
):
    page.set_viewport_size(screen)
    page.goto(address + "spec/phases/")
    diagram = page.locator(".diagram:visible")
    expect(diagram).to_have_class(f"diagram {kind}")
    assert diagram.evaluate(SMALLEST_TEXT) >= 10.5
    assert diagram.locator("path").count() == len(diagram.get_attribute("aria-label").split(";"))
