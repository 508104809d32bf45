"""How error messages quote a user's value, and how they keep their field."""

import reprlib
import string

import pytest

from kofferlift import ParseError
from kofferlift._support.checks import wrong_type
from kofferlift._support.errors import converted
from kofferlift._support.text import excerpt, quote

LONGEST_SEED = "9" * 100


@pytest.mark.parametrize("length", [0, 1, 58, 59, 60, 61, 119, 120, 121, 500])
def test_long_text_is_shortened_to_its_two_ends(length):
    text, plain = (string.ascii_letters * 10)[:length], reprlib.Repr()
    plain.maxstring = plain.maxother = 60
    assert quote(text) == plain.repr(text)
    assert quote(text.encode()) == plain.repr(text.encode())


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ('{"seed": "-314", "a": 1', '{"seed": "-***", "a": 1'),
        ('14", "revision": 7', '**", "revision": 7'),
        ('"SEED": "31\n> 4', '"SEED": "**\n> *'),
        ('"314",', '"***",'),
        ("seed 314, revision 7", "seed 314, revision 7"),
    ],
)
def test_only_the_seed_of_a_match_is_hidden(text, shown):
    assert quote(text) == repr(shown)


def test_an_excerpt_hides_a_seed_whose_key_is_outside_it():
    padding = "x" * 400
    assert excerpt(f'{padding}"seed": "{LONGEST_SEED}"x', 507, 510) == '**"'
    assert excerpt(f'x"{LONGEST_SEED}", "revision": 0{padding}', 1, 4) == '"**'


def test_a_converted_error_keeps_its_message_and_its_field():
    error = converted(ParseError, wrong_type("3", "lift", "an integer"))
    assert (type(error), error.field) == (ParseError, "lift")
    assert error.reason == "expected an integer, not '3' (str)"
    plain = converted(ParseError, TypeError("lift: no"))
    assert (str(plain), plain.field) == ("lift: no", None)
