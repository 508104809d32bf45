"""The six claims hold for two players. `python -m tools.prover` proves them for all."""

import sys

import pytest
import z3

from docs.spec import model
from tests.support import table
from tools.prover import command
from tools.prover.claims import CLAIMS
from tools.prover.interpreter.natives import NATIVES
from tools.spec import solver

GOALS = [(claim, name) for claim, goals in CLAIMS.items() for name in goals]
CODE = {
    1: "_core/legality.py",
    2: "_core/transition.py and legality.py",
    3: "_core/violations.py and legality.py",
    4: "_core/validity.py",
    5: "_core/transition.py",
    6: "ai/batch/_rules.py",
}


@pytest.mark.parametrize(("claim", "name"), GOALS)
def test_the_goal_is_proved_for_two_players(claim, name):
    proved, report = command.attempt((2, claim, name))
    assert proved, f"{report}\nCompare docs/spec/model.py with src/kofferlift/{CODE[claim]}"


def test_no_module_of_the_core_has_a_mutable_table():
    modules = [module for name, module in sys.modules.items() if "kofferlift._core." in name]
    names = [(name, value) for module in modules for name, value in vars(module).items()]
    assert "PLAY" in dict(names)
    assert [n for n, value in names if type(value) in (list, dict, set) and n[:2] != "__"] == []


def run(capsys, *args):
    status = command.main(["--players", "2", "--jobs", "1", *args])
    return status, capsys.readouterr().out


def test_the_command_shares_the_goals_out_among_processes(capsys):
    status, text = run(capsys, "--claims", "3", "--only", "again", "--jobs", "2")
    assert (status, text.splitlines()[-1]) == (0, "2 of 2 goals proved")


def test_choosing_no_goal_is_an_error(capsys):
    with pytest.raises(SystemExit, match="2"):
        run(capsys, "--only", "dance")


def test_unknown_fails(capsys, monkeypatch):
    monkeypatch.setattr(solver, "EFFORT", 100)
    status, text = run(capsys, "--claims", "1")
    assert status == 1
    assert "NOT PROVED\n  Z3 gave no answer" in text


def test_a_premise_that_nothing_meets_fails(capsys, monkeypatch):
    goal = CLAIMS[2]["again"](2)
    premise = z3.And(goal.premise, solver.any_state(2).phase == model.OVER)
    monkeypatch.setitem(CLAIMS[2], "again", lambda players: goal._replace(premise=premise))
    status, text = run(capsys, "--claims", "2", "--only", "again")
    assert status == 1
    assert "NOT PROVED\n  nothing meets the premise" in text


def test_a_counterexample_that_the_real_code_passes_is_no_refutation(capsys, monkeypatch):
    monkeypatch.setitem(NATIVES, int, lambda m, x, /: 1)
    status, text = run(capsys, "--claims", "2", "--only", "roll")
    assert status == 1
    assert "NOT PROVED, though the real code passes this case" in text


def test_the_manual_lists_exactly_these_claims():
    assert [int(row[0]) for row in table("spec/proofs.md", "claim")] == list(CLAIMS)
