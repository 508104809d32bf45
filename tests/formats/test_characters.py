"""What each place does with each kind of character in users' text."""

import pytest

from kofferlift._support import characters


@pytest.mark.parametrize(
    ("character", "fits_a_tag", "comment", "phrase", "name", "terminal"),
    [
        ("é", True, "é", "é", "é", "é"),
        ("\t", True, " ", " ", " ", r"\t"),
        ("\n", False, "\n", "\n", " ", "\n"),
        ("\x1b", False, " ", " ", "", r"\x1b"),
        ("\x9b", False, " ", " ", "", r"\x9b"),
        ("\u2028", False, "\u2028", "\u2028", " ", "\u2028"),
        ("\ud800", False, " ", " ", "", "\ud800"),
        ("\uffff", True, "\uffff", " ", "", "\uffff"),
        ("\u202e", True, "\u202e", "\u202e", "", r"\u202e"),
        ("\u2068", True, "\u2068", "\u2068", "", ""),
        ("\u200d", True, "\u200d", "\u200d", "\u200d", "\u200d"),
    ],
    ids=range(11),
)
def test_each_purpose_has_its_own_rule(character, fits_a_tag, comment, phrase, name, terminal):
    text = f"a{character}b"
    assert characters.unsafe_in_tag(text) == (None if fits_a_tag else character)
    assert characters.safe_for_comment(text * 2000) == f"a{comment}b" * 2000
    assert characters.safe_for_phrase(text) == f"a{phrase}b"
    assert characters.safe_for_name(text) == f"a{name}b"
    assert characters.safe_for_terminal(text) == f"a{terminal}b"
