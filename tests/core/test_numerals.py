"""Typed numbers and lists of floors read alike in records, flags and game strings."""

import pytest

from kofferlift import InvalidRulesError, ParseError
from kofferlift._support.numerals import read_number, read_numbers
from tests.support import refusal


@pytest.mark.parametrize(
    "text", ["3,6,9", " 3, 6;9 ", "3 6\t9", "[3;6;9]", "(3, 6, 9,)", "{3 6 +9}"]
)
def test_a_list_may_have_any_separators_and_brackets(text):
    assert read_numbers(text, "floors") == [3, 6, 9]


@pytest.mark.parametrize("text", ["", "none", "None", "[]"])
def test_a_list_may_be_empty(text):
    assert read_numbers(text, "floors") == []


@pytest.mark.parametrize("text", ["", "three", "3.0", "1_0", "3 4"])
def test_anything_else_is_no_number(text):
    with refusal(ParseError, f"players: expected a whole number, not {text!r}"):
        read_number(text, "players")


def test_a_list_has_a_limit():
    assert read_numbers("-1," * 1000, "floors") == [-1] * 1000
    with refusal(InvalidRulesError, "floors: has more than 1000 items"):
        read_numbers("1," * 1001, "floors", InvalidRulesError)
