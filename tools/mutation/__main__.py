"""Mutation testing: `python -m tools.mutation {core,vectors,model}`.

It fails unless the survivors are exactly those that `harmless.toml` explains.
"""

import argparse
import importlib
import os
import sys
import tempfile

from tools.mutation.runner import survivors
from tools.mutation.targets import TARGETS, harmless, prepare
from tools.project import ROOT


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", choices=TARGETS)
    parser.add_argument("--only", default="", help="run the mutants with this text in their name")
    args = parser.parse_args()
    found, check, libraries = prepare(args.target)
    found = [mutant for mutant in found if args.only in mutant.name]
    explained = {name for name in harmless(args.target) if args.only in name}

    os.chdir(ROOT)
    os.environ["HYPOTHESIS_NO_PLUGINS"] = "1"  # Our plugin would import the code under test.
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    os.environ["PYTEST_ADDOPTS"] = "-o addopts= -p no:cacheprovider"
    for library in libraries:
        importlib.import_module(library)
    with tempfile.TemporaryDirectory() as cache:
        sys.pycache_prefix, sys.dont_write_bytecode = cache, False  # The forks share this cache.
        if not list(survivors([None], check)):
            sys.exit("the check fails without any mutant")
        alive = set()
        for mutant in survivors(found, check):
            alive.add(mutant.name)
            if mutant.name not in explained:
                print(f"survived, in line {mutant.line}: {mutant.name}", flush=True)
    for name in sorted(explained - alive):
        print(f"listed as harmless, but no survivor: {name}")
    print(
        f"{len(found)} mutants: {len(found) - len(alive)} caught, "
        f"{len(alive & explained)} harmless, {len(alive - explained)} unexplained"
    )
    sys.exit(0 if found and alive == explained else 1)


if __name__ == "__main__":
    main()
