"""Sentences that address the reader, name who stopped a match, and tell equal names apart."""

import pytest
from hypothesis import given

from kofferlift import KofferliftError, Player, Roll, Rules, legal_moves, position, testing
from kofferlift.frontend import Game, Language, Match, describe, label, narrate, phrases
from tests.support import BLUE, RED, THREE

START = position(THREE)
OWN_THERE = position(THREE, floors={4: "BR"}, lift=4, phase="load")
RED_THERE = position(THREE, floors={4: "R"}, lift=4, phase="load")
SWAPPING = position(THREE, floors={4: "BR"}, lift=4, cargo="BRR", phase="load")
RED_HAS_WON = position(THREE, tips={RED: 5}, delivered={RED: 5}, phase="over")


@pytest.mark.parametrize(
    ("state", "you", "lang", "status"),
    [
        (START, BLUE, "en", "You must roll the die."),
        (START, "blue", "de", "Du musst würfeln."),
        (START, 1, "en", "Blue must roll the die."),
        (OWN_THERE, BLUE, "en", "You may load one of your suitcases on floor 4, or pass."),
        (OWN_THERE, RED, "en", "Blue may load one of their own suitcases on floor 4, or pass."),
        (RED_THERE, BLUE, "en", "You must load one of Red's suitcases on floor 4."),
        (RED_THERE, RED, "en", "Blue must load one of your suitcases on floor 4."),
        (RED_THERE, RED, "de", "Blau muss in der 4. Etage einen deiner Koffer einladen."),
        (position(THREE, returning={RED: 2}), RED, "en", "You must put 2 suitcases back on the"),
        (RED_HAS_WON, RED, "en", "You win."),
        (RED_HAS_WON, BLUE, "en", "Red wins."),
    ],
)
def test_the_status_addresses_the_reader(state, you, lang, status):
    for thing in (state, Game(state), Match(state)):
        assert describe(thing, you=you, lang=lang).startswith(status)


@given(testing.valid_states())
def test_the_reader_is_never_named_and_is_the_subject_only_when_it_is_their_move(state):
    subject = state.winner if state.is_over else state.to_move
    for seat in state.rules.seats:
        for lang, you in (("en", "You "), ("de", "Du ")):
            status = describe(state, you=seat, lang=lang, names={seat: "Zoe"})
            assert "Zoe" not in status
            assert status.startswith(you) == (seat is subject)


def test_the_reader_must_have_a_seat_and_is_ignored_for_other_things():
    with pytest.raises(KofferliftError, match="green has no seat") as caught:
        describe(START, you="green")
    assert caught.value.field == "you"
    assert describe(Roll(3), state=START, you=BLUE) == "Blue rolls a 3."
    assert describe(BLUE, you=BLUE) == "Blue"
    assert describe(Rules(), you=BLUE) == describe(Rules())


@pytest.mark.parametrize(
    ("reason", "winner", "you", "lang", "status"),
    [
        ("resigned", BLUE, None, "en", "Bo resigned. Blue wins."),
        ("resigned", BLUE, BLUE, "en", "Bo resigned. You win."),
        ("resigned", BLUE, RED, "de", "Du hast aufgegeben. Blau hat gewonnen."),
        ("timeout", None, None, "en", "Bo ran out of time."),
        ("abandoned", None, RED, "en", "You left the match."),
        ("tea", None, BLUE, "en", "Bo stopped the match: “tea”."),
    ],
)
def test_a_stop_names_the_seat_that_caused_it(reason, winner, you, lang, status):
    match = Match(START, tags={"red": "Bo"}).stop(reason, winner=winner, by=RED)
    assert describe(match, you=you, lang=lang) == status


def test_a_language_without_the_newer_forms_keeps_its_own_older_ones():
    newer = ("you.", "stop_by.", "seat.with_colour", "interpret.")
    older = Language("xx", {k: v for k, v in phrases("de").items() if not k.startswith(newer)})
    stopped = Match(START).stop("resigned", winner=BLUE, by=RED)
    for thing in (START, OWN_THERE, RED_THERE, RED_HAS_WON):
        for you in (BLUE, RED):
            assert describe(thing, lang=older, you=you) == describe(thing, lang="de")
    for you in (None, BLUE, RED):
        assert describe(stopped, lang=older, you=you) == (
            "Die Partie wurde aufgegeben. Blau hat gewonnen."
        )
    assert describe(START, lang=older, names={BLUE: "Al", RED: "Al"}) == "Al (Blau) muss würfeln."


def test_a_language_gets_the_most_exact_form_that_it_has():
    stopped = Match(START).stop("resigned", by=RED)
    french = {"stop.resigned": "Abandon.", "stop_by.resigned": "{player} abandonne."}
    assert describe(stopped, lang=Language("fr", french), you=RED) == "Red abandonne."
    french["you.stop_by.resigned"] = "Tu abandonnes."
    assert describe(stopped, lang=Language("fr", french), you=RED) == "Tu abandonnes."
    assert describe(stopped, lang=Language("fr", {}), you=RED) == "You resigned."


def test_a_sentence_does_not_mix_the_second_and_the_third_person():
    bags = Language("en", {"suitcase.own": "their bag"})
    assert describe(OWN_THERE, lang=bags, you=BLUE).startswith("Blue may load their bag")
    terse = Language("en", {"state.may_load": "{player}: {suitcase}?"})
    assert describe(OWN_THERE, lang=terse, you=BLUE) == "Blue: one of their own suitcases?"


@pytest.mark.parametrize(
    ("names", "lang", "called"),
    [
        (["Alex", "alex"], "en", ["Alex (Blue)", "alex (Red)"]),
        (["Alex", "*Alex*!"], "de", ["Alex (Blau)", "*Alex*! (Rot)"]),
        (["???", "!!!"], "en", ["??? (Blue)", "!!! (Red)"]),
        (["Green", "Bo"], "en", ["Green (Blue)", "Bo"]),
        (["Green", "rote"], "de", ["Green (Blau)", "rote"]),
        (["Red", "Blue"], "en", ["Red (Blue)", "Blue (Red)"]),
        (["Blue", "blue"], "en", ["Blue", "blue (Red)"]),
        (["Al", "Al", "Al (Blue)"], "en", ["Al (Blue)", "Al (Red)", "Al (Blue) (Yellow)"]),
        (["Red's for Red"], "en", ["Red's for Red (Blue)"]),
        (["Ann", "Ann Marie"], "en", ["Ann", "Ann Marie"]),
        (["Grün", "Mr Green"], "en", ["Grün", "Mr Green"]),
        (["🐱", "🐶"], "en", ["🐱", "🐶"]),
    ],
)
def test_a_name_gets_its_colour_only_if_it_could_be_mistaken(names, lang, called):
    by_seat = dict(zip(Player, names, strict=False))
    assert [describe(seat, names=by_seat, lang=lang) for seat in by_seat] == called
    assert describe(Player.GREEN, names=by_seat, lang=lang) == describe(Player.GREEN, lang=lang)


def test_equal_names_are_told_apart_in_labels_and_in_the_log():
    names = {BLUE: "Alex", RED: "Alex"}
    assert len({label(SWAPPING, move, names=names) for move in legal_moves(SWAPPING)}) == 4
    assert narrate(RED_THERE, "load red", names=names) == (
        "Alex (Blue) loads one of Alex (Red)'s suitcases."
    )
