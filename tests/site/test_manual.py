import re
from html import unescape
from importlib import import_module

from playwright.sync_api import expect

from tests.support import needs, table
from tools.compat.api import MODULES


def html_of(folder):
    return "".join(path.read_text(encoding="utf-8") for path in sorted(folder.rglob("*.html")))


def test_no_page_loads_anything_from_another_host(site):
    loaded = re.findall(
        r'<(?:script|link|img|iframe)\b[^>]*\b(?:src|href)="([^"]*)"', html_of(site)
    )
    assert loaded
    assert [url for url in loaded if re.match("(https?:)?//", url)] == []


@needs("module:pettingzoo", "module:pyspiel")
def test_the_reference_has_every_public_name_and_no_private_one(site):
    html = html_of(site / "reference" / "api")
    public = [f"{module}.{name}" for module in MODULES for name in import_module(module).__all__]
    assert [name for name in public if f'id="{name}"' not in html] == []
    assert re.findall(r"\b_[A-Za-z]\w*", unescape(re.sub("<[^>]*>", "", html))) == []


@needs("chromium")
def test_pages_fit_a_phone(page, address):
    page.set_viewport_size({"width": 360, "height": 700})
    for path in ("", "game/", "gallery/", "spec/phases/", "ai/speed/", "reference/api/core/"):
        page.goto(address + path)
        expect(page.locator("h1")).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_the_reference_defines_every_type_of_ours_that_a_signature_names(site):
    html = html_of(site / "reference" / "api")
    named = set(re.findall(r'href="\.\./#types-in-signatures">(\w+)<', html))
    assert "PlayerLike" in named
    assert named - {row[0] for row in table("reference/api/index.md", "name")} == set()


def test_the_reference_shows_generated_constructors_and_hides_pickling(site):
    text = re.sub(r"<[^>]*>|\s", "", html_of(site / "reference" / "api"))
    assert "Rules(*,players:int=4," in text
    assert "__setstate__" not in text


RELEASED_PAGES = {
    "frontend": "loop phases clicks animation refusals words undo saving desktop multiplayer "
    "javascript testing",
    "ai": "bots analysis evaluation arena encodings environments batch speed",
    "spec": "state rules phases options valid-states violations sources model proofs "
    "vectors porting",
    "reference": "formats match schemas engine command compatibility",
    "reference/api": "core formats frontend ai envs testing",
    "contributing": "options manual mutation release",
    "": "start playground spec contributing",
}


def test_the_address_of_every_released_page_still_works(site):
    pages = [site / part / name for part, names in RELEASED_PAGES.items() for name in names.split()]
    assert [page for page in pages if not (page / "index.html").is_file()] == []


@needs("chromium")
def test_a_redirect_leads_to_the_section_that_took_the_topic_over(page, address):
    page.goto(f"{address}frontend/undo/")
    expect(page).to_have_url(f"{address}frontend/saving/#undo")
    expect(page.locator("h2#undo")).to_be_in_viewport()


@needs("chromium")
def test_the_search_finds_a_name_as_programmers_write_it(page, address):
    page.goto(address)
    for query, anchor in [("Match.play", "frontend.Match.play"), ("legal_moves()", "legal_moves")]:
        search = page.get_by_role("textbox", name="Search")
        search.clear()
        search.press_sequentially(query)
        first_page = page.locator(".md-search-result__item").first
        expect(first_page.locator(f'a[href$="#kofferlift.{anchor}"]')).to_be_visible()


@needs("chromium")
def test_the_home_page_needs_no_scrolling(page, address):
    for width, height in [(1280, 720), (390, 844)]:
        page.set_viewport_size({"width": width, "height": height})
        page.goto(address)
        expect(page.locator(".home li").last).to_be_in_viewport(ratio=1)
