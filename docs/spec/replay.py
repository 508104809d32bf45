"""Check kofferlift against files of conformance vectors: `python replay.py vectors/*`."""

import json
import sys
from collections import Counter
from pathlib import Path
from typing import Any

import kofferlift as kl
from kofferlift.formats import from_code, from_dict, to_code, to_dict
from kofferlift.frontend import Match, event_to_dict, events

Vector = dict[str, Any]


def play(vector: Vector) -> Vector:
    """Answer a line of `legal.jsonl`, `illegal.jsonl` or `invalid.jsonl`."""
    try:
        state = from_dict(vector["state"])
    except kl.KofferliftError as error:
        return {"invalid": vector.get("invalid", str(error))}  # Any refusal will do.
    if "invalid" in vector:
        return {}
    found: Vector = {
        "position": to_code(state),
        "to_move": str(state.to_move),
        "winner": state.winner and str(state.winner),
        "legal": [str(move) for move in kl.legal_moves(state)],
    }
    if "position" in vector:
        found["state"] = to_dict(from_code(vector["position"]))
    move = kl.parse_move(vector["move"])
    try:
        found["next"] = to_dict(kl.apply(state, move))
        found["events"] = [event_to_dict(event) for event in events(state, move)]
    except kl.IllegalMoveError as error:
        found["violation"], found["code"] = error.violation.rule, error.violation.code
    return found


def read(vector: Vector) -> Vector:
    """Answer an entry of `inputs.json`."""
    try:
        if vector["reader"] == "move":
            return {"result": str(kl.parse_move(vector["input"]))}
        if vector["reader"] == "state":
            return {"result": to_dict(from_dict(vector["input"]))}
        return {"result": to_dict(from_code(vector["input"]))}
    except kl.KofferliftError:
        return {"result": None}


def roll(vector: Vector) -> Vector:
    """Answer an entry of `dice.json`. Only a match rolls these dice, so this plays a long one."""
    match = Match(kl.new_game(kl.Rules(tips_to_win=100)), seed=int(vector["seed"]))
    faces: list[str] = []
    while len(faces) < len(vector["faces"]):
        seat = match.state.to_move
        match = match.play(seat, match.choices(seat)[0])
        faces = [str(move.face) for move in match.game.moves if isinstance(move, kl.Roll)]
    return {"faces": faces}


def count(vector: Vector) -> Vector:
    """Answer an entry of `perft.json`. Sequences that end in equal states are counted together."""
    ways, counts = Counter([from_dict(vector["state"])]), []
    for _ in vector["counts"]:
        earlier, ways = ways, Counter()
        for state, number in earlier.items():
            for move in kl.legal_moves(state):
                ways[kl.apply(state, move)] += number
        counts.append(ways.total())
    return {"counts": counts}


def disagreement(vector: Vector) -> str | None:
    """Return what the implementation gets wrong about one vector, or `None`."""
    by_key = {"reader": read, "seed": roll, "counts": count}
    found = next((by_key[key] for key in by_key if key in vector), play)(vector)
    # Whether a state or a move is refused is always compared. Any other key is compared only if
    # both sides have it, because the files of other releases have fewer or more keys.
    for key in ("invalid", "next", "violation", *(key for key in found if key in vector)):
        if found.get(key) != vector.get(key):
            return f"{key} should be {vector.get(key)}, not {found.get(key)}"
    return None


def load(path: Path) -> list[Vector]:
    """Read a file that has one vector on each line (`.jsonl`), or one list of them (`.json`)."""
    text = path.read_text(encoding="utf-8")
    return [*map(json.loads, text.splitlines())] if path.suffix == ".jsonl" else json.loads(text)


if __name__ == "__main__":
    vectors = [vector for name in sys.argv[1:] for vector in load(Path(name))]
    faults = [f"{v['name']}: {fault}" for v in vectors if (fault := disagreement(v))]
    print(*faults, f"{len(vectors) - len(faults)} of {len(vectors)} vectors pass", sep="\n")
    sys.exit(1 if faults or not vectors else 0)
