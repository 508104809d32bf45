"""An impossible state is refused wherever it enters, with the field and the cause."""

import pickle

import attrs
import pytest

from kofferlift import InvalidStateError, NextRoll, Phase, Player, Rules, State, new_game, position
from kofferlift.formats import from_dict, to_dict
from tests.support import BLUE, RED, THREE, TWO, refusal, suitcases

START = new_game(Rules(players=2))
BR = suitcases("BR")
LADEN = position(TWO, lift=4, cargo="B")
ALIKE = position(TWO, lift=3, cargo="RRR")
RICH = position(TWO, delivered={RED: 5}, tips={RED: 5}, phase="over")
RESTOCKING = position(TWO, returning={RED: 1}, phase="restock")
SUM = "floors + cargo + delivered + returning"

# A valid state, what to change in it, and the error.
CASES = [
    (START, {"floors": START.floors[:10]}, "floors: needs 11 entries, for levels 0 to 10, not 10"),
    (START, {"lift": 11}, "lift: must be at level 0 to 10, not 11"),
    (START, {"delivered": [0]}, "delivered: needs one count for each of 2 players, not 1"),
    (START, {"returning": [0] * 3}, "returning: needs one count for each of 2 players, not 3"),
    (START, {"tips": [0, -1]}, "tips: red's count is negative: -1"),
    (START, {"turn": "yellow"}, "turn: yellow has no seat in a game of 2 players"),
    (LADEN, {"cargo": ["green"]}, "cargo: green has no seat in a game of 2 players"),
    (START, {"floors": [(), ["yellow"], *[BR] * 9]},
     "floors[1]: yellow has no seat in a game of 2 players"),
    (START, {"floors": [BR, (), *[BR] * 9]}, "floors[0]: no suitcase may lie at the reception"),
    (START, {"floors": [(), (), [RED], [*BR, *BR, BLUE], *[BR] * 7]},
     "floors[3]: holds 5 suitcases, but has 4 spaces"),
    (LADEN, {"cargo": BR * 2}, "cargo: holds 4 suitcases, but the lift has 3 spaces"),
    (LADEN, {"delivered": [2, 0]}, f"{SUM}: blue has 9 + 1 + 2 + 0 = 12 suitcases, but owns 10"),
    (LADEN, {"lift": 0}, "cargo: the lift must be empty at the reception"),
    (ALIKE, {"rules": Rules(players=2, auto_express=True)},
     "cargo: under auto_express the lift never keeps three of one colour"),
    (START, {"tips": [0, 5]}, "tips: red has 5, but the game would have ended at 5"),
    (RICH, {"tips": [0, 0], "phase": "roll"},
     "delivered: red has 5, but 5 would have been traded for a tip"),
    (RESTOCKING, {"phase": "roll"},
     "returning: red has suitcases to put back, but the phase is roll"),
    (RICH, {"tips": [5, 5]},
     "tips: in phase over, one seat must have exactly 5 and the others fewer"),
    (RICH, {"tips": [5, 0]}, "delivered: blue has won, so must have at least 5 delivered"),
    (START, {"phase": "ride"}, "pips: must be 1 to 5 in phase ride, not None"),
    (START, {"pips": 2}, "pips: must be absent in phase roll, not 2"),
    (RICH, {"lift": 2}, "lift: must be at the reception in phase over, not at floor 2"),
    (START, {"phase": "load"}, "phase: cannot be load, as level 0 has no suitcase"),
    (ALIKE, {"phase": "load"}, "phase: cannot be load, as the cargo is three of one colour"),
    (ALIKE, {"phase": "express"}, "phase: cannot be express, as the cargo is not three of blue's"),
    (START, {"phase": "restock"}, "phase: cannot be restock, as no suitcase is returning"),
    (LADEN, {"phase": "bonus"},
     "phase: cannot be bonus, as the lift has cargo and is at no bonus floor"),
    (START, {"next_roll": "due"}, "next_roll: must be none in phase roll at level 0, not due"),
    (ALIKE, {"phase": "express", "turn": "red"},
     "next_roll: must be due or offered in phase express at level 3, not none"),
    (START, {"phase": "rol"}, "phase: 'rol' is not a Phase; did you mean 'roll'?"),
    (START, {"next_roll": "x"}, "next_roll: 'x' is not a NextRoll; expected none, due or offered"),
    (START, {"turn": 4}, "turn: a Player is 0 to 3, not 4"),
    (START, {"cargo": ["blu"]}, "cargo: 'blu' is not a Player; did you mean 'blue'?"),
    (START, {"floors": [(), [7]]}, "floors[1]: a Player is 0 to 3, not 7"),
    *((START, {name: [0] * 1001}, f"{name}: has more than 1000 items")
      for name in ("floors", "cargo", "delivered", "returning", "tips")),
    *((START, {name: 10**100}, f"{name}: a number may have at most 100 digits")
      for name in ("lift", "pips", "turn")),
    (START, {"tips": [0, -(10**100)]}, "tips: a number may have at most 100 digits"),
]  # fmt: skip


@pytest.mark.parametrize(("state", "change", "message"), CASES, ids=[case[2] for case in CASES])
def test_the_error_names_the_field_and_the_cause(state, change, message):
    with refusal(InvalidStateError, message):
        attrs.evolve(state, **change)


def test_every_way_in_checks_even_with_validators_off():
    good = pickle.dumps(position(THREE, lift=7), protocol=0)
    assert good.count(b"I7\n") == 1
    ways = [
        lambda: State(**attrs.asdict(START, recurse=False) | {"lift": 11}),
        lambda: attrs.evolve(START, lift=11),
        lambda: from_dict(to_dict(START) | {"lift": 11}),
        lambda: pickle.loads(good.replace(b"I7\n", b"I11\n")),
    ]
    for way in ways:
        with attrs.validators.disabled(), pytest.raises(InvalidStateError, match=r"^lift: "):
            way()


def test_lists_numbers_and_strings_are_stored_as_sorted_tuples_and_enums():
    state = State(
        rules=Rules(players=2),
        floors=[[], [], *[["red", 0]] * 9],
        lift=1,
        cargo=iter([1, "blue"]),
        delivered=[0, 0],
        returning=[0, 0],
        tips=range(2),
        turn=1,
        phase="roll",
        pips=None,
        next_roll="none",
    )
    assert (state.floors, state.cargo, state.tips) == (((), (), *[BR] * 9), BR, (0, 1))
    assert {type(owner) for owner in (*state.floors[2], *state.cargo, state.turn)} == {Player}
    assert state.phase is Phase.ROLL
    assert state.next_roll is NextRoll.NONE


def test_a_set_will_do_where_order_means_nothing():
    assert attrs.evolve(LADEN, cargo={BLUE}) == LADEN
