import random
import re

import attrs
import pytest
from hypothesis import given, settings

from kofferlift import (
    InvalidRulesError,
    InvalidStateError,
    KofferliftError,
    ParseError,
    Rules,
    State,
    legal_moves,
    new_game,
    position,
    testing,
)
from kofferlift.formats import from_code, to_code
from tests.formats.support import SAVES, damaged

STATE = position(
    Rules(players=2, tips_to_win=12, bonus_floors=(4, 10), must_take_own=True),
    floors={1: "", 2: "BBR", 3: "R", 4: "BR", 5: "RR", 6: "", 7: "B", 8: "BRRR", 9: "", 10: "B"},
    lift=10,
    cargo="BR",
    delivered=(3, 1),
    tips=(11, 0),
    turn="red",
    phase="load",
)
CODE = (
    "k1.bonus_floors-4-10.must_take_own-true.players-2.tips_to_win-12"
    ".0-BBR-R-BR-RR-0-B-BRRR-0-B.10BR.3-1.0-0.11-0.R.load.offered"
)


def test_a_code_spells_the_options_by_name_and_the_floors_from_the_first_up():
    assert to_code(STATE) == CODE
    assert from_code(CODE) == STATE


def test_default_options_are_left_out_so_that_a_new_option_changes_no_code():
    assert to_code(new_game()) == f"k1.{'-'.join(['BRYG'] * 10)}.0{'.0-0-0-0' * 3}.B.roll.none"


@given(testing.valid_states())
def test_any_state_round_trips_with_its_exact_types_and_moves(state):
    code = to_code(state)
    assert re.fullmatch("[A-Za-z0-9._~-]*[A-Za-z0-9]", code)
    read = from_code(code)
    assert type(read) is State
    assert repr(attrs.astuple(read)) == repr(attrs.astuple(state))
    assert legal_moves(read) == legal_moves(state)


@pytest.mark.parametrize("field", attrs.fields(Rules), ids=lambda field: field.name)
def test_every_option_round_trips_at_its_extremes(field):
    numbers = field.metadata.get("range", [False, True])
    values = [(), tuple(numbers)] if type(field.default) is tuple else [numbers[0], numbers[-1]]
    for value in values:
        state = new_game(Rules(**{field.name: value}))
        assert from_code(to_code(state)) == state


def test_the_longest_code_under_the_default_options_has_at_most_100_characters():
    # All 40 suitcases as letters, and the longest words. Nothing else can add a character.
    state = position(lift=9, cargo="GGG", turn="green", phase="express", next_roll="offered")
    emptied = position(floors={1: "", 2: "BRYG"}, returning={"blue": 4}, next_roll="offered")
    assert max(len(to_code(state)), len(to_code(emptied))) <= 100


@given(testing.valid_states())
@settings(max_examples=30)
def test_a_code_cut_at_either_end_is_refused(state):
    code = to_code(state)
    for cut in range(len(code)):
        for rest in (code[:cut], code[cut + 1 :]):
            with pytest.raises(ParseError):
                from_code(rest)


@pytest.mark.parametrize("save", SAVES.values(), ids=SAVES)
def test_it_reads_as_people_save_it(save):
    assert from_code(save(f"{CODE}\n")) == STATE


@pytest.mark.parametrize(
    "text",
    [
        CODE.upper(),
        CODE.lower(),
        f" \t\xa0{CODE}\u200b \n\n",
        f"`{CODE}`",
        f"```text\n{CODE}\n```\n",
        f"```{CODE}```",
        f'"{CODE}",,,',
        f"\u201e{CODE}\u201c.",
        f"{CODE[:80]}\n{CODE[80:]}",
        CODE.replace("BRRR", "RRBR"),
        CODE.replace("k1.", "k1.auto_express-no."),
    ],
)
def test_it_reads_as_people_paste_it(text):
    assert from_code(text) == STATE


@pytest.mark.parametrize(
    "link", ["", "https://example.org/play/?a=b#position=", "a.org/#position="]
)
@pytest.mark.parametrize("marks", ["{}", "<{}>", "({}).", "**{}**", "_`{}`_", "[Look here]({})"])
def test_a_whole_code_is_read_out_of_a_link_and_a_chat_s_marks(link, marks):
    if link or "Look" not in marks:
        assert from_code(marks.format(link + CODE)) == STATE
    for end in range(len(link + CODE)):
        with pytest.raises(ParseError):
            from_code(marks.format((link + CODE)[:end]))


@pytest.mark.parametrize(
    ("right", "wrong", "kind", "cause"),
    [
        ("k1", "k2", ParseError, "unknown version 2; upgrade kofferlift"),
        (CODE, "k2.whatever+comes", ParseError, "unknown version 2; upgrade kofferlift"),
        (CODE, "", ParseError, "a position code begins 'k1.', not ''"),
        (".offered", "", ParseError, "cut short"),
        ("offered", f"offered\n{CODE}", ParseError, "unknown option '0'"),
        ("10BR", "10 BR", ParseError, "cannot hold ' ', as at character 95"),
        ("10BR", "\uff110BR", ParseError, "cannot hold '\uff11'"),
        ("players", "palyers", ParseError, "unknown option 'palyers'; did you mean 'players'?"),
        ("players-2", "players-2.players-2", ParseError, "players is given twice"),
        ("players-2", "players-5", InvalidRulesError, "players: must be 2 to 4, not 5"),
        ("-4-10", "", ParseError, "bonus_floors: a value is missing"),
        ("BBR", "BBX", ParseError, "floors: 'X' is not a colour; expected B, R, Y or G"),
        ("-0-B-", "--B-", ParseError, "floors: an empty floor is written 0"),
        ("-0-B-", "-B-", InvalidStateError, "floors: needs 11 entries"),
        ("BBR", "BBY", InvalidStateError, "yellow has no seat"),
        ("BBR", "BB", InvalidStateError, "red has 7 + 1 + 1 + 0 = 9 suitcases"),
        ("10BR", "BR", ParseError, "lift: expected a level and the cargo"),
        ("11-0", "1_1-0", ParseError, "tips: expected a number for each seat"),
        ("11-0", "12-0", InvalidStateError, "the game would have ended at 12"),
        ("load", "laod", ParseError, "did you mean 'load'?"),
        ("load", "load3", InvalidStateError, "pips: must be absent in phase load"),
        ("offered", "none", InvalidStateError, "next_roll: must be offered"),
        ("BBR", "B" * 4096, ParseError, "the limit is 4,096 bytes"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_fault_gets_its_cause(right, wrong, kind, cause):
    with pytest.raises(kind, match=re.escape(cause)):
        from_code(CODE.replace(right, wrong, 1))


def test_a_wrong_type_is_named():
    with pytest.raises(TypeError, match="text: expected str or bytes"):
        from_code(STATE)
    with pytest.raises(TypeError, match="state: expected a State"):
        to_code(CODE)


def test_fuzzing_gives_only_valid_states_and_our_errors():
    rng, read = random.Random(5), 0
    for _ in range(3000):
        place = rng.randrange(len(CODE))
        mistyped = CODE[:place] + rng.choice("0123BRY.-_~") + CODE[place + rng.randrange(2) :]
        for text in (mistyped, damaged(CODE, rng)):
            try:
                state = from_code(text)
            except KofferliftError as error:
                assert str(error).isprintable()
            else:
                assert attrs.evolve(state) == state == from_code(to_code(state))
                read += 1
    assert 0 < read < 3000
