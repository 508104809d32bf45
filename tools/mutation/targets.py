"""What each mutation run changes, how it checks a mutant, and which survivors it expects."""

import ast
import json
import random
import tomllib
from collections.abc import Callable
from pathlib import Path
from typing import Any

from tools.mutation.mutants import Mutant, mutants
from tools.project import ROOT

TARGETS = ("core", "vectors", "model")

# This module must not import the code under test, because each mutant's process has to import its
# own mutated copy. That is why the checks below import inside their functions.
CORE = ROOT / "src" / "kofferlift" / "_core"
SUPPORT = CORE.with_name("_support")
CORE_SUPPORT = ("checks", "errors", "numerals", "text", "value")
VECTORS = [
    json.loads(line)
    for path in sorted((ROOT / "docs/spec/vectors").glob("*.jsonl"))
    for line in path.read_text(encoding="utf-8").splitlines()
]
# Neighbouring vectors test the same rule, so a mixed order finds a mutant's first failure sooner.
random.Random(0).shuffle(VECTORS)


def library_passes_the_vectors() -> bool:
    from docs.spec.replay import disagreement

    return not any(disagreement(vector) for vector in VECTORS)


class _QuickTestsFirst:
    """A pytest plugin. A run stops at its first failure, so it can often skip the slow tests."""

    def pytest_collection_modifyitems(self, items: list[Any]) -> None:
        items.sort(key=lambda item: hasattr(item.obj, "hypothesis") or "process" in item.name)


def core_passes_its_tests() -> bool:
    import pytest

    # The slow property tests are left out, which can only lower the score.
    options = ["-x", "--assert=plain", "--ignore=tests/core/test_properties.py"]
    return library_passes_the_vectors() and (
        pytest.main([*options, "tests/core"], plugins=[_QuickTestsFirst()]) == 0
    )


def model_passes_its_tests() -> bool:
    import pytest

    from tools.prover.command import main as prove
    from tools.spec.expected import answer
    from tools.spec.ids import rule_ids
    from tools.spec.vectors import question

    for vector in VECTORS:
        expected, reasons = answer(*question(vector))
        expected["covers"] = rule_ids(vector["name"], *reasons)
        if not expected.items() <= vector.items():
            return False
    # The proofs for more players are left out, which can only lower the score.
    quick = "(theorem_holds and not 3 and not 4) or agree or leave_out_no_kind"
    if pytest.main(["-x", "--assert=plain", "-k", quick, "tests/spec"]) != 0:
        return False
    return prove(["--players", "2", "--claims", "1", "2", "3", "4", "--jobs", "1"]) == 0


def is_text(node: ast.AST) -> bool:
    return isinstance(node, ast.JoinedStr) or isinstance(getattr(node, "value", None), str)


def is_no_rule(node: ast.AST) -> bool:
    """Whether the node is about wording or Python's enums, which the vectors do not test."""
    if isinstance(node, ast.ClassDef):
        return node.name in ("_Named", "Player", "Face")
    return is_text(node)


def prepare(name: str) -> tuple[list[Mutant], Callable[[], bool], list[str]]:
    """Return the mutants, the check, and the libraries that are worth importing before the fork."""
    if name == "core":
        files = [*sorted(CORE.glob("*.py")), *(SUPPORT / f"{stem}.py" for stem in CORE_SUPPORT)]
        found = [mutant for path in files for mutant in mutants(path)]
        return found, core_passes_its_tests, ["attrs", "numpy", "pytest", "hypothesis.strategies"]
    if name == "model":
        found = list(mutants(ROOT / "docs/spec/model.py", is_text))
        return found, model_passes_its_tests, ["attrs", "z3", "pytest", "hypothesis.strategies"]
    files = [CORE / f"{stem}.py" for stem in ("box", "legality", "transition", "validity")]
    found = [mutant for path in files for mutant in mutants(path, is_no_rule)]
    return found, library_passes_the_vectors, ["attrs", "csv", "difflib", "fractions", "html"]


def harmless(target: str) -> list[str]:
    """Return the names of the mutants that `harmless.toml` expects to survive this run."""
    listed = tomllib.loads(Path(__file__).with_name("harmless.toml").read_text(encoding="utf-8"))
    groups = (group for group in listed["harmless"] if target in group["targets"])
    return [name for group in groups for name in group["mutants"]]
