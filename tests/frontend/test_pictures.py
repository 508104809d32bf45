import copy
import pickle
import re
from collections import Counter
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kofferlift import KofferliftError, Load, Rules, Swap, position, testing
from kofferlift.frontend import Game, Language, Match, Pieces, describe, render_svg, render_text
from tests.frontend.pictures import SVG, SWAPPING, having, parts, played, texts, values
from tests.support import BLUE, RED, THREE, YELLOW, moves

LOADED = played(position(THREE, floors={5: "BR"}, lift=2, cargo="B"), "roll 3, ride 5, load blue")


def test_the_text_shows_the_whole_position():
    floors = {1: "BRYY", 2: "", 3: "BBRR", 4: "Y", 5: "BBRR", 6: "BBYY", 7: "", 8: "", 9: "YYY"}
    state = position(
        THREE, floors=floors, lift=4, cargo="BY", delivered={RED: 4}, tips={YELLOW: 2}, turn=RED
    )
    assert render_text(state, names={RED: "Ann"}).splitlines() == [
        "10   B B R Y    |     |",
        " 9 * Y Y Y .    |     |",
        " 8   . . . .    |     |",
        " 7   . . . .    |     |",
        " 6 * B B Y Y    |     |",
        " 5   B B R R    |     |",
        " 4   Y . . .    [B Y .]",
        " 3 * B B R R    |     |",
        " 2   . . . .    |     |",
        " 1   B R Y Y    |     |",
        " 0   Reception  |     |",
        "",
        "     tips  delivered  returning",
        "  B   0/5          0          0  Blue",
        "> R   0/5          4          0  Ann",
        "  Y   2/5          0          0  Yellow",
        "",
        "Ann must roll the die.",
    ]


@given(testing.valid_states())
@settings(max_examples=50)
def test_the_svg_shows_the_whole_position(state):
    svg = render_svg(state)
    drawn = Counter(
        (e.get("data-owner"), e.get("data-area"), e.get("data-level"))
        for e in parts(svg, "suitcase")
    )
    for seat in state.rules.seats:
        on_floors = [drawn[str(seat), "floor", str(level)] for level in range(11)]
        assert on_floors == [floor.count(seat) for floor in state.floors]
        assert drawn[str(seat), "lift", None] == state.cargo.count(seat)
        assert drawn[str(seat), "delivered", None] == state.delivered[seat]
        assert drawn[str(seat), "returning", None] == state.returning[seat]
    assert len({e.get("transform") for e in parts(svg, "suitcase")}) == 10 * state.rules.players
    assert parts(svg, "lift")[0].get("data-level") == str(state.lift)
    bonus = [int(e.get("data-level")) for e in parts(svg, "level") if "data-bonus" in e.attrib]
    assert tuple(sorted(bonus)) == state.rules.bonus_floors
    mark = "data-winner" if state.is_over else "data-to-move"
    marked = [e.get("data-owner") for e in parts(svg, "player") if mark in e.attrib]
    assert marked == [str(state.winner or state.to_move)]
    assert parts(svg, "die")[0].get("data-face") == (state.pips and str(state.pips))


def test_seats_differ_in_shape_even_when_painted_alike():
    state = position(Rules(players=4))
    svg = render_svg(state, colors=dict.fromkeys(state.rules.seats, "grey"))
    looks = {b"".join(map(ElementTree.tostring, e)) for e in parts(svg, "suitcase")}
    assert len(looks) == 4


def test_pieces_keep_their_slots_in_the_picture():
    pieces = Pieces(position(THREE, floors={4: "BRY"}, lift=4, phase="load")).after(
        *moves("load blue")
    )
    there = [e for e in parts(render_svg(pieces), "suitcase") if e.get("data-level") == "4"]
    assert [e.get("data-slot") for e in there] == ["1", "2"]


def test_there_is_a_text_alternative_and_a_notebook_shows_the_picture():
    state = position(THREE, floors={3: "RY"}, lift=3, cargo="B")
    svg = render_svg(state, lang="de")
    root = ElementTree.fromstring(svg)
    assert (root.get("role"), root.findtext(f"{SVG}title")) == ("img", describe(state, lang="de"))
    assert "Ladung des Lifts: Blau." in root.findtext(f"{SVG}desc")
    assert "3. Etage (Bonus): Rot, Gelb." in root.findtext(f"{SVG}desc")
    assert svg._repr_svg_() == svg


@given(st.text(st.sampled_from("<>&\"'/]\0\x1b\ud800\uffff") | st.characters()))
@settings(max_examples=50)
def test_any_name_stays_text(name):
    def shape(names):
        return [
            e.tag
            for e in ElementTree.fromstring(
                render_svg(position(THREE), names=names).encode()
            ).iter()
            if e.tag != f"{SVG}text"
        ]

    assert shape({BLUE: name, RED: "</text><script>x()</script>"}) == shape(None)


