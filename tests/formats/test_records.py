import copy
import pickle
import random

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from kofferlift import (
    IllegalMoveError,
    KofferliftError,
    ParseError,
    Rules,
    new_game,
    position,
    testing,
)
from kofferlift.formats import Record, read_record, to_json, write_record
from kofferlift.formats._record import reader
from tests.formats.support import SAVES, damaged
from tests.support import RED, THREE, moves, play, random_game

MOVES = "roll 3, ride 3, load red, again, roll suitcase, roll 2, ride 2, load blue"
START = new_game(Rules(players=2, bonus_floors=(3, 8), must_take_own=True), first=RED)
RECORD = Record(START, moves(MOVES), {"event": "Küche #2: 5 €", "red": "Jörg"})
TEXT = """\
kofferlift 1
players: 2
bonus_floors: 3, 8
tips_to_win: 5
must_take_own: true
auto_express: false
return_surplus: false
spread_restock: false
first: red
@event: Küche #2: 5 €
@red: Jörg

roll 3, ride 3, load red, again, roll suitcase
roll 2, ride 2, load blue
"""
STALLING = moves("roll suitcase, again")


def test_a_record_is_written_one_turn_a_line():
    assert write_record(RECORD) == TEXT
    assert RECORD.end == play(START, MOVES)


@given(testing.valid_states(testing.rules(tips_to_win=1)), st.integers())
@settings(max_examples=50)
def test_a_game_from_any_state_round_trips(start, seed):
    record = Record(start, [move for _, move, _ in random_game(start, seed)])
    assert read_record(write_record(record)) == record
    assert record.end.is_over


@given(testing.rules())
def test_any_options_round_trip_as_header_lines(rules):
    text = write_record(Record(new_game(rules, first=RED)))
    assert "start:" not in text
    assert read_record(text).start == new_game(rules, first=RED)


def test_missing_header_lines_mean_the_defaults():
    assert read_record("kofferlift 1") == Record(new_game())


@pytest.mark.parametrize("save", SAVES.values(), ids=SAVES)
def test_it_reads_as_people_save_it(save):
    assert read_record(save(TEXT)) == RECORD


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("kofferlift 1", "\n  \n# A game.\nKofferlift\t1  # version"),
        ("players: 2", "PLAYERS\xa0:\t2"),
        ("3, 8", "8 3"),
        ("3, 8", "3,8,"),
        ("3, 8", "[3; 8]"),
        ("true", "Yes"),
        ("false", "NO"),
        ("first: red", "First:Red"),
        ("must_take_own", "must take own"),
        ("@red: Jörg", "  @RED :\tJörg\xa0"),
        ("roll 3, ride 3,", "ROLL\xa03;Ride\t3\n\n"),
        ("load blue", "load blue, # roll 1"),
        ("load blue", "load\u202fblue;\u200b"),
    ],
)
def test_it_reads_as_people_type_it(clean, typed):
    assert clean in TEXT
    assert read_record(TEXT.replace(clean, typed)) == RECORD


def test_a_line_added_in_windows_1252_does_not_garble_the_others():
    tags = read_record(TEXT.encode() + "@blue: Zoë\n".encode("cp1252")).tags
    assert (tags["red"], tags["blue"]) == ("Jörg", "Zoë")


@pytest.mark.parametrize(
    ("clean", "typed", "line", "cause"),
    [
        ("kofferlift 1\n", "", 1, "a record begins 'kofferlift 1', not 'players: 2'"),
        ("kofferlift 1", "kofferlift 2", 1, "unknown version 2; upgrade kofferlift"),
        ("players", "palyers", 2, "unknown option 'palyers'; did you mean 'players'?"),
        ("players: 2", "players 2", 2, "with a colon, as 'players: ...'"),
        ("players: 2", "players: two", 2, "players: expected a whole number, not 'two'"),
        ("3, 8", "3, 11", 3, "bonus_floors: must be 1 to 10, not 11"),
        ("true", "ture", 5, "did you mean 'true'?"),
        ("first: red", "first: green", 9, "green has no seat in a game of 2 players"),
        ("first: red", "players: 3", 9, "players is given twice"),
        ("first: red", f"start: {to_json(START)}", 9, "either start, which holds the options"),
        ("@red: Jörg", "@red Jörg", 11, "as '@name: value'"),
        ("@red: Jörg", "@Event: again", 11, "the tag 'Event' is given twice"),
        ("@red: Jörg", "@red: \x1b[2J", 11, "must be one line of text, not '\\x1b'"),
        ("load red", "laod red", 13, "unknown word 'laod'; did you mean 'load'?"),
        ("load red", "load rde", 13, "unknown colour 'rde'; did you mean 'red'?"),
        ("roll 2, ride", "roll, ride", 14, "write it as 'roll FACE'"),
        ("load blue", "load red", 14, "so blue may not load red (LOAD-1)"),
        ("load blue", "load blue\nplayers: 2", 15, "players must come before the first move"),
        ("load blue", "load blue\nkofferlift 1", 15, "a second game begins here"),
        ("load blue", "load blue\n\x1a\nroll 1", 15, "is not a move"),
        ("load blue", "load blue\n\0", 15, "is not a move"),
    ],
)
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_a_fault_gets_its_line_and_cause(clean, typed, line, cause, end):
    with pytest.raises(ParseError, match=f"^line {line}: ") as caught:
        read_record(TEXT.replace(clean, typed).replace("\n", end))
    assert caught.value.line == line
    assert cause in str(caught.value)


