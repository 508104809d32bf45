"""The web programs that the tutorial, the guides and the recipes print, played in a browser."""

import shutil
from pathlib import Path

import attr
import attrs
import pytest
from playwright.sync_api import expect

import kofferlift as kl
from kofferlift.frontend import Match
from tests.support import EXAMPLES, TWO, needs
from tools.manual import free_port, save_files, serving
from tools.project import NODE_MODULES

pytestmark = needs("chromium")


@pytest.fixture
def page(page_of_a_server):
    return page_of_a_server


@pytest.fixture
def port():
    return free_port()


def choose(page, label):
    page.locator("#choices").get_by_role("button", name=label).press("Enter")


def roll(page):
    page.locator("[data-part=die]").click()
    expect(page.get_by_role("log")).to_contain_text("Blue rolls")


def test_step_4_of_the_tutorial_rolls_the_die(page, port, tmp_path):
    save_files("tutorial.md", tmp_path, port, up_to="## 5.")
    with serving(tmp_path, port, "hotel.py") as url:
        page.goto(url)
        expect(page.get_by_role("status")).to_have_text("You must roll the die.")
        roll(page)


def test_step_5_of_the_tutorial_survives_a_restart_without_a_reload(page, port, tmp_path):
    save_files("tutorial.md", tmp_path, port, up_to="## 6.")
    (tmp_path / "match.json").write_text(Match(kl.position(TWO, lift=2, pips=2)).to_json())
    with serving(tmp_path, port, "hotel.py") as url:
        page.goto(url)
        choose(page, "Floor 4")
        expect(page.get_by_role("status")).to_contain_text("You may load")
    with serving(tmp_path, port, "hotel.py"):
        choose(page, "Load nothing")
        expect(page.get_by_role("log")).to_contain_text("Red rolls")


def test_step_6_of_the_tutorial_undoes_the_bots_answer_and_offers_a_rematch(page, port, tmp_path):
    save_files("tutorial.md", tmp_path, port)
    start = kl.position(TWO, lift=2, pips=2, cargo="B", delivered=[4, 0], tips=[4, 0])
    (tmp_path / "match.json").write_text(Match(start, seed=1).to_json())
    with serving(tmp_path, port, "hotel.py") as url:
        page.goto(url)
        choose(page, "Floor 4")
        choose(page, "Load nothing")
        expect(page.get_by_role("log")).to_contain_text("Red rolls")
        page.get_by_role("button", name="Undo").click()
        expect(page.get_by_role("log")).to_have_text("Blue takes the lift to floor 4.")
        page.reload()
        page.get_by_role("button", name="Undo").click()
        choose(page, "Reception")
        expect(page.get_by_role("status")).to_have_text("You win.")
        page.get_by_role("button", name="Rematch").click()
        expect(page.get_by_role("log").locator("p").first).to_contain_text("Red rolls")


def test_the_guide_to_web_pages_marks_a_hint_and_plays(page, port, tmp_path):
    save_files("frontend/web.md", tmp_path, port)
    with serving(tmp_path, port, "-m", "uvicorn", "app:app", "--port", port) as url:
        page.goto(url)
        page.get_by_role("button", name="Hint").click()
        expect(page.locator("[data-part=die][data-marked]")).to_be_visible()
        roll(page)
        page.get_by_role("button", name="Hint").press("Enter")
        expect(page.locator("#choices [data-marked]")).to_have_count(1)


@needs("node_modules")
def test_the_recipe_for_pyodide_plays_without_a_python_server(page, port, tmp_path):
    for package in (attr, attrs, kl):
        source, compiled = Path(package.__file__).parent, shutil.ignore_patterns("__pycache__")
        shutil.copytree(source, tmp_path / "lib" / source.name, ignore=compiled)
    shutil.make_archive(tmp_path / "lib", "zip", tmp_path / "lib")
    shutil.copy(EXAMPLES / "in_browser.html", tmp_path / "index.html")
    (tmp_path / "node_modules").symlink_to(NODE_MODULES)
    with serving(tmp_path, port, "-m", "http.server", "-b", "127.0.0.1", port) as url:
        page.goto(url)
        expect(page.get_by_role("status")).to_have_text("You must roll the die.", timeout=120_000)
        roll(page)
