import json
import re
import traceback
from random import Random

import pytest

from kofferlift import KofferliftError, ParseError, new_game, position
from kofferlift.formats import to_code, to_json
from kofferlift.frontend import Match
from tests.formats.support import SAVES, damaged
from tests.frontend.match.support import LAST_RIDE, SEED, after, eventful, lines_run, nth_roll
from tests.support import TWO, refusal

DATA = {
    "format": "kofferlift-match",
    "version": 1,
    "start": to_code(new_game(TWO)),
    "seed": str(SEED),
    "revision": 6,
    "changes": [[1, 2], [4, 4], [6, 5]],
    "stop": {"reason": "resigned", "winner": "blue"},
    "tags": {"blue": "Zoë", "red": "<Bo>"},
    "comments": {"0": "One\ntwo"},
    "moves": ["roll 3", "ride 3", "pass", "pass", str(nth_roll(1))],
}
# Blue took the first of two blue suitcases off floor 4, and then red resigned.
TWO_BLUE = position(TWO, floors={4: "BB"}, lift=4, phase="load")
FIRST_BLUE = next(piece.id for piece in Match(TWO_BLUE).pieces if piece.spot.level == 4)
DATA_2 = {
    "format": "kofferlift-match",
    "version": 2,
    "start": to_code(TWO_BLUE),
    "seed": str(SEED),
    "revision": 2,
    "changes": [[0, 0], [2, 1]],
    "stop": {"reason": "resigned", "winner": None, "by": "red"},
    "tags": {},
    "comments": {},
    "prefer": {"0": [FIRST_BLUE]},
    "moves": ["load blue"],
}
WRONG = [None, True, -1, 0, 3, 2**53, 1.0, "", "red", [], [[]], [0, 0], [[0, 0]], {}, {"0": 0}]


def read(**changes):
    return Match.from_json(json.dumps(DATA | changes))


def test_it_is_one_line_of_ascii_that_holds_everything():
    assert eventful().to_json() == json.dumps(DATA)
    assert (read(), read().to_record().comments) == (eventful(), {0: "One\ntwo"})


def test_version_2_holds_what_was_preferred_and_who_stopped():
    match = Match(TWO_BLUE, seed=SEED).play("blue", "load blue", prefer=[FIRST_BLUE])
    stopped = match.stop("resigned", by="red")
    assert stopped.to_json() == json.dumps(DATA_2)
    assert Match.from_json(json.dumps(DATA_2)) == stopped


def test_version_1_is_written_whenever_it_suffices():
    start = Match(TWO_BLUE)
    touched = start.play("blue", "load blue", prefer=[FIRST_BLUE])
    for match, version in [
        (touched, 2),
        (start.stop("timeout", by="blue"), 2),
        (start.play("blue", "load blue", prefer=[FIRST_BLUE + 1]), 1),
        (touched.take_back("blue"), 1),
        (touched.stop("timeout", by="blue").rematch(), 1),
    ]:
        data = json.loads(match.to_json())
        assert (data["version"], "prefer" in data) == (version, version == 2)


def test_stored_ids_that_change_nothing_do_no_harm():
    padded = Match.from_json(json.dumps(DATA_2 | {"prefer": {"0": [19, FIRST_BLUE, FIRST_BLUE]}}))
    assert padded.pieces == Match.from_json(json.dumps(DATA_2)).pieces
    on_every_move = {str(index): [0] for index in range(5)} | {"2": []}
    match = read(version=2, stop=DATA["stop"] | {"by": None}, prefer=on_every_move)
    assert match.pieces == eventful().pieces


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"version": 1}, "match: unknown key 'prefer'"),
        ({"prefer": []}, "prefer: expected a JSON object"),
        ({"prefer": {"x": [0]}}, "prefer: 'x' is not a ply"),
        ({"prefer": {"1": [0]}}, "prefer: '1' is past the last move"),
        ({"prefer": {"0": 0}}, "prefer: 0: expected a list of the ids of suitcases"),
        ({"prefer": {"0": [20]}}, "prefer: 0: must be 0 to 19, not 20"),
        ({"prefer": {"0": [True]}}, "prefer: 0: expected an integer"),
        ({"stop": DATA["stop"]}, "stop: expected the keys 'reason', 'winner' and 'by'"),
        ({"stop": DATA["stop"] | {"by": 1}}, "stop: by: expected text"),
        ({"stop": DATA["stop"] | {"by": "blue"}}, "stop: by: blue cannot both"),
    ],
)
def test_a_fault_in_version_2_is_named_with_its_place(changes, message):
    with pytest.raises(ParseError, match=f"^{re.escape(message)}") as caught:
        Match.from_json(json.dumps(DATA_2 | changes))
    assert caught.value.field == message.partition(":")[0]


