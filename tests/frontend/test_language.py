import copy
import json
import pickle
from collections import UserString
from decimal import Decimal
from string import Formatter
from xml.etree import ElementTree

import pytest

from kofferlift import KofferliftError, Rules, legal_moves, parse_move, position, why_illegal
from kofferlift.formats import from_dict
from kofferlift.frontend import (
    Language,
    describe,
    events,
    label,
    narrate,
    phrases,
    render_svg,
    render_text,
)
from tests.support import BLUE, THREE
from tools.project import ROOT
from tools.spec.vectors import stored

START = position(THREE)
NUMBERS = {"level", "pips", "face", "count", "tips", "goal", "distance", "delivered", "returning"}


def walizki(count):
    """Polish has three plural forms."""
    if count == 1:
        return "1 walizkę"
    few = count % 10 in (2, 3, 4) and count % 100 not in (12, 13, 14)
    return f"{count} {'walizki' if few else 'walizek'}"


def must_put_back(player, count):
    return f"{player} musi odłożyć {walizki(count)}."


POLISH = Language(
    "pl",
    {
        "seat.blue": "Niebieski",
        "seat.red": "Czerwony",
        "word.and": "i",
        "to.reception": "do recepcji",
        "move.ride": "{player} jedzie windą {to}.",
        "state.restock": must_put_back,
        "narrate.delivered": "Dostarczono {shares}.",
        "narrate.share": lambda *, count, owner: f"{walizki(count)} ({owner})",
        "label.reception": "Recepcja",
    },
)


def placeholders(phrase):
    return {name for _, name, _, _ in Formatter().parse(phrase) if name}


def test_german_has_every_phrase_with_the_same_placeholders_in_other_words():
    english, german = phrases("en"), phrases("de")
    assert {k: placeholders(v) for k, v in english.items()} == {
        k: placeholders(v) for k, v in german.items()
    }
    same_in_both = [key for key in english if english[key] == german[key]]
    assert same_in_both == ["seat.with_colour", "interpret.name_endings"]


def test_released_keys_keep_their_placeholders():
    released = json.loads((ROOT / "tests/compat/stored/phrases-0.1.0.json").read_bytes())
    assert {key: sorted(placeholders(phrases()[key])) for key in released} == released


def test_a_third_language_counts_in_its_own_plural_forms():
    assert [describe(position(THREE, returning={BLUE: n}), lang=POLISH) for n in (2, 5)] == [
        "Niebieski musi odłożyć 2 walizki.",
        "Niebieski musi odłożyć 5 walizek.",
    ]
    state = position(THREE, lift=1, cargo="BRR", pips=1)
    assert narrate(state, "ride 0", lang=POLISH) == (
        "Niebieski jedzie windą do recepcji. "
        "Dostarczono 1 walizkę (Niebieski) i 2 walizki (Czerwony)."
    )
    assert label(state, "ride 0", lang=POLISH) == "Recepcja"
    assert "Recepcja" in render_text(state, lang=POLISH)
    assert "Recepcja" in render_svg(state, lang=POLISH)


def test_a_missing_phrase_comes_from_our_language_for_the_tag_or_else_from_english():
    swiss = Language("DE_ch", {"seat.blue": "Blaui"})
    assert describe(START, lang=swiss) == "Blaui muss würfeln."
    assert describe(START, lang=POLISH) == "Niebieski must roll the die."
    assert set(swiss.missing) == set(phrases()) - {"seat.blue"}
    assert phrases(swiss) == phrases("de") | {"seat.blue": "Blaui"}
    assert Language("xx", phrases()).missing == ()


