"""Every example in the README, the manual and the docstrings runs."""

import ast
import importlib
import re

import pytest

from tests.docs.pages import run_doctest, run_page
from tests.support import MANUAL, require
from tools.project import ROOT

PAGES = [page for page in [ROOT / "README.md", *MANUAL] if b"```" in page.read_bytes()]
SOURCE = ROOT / "src" / "kofferlift"
DOCSTRINGS = [
    pytest.param(path, text, id=f"{path.stem}.{getattr(node, 'name', '')}")
    for path in sorted(SOURCE.rglob("*.py"))
    for node in ast.walk(ast.parse(path.read_bytes()))
    if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef)
    if ">>>" in (text := ast.get_docstring(node) or "")
]


def require_for(text):
    """The two packages that some Pythons lack, if the text imports our module for one."""
    for module, package in [("pettingzoo", "pettingzoo"), ("openspiel", "pyspiel")]:
        if re.search(rf"import (kofferlift\.envs\.)?{module}", text):
            require(f"module:{package}")


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("builtins.input", lambda prompt: "1")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_a_pages_examples_run(page):
    text = page.read_text(encoding="utf-8")
    require_for(text)
    run_page(text)


@pytest.mark.parametrize(
    "block",
    [
        "python\nassert False",
        "python\ndef test_it(): assert False",
        "pycon\n>>> 1 + 1\n3",
        "console\n$ kofferlift --version\nwrong",
        'python title="a.py"\nprint(input("> "))\n```\n```text title="python a.py"\n> up\ndown',
        "sh\nkofferlift demo --no-such-flag",
    ],
)
def test_a_wrong_example_fails(block):
    with pytest.raises((AssertionError, SystemExit)):
        run_page(f"```{block}\n```\n")


@pytest.mark.parametrize(("path", "text"), DOCSTRINGS)
def test_a_docstrings_example_runs_with_the_public_names(path, text):
    require_for(f"import {path.stem}")
    names, module = {}, "kofferlift"
    for part in ["", *path.relative_to(SOURCE).with_suffix("").parts]:
        if part.startswith("_"):
            break
        public = importlib.import_module(module := f"{module}.{part}".rstrip("."))
        names |= {name: getattr(public, name) for name in public.__all__}
    run_doctest(text, names)


def test_the_readmes_links_lead_somewhere():
    links = re.findall(r"\]\(([^)#]+)", (ROOT / "README.md").read_text(encoding="utf-8"))
    assert links
    assert [link for link in links if not (ROOT / link).exists()] == []