def test_a_fault_in_the_start_state_has_the_line_of_the_record():
    text = f"kofferlift 1\n\nstart: {to_json(position(THREE, lift=4))}"
    assert read_record(text).start == position(THREE, lift=4)
    with pytest.raises(ParseError, match=r"^line 3: not valid JSON: the text ends too early"):
        read_record(text[:-1])


def test_a_move_after_the_end_is_a_fault():
    start = position(THREE, lift=1, cargo="R", delivered={RED: 4}, tips={RED: 4})
    with pytest.raises(ParseError, match=r"^line 4: .*the game is over"):
        read_record(f"kofferlift 1\nstart: {to_json(start)}\nroll suitcase\nroll 1")


AWKWARD = st.text(st.sampled_from("@#:,; \t\n\r\x0b\x85\u2028\ufeff\x1aaAİß") | st.characters())


@given(st.dictionaries(AWKWARD | st.sampled_from(["players", "blue", "Red"]), AWKWARD, max_size=2))
@settings(max_examples=5 * settings().max_examples)
@example({"note": "x\nroll 1"})
@example({"players": "3", "start": "# roll 1, ride 1"})
def test_tags_survive_or_are_refused_and_never_become_moves_or_options(tags):
    try:
        record = Record(START, (), tags)
    except KofferliftError:
        return
    again = read_record(write_record(record).encode())
    assert (again.start, again.moves, dict(again.tags)) == (START, (), tags)


def test_a_record_is_a_value_whose_tags_cannot_be_changed():
    assert {pickle.loads(pickle.dumps(RECORD)), copy.deepcopy(RECORD)} == {RECORD}
    assert RECORD.tags["EVENT"] == RECORD.tags["event"]
    with pytest.raises(TypeError):
        RECORD.tags["red"] = "Ann"


def test_a_record_holds_only_legal_moves():
    with pytest.raises(IllegalMoveError) as caught:
        Record(START, moves("roll 3, ride 4"))
    assert caught.value.__notes__ == ["This is move 2 of the record."]


def test_the_longest_record_round_trips_and_a_longer_one_is_not_written():
    longest = Record(new_game(), STALLING * 125_000)
    assert read_record(write_record(longest)) == longest
    with pytest.raises(KofferliftError, match="more than 250,000 moves"):
        write_record(Record(new_game(), STALLING * 125_001))


@pytest.mark.parametrize(
    ("body", "limit"),
    [("pass," * 250_001, "250,000 moves"), (" " * 2**23, "8,388,608 bytes")],
    ids=[0, 1],
)
def test_input_past_a_limit_is_refused_before_any_move_is_played(body, limit, monkeypatch):
    monkeypatch.setattr(reader, "apply", pytest.fail)
    with pytest.raises(ParseError, match=f"the limit is {limit}"):
        read_record(f"kofferlift 1\n{body}")


@pytest.mark.parametrize(
    "text", [TEXT, write_record(Record(position(THREE, lift=4), moves("roll 1")))], ids=[0, 1]
)
def test_fuzzing_gives_only_records_and_parse_errors_with_a_line(text):
    rng, read = random.Random(3), 0
    for _ in range(3000):
        try:
            record = read_record(damaged(text, rng))
        except ParseError as error:
            assert str(error).startswith(f"line {error.line}: ")
            assert str(error).isprintable()
        else:
            assert read_record(write_record(record)) == record
            read += 1
    assert 0 < read < 3000


def test_changed_tags_keep_their_places_and_leave_the_old_ones_alone():
    tags = Record(START, (), {"Event": "Cup", "site": "Home", "red": "Bo"}).tags
    changed = tags.changed({"blue": "Ann", "SITE": None, "event": "Final", "absent": None})
    assert list(changed.items()) == [("event", "Final"), ("red", "Bo"), ("blue", "Ann")]
    assert list(tags) == ["Event", "site", "red"]
    with pytest.raises(KofferliftError, match="one line"):
        tags.changed({"a": "b\nc"})
