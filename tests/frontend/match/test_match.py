import copy
import json
import pickle
import sys
import traceback
from functools import partial

import attrs
import pytest

from kofferlift import (
    KofferliftError,
    Load,
    ParseError,
    Pass,
    Ride,
    Roll,
    Rules,
    new_game,
    position,
)
from kofferlift.formats import Record, from_code, from_json, read_record, write_record
from kofferlift.frontend import Game, Match, describe, render_svg, render_text, view
from tests.frontend.match.support import (
    LAST_RIDE,
    SEED,
    after,
    any_move,
    eventful,
    lines_run,
    nth_roll,
    refused,
)
from tests.support import BLUE, RED, THREE, TWO, moves, refusal

BOTS = {BLUE: any_move, RED: any_move}


class TestStarting:
    def test_from_a_state_a_game_or_a_record_it_is_at_revision_0(self):
        game = Game(new_game(TWO), moves("roll 3, ride 3"))
        assert Match(game.start).game == game.at(0)
        assert Match(game, seed=1) == Match(game.to_record(), seed=1)
        assert (Match(game).revision, Match(game).common_ply(0)) == (0, 2)

    def test_the_rolls_that_it_begins_with_count(self):
        for rolls in range(8):
            match = after("roll suitcase, again," * rolls)
            assert match.play(BLUE, "roll").game.last_move == nth_roll(rolls)

    def test_without_a_seed_it_draws_128_bits(self):
        seeds = {Match(new_game())._data.dice.seed for _ in range(64)}
        assert (len(seeds), max(seeds).bit_length()) == (64, 128)

    def test_tags_are_merged_into_the_records(self):
        record = Record(new_game(TWO), tags={"Event": "Cup", "blue": "Ann", "green": "Gil"})
        match = Match(record, tags={"event": "Final", "blue": None, "red": "Bo"})
        assert list(match.tags.items()) == [("event", "Final"), ("green", "Gil"), ("red", "Bo")]
        assert (match.names, match.revision) == ({RED: "Bo"}, 0)

    def test_the_names_of_a_match_serve_as_tags(self):
        names = Match(new_game(), tags={"blue": "Ann", "red": "Bo"}).names
        match = Match(new_game(), tags=names)
        assert dict(match.tags) == {"blue": "Ann", "red": "Bo"}
        assert match.with_tags({BLUE: None, RED: "Cy"}).names == {RED: "Cy"}


