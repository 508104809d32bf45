"""Rules, states, moves, events and errors behave as values."""

import copy
import pickle
import subprocess
import sys
import weakref

import attrs
import pytest

import kofferlift as kl
from kofferlift import Face, NextRoll, Phase, Player, position
from kofferlift._core.state import checked
from kofferlift._core.table import Fields, Table
from kofferlift.frontend import Area, Spot, events
from tests.support import BLUE, RED, THREE, TWO, moves, play

MOVES = moves("roll 1, ride 1, load red, swap red blue, express, again, pass, place 1")
WINNING = position(THREE, lift=2, cargo="R", delivered={RED: 4}, tips={RED: 4})
VALUES = [
    kl.Rules.reviewed(),
    WINNING,
    kl.Plan(MOVES, WINNING),
    *MOVES,
    kl.Violation("TURN-1", "wrong_phase", "not now"),
    Spot("floor", 2),
    *events(WINNING, kl.Roll(Face.SUITCASE)),
    *events(position(THREE, lift=4, cargo="BRY", phase="load"), kl.Swap(RED, BLUE)),
]
ERRORS = [
    kl.KofferliftError("cause"),
    kl.InvalidRulesError("cause"),
    kl.InvalidStateError("cause"),
    kl.ParseError("cause"),
    kl.ParseError("cause", line=3),
    kl.IllegalMoveError(WINNING, kl.Pass(), kl.why_illegal(WINNING, kl.Pass())),
]


def kind(value):
    return type(value).__name__


@pytest.mark.parametrize("value", VALUES, ids=kind)
def test_a_value_is_frozen_hashable(value):
    twin = attrs.evolve(value)
    assert twin is not value
    assert (twin, hash(twin)) == (value, hash(value))
    assert copy.copy(value) == copy.deepcopy(value) == value
    assert not hasattr(value, "__dict__")
    assert type(value) is kl.Plan or type(value).__final__  # A RatedPlan is a Plan.
    for field in attrs.fields(type(value)):
        with pytest.raises(attrs.exceptions.FrozenInstanceError):
            setattr(value, field.name, None)


@pytest.mark.parametrize("value", VALUES, ids=kind)
def test_equality_and_the_hash_depend_on_each_field(value):
    for field in attrs.fields(type(value)):
        # One field of a valid state can rarely change alone, so this bypasses the constructor.
        other = attrs.assoc(value, **{field.name: "something else"})
        assert (other == value, other != value) == (False, True), field.name
        assert hash(other) != hash(value), field.name


@pytest.mark.parametrize("value", VALUES, ids=kind)
def test_no_call_of_attrs_changes_a_value(value):
    before = attrs.evolve(value)
    for field in attrs.fields(type(value)):
        assert getattr(attrs.assoc(value, **{field.name: None}), field.name) is None
    assert value == before


@pytest.mark.parametrize("field", attrs.fields_dict(kl.Rules))
def test_states_differ_if_one_option_does(field):
    default = getattr(kl.Rules(), field)
    rules = kl.Rules(**{field: {bool: True, int: 3, tuple: (3, 6)}[type(default)]})
    assert len({kl.new_game(), kl.new_game(rules), kl.new_game(attrs.evolve(rules))}) == 2


def test_assoc_leaves_the_default_rules_alone_and_its_result_is_a_value():
    defaults = kl.new_game().rules
    assert hash(defaults) == hash(kl.Rules())
    assert {attrs.assoc(defaults, tips_to_win=2)} == {kl.Rules(tips_to_win=2)}
    assert kl.new_game().rules.tips_to_win == 5


def test_a_copy_of_a_state_can_be_played_on():
    assert play(copy.copy(WINNING), "roll suitcase").winner is RED


def test_moves_of_different_kinds_are_unequal():
    assert len(set(MOVES)) == 8
    assert kl.Ride(1) != kl.Place(1)


def test_rules_and_states_take_keywords_only():
    with pytest.raises(TypeError, match="positional"):
        kl.Rules(2)
    with pytest.raises(TypeError, match="positional"):
        kl.State(*attrs.astuple(WINNING, recurse=False))


def test_a_state_from_apply_is_frozen_like_any_other():
    state = play(WINNING, "roll 1")
    assert type(state) is kl.State
    assert weakref.ref(state)() is state
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        state.lift = 3


def test_two_ways_to_one_position_give_equal_states():
    start = kl.new_game()
    direct = play(start, "roll 2, ride 2, pass")
    assert {play(start, "roll suitcase, again, roll 2, ride 2, pass")} == {direct}


