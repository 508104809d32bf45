"""Stored matches of version 2 keep opening, with every suitcase in its place."""

import json
from pathlib import Path

import pytest

from kofferlift.formats import read_record
from kofferlift.frontend import Match, Spot
from tests.support import BLUE, RED

STORED = Path(__file__).with_name("stored")
VERSION_1 = (STORED / "matches-1.jsonl").read_text(encoding="utf-8").splitlines()
VERSION_2 = (STORED / "matches-2.jsonl").read_text(encoding="utf-8").splitlines()


@pytest.mark.parametrize("line", VERSION_1 + VERSION_2, ids=range(6))
def test_a_stored_match_is_written_again_byte_for_byte(line):
    assert Match.from_json(line).to_json() == line


def test_a_match_keeps_the_suitcase_that_was_touched_and_who_resigned():
    match = Match.from_json(VERSION_2[0])
    [id] = json.loads(VERSION_2[0])["prefer"]["0"]
    assert match.pieces[id].spot == Spot("lift")
    assert [piece.slot for piece in match.pieces if piece.spot.level == 4] == [1, 2]
    assert (match.stop_reason, match.stopped_by, match.winner) == ("resigned", RED, BLUE)


def test_a_stop_without_a_winner_keeps_who_stopped():
    match = Match.from_json(VERSION_2[1])
    assert (match.stop_reason, match.stopped_by, match.winner) == ("timeout", BLUE, None)


def test_a_whole_rematch_keeps_every_suitcase_in_its_place():
    match = Match.from_json(VERSION_2[2])
    places = [f"{piece.spot.area} {piece.spot.level} {piece.slot}" for piece in match.pieces]
    assert places == json.loads((STORED / "matches-2-pieces.json").read_bytes())
    assert match.pieces != Match(match.game).pieces
    assert (match.game.start.turn, match.common_ply(0), match.bot_names) == (RED, 0, {RED: "easy"})


def test_a_record_keeps_who_resigned():
    match = Match(read_record((STORED / "stopped-by-1.txt").read_bytes()))
    assert (match.stopped_by, match.winner, match.tags) == (RED, BLUE, {"blue": "Zoë"})