@pytest.mark.parametrize("save", SAVES)
def test_it_reads_however_it_was_saved(save):
    text = json.dumps(DATA, indent=2, ensure_ascii=False, sort_keys=True) + "\n"
    assert Match.from_json(SAVES[save](text)) == eventful()


def test_moves_may_be_spelt_as_anywhere_else():
    assert read(moves=[f" {move.upper()}" for move in DATA["moves"]]) == eventful()


@pytest.mark.parametrize("seed", [0, -5, 10**100 - 1])
def test_every_seed_survives(seed):
    match = Match(new_game(), seed=seed)
    assert Match.from_json(match.to_json()) == match


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"version": 3}, "unknown version 3; upgrade kofferlift to read it"),
        ({"move": []}, "match: unknown key 'move'; did you mean 'moves'?"),
        ({"start": DATA["start"][:-3]}, "start: "),
        ({"seed": SEED}, "seed: expected a whole number, written as text"),
        ({"seed": "007"}, "seed: expected a whole number, written as text"),
        ({"seed": "1" * 101}, "seed: expected a whole number, written as text"),
        ({"revision": 6.0}, "revision: expected a whole number, not 6.0 (float)"),
        ({"revision": 5}, "revision: does not follow from the changes and the moves"),
        ({"revision": 2**53, "changes": [[2**53, 5]]}, "revision: "),
        ({"changes": []}, "changes: must not be empty"),
        ({"changes": [[6, True]]}, "changes: expected a revision and a ply, not [6, True]"),
        ({"changes": [[-1, 0], [6, 5]]}, "changes: expected a revision and a ply, not [-1, 0]"),
        ({"changes": [[7, 6]]}, "changes: [7, 6] is past the last move"),
        ({"changes": [[1, 5], [6, 5]]}, "changes: [6, 5] cannot follow [1, 5]"),
        ({"changes": [[3, 2], [6, 5]]}, "changes: [6, 5] cannot follow [3, 2]"),
        ({"changes": [[5, 4]]}, "stop: no move can follow it"),
        ({"stop": {"reason": "x"}}, "stop: expected the keys 'reason' and 'winner'"),
        ({"stop": {"reason": "", "winner": None}}, "stop: reason: must not be empty"),
        ({"stop": {"reason": "x", "winner": 0}}, "stop: winner: expected text, not 0"),
        ({"stop": {"reason": "x", "winner": "green"}}, "stop: winner: green has no seat"),
        (
            {"start": to_code(LAST_RIDE), "moves": ["ride 0"], "changes": [[6, 1]]},
            "stop: blue has already won the game",
        ),
        ({"tags": {"match winner": "red"}}, "tags: tag 'match winner': only stopping"),
        ({"tags": {"red": None}}, "tags: tag 'red': expected a str"),
        ({"comments": {"01": "x"}}, "comments: '01' is not a ply"),
        ({"comments": {"3": "x"}}, "comments: one is past the moves that the match began with"),
        ({"moves": "roll 3"}, "moves: expected a list"),
        ({"moves": ["roll 3", ["ride 3"]]}, "moves[1]: expected text"),
        ({"moves": ["roll"]}, "moves[0]: 'roll' is not a move"),
        ({"moves": ["roll 3", "ride 4", "pass"]}, "moves[1]: 'ride 4' is illegal"),
    ],
)
def test_a_fault_is_named_with_its_place(changes, message):
    with pytest.raises(ParseError, match=f"^{re.escape(message)}"):
        read(**changes)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (to_json(new_game()), "a match has 'kofferlift-match' here, but it is 'kofferlift-state'"),
        (json.dumps(DATA)[:-1] + ', "seed": "1"}', "the key 'seed' is repeated"),
        ("[" * 100_000, "nested more than 16 levels"),
        (" " * (8 * 2**20 + 1), "the limit is 8,388,608 bytes"),
        (json.dumps(DATA | {"moves": ["pass"] * 250_001}), "moves: the limit is 250,000 moves"),
    ],
    ids=["state", "repeat", "depth", "bytes", "moves"],
)
def test_what_is_no_match_or_past_a_limit_is_refused_at_once(text, message):
    def attempt():
        with pytest.raises(ParseError, match=message):
            Match.from_json(text)

    assert lines_run(attempt) < 10_000


