"""What the playground's tests share: positions, and a hand on the page."""

import json
from collections import defaultdict

from docs.playground.table import Table
from kofferlift import position
from kofferlift.formats import Record, read_record, write_record
from kofferlift.frontend import Match
from tests.support import RED, TWO
from tools.project import DOCS, ROOT

STORED = ROOT / "tests/compat/stored"

LOADING = position(TWO, floors={4: "BR"}, lift=4, phase="load")
TWELVE_SWAPS = position(floors={4: "BRYG"}, lift=4, cargo="BRY", phase="load")
RESTOCKING = position(TWO, returning={"blue": 5})
LAST_RIDE = position(TWO, lift=2, cargo="B", delivered=(4, 4), tips={"blue": 4, RED: 4}, pips=2)

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}

FILL = """(() => { for (let size = 2 ** 22, key = 0; size >= 1; ) {
  try { localStorage.setItem(key++, "x".repeat(size)); } catch { size /= 2; } } })()"""

# Pyodide takes seconds to start, so most tests have table.py answer from this process instead.
NEARBY_PYTHON = """
const visit = Math.random();
export const startPython = () => async (method, params = {}) =>
  JSON.parse(await nearbyPython(visit, JSON.stringify({ method, params })));
"""


def without_pyodide(context):
    tables = defaultdict(Table)

    def answer(visit, request):
        return json.dumps(tables[visit].call(**json.loads(request)))

    context.expose_function("nearbyPython", answer)
    script = {"body": NEARBY_PYTHON, "content_type": "text/javascript"}
    context.route("**/playground/python.js", lambda route: route.fulfill(**script))
    # The manual would spend longer on indexing itself than a test takes.
    config = {"lang": ["en"], "separator": " ", "pipeline": [], "fields": {"title": {"boost": 1}}}
    index = {"config": config, "docs": []}
    context.route("**/search_index.json", lambda route: route.fulfill(json=index))
    return context


def without_the_manual(context):
    """The playground alone, as someone would copy it. That loads in a fraction of the time."""
    markup = (DOCS / "playground/playground.html").read_text(encoding="utf-8")
    head = '<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">'
    page = {"body": head + markup, "content_type": "text/html"}
    context.route("**/playground/", lambda route: route.fulfill(**page))


def file_of(state, moves=(), **tags):
    """A record's bytes. `red_bot` stands for the tag `red bot`."""
    tags = {name.replace("_", " "): value for name, value in tags.items()}
    return write_record(Record(state, moves, tags)).encode()


class Playground:
    """One tab."""

    def __init__(self, context, url):
        self.page = page = context.new_page()
        self.status, self.note = page.locator("#pg-status"), page.locator("#pg-note")
        self.choices = page.locator("#pg-choices button")
        page.goto(url)
        self.settle()

    def settle(self):
        """Wait until no call is under way."""
        self.page.wait_for_selector(
            "#pg:is([data-state=ready][aria-busy=false], [data-state=failed])"
        )
        assert self.page.text_content("#pg-cause") == ""

    def reload(self):
        self.page.reload()
        self.settle()

    def click(self, selector):
        self.page.locator(selector).first.click()
        self.settle()

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            self.settle()

    def open_file(self, data):
        self.page.evaluate(
            """() => { window.asked = false;
            new MutationObserver(() => (asked = true)).observe(pg, {attributeFilter: ["aria-busy"]})
            }"""
        )
        self.page.set_input_files("#pg-file", {"name": "g", "mimeType": "", "buffer": data})
        self.page.wait_for_function("asked")
        self.settle()

    def load(self, state, moves=(), **tags):
        self.open_file(file_of(state, moves, **tags))

    def saved(self):
        """The game, as the button saves it."""
        with self.page.expect_download() as download:
            self.page.locator("#pg-save").dispatch_event("click")
        return read_record(download.value.path().read_bytes())

    def shelved(self):
        return shelved(self.page)


def shelved(page):
    """The records of all games in the browser's storage."""
    stored = page.evaluate("({...localStorage})")
    games = [json.loads(text)["game"] for key, text in stored.items() if " record" in key]
    return [Match.from_json(game).to_record() for game in games]
