"""The engine's match methods, called through `kofferlift.engine.handle`."""

import json
import re
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kofferlift import Rules, new_game, position
from kofferlift.ai import BOTS
from kofferlift.engine import handle
from kofferlift.frontend import Match, screen
from tests.support import BLUE, RED, TWO, moves

SEED = 918273645546372819091827364554637281909
START = Match(new_game(TWO), seed=SEED, tags={"blue": "Ann"})
LOADING = Match(position(TWO, floors={4: "BR"}, lift=4, phase="load"), seed=SEED)
STOPPED = START.stop("timeout")


def request(method, **params):
    if isinstance(params.get("match"), Match):
        params["match"] = params["match"].to_json()
    return json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params})


def call(method, **params):
    return json.loads(handle(request(method, **params)))


def match_after(method, **params):
    return Match.from_json(call(method, **params)["result"]["match"])


def shows_the_seed(text):
    return any(digits in str(SEED) for digits in re.findall(r"(?=(\d{8}))", text))


def test_a_new_match_takes_rules_a_first_player_a_seed_and_tags():
    params = {"rules": {"players": 3}, "first": "red", "seed": 7, "tags": {"red": "Bo"}}
    expected = Match(new_game(Rules(players=3), first=RED), seed=7, tags={"red": "Bo"})
    assert match_after("match_new", **params) == expected


def test_without_a_seed_each_match_gets_its_own():
    assert match_after("match_new") != match_after("match_new")


@pytest.mark.parametrize("seat", [None, [], "blue", 1, ["red", "blue"]])
def test_the_screen_is_the_one_for_that_seat_revision_and_language(seat):
    match = START.play(BLUE, "roll")
    result = call("match_screen", match=match, seat=seat, since=1, lang="de")["result"]
    expected = json.loads(json.dumps(screen(match, seat, since=1, lang="de")))
    assert result == {"match": match.to_json(), "screen": expected}


def test_bots_play_until_a_person_must_roll():
    tags = {"red bot": "greedy"}
    match = match_after("match_new", rules={"players": 2}, first="red", seed=1, tags=tags)
    assert match.game.ply >= 2
    assert match.choices(BLUE) == ("roll",)


def test_a_bot_that_is_given_a_seat_plays_at_once_and_a_null_tag_is_removed():
    match = match_after("match_tag", match=START, tags={"blue bot": "easy", "blue": None})
    assert (dict(match.tags), match.choices(RED)) == ({"blue bot": "easy"}, ("roll",))


def test_a_whole_match_is_the_one_that_python_plays():
    rng, rules, tags = Random(1), {"players": 2, "tips_to_win": 1}, {"red bot": "greedy"}
    expected = Match(new_game(Rules(**rules)), seed=SEED, tags=tags)
    result = call("match_new", rules=rules, seed=SEED, tags=tags, seat="blue")["result"]
    while choices := list(result["screen"]["choices"]):
        move = rng.choice(choices)
        expected = expected.play(BLUE, move).advance({RED: BOTS["greedy"]}, auto_roll=False)
        result = call("match_play", match=result["match"], seat="blue", move=move)["result"]
        assert not shows_the_seed(json.dumps(result["screen"]))
    assert expected.state.is_over
    assert Match.from_json(result["match"]) == expected
    assert shows_the_seed(result["match"])


def test_a_list_of_seats_plays_and_undoes_for_whichever_is_to_move():
    after = match_after("match_play", match=LOADING, seat=["red", "blue"], move="load blue")
    assert after.game.moves == moves("load blue")
    assert match_after("match_take_back", match=after, seat=["red", "blue"]).game.moves == ()


def test_the_preferred_suitcase_is_the_one_that_moves():
    match = Match(position(TWO, floors={4: "BB"}, lift=4, phase="load"))
    gestures = [gesture for gesture in match.gestures(BLUE) if gesture.choice == "load blue"]
    results = [
        match_after("match_play", match=match, seat="blue", move="load blue", prefer=g.prefer)
        for g in gestures
    ]
    assert results == [match.play(BLUE, "load blue", prefer=g.prefer) for g in gestures]
    assert len({result.pieces for result in results}) == 2


