import copy
import pickle
import textwrap

import attrs
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from kofferlift import KofferliftError, new_game
from kofferlift.formats import Record, read_record, write_record
from tests.support import BLUE, TWO, moves

START = new_game(TWO)
MOVES = moves("roll 2, ride 2, load blue, roll 1, ride 1")
HEAD = "kofferlift 1\nplayers: 2\n"


def body(comments):
    return write_record(Record(START, MOVES, comments=comments)).partition("\n\n")[2].splitlines()


def test_a_comment_belongs_to_the_number_of_moves_before_it():
    text = """\
        # Found in a drawer.
        kofferlift 1
        players: 2  # Only two.
        @event: Final #3
        roll 2, ride # In mid-move.
        2, load blue #Aboard.
        #
        #   Indented.
        roll 1
    """
    assert read_record(text).comments == {
        0: "Found in a drawer.\nOnly two.",
        1: "In mid-move.",
        3: "Aboard.\n\nIndented.",
    }


def test_comments_are_written_on_lines_of_their_own():
    assert body({5: "Last.", 0: "One,\n\ntwo.", 1: "+1"}) == [
        "# One,",
        "#",
        "# two.",
        "roll 2",
        "# +1",
        "ride 2, load blue",
        "roll 1, ride 1",
        "# Last.",
    ]


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("x" * 61 + " pass", ["# " + "x" * 61 + " pass"]),
        ("x" * 62 + " pass", ["# " + "x" * 62, "#+ pass"]),
        ("x" * 66 + " pass", ["# " + "x" * 66, "#+ pass"]),
        ("a " + "x" * 59 + "  pass", ["# a", "#+ " + "x" * 59 + "  pass"]),
        ("a " + "x" * 132, ["# a", "#+ " + "x" * 65, "#- " + "x" * 65, "#- xx"]),
        ("x" * 66 + "  y", ["# " + "x" * 66, "#+", "#+ y"]),
        ("桜" * 30, ["# " + "桜" * 22, "#- " + "桜" * 8]),
    ],
)
def test_a_long_line_is_broken_at_single_spaces_and_a_long_word_is_cut(text, lines):
    assert body({0: text})[:-2] == lines


@pytest.mark.parametrize(
    ("lines", "text"),
    [
        ("# a\n#+ b\n#- c\n# d", "a bc\nd"),
        ("# a\n#+\tb\n\n#- c", "a bc"),
        ("# a\n#+\n#+ b\n#-", "a  b"),
        ("# a\n#+\xa0b", "a b"),
        ("#+1", "+1"),
        ("# Title\n#-----", "Title\n-----"),
    ],
)
def test_a_line_goes_on_with_the_comment_before_it(lines, text):
    assert read_record(HEAD + lines).comments == {0: text}


@pytest.mark.parametrize("signed", ["-10 for style", "+1", "+/- equal", "-> floor 3", "++", "-x"])
@pytest.mark.parametrize("layout", ["# Hm.\n#{}", "roll 2 # Hm.\n#{}", "# Hm.\nplayers: 3 #{}"])
def test_a_sign_before_text_is_part_of_the_comment(layout, signed):
    record = read_record("kofferlift 1\n" + layout.format(signed))
    assert list(record.comments.values()) == [f"Hm.\n{signed}"]
    assert read_record(write_record(record)).comments == record.comments


def test_a_record_keeps_of_a_comment_what_can_be_written():
    given = {0: " a\tb\x1b[2J \r\n c\ud800\n", 1: " \n ", 5: "Last.", 6: "Too late."}
    assert Record(START, MOVES, comments=given).comments == {0: "a b [2J\nc", 5: "Last."}


@pytest.mark.parametrize(
    ("comments", "kind"),
    [({-1: "a"}, KofferliftError), ({"1": "a"}, TypeError), ({1: 1}, TypeError), ("a", TypeError)],
)
def test_other_comments_are_refused(comments, kind):
    with pytest.raises(kind, match=r"^comments: "):
        Record(START, MOVES, comments=comments)


def test_comments_are_kept_by_copies_but_are_no_part_of_the_value():
    record = Record(START, MOVES, comments={1: "a", 5: "b"})
    assert {record} == {Record(START, MOVES)}
    for twin in (pickle.loads(pickle.dumps(record)), copy.copy(record)):
        assert twin.comments == {1: "a", 5: "b"}
    assert attrs.evolve(record, moves=MOVES[:4]).comments == {1: "a"}
    with pytest.raises(TypeError):
        record.comments[2] = "c"


def test_names_are_of_the_seats_in_play_that_have_one():
    assert Record(START, tags={"blue": "Ann", "red": "", "green": "Gus"}).names == {BLUE: "Ann"}


PIECES = [" ", " ", "\n", "\r", "\xa0", "#", "+", "-", ",", '"', "```", "桜", "x" * 30, " " * 40]
WORDS = ["roll 3", "pass", "@blue: Eve", "players: 3", "kofferlift 1,,"]
TEXTS = st.lists(st.sampled_from(PIECES + WORDS) | st.characters(), max_size=40).map("".join)


@given(st.dictionaries(st.integers(0, len(MOVES)), TEXTS, max_size=2))
@settings(max_examples=2 * settings().max_examples)
@example({0: "a" + "\xa0" * 99 + "b" + " " * 200 + "c", 3: "roll 1, " * 30})
def test_a_comment_survives_mail_and_never_becomes_anything_else(comments):
    record = Record(START, MOVES, comments=comments)
    text = write_record(record)
    assert max(map(len, text.encode().splitlines())) <= 72
    mailed = "\r\n".join(textwrap.fill(line, 72) for line in text.split("\n"))
    assert read_record(mailed) == record
    assert read_record(text.encode()).comments == record.comments
