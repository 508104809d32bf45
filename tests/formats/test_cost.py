"""Crafted input is read or refused as it should be, in memory that grows in step with its size."""

import json
import subprocess
import sys
import tracemalloc

import pytest

from kofferlift import ParseError, new_game
from kofferlift.formats import Record, from_json, read_record, to_json
from kofferlift.formats._record import moves, spreadsheet
from kofferlift.frontend import Match

SIZE = 2**15  # This is a 256th of the limit for a record, which keeps the tests quick.
HEAD = b"kofferlift 1\n"


def measured(read, data):
    """Return what `read` returns or raises for `data`, and the most memory that it used."""
    tracemalloc.start()
    try:
        try:
            outcome = read(data)
        except ParseError as error:
            outcome = error
        return outcome, tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def outcome_and_growth(read, before, unit, after=b""):
    """Return the outcome for many copies of `unit`, and the bytes that a further byte costs."""
    (_, small), (outcome, large) = (
        measured(read, before + unit * (size // len(unit)) + after) for size in (SIZE, 2 * SIZE)
    )
    return outcome, (large - small) / SIZE


@pytest.mark.parametrize("unit", [b"#\n", b"\xa0\n", b"  \n", b"\r", b", "])
def test_lines_without_content_are_read_and_leave_nothing_behind(unit):
    record, growth = outcome_and_growth(read_record, HEAD, unit)
    assert (record, record.comments) == (Record(new_game()), {})
    assert growth < 12


@pytest.mark.parametrize(
    ("unit", "error"),
    [
        (b":\n", "line 2: unknown option ''"),
        (b"@:\n", "line 2: tag '': the name must not be empty"),
        (b"ab ", "line 2: 'ab' is not a move"),
    ],
)
def test_wrong_lines_are_refused_and_leave_nothing_behind(unit, error):
    outcome, growth = outcome_and_growth(read_record, HEAD, unit)
    assert str(outcome).startswith(error)
    assert growth < 12


def test_a_comment_full_of_control_characters_is_read():
    record, growth = outcome_and_growth(read_record, HEAD + b"#", b"abc\x01")
    assert record.comments == {0: " ".join(["abc"] * (SIZE // 2))}
    assert growth < 12


@pytest.mark.parametrize(
    ("read", "before"), [(from_json, b""), (Match.from_json, b""), (read_record, HEAD + b"start:")]
)
@pytest.mark.parametrize("escape", [rb"\\", rb"\"", rb"\n"])
def test_json_full_of_escapes_is_refused(read, before, escape):
    outcome, growth = outcome_and_growth(read, before + b'{"', escape)
    assert "not valid JSON: the text ends too early" in str(outcome)
    assert growth < 12


@pytest.mark.parametrize("unit", [b">", b"> ", b" ", "\u200b>".encode()])
def test_any_number_of_reply_marks_is_dropped(unit):
    state, growth = outcome_and_growth(from_json, b">", unit, b">" + to_json(new_game()).encode())
    assert state == new_game()
    assert growth < 12


UNDER_A_CAP = """
import resource, sys
from kofferlift.frontend import Match
data = sys.stdin.buffer.read()
with open("/proc/self/statm") as sizes:
    used = int(sizes.read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + 100 * 2**20,) * 2)
print(len(Match.from_json(data).to_record().comments[0]))
"""


@pytest.mark.skipif(sys.platform != "linux", reason="the cap on memory needs Linux")
def test_a_match_full_of_escapes_at_the_size_limit_is_read_within_100_megabytes():
    data = json.loads(Match(new_game()).to_json()) | {"comments": {"0": "\\" * 4_190_000}}
    command = [sys.executable, "-c", UNDER_A_CAP]
    done = subprocess.run(command, input=json.dumps(data), capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("4190000\n", "")


def test_very_many_tags_are_read_and_held_once():
    count = SIZE // 8
    data = "".join(["kofferlift 1\n", *(f"@{number:05X}:\n" for number in range(count))])
    record, peak = measured(read_record, data)
    assert len(record.tags) == count
    assert peak < 220 * count


@pytest.mark.parametrize(
    ("module", "limit", "unit", "noun"),
    [
        (moves, "MAX_MOVES", "1.\n", "turn numbers"),
        (spreadsheet, "MAX_QUOTED_ROWS", '""\n', "rows"),
    ],
)
def test_what_is_slow_to_skip_has_a_limit(module, limit, unit, noun, monkeypatch):
    monkeypatch.setattr(module, limit, 5)
    assert read_record("kofferlift 1\n" + unit * 5).moves == ()
    with pytest.raises(ParseError, match=f"^line 7: .* the limit is 5 {noun}"):
        read_record("kofferlift 1\n" + unit * 6)
