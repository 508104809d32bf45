"""Z3 proves each theorem of the model, and refutes it of a model with one fault."""

from types import ModuleType

import pytest
import z3

from docs.spec import model
from docs.spec.logic import no
from tests.support import table
from tools.project import DOCS
from tools.spec import solver
from tools.spec.solver import PLAYERS, UndecidedError, solve
from tools.spec.theorems import THEOREMS

# For each theorem, edits of the model's text that each make it false.
FAULTS = {
    "the_start_is_valid": [("floors = (zeros, *(ones", "floors = (ones, *(ones")],
    "legal_moves_keep_a_state_valid": [
        ("cargo=add(s.cargo, colour, count)", "cargo=s.cargo"),
        ("sum(s.floors[f]) < 4", "sum(s.floors[f]) < 5"),
        ("at(s.delivered, owner) >= 5", "at(s.delivered, owner) == 5"),
    ],
    "tips_never_fall": [("add(s.tips, owner, 1)", "add(s.tips, owner, -1)")],
    "every_legal_move_is_listed": [(", to <= 10)", ")")],
    "there_is_a_legal_move_until_the_end": [
        ("to == s.lift - s.pips, to >= 1", "False"),
        ('"BONUS-1 on offer": s.phase == BONUS', '"BONUS-1 on offer": s.phase >= BONUS'),
    ],
    "restocking_finds_a_space": [("all_of(s.rules.spread_restock, any_of(*bare))", "True")],
    "one_wins_at_the_end_and_none_before": [("s.tips[other] < goal", "s.tips[other] <= goal")],
    "five_tips_need_at_most_17_chips": [("s.tips[other] < goal", "s.tips[other] <= goal")],
    "the_events_lead_to_the_next_state": [
        ("enumerate(laden.cargo)", "enumerate(s.cargo)"),
        ('("lift_moved", s.lift, t.lift)', '("lift_moved", 0, t.lift)'),
        ('(ite(paid, 1, 0), ("tip_paid", owner))', '(ite(paid, 1, 0), ("game_won", owner))'),
    ],
    "the_strategy_always_has_a_move": [("within(1, face, SUITCASE)", "within(1, face, 5)")],
    "the_strategy_lowers_the_rank": [
        ("sum(s.cargo) > 0, unload)", "sum(s.cargo) > 0, enter(BONUS))"),
        ("return loaded(stow(s, colour, 1))", "return loaded(s)"),
    ],
}
BY_NAME = {theorem.__name__: theorem for theorem in THEOREMS}


@pytest.mark.parametrize("players", PLAYERS)
@pytest.mark.parametrize("name", BY_NAME)
def test_the_theorem_holds_and_its_premises_can_be_met(name, players):
    claims = list(BY_NAME[name](model, players))
    assert claims
    for premise, conclusion in claims:
        assert solve(premise) is not None
        assert solve(premise, no(conclusion)) is None


@pytest.mark.parametrize(
    ("name", "right", "wrong"), [(name, *edit) for name in BY_NAME for edit in FAULTS[name]]
)
def test_the_theorem_is_refuted_of_a_broken_model(name, right, wrong):
    text = (DOCS / "spec" / "model.py").read_text(encoding="utf-8")
    assert text.count(right) == 1
    broken = ModuleType("broken")
    broken.__package__ = model.__package__
    exec(text.replace(right, wrong), vars(broken))
    claims = BY_NAME[name](broken, 4)
    assert any(solve(premise, no(conclusion)) is not None for premise, conclusion in claims)


@pytest.mark.parametrize("function", [model.legal, model.step])
def test_the_theorems_leave_out_no_kind_of_move(function):
    with pytest.raises(ValueError, match="dance"):
        function(solver.any_state(2), ("dance",))


def test_unknown_is_a_failure(monkeypatch):
    monkeypatch.setattr(solver, "EFFORT", 1000)
    x, y, z = z3.Ints("x y z")
    with pytest.raises(UndecidedError):
        solve(x * x * x + y * y * y + z * z * z == 33)


def test_the_manual_lists_exactly_these_theorems():
    assert [row[0] for row in table("spec/proofs.md", "theorem")] == list(BY_NAME)
