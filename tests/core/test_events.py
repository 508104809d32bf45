"""What the transition reports, in the order to animate it."""

import pytest

from kofferlift import Face, IllegalMoveError, KofferliftError, Rules, parse_move, position
from kofferlift.frontend import (
    Area,
    GameWon,
    LiftMoved,
    Rolled,
    Spot,
    SuitcaseMoved,
    SuitcasesSwapped,
    TipPaid,
    TurnPassed,
    events,
)
from tests.support import BLUE, RED, THREE, YELLOW, refusal

LIFT, DELIVERED, RETURNING = Spot("lift"), Spot("delivered"), Spot("returning")
FLOOR_4 = Spot(Area.FLOOR, 4)


def at_floor_4(floor, cargo="", turn=BLUE, **options):
    rules = Rules(players=3, **options)
    return position(rules, floors={4: floor}, lift=4, cargo=cargo, phase="load", turn=turn)


CASES = [
    (position(THREE, turn=RED), "roll 2", [Rolled(RED, Face.TWO)]),
    (position(THREE, lift=4), "roll suitcase", [Rolled(BLUE, Face.SUITCASE)]),
    (position(THREE, phase="bonus"), "again", []),
    (position(THREE, phase="bonus"), "pass", [TurnPassed(RED)]),
    (position(THREE, lift=5, phase="ride", pips=1), "ride 4", [LiftMoved(5, 4)]),
    (position(THREE, lift=5, floors={4: ""}, phase="ride", pips=1), "ride 4",
     [LiftMoved(5, 4), TurnPassed(RED)]),
    (position(THREE, lift=1, phase="ride", pips=3), "ride 0", [LiftMoved(1, 0), TurnPassed(RED)]),
    (at_floor_4("B"), "pass", [TurnPassed(RED)]),
    (at_floor_4("Y"), "load yellow", [SuitcaseMoved(YELLOW, FLOOR_4, LIFT), TurnPassed(RED)]),
    (at_floor_4("Y", "BRY"), "swap red yellow",
     [SuitcasesSwapped(4, RED, YELLOW), TurnPassed(RED)]),
    (at_floor_4("R", "BRY"), "swap red red", [SuitcasesSwapped(4, RED, RED), TurnPassed(RED)]),
    (at_floor_4("B", "BB", auto_express=True), "load blue",
     [SuitcaseMoved(BLUE, FLOOR_4, LIFT), LiftMoved(4, 0),
      *[SuitcaseMoved(BLUE, LIFT, DELIVERED)] * 3, TurnPassed(RED)]),
    (position(Rules(players=3, return_surplus=True),
              lift=4, cargo="BBB", delivered={BLUE: 3}, phase="express"),
     "express",
     [LiftMoved(4, 0), *[SuitcaseMoved(BLUE, LIFT, DELIVERED)] * 3, TipPaid(BLUE),
      *[SuitcaseMoved(BLUE, DELIVERED, RETURNING)] * 6]),
    (position(THREE, floors={4: ""}, returning={YELLOW: 1}, phase="restock"), "place 4",
     [SuitcaseMoved(YELLOW, RETURNING, FLOOR_4), TurnPassed(RED)]),
    (position(THREE, lift=4, cargo="BR", turn=RED, delivered={BLUE: 4, RED: 4}, tips={BLUE: 4}),
     "roll suitcase",
     [Rolled(RED, Face.SUITCASE), LiftMoved(4, 0), SuitcaseMoved(BLUE, LIFT, DELIVERED),
      SuitcaseMoved(RED, LIFT, DELIVERED), TipPaid(RED),
      *[SuitcaseMoved(RED, DELIVERED, RETURNING)] * 5, TipPaid(BLUE), GameWon(BLUE)]),
]  # fmt: skip


@pytest.mark.parametrize(("state", "text", "expected"), CASES, ids=[case[1] for case in CASES])
def test_a_move_reports_what_happened(state, text, expected):
    assert events(state, parse_move(text)) == tuple(expected)


def test_an_illegal_move_has_no_events():
    with pytest.raises(IllegalMoveError):
        events(position(THREE), parse_move("pass"))


@pytest.mark.parametrize(
    ("arguments", "kind", "message"),
    [
        (("floor",), KofferliftError, "level: a floor is 1 to 10, not None"),
        (("floor", 0), KofferliftError, "level: a floor is 1 to 10, not 0"),
        (("lift", 4), KofferliftError, "level: must be None in the area lift, not 4"),
        (("lyft",), KofferliftError, "area: 'lyft' is not an Area; did you mean 'lift'?"),
        ((1,), TypeError, "area: expected an Area, not 1 (int)"),
        (("floor", 4.0), TypeError, "level: expected an integer, not 4.0 (float)"),
    ],
)
def test_only_a_floor_has_a_level(arguments, kind, message):
    with refusal(kind, message):
        Spot(*arguments)
