"""Reading what players type."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kofferlift import Player, position, testing
from kofferlift._core.moves import ALL_MOVES
from kofferlift._support.german import MOVE_WORDS
from kofferlift.frontend import Game, Language, Match, interpret, label, phrases
from tests.support import THREE

STATES = {
    "roll": position(),
    "ride": position(lift=4, pips=3),
    "ride down": position(lift=2, pips=3),
    "own": position(THREE, floors={4: "BR"}, lift=4, phase="load"),
    "others": position(THREE, floors={4: "RY"}, lift=4, phase="load"),
    "swap": position(THREE, floors={4: "BR"}, lift=4, cargo="BRR", phase="load"),
    "express": position(lift=4, cargo="BBB", phase="express"),
    "bonus": position(lift=3, phase="bonus"),
    "restock": position(THREE, returning={"blue": 2}),
}
NAMES = {"blue": "Ann", "red": "Bo", "yellow": "Mary Lou"}
SWAPS = "swap blue blue, swap blue red, swap red blue, swap red red"
PLACES = ", ".join(f"place {floor}" for floor in range(1, 11))

# For each position and its expected choices: what players type in English, and then in German.
ANSWERS = {
    ("roll", "roll"): (
        "roll | ROLL! | /roll | roll the dice | I'll throw | let's roll | roll again | 🎲",
        "würfeln | wuerfeln bitte | ich würfle | Wurf | roll | nochmal würfeln",
    ),
    ("roll", ""): (
        "roll 3 | roll suitcase | 3 | yes | no | again | don't roll | please |  | ?",
        "Wurf 5 | Koffer würfeln | nicht würfeln | ja",
    ),
    ("ride", "ride 7"): (
        "7 | 7. | I choose ride 7. | **ride 7** | `ride 7` | _7_ | - 7 | to 7 please | ride7 | up"
        " | go up | Up to floor 7! | 7th floor | the seventh floor | seven | level 07 | #7 | \u0667"
        " | take the lift to floor 7 | I'll go for 7 | I'd like to go up | ok, 7 | 7️⃣ | ⬆️",
        "7 | hoch | rauf | Etage 7 | 7. Stock | nach oben bitte | ich fahre in die 7. Etage"
        " | fahren 7 | sieben | in den siebten Stock | mit dem Aufzug hoch | ich nehme die 7"
        " | ride 7 bitte",
    ),
    ("ride", "ride 1"): (
        "down | 1 | floor one | first floor | I think I'll go to 1 | send it down",
        "runter | nach unten | eins",
    ),
    ("ride", "ride 1, ride 7"): ("ride | move the lift", "fahren"),
    ("ride", ""): (
        "not 7 | don't go up | down to 7 | up 3 | 1 or 7 | 1 7 | 7.1 | 2 | 77 | -7 | ride -7"
        " | \N{MINUS SIGN}7 | \N{EN DASH}7 | +7 | 7 ❌ | no 7 | reception | place 7 | floor | yes"
        " | red 7 | mine | first | hoch | anything but 7",
        "nicht 7 | runter zur 7 | 1 oder 7 | Etage | up | bloß nicht hoch",
    ),
    ("ride down", "ride 0"): (
        "0 | reception | down to the lobby | ground floor | ride reception",
        "zur Rezeption | runter | Erdgeschoss | fahren Rezeption",
    ),
    ("own", "load blue"): (
        "yes | Yes please! | ok | load | mine | take it | blue | Ann | Ann's | the blue one"
        " | load my own suitcase | yes, load mine | my blue bag | put it into the lift",
        "ja | ja gerne | einladen | meinen | blau | den blauen Koffer | Anns Koffer | laden blau"
        " | ich lade meinen Koffer ein | ich nehme ihn mit",
    ),
    ("own", "pass"): (
        "no | No thanks. | pass | I pass | skip | nothing | don't load | leave it | no, I'll pass",
        "nein | nein danke | ich passe | nichts | nicht einladen | stehen lassen",
    ),
    ("own", ""): (
        "red | load red | 4 | 1 | yes no | not mine | don't pass | end turn | suitcase | no load",
        "rot | nicht passen | Koffer | jein",
    ),
    ("others", "load yellow"): (
        "yellow | Mary Lou | take Mary Lou's suitcase | mary-lou | I´ll take yellow",  # noqa: RUF001
        "gelb | den gelben | nimm den Koffer von Mary Lou",
    ),
    ("others", "load red, load yellow"): ("load", "laden"),
    ("others", ""): ("yes | no | pass | mine | red yellow | Mary | green", "ja | meinen | grün"),
    ("swap", "swap red blue"): (
        "red for blue | red blue | Bo for Ann | swap red with mine | red -> blue | red → blue"
        " | swap Bo's suitcase for my own | red out, blue in | blue in, red out"
        " | take blue, put back red | put red back and take blue | swap out red for blue"
        " | I want to swap red for blue | I'd like to trade red for blue | drop off red, take blue",
        "rot gegen blau | rot blau | tauschen rot blau | rot raus, blau rein | blau rein, rot raus"
        " | ich tausche Bo gegen meinen | tausche rot gegen blau aus | ersetze rot durch blau"
        " | ich möchte rot gegen blau tauschen",
    ),
    ("swap", "swap red blue, swap red red"): ("red | take red out | drop red", "rot | rot raus"),
    ("swap", "swap blue blue, swap red blue"): (
        "take blue | for blue | blue in | I'll take mine",
        "nimm blau | blau rein | blau nehmen",
    ),
    ("swap", "swap blue blue, swap blue red, swap red blue"): ("I want blue", "ich will blau"),
    ("swap", SWAPS): ("swap", "tauschen"),
    ("swap", ""): (
        "take blue for red | blue in for red | take blue out for red | yellow for blue | load blue"
        " | red blue red | red or blue | for | no",
        "nimm blau für rot | gelb gegen blau | rot oder blau",
    ),
    ("express", "express"): (
        "yes | express | take the express ride | down | go to the reception",
        "ja | Express | per Express zur Rezeption | runter",
    ),
    ("express", "pass"): ("no | no express | stay", "nein | kein Express | passen"),
    ("express", ""): ("up | roll | ride | ride 0 | end turn", "hoch | würfeln"),
    ("bonus", "again"): (
        "again | roll | yes | yes, roll again | go again | another roll | one more time",
        "nochmal | würfeln | ja | noch einmal würfeln | ich würfle nochmal",
    ),
    ("bonus", "pass"): (
        "no | pass | end my turn | I'm done | no, end turn | don't roll again",
        "nein | fertig | ich beende meinen Zug | nicht nochmal",
    ),
    ("bonus", ""): ("no roll | not again | roll 2 | 1 | nothing", "nie wieder"),
    ("restock", "place 10"): (
        "10 | floor 10 | put it on 10 | put one back on floor ten | place my suitcase on 10",
        "10 | stellen 10 | auf die 10 | stell den Koffer in Etage 10 zurück",
    ),
    ("restock", PLACES): ("place", "stellen"),
    ("restock", ""): ("0 | 11 | up | 3 4 | ride 3 | red on 3 | mine", "Rezeption | hoch"),
}


@pytest.mark.parametrize("lang", ["en", "de"])
@pytest.mark.parametrize(("where", "choices"), ANSWERS)
def test_what_players_type(where, choices, lang):
    texts = ANSWERS[where, choices][lang == "de"].split(" | ")
    read = {t: ", ".join(interpret(STATES[where], t, lang=lang, names=NAMES)) for t in texts}
    assert read == dict.fromkeys(texts, choices)


KNOWN_WORDS = sorted(
    {
        word.strip()
        for lang in ("en", "de")
        for key, phrase in phrases(lang).items()
        if key.startswith("interpret.")
        for word in phrase.split(",")
    }
)
AWKWARD = [
    *("Alex", "alex", "ALEX!", "Alex (Blue)", "Alex (Rot)", "Blue", "Red", "Green", "Grün", "You"),
    *("pass", "swap red blue", "red blue", "7", "-1", "???", "*", "", "🐱", "שרה", "x" * 50),
    *("Red's for Red", "Rot raus, Rot"),
]
NAME = st.sampled_from(AWKWARD) | st.sampled_from(KNOWN_WORDS) | st.text(max_size=6)
ANY_NAMES = st.dictionaries(st.sampled_from(Player), NAME)
PLAYABLE = testing.valid_states().filter(lambda state: not state.is_over)
LOADING = testing.valid_states(phases=["load"])


@given(PLAYABLE | LOADING, ANY_NAMES)
def test_every_notation_and_every_label_is_exactly_its_own_choice(state, names):
    for lang in ("en", "de"):
        for choice in Match(state, seed=0).choices(state.to_move):
            text = label(state, choice, lang=lang, names=names)
            for typed in (choice, f"**{choice.upper()}**", text, text.upper(), f"_{text}_."):
                assert interpret(state, typed, lang=lang, names=names) == (choice,), typed


@given(PLAYABLE)
def test_the_notation_of_an_illegal_move_means_nothing(state):
    choices = Match(state, seed=0).choices(state.to_move)
    for notation in set(map(str, ALL_MOVES)) - set(choices):
        assert interpret(state, notation) == (), notation


ANY_TEXT = st.text(st.characters()) | st.lists(NAME, max_size=4).map(" ".join)


@given(testing.valid_states(), st.lists(ANY_TEXT, min_size=5, max_size=5), ANY_NAMES)
def test_any_text_gives_some_of_the_choices_in_their_order(state, texts, names):
    choices = () if state.is_over else Match(state, seed=0).choices(state.to_move)
    for text in [*texts, "\ud800\0", "9" * 1000]:
        for lang in ("en", "de"):
            meant = interpret(state, text, lang=lang, names=names)
            assert meant == tuple(choice for choice in choices if choice in meant)


@pytest.mark.parametrize(
    ("names", "where", "text", "choices"),
    [
        ({"red": "Alex", "yellow": "alex"}, "others", "Alex", ("load red", "load yellow")),
        ({"red": "Alex", "yellow": "alex"}, "others", "alex (red)", ("load red",)),
        ({"red": "Yellow"}, "others", "yellow", ("load yellow",)),
        ({"red": "Green"}, "others", "green", ()),
        ({"red": "Green"}, "others", "Green (Red)", ("load red",)),
        ({"red": "Jon", "yellow": "Jons"}, "others", "jons", ("load yellow",)),
        ({"blue": "No"}, "own", "no", ("load blue", "pass")),
        ({"blue": "Pass"}, "own", "pass, please", ("pass",)),
        (
            {"blue": "Red's for Red"},
            "swap",
            "Swap Red's for Red's for Red (Blue)'s",
            ("swap red blue",),
        ),
        ({"red": "7"}, "others", "7", ("load red",)),
        ({"red": "Up"}, "ride", "up", ("ride 7",)),
        ({"red": "🐱"}, "swap", "🐱 for mine", ("swap red blue",)),
    ],
)
def test_awkward_names_are_never_guessed_at(names, where, text, choices):
    assert interpret(STATES[where], text, names=names) == choices


def test_a_match_supplies_its_names_and_has_no_choices_once_it_is_stopped():
    match = Match(STATES["others"], tags={"red": "Bo"})
    assert interpret(match, "Bo") == interpret(match.game, "red") == ("load red",)
    assert interpret(match, "Cy", names={"red": "Cy"}) == ("load red",)
    assert interpret(Game(match.state), "Bo") == ()
    assert interpret(match.stop("timeout"), "load red") == ()


def test_text_is_read_up_to_1000_characters():
    assert interpret(STATES["ride"], "7".ljust(1000)) == ("ride 7",)
    assert interpret(STATES["ride"], "7".ljust(1001)) == ()
    # Each of these words has several meanings, so trying every combination would never end.
    names = dict.fromkeys(Player, "a")
    assert interpret(STATES["swap"], "a " * 500, names=names) == tuple(SWAPS.split(", "))


def test_a_users_words_replace_ours_but_not_the_notation():
    french = Language("fr", {"interpret.up": "monter, en haut,", "interpret.filler": "je, veux"})
    for text in ("Je veux monter !", "en haut", "ride 7", "Floor 7"):
        assert interpret(STATES["ride"], text, lang=french) == ("ride 7",)
    for text in ("up", "haut", "7 please", ""):
        assert interpret(STATES["ride"], text, lang=french) == ()


def test_a_users_labels_are_understood_and_notation_wins_over_them():
    def read(text, again, end):
        lang = Language("xx", {"label.again": again, "label.pass_bonus": end})
        return interpret(STATES["bonus"], text, lang=lang)

    assert read("encore, please", "Encore", "Fini") == ("again",)
    assert read("!", "?", "!") == ("pass",)
    assert read("Go", "Go", "Go") == ("again", "pass")
    assert read("Pass", "Pass", "Fini") == ("pass",)


@pytest.mark.parametrize("where", STATES)
def test_the_german_moves_that_the_command_teaches_are_understood(where):
    state = STATES[where]
    for choice in Match(state).choices(state.to_move):
        typed = " ".join(MOVE_WORDS.get(word, word) for word in choice.split())
        assert interpret(state, typed, lang="de") == (choice,)


def test_wrong_types_are_named():
    with pytest.raises(TypeError, match="text: expected a str"):
        interpret(STATES["ride"], 7)
    with pytest.raises(TypeError, match="state: expected a State, a Game or a Match"):
        interpret("7", STATES["ride"])
