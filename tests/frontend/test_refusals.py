"""A refusal tells what is wrong with this very click, and what to do instead."""

import pytest

from kofferlift import KofferliftError, Rules, Violation, parse_move, position, why_illegal
from kofferlift._core.violations import RULE_OF
from kofferlift.formats import from_dict
from kofferlift.frontend import Match, MatchError, describe, label
from kofferlift.frontend._match import CODES
from kofferlift.frontend._words.language import LANGUAGES
from tests.support import THREE
from tools.spec.vectors import stored

RIDING = position(THREE, lift=8, pips=3)
AT_4 = {"lift": 4, "phase": "load"}
OWN_THERE = position(THREE, floors={4: "BR"}, **AT_4)
OTHERS_THERE = position(THREE, floors={4: "RY"}, **AT_4)
FULL = position(THREE, floors={4: "BR"}, cargo="RRY", **AT_4)
STRICT = Rules(players=3, must_take_own=True, spread_restock=True)
RESTOCKING = position(
    STRICT, floors={1: "BRRY", 2: "B", 3: "R", 4: "Y"}, returning={"blue": 2}, phase="restock"
)


def refusal(state, text, **options):
    move = parse_move(text)
    return describe(why_illegal(state, move), state=state, move=move, **options)


@pytest.mark.parametrize(
    ("state", "move", "reason"),
    [
        (RIDING, "ride 10", "The lift cannot go up to floor 10: a 3 would take it past the top"),
        (RIDING, "ride 11", "The hotel has no floor 11."),
        (RIDING, "ride -1", "The hotel has no floor -1."),
        (RIDING, "ride 8", "The lift is there already"),
        (RIDING, "ride 0", "The reception is 8 floors down, and the die shows only a 3."),
        (RIDING, "ride 6", "The distance to floor 6 is 2, but the die shows a 3."),
        (RIDING, "load red", "Nothing can be loaded right now."),
        (RIDING, "roll 2", "The die cannot be rolled right now."),
        (OWN_THERE, "load red", "Blue may not load one of Red's suitcases while one of their own"),
        (OWN_THERE, "swap yellow red", "The lift still has room, so none of Yellow's"),
        (OTHERS_THERE, "load blue", "None of Blue's suitcases is on floor 4."),
        (OTHERS_THERE, "pass", "Blue may not pass, since only other colours are on floor 4."),
        (FULL, "load red", "The lift is full, so one of Red's suitcases cannot"),
        (FULL, "pass", "Blue may not pass while the lift is full"),
        (FULL, "swap blue red", "None of Blue's suitcases is in the lift."),
        (FULL, "swap red yellow", "None of Yellow's suitcases is on floor 4"),
        (position(STRICT, **AT_4), "pass", "In this game Blue may not pass"),
        (
            position(STRICT, cargo="RRY", **AT_4),
            "swap red yellow",
            "In this game Blue may not take one of Yellow's",
        ),
        (RESTOCKING, "place 0", "Suitcases are not put back at the reception."),
        (RESTOCKING, "place 1", "Floor 1 is full."),
        (RESTOCKING, "place 2", "Floor 2 already has one of Blue's suitcases"),
    ],
)
def test_the_reason_speaks_of_the_move_and_the_status_follows(state, move, reason):
    assert refusal(state, move).startswith(reason)
    assert describe(state) in refusal(state, move)


@pytest.mark.parametrize(
    ("state", "move", "instead"),
    [
        (RIDING, "ride 6", "must take the lift to floor 5."),
        (OWN_THERE, "load red", "may load one of their own suitcases on floor 4, or pass."),
        (OTHERS_THERE, "pass", "suitcases that belong to Red or Yellow."),
        (FULL, "pass", "belongs to Red or Yellow, and in comes one that belongs to Blue or Red."),
        (RESTOCKING, "place 1", "can go on floor 3 or 4."),
    ],
)
def test_it_ends_in_what_can_be_done_instead(state, move, instead):
    assert refusal(state, move).endswith(instead)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_code_has_a_sentence_of_its_own(lang):
    codes = [*RULE_OF, *CODES]
    sentences = {describe(Violation("", code, ""), lang=lang) for code in codes}
    assert len(sentences - {""}) == len(codes), (
        "add 'violation.CODE' in src/kofferlift/frontend/_words/english.py and german.py"
    )


