"""What `pyproject.toml` and the lock file say of each other, and of the package."""

import re
import tomllib
from importlib.metadata import metadata, requires, version

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import kofferlift
from tools.project import LOCK, ROOT

PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
EXTRAS = PYPROJECT["project"]["optional-dependencies"]


def group(name):
    for entry in PYPROJECT["dependency-groups"][name]:
        yield from [entry] if isinstance(entry, str) else group(entry["include-group"])


def test_the_version_is_the_installed_one_and_heads_the_changelog():
    headings = re.findall("^## (.*)", (ROOT / "CHANGELOG.md").read_text(encoding="utf-8"), re.M)
    assert kofferlift.__version__ == version("kofferlift") == headings[0]


def test_the_extra_dev_has_the_tools_of_the_group_dev():
    tools = [entry for entry in EXTRAS["dev"] if not re.search(r"^kofferlift|;", entry)]
    assert tools == sorted(group("dev"))


def test_the_extra_dev_leaves_out_only_what_has_no_release_for_python_3_15():
    def needed(python):
        wanted = map(Requirement, requires("kofferlift"))
        where = {"extra": "dev", "python_version": python}
        return {each.name for each in wanted if each.marker and each.marker.evaluate(where)}

    assert needed("3.14") - needed("3.15") == {"open-spiel", "pettingzoo"}


def test_the_lock_file_meets_every_requirement():
    lines = LOCK.read_text(encoding="utf-8").splitlines()
    pins = [line.split(" ;")[0].split("==") for line in lines if not line.startswith("#")]
    wanted = [*PYPROJECT["build-system"]["requires"], *PYPROJECT["project"]["dependencies"]]
    wanted += [entry for extra in EXTRAS.values() for entry in extra]
    for requirement in map(Requirement, wanted):
        locked = [pin for name, pin in pins if name == canonicalize_name(requirement.name)]
        is_met = locked and all(pin in requirement.specifier for pin in locked)
        assert is_met or requirement.name == "kofferlift", (
            f"{requirement}: run python -m tools.lock"
        )


def test_the_description_for_pypi_names_files_where_the_readme_links_to_them():
    description = metadata("kofferlift").json["description"]
    assert "(`docs/spec/rules.md`)" in description
    assert re.findall(r"\]\((?!https://)", description) == []
