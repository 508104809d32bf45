"""What the playground's tests share: positions, and a way to use the page."""

import json
import re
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
export function startPython() {
  const visit = Math.random();
  let last; // A worker answers in order, so this does too.
  const ask = async (request) => JSON.parse(await nearbyPython(visit, JSON.stringify(request)));
  const call = (method, params = {}) =>
    (last = Promise.resolve(last).then(() => ask({ method, params })));
  return { call, stop() {} };
}
"""

NO_PAUSE = "{ const later = setTimeout; setTimeout = (f, ms) => later(f, ms == 600 ? 0 : ms); }"
IDLE = '#pg[data-state="ready"][aria-busy="false"]'
BOARD = 'document.querySelector("kofferlift-board")'

IS_IN_VIEW = """element => {
  const { left, top, right, bottom } = element.getBoundingClientRect();
  const corners = [[left + 8, top + 5], [right - 8, bottom - 5]];
  const root = element.getRootNode();
  return corners.every((corner) => element.contains(root.elementFromPoint(...corner)));
}"""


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
    """Serve the playground alone, as someone would copy it. That loads much more quickly."""
    markup = (DOCS / "playground/playground.html").read_text(encoding="utf-8")
    head = '<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">'
    head += '<meta name="viewport" content="width=device-width">'
    page = {"body": head + markup, "content_type": "text/html"}
    context.route(re.compile(r"/playground/(index\.html)?$"), lambda route: route.fulfill(**page))


def file_of(state, moves=(), **tags):
    """Return a record's bytes. `red_bot` stands for the tag `red bot`."""
    tags = {name.replace("_", " "): value for name, value in tags.items()}
    return write_record(Record(state, moves, tags)).encode()


class Playground:
    """One tab."""

    def __init__(self, context, url):
        self.page = page = context.new_page()
        self.status, self.note = page.locator("#status"), page.locator("#pg-note")
        self.choices = page.locator("#choices button")
        page.goto(url)
        self.settle()

    def settle(self):
        """Wait until no call is under way."""
        self.page.wait_for_selector(f"{IDLE}, #pg[data-state=broken]")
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

    def is_in_view(self, selector):
        return self.page.locator(selector).first.evaluate(IS_IN_VIEW)

    def marked(self):
        """Return the moves that are marked on the picture."""
        parts = self.page.locator("#picture [data-marked]").all()
        return [part.get_attribute("data-highlight") for part in parts]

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
        """Return the game as the button saves it."""
        with self.page.expect_download() as download:
            self.page.locator("#pg-save").dispatch_event("click")
        return read_record(download.value.path().read_bytes())

    def shelved(self):
        return shelved(self.page)


def shelved(page):
    """Return the records of all games in the browser's storage."""
    stored = page.evaluate("({...localStorage})")
    games = [json.loads(text)["game"] for key, text in stored.items() if " record" in key]
    return [Match.from_json(game).to_record() for game in games]
