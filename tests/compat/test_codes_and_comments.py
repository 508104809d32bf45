"""Stored position codes and comments keep opening, and a state keeps its code."""

import json
from pathlib import Path

from kofferlift.formats import from_code, from_dict, read_record, to_code

STORED = Path(__file__).with_name("stored")


def test_codes_of_version_1_open_whole_and_are_still_what_we_write():
    pairs = [json.loads(line) for line in (STORED / "codes-1.jsonl").read_bytes().splitlines()]
    assert len(pairs) == 10  # One in each phase, and three for the options.
    for pair in pairs:
        state = from_dict(pair["state"])
        assert (from_code(pair["code"]), to_code(state)) == (state, pair["code"])


def test_comments_of_version_1_open_whole():
    assert read_record((STORED / "comments-1.txt").read_bytes()).comments == {
        0: "Two lines,\n\nand an empty one.",
        3: "ride 5, " * 10 + "then pass",
        5: "x" * 80,
    }
