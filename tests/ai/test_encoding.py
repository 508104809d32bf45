import attrs
import numpy as np
import pytest
from hypothesis import given, settings

from kofferlift import (
    KofferliftError,
    Load,
    NextRoll,
    Phase,
    Ride,
    Roll,
    Rules,
    State,
    legal_moves,
    new_game,
    testing,
)
from kofferlift.ai import NUM_ACTIONS, action_mask, decode_action, encode_move, observe
from kofferlift.ai._encoding import OBSERVATION_HIGH, SECTIONS, START
from tests.support import GREEN, RED, YELLOW, moves, rotated


def test_the_ids_are_rides_loads_swaps_three_words_and_places():
    colours = ["yellow", "green", "blue", "red"]
    texts = [
        *(f"ride {level}" for level in range(11)),
        *(f"load {colour}" for colour in colours),
        *(f"swap {out} {take}" for out in colours for take in colours),
        *("express", "again", "pass"),
        *(f"place {floor}" for floor in range(1, 11)),
    ]
    assert [str(decode_action(new_game(first=YELLOW), i)) for i in range(NUM_ACTIONS)] == texts


def test_colours_count_among_the_seats_in_play():
    state = new_game(Rules(players=3), first=YELLOW)
    assert [encode_move(state, m) for m in moves("load blue, swap red blue")] == [
        12,
        15 + 4 * 2 + 1,
    ]


@given(testing.valid_states())
def test_every_legal_move_round_trips_and_the_mask_is_those_ids(state):
    decisions = () if state.is_chance else legal_moves(state)
    ids = [encode_move(state, move) for move in decisions]
    assert tuple(decode_action(state, np.int64(i)) for i in ids) == decisions
    mask = action_mask(state)
    assert (mask.dtype, mask.shape, list(mask.nonzero()[0])) == (bool, (44,), sorted(ids))


def state_from(observation, seat):
    """The inverse of `observe`, by the table in the manual."""
    part = {s.name: observation[START[s.name] :][: s.size].tolist() for s in SECTIONS}
    flags = {s.name: bool(part[s.name][0]) for s in SECTIONS[-4:]}
    rules = Rules(
        players=2 + part["players"].index(1),
        bonus_floors=[1 + i for i, flag in enumerate(part["bonus_floors"]) if flag],
        tips_to_win=part["tips_to_win"][0],
        **flags,
    )

    def counts(four):
        return [four[(other - seat) % rules.players] for other in rules.seats]

    def pile(four):
        return [owner for owner, count in enumerate(counts(four)) for _ in range(count)]

    state = State(
        rules=rules,
        floors=[[], *(pile(part["floors"][4 * i :]) for i in range(10))],
        lift=part["lift"].index(1),
        cargo=pile(part["cargo"]),
        **{name: counts(part[name]) for name in ("delivered", "returning", "tips")},
        turn=pile(part["turn"])[0],
        phase=list(Phase)[part["phase"].index(1)],
        pips=1 + part["pips"].index(1) if any(part["pips"]) else None,
        next_roll=list(NextRoll)[part["next_roll"].index(1)],
    )
    assert (pile(part["to_move"]), pile(part["here"])) == (
        [state.to_move],
        [*state.floors[state.lift]],
    )
    return state


def without_later_options(state):
    """The layout is kept for good, so it cannot show an option that came after it."""
    shown = {name: getattr(state.rules, name) for name in attrs.fields_dict(Rules) if name in START}
    return attrs.evolve(state, rules=Rules(**shown))


@given(testing.valid_states())
@settings(max_examples=3 * settings().max_examples)
def test_an_observation_loses_nothing_but_the_seats_colour(state):
    for seat in state.rules.seats:
        observation = observe(state, seat)
        assert (observation.dtype, observation.shape) == (np.int8, (112,))
        assert np.all((observation >= 0) & (observation <= OBSERVATION_HIGH))
        assert state_from(observation, seat) == without_later_options(state)
        assert np.array_equal(
            observe(rotated(state), (seat + 1) % state.rules.players), observation
        )


def test_arrays_are_fresh():
    state = new_game()
    observe(state, RED)[:], action_mask(state)[:] = 9, True
    assert (observe(state, RED).max(), action_mask(state).any()) == (5, False)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda s: encode_move(s, Roll(1)), "players do not choose their rolls"),
        (lambda s: encode_move(s, Ride(11)), "no such floor"),
        (lambda s: encode_move(s, Load(GREEN)), "has no seat in a game of 2"),
        (lambda s: decode_action(s, 13), "13 refers to a colour that has no seat"),
        (lambda s: decode_action(s, 44), "must be 0 to 43, not 44"),
        (lambda s: decode_action(s, -1), "must be 0 to 43, not -1"),
        (lambda s: observe(s, YELLOW), "player: yellow has no seat"),
    ],
)
def test_what_has_no_encoding_is_refused(call, message):
    with pytest.raises(KofferliftError, match=message) as refusal:
        call(new_game(Rules(players=2)))
    error = refusal.value
    assert error.field in ("move", "action", "player")
    assert str(error) == f"{error.field}: {error.reason}"
