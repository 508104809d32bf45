"""A match's pieces, gestures and keyframes, as a frontend with its own artwork uses them."""

import json
import pickle
from collections import Counter
from functools import partial
from itertools import pairwise
from random import Random

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kofferlift import Face, Rules, new_game, position, testing
from kofferlift.frontend import (
    Game,
    Gesture,
    LiftMoved,
    Match,
    Pieces,
    Rolled,
    Spot,
    SuitcaseMoved,
    SuitcasesSwapped,
    TipPaid,
    TurnPassed,
    events,
    render_svg,
)
from tests.frontend.match.support import LAST_RIDE, SEED, after, any_move, lines_run, refused
from tests.support import BLUE, RED, THREE, TWO

STARTS = testing.valid_states() | testing.rules().map(new_game)
THREE_BLUE = position(TWO, floors={4: "BBB"}, lift=4, phase="load")


def ids_at(match, area, level=None, owner=None):
    """The ids at a spot, in order of slot."""
    there = [p for p in match.pieces if p.spot == Spot(area, level) and owner in (None, p.owner)]
    return [piece.id for piece in sorted(there, key=lambda piece: piece.slot)]


def played_by_gestures(start, seed, length):
    """Each match of a game in which everyone makes random gestures."""
    matches, rng = [Match(start, seed=seed)], Random(seed)
    while len(matches) <= length and not (match := matches[-1]).is_over:
        gesture = rng.choice(match.gestures(match.state.to_move))
        matches.append(match.play(match.state.to_move, gesture.choice, prefer=gesture.prefer))
    return matches


