"""Which facts there are, and where they are stored."""

import json
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from tools.compat import api, command, extras, library, matches
from tools.project import ROOT

FOLDER = ROOT / "tests" / "compat"
API = FOLDER / "api.json"
BEHAVIOUR = FOLDER / "behaviour.json"

_PROBES: list[Callable[[], Iterable[str]]] = [
    *(library.rules, library.errors, library.data, library.schemas, library.picture),
    *(library.encodings, library.seeded_games, command.command, command.engine),
    command.competitions,
    *(matches.matches, matches.screens, matches.marks, matches.words),
    *(extras.batch, extras.gymnasium, extras.pettingzoo, extras.openspiel),
]
PROBES = {probe.__name__: probe for probe in _PROBES}


def signatures(modules: Iterable[str] = api.MODULES) -> set[str]:
    """Today's facts for `api.json`."""
    return {*api.interfaces(), *(fact for module in modules for fact in api.names(module))}


def read(file: Path) -> Any:
    """A stored file."""
    return json.loads(file.read_bytes())


def write(file: Path, data: object) -> None:
    """Store a file, one fact a line."""
    file.write_text(json.dumps(data, indent=0) + "\n", encoding="utf-8", newline="\n")
