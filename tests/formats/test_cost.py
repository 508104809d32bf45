"""Crafted records cost memory in step with their size. Each here is a 256th of the limit."""

import contextlib
import tracemalloc

import pytest

from kofferlift import ParseError
from kofferlift.formats import read_record
from kofferlift.formats._record import moves as _moves
from kofferlift.formats._record import spreadsheet as _sheet

SIZE = 2**15


def peak(data):
    tracemalloc.start()
    try:
        with contextlib.suppress(ParseError):
            read_record(data)
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    "unit", [b":\n", b"@:\n", b"#\n", b"\xa0\n", b"  \n", b"\r", b", ", b"ab "]
)
def test_lines_that_are_not_kept_leave_nothing_behind(unit):
    small, large = (peak(b"kofferlift 1\n" + unit * (n // len(unit))) for n in (SIZE, 2 * SIZE))
    assert large - small < 12 * SIZE


def test_very_many_tags_are_read_and_held_once():
    count = SIZE // 8
    data = "".join(["kofferlift 1\n", *(f"@{number:05X}:\n" for number in range(count))])
    assert len(read_record(data).tags) == count
    assert peak(data) < 220 * count


@pytest.mark.parametrize(
    ("module", "limit", "unit", "noun"),
    [(_moves, "MAX_MOVES", "1.\n", "turn numbers"), (_sheet, "MAX_QUOTED_ROWS", '""\n', "rows")],
)
def test_what_is_slow_to_skip_has_a_limit(module, limit, unit, noun, monkeypatch):
    monkeypatch.setattr(module, limit, 5)
    assert read_record("kofferlift 1\n" + unit * 5).moves == ()
    with pytest.raises(ParseError, match=f"^line 7: .* the limit is 5 {noun}"):
        read_record("kofferlift 1\n" + unit * 6)
