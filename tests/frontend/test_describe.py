import attrs
import pytest
from hypothesis import given

from kofferlift import (
    IllegalMoveError,
    KofferliftError,
    Pass,
    Player,
    Rules,
    legal_moves,
    plans,
    position,
    testing,
)
from kofferlift.formats import from_dict
from kofferlift.frontend import Match, describe, events, phrases, render_text
from kofferlift.frontend._words import sentences as _sentences
from kofferlift.frontend._words.language import LANGUAGES
from tests.support import BLUE, RED, THREE, moves
from tools.spec.vectors import stored

HOSTILE = "\x1b[2J{level}\u202e%s\n<b>\x9b\0"
GO_TO = "in src/kofferlift/frontend/_words/english.py and german.py"


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_state_move_and_event_of_the_vectors_has_a_sentence(lang):
    for vector in stored("legal") + stored("illegal"):
        state = from_dict(vector["state"])
        things = [state, *legal_moves(state)]
        things += [event for move in legal_moves(state) for event in events(state, move)]
        for thing in things:
            sentence = describe(thing, state=state, lang=lang)
            assert sentence[0].isupper()
            assert sentence.endswith(".")
            assert "None" not in sentence


@given(testing.valid_states())
def test_different_choices_read_differently(state):
    for lang in LANGUAGES:
        sentences = {describe(move, state=state, lang=lang) for move in legal_moves(state)}
        assert len(sentences) == len(legal_moves(state))
    assert len({describe(plan, state=state) for plan in plans(state)}) == len(plans(state))


@given(testing.valid_states())
def test_a_status_says_may_exactly_where_a_pass_is_legal(state):
    assert (" may " in describe(state)) == (Pass() in legal_moves(state)), (
        f"add a phrase {GO_TO}, and choose it in sentences.py"
    )


@pytest.mark.parametrize(
    ("legal", "sentence"),
    [
        ("swap red blue", "Blue must swap a suitcase in the lift for one on floor 4."),
        (
            "swap red blue, pass",
            "Blue may swap a suitcase in the lift for one on floor 4, or pass.",
        ),
        (
            "load blue, load red",
            "Blue must choose: Load Blue's suitcase / Load Red's suitcase.",
        ),
        ("express", "Blue must choose: Express ride."),
    ],
)
def test_a_status_follows_the_legal_moves_where_an_option_changes_them(
    monkeypatch, legal, sentence
):
    monkeypatch.setattr(_sentences, "legal_moves", lambda state: moves(legal))
    assert describe(position(THREE, lift=4, cargo="BRR", phase="load")) == sentence


def test_a_plan_is_told_move_by_move():
    state = position(THREE, pips=3)
    assert describe(plans(state)[0], state=state, names={BLUE: "Ann"}) == (
        "Ann takes the lift to floor 3. Ann loads one of their own suitcases. "
        "Ann takes another roll."
    )
    with pytest.raises(TypeError, match="pass the state before 'ride 3, load blue, again'"):
        describe(plans(state)[0])
    with pytest.raises(IllegalMoveError):
        describe(plans(state)[0], state=position(THREE, pips=2))


def test_a_match_goes_by_its_own_names_unless_others_are_given():
    match = Match(position(THREE), tags={"blue": "Ann"})
    assert describe(match) == describe(match, names={RED: "Bo"}) == "Ann must roll the die."
    assert describe(match, names={BLUE: "Cy"}) == "Cy must roll the die."
    assert describe(match.game) == "Blue must roll the die."


@pytest.mark.parametrize(
    ("reason", "winner", "lang", "sentence"),
    [
        ("resigned", RED, "en", "The match ended by resignation. Bo wins."),
        ("timeout", None, "en", "The match ended because time ran out."),
        ("abandoned", None, "de", "Die Partie wurde abgebrochen."),
        ("other", None, "en", "The match was stopped: “other”."),
        ("{tea} time", BLUE, "de", "Die Partie wurde beendet: „{tea} time“. Blau hat gewonnen."),
    ],
)
def test_a_stop_is_translated_or_quoted(reason, winner, lang, sentence):
    match = Match(position(THREE), tags={"red": "Bo"}).stop(reason, winner=winner)
    assert describe(match, lang=lang) == sentence


def other_value(rules, field):
    value = getattr(rules, field.name)
    if isinstance(value, bool):
        return not value
    first, second, *_ = field.metadata["range"]
    if isinstance(value, tuple):
        return set(value) ^ {first}
    return second if value == first else first


@pytest.mark.parametrize("field", attrs.fields(Rules), ids=lambda field: field.name)
def test_every_option_has_a_name(field):
    for lang in LANGUAGES:
        assert f"option.{field.name}" in phrases(lang), f"add 'option.{field.name}' {GO_TO}"


