import copy
import pickle
import tracemalloc
from itertools import islice

import pytest

from kofferlift import Face, IllegalMoveError, KofferliftError, Pass, Ride, Roll, new_game
from kofferlift.formats import Record
from kofferlift.frontend import Game
from tests.frontend.match.support import lines_run
from tests.support import moves, play, random_game, refusal

START = new_game()
OPENING = "roll 3, ride 3, load blue"
STALLING = moves("roll suitcase, again") * 50_000


@pytest.fixture(scope="module")
def long_game():
    game = Game(START)
    for move in STALLING:
        game = game.play(move)
    return game


def test_play_gives_a_new_game_and_undo_the_old_one():
    empty = Game(START)
    game = empty.play(Roll(3)).play(Ride(3))
    assert (empty.ply, empty.moves, empty.last_move, empty.state) == (0, (), None, START)
    assert (game.start, game.moves, game.last_move) == (START, (Roll(3), Ride(3)), Ride(3))
    assert (game.ply, game.state) == (2, play(START, "roll 3, ride 3"))
    assert game.undo().undo() == empty
    with pytest.raises(IllegalMoveError):
        empty.play(Pass())


def test_undo_decision_never_goes_back_over_a_roll():
    game = Game(START, moves(OPENING))
    assert game.can_undo_decision
    rolled = game.undo_decision().undo_decision()
    assert (rolled.moves, rolled.can_undo, rolled.can_undo_decision) == ((Roll(3),), True, False)
    with pytest.raises(KofferliftError, match="'roll 3' was a roll"):
        rolled.undo_decision()


def test_at_the_start_there_is_nothing_to_undo():
    game = Game(START)
    assert (game.can_undo, game.can_undo_decision) == (False, False)
    for undo in (game.undo, game.undo_decision):
        with pytest.raises(KofferliftError, match="nothing to undo"):
            undo()


def test_games_with_the_same_end_differ_by_their_moves():
    one = Game(START, moves("roll suitcase, again, roll suitcase, pass, roll suitcase"))
    other = Game(START, moves("roll suitcase, pass, roll suitcase, again, roll suitcase"))
    assert one.state == other.state
    assert one != other


def test_a_game_becomes_a_record_and_back():
    record = Record(START, moves(OPENING), {"blue": "Ann"})
    assert Game.from_record(record).to_record({"blue": "Ann"}) == record


def test_a_game_of_100_000_moves_is_still_a_value(long_game):
    twin = Game(START, STALLING)
    assert (long_game.ply, long_game.moves) == (100_000, STALLING)
    assert (long_game, hash(long_game)) == (twin, hash(twin))
    assert pickle.loads(pickle.dumps(long_game)) == copy.deepcopy(long_game) == long_game
    assert len(repr(long_game)) < 250


def test_a_game_of_100_000_moves_can_be_undone_to_its_start(long_game):
    game = long_game
    for _ in range(100_000):
        game = game.undo()
    assert game == Game(START)


def test_play_and_undo_copy_no_history(long_game):
    tracemalloc.start()
    try:
        ply = long_game.play(Roll(1)).undo().undo().ply
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert ply == 99_999
    assert peak < 10_000


def test_at_and_history_give_every_ply_of_every_length():
    steps = [(state, move) for state, move, _ in random_game(START, seed=1)][:70]
    game = Game(START)
    for _, move in steps:
        game = game.play(move)
        for ply in range(game.ply + 1):
            assert game.at(ply).moves == tuple(move for _, move in steps[:ply])
            assert list(game.history(ply)) == steps[ply : game.ply]
    assert list(game.history()) == steps
    assert game.at(5).play(steps[5][1]) == game.at(6)


@pytest.mark.parametrize("ply", [-1, 4])
def test_a_ply_outside_the_game_is_refused_at_once(ply):
    game = Game(START, moves(OPENING))
    with refusal(KofferliftError, f"ply: must be 0 to 3, not {ply}"):
        game.at(ply)
    with refusal(KofferliftError, f"since: must be 0 to 3, not {ply}"):
        game.history(ply)
    with pytest.raises(TypeError):
        game.at(True)


def test_a_turn_begins_where_it_passes_and_a_bonus_roll_begins_none():
    game = Game(START, moves(f"{OPENING}, again, roll 1, ride 4, pass, roll suitcase, roll 1"))
    assert game.turn_starts == (0, 7, 8)
    assert (game.at(7).turn_starts, game.at(6).turn_starts) == ((0, 7), (0,))
    assert Game(START).turn_starts == (0,)


def test_the_last_roll_outlasts_the_moves_after_it():
    game = Game(START, moves(f"{OPENING}, again, roll suitcase"))
    faces = [game.at(ply).last_roll for ply in range(6)]
    assert faces == [None, *[Face.THREE] * 4, Face.SUITCASE]


@pytest.mark.parametrize("ply", [0, 1, 32_767, 65_534, 99_990])
def test_reaching_into_a_long_game_does_not_walk_through_it(long_game, ply):
    assert lines_run(lambda: long_game.at(ply)) < 300
    assert lines_run(lambda: next(long_game.history(ply))) < 300
    assert lines_run(lambda: list(islice(long_game.history(ply), 1000))) < 12_000
