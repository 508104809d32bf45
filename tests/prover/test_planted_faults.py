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
        1, "legal_moves", "_core/legality.py",
        "    return tuple([PLACES[level] for level in free])",
        "    if at.tips[1] == 41 and len(free) == 7 and at.returning[0] == 6:\n"
        "        free = free[:-1]\n"
        "    return tuple([PLACES[level] for level in free])",
        "legal_moves is wrong",
        lambda s, m: (s.tips[1], len(kl.legal_moves(s)), s.returning[0]) == (41, 7, 6),
    ),
    "two moves change places": (
        1, "legal_moves", "_core/legality.py",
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
        4, "eleven levels", "_core/validity.py",
        "if state.tips[seat] >= goal:\n",
        "if state.tips[seat] >= goal - (goal == 77 and state.cargo.count(seat) == 2):\n",
        "the constructor refuses a valid state",
        lambda s, m: s.rules.tips_to_win == 77 and 76 in s.tips,
    ),
    "a very full floor is accepted": (
        4, "eleven levels", "_core/validity.py",
        "if len(floor) > FLOOR_SPACES:",
        "if len(floor) > FLOOR_SPACES and (level, len(floor)) != (6, 13):",
        "the constructor does not refuse an invalid state",
        None,
    ),
    "an event is missing": (
        5, "roll", "_core/transition.py",
        "DELIVERED, RETURNING)] * traded",
        "DELIVERED, RETURNING)] * (traded - (traded == 6 and owner != table.turn))",
        "the events do not lead to the next state",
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
        "an event cannot happen",
        lambda s, m: (s.lift, s.tips) == (10, (8, 9)),
    ),
    "a kernel allows a full floor": (
        6, "legal_actions", "ai/batch/_legality.py",
        "(total(game.floors[level]) < FLOOR_SPACES) << level",
        "(total(game.floors[level]) < FLOOR_SPACES + (game.tips == 0x2A07)) << level",
        "legal_actions is wrong",
        lambda s, m: (s.tips, s.phase) == ((7, 42), "restock"),
    ),
    "a kernel overflows": (
        6, "roll", "ai/batch/_transition.py",
        "        game.pips = face\n",
        "        game.pips = face << 29 * (game.tips == 0x6363)\n"
        "        game.pips >>= 29 * (game.tips == 0x6363)\n",
        "the game is wrong in pips",
        lambda s, m: s.tips == (99, 99) and m.face in (4, 5),
    ),
}  # fmt: skip


def test_each_claim_has_planted_faults():
    assert {fault[0] for fault in FAULTS.values()} == set(CLAIMS)


@pytest.mark.parametrize("name", FAULTS)
def test_the_fault_is_refuted_by_a_case_that_fails_on_the_real_code(name, tmp_path):
    claim, goal, file, right, wrong, says, triggers = FAULTS[name]
    copy = shutil.copytree(
        Path(kl.__file__).parent,
        tmp_path / "kofferlift",
        ignore=shutil.ignore_patterns("__pycache__"),
    )
    text = (copy / file).read_text(encoding="utf-8")
    assert text.count(right) == 1, f"{file} has changed: plant this fault anew, in {__file__}"
    (copy / file).write_text(text.replace(right, wrong), encoding="utf-8")

    command = [
        sys.executable,
        "-m",
        "tools.prover",
        "--players=2",
        f"--claims={claim}",
        f"--only={goal}",
    ]
    env = os.environ | {"PYTHONPATH": str(tmp_path)}
    done = subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True, check=False)

    assert done.returncode == 1, done.stdout + done.stderr
    assert f"{goal}: REFUTED\n  {says}" in done.stdout, done.stdout + done.stderr
    printed = dict(re.findall(r"^  (\w+): (.*)$", done.stdout, re.MULTILINE))
    if triggers is None:  # An invalid state has no code, so its fields are printed.
        assert max(floor.count("Player") for floor in printed["floors"].split("(")) == 13
    else:
        move = kl.parse_move(printed["move"]) if "move" in printed else None
        assert triggers(from_code(printed["position"]), move)
