"""Write the conformance vectors and the move counts: `python -m tools.spec.regenerate`."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from docs.spec import dice, model
from tools.spec.expected import hashable, model_successors, perft
from tools.spec.inputs import input_vectors
from tools.spec.translate import FLAGS, make_rules, write_state
from tools.spec.vectors import FOLDER, generate

DEPTH = 10
# These give texts of every length modulo 4, and include the longest seed that a match takes.
SEEDS = (0, 1, -1, 42, 2026, 2**53 + 1, 2**128 - 1, -(10**100 - 1))
ROLLS = 120


def perft_positions() -> Iterator[tuple[str, model.State]]:
    """The starts, and a late position in which tips, restocking and wins come within reach."""
    for players in (2, 3, 4):
        yield f"start, {players} players", model.start(make_rules(players), 0)
    bare = (0, 0, 0)
    late = model.start(make_rules(3), 1)._replace(
        floors=(bare, (2, 1, 1), (0, 1, 0), (1, 1, 2), bare, (1, 0, 0), (0, 1, 0), *[bare] * 2,
                (2, 0, 2), (0, 0, 1)),
        lift=4,
        cargo=(0, 2, 0),
        delivered=(4, 4, 4),
        tips=(4, 3, 2),
    )  # fmt: skip
    yield "late", late
    yield "late, all options on", late._replace(rules=make_rules(3, **dict.fromkeys(FLAGS, True)))


def dice_vectors() -> list[dict[str, Any]]:
    """Return the content of `dice.json`."""
    return [
        {
            "name": f"dice #{number}",
            "seed": str(seed),
            "faces": [dice.face(seed, roll) for roll in range(ROLLS)],
        }
        for number, seed in enumerate(SEEDS, 1)
    ]


def _line(data: object) -> str:
    return json.dumps(data, separators=(",", ":"))


def _write(name: str, text: str) -> None:
    (FOLDER / name).write_text(text, encoding="utf-8", newline="\n")
    print(f"{name}: {text.count(chr(10))} lines, {len(text):,} bytes")


def _write_list(name: str, vectors: Iterable[object]) -> None:
    """Write a `.json` file. Runners expect a `state` and a `move` in a `.jsonl` file."""
    _write(name, "[\n" + ",\n".join(map(_line, vectors)) + "\n]\n")


def main() -> None:
    for group, vectors in generate().items():
        _write(f"{group}.jsonl", "".join(f"{_line(vector)}\n" for vector in vectors))
    rows = []
    for name, s in perft_positions():
        counts = perft(hashable(s), DEPTH, model_successors)
        rows.append({"name": name, "state": write_state(s), "counts": counts})
    _write_list("perft.json", rows)
    _write_list("inputs.json", input_vectors())
    _write_list("dice.json", dice_vectors())


if __name__ == "__main__":
    main()
