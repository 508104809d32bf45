"""Programs keep working, and stored files keep opening."""

import base64
import json
import pickle
import subprocess
import sys
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

import pytest

import kofferlift
from kofferlift import Rules, position
from kofferlift.formats import from_json, read_record, to_dict
from tests.support import moves, require
from tools.compat import pickles
from tools.compat.api import MODULES, parameters
from tools.compat.facts import API, BEHAVIOUR, PROBES, read, signatures

STORED = Path(__file__).with_name("stored")

# The packages that some Pythons lack, by the last word of the module or probe that needs them.
NEEDS = {
    "batch": "module:numba",
    "afterstates": "module:numba",
    "gymnasium": "module:gymnasium",
    "pettingzoo": "module:pettingzoo",
    "openspiel": "module:pyspiel",
}


def require_for(name):
    if tool := NEEDS.get(name.rpartition(".")[2]):
        require(tool)


def assert_kept(stored, today):
    assert sorted(set(stored) - today) == [], "this breaks a promise"
    assert sorted(today - set(stored)) == [], "these are new, so run: python -m tools.compat"


def module_of(fact):
    return max((m for m in MODULES if fact.startswith(f"{m}.")), key=len, default=None)


@pytest.mark.parametrize("module", MODULES)
def test_every_name_flag_and_signature_is_as_promised(module):
    require_for(module)
    stored = [fact for fact in read(API) if module_of(fact) in (module, None)]
    assert_kept(stored, signatures([module]))


def test_every_public_module_is_in_the_snapshot():
    source = Path(kofferlift.__file__).parent
    paths = (path.relative_to(source.parent).with_suffix("") for path in source.rglob("*.py"))
    names = {".".join(path.parts).removesuffix(".__init__") for path in paths}
    assert {name for name in names if "._" not in name} == set(MODULES)


@pytest.mark.parametrize("probe", sorted({*PROBES, *read(BEHAVIOUR)}))
def test_it_behaves_as_promised(probe):
    require_for(probe)
    assert_kept(read(BEHAVIOUR).get(probe, []), set(PROBES[probe]()))


@pytest.mark.parametrize(
    ("file", "kind"),
    [(file.name, kind) for file in sorted(STORED.glob("pickles-*.json")) for kind in read(file)],
)
def test_a_releases_pickles_open_whole(file, kind):
    require_for(kind)
    stored = read(STORED / file)[kind]
    opened = pickle.loads(base64.b64decode(stored["pickle"]))
    assert sorted(set(stored["shows"]) - pickles.shows(kind, opened)) == []


@pytest.mark.parametrize(
    "file", sorted(STORED.glob("functions-*.json")), ids=lambda path: path.stem
)
def test_a_releases_pickles_of_functions_open(file):
    for name, data in read(file).items():
        module, _, function = name.rpartition(".")
        tool = NEEDS.get(module.rpartition(".")[2])
        if tool is None or find_spec(tool.removeprefix("module:")):
            assert pickle.loads(data.encode()) is getattr(import_module(module), function)


@pytest.mark.parametrize(
    ("changed", "breaks"),
    [
        (lambda a, b=1, c=2: 0, False),
        (lambda a, c=2, b=1: 0, True),
        (lambda a, b=2: 0, True),
        (lambda a, *, b=1: 0, True),
        (lambda a, b=1, *, c: 0, True),
        (lambda x, b=1: 0, True),
    ],
)
def test_the_snapshot_tells_a_break_from_an_addition(changed, breaks):
    before = set(parameters("f", lambda a, b=1: 0))
    assert bool(before - set(parameters("f", changed))) == breaks


def test_states_of_version_1_open_whole():
    lines = (STORED / "states-1.jsonl").read_bytes().splitlines()
    assert len(lines) == 7  # One in each phase.
    for line in lines:
        assert to_dict(from_json(line)) | {"version": 1} == json.loads(line)


@pytest.mark.parametrize("name", ["whole-1", "midway-1"])
def test_written_records_of_version_1_open_whole(name):
    record = read_record((STORED / f"{name}.txt").read_bytes())
    assert record.end == from_json(record.tags["end"])
    assert (len(record.moves), record.tags["blue"]) == (int(record.tags["moves"]), "Jörg #1")


def test_a_typed_record_of_version_1_opens_whole():
    record = read_record((STORED / "typed-1.txt").read_bytes())
    rules = Rules(players=2, bonus_floors=(3, 7), auto_express=True)
    assert (record.start, record.tags) == (position(rules, turn=1), {"red": "Zoë"})
    assert record.moves == moves("roll 3, ride 3, load red, again, roll suitcase")


@pytest.mark.parametrize(
    ("missing", "statement", "extra"),
    [
        ("hypothesis", "import kofferlift.testing", "testing"),
        ("numpy", "ai.observe(kl.new_game(), 0)", "ai"),
        (
            "tqdm",
            "ai.tournament(dict.fromkeys('ab', ai.RandomBot()), games=1, progress=True)",
            "ai",
        ),
        ("numba", "ai.batch", "batch"),
        ("pettingzoo", "import kofferlift.envs.pettingzoo", "pettingzoo"),
        ("gymnasium", "import kofferlift.envs.gymnasium", "gymnasium"),
        ("pyspiel", "import kofferlift.envs.openspiel", "openspiel"),
    ],
)
def test_a_name_whose_extra_is_missing_says_which_to_install(missing, statement, extra):
    setup = (
        f"import sys; sys.modules['{missing}'] = None; import kofferlift as kl, kofferlift.ai as ai"
    )
    command = [sys.executable, "-c", f"{setup}; {statement}"]
    errors = subprocess.run(command, capture_output=True, text=True, check=False).stderr
    assert f"pip install 'kofferlift[{extra}]'" in errors.splitlines()[-1]
