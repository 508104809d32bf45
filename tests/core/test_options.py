import attrs
import numpy as np
import pytest

from kofferlift import InvalidRulesError, Rules
from tests.support import refusal, table


def test_the_options_and_their_defaults_are_those_of_the_specification():
    specified = {name: default for name, default, *_ in table("spec/options.md", "option")}
    defaults = attrs.asdict(Rules()) | {"bonus_floors": list(Rules().bonus_floors)}
    assert specified == {name: str(value).lower() for name, value in defaults.items()}


def test_reviewed_sets_two_options():
    assert Rules.reviewed() == Rules(players=4, must_take_own=True, auto_express=True)
    assert Rules.reviewed(players=2).players == 2


@pytest.mark.parametrize("floors", [[10, 1], {1, 10}, (1, 10, 1), iter([10, 1]), np.array([10, 1])])
def test_bonus_floors_take_any_iterable_and_keep_a_sorted_tuple(floors):
    assert repr(Rules(bonus_floors=floors).bonus_floors) == "(1, 10)"


def test_a_numpy_flag_is_stored_as_a_bool():
    assert Rules(auto_express=np.True_).auto_express is True


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"players": 1}, "players: must be 2 to 4, not 1"),
        ({"players": 5}, "players: must be 2 to 4, not 5"),
        ({"players": 10**101}, "players: a number may have at most 100 digits"),
        ({"bonus_floors": [0]}, "bonus_floors: must be 1 to 10, not 0"),
        ({"bonus_floors": [3, 11]}, "bonus_floors: must be 1 to 10, not 11"),
        ({"bonus_floors": iter(int, 1)}, "bonus_floors: has more than 1000 items"),
        ({"tips_to_win": 0}, "tips_to_win: must be 1 to 100, not 0"),
        ({"tips_to_win": 101}, "tips_to_win: must be 1 to 100, not 101"),
    ],
)
def test_an_impossible_option_is_refused_with_its_cause(options, message):
    with refusal(InvalidRulesError, message):
        Rules(**options)
    with attrs.validators.disabled(), refusal(InvalidRulesError, message):
        attrs.evolve(Rules(), **options)


def test_the_limit_on_items_is_not_a_fault_itself():
    assert Rules(bonus_floors=[1] * 1000).bonus_floors == (1,)


def test_the_repr_shows_the_players_and_what_is_not_the_default():
    assert repr(Rules()) == "Rules(players=4)"
    assert repr(Rules(players=2, bonus_floors=[], return_surplus=True)) == (
        "Rules(players=2, bonus_floors=(), return_surplus=True)"
    )


@pytest.mark.parametrize("field", attrs.fields_dict(Rules))
def test_the_reviewed_rules_take_every_option(field):
    reviewed = Rules(must_take_own=True, auto_express=True)
    usual = getattr(reviewed, field)
    option = {field: {bool: not usual, int: 2, tuple: (1,)}[type(usual)]}
    assert Rules.reviewed(**option) == attrs.evolve(reviewed, **option)
    assert Rules.reviewed() == reviewed
