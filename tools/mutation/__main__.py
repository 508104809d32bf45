"""Mutation testing: `python -m tools.mutation {core,vectors,model}`.

It fails unless the survivors are exactly those that `harmless.toml` explains.
"""

import argparse
import ast
import importlib
import json
import os
import sys
import tempfile
import tomllib
from collections.abc import Callable
from pathlib import Path

from tools.mutation.mutants import Mutant, mutants
from tools.mutation.runner import survivors
from tools.project import ROOT

# Nothing here may import the code under test: each mutant's process does that for itself.
CORE = ROOT / "src" / "kofferlift" / "_core"
SUPPORT = CORE.with_name("_support")
CORE_SUPPORT = ("checks", "errors", "numerals", "text", "value")
VECTORS = [
    json.loads(line)
    for path in sorted((ROOT / "docs/spec/vectors").glob("*.jsonl"))
    for line in path.read_text(encoding="utf-8").splitlines()
]


def library_passes_the_vectors() -> bool:
    from docs.spec.replay import disagreement

    return not any(disagreement(vector) for vector in VECTORS)


def core_passes_its_tests() -> bool:
    import pytest

    # The slow property tests are left out, which can only lower the score.
    options = ["-x", "--assert=plain", "--ignore=tests/core/test_properties.py"]
    return library_passes_the_vectors() and pytest.main([*options, "tests/core"]) == 0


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
    """Events and the wording of errors, of which a port and the vectors know nothing."""
    match node:
        case ast.If(ast.Compare(ast.Name("log"))):
            return True
        case ast.ClassDef(name) | ast.FunctionDef(name):
            return name in ("_Named", "Player", "Face", "_level")
    return is_text(node)


def targets(name: str) -> tuple[list[Mutant], Callable[[], bool], list[str]]:
    """The mutants, the check, and the libraries that are worth importing before the fork."""
    if name == "core":
        files = [*sorted(CORE.glob("*.py")), *(SUPPORT / f"{stem}.py" for stem in CORE_SUPPORT)]
        found = [mutant for path in files for mutant in mutants(path)]
        return found, core_passes_its_tests, ["attrs", "numpy", "pytest", "hypothesis.strategies"]
    if name == "model":
        found = list(mutants(ROOT / "docs/spec/model.py", is_text))
        return found, model_passes_its_tests, ["attrs", "z3", "pytest", "hypothesis.strategies"]
    files = [CORE / f"{stem}.py" for stem in ("box", "legality", "transition", "validity")]
    found = [mutant for path in files for mutant in mutants(path, is_no_rule)]
    return found, library_passes_the_vectors, ["attrs", "fractions", "random"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", choices=["core", "vectors", "model"])
    parser.add_argument("--only", default="", help="run the mutants with this text in their name")
    args = parser.parse_args()
    found, check, libraries = targets(args.target)
    found = [mutant for mutant in found if args.only in mutant.name]
    listed = tomllib.loads(Path(__file__).with_name("harmless.toml").read_text(encoding="utf-8"))
    explained = {
        name
        for group in listed["harmless"]
        for name in group["mutants"]
        if args.target in group["targets"] and args.only in name
    }

    os.chdir(ROOT)
    os.environ["HYPOTHESIS_NO_PLUGINS"] = "1"  # Ours would import the code under test.
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    os.environ["PYTEST_ADDOPTS"] = "-o addopts= -p no:cacheprovider"
    for library in libraries:
        importlib.import_module(library)
    with tempfile.TemporaryDirectory() as cache:
        sys.pycache_prefix, sys.dont_write_bytecode = cache, False  # Compile the rest just once.
        if not list(survivors([None], check)):
            sys.exit("the check fails without any mutant")
        alive = set()
        for mutant in survivors(found, check):
            alive.add(mutant.name)
            if mutant.name not in explained:
                print(f"survived, in line {mutant.line}: {mutant.name}", flush=True)
    for name in sorted(explained - alive):
        print(f"listed as harmless, but no survivor: {name}")
    caught, harmless = len(found) - len(alive), len(alive & explained)
    print(
        f"{len(found)} mutants: {caught} caught, {harmless} harmless, {len(alive) - harmless} not"
    )
    sys.exit(0 if found and alive == explained else 1)


if __name__ == "__main__":
    main()
