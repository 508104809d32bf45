"""The conformance vectors: what they hold, that the model made them, and that they bite."""

import json
import os
import subprocess
import sys

import attrs
import pytest

import kofferlift as kl
from docs.spec.replay import disagreement
from kofferlift.formats import from_dict
from tests.support import RULE_IDS, table
from tools.project import DOCS, ROOT
from tools.spec.cases import clauses
from tools.spec.corners import CORNERS
from tools.spec.expected import hashable, model_successors, perft
from tools.spec.translate import read_state
from tools.spec.vectors import FOLDER, GROUPS, generate, stored

VECTORS = [vector for group in GROUPS for vector in stored(group)]
OUTDATED = "run: python -m tools.spec.regenerate"
PERFT = json.loads((FOLDER / "perft.json").read_bytes())


def test_the_library_passes_every_vector():
    assert {v["name"]: fault for v in VECTORS if (fault := disagreement(v))} == {}


def test_the_files_are_what_the_model_says():
    assert generate() == {group: stored(group) for group in GROUPS}, OUTDATED


def test_they_are_many_small_and_of_three_shapes():
    assert len({vector["name"] for vector in VECTORS}) == len(VECTORS) >= 300
    assert sum(path.stat().st_size for path in FOLDER.iterdir()) < 1_000_000
    endings = [("legal", "move", "next"), ("legal", "move", "violation", "code"), ("invalid",)]
    for group, ending in zip(GROUPS, endings, strict=True):
        assert {tuple(vector) for vector in stored(group)} == {("name", "covers", "state", *ending)}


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
    assert (status(*FOLDER.glob("*.jsonl")), status(wrong)) == (0, 1)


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