def test_moves_and_states_fit_match():
    match play(WINNING, "roll 2"), kl.Swap(RED, BLUE):
        case kl.State(phase=Phase.RIDE, pips=pips), kl.Swap(put_back, take):
            assert (pips, put_back, take) == (2, RED, BLUE)
        case _:
            pytest.fail("no match")


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_pickles_name_no_private_module(protocol):
    things = [*VALUES, *Player, *Face, *Phase, *NextRoll, *Area]
    assert pickle.loads(pickle.dumps(things, protocol)) == things
    assert b"kofferlift._" not in pickle.dumps([things, ERRORS], protocol)


def test_values_and_errors_survive_a_trip_through_another_process():
    echo = "import pickle, sys; pickle.dump(pickle.load(sys.stdin.buffer), sys.stdout.buffer)"
    sent = pickle.dumps((set(VALUES), ERRORS))
    reply = subprocess.run(
        [sys.executable, "-c", echo], input=sent, capture_output=True, check=True
    )
    values, errors = pickle.loads(reply.stdout)
    assert values == set(VALUES)
    assert [(type(e), str(e), vars(e)) for e in errors] == [
        (type(e), str(e), vars(e)) for e in ERRORS
    ]


def test_a_pickled_error_keeps_its_notes():
    error = kl.IllegalMoveError(WINNING, kl.Pass(), kl.why_illegal(WINNING, kl.Pass()))
    error.add_note("in game 3")
    assert pickle.loads(pickle.dumps(error)).__notes__ == ["in game 3"]


def test_every_error_is_a_kofferlift_error_and_a_value_error():
    assert all(isinstance(error, kl.KofferliftError) for error in ERRORS)
    assert issubclass(kl.KofferliftError, ValueError)
    assert (str(ERRORS[4]), ERRORS[4].line) == ("line 3: cause", 3)


def test_a_violation_cites_its_rule_if_it_has_one():
    assert str(kl.Violation("TURN-1", "wrong_phase", "not now")) == "not now (TURN-1)"
    assert str(kl.Violation("", "wrong_seat", "not you")) == "not you"


def test_an_error_has_its_parts():
    with pytest.raises(kl.InvalidStateError) as caught:
        attrs.evolve(WINNING, lift=11)
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.field, error.reason) == ("lift", "must be at level 0 to 10, not 11")
    assert {(error.field, error.reason) for error in ERRORS[:5]} == {(None, "cause")}


def test_a_table_becomes_a_state_only_if_it_is_valid():
    def table(**changes):
        result = Table()
        for name, value in (attrs.asdict(WINNING, recurse=False) | changes).items():
            setattr(result, name, value)
        return result

    state = checked(table())
    assert (state, kl.legal_moves(state)) == (WINNING, kl.legal_moves(WINNING))
    with pytest.raises(kl.InvalidStateError, match="lift: must be at level"):
        checked(table(lift=11))


def test_a_table_has_the_fields_of_a_state():
    advice = "list a new field in _core/table.py, and copy it in advance of _core/play.py"
    assert list(Fields.__annotations__) == list(attrs.fields_dict(kl.State)), advice


def test_a_player_is_a_truthy_number_that_reads_as_a_colour():
    assert [(int(seat), str(seat)) for seat in Player] == list(
        enumerate(["blue", "red", "yellow", "green"])
    )
    assert (f"{BLUE}|{RED:>5}", repr(BLUE), Player("blue")) == ("blue|  red", "Player.BLUE", BLUE)
    assert all(Player)
    with pytest.raises(ValueError, match="'pink' is not a valid Player"):
        Player("pink")


def test_faces_and_phases_read_as_in_the_notation():
    assert [(int(face), f"{face}") for face in Face] == list(enumerate([*"12345", "suitcase"], 1))
    assert list(Phase) == ["roll", "ride", "load", "express", "restock", "bonus", "over"]
    assert list(NextRoll) == ["none", "due", "offered"]
    assert repr([Phase.ROLL, NextRoll.DUE, Area.LIFT]) == "[Phase.ROLL, NextRoll.DUE, Area.LIFT]"


def test_a_states_repr_is_short_and_shows_what_matters():
    assert repr(play(kl.new_game(kl.Rules(players=2)), "roll 3")) == (
        "<State phase=ride turn=blue pips=3 lift=0 cargo=- floors=BR/BR/BR/BR/BR/BR/BR/BR/BR/BR "
        "delivered=0,0 tips=0,0 Rules(players=2)>"
    )
    delivered = {BLUE: 4, RED: 4}
    state = position(TWO, delivered=delivered, returning={RED: 6}, phase="restock", next_roll="due")
    assert repr(state) == (
        "<State phase=restock turn=blue next_roll=due lift=0 cargo=- floors=B/B/B/B/B/B/-/-/-/- "
        "delivered=4,4 returning=0,6 tips=0,0 Rules(players=2)>"
    )