class TestRefusals:
    def test_they_come_in_order(self):
        ride, won = after("roll 3"), Match(LAST_RIDE).play(BLUE, "ride 0")
        for code, rule, match, seat, move, revision in [
            ("stopped", "", ride.stop("timeout"), RED, "fly", 9),
            ("stale_revision", "", won, RED, "fly", 9),
            ("unreadable", "", won, RED, "fly", 1),
            ("game_over", "END-1", won, RED, "roll 3", 1),
            ("wrong_seat", "", ride, RED, "roll 3", 0),
            ("own_roll", "", ride, BLUE, "roll 3", 0),
            ("wrong_phase", "TURN-1", ride, BLUE, "roll", 0),
            ("wrong_distance", "RIDE-1", ride, BLUE, "ride 4", 0),
        ]:
            with refused(code) as caught:
                match.play(seat, move, revision=revision)
            assert caught.value.violation.rule == rule

    @pytest.mark.parametrize(
        ("sent", "move", "text"),
        [
            (" PASS", Pass(), "'pass' is refused: blue is to move, not red"),
            (Roll(2), Roll(2), "'roll 2' is refused: blue is to move, not red"),
            (" Roll\n", None, "blue is to move, not red"),  # No face, or it would be known early.
            (7, None, "expected a move or its notation, not 7 (int)"),
        ],
    )
    def test_an_error_has_the_move_and_survives_a_pickle(self, sent, move, text):
        with pytest.raises(KofferliftError) as caught:
            after("").play(RED, sent)
        twin = pickle.loads(pickle.dumps(caught.value))
        assert (twin.move, str(twin), twin.violation) == (move, text, caught.value.violation)

    @pytest.mark.parametrize("revision", [0, 2, True, 1.0, "1", [1], 10**200, float("nan")])
    def test_any_revision_but_the_present_number_is_stale(self, revision):
        with refused("stale_revision"):
            after("roll 3").play(BLUE, "ride 3").play(BLUE, "pass", revision=revision)

    def test_a_request_from_before_a_take_back_is_stale_at_the_same_ply(self):
        seen = after("roll 3, ride 3").play(BLUE, "pass")
        now = seen.take_back(BLUE).play(BLUE, "load blue")
        assert (now.game.ply, now.choices(BLUE)) == (seen.game.ply, seen.choices(BLUE))
        with refused("stale_revision"):
            now.play(BLUE, "pass", revision=seen.revision)

    def test_an_owner_restocks_in_anothers_turn(self):
        match = Match(position(THREE, returning={RED: 1}, turn=BLUE))
        with refused("wrong_seat"):
            match.play(BLUE, match.choices(RED)[0])

    @pytest.mark.parametrize(
        ("call", "kind", "text"),
        [
            (lambda m: Match("{}"), TypeError, "start: expected a State, a Game or a Record"),
            (lambda m: Match(m.state, seed="1"), TypeError, "seed: expected an integer"),
            (lambda m: m.choices("green"), KofferliftError, "seat: green has no seat"),
            (lambda m: m.play(None, "roll"), TypeError, "seat: expected a Player"),
            (lambda m: m.take_back([0, "rde"]), KofferliftError, "seat: 'rde' is not a Player"),
            (lambda m: m.take_back(0, fair="no"), TypeError, "fair: expected True or False"),
            (lambda m: m.common_ply(1), KofferliftError, "revision: must be 0 to 0, not 1"),
            (lambda m: m.step([any_move]), TypeError, "bots: expected a mapping"),
            (lambda m: m.step({0: "easy"}), TypeError, "bots[blue]: expected a bot"),
            (lambda m: m.step({2: any_move}), KofferliftError, "bots: yellow has no seat"),
            (lambda m: m.step({**BOTS, "red": any_move}), KofferliftError, "bots: red is given"),
            (lambda m: m.step(auto_roll=0), TypeError, "auto_roll: expected True or False"),
            (lambda m: m.advance(max_moves=-1), KofferliftError, "max_moves: must be 0 to"),
            (lambda m: m.stop(""), KofferliftError, "reason: must not be empty"),
            (lambda m: m.stop("a\nroll 3"), KofferliftError, "reason: must be one line"),
            (lambda m: m.stop(None), TypeError, "reason: expected a str"),
            (lambda m: m.stop("x", winner=3), KofferliftError, "winner: green has no seat"),
            (lambda m: m.stop("x", by=3), KofferliftError, "by: green has no seat"),
            (lambda m: m.stop("x", by=0, winner="blue"), KofferliftError, "by: blue cannot both"),
            (lambda m: m.gestures("green"), KofferliftError, "seat: green has no seat"),
            (lambda m: m.keyframes(1), KofferliftError, "ply: must be 0 to 0, not 1"),
            (lambda m: m.bots(["easy"]), TypeError, "known: expected a mapping"),
            (lambda m: m.rematch(seed="1"), TypeError, "seed: expected an integer"),
            (lambda m: m.with_tags({RED: "A", "red": "B"}), KofferliftError, "tags: red is given"),
            (lambda m: m.with_tags([]), TypeError, "tags: expected a mapping"),
            (lambda m: m.with_tags({"red": "a\nb"}), KofferliftError, "tag 'red': "),
            (lambda m: m.with_tags({"Match Winner": "red"}), KofferliftError, "tag 'match winner'"),
            (
                lambda m: Match(m.state, tags={"match stopped": "x"}),
                KofferliftError,
                "tag 'match s",
            ),
        ],
    )
    def test_a_programs_own_mistake_is_no_match_error(self, call, kind, text):
        with pytest.raises(kind) as caught:
            call(after(""))
        assert (type(caught.value), str(caught.value)[: len(text)]) == (kind, text)
        if kind is KofferliftError:
            assert str(caught.value) == f"{caught.value.field}: {caught.value.reason}"


class TestStepping:
    def test_a_step_is_one_move_or_the_match_itself(self):
        due, forced, free = after(""), after("roll 3"), after("roll 3, ride 3")
        assert due.step().game.moves == (nth_roll(0),)
        assert due.step({BLUE: any_move}, auto_roll=False) == due.step()
        assert due.step({RED: any_move}, auto_roll=False, play_forced=True) is due
        assert forced.step() is forced
        assert forced.step(play_forced=True).game.last_move == Ride(3)
        assert free.step(play_forced=True) is free

    def test_advancing_ends_with_the_game_or_at_the_limit(self):
        whole = after("").advance({"blue": any_move, 1: any_move})
        assert whole.is_over
        assert whole.step(BOTS) is whole
        assert after("").advance(BOTS, max_moves=50).game == whole.game.at(50)

    @pytest.mark.parametrize(
        "bot",
        [
            lambda state, rng: Ride(9),
            lambda state, rng: "ride 3",
            lambda state, rng: None,
            lambda state, rng: Match(state).play(BLUE, "pass"),
            lambda state, rng: sys.exit(),
        ],
    )
    def test_a_bot_that_fails_is_named_by_its_seat(self, bot):
        with pytest.raises(KofferliftError, match="failed as red, at move 2") as caught:
            after("roll 3", new_game(TWO, first=RED)).advance({RED: bot})
        assert type(caught.value) is KofferliftError


