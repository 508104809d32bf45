"""Stored matches keep opening, and their dice fall as they would have."""

import json
from pathlib import Path

import pytest

from kofferlift import Rules, new_game, position
from kofferlift.frontend import Match
from tests.support import BLUE, TWO, YELLOW, moves

LINES = (Path(__file__).with_name("stored") / "matches-1.jsonl").read_bytes().splitlines()


@pytest.mark.parametrize("line", LINES, ids=["stopped", "won", "running"])
def test_a_match_of_version_1_opens_whole(line):
    match, data = Match.from_json(line), json.loads(line)
    assert match.game.moves == moves(",".join(data["moves"]))
    assert (match.revision, match.tags) == (data["revision"], data["tags"])
    assert json.loads(match.to_json())["seed"] == data["seed"]


def test_a_stopped_match_keeps_its_stop_comments_and_take_backs():
    match = Match.from_json(LINES[0])
    assert (match.game.start, match.stop_reason, match.winner) == (new_game(TWO), "resigned", BLUE)
    assert match.to_record().comments == {0: "One\ntwo"}
    assert [match.common_ply(revision) for revision in range(7)] == [2, 2, 3, 4, 4, 5, 5]


def test_a_won_match_keeps_its_options_and_its_start():
    rules = Rules(players=3, bonus_floors=(2, 8), tips_to_win=1, auto_express=True)
    match = Match.from_json(LINES[1])
    assert match.game.start == position(rules, lift=4, cargo="RY", floors={4: "B"}, turn=2, pips=2)
    assert (match.winner, match.stop_reason, match.names) == (BLUE, None, {YELLOW: "Jörg #1"})


@pytest.mark.parametrize("line", LINES[1:], ids=["won", "running"])
def test_the_seed_still_gives_the_stored_rolls(line):
    stored = Match.from_json(line)
    match = Match(stored.game.start, seed=int(json.loads(line)["seed"]))
    for state, move in stored.game.history():
        match = match.play(state.to_move, "roll" if state.is_chance else move)
    assert match.game == stored.game
