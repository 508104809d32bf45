"""An app that uses everything that PyInstaller would leave out without our hooks.

`.ci/release frozen` builds it and runs it.
"""

import json
import sys
from contextlib import redirect_stdout
from importlib.resources import files
from io import StringIO
from random import Random

import kofferlift as kl
import kofferlift.ai
from kofferlift._cli import main
from kofferlift.frontend import Match, screen


def nets() -> None:
    """There is one net for each number of players."""
    for players in (2, 3, 4):
        state = kl.position(kl.Rules(players=players), lift=5, pips=2)
        assert kofferlift.ai.SearchBot()(state, Random(1)) in kl.legal_moves(state)
        assert abs(sum(kofferlift.ai.win_chances(state)) - 1) < 1e-6


def schemas() -> None:
    text = (files("kofferlift.frontend") / "schemas" / "screen.schema.json").read_bytes()
    assert set(json.loads(text)["required"]) <= screen(Match(kl.new_game())).keys()


def web_board() -> None:
    assert b"kofferlift-board" in (files("kofferlift.frontend") / "web" / "board.js").read_bytes()


def batch_engine() -> None:
    """This app never imports `batch`, so `kofferlift.ai` has to load it by name."""
    games = kofferlift.ai.batch.Batch(8, rules=kl.Rules(players=2), seed=1)
    before = games.state(0)
    games.step(games.best_actions())
    assert games.state(0) != before


def command() -> None:
    with redirect_stdout(StringIO()) as output:
        assert main(["demo", "--seed", "1"]) == 0
    assert output.getvalue().endswith(" wins.\n")


if __name__ == "__main__":
    assert getattr(sys, "frozen", False), "run the app that PyInstaller built, not this file"
    for check in (nets, schemas, web_board, batch_engine, command):
        check()
        print(f"{check.__name__}: passed")