class TestTakingBack:
    def test_it_goes_over_forced_moves_to_the_last_real_choice(self):
        start = position(TWO, floors={4: "R"}, lift=2, pips=2)
        assert after("ride 4, load red", start).take_back(BLUE).state == start

    @pytest.mark.parametrize(
        "text",
        [
            "",
            "roll 3, ride 3",
            "roll 2, ride 2, pass, roll 1",
            "roll 2, ride 2, pass, roll 1, ride 3",
        ],
    )
    def test_while_fair_it_stays_this_side_of_a_roll(self, text):
        assert not after(text).can_take_back(BLUE)
        with refused("no_take_back"):
            after(text).take_back(BLUE)

    def test_only_at_one_screen_does_it_go_over_anothers_move(self):
        start = position(THREE, lift=1, cargo="R", delivered={RED: 4}, pips=1)
        match = after("ride 0", start).step({RED: any_move})
        assert not match.can_take_back(BLUE)
        assert match.take_back({BLUE, RED}).game.ply == 1
        assert match.take_back(BLUE, fair=False).game.ply == 0
        assert not match.can_take_back([], fair=False)

    def test_it_buys_no_new_roll(self):
        match = after("roll 3, ride 3, load blue").play(BLUE, "again").play(BLUE, "roll")
        other = match.take_back(BLUE, fair=False).play(BLUE, "pass").play(RED, "roll")
        assert other.game.last_move == match.game.last_move == nth_roll(1)

    def test_a_win_can_be_taken_back_but_not_a_stop(self):
        assert after("ride 0", LAST_RIDE).take_back(BLUE).winner is None
        stopped = after("ride 4", LAST_RIDE).stop("resigned")
        assert not stopped.can_take_back(BLUE)
        with refused("stopped"):
            stopped.take_back(BLUE)

    def test_a_comment_goes_with_its_move_for_good(self):
        record = Record(new_game(TWO), moves("roll 3, ride 3, pass"), None, {2: "Up", 3: "Why?"})
        assert Match(record).to_record().comments == {2: "Up", 3: "Why?"}
        again = Match(record).take_back(BLUE).play(BLUE, Load(BLUE))
        assert again.to_record().comments == {2: "Up"}


class TestStopping:
    def test_a_stop_is_in_the_record_and_comes_back_from_it(self):
        match = eventful()
        record = read_record(write_record(match.to_record()))
        assert match.tags == {"blue": "Zoë", "red": "<Bo>"}
        assert record.tags == {**match.tags, "match stopped": "resigned", "match winner": "blue"}
        again = Match(record)
        assert (again.stop_reason, again.winner, again.tags) == ("resigned", BLUE, match.tags)
        assert (again.is_over, again.state.is_over) == (True, False)

    def test_a_typed_stop_may_have_any_letter_case(self):
        match = Match(Record(new_game(), tags={"Match Stopped": "Rain", "MATCH WINNER": "Red"}))
        assert (match.stop_reason, match.winner, match.tags) == ("Rain", RED, {})

    @pytest.mark.parametrize(
        ("text", "tags", "message"),
        [
            ("", {"match stopped": ""}, "tag 'match stopped': must give a reason for the stop"),
            (
                "",
                {"match winner": "Ann"},
                "tag 'match winner': goes only with 'match stopped', so add that or rename it",
            ),
            (
                "ride 0",
                {"match stopped": "x"},
                "tag 'match stopped': blue has already won the game",
            ),
            (
                "",
                {"match stopped": "x", "match winner": "green"},
                "tag 'match winner': green has no seat in a game of 2 players",
            ),
        ],
    )
    def test_a_record_with_an_impossible_stop_is_refused(self, text, tags, message):
        with refusal(ParseError, message):
            Match(Record(LAST_RIDE, moves(text), tags))


