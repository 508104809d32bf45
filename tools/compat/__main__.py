"""Add what is public today to the stored facts. It refuses to drop one."""

import argparse
import base64
import pickle
import sys
from importlib.metadata import version

from tools.compat import pickles
from tools.compat.facts import API, BEHAVIOUR, FOLDER, PROBES, read, signatures, write


def store_facts() -> None:
    api, behaviour = signatures(), {name: set(probe()) for name, probe in PROBES.items()}
    broken = set(read(API)) - api
    for name, facts in read(BEHAVIOUR).items():
        broken |= set(facts) - behaviour.get(name, set())
    if broken:
        sys.exit("\n".join(["This would break a promise:", *sorted(broken)]))
    write(API, sorted(api))
    write(BEHAVIOUR, {name: sorted(facts) for name, facts in behaviour.items()})


def store_pickles() -> None:
    file = FOLDER / "stored" / f"pickles-{version('kofferlift')}.json"
    if file.exists():
        sys.exit(f"{file.name} is stored already, and stays as it is")
    stored = {}
    for kind, (make, _) in pickles.KINDS.items():
        data = base64.b64encode(pickle.dumps(sample := make(), protocol=4)).decode()
        stored[kind] = {"pickle": data, "shows": sorted(pickles.shows(kind, sample))}
    write(file, stored)
    write(file.with_name(file.name.replace("pickles", "functions")), pickles.of_functions())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m tools.compat", description=__doc__)
    parser.add_argument("--pickles", action="store_true", help="store this release's pickles too")
    with_pickles = parser.parse_args().pickles
    store_facts()
    if with_pickles:
        store_pickles()
