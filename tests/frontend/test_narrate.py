"""Buttons and the log."""

import pytest
from hypothesis import given

from kofferlift import (
    LIFT_SPACES,
    IllegalMoveError,
    KofferliftError,
    ParseError,
    Pass,
    Ride,
    Rules,
    apply,
    legal_moves,
    position,
    testing,
)
from kofferlift.frontend import describe, label, narrate
from kofferlift.frontend._words.language import LANGUAGES
from tests.support import BLUE, RED, THREE

LOADING = position(THREE, lift=4, phase="load")


@pytest.mark.parametrize(
    ("state", "move", "text"),
    [
        (position(THREE), "roll", "Roll the die"),
        (position(THREE, lift=3, pips=4), "ride 7", "Floor 7"),
        (position(THREE, lift=3, pips=4), "ride 0", "Reception"),
        (LOADING, "pass", "Load nothing"),
        (position(THREE, lift=4, cargo="BBB", phase="express"), "pass", "No express ride"),
        (position(THREE, phase="bonus"), "pass", "End turn"),
        (
            position(THREE, lift=4, cargo="BRR", phase="load"),
            "swap red blue",
            "Swap Red's for Blue's",
        ),
    ],
)
def test_labels(state, move, text):
    assert label(state, move) == text


@given(testing.valid_states())
def test_labels_are_short_and_differ(state):
    for lang in LANGUAGES:
        labels = {label(state, move, lang=lang) for move in legal_moves(state)}
        assert len(labels) == len(legal_moves(state))
        assert [text for text in labels if len(text) > 28] == []


def test_labels_and_the_log_use_names():
    assert label(LOADING, "load blue", names={BLUE: "Ann"}) == "Load Ann's suitcase"
    full, names = position(THREE, lift=4, cargo="BRR", phase="load"), {"blue": "Ann", "red": "Bo"}
    assert label(full, "swap red blue", names=names, lang="de") == "Koffer: Bo raus, Ann rein"
    assert narrate(LOADING, Pass(), names={BLUE: "Ann"}, lang="de") == "Ann lädt nichts ein."


@pytest.mark.parametrize("function", [label, narrate])
def test_only_what_can_be_played_has_words(function):
    with pytest.raises(IllegalMoveError):
        function(LOADING, Ride(3))
    with pytest.raises(ParseError):
        function(LOADING, "fly")
    with pytest.raises(KofferliftError, match="roll"):
        function(LOADING, "roll")
    with pytest.raises(TypeError, match="move: expected a Move"):
        function(LOADING, None)
    with pytest.raises(TypeError, match="state: expected a State"):
        function(None, "roll 1")


@pytest.mark.parametrize(
    ("state", "move", "outcome"),
    [
        (position(THREE, pips=2), "ride 2", ""),
        (position(THREE), "roll 2", ""),
        (position(THREE, pips=3), "ride 3", " That is a bonus floor."),
        (position(THREE, floors={2: ""}, pips=2), "ride 2", " No suitcase is waiting there."),
        (
            position(THREE, lift=1, cargo="RRR", pips=2),
            "ride 3",
            " That is a bonus floor."
            " The lift is full of one colour, so nothing is loaded or swapped.",
        ),
        (position(THREE, lift=4), "roll suitcase", " The lift is empty, so it stays where it is."),
        (position(THREE, lift=1, pips=2), "ride 0", " It is empty, so nothing is delivered."),
        (
            position(THREE, lift=4, cargo="BRR"),
            "roll suitcase",
            " The lift goes down to the reception. Suitcases delivered: 1 for Blue and 2 for Red.",
        ),
        (
            position(Rules.reviewed(3), lift=4, cargo="BB", phase="load"),
            "load blue",
            " The lift is now full of one colour, so it goes straight to the reception."
            " Suitcases delivered: 3 for Blue.",
        ),
        (
            position(THREE, lift=4, cargo="BBB", delivered={BLUE: 3}, phase="express"),
            "express",
            " Suitcases delivered: 3 for Blue. Blue gets a tip. That makes 1 of 5."
            " Blue has 5 suitcases to put back.",
        ),
        (
            position(THREE, lift=1, cargo="BRY", delivered=(4, 4, 4), tips={RED: 4}, pips=1),
            "ride 0",
            " Suitcases delivered: 1 for Blue, 1 for Red and 1 for Yellow."
            " Blue gets a tip. That makes 1 of 5. Red gets a tip. That makes 5 of 5."
            " Red wins the game. The game is over before Yellow can get a tip.",
        ),
    ],
)
def test_the_log_tells_what_came_of_a_move_and_why_something_did_not(state, move, outcome):
    (played,) = (legal for legal in legal_moves(state) if str(legal) == move)
    assert narrate(state, played) == describe(played, state=state) + outcome


@given(testing.valid_states())
def test_every_reason_that_the_log_gives_is_true(state):
    for move in legal_moves(state):
        story, after = narrate(state, move), apply(state, move)
        stop = getattr(move, "to", 0)
        filled = after.cargo or state.cargo  # Under auto_express the lift is already empty again.
        truths = {
            "That is a bonus floor": stop in state.rules.bonus_floors,
            "No suitcase is waiting": not state.floors[stop],
            "so nothing is loaded": (len(filled), len(set(filled))) == (LIFT_SPACES, 1),
            "is now full of one colour": "delivered: 3 for" in story,
            "is empty": not state.cargo,
            "wins the game": after.is_over,
        }
        assert [said for said, holds in truths.items() if said in story and not holds] == [], (
            "give the right reason in src/kofferlift/frontend/_narrate.py"
        )