class TestWhoStopped:
    def test_it_goes_through_a_record_json_and_a_pickle(self):
        match = after("roll 3").stop("timeout", by=BLUE)
        record = read_record(write_record(match.to_record()))
        assert record.tags == {"match stopped": "timeout", "match stopped by": "blue"}
        for again in (Match(record), pickle.loads(pickle.dumps(match))):
            assert (again.stopped_by, again.winner, again.tags) == (BLUE, None, {})
        assert match != after("roll 3").stop("timeout")
        assert after("").stopped_by is after("").stop("timeout").stopped_by is None

    @pytest.mark.parametrize(
        ("others", "value", "seat"),
        [
            ({"match stopped": "x"}, "Red", RED),
            ({"match stopped": "x", "match winner": "blue"}, "red", RED),
            ({"match stopped": "x", "match winner": "red"}, "red", None),
            ({"match stopped": "x"}, "green", None),
            ({"match stopped": "x"}, "the referee", None),
            ({"match stopped": "x"}, "", None),
            ({}, "red", None),
        ],
    )
    def test_the_tag_is_an_ordinary_one_unless_it_names_a_loser(self, others, value, seat):
        record = Record(new_game(TWO), tags={**others, "Match stopped by": value})
        match = Match(record)
        assert match.stopped_by is seat
        assert match.tags == ({"match stopped by": value} if seat is None else {})
        if seat is None:
            assert match.to_record().tags == record.tags
            assert Match.from_json(match.to_json()) == match

    def test_by_replaces_an_ordinary_tag(self):
        match = after("").with_tags({"match stopped by": "the referee"})
        assert match.stop("x").tags == {"match stopped by": "the referee"}
        stopped = match.stop("x", by=RED)
        assert (stopped.tags, stopped.to_record().tags["match stopped by"]) == ({}, "red")


class TestStandings:
    def standings(self, stop=None, **counts):
        match = Match(position(**counts))
        match = match.stop("x", **stop) if stop else match
        return " ".join(f"{seat}:{place}" for seat, place in match.standings.items())

    def test_tips_count_before_suitcases_and_equal_seats_share_a_place(self):
        assert self.standings() == "blue:1 red:1 yellow:1 green:1"
        ranked = self.standings(tips=[0, 1, 2, 1], delivered=[4, 1, 0, 1])
        assert ranked == "yellow:1 red:2 green:2 blue:4"
        assert self.standings(delivered=[0, 1, 2, 3]) == "green:1 yellow:2 red:3 blue:4"

    def test_the_winner_is_first_and_whoever_stopped_is_last(self):
        ranked = self.standings({"winner": "green", "by": "blue"}, tips=[3, 1, 1, 0])
        assert ranked == "green:1 red:2 yellow:2 blue:4"
        assert self.standings({"by": "red"}) == "blue:1 yellow:1 green:1 red:4"
        assert after("ride 0", LAST_RIDE).standings == {BLUE: 1, RED: 2}


class TestRematch:
    def test_it_keeps_the_rules_and_the_seating_and_nothing_else(self):
        tags = {"blue": "Ann", "Red Bot": "easy", "green": "Gil", "event": "Cup"}
        record = Record(LAST_RIDE, moves("ride 0"), tags, {0: "At last"})
        again = Match(record).rematch()
        assert again.game == Game(new_game(TWO, first=RED))
        assert again.tags == {"blue": "Ann", "red bot": "easy"}
        assert (again.is_over, again.to_record().comments) == (False, {})
        assert Match.from_json(again.to_json()) == again

    def test_the_seats_begin_in_turn(self):
        match, firsts = Match(new_game(THREE)), []
        for _ in range(4):
            match = match.advance(BOTS, max_moves=7).stop("abandoned").rematch()
            firsts.append(str(match.state.turn))
        assert firsts == ["red", "yellow", "blue", "red"]

    def test_it_has_new_dice_that_start_from_the_first_roll(self):
        over = eventful()
        assert over.rematch(seed=5).step().game.moves == (nth_roll(0, seed=5),)
        assert (
            len({json.loads(m.to_json())["seed"] for m in (over, over.rematch(), over.rematch())})
            == 3
        )

    def test_a_client_catches_up_from_ply_0_and_a_second_click_is_refused(self):
        over = eventful()
        again = over.rematch(revision=over.revision)
        assert again.revision == over.revision + 1
        assert {again.step().common_ply(seen) for seen in range(again.revision + 1)} == {0}
        with refused("stale_revision"):
            again.rematch(revision=over.revision)
        with refused("not_over"):
            again.rematch()


def test_bots_are_looked_up_by_their_names():
    match = Match(new_game(), tags={"red bot": "mine", "blue bot": "none"})
    assert match.bots({"mine": any_move, "other": None}) == {RED: any_move}
    for known, advice in [
        ({"mines": any_move}, "did you mean 'mines'?"),
        ({}, "the mapping is empty"),
    ]:
        with refusal(
            KofferliftError, f"known: has no bot 'mine', which the tag 'red bot' names; {advice}"
        ):
            match.bots(known)