def test_pieces_show_as_the_board_in_a_notebook():
    pieces = Pieces(position(THREE, floors={4: "BRY"}, lift=4, phase="load")).after(Load(BLUE))
    assert pieces._repr_svg_() == render_svg(pieces) != render_svg(pieces.state)


@pytest.mark.parametrize(
    ("name", "lines"),
    [
        ("Christopher", ["Christopher"]),
        ("Maximiliane Schmidt", ["Maximiliane", "Schmidt"]),
        ("Anne-Catherine Roy", ["Anne-", "Catherine Roy"]),
        ("Zoe\u0308" + "\u0301" * 30, ["Zoe\u0308\u0301\u0301\u0301"]),
    ],
)
def test_a_name_is_shown_whole_and_breaks_between_words(name, lines):
    assert texts(parts(render_svg(position(), names={BLUE: name}), "player")[0]) == lines


def test_a_name_that_two_lines_cannot_hold_is_cut_late_and_stays_whole_in_the_tooltip():
    name = "Wolfeschlegelsteinhausenbergerdorff"
    card = parts(render_svg(position(), names={BLUE: name}), "player")[0]
    shown = "".join(texts(card))
    assert shown.endswith("…")
    assert name.startswith(shown[:-1])
    assert len(shown) > 20
    assert card.findtext(f"{SVG}title").startswith(f"{name}: tips 0 of 5")


def right_to_left(line):
    return f"\N{RIGHT-TO-LEFT EMBEDDING}{line}\N{POP DIRECTIONAL FORMATTING}"


@pytest.mark.parametrize(
    ("name", "lines"),
    [
        ("(1) שרה!", [right_to_left("(1) שרה!")]),
        ("ليلى?", [right_to_left("ليلى?")]),
        ("אברהם Maximiliane", [right_to_left("אברהם"), right_to_left("Maximiliane")]),
        ("Maximiliane אברהם", ["Maximiliane", "אברהם"]),
    ],
)
def test_the_first_letter_of_a_name_gives_every_line_its_direction(name, lines):
    assert texts(parts(render_svg(position(), names={BLUE: name}), "player")[0]) == lines


def test_a_right_to_left_name_has_its_dots_where_it_ends():
    card = parts(render_svg(position(), names={BLUE: "אברהם" * 8}), "player")[0]
    assert re.fullmatch(right_to_left(r"\w+…"), texts(card)[-1])


@pytest.mark.parametrize(
    ("word", "ground_floor"),
    [
        ("Hall", " 0   Hall     [. . .]"),
        ("受付", " 0   受付     [. . .]"),
        ("Re\u0301cep.", " 0   Re\u0301cep.   [. . .]"),
    ],
)
def test_the_shaft_is_straight_with_a_short_word_for_the_reception(word, ground_floor):
    lines = render_text(position(THREE), lang=Language("fr", {"label.reception": word}))
    assert lines.splitlines()[9:11] == [" 1   B R Y .  |     |", ground_floor]


def test_a_users_language_is_spoken_and_stays_text():
    french = Language("fr_CA", {"label.reception": "<Accueil>", "label.roll": '"Lancer" & voir'})
    svg = render_svg(position(), lang=french, highlight=["roll"])
    assert values(svg, "lang") == {"fr-CA"}
    assert texts(parts(svg, "level")[-1]) == ["<Accueil>"]
    assert values(svg, "aria-label") == {'"Lancer" & voir'}


def moved(svg):
    keys = ("data-owner", "data-area", "data-level")
    return sorted(tuple(e.get(key, "") for key in keys) for e in having(svg, "data-moved"))


def test_a_state_and_a_game_without_moves_show_no_past():
    svg = render_svg(LOADED.state)
    assert not re.search("data-moved|data-last-move|trail|last-roll", svg)
    assert render_svg(Game(LOADED.state)) == svg
    assert render_text(Game(LOADED.state)) == render_text(LOADED.state)


@pytest.mark.parametrize(
    ("more", "source", "suitcases"),
    [
        ("", 2, [("blue", "lift", "")]),
        ("roll 1", 2, [("blue", "lift", "")]),
        ("roll 1, ride 4", 5, []),
        ("roll suitcase", 5, [("blue", "delivered", "")] * 2),
    ],
)
def test_the_last_ride_is_marked_with_what_has_moved_since(more, source, suitcases):
    game = Game(LOADED.start, LOADED.moves + moves(more))
    svg = render_svg(game)
    assert [e.get("data-level") for e in parts(svg, "trail")] == [str(source)]
    assert moved(svg) == suitcases
    assert values(svg, "data-last-move") == {(more or "load blue").split(", ")[-1]}