def test_every_illegal_move_of_the_vectors_is_explained_with_whatever_is_known():
    for vector in stored("illegal"):
        state, move = from_dict(vector["state"]), parse_move(vector["move"])
        violation = why_illegal(state, move)
        for lang in LANGUAGES:
            known = [{}, {"state": state}, {"move": move}, {"state": state, "move": move}]
            texts = {describe(violation, lang=lang, **facts) for facts in known}
            assert len(texts) == len(known)
            assert [text for text in texts if "None." in text or not text.endswith(".")] == []


def test_without_its_own_state_the_move_is_named_and_no_fact_is_made_up():
    violation = why_illegal(RIDING, parse_move("ride 6"))
    general = "“Floor 6” was not played. The lift goes exactly as many floors as the die shows."
    assert describe(violation, move="ride 6") == general
    assert describe(violation, move="ride 6", state=FULL).startswith(general)


def test_a_clients_text_may_be_passed_on_as_it_came():
    unreadable = Violation("", "unreadable", "")
    for request in ("<b>", 5, ["roll"]):
        assert describe(unreadable, move=request) == describe(unreadable)
    assert describe(Violation("", "wrong_seat", ""), move="roll").startswith("“Roll the die” was")


def second_click(match, **revision):
    with pytest.raises(MatchError) as caught:
        match.play("blue", "pass", **revision)
    return describe(caught.value.violation, state=match.state, move=caught.value.move)


def test_a_late_click_is_not_named_after_a_button_of_the_next_screen():
    may_end_the_turn = Match(position(THREE, lift=3, phase="load")).play("blue", "pass")
    assert second_click(may_end_the_turn, revision=0).startswith("The game has moved on")
    assert second_click(may_end_the_turn.stop("timeout")).startswith("The match has been stopped")
    red_may_end_it = Match(position(THREE, lift=3, turn="red", phase="bonus"))
    assert second_click(red_may_end_it).startswith("“Pass” was not played.")


@pytest.mark.parametrize("move", ["ride 0", "ride 11", "place 11", "pass"])
def test_after_the_win_no_click_gets_another_reason(move):
    won = position(THREE, phase="over", tips={"blue": 5}, delivered={"blue": 5})
    assert refusal(won, move).endswith(" was not played. The game is over. Blue wins.")


def test_a_stopped_match_asks_nobody_to_move():
    assert "must" not in describe(Violation("", "stopped", ""), state=RIDING)


def test_a_servers_own_code_keeps_its_message():
    assert describe(Violation("", "banned", "Go\naway.\x1b")) == "Go away."


@pytest.mark.parametrize(
    ("lang", "reason"),
    [
        ("en", "An ordinary ride is not possible right now. Blue may take the express"),
        ("de", "Eine normale Fahrt ist gerade nicht möglich. Blau darf per Express"),
    ],
)
def test_a_refused_ride_does_not_deny_the_express_ride_that_is_on_offer(lang, reason):
    match = Match(position(THREE, lift=4, cargo="BBB", phase="express"))
    with pytest.raises(MatchError) as caught:
        match.play("blue", "ride 2")
    told = describe(caught.value.violation, state=match.state, move="ride 2", lang=lang)
    assert told.startswith(reason)


def test_a_roll_in_the_bonus_phase_is_told_which_move_to_play():
    match = Match(position(THREE, lift=3, phase="bonus"))
    with pytest.raises(KofferliftError, match="is called 'again'"):
        label(match.state, "roll")
    with pytest.raises(MatchError, match="'again'") as caught:
        match.play("blue", "roll")
    told = describe(caught.value.violation, state=match.state, move="roll")
    assert told.startswith("To take another roll, first choose “Roll again”.")
