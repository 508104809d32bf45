"""A wrong type is a `TypeError` that says what to do instead."""

import attrs
import numpy as np
import pytest

import kofferlift as kl
from kofferlift import Face, KofferliftError, Load, Pass, Phase, Place, Ride, Roll, Rules, Swap
from kofferlift._support.bots import require_bot
from kofferlift._support.checks import as_choice, as_count, as_seed
from tests.support import BLUE, RED, refusal

START = kl.new_game()
NO_STATE = (
    "state: expected a State, not None (NoneType); "
    "get one from new_game, apply, a match's .state or kofferlift.formats.from_json"
)


def evolved(**fields):
    return lambda: attrs.evolve(START, **fields)


CASES = [
    (lambda: kl.apply(START, "roll 3"),
     "move: expected a Move, not 'roll 3' (str); read it with parse_move(text)"),
    (lambda: kl.apply(START, Pass), "move: expected a Move, not <class 'kofferlift.Pass'> (type); "
     "call the class to make one, as in Pass()"),
    (lambda: kl.why_illegal(START, 3),
     "move: expected a Move, not 3 (int); pick one from legal_moves(state)"),
    (lambda: kl.apply(None, Pass()), NO_STATE),
    (lambda: kl.why_illegal(None, Pass()), NO_STATE),
    (lambda: kl.legal_moves(None), NO_STATE),
    (lambda: kl.chance_outcomes(None), NO_STATE),
    (lambda: kl.new_game(2),
     "rules: expected a Rules, not 2 (int); make one with Rules(players=...)"),
    (lambda: kl.roll(7), "rng: expected a random.Random, not 7 (int); pass random.Random(seed)"),
    (lambda: kl.parse_move(b"pass"), "text: expected a str, not b'pass' (bytes)"),
    (lambda: Ride(True), "level: expected an integer, not True (bool)"),
    (lambda: Ride(3.0), "level: expected an integer, not 3.0 (float)"),
    (lambda: Ride("3"), "level: expected an integer, not '3' (str)"),
    (lambda: Place(Face.THREE), "level: expected an integer, not Face.THREE (Face)"),
    (lambda: Ride(np.array([1, 2])), "level: expected an integer, not array([1, 2]) (ndarray)"),
    (lambda: Roll(RED), "face: expected a Face, not Player.RED (Player)"),
    (lambda: Load(Face.ONE), "colour: expected a Player, not Face.ONE (Face)"),
    (lambda: Load(Phase.LOAD), "colour: expected a Player, not Phase.LOAD (Phase)"),
    (lambda: Swap(BLUE, None), "colour: expected a Player, not None (NoneType)"),
    (lambda: Rules(auto_express=1), "auto_express: expected True or False, not 1 (int)"),
    (lambda: Rules(bonus_floors=3), "bonus_floors: expected a list or tuple, not 3 (int)"),
    (lambda: Rules(bonus_floors="36"), "bonus_floors: expected a list or tuple, not '36' (str)"),
    (lambda: Rules(bonus_floors=b"3"), "bonus_floors: expected a list or tuple, not b'3' (bytes)"),
    (evolved(tips={0: 1}), "tips: expected a list or tuple, not {0: 1} (dict)"),
    (evolved(tips={0}), "tips: expected a list or tuple, not {0} (set)"),
    (evolved(floors={()}), "floors: expected a list or tuple, not {()} (set)"),
    (evolved(phase=0), "phase: expected a Phase, not 0 (int)"),
    (evolved(lift=[[[1]]]), "lift: expected an integer, not [[[...]]] (list)"),
    (evolved(lift="\x1b" + "x" * 99),
     f"lift: expected an integer, not '\\x1b{'x' * 23}...{'x' * 28}' (str)"),
    (evolved(lift=b"x" * 99), f"lift: expected an integer, not b'{'x' * 26}...{'x' * 28}' (bytes)"),
]  # fmt: skip


@pytest.mark.parametrize(("call", "message"), CASES, ids=[case[1][:50] for case in CASES])
def test_the_error_says_what_was_expected(call, message):
    with refusal(TypeError, message):
        call()


def test_a_number_too_long_to_print_still_gets_its_error():
    with pytest.raises(TypeError, match=r"^move: expected a Move, not (a huge number|<int .*>) \("):
        kl.apply(START, 10**5000)


def test_numpy_integers_are_stored_as_plain_ones():
    assert repr([Ride(np.int8(4)), Roll(np.int64(6)), Load(np.uint8(1))]) == (
        "[Ride(to=4), Roll(face=Face.SUITCASE), Load(owner=Player.RED)]"
    )
    old_numpy_bool = type("bool_", (), {"__index__": lambda self: 1})()
    for flag in (np.True_, old_numpy_bool):
        with pytest.raises(TypeError, match="expected an integer"):
            Ride(flag)


def test_a_move_to_nowhere_can_be_built_but_a_colour_or_face_must_exist():
    assert Ride(10**100 - 1).to == 10**100 - 1
    with refusal(KofferliftError, "face: a Face is 1 to 6, not 7"):
        Roll(7)
    with refusal(KofferliftError, "colour: a Player is 0 to 3, not -1"):
        Load(-1)


def test_a_count_has_its_bounds():
    assert (as_count(1, "games"), as_count(0, "games", least=0)) == (1, 0)
    with refusal(KofferliftError, "games: must be 1 to 1,000,000,000, not 0"):
        as_count(0, "games")


def test_a_seed_is_the_callers_or_a_fresh_one_of_48_bits():
    assert as_seed(np.int8(-7)) == -7
    assert max(as_seed(None) for _ in range(200)).bit_length() == 48
    with refusal(TypeError, "seed: expected an integer, not '7' (str)"):
        as_seed("7")


def test_a_choice_is_one_of_the_known_words():
    assert as_choice("svg", "format", ("text", "svg")) == "svg"
    with refusal(KofferliftError, "format: 'sgv' is unknown; did you mean 'svg'?"):
        as_choice("sgv", "format", ("text", "svg"))
    with refusal(TypeError, "format: expected a str, not 1 (int)"):
        as_choice(1, "format", ("text", "svg"))


def test_a_bots_name_is_no_bot():
    advice = "look ours up by name in kofferlift.ai.BOTS"
    with refusal(TypeError, f"bots: expected a bot, not 'easy' (str); {advice}"):
        require_bot("easy")
