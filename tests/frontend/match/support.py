"""Matches to test with, and a measure of work that no busy machine disturbs."""

import sys
from contextlib import contextmanager
from random import Random

import pytest

from kofferlift import legal_moves, new_game, position, roll
from kofferlift.formats import Record
from kofferlift.frontend import Game, Match, MatchError
from tests.support import BLUE, TWO, moves

SEED = 271828182845904523536028747135266249775

# With `ride 0`, blue wins.
LAST_RIDE = position(TWO, lift=2, cargo="B", delivered={BLUE: 4}, tips={BLUE: 4}, pips=2)


def after(text, start=None):
    """A match in which those moves have been played."""
    return Match(Game(start or new_game(TWO), moves(text)), seed=SEED)


def nth_roll(number, seed=SEED):
    return roll(Random(f"{seed} roll {number}"))


def any_move(state, rng):
    return rng.choice(legal_moves(state))


def eventful():
    """A match that has something of all that a match can hold."""
    opening = moves("roll 3, ride 3, load blue")
    record = Record(new_game(TWO), opening, {"blue": "Zoë"}, {0: "One\ntwo", 3: "Too hasty"})
    match = Match(record, seed=SEED).take_back(BLUE).play(BLUE, "pass").play(BLUE, "pass")
    return match.with_tags({"red": "<Bo>"}).play("red", "roll").stop("resigned", winner=BLUE)


@contextmanager
def refused(code):
    with pytest.raises(MatchError) as caught:
        yield caught
    assert caught.value.violation.code == code


def lines_run(work):
    """How many lines of Python it takes."""
    count, earlier = 0, sys.gettrace()

    def trace(frame, event, argument):
        nonlocal count
        count += event == "line"
        return trace

    sys.settrace(trace)
    try:
        work()
    finally:
        sys.settrace(earlier)
    return count
