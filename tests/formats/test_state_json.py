import json
import random
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kofferlift import (
    InvalidRulesError,
    InvalidStateError,
    KofferliftError,
    ParseError,
    Rules,
    new_game,
    parse_move,
    testing,
)
from kofferlift.formats import from_dict, from_json, to_dict, to_json
from tests.formats.support import SAVES, damaged

START = new_game(Rules(players=2))
DATA = {
    "format": "kofferlift-state",
    "version": 1,
    "rules": {
        "players": 2,
        "bonus_floors": [3, 6, 9],
        "tips_to_win": 5,
        "must_take_own": False,
        "auto_express": False,
        "return_surplus": False,
        "spread_restock": False,
    },
    "floors": [[], *[["blue", "red"]] * 10],
    "lift": 0,
    "cargo": [],
    "delivered": [0, 0],
    "returning": [0, 0],
    "tips": [0, 0],
    "turn": "blue",
    "phase": "roll",
    "pips": None,
    "next_roll": "none",
}
TEXT = json.dumps(DATA)


def test_a_state_is_written_as_the_format_says():
    assert to_json(START) == TEXT
    assert to_dict(START) == DATA


@given(testing.valid_states())
def test_any_state_round_trips(state):
    assert from_json(to_json(state)) == from_dict(to_dict(state)) == state


@pytest.mark.parametrize("save", SAVES.values(), ids=SAVES)
def test_it_reads_as_editors_and_shells_save_it(save):
    assert from_json(save(json.dumps(DATA, indent="\t", sort_keys=True) + "\n")) == START


def test_a_missing_option_has_its_default():
    assert from_dict(DATA | {"rules": {"players": 2}}) == START


@pytest.mark.parametrize(
    ("old", "new", "kind", "message"),
    [
        ('"version": 1', '"version": 2', ParseError, "unknown version 2; upgrade kofferlift"),
        ('"version": 1', '"version": true', ParseError, "unknown version True; expected 1"),
        ("kofferlift-state", "chess", ParseError, "format: a state has 'kofferlift-state' here"),
        ('"lift": 0, ', "", ParseError, "state: has no 'lift'"),
        ('"lift"', '"lfit"', ParseError, "state: unknown key 'lfit'; did you mean 'lift'?"),
        ('"lift": 0', '"lift": 0, "lift": 0', ParseError, "the key 'lift' is repeated"),
        ('"auto_express"', '"teleport"', ParseError, "rules: unknown option 'teleport'"),
        ('"lift": 0', '"lift": NaN', ParseError, "not valid JSON: NaN is not a number"),
        ('"lift": 0', '"lift": ' + "9" * 5000, ParseError, "has more than 100 digits"),
        ('"lift": 0', '"lift":\r\n\r\n?', ParseError, "line 3: not valid JSON"),
        ('"lift": 0', '"lift": ' + "[" * 100_000, ParseError, "nested more than 16 levels"),
        ('"players": 2', '"players": 5', InvalidRulesError, "players: must be 2 to 4, not 5"),
        ("false", '"false"', InvalidRulesError, "must_take_own: expected True or False"),
        ('"lift": 0', '"lift": 11', InvalidStateError, "lift: must be at level 0 to 10, not 11"),
        ('"lift": 0', '"lift": 0.0', InvalidStateError, "lift: expected an integer, not 0.0"),
        ('"lift": 0', '"lift": false', InvalidStateError, "lift: expected an integer, not False"),
        ('"turn": "blue"', '"turn": 0', InvalidStateError, "turn: expected a colour's name"),
        ('"cargo": []', '"cargo": {}', InvalidStateError, "cargo: expected a list"),
        ('["blue", "red"]', "[0, 1]", InvalidStateError, "floors[1]: expected a colour's name"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_a_fault_gets_its_cause_and_place(old, new, kind, message):
    with pytest.raises(kind) as caught:
        from_json(TEXT.replace(old, new, 1))
    assert message in str(caught.value)


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"lift": "3"}, "lift"),
        ({"lift": 11}, "lift"),
        ({"cargo": {}}, "cargo"),
        ({"floors": [[], [0]]}, "floors[1]"),
        ({"rules": {"players": "2"}}, "players"),
        ({"rules": []}, "rules"),
        ({"format": "chess"}, "format"),
    ],
)
def test_an_error_that_names_a_field_has_it_as_an_attribute(change, field):
    with pytest.raises(KofferliftError) as caught:
        from_dict(DATA | change)
    assert caught.value.field == field
    assert str(caught.value) == f"{field}: {caught.value.reason}"


def test_every_truncation_is_refused():
    for length in range(len(TEXT)):
        with pytest.raises(ParseError, match="not valid JSON"):
            from_json(TEXT[:length])


def test_the_size_limit_is_one_mebibyte():
    assert from_json(TEXT.ljust(2**20)) == START
    with pytest.raises(ParseError, match="the limit is 1,048,576 bytes"):
        from_json(TEXT.ljust(2**20 + 1))


def test_a_path_instead_of_its_content_gets_advice():
    with pytest.raises(KofferliftError, match="pass a file's content") as caught:
        from_json(Path("game.json"))
    assert isinstance(caught.value, TypeError)
    assert caught.value.field == "text_or_bytes"


def test_fuzzing_gives_only_states_and_our_own_errors():
    rng, outcomes = random.Random(1), set()
    for _ in range(5000):
        try:
            outcomes.add(type(from_json(damaged(TEXT, rng))))
        except KofferliftError as error:
            outcomes.add(type(error))
            assert str(error).isprintable()
    assert outcomes >= {type(START), ParseError, InvalidStateError}


def test_fuzzing_the_notation_gives_only_moves_and_parse_errors():
    rng, read = random.Random(2), 0
    for text in rng.choices(["roll 3", "swap red blue", "place 10", "again"], k=5000):
        try:
            move = parse_move(damaged(text, rng).decode("latin-1"))
        except ParseError:
            continue
        assert parse_move(str(move)) == move
        read += 1
    assert 0 < read < 5000


PLAIN_DATA = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
    max_leaves=5,
)


@given(st.sampled_from([*DATA, *DATA["rules"]]), PLAIN_DATA)
def test_any_value_in_any_field_is_read_as_it_is_or_refused(key, value):
    data = DATA | ({key: value} if key in DATA else {"rules": DATA["rules"] | {key: value}})
    try:
        state = from_dict(data)
    except KofferliftError:
        return
    assert key == "bonus_floors" or json.dumps(to_dict(state)) == json.dumps(data)