def test_an_undo_goes_back_over_a_roll_only_if_it_need_not_be_fair():
    match = LOADING.play(BLUE, "load blue").play(RED, "roll")
    assert call("match_take_back", match=match, seat="blue")["error"]["code"] == 1
    assert match_after("match_take_back", match=match, seat="blue", fair=False).game.moves == ()


def test_a_match_is_stopped_and_a_rematch_begins_with_the_next_seat():
    match = match_after("match_stop", match=START, reason="resigned", winner="red", by="blue")
    assert (match.stop_reason, match.winner, match.stopped_by) == ("resigned", RED, BLUE)
    again = match_after("match_rematch", match=match, revision=match.revision)
    assert (again.state, again.names) == (new_game(TWO, first=RED), {BLUE: "Ann"})


@pytest.mark.parametrize(
    ("method", "params", "code"),
    [
        ("match_play", {"match": LOADING, "seat": "blue", "move": "load red"}, "own_colour_only"),
        ("match_play", {"match": START, "seat": "red", "move": "roll"}, "wrong_seat"),
        ("match_play", {"match": START, "seat": ["red"], "move": "roll"}, "wrong_seat"),
        ("match_play", {"match": START, "seat": "blue", "move": "roll 3"}, "own_roll"),
        ("match_play", {"match": START, "seat": "blue", "move": {"a": 1}}, "unreadable"),
        ("match_play", {"match": START, "seat": 0, "move": "roll", "prefer": "x"}, "unreadable"),
        (
            "match_play",
            {"match": START, "seat": 0, "move": "roll", "revision": 5},
            "stale_revision",
        ),
        ("match_play", {"match": STOPPED, "seat": "blue", "move": "roll"}, "stopped"),
        ("match_take_back", {"match": START, "seat": "blue"}, "no_take_back"),
        ("match_take_back", {"match": START, "seat": "blue", "revision": "0"}, "stale_revision"),
        ("match_stop", {"match": START, "reason": "timeout", "revision": 5}, "stale_revision"),
        ("match_rematch", {"match": START}, "not_over"),
        ("match_rematch", {"match": STOPPED, "revision": 0}, "stale_revision"),
    ],
)
def test_a_refusal_is_error_1_with_the_violation_and_a_text_in_each_language(method, params, code):
    english, german = (call(method, **params, lang=lang)["error"] for lang in ("en", "de"))
    assert (english["code"], english["data"]["code"]) == (1, code)
    assert set(english["data"]) == {"rule", "code", "message", "text"}
    assert english["data"]["text"] != german["data"]["text"]


def test_the_text_of_a_refusal_uses_the_players_names():
    assert (
        "Ann" in call("match_play", match=START, seat="red", move="roll")["error"]["data"]["text"]
    )


@pytest.mark.parametrize(
    ("method", "params", "message"),
    [
        ("match_new", {"match": START}, "unknown parameter 'match'"),
        ("match_new", {"tags": {"red bot": "os:abort"}}, "tag 'red bot': there is no bot 'os:"),
        ("match_new", {"tags": {"red": 1}}, "tags: expected a string or null for 'red', not 1"),
        ("match_new", {"seed": "1"}, "seed: expected an integer"),
        ("match_screen", {}, "the parameter 'match' is missing"),
        ("match_screen", {"match": "{}"}, "match: "),
        ("match_screen", {"match": START, "seat": "green"}, "seat: green has no seat"),
        ("match_screen", {"match": START, "seat": True}, "seat: expected a colour, not True"),
        (
            "match_screen",
            {"match": START.with_tags({"red bot": "gredy"})},
            "tag 'red bot': .*'gredy'",
        ),
        ("match_play", {"match": START, "move": "roll"}, "the parameter 'seat' is missing"),
        ("match_play", {"match": START, "seat": [], "move": "roll"}, "seat: the list must hold"),
        ("match_take_back", {"match": START, "seat": "red", "fair": 0}, "fair: expected true or"),
        ("match_stop", {"match": START, "reason": "a\nb"}, "reason: "),
        ("match_stop", {"match": START, "reason": "x", "winner": "red", "by": "red"}, "by: "),
        ("match_tag", {"match": START, "tags": {"match winner": "red"}}, "tag 'match winner': "),
    ],
)
def test_a_wrong_parameter_is_named_with_its_cause(method, params, message):
    error = call(method, **params)["error"]
    assert error["code"] == -32602
    assert re.match(message, error["message"])


