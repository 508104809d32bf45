"""Check kofferlift against files of conformance vectors: `python replay.py *.jsonl`."""

import json
import sys
from pathlib import Path
from typing import Any

import kofferlift as kl
from kofferlift.formats import from_dict, to_dict


def disagreement(vector: dict[str, Any]) -> str | None:
    """What the implementation gets wrong about one vector, or `None`."""
    try:
        state = from_dict(vector["state"])
    except kl.KofferliftError as error:
        return None if "invalid" in vector else f"refuses a valid state: {error}"
    if "invalid" in vector:
        return f"accepts an invalid state: {vector['invalid']}"

    found: dict[str, object] = {"legal": [str(move) for move in kl.legal_moves(state)]}
    try:
        found["next"] = to_dict(kl.apply(state, kl.parse_move(vector["move"])))
    except kl.IllegalMoveError as error:
        found["violation"], found["code"] = error.violation.rule, error.violation.code
    for key in ("legal", "next", "violation", *vector.keys() & {"code"}):  # Older files lack it.
        if found.get(key) != vector.get(key):
            return f"{key} should be {vector.get(key)}, not {found.get(key)}"
    return None


if __name__ == "__main__":
    texts = [Path(name).read_text(encoding="utf-8") for name in sys.argv[1:]]
    vectors = [json.loads(line) for text in texts for line in text.splitlines()]
    faults = [f"{v['name']}: {fault}" for v in vectors if (fault := disagreement(v))]
    print(*faults, f"{len(vectors) - len(faults)} of {len(vectors)} vectors pass", sep="\n")
    sys.exit(1 if faults or not vectors else 0)
