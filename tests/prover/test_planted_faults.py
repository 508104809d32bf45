"""Faults that need several unusual fields at once. Each is planted in a copy of the source."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import kofferlift as kl
from kofferlift.formats import from_code
from tools.project import ROOT
from tools.prover.claims import CLAIMS

# The claim, a goal, the file, the text as it is and with the fault, what the prover must say, and
# what must hold of the state `s` and the move `m` that it prints.
FAULTS = {
    "a floor is left out": (
        1, "legal_moves after State", "_core/legality.py",
        "    return tuple([PLACES[level] for level in free])",
        "    if at.tips[1] == 41 and len(free) == 7 and at.returning[0] == 6:\n"
        "        free = free[:-1]\n"
        "    return tuple([PLACES[level] for level in free])",
        "legal_moves is wrong",
        lambda s, m: (s.tips[1], len(kl.legal_moves(s)), s.returning[0]) == (41, 7, 6),
    ),
    "two moves change places": (
        1, "legal_moves after State", "_core/legality.py",
        "lambda at: _AGAIN_OR_PASS,",
        "lambda at: (PASS, ROLL_AGAIN) if at.tips == (17, 3) and at.lift == 8 else _AGAIN_OR_PASS,",
        "legal_moves is wrong",
        lambda s, m: (s.tips, s.lift, s.phase) == ((17, 3), 8, "bonus"),
    ),
    "a surplus stays": (
        2, "express", "_core/transition.py",
        "delivered if rules.return_surplus else",
        "delivered if rules.return_surplus and (delivered, table.tips[owner]) != (7, 62) else",
        "the result is wrong in delivered",
        lambda s, m: (s.delivered[s.turn], s.tips[s.turn], s.rules.return_surplus) == (4, 61, True),
    ),
    "pips are equal, but of another type": (
        2, "roll", "_core/transition.py",
        "table.pips = int(face)",
        "table.pips = face if table.lift == 9 and len(table.floors[2]) == 4 else int(face)",
        "the result is wrong in pips",
        lambda s, m: (s.lift, len(s.floors[2])) == (9, 4),
    ),
    "a legal move raises": (
        2, "place", "_core/transition.py",
        "level, owner = move.floor, restocker(table)",
        "level, owner = move.floor, restocker(table)\n"
        "    table.floors[level + (table.returning == (1, 9))]",
        "it raises (IndexError",
        lambda s, m: (s.returning, m) == ((1, 9), kl.Place(10)),
    ),
    "a move from the list is played otherwise than its twin": (
        2, "again", "_core/play.py",
        "        if legal is move:\n",
        "        if legal is move:\n"
        "            if state.tips == (30, 31):\n"
        "                return state\n",
        "the result is wrong in phase",
        lambda s, m: s.tips == (30, 31),
    ),
    "a far level gets another code": (
        3, "why_illegal ride", "_core/violations.py",
        "if lift != RECEPTION and to < RECEPTION:",
        "if lift != RECEPTION and to < RECEPTION and to != -1000 * lift - pips:",
        "why_illegal lacks the model's rule and code",
        lambda s, m: m.to == -1000 * s.lift - s.pips,
    ),
    "an illegal move is played": (
        3, "apply pass", "_core/play.py",
        "if violation := why_illegal(state, move):",
        "if (violation := why_illegal(state, move)) and (state.lift, state.tips[0]) != (7, 23):",
        "apply does not raise",
        lambda s, m: (s.lift, s.tips[0]) == (7, 23) and m not in kl.legal_moves(s),
    ),
    "a valid state is refused": (
        4, "State with eleven levels", "_core/validity.py",
        "state.tips[seat]) >= goal:\n",
        "state.tips[seat]) >= goal - (goal == 77 and state.cargo.count(seat) == 2):\n",
        "a valid state is refused",
        lambda s, m: s.rules.tips_to_win == 77 and 76 in s.tips,
    ),
    "a very full floor is accepted": (
        4, "State with eleven levels", "_core/validity.py",
        "if len(floor) > FLOOR_SPACES:",
        "if len(floor) > FLOOR_SPACES and (level, len(floor)) != (6, 13):",
        "an invalid state is not refused",
        None,
    ),
    "an event is missing": (
        5, "roll", "_core/transition.py",
        "DELIVERED, RETURNING)] * traded",
        "DELIVERED, RETURNING)] * (traded - (traded == 6 and owner != table.turn))",
        "the events are not the model's",
        lambda s, m: 6 in kl.apply(s, m).returning,
    ),
    "events come in an impossible order": (
        5, "express", "_core/transition.py",
        "    if log is not None:\n"
        "        log.append(LiftMoved(table.lift, RECEPTION))\n",
        "    if table.lift == 10 and table.tips == (8, 9):\n"
        "        _unload(table, log)\n"
        "    if log is not None:\n"
        "        log.append(LiftMoved(table.lift, RECEPTION))\n",
        "the events are not the model's",
        lambda s, m: (s.lift, s.tips) == (10, (8, 9)),
    ),
    "the win is reported before the tip that wins": (
        5, "express", "_core/transition.py",
        "            log.append(TipPaid(owner))\n"
        "        if table.tips[owner] == rules.tips_to_win:"
        "  # END-1: at once, so nothing more moves.\n"
        "            if log is not None:\n"
        "                log.append(GameWon(owner))\n",
        "            log += [GameWon(owner)] * (table.tips[owner] == rules.tips_to_win)\n"
        "            log.append(TipPaid(owner))\n"
        "        if table.tips[owner] == rules.tips_to_win:\n",
        "the events are not the model's",
        lambda s, m: kl.apply(s, m).is_over,
    ),
    "a cache names one function and calls another": (
        1, "legal_moves after State", "_core/legality.py",
        "def _loads_or_swaps(",
        "def _wrong(floor: Suitcases, player: Player, must_take_own: bool) -> _Moves:\n"
        "    return _right(floor, player, must_take_own and len(floor) != 4)\n"
        "import functools\n"
        "_right = _loads.__wrapped__\n"
        "_loads = functools.update_wrapper(lru_cache(_wrong), _right)\n"
        "def _loads_or_swaps(",
        "legal_moves is wrong",
        lambda s, m: s.rules.must_take_own and len(s.floors[s.lift]) == 4,
    ),
    "a state from a position code is changed": (
        1, "legal_moves after checked", "_core/state.py",
        "    frozen: Any = table\n",
        "    table.tips = (12, 14) if table.tips == (13, 14) else table.tips\n"
        "    frozen: Any = table\n",
        "the result is wrong in tips",
        lambda s, m: s.tips == (13, 14),
    ),
    "a state from a position code is not checked": (
        4, "checked with eleven levels", "_core/state.py",
        "    state.__attrs_post_init__()",
        "    if len(state.floors[6]) != 13:\n        state.__attrs_post_init__()",
        "an invalid state is not refused",
        None,
    ),
    "a kernel allows a full floor": (
        6, "legal_actions", "ai/batch/_rules.py",
        "(total(game.floors[level]) < FLOOR_SPACES) << level",
        "(total(game.floors[level]) < FLOOR_SPACES + (game.tips == 0x2A07)) << level",
        "legal_actions is wrong",
        lambda s, m: (s.tips, s.phase) == ((7, 42), "restock"),
    ),
    "a kernel overflows": (
        6, "roll", "ai/batch/_rules.py",
        "        game.pips = face\n",
        "        game.pips = face << 5 * (game.tips == 0x6363)\n"
        "        game.pips >>= 5 * (game.tips == 0x6363)\n",
        "the game is wrong in pips",
        lambda s, m: s.tips == (99, 99) and m.face in (4, 5),
    ),
}  # fmt: skip

# Faults that the prover cannot follow, and must refuse. Each has the file, the text as it is and
# with the fault, and what the prover must say.
_OPTIMISED = "this code may act differently under python -O"
_UNCOVERED = "this code may build a State in a way that no claim covers"
REFUSED = {
    "a table can change": (
        "_core/box.py",
        "ALIKE = frozenset(THREE_OF)\n",
        "ALIKE = set(THREE_OF)\ndef later(): ALIKE.difference_update([THREE_OF[0]])\n",
        "cannot follow a shared set",
    ),
    "a check is an assert": (
        "_core/state.py", "        check_valid(self)", "        assert not check_valid(self)",
        _OPTIMISED,
    ),
    "a constant depends on __debug__": (
        "_core/box.py", "FLOOR_SPACES = 4", "FLOOR_SPACES = 4 if __debug__ else 5", _OPTIMISED,
    ),
    "a module of the core is handed out": (
        "__init__.py", "__all__ = [", "from kofferlift._core import legality\n__all__ = [",
        "this code may change a module of the core",
    ),
    "a third function turns a table into a state": (
        "_core/state.py", "def not_a_state(", "def quick(t): t.__class__ = State\ndef not_a_state(",
        _UNCOVERED,
    ),
    "a state is made without its constructor": (
        "__init__.py", "__all__ = [", "def blank(): return object.__new__(State)\n__all__ = [",
        _UNCOVERED,
    ),
}  # fmt: skip

# Importing every module takes longer than a proof, so the tests of the claims leave that out.
_QUICKLY = "import tools.prover.command as c; c.check_package = bool; raise SystemExit(c.main())"


def plant(folder, file, right, wrong):
    """Copy the package into the folder, and replace one piece of text in the copy."""
    ignored = shutil.ignore_patterns("*.nb[ci]")
    copy = shutil.copytree(Path(kl.__file__).parent, folder / "kofferlift", ignore=ignored)
    text = (copy / file).read_text(encoding="utf-8")
    assert text.count(right) == 1, f"{file} has changed: plant this fault anew, in {__file__}"
    (copy / file).write_text(text.replace(right, wrong), encoding="utf-8")


def failure(folder, *arguments):
    """Run Python on the copy in the folder, expect it to fail, and return its output."""
    env, command = os.environ | {"PYTHONPATH": str(folder)}, [sys.executable, *arguments]
    done = subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True, check=False)
    assert done.returncode == 1, done.stdout + done.stderr
    return done.stdout + done.stderr


def test_each_claim_has_planted_faults():
    assert {fault[0] for fault in FAULTS.values()} == set(CLAIMS)


@pytest.mark.parametrize("name", FAULTS)
def test_the_fault_is_refuted_by_a_case_that_fails_on_the_real_code(name, tmp_path):
    claim, goal, file, right, wrong, says, triggers = FAULTS[name]
    plant(tmp_path, file, right, wrong)
    said = failure(tmp_path, "-c", _QUICKLY, "--players=2", f"--claims={claim}", f"--only={goal}")

    assert f"{goal}: REFUTED\n  {says}" in said, said
    printed = dict(re.findall(r"^  (\w+): (.*)$", said, re.MULTILINE))
    if triggers is None:  # An invalid state has no code, so its fields are printed.
        assert max(floor.count("Player") for floor in printed["floors"].split("(")) == 13
    else:
        move = kl.parse_move(printed["move"]) if "move" in printed else None
        assert triggers(from_code(printed["position"]), move)


@pytest.mark.parametrize("name", REFUSED)
def test_the_fault_is_refused(name, tmp_path):
    *edit, says = REFUSED[name]
    plant(tmp_path, *edit)
    said = failure(tmp_path, "-m", "tools.prover", "--players=2", "--claims=2", "--only=ride")
    assert re.search(rf"ride: NOT PROVED\n  .*\.py:\d+: {says}", said), said


def test_a_table_that_a_far_module_replaces_when_it_is_imported_is_refuted(tmp_path):
    patch = "import sys\nvars(sys.modules['kofferlift._core.transition']).update(ALIKE=())\n"
    plant(tmp_path, "testing.py", "__all__ = [", f"{patch}__all__ = [")
    said = failure(tmp_path, "-m", "tools.prover", "--players=2", "--claims=2", "--only=ride")
    assert "ride: REFUTED\n  the result is wrong" in said, said


def test_equality_that_ignores_a_field_fails_a_test_of_the_core(tmp_path):
    plant(tmp_path, "_core/state.py", "converter=_next_roll", "converter=_next_roll, eq=False")
    test = "import tests.core.test_values as t; t.test_equality_and_the_hash_depend_on_each_field"
    assert "AssertionError: next_roll" in failure(tmp_path, "-c", f"{test}(t.WINNING)")