@given(testing.rules())
def test_how_to_play_tells_of_every_option_whatever_the_others_are(rules):
    for lang in LANGUAGES:
        text = describe(rules, lang=lang)
        for field in attrs.fields(Rules):
            other = attrs.evolve(rules, **{field.name: other_value(rules, field)})
            assert describe(other, lang=lang) != text, (
                f"describe(rules) is silent on {field.name}: {GO_TO}, reword the topic that it "
                f"changes as 'rules.TOPIC.{field.name}', or use {{{field.name}}} in it. If "
                "another option has that topic, split it in sentences.py"
            )


def test_how_to_play_has_the_goal_the_die_loading_and_tips_with_the_numbers_of_this_game():
    rules = Rules(players=2, tips_to_win=17, bonus_floors=(2, 7, 8))
    goal, setup, die, loading, alike, tips = describe(rules, names={BLUE: "Ann"}).split("\n\n")
    for paragraph, facts in [
        (goal, ["every 5 suitcases earn", "17 tips wins"]),
        (setup, ["10 suitcases", "holds 3", "Ann and Red"]),
        (die, ["1 to 5", "past floor 10", "An empty lift stays"]),
        (loading, ["you may load it", "you must load one of those", "must swap"]),
        (alike, ["you may take the express ride", "floor 2, 7 or 8"]),
        (tips, ["to its owner", "For 5 delivered", "a floor holds 4"]),
    ]:
        assert [fact for fact in facts if fact not in paragraph] == []


@pytest.mark.parametrize(
    ("options", "said", "unsaid"),
    [
        ({"tips_to_win": 1}, "The first to get a tip wins.", "1 tips"),
        ({"bonus_floors": ()}, "No floor offers another roll.", "After a stop at floor"),
        ({"must_take_own": True}, "you must load it", "load nothing"),
        ({"must_take_own": True}, "must take your own", "of the same colour"),
        ({"auto_express": True}, "it goes straight to the reception", "express ride"),
        ({"return_surplus": True}, "all that you have delivered", "those 5"),
        ({"spread_restock": True}, "without your colour", "on any floors"),
    ],
)
def test_an_option_replaces_the_sentence_that_it_makes_false(options, said, unsaid):
    text, usual = describe(Rules(**options)), describe(Rules())
    assert (said in text, unsaid in text, said in usual) == (True, False, False)


@pytest.mark.parametrize(
    ("state", "sentence"),
    [
        (position(THREE, floors={4: "B"}, lift=4, phase="load"), "Blue loads nothing."),
        (position(THREE, lift=4, cargo="BBB", phase="express"), "Blue declines the express ride."),
        (position(THREE, phase="bonus"), "Blue ends the turn."),
    ],
)
def test_a_pass_says_what_is_declined(state, sentence):
    assert describe(Pass(), state=state) == sentence


def test_sentences_name_who_must_act_or_has_won_and_not_whose_turn_it_is():
    names = {RED: "Ann", "blue": "Bo"}
    restocking = position(THREE, turn=BLUE, returning={RED: 2}, phase="restock")
    assert describe(restocking, names=names) == "Ann must put 2 suitcases back on the floors."
    assert describe(*moves("place 10"), state=restocking, names=names).startswith("Ann ")
    over = position(THREE, turn=BLUE, tips={RED: 5}, delivered={RED: 5}, phase="over")
    assert describe(over, names=names, lang="de") == "Ann hat gewonnen."


def test_a_name_stays_text_in_a_terminal():
    state = position(THREE)
    assert describe(state, names={BLUE: HOSTILE}) == "[2J{level}%s <b> must roll the die."
    assert all(line.isprintable() for line in render_text(state, names={BLUE: HOSTILE}).split("\n"))


def test_wrong_arguments_say_what_to_do():
    with pytest.raises(TypeError, match="pass the state before 'pass' as state="):
        describe(Pass())
    with pytest.raises(IllegalMoveError):
        describe(Pass(), state=position(THREE))
    with pytest.raises(KofferliftError, match="lang: must be 'en' or 'de', not 'fr'"):
        describe(position(THREE), lang="fr")
    with pytest.raises(TypeError, match="names: expected a mapping"):
        describe(position(THREE), names=["Ann"])
    with pytest.raises(KofferliftError, match="move: can only be given when you describe a"):
        describe(position(THREE), move=Pass())
    with pytest.raises(TypeError, match="thing: expected a State, "):
        describe("pass")


def test_a_seat_is_called_by_its_clean_name_or_else_its_colour():
    names = {"blue": "Anne\xa0Marie\x1b", "red": "\N{ZERO WIDTH SPACE}"}
    called = [describe(seat, lang="de", names=names) for seat in Player]
    assert called == ["Anne Marie", "Rot", "Gelb", "Grün"]
