import re
from html import unescape
from importlib import import_module

from playwright.sync_api import expect

from tests.support import needs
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
    for path in ("", "frontend/phases/", "spec/phases/", "ai/speed/", "reference/api/core/"):
        page.goto(address + path)
        expect(page.locator("h1")).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