def test_tags_name_the_bots_of_the_seats_in_play():
    tags = {"blue bot": "none", "Red Bot": "mine", "yellow bot": "", "green bot": "easy"}
    assert Match(new_game(Rules(players=3)), tags=tags).bot_names == {RED: "mine"}


class TestAsAValue:
    def test_matches_differ_by_seed_tags_revisions_and_stop(self):
        match = after("roll 3, ride 3")
        early, late = match.with_tags({"a": "b"}), match.play(BLUE, "pass").with_tags({"a": "b"})
        others = [early.play(BLUE, "pass"), late, early, match.with_tags({"a": "c"})]
        others += [match.stop("x"), match.stop("x", winner=RED), Match(match.game, seed=2)]
        assert len({match, after("roll 3, ride 3"), *others}) == len(others) + 1
        assert match != match.game

    def test_it_is_frozen_and_no_copy_changes_it(self):
        match = eventful()
        with pytest.raises(attrs.exceptions.FrozenInstanceError):
            match._data = None
        with pytest.raises(TypeError):
            match.tags["blue"] = "Eve"
        assert attrs.assoc(match, _data=after("")._data) != match
        assert copy.copy(match) == copy.deepcopy(match) == match == eventful()
        assert len(repr(match)) < 250

    def test_its_pickle_names_no_private_module(self):
        assert b"._" not in pickle.dumps(eventful(), protocol=0)

    def test_it_shows_as_the_board_in_a_notebook(self):
        match = eventful()
        assert match._repr_svg_() == render_svg(match)
        assert match.game._repr_svg_() == render_svg(match.game)


class TestTheSeed:
    @pytest.mark.parametrize(
        "show",
        [
            *(repr, str, hash, view, describe, render_text, render_svg),
            lambda match: write_record(match.to_record()),
            lambda match: pickle.dumps((match.game, match.to_record(), match.tags)),
        ],
    )
    def test_nothing_that_shows_a_match_depends_on_it(self, show):
        one, other = (Match(eventful().to_record(), seed=seed) for seed in (SEED, 1))
        assert show(one) == show(other)

    def test_a_dump_of_the_fields_does_not_show_it(self):
        assert str(SEED) not in repr(attrs.asdict(eventful()))

    @pytest.mark.parametrize("read", [Match, view, describe, read_record, from_json, from_code])
    def test_its_json_in_the_wrong_place_does_not_show_it(self, read):
        with pytest.raises((TypeError, KofferliftError)) as caught:
            read(after("").to_json())
        assert str(SEED)[:5] not in "".join(traceback.format_exception(caught.value))
        assert str(SEED)[-5:] not in "".join(traceback.format_exception(caught.value))


class TestAtAnyLength:
    @pytest.fixture(scope="class")
    @classmethod
    def short_and_long(cls):
        """Two matches with the same end, and with a change of tags after every move."""
        matches = []
        for length in (10, 20_000):
            data = json.loads(after("").to_json())
            data["moves"] = ["roll suitcase", "again"] * (length // 2) + ["roll 3", "ride 3"]
            data["changes"] = [[2 * ply, ply] for ply in range(length + 3)]
            matches.append(Match.from_json(json.dumps(data | {"revision": 2 * length + 4})))
        return matches

    @pytest.mark.parametrize(
        "work",
        [
            lambda match: match.play(BLUE, "pass", revision=match.revision),
            lambda match: match.step({BLUE: lambda state, rng: Pass()}),
            lambda match: match.play(BLUE, "pass").play(BLUE, "again").play(BLUE, "roll"),
            lambda match: match.take_back(BLUE, fair=False),
            lambda match: match.can_take_back(BLUE),
            lambda match: list(match.game.history(match.common_ply(match.revision - 6))),
            lambda match: match.with_tags({"red": "Bo"}).stop("timeout"),
            lambda match: (view(match), match.names, hash(match), repr(match)),
        ],
    )
    def test_a_request_costs_the_same(self, short_and_long, work):
        short, long = (lines_run(partial(work, match)) for match in short_and_long)
        assert long < short + 100

    def test_nothing_recurses(self, short_and_long):
        _, long = short_and_long
        assert pickle.loads(pickle.dumps(long)) == long
        assert (long.common_ply(0), long.to_record().end) == (0, long.state)

    def test_taking_back_again_and_again_stores_no_more(self):
        match, sizes = after("roll 3, ride 3"), set()
        for _ in range(40):
            match = match.play(BLUE, "pass").take_back(BLUE)
            sizes.add(len(json.loads(match.to_json())["changes"]))
        assert sizes == {1}
