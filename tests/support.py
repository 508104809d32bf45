"""What the tests share: marks, paths, and short ways to write positions and moves."""

import os
import random
import re
import shutil
from importlib import import_module
from importlib.util import find_spec

import attrs
import pytest

from kofferlift import Player, Rules, apply, legal_moves, parse_move
from tools.project import DOCS, NODE_MODULES

EXAMPLES = DOCS / "examples"
MANUAL = sorted(page for page in DOCS.rglob("*.md") if "node_modules" not in page.parts)

RULE_IDS = sorted(re.findall(r"^### (\S+):", (DOCS / "spec/rules.md").read_text("utf-8"), re.M))

BLUE, RED, YELLOW, GREEN = Player

rule = pytest.mark.rule
source = pytest.mark.source
needs = pytest.mark.needs


def _why_missing(tool):
    if tool == "node_modules":
        return None if NODE_MODULES.is_dir() else "run 'npm ci --prefix docs/playground' first"
    if (module := tool.removeprefix("module:")) != tool:
        return None if find_spec(module) else f"needs {module}, which this Python does not have"
    return None if shutil.which(tool) else f"needs {tool}, which is not on PATH"


def require(*tools):
    """Skip, or in CI fail, without a program, `node_modules`, or a package as `module:NAME`."""
    for reason in filter(None, map(_why_missing, tools)):
        if os.environ.get("KOFFERLIFT_REQUIRE_TOOLS"):
            pytest.fail(reason)
        pytest.skip(reason, allow_module_level=True)


def import_or_skip(name):
    """A package that has no release for some Pythons, for a test module that needs it."""
    require(f"module:{name.partition('.')[0]}")
    return import_module(name)


def suitcases(initials):
    """Suitcases by their colours' initials, as in "BBR"."""
    return tuple(sorted(Player("BRYG".index(initial)) for initial in initials))


# Tests with `position` mostly have three players, since the suitcases of four fill the hotel.
TWO, THREE = Rules(players=2), Rules(players=3)


def moves(text):
    """Moves from their notation, as in "load red, pass"."""
    return tuple(parse_move(part) for part in text.split(",") if part)


def play(state, text):
    """The state after the moves in `text`."""
    for move in moves(text):
        state = apply(state, move)
    return state


def random_game(start, seed):
    """Each step of a random game, as `(state, move, next_state)`."""
    rng, state = random.Random(seed), start
    while not state.is_over:
        move = rng.choice(legal_moves(state))
        after = apply(state, move)
        yield state, move, after
        state = after


def table(page, heading):
    """The rows of the first table on a page of the manual whose first column has this heading."""
    text = (DOCS / page).read_text(encoding="utf-8")
    block = re.search(rf"^\| {re.escape(heading)} \|.*\n.*\n((?:\|.*\n)+)", text, re.MULTILINE)
    return [[cell.strip(" `") for cell in row.split("|")[1:-1]] for row in block[1].splitlines()]


def refusal(kind, message):
    """Expect an error with exactly this text."""
    return pytest.raises(kind, match=rf"\A{re.escape(message)}\Z")


def next_seat(state, seat):
    return (seat + 1) % state.rules.players


def rotated(state):
    """The same game, with everyone one seat further clockwise."""
    return attrs.evolve(
        state,
        floors=[[next_seat(state, owner) for owner in floor] for floor in state.floors],
        cargo=[next_seat(state, owner) for owner in state.cargo],
        turn=next_seat(state, state.turn),
        delivered=state.delivered[-1:] + state.delivered[:-1],
        returning=state.returning[-1:] + state.returning[:-1],
        tips=state.tips[-1:] + state.tips[:-1],
    )
