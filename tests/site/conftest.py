"""The built manual, served on localhost under a sub-path, and a browser to look at it."""

import shutil
import subprocess
import sys
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.site.playground import Playground, without_pyodide, without_the_manual
from tools.project import ROOT

SUB_PATH = "some/where"
PATIENCE = 120_000  # Milliseconds. On a busy machine, Pyodide takes a while to start.
expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("www") / SUB_PATH
    command = [sys.executable, "-m", "mkdocs", "build", "--strict", "--quiet", "-d", folder]
    subprocess.run(command, cwd=ROOT, check=True)
    return folder


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *args):
        pass


@pytest.fixture(scope="session")
def address(site):
    handler = partial(Quiet, directory=site.parents[1])
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/{SUB_PATH}/"
        server.shutdown()


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        yield chromium
        chromium.close()


@pytest.fixture
def new_context(browser, address):
    """Makes browsers that fail their test on any console error, or a request outside the site."""
    contexts, faults = [], []

    def stop(route):
        faults.append(route.request.url)
        route.abort()

    def heard(message):
        if message.type == "error":
            faults.append(f"{message.text} at {message.location['url']}")

    def make(**options):
        context = browser.new_context(**{"viewport": {"width": 1200, "height": 900}} | options)
        context.set_default_timeout(PATIENCE)
        context.route(lambda url: not url.startswith(address), stop)
        context.on("console", heard)
        context.on("weberror", lambda error: faults.append(str(error.error)))
        contexts.append(context)
        return context

    yield make
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def page(new_context):
    return new_context().new_page()


@pytest.fixture
def page_of_a_server(browser):
    """A refusal is logged in the console as a failed request, so only exceptions fail a test."""
    page, errors = browser.new_page(reduced_motion="reduce"), []
    page.on("pageerror", errors.append)
    yield page
    page.close()
    assert errors == []


@pytest.fixture
def open_tab(new_context, address):
    """Opens the playground, without Pyodide: in a new browser, or `beside` another tab.

    A test of the layout, or of what the manual's theme could disturb, asks for `in_manual`.
    """

    def open_(*, in_manual=False, beside=None, link="", script="", **options):
        if beside:
            context = beside.page.context
        else:
            context = without_pyodide(new_context(**{"reduced_motion": "reduce"} | options))
            context.add_init_script(script)
            if not in_manual:
                without_the_manual(context)
        return Playground(context, f"{address}playground/{link and '#'}{link}")

    return open_