def test_no_error_shows_the_seed_however_the_match_is_mangled():
    text, line = START.to_json(), request("match_screen", match=START)
    lines = [
        request(method, **{name: value})
        for method, name in [("match_screen", "match"), ("view", "state"), ("match_new", "rules")]
        for value in (json.loads(text), [text], {"seed": str(SEED), "a": 1}, text[:-9], text + "x")
    ]
    lines += [request("match_screen", match=text[:end]) for end in range(len(text))]
    lines += [line[:at] + line[at + 1 :] for at in range(len(line))]
    errors = [reply for reply in map(handle, lines) if reply and "error" in json.loads(reply)]
    assert len(errors) > 400
    assert [error for error in errors if shows_the_seed(error)] == []


GOOD_PARAMS = {
    "match_new": {"rules": {"players": 2}, "first": "red", "seed": SEED, "tags": {"red": "Bo"}},
    "match_screen": {"match": STOPPED},
    "match_play": {"match": LOADING, "move": "load blue", "revision": 0, "prefer": []},
    "match_take_back": {"match": LOADING.play(BLUE, "pass"), "fair": True, "revision": 1},
    "match_stop": {"match": START, "reason": "x", "winner": "red", "by": "blue", "revision": 0},
    "match_rematch": {"match": STOPPED, "revision": 1},
    "match_tag": {"match": START, "tags": {"red": "Bo"}},
}
WORDS = st.sampled_from(
    ["blue", "red", "green", "red bot", "random", "none", "match stopped by", "players", "roll"]
) | st.text(st.characters(exclude_categories=()), max_size=8)
JSON = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-2, 50)
    | st.sampled_from([10**99, -(10**99), 2**53])
    | st.floats(allow_nan=False, allow_infinity=False)
    | WORDS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=2),
    max_leaves=4,
)


@pytest.mark.parametrize("method", GOOD_PARAMS)
@settings(max_examples=100, derandomize=True, deadline=None)
@given(data=st.data())
def test_any_json_as_a_parameter_gets_a_result_or_a_clear_error(method, data):
    params = GOOD_PARAMS[method] | {"seat": "blue", "since": 0, "lang": "de"}
    name = data.draw(st.sampled_from(sorted(params)))
    reply = call(method, **params | {name: data.draw(JSON)})
    if error := reply.get("error"):
        assert error["code"] in (1, -32602)
        assert error["message"].isprintable()
        assert error["code"] != 1 or error["data"]["text"]
    else:
        assert set(reply["result"]) == {"match", "screen"}


@pytest.mark.parametrize("method", GOOD_PARAMS)
def test_the_parameters_that_the_fuzzing_starts_from_are_good(method):
    assert "result" in call(method, **GOOD_PARAMS[method], seat="blue", since=0, lang="de")


@settings(max_examples=200, derandomize=True, deadline=None)
@given(data=st.data())
def test_any_json_inside_the_match_gets_a_result_or_a_wrong_parameter(data):
    stored = json.loads(LOADING.play(BLUE, "pass").stop("resigned", by="red").to_json())
    stored[data.draw(st.sampled_from(sorted(stored)))] = data.draw(JSON)
    reply = call("match_screen", match=json.dumps(stored), seat="blue", since=0)
    assert "result" in reply or reply["error"]["code"] == -32602
