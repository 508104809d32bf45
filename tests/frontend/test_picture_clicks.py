from itertools import combinations

import pytest
from hypothesis import example, given, settings

from kofferlift import Pass, Swap, legal_moves, testing
from kofferlift._core.moves import ALL_MOVES
from kofferlift.frontend import Language, Match, Pieces, label, render_svg
from tests.frontend.pictures import (
    EVERY_PHASE,
    SWAPPING,
    box,
    having,
    overlap,
    parts,
    texts,
    values,
)
from tests.support import RED, YELLOW

PHONE, FINGER = 360, 24


def in_any_state(test):
    for state in EVERY_PHASE.values():
        test = example(state)(test)
    return settings(max_examples=60)(given(testing.valid_states())(test))


def choices(state):
    return Match(state).choices(state.to_move)


def meaning(part):
    return tuple(part.get(f"data-{key}") for key in ("move", "put-back", "take"))


def wide_enough(svg):
    """What is meant by each part that has a finger's square which no other part covers."""
    side = FINGER * float(parts(svg, "board")[0].get("width")) / PHONE
    drawn = [part for part in having(svg, "transform") if "data-part" in part.attrib]
    boxes = [box(part, next(e for e in part.iter() if e.tag.endswith("rect"))) for part in drawn]
    for index, (part, (left, top, right, bottom)) in enumerate(zip(drawn, boxes, strict=True)):
        square = left, top, left + side, top + side
        fits = square[2] <= right and square[3] <= bottom
        if fits and not any(overlap(square, above) for above in boxes[index + 1 :]):
            yield meaning(part)


@in_any_state
def test_each_legal_move_has_a_target_for_a_finger_with_or_without_rings(state):
    for highlight in ((), choices(state)):
        found = set(wide_enough(render_svg(state, highlight=highlight)))
        for choice in choices(state):
            verb, *owners = choice.split()
            halves = {(None, *owners[:1], None), (None, None, *owners[1:])}
            assert (halves if verb == "swap" else {(choice, None, None)}) <= found


@in_any_state
def test_each_highlighted_part_is_a_named_button_with_a_ring_that_overlaps_no_other(state):
    svg = render_svg(state, highlight=choices(state))
    buttons = having(svg, "data-highlight")
    shown = {move for part in buttons for move in part.get("data-highlight").split(",")}
    assert shown == set(choices(state))
    assert len(having(svg, "tabindex")) == len(having(svg, "data-ring")) == len(buttons)
    assert parts(svg, "board")[0].get("role") == ("group" if buttons else "img")
    for part in buttons:
        assert (part.get("tabindex"), part.get("role")) == ("0", "button")
        if move := part.get("data-move"):
            at_reception = part.get("data-part") == "level" and move == "express"
            prefix = "Reception: " if at_reception else ""
            assert part.get("aria-label") == prefix + label(state, move)
    rings = [box(part, part.find("*[@data-ring]")[0]) for part in buttons]
    assert not any(overlap(*pair) for pair in combinations(rings, 2))


@pytest.mark.parametrize("state", EVERY_PHASE.values(), ids=EVERY_PHASE)
def test_moves_and_their_notations_are_highlighted_alike_even_if_illegal(state):
    legal = legal_moves(state)
    notations = [f" {move} ".upper() for move in legal]
    assert render_svg(state, highlight=legal) == render_svg(state, highlight=notations)
    buttons = having(render_svg(state, highlight=ALL_MOVES), "data-highlight")
    assert len(buttons) >= 13  # The levels, the die and the pass button.
    assert all(part.get("aria-label") for part in buttons)


@pytest.mark.parametrize("lang", ["en", "de", Language("fr", {"label.ride": "Monter"})], ids=str)
@pytest.mark.parametrize("state", EVERY_PHASE.values(), ids=EVERY_PHASE)
def test_the_name_of_a_button_holds_every_word_that_it_shows(state, lang):
    for highlight in (choices(state), ALL_MOVES, ["ride 0"]):
        for part in having(render_svg(state, highlight=highlight, lang=lang), "aria-label"):
            name = part.get("aria-label").replace(":", "")
            assert " ".join(texts(part)) in name
            if part.get("data-part") == "level" and part.get("data-level") != "0":
                assert part.get("data-level") in name


def test_only_what_is_highlighted_has_a_ring():
    assert "data-ring" not in render_svg(SWAPPING)
    assert render_svg(SWAPPING, highlight=[Swap(RED, YELLOW)]).count("data-ring") == 4


@pytest.mark.parametrize(
    ("phase", "lang", "words"),
    [
        ("load", "en", "Load nothing"),
        ("express", "en", "No express ride"),
        ("bonus", "en", "End turn"),
        ("express", "de", "Keine Expressfahrt"),
    ],
)
def test_the_pass_button_says_what_it_declines(phase, lang, words):
    for highlight in ((), [Pass()]):
        [button] = parts(render_svg(EVERY_PHASE[phase], lang=lang, highlight=highlight), "pass")
        assert " ".join(texts(button)) == words


@pytest.mark.parametrize("lang", ["en", "de"])
def test_a_move_that_no_floor_or_suitcase_explains_has_its_label_on_the_board(lang):
    for phase, move in (("roll", "roll"), ("bonus", "again"), ("express", "express")):
        state = EVERY_PHASE[phase]
        part = next(
            e
            for e in having(render_svg(state, lang=lang), "data-move")
            if e.get("data-move") == move
        )
        assert label(state, move, lang=lang) in " ".join(texts(part))
    assert texts(parts(render_svg(SWAPPING), "die")[0]) == []


def test_the_halves_of_a_swap_are_named_and_reached_from_left_to_right():
    svg = render_svg(SWAPPING, highlight=choices(SWAPPING))
    assert [part.get("aria-label") for part in having(svg, "tabindex")] == [
        *(f"Take one of {owner}'s suitcases" for owner in ("Blue", "Red", "Yellow", "Yellow")),
        *(f"Put back one of {owner}'s suitcases" for owner in ("Blue", "Red", "Red")),
    ]
    assert values(svg, "aria-pressed") == {"false"}


@pytest.mark.parametrize(
    ("first", "other", "swaps"),
    [
        ("data-put-back", "data-take", {"swap red blue", "swap red red", "swap red yellow"}),
        ("data-take", "data-put-back", {"swap blue red", "swap red red"}),
    ],
)
def test_a_selected_half_shows_and_the_other_half_names_the_whole_swap(first, other, swaps):
    plain = render_svg(SWAPPING, highlight=choices(SWAPPING))
    before = next(part for part in having(plain, first) if part.get(first) == "red")
    id = int(before.get("data-piece"))
    svg = render_svg(SWAPPING, highlight=choices(SWAPPING), selected=[id])
    [chosen] = having(svg, "data-selected")
    assert (chosen.get("data-piece"), chosen.get("aria-pressed")) == (str(id), "true")
    assert [e.attrib for e in chosen.iter()][1:] != [e.attrib for e in before.iter()][1:]
    assert {part.get("data-move") for part in having(svg, other)} == swaps
    assert {part.get("data-move") for part in having(svg, first)} == {None}


def test_selecting_a_suitcase_that_has_no_part_in_the_swap_changes_no_move():
    far = next(piece.id for piece in Pieces(SWAPPING) if piece.spot.level == 9)
    svg = render_svg(SWAPPING, selected=[far])
    assert [part.get("data-piece") for part in having(svg, "data-selected")] == [str(far)]
    assert values(svg, "data-move") == values(render_svg(SWAPPING), "data-move")