def test_a_function_gets_exactly_the_english_placeholders_as_plain_numbers_and_text():
    calls = {}

    def recorder(key):
        def phrase(**given):
            calls.setdefault(key, set()).update((name, type(v)) for name, v in given.items())
            return key

        return phrase

    lang = Language("xx", {key: recorder(key) for key in phrases()})
    for vector in stored("legal")[::4]:
        state = from_dict(vector["state"])
        render_svg(state, lang=lang)
        for move in legal_moves(state):
            label(state, move, lang=lang)
            narrate(state, move, lang=lang)
            for event in events(state, move):
                describe(event, lang=lang)
    for vector in stored("illegal"):
        state, move = from_dict(vector["state"]), parse_move(vector["move"])
        describe(why_illegal(state, move), state=state, move=move, lang=lang)
    assert {"move.roll", "to.reception", "refusal.floor_full", "board.player"} < set(calls)
    for key, given in calls.items():
        assert given == {(n, int if n in NUMBERS else str) for n in placeholders(phrases()[key])}, (
            key
        )
    describe(Rules(), lang=lang)
    assert calls["rules.goal"] == {("per_tip", int), ("tips_to_win", int)}


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"state.rol": ""}, "'state.rol' is unknown; did you mean 'state.roll'"),
        (
            {"state.roll": "{joueur}"},
            "the placeholder 'joueur' is unknown; this phrase has 'player'",
        ),
        ({"word.or": "{player}"}, "this phrase has no placeholders"),
        ({"state.roll": "{player.__class__}"}, "is unknown"),
        ({"state.roll": "{player[0]}"}, "is unknown"),
        ({"state.roll": "{}"}, "is unknown"),
        ({"state.roll": "{player:>999999999}"}, "must be a plain name"),
        ({"state.roll": "{player!r}"}, "must be a plain name"),
        ({"state.roll": "{player"}, "an unmatched brace"),
        ({"state.roll": lambda name: name}, "the function is called with 'player'"),
        ({"state.restock": lambda count: ""}, "called with 'player' and 'count'"),
    ],
)
def test_an_unknown_key_or_placeholder_is_refused_at_once(given, message):
    with pytest.raises(KofferliftError, match=message):
        Language("fr", given)


def test_wrong_types_and_tags_are_named():
    for tag in ["", "fr FR", '"><b>', "fr\n"]:
        with pytest.raises(KofferliftError, match="tag: expected a language tag"):
            Language(tag, {})
    with pytest.raises(TypeError, match=r"phrases\['word.or'\]: expected a str or a function"):
        Language("fr", {"word.or": None})
    with pytest.raises(TypeError, match="phrases: expected a mapping"):
        Language("fr", ["ou"])
    with pytest.raises(TypeError, match=r"phrases\['state.roll'\]: expected a function that"):
        describe(START, lang=Language("fr", {"state.roll": lambda player: None}))


@pytest.mark.parametrize("lang", ["de-DE", "de_AT", "DE", "de_DE.UTF-8", "de-Latn-CH"])
def test_lang_takes_a_browsers_or_a_systems_tag(lang):
    assert describe(START, lang=lang) == "Blau muss würfeln."


def test_a_phrase_stays_text_and_keeps_its_own_spaces():
    lang = Language("fr", {"state.roll": "<b>{{{player}}}\N{NO-BREAK SPACE}!\x1b\ud800"})
    assert describe(START, lang=lang) == "<b>{Blue}\N{NO-BREAK SPACE}!  "
    assert "<b>{Blue}" in "".join(ElementTree.fromstring(render_svg(START, lang=lang)).itertext())


def test_a_language_is_a_value():
    given = {"state.restock": must_put_back, "word.or": "lub"}
    lang = Language("pl", given)
    twins = [Language("pl", given), copy.copy(lang), pickle.loads(pickle.dumps(lang))]
    given.clear()
    phrases().clear()
    assert {lang, *twins} == {lang}
    assert lang != Language("pl", {"word.or": "albo"})
    assert repr(lang) == f"<Language pl: 2 of {len(phrases('en'))} phrases>"
    with pytest.raises(TypeError):
        lang.phrases["word.or"] = "{x}"


class Lazy:
    """A string that is translated only when it is shown, as Django's `gettext_lazy` is."""

    def __init__(self, translate):
        self._translate = translate

    def __str__(self):
        return self._translate()


def test_a_phrase_function_may_return_a_lazy_string():
    colour = "Bleu"
    lang = Language(
        "xx",
        {
            "seat.blue": lambda: Lazy(lambda: colour),
            "state.roll": lambda player: UserString(f"{player}!\x1b"),
        },
    )
    assert describe(START, lang=lang) == "Bleu! "
    assert type(describe(START, lang=lang)) is str
    colour = "Blauw"
    assert describe(START, lang=lang) == "Blauw! "


@pytest.mark.parametrize("result", [None, 3, 2.5, True, Decimal(1), b"x", ["x"], ("x",), object()])
def test_a_phrase_function_that_returns_no_text_is_an_error(result):
    with pytest.raises(TypeError, match="expected a function that returns a str"):
        describe(START, lang=Language("fr", {"state.roll": lambda player: result}))
