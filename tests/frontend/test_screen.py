import json
import random

import pytest

from kofferlift import KofferliftError, Rules, new_game, position
from kofferlift.ai import RandomBot
from kofferlift.frontend import Language, Match, label, narrate, render_svg, screen, view
from tests.frontend.pictures import SWAPPING, having, parts, values
from tests.support import BLUE, RED, THREE, TWO

SEED = 0xFEEDFACE12345678
RIDING = position(THREE, lift=2, cargo="BR", pips=2)


def after(moves):
    bots = dict.fromkeys(THREE.seats, RandomBot())
    return Match(new_game(THREE), seed=SEED).advance(bots, max_moves=moves)


def test_the_mover_gets_choices_and_the_others_only_look_on():
    match = Match(RIDING, tags={"blue": "Ann"})
    page = screen(match, "blue")
    assert (page["seat"], page["view"]) == ("blue", view(match))
    assert page["names"] == {"blue": "Ann", "red": "Red", "yellow": "Yellow"}
    assert page["standings"] == {"blue": 1, "red": 1, "yellow": 1}
    assert page["status"].startswith("You rolled a 2")
    assert page["choices"] == {"ride 0": "Reception", "ride 4": "Floor 4"}
    assert {"source": "lift", "target": "level 4", "choice": "ride 4", "prefer": []} in page[
        "gestures"
    ]
    assert values(page["board"], "data-highlight") == {"ride 0", "ride 4"}
    for seat, colour in ((RED, "red"), (2, "yellow"), (None, None), ([], None)):
        page = screen(match, seat)
        assert (page["seat"], page["choices"], page["gestures"]) == (colour, {}, [])
        assert page["status"].startswith("Ann rolled a 2")
        assert not having(page["board"], "data-highlight")


def test_at_one_screen_the_mover_reads_and_anyone_may_undo():
    match = Match(RIDING).play("blue", "ride 0")
    page = screen(match, ["blue", "red"])
    assert (page["seat"], page["status"]) == ("red", "Red must roll the die.")
    assert page["can_take_back"]
    assert not screen(match, "red")["can_take_back"]
    assert not screen(match)["can_take_back"]
    assert screen(match, ("yellow", "blue"))["seat"] == "yellow"


def test_a_stopped_match_offers_nothing():
    page = screen(Match(RIDING).stop("resigned", by=BLUE, winner=RED), "blue")
    assert (page["choices"], page["gestures"]) == ({}, [])
    assert list(page["standings"].items()) == [("red", 1), ("yellow", 2), ("blue", 3)]


def test_all_text_is_in_the_language():
    page = screen(Match(SWAPPING), "blue", lang="de")
    assert page["choices"]["swap red red"] == label(SWAPPING, "swap red red", lang="de")
    assert (page["names"]["red"], page["texts"]["cancel"]) == ("Rot", "Abbrechen")
    assert values(page["board"], "lang") == {"de"}
    french = Language("fr", {"page.cancel": "Annuler"})
    assert screen(Match(SWAPPING), lang=french)["texts"]["cancel"] == "Annuler"


def test_it_is_plain_json_without_the_seed():
    match = after(40)
    page = screen(match, THREE.seats, since=0)
    text = json.dumps(page)
    assert repr(json.loads(text)) == repr(page)
    assert str(SEED) not in text and f"{SEED:x}" not in text and "seed" not in text


def test_a_name_is_cleaned_and_stays_text():
    match = Match(RIDING, tags={"blue": "<script>\N{RIGHT-TO-LEFT OVERRIDE}x"}).play(BLUE, "ride 0")
    page = screen(match)
    assert page["names"]["blue"] == "<script>x"
    assert "<script>" not in page["board"]
    assert "\N{RIGHT-TO-LEFT OVERRIDE}" not in json.dumps(page, ensure_ascii=False)


def test_the_board_has_the_matchs_own_pieces_and_every_face_of_the_die():
    match = after(0)
    assert values(screen(match)["board"], "data-side") == {*"12345", "suitcase"}
    assert "data-side" not in render_svg(match)
    start = Match(SWAPPING)
    for gesture in start.gestures(BLUE):
        board = screen(start.play(BLUE, gesture.choice, prefer=gesture.prefer))["board"]
        assert {int(part.get("data-piece")) for part in having(board, "data-moved")} == set(
            gesture.prefer
        )


def test_a_page_that_follows_the_screens_has_the_whole_log_and_every_part_in_its_place():
    rng, rules = random.Random(1), Rules(players=3, tips_to_win=2)
    match, bots = Match(new_game(rules), seed=2), dict.fromkeys(rules.seats, RandomBot())
    log, since, rematches = [], None, 0
    while rematches < 2:
        page = screen(match, since=since)
        log[page["log_from"] :], since = page["log"], page["view"]["revision"]
        assert len(log) == match.game.ply
        first, *later = page["keyframes"]
        places = {piece["id"]: piece["at"] for piece in first["pieces"]}
        assert (first["event"], first["ply"]) == (None, page["log_from"])
        for piece in (piece for keyframe in later for piece in keyframe["pieces"]):
            assert places[piece["id"]] != piece["at"]
            places[piece["id"]] = piece["at"]
        drawn = parts(page["board"], "suitcase")
        assert places == {int(part.get("data-piece")): part.get("transform") for part in drawn}
        assert page["keyframes"][-1]["lift_at"] == parts(page["board"], "lift")[0].get("transform")
        if match.is_over:
            assert log == [narrate(*step) for step in match.game.history()]
            match, rematches = match.rematch(seed=3), rematches + 1
        elif rng.random() < 0.2 and match.can_take_back(RED, fair=False):
            match = match.take_back(RED, fair=False)
        match = match.advance(bots, max_moves=rng.randrange(20))


def test_a_ride_lists_its_cargo_and_no_other_piece():
    _, ride, *_ = screen(Match(RIDING).play(BLUE, "ride 4"), since=0)["keyframes"]
    assert ride["event"] == {"type": "lift_moved", "source": 2, "target": 4}
    assert [(piece["owner"], piece["spot"]) for piece in ride["pieces"]] == [
        (owner, {"area": "lift", "level": None}) for owner in ("blue", "red")
    ]


def test_a_page_that_is_over_sixty_moves_behind_gets_the_log_but_no_animation():
    match = after(70)
    assert screen(match, since=10)["keyframes"][0]["ply"] == 10
    page = screen(match, since=9)
    assert (page["log_from"], len(page["log"])) == (9, 61)
    assert [keyframe["ply"] for keyframe in page["keyframes"]] == [70]


@pytest.mark.parametrize("since", [-1, 6, 10**200, "3", 2.5, True, [], float("nan")], ids=repr)
def test_a_revision_that_the_match_never_had_counts_as_none(since):
    match = after(5)
    page = screen(match, since=since)
    assert page == screen(match)
    assert (page["log_from"], len(page["log"]), len(page["keyframes"])) == (0, 5, 1)


@pytest.mark.parametrize(
    ("arguments", "kind", "field"),
    [
        ({"match": RIDING}, TypeError, "match"),
        ({"seat": "green"}, KofferliftError, "seat"),
        ({"seat": ["blue", 3]}, KofferliftError, "seat"),
        ({"seat": 1.5}, TypeError, "seat"),
        ({"lang": "xx"}, KofferliftError, "lang"),
    ],
)
def test_a_wrong_argument_is_named(arguments, kind, field):
    with pytest.raises(kind, match=f"^{field}: ") as raised:
        screen(**{"match": Match(new_game(TWO))} | arguments)
    assert kind is TypeError or raised.value.field == field
