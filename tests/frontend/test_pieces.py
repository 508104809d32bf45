import pickle
from collections import Counter
from itertools import islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kofferlift import IllegalMoveError, KofferliftError, Load, Swap, new_game, position, testing
from kofferlift.frontend import (
    Area,
    Game,
    Pieces,
    Spot,
    SuitcaseMoved,
    SuitcasesSwapped,
    events,
    render_svg,
)
from tests.support import BLUE, RED, THREE, moves, random_game

SLOTS = {Area.FLOOR: 4, Area.LIFT: 3, Area.DELIVERED: 10, Area.RETURNING: 10}


def row(piece):
    """The pieces that share slots with this one."""
    return piece.spot, piece.owner if SLOTS[piece.spot.area] == 10 else None


def census(pieces):
    return Counter((piece.owner, piece.spot) for piece in pieces)


@given(testing.valid_states(), st.integers(), st.sets(st.integers(0, 19)))
@settings(max_examples=50)
def test_a_piece_keeps_its_slot_unless_it_moves_and_no_slot_is_shared_or_missing(
    start, seed, prefer
):
    pieces = Pieces(start)
    for state, move, after in islice(random_game(start, seed), 100):
        before, pieces = pieces, pieces.after(move, prefer=prefer)
        assert pieces.state == after
        assert census(pieces) == census(Pieces(after))
        assert [(p.id, p.owner) for p in pieces] == [(i, i // 10) for i in range(len(before))]
        assert all(0 <= piece.slot < SLOTS[piece.spot.area] for piece in pieces)
        assert len({(row(piece), piece.slot) for piece in pieces}) == len(pieces)

        changed = [(old, new) for old, new in zip(before, pieces, strict=True) if old != new]
        assert all(old.spot != new.spot for old, new in changed)
        steps = {SuitcaseMoved: 1, SuitcasesSwapped: 2}
        assert len(changed) <= sum(steps.get(type(event), 0) for event in events(state, move))


def test_the_pieces_of_a_state_stand_where_the_state_says():
    state = position(THREE, floors={4: "BRR"}, lift=4, cargo="R", delivered={RED: 2})
    counts = census(Pieces(state))
    spots = [Spot("floor", 4), Spot("lift"), Spot("delivered"), Spot("returning")]
    assert [counts[RED, spot] for spot in spots] == [2, 1, 2, 0]


def test_the_preferred_piece_is_the_one_that_moves():
    pieces = Pieces(position(THREE, floors={4: "BBB"}, lift=4, phase="load"))
    for clicked in (piece for piece in pieces if piece.spot.level == 4):
        assert pieces.after(Load(BLUE), prefer=[clicked.id])[clicked.id].spot == Spot("lift")


def test_in_a_swap_of_one_colour_two_pieces_trade_places():
    pieces = Pieces(position(THREE, floors={4: "BRYY"}, lift=4, cargo="BRY", phase="load"))
    after = pieces.after(Swap(RED, RED))
    one, other = (piece for piece in pieces if piece not in after)
    assert (after[one.id].spot, after[one.id].slot) == (other.spot, other.slot)
    assert (after[other.id].spot, after[other.id].slot) == (one.spot, one.slot)


def test_from_game_follows_every_move():
    pieces = Pieces.from_game(Game(new_game(), moves("roll 2, ride 2, load blue")))
    assert [piece.slot for piece in pieces if piece.spot.level == 2] == [1, 2, 3]
    assert {pickle.loads(pickle.dumps(pieces))} == {pieces}


def test_a_pickle_remembers_which_suitcase_moved_last():
    # The suitcase that is put back lands below another of its colour, so its slot does not tell.
    start = position(THREE, floors={4: "BR"}, lift=4, cargo="BRY", phase="load")
    game = Game(start, [Swap(RED, BLUE)])
    pieces = Pieces.from_game(game)
    opened = pickle.loads(pickle.dumps(pieces))
    assert render_svg(game, pieces=opened) == render_svg(game, pieces=pieces)

    kind, arguments, stored = pieces.__reduce__()
    older = kind(*arguments)
    older.__setstate__({"_state": stored["_state"], "_pieces": stored["_pieces"]})
    assert older == pieces
    assert render_svg(game, pieces=older) != render_svg(game, pieces=pieces)


def test_an_illegal_move_or_an_unknown_id_is_refused():
    pieces = Pieces(position(THREE, floors={4: "BR"}, lift=4, phase="load"))
    with pytest.raises(IllegalMoveError):
        pieces.after(Load(RED))
    with pytest.raises(KofferliftError, match=r"^prefer: the pieces are 0 to 29, not 30"):
        pieces.after(Load(BLUE), prefer=[30])