def test_the_longest_match_is_read_and_nothing_longer_is_written():
    stalling = ["roll suitcase", "again"] * 125_000
    longest = read(moves=stalling, changes=[[0, 0]], revision=250_000, stop=None)
    assert json.loads(longest.to_json())["moves"] == stalling
    latest = read(changes=[[2**53 - 1, 5]], revision=2**53 - 1)
    for match, limit in [
        (longest.step(), "250,000 moves"),
        (after("").with_tags({"note": "é" * 1_400_000}), "8,388,608 bytes"),
        (latest.with_tags({"red": None}), "9,007,199,254,740,991 revisions"),
    ]:
        with refusal(
            KofferliftError, f"the match has more than {limit}, so it could not be read again"
        ):
            match.to_json()


def outcome(text):
    """Whether it was read. If so it is a sound match, and if not, the error keeps the secret."""
    try:
        match = Match.from_json(text)
    except ParseError as error:
        told = (
            f"{''.join(traceback.format_exception_only(error))} {error.reason} {error.__context__}"
        )
        assert not any(str(SEED)[at : at + 6] in told for at in range(34)), told
        return False
    assert Match.from_json(match.to_json()) == match
    plies = [match.common_ply(revision) for revision in range(min(match.revision, 99) + 1)]
    assert plies == sorted(plies)
    assert match.common_ply(match.revision) == match.game.ply
    return True


def test_damaged_text_is_a_sound_match_or_a_parse_error():
    rng, text = Random(1), json.dumps(DATA, indent=1)
    assert {outcome(damaged(text, rng)) for _ in range(3000)} == {True, False}


@pytest.mark.parametrize("seed", ["4711", str(SEED)])
@pytest.mark.parametrize("sort_keys", [False, True])
def test_no_slip_near_the_seed_makes_an_error_quote_it(seed, sort_keys):
    text, refused = json.dumps(DATA_2 | {"seed": seed}, sort_keys=sort_keys), 0
    for at in range(text.index('"seed"') - 5, text.index(seed) + len(seed) + 15):
        slips = [
            text[:at] + new + text[at + cut :] for new in ["", *'"\\{[,:x'] for cut in (0, 1, 4)
        ]
        for slip in [*slips, text[:at], text[at:], json.dumps(text[at:][:50])]:
            try:
                Match.from_json(slip)
            except ParseError as error:
                refused += 1
                assert seed[:3] not in f"{error} {error.reason}", slip
    assert refused > 500


def test_the_parsed_json_in_place_of_the_text_does_not_show_the_seed():
    with pytest.raises(TypeError) as caught:
        Match.from_json({"seed": "4711"})
    assert "4711" not in "".join(traceback.format_exception_only(caught.value))


@pytest.mark.parametrize("data", [DATA, DATA_2], ids=["version 1", "version 2"])
def test_no_text_that_is_cut_short_is_read(data):
    text = json.dumps(data)
    assert not any(outcome(text[:length]) for length in range(len(text)))


@pytest.mark.parametrize("whole", [DATA, DATA_2], ids=["version 1", "version 2"])
def test_any_wrong_value_anywhere_is_a_sound_match_or_a_parse_error(whole):
    def variants(value):
        yield from (*WRONG, SEED, str(SEED))
        if isinstance(value, dict):
            for key, item in value.items():
                yield {other: value[other] for other in value if other != key}
                yield from (value | {key: changed} for changed in variants(item))
        elif isinstance(value, list):
            for at, item in enumerate(value):
                yield from ([*value[:at], changed, *value[at + 1 :]] for changed in variants(item))

    assert {outcome(json.dumps(data)) for data in variants(whole)} == {True, False}