def test_a_suitcase_that_moved_twice_is_marked_where_it_ended():
    start = position(THREE, lift=7, cargo="B", delivered={BLUE: 4})
    svg = render_svg(played(start, "roll suitcase, place 7"))
    assert moved(svg) == [("blue", "floor", "7"), *[("blue", "returning", "")] * 4]


def test_of_twins_the_one_that_was_swapped_is_marked():
    state = position(THREE, floors={4: "RYYY"}, lift=4, cargo="RRY", phase="load")
    before, swap = Pieces(state), Swap(RED, YELLOW)
    here = [p for p in before if p.spot.level == 4 or p.spot.area == "lift"]
    for out in (p.id for p in here if p.owner is RED and p.spot.level is None):
        for taken in (p.id for p in here if p.owner is YELLOW and p.spot.level):
            pieces = before.after(swap, prefer=[out, taken])
            svg = render_svg(Game(state, [swap]), pieces=pieces)
            assert {int(e.get("data-piece")) for e in having(svg, "data-moved")} == {out, taken}


@pytest.mark.parametrize("again", [copy.copy, lambda pieces: pickle.loads(pickle.dumps(pieces))])
def test_copied_pieces_draw_the_same_places(again):
    pieces = Pieces.from_game(LOADED)
    assert render_svg(LOADED, pieces=again(pieces)) == render_svg(LOADED, pieces=pieces)
    assert render_svg(again(pieces)) == render_svg(LOADED.state, pieces=pieces)


def test_the_die_shows_the_last_roll_and_once_it_is_due_again_a_small_one_does():
    def faces(svg):
        return {e.get("data-part"): e.get("data-face") for e in having(svg, "data-face")}

    assert faces(render_svg(LOADED.undo())) == {"die": "3"}
    assert faces(render_svg(LOADED.undo(), face="suitcase")) == {"die": "suitcase"}
    assert faces(render_svg(LOADED)) == {"last-roll": "3"}
    assert faces(render_svg(LOADED.state, face=3)) == {}


def test_both_pictures_of_a_match_tell_its_past_and_use_its_names_unless_given_others():
    match = Match(LOADED, tags={"blue": "Ann", "red": "Bo"})
    past = ["Last roll: 3.", "Last move: Ann loads one of their own suitcases."]
    assert render_text(match, names={RED: "Cy"}).splitlines()[-3:] == [
        *past,
        "Cy must roll the die.",
    ]
    svg = render_svg(match, names={RED: "Cy"})
    assert [texts(card) for card in parts(svg, "player")] == [["Ann"], ["Cy"], ["Yellow"]]
    assert ElementTree.fromstring(svg).findtext(f"{SVG}desc").endswith(" ".join(past))


def test_a_roll_that_is_the_last_move_is_told_once():
    lines = render_text(played(position(lift=2, cargo="B"), "roll suitcase")).splitlines()
    assert lines[-3:] == ["", "Last move: Blue rolls the suitcase.", "Red must roll the die."]


@pytest.mark.parametrize("winner", [RED, None])
def test_a_stopped_match_waits_for_nobody(winner):
    match = Match(LOADED.undo()).stop("resigned", winner=winner)
    svg, lines = render_svg(match), render_text(match).splitlines()
    winners = ["red"] if winner else []
    assert not having(svg, "data-to-move")
    assert not parts(svg, "pass")
    assert [e.get("data-owner") for e in having(svg, "data-winner")] == winners
    assert [line.split()[-1].lower() for line in lines if line.startswith(">")] == winners
    assert lines[-1] == ElementTree.fromstring(svg).findtext(f"{SVG}title") == describe(match)


@pytest.mark.parametrize(
    ("arguments", "kind", "message"),
    [
        ({"state": "x"}, TypeError, "state: expected a State, a Game or a Match"),
        ({"pieces": SWAPPING}, TypeError, "pieces: expected Pieces"),
        ({"pieces": Pieces(LOADED.state)}, KofferliftError, "pieces: they show another position"),
        ({"selected": [30]}, KofferliftError, "selected: the pieces are 0 to 29, not 30"),
        ({"selected": ["3"]}, TypeError, "selected: expected an integer"),
        ({"selected": 3}, TypeError, "selected: expected a list or tuple"),
        ({"highlight": "roll"}, TypeError, "highlight: expected a list or tuple"),
        ({"highlight": [3]}, TypeError, "highlight: expected a Move"),
        ({"highlight": ["fly 3"]}, KofferliftError, "highlight: 'fly 3' is not a move"),
    ],
)
def test_a_wrong_argument_is_named(arguments, kind, message):
    with pytest.raises(kind, match=f"^{message}"):
        render_svg(**{"state": SWAPPING} | arguments)
