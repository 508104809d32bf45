"""The conformance vectors: what they hold, that the model made them, and that they bite."""

import json
import os
import subprocess
import sys
from itertools import islice

import attrs
import pytest

import kofferlift as kl
from docs.spec import dice
from docs.spec.replay import disagreement, load
from kofferlift.formats import from_dict
from tests.support import RULE_IDS, table
from tools.project import DOCS, ROOT
from tools.spec.cases import clauses
from tools.spec.corners import CORNERS
from tools.spec.expected import hashable, model_successors, perft
from tools.spec.inputs import input_vectors
from tools.spec.regenerate import dice_vectors
from tools.spec.translate import read_state
from tools.spec.vectors import FOLDER, GROUPS, generate, stored

VECTORS = [vector for group in GROUPS for vector in stored(group)]
OUTDATED = "run: python -m tools.spec.regenerate"
PERFT = json.loads((FOLDER / "perft.json").read_bytes())
INPUTS, DICE = load(FOLDER / "inputs.json"), load(FOLDER / "dice.json")


def test_the_library_passes_every_vector():
    assert {v["name"]: fault for v in VECTORS + INPUTS + DICE if (fault := disagreement(v))} == {}


def test_the_files_are_what_the_model_says():
    assert generate() == {group: stored(group) for group in GROUPS}, OUTDATED
    assert (input_vectors(), dice_vectors()) == (INPUTS, DICE), OUTDATED


def test_they_are_many_small_and_of_three_shapes():
    assert len({vector["name"] for vector in VECTORS}) == len(VECTORS) >= 300
    assert sum(path.stat().st_size for path in FOLDER.iterdir()) < 1_000_000
    asked = ("position", "to_move", "winner", "legal", "move")
    endings = [(*asked, "next", "events"), (*asked, "violation", "code"), ("invalid",)]
    for group, ending in zip(GROUPS, endings, strict=True):
        assert {tuple(vector) for vector in stored(group)} == {("name", "covers", "state", *ending)}


def test_new_kinds_of_vector_stay_out_of_the_files_that_older_runners_read():
    assert {path.stem for path in FOLDER.glob("*.jsonl")} == {"legal", "illegal", "invalid"}


def test_they_show_every_event_and_a_mover_and_a_winner_who_are_not_the_player():
    found = {event["type"] for vector in stored("legal") for event in vector["events"]}
    assert found == {row[0] for row in table("spec/events.md", "type")}
    for key in ("to_move", "winner"):
        assert any(v.get(key) not in (None, v["state"]["turn"]) for v in VECTORS)


@pytest.mark.parametrize("key", ["position", "to_move", "winner", "legal", "next", "events"])
def test_the_runner_notices_a_wrong_value_of_each_key(key):
    vector = stored("legal")[0]
    other = next(v[key] for v in VECTORS if v.get(key, vector[key]) != vector[key])
    assert disagreement(vector | {key: other})


def test_the_runner_notices_a_wrong_result_face_count_or_refusal():
    refused = next(vector for vector in INPUTS if vector["result"] is None)
    assert "result should be None" in disagreement(INPUTS[0] | {"result": None})
    assert "result should be pass" in disagreement(refused | {"result": "pass"})
    assert "faces should be" in disagreement(DICE[0] | {"faces": DICE[1]["faces"]})
    assert "counts should be" in disagreement(PERFT[0] | {"counts": [6, 8]})
    assert "invalid should be" in disagreement(stored("invalid")[0] | {"state": PERFT[0]["state"]})
    assert "invalid should be" in disagreement(VECTORS[0] | {"state": VECTORS[-1]["state"]})


def test_the_worked_example_of_the_dice_is_right():
    key = dice.key_of(1, 1)
    words = dice.table_of(key)
    found = [len(key), key[0], key[-1], words[1], words[623], *islice(dice.draws(words), 2)]
    listed = [row[1] for row in table("spec/dice.md", "quantity")]
    assert listed == [*map(str, found), dice.face(1, 1)]


def test_they_cover_every_rule_and_each_option_on_and_off():
    assert sorted({rule for vector in stored("legal") for rule in vector["covers"]}) == RULE_IDS
    played = [from_dict(vector["state"]).rules for vector in stored("legal")]
    for field in attrs.fields(kl.Rules):
        is_default = {getattr(rules, field.name) == field.default for rules in played}
        assert is_default == {True, False}, f"no vector has {field.name}; {OUTDATED}"


def test_they_have_an_example_of_each_clause_and_each_corner():
    names = {vector["name"].split(" #")[0] for vector in VECTORS}
    assert {case.name for case in CORNERS} - names == set(), OUTDATED
    met = {name.split(": ")[-1] for name in names}
    assert {case.name.split(": ")[-1] for case in clauses()} - met == set(), OUTDATED


def test_they_refuse_a_move_with_every_code_beside_its_rule():
    rows = table("spec/violations.md", "code")
    specified = {(link[1:].split("]")[0], code) for code, link, *_ in rows}
    assert {(vector["violation"], vector["code"]) for vector in stored("illegal")} == specified


def test_a_wrong_code_fails_and_a_file_without_codes_passes():
    vector = stored("illegal")[0]
    assert "code should be must_swap" in disagreement(vector | {"code": "must_swap"})
    assert disagreement({key: vector[key] for key in vector.keys() - {"code"}}) is None


def test_they_refuse_a_state_for_every_condition_of_validity():
    keys = {row[0] for row in table("spec/valid-states.md", "key")}
    assert {vector["invalid"] for vector in stored("invalid")} == keys


def test_the_published_runner_passes_the_files_and_fails_a_wrong_one(tmp_path):
    def status(*paths):
        command = [sys.executable, DOCS / "spec" / "replay.py", *paths]
        return subprocess.run(command, capture_output=True, check=False).returncode

    wrong = tmp_path / "wrong.jsonl"
    wrong.write_text(json.dumps(VECTORS[0] | {"legal": []}))
    assert (status(*FOLDER.glob("*.jsonl"), FOLDER / "inputs.json"), status(wrong)) == (0, 1)


@pytest.mark.parametrize("row", PERFT, ids=[row["name"] for row in PERFT])
def test_the_move_counts_hold_for_the_library_and_the_model(row):
    def successors(state):
        return [kl.apply(state, move) for move in kl.legal_moves(state)]

    counts = row["counts"]
    assert perft(from_dict(row["state"]), len(counts), successors) == counts
    assert perft(hashable(read_state(row["state"])), 5, model_successors) == counts[:5]


@pytest.mark.skipif(not hasattr(os, "fork"), reason="each mutant runs in a forked process")
def test_the_vectors_alone_catch_every_harmful_mutant_of_the_rules():
    command = [sys.executable, "-m", "tools.mutation", "vectors"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