class TestGestures:
    def triples(self, match, seat=BLUE):
        return [(g.source, g.target, g.choice) for g in match.gestures(seat)]

    def test_the_die_and_the_pass_are_clicks(self):
        assert self.triples(after("")) == [("die", None, "roll")]
        assert self.triples(after("roll suitcase")) == [
            ("die", None, "again"),
            ("pass", None, "pass"),
        ]

    def test_the_lift_is_dragged_to_a_level(self):
        rides = [("lift", "level 1", "ride 1"), ("lift", "level 7", "ride 7")]
        assert self.triples(Match(position(lift=4, pips=3))) == rides
        express = Match(position(TWO, lift=4, cargo="BBB", phase="express"))
        assert self.triples(express) == [("lift", "level 0", "express"), ("pass", None, "pass")]

    def test_each_suitcase_of_the_colour_can_be_loaded(self):
        match = Match(THREE_BLUE)
        loads = [g for g in match.gestures(BLUE) if g.choice != "pass"]
        ids = ids_at(match, "floor", 4)
        assert loads == [Gesture(f"suitcase {id}", "lift", "load blue", (id,)) for id in ids]
        assert len(loads) == 3

    def test_a_swap_goes_either_way_between_every_pair(self):
        match = Match(position(TWO, floors={4: "RR"}, lift=4, cargo="BBR", phase="load"))
        expected = set()
        for out in ids_at(match, "lift"):
            for take in ids_at(match, "floor", 4):
                choice = f"swap {match.pieces[out].owner} red"
                expected.add((f"suitcase {out}", f"suitcase {take}", choice))
                expected.add((f"suitcase {take}", f"suitcase {out}", choice))
        assert (set(self.triples(match)), len(expected)) == (expected, 12)

    def test_only_the_owner_who_is_to_move_puts_suitcases_back(self):
        match = Match(position(THREE, returning={RED: 2, "yellow": 1}, turn=BLUE))
        assert set(self.triples(match, RED)) == {
            (f"suitcase {id}", choice.replace("place", "level"), choice)
            for id in ids_at(match, "returning", owner=RED)
            for choice in match.choices(RED)
        }
        assert match.gestures(BLUE) == match.gestures("yellow") == ()

    def test_a_match_that_is_over_has_none(self):
        assert after("").stop("timeout").gestures(BLUE) == ()
        assert after("ride 0", LAST_RIDE).gestures(BLUE) == ()

    @given(STARTS, st.integers())
    @settings(max_examples=60)
    def test_they_cover_exactly_the_choices_and_move_what_was_touched(self, start, seed):
        for match in played_by_gestures(start, seed, 15):
            for seat in start.rules.seats:
                gestures = match.gestures(seat)
                assert tuple(dict.fromkeys(g.choice for g in gestures)) == match.choices(seat)
                assert len({(g.source, g.target) for g in gestures}) == len(gestures)
                for gesture in gestures[:: len(gestures) // 3 + 1]:
                    handles = {gesture.source, gesture.target or ""}
                    touched = {int(h.split()[1]) for h in handles if h.startswith("suitcase")}
                    assert set(gesture.prefer) == touched
                    now = match.play(seat, gesture.choice, prefer=gesture.prefer).pieces
                    assert all(now[id].spot != match.pieces[id].spot for id in touched)


class TestPreferring:
    def test_the_suitcase_stays_put_through_an_undo_json_and_a_pickle(self):
        start = Match(THREE_BLUE, seed=SEED)
        first, *others = ids_at(start, "floor", 4)
        loaded = start.play(BLUE, "load blue", prefer=[first])
        later = loaded.advance({BLUE: any_move, RED: any_move}, max_moves=12)
        for match in (later, Match.from_json(later.to_json()), pickle.loads(pickle.dumps(later))):
            assert match.pieces == later.pieces
            while match.game.ply > 1 and match.can_take_back([BLUE, RED], fair=False):
                assert next(match.keyframes(1)).pieces == tuple(loaded.pieces)
                match = match.take_back([BLUE, RED], fair=False)
        assert (ids_at(loaded, "lift"), ids_at(loaded, "floor", 4)) == ([first], others)

    def test_an_undone_preference_is_forgotten(self):
        start = Match(THREE_BLUE)
        first, _, last = ids_at(start, "floor", 4)
        undone = start.play(BLUE, "load blue", prefer=[first]).take_back(BLUE)
        assert ids_at(undone.play(BLUE, "load blue"), "lift") == [last]

    def test_only_ids_that_change_the_pieces_count(self):
        start = Match(THREE_BLUE)
        first, middle, last = ids_at(start, "floor", 4)

        def load(prefer):
            return start.play(BLUE, "load blue", prefer=prefer)

        assert load(None) == load([]) == load([last]) == load((first, last)) == load([19])
        assert load([middle]) == load([19, middle, first, middle])
        assert len({load(None), load([first]), load([middle])}) == 3
        assert load([first]).to_record() == load(None).to_record()
        assert render_svg(load([first])) == render_svg(load(None))

    def test_matches_that_share_a_game_do_not_share_their_preferences(self):
        first, _, last = ids_at(Match(THREE_BLUE), "floor", 4)
        touched = Match(THREE_BLUE).play(BLUE, "load blue", prefer=[first])
        plain = Match(touched.game)
        assert [ids_at(m, "lift") for m in (touched, plain) * 2] == [[first], [last]] * 2

    @given(STARTS, st.integers())
    @settings(max_examples=40)
    def test_any_ids_act_as_in_pieces_after_and_each_kept_one_is_needed(self, start, seed):
        match, rng = Match(start, seed=seed), Random(seed)
        while match.game.ply < 25 and not match.is_over:
            before, seat = match.pieces, match.state.to_move
            prefer = rng.sample(range(len(before)), rng.randrange(len(before)))
            match = match.play(seat, rng.choice(match.choices(seat)), prefer=prefer)
            follow = partial(before.after, match.game.last_move)
            assert match.pieces == follow(prefer=prefer)
            kept = json.loads(match.to_json()).get("prefer", {}).get(str(match.game.ply - 1), [])
            assert bool(kept) == (match.pieces != follow())
            assert all(follow(prefer=set(kept) - {id}) != match.pieces for id in kept)
        again = Match.from_json(match.to_json())
        assert (again, list(again.keyframes(0))) == (match, list(match.keyframes(0)))

    @pytest.mark.parametrize(
        "prefer",
        [
            *(0, False, "1", b"1", {1}, {"0": 1}, iter([1]), [0] * 1001),
            *([20], [-1], [True], [1.0], ["1"], [None], [[1]], [BLUE], [10**5000]),
        ],
        ids=lambda value: type(value).__name__,
    )
    def test_anything_but_a_list_of_this_games_ids_is_unreadable(self, prefer):
        with refused("unreadable") as caught:
            Match(THREE_BLUE).play(RED, "load blue", prefer=prefer)
        assert caught.value.violation.message.startswith("prefer: ")
        with refused("stale_revision"):
            Match(THREE_BLUE).play(BLUE, "load blue", prefer=prefer, revision=1)


class TestKeyframes:
    def test_a_delivery_that_earns_a_tip_shows_every_stage(self):
        match = after("ride 0", position(TWO, lift=2, cargo="B", delivered={BLUE: 4}, pips=2))
        keyframes = list(match.keyframes(0))
        [id] = [piece.id for piece in keyframes[0].pieces if piece.spot == Spot("lift")]
        assert [(k.ply, k.lift, k.tips, k.pieces[id].spot.area) for k in keyframes] == [
            (0, 2, (0, 0), "lift"),
            (1, 0, (0, 0), "lift"),
            (1, 0, (0, 0), "delivered"),
            (1, 0, (1, 0), "delivered"),
            *[(1, 0, (1, 0), "returning")] * 5,
        ]

    def test_the_first_remembers_the_die_and_a_move_without_events_has_none(self):
        match = after("roll suitcase, again, roll 2")
        shown = [(k.ply, k.event, k.last_roll) for k in match.keyframes(1)]
        assert shown == [(1, None, Face.SUITCASE), (3, Rolled(BLUE, Face.TWO), Face.TWO)]
        assert next(match.keyframes(0)).last_roll is None

    @given(STARTS, st.integers())
    @settings(max_examples=60)
    def test_they_lead_from_each_position_to_the_next(self, start, seed):
        matches = played_by_gestures(start, seed, 40)
        last, since = matches[-1], seed % len(matches)
        keyframes = list(last.keyframes(since))
        happened = [
            (ply, event)
            for ply, (state, move) in enumerate(last.game.history(since), since + 1)
            for event in events(state, move)
        ]
        assert [(k.ply, k.event) for k in keyframes] == [(since, None), *happened]

        for ply, k in {keyframe.ply: keyframe for keyframe in keyframes}.items():
            state, game = matches[ply].state, matches[ply].game
            assert k.pieces == tuple(matches[ply].pieces)
            assert (k.lift, k.tips, k.turn) == (state.lift, state.tips, state.turn)
            assert k.last_roll == game.last_roll

        for before, now in pairwise(keyframes):
            kind = type(now.event)
            moved = [
                pair for pair in zip(before.pieces, now.pieces, strict=True) if pair[0] != pair[1]
            ]
            assert len(moved) == {SuitcaseMoved: 1, SuitcasesSwapped: 2}.get(kind, 0)
            if kind is SuitcaseMoved:
                [(old, new)] = moved
                assert now.event == SuitcaseMoved(new.owner, old.spot, new.spot)
            assert (before.lift != now.lift) <= (kind is LiftMoved)
            assert (before.tips != now.tips) == (kind is TipPaid)
            assert (before.turn != now.turn) == (kind is TurnPassed)
            own_rows = ("delivered", "returning")
            slots = Counter(
                (p.spot, p.slot, p.spot.area in own_rows and str(p.owner)) for p in now.pieces
            )
            assert max(slots.values()) == 1


def test_gestures_and_keyframes_are_values():
    match = Match(THREE_BLUE)
    for value in (match.gestures(BLUE)[0], next(match.keyframes(0))):
        stored = pickle.dumps(value, protocol=0)
        assert {pickle.loads(stored)} == {value}
        assert b"._" not in stored
        assert len(repr(value)) < 100
        with pytest.raises(attrs.exceptions.FrozenInstanceError):
            setattr(value, attrs.fields(type(value))[0].name, None)


class TestCost:
    def match(self, length):
        """A match whose last moves are the same at any length."""
        return after("roll suitcase, again," * (length // 2) + "roll 2, ride 2")

    @pytest.mark.parametrize(
        "read",
        [
            lambda match: match.pieces,
            lambda match: match.gestures(match.state.to_move),
            lambda match: list(match.keyframes(match.game.ply - 1)),
        ],
    )
    def test_reading_after_each_move_costs_the_same_at_any_length(self, read):
        def play_on(match):
            loaded = match.play(BLUE, "load blue")
            for later in (loaded.play(RED, "roll"), loaded, loaded.take_back(BLUE)):
                read(later)

        costs = []
        for match in (self.match(10), self.match(10), self.match(5000)):
            read(match)
            costs.append(lines_run(partial(play_on, match)))
        assert costs[2] < costs[1] + 150  # The first round only fills the caches.

    def test_a_program_that_reads_no_pieces_does_not_follow_them(self, monkeypatch):
        stored = played_by_gestures(THREE_BLUE, 1, 200)[-1].to_json()
        assert "prefer" in json.loads(stored)
        monkeypatch.setattr("kofferlift.frontend._pieces.Arrangement", None)
        assert Match.from_json(stored).to_json() == stored
        match = Match(new_game(Rules(players=2)), seed=1).advance({BLUE: any_move})
        match = match.play(RED, match.choices(RED)[0]).take_back([BLUE, RED], fair=False)
        assert Match.from_json(match.to_json()) == match
        with pytest.raises(AttributeError):
            _ = match.pieces


def test_without_preferences_the_pieces_are_those_of_the_game():
    match = after("").advance({BLUE: any_move, RED: any_move}, max_moves=400)
    pieces = Pieces(match.game.start)
    for move in match.game.moves:
        pieces = pieces.after(move)
    assert match.pieces == Pieces.from_game(Game(match.game.start, match.game.moves)) == pieces
