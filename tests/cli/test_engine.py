"""The engine's methods."""

import json
from pathlib import Path
from xml.etree import ElementTree

import pytest

from kofferlift import Load, Rules, legal_moves, new_game, position, why_illegal
from kofferlift.ai import BOTS
from kofferlift.formats import from_dict, to_dict
from kofferlift.frontend import describe, narrate, render_text, view
from tests.support import BLUE, RED, THREE, TWO

START = to_dict(new_game(Rules(players=2)))
LOADING = position(TWO, floors={4: "BR"}, lift=4, phase="load")
OVER = position(TWO, phase="over", tips={RED: 5}, delivered={RED: 5})


@pytest.fixture
def call(command):
    def run(method, **params):
        request = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
        status, out, err = command("engine", stdin=json.dumps(request))
        assert (status, err) == (0, "")
        return json.loads(out)

    return run


def test_new_game_takes_rules_and_a_first_player(call):
    result = call("new_game", rules={"players": 2, "bonus_floors": []}, first="red")["result"]
    assert from_dict(result["state"]) == new_game(Rules(players=2, bonus_floors=()), first=RED)
    assert (result["to_move"], result["is_chance"], result["winner"]) == ("red", True, None)


def test_an_optional_parameter_may_be_missing_or_null(call):
    assert call("new_game")["result"] == view(new_game())
    assert call("new_game", rules=None, first=None)["result"] == view(new_game())


def test_view_lists_the_moves_or_names_the_winner(call):
    assert call("view", state=to_dict(LOADING))["result"]["legal_moves"] == ["load blue", "pass"]
    assert call("view", state=to_dict(OVER))["result"]["winner"] == "red"


def test_apply_gives_the_next_view_and_the_events(call):
    result = call("apply", state=to_dict(LOADING), move="Load  BLUE")["result"]
    assert from_dict(result["state"]).cargo == (BLUE,)
    assert [event["type"] for event in result["events"]] == ["suitcase_moved", "turn_passed"]


def test_an_illegal_move_is_an_error_whose_data_is_the_violation(call):
    error = call("apply", state=to_dict(LOADING), move="load red")["error"]
    assert error["code"] == 1
    assert error["data"] == {
        "rule": "LOAD-1",
        "code": "own_colour_only",
        "message": "floor 4 has a blue suitcase, so blue may not load red",
    }


@pytest.mark.parametrize("bot", [None, *BOTS])
def test_suggest_gives_a_legal_move(call, bot):
    assert call("suggest", state=to_dict(LOADING), bot=bot)["result"] in ("load blue", "pass")


def test_suggest_takes_a_win_by_default(call):
    state = position(
        THREE, lift=7, cargo="BBB", phase="express", tips={BLUE: 4}, delivered={BLUE: 2}
    )
    moves = {call("suggest", state=to_dict(state), seed=seed)["result"] for seed in range(8)}
    assert moves == {"express"}


def test_suggest_rolls_the_die_in_a_chance_state_and_repeats_by_seed(call):
    def rolls():
        return [call("suggest", state=START, seed=seed)["result"] for seed in range(30)]

    first = rolls()
    assert set(first) == {str(move) for move in legal_moves(new_game())}
    assert first == rolls()


def test_suggest_imports_no_module(call, monkeypatch):
    Path("planted.py").write_text("open('ran', 'w').close()\nbot = print\n")
    monkeypatch.syspath_prepend(Path.cwd())
    assert call("suggest", state=to_dict(LOADING), bot="planted:bot")["error"]["code"] == -32602
    assert not Path("ran").exists()


def test_render_draws_text_or_svg(call):
    assert call("render", state=to_dict(LOADING), format="text")["result"] == render_text(LOADING)
    svg = call("render", state=START, format="svg")["result"]
    assert ElementTree.fromstring(svg).tag == "{http://www.w3.org/2000/svg}svg"


def test_an_unknown_language_gets_no_advice_that_needs_python(call):
    error = call("describe", state=START, lang="fr")["error"]
    assert error["message"] == "lang: must be 'en' or 'de', not 'fr'"
    assert "würfeln" in call("describe", state=START, lang="de-AT")["result"]["status"]


def test_render_takes_a_language_and_names(call):
    result = call("render", state=START, format="text", lang="de", names={"blue": "Ann"})["result"]
    assert result.endswith("Ann muss würfeln.")


def test_describe_gives_the_status_and_a_label_for_each_choice(call):
    result = call("describe", state=START, lang="de", names={"blue": "Ann"})["result"]
    assert (set(result), result["status"]) == ({"status", "labels"}, "Ann muss würfeln.")
    assert list(result["labels"]) == ["roll", *map(str, legal_moves(new_game()))]
    assert call("describe", state=to_dict(LOADING))["result"]["labels"]["pass"] == "Load nothing"
    assert call("describe", state=to_dict(OVER))["result"] == {"status": "Red wins.", "labels": {}}


def test_describe_tells_a_move_or_why_it_is_refused(call):
    def story(move):
        return call("describe", state=to_dict(LOADING), move=move)["result"]["story"]

    assert story("load blue") == narrate(LOADING, "load blue")
    assert story("load red") == describe(
        why_illegal(LOADING, Load(RED)), state=LOADING, move=Load(RED)
    )


def test_analyse_gives_chances_by_colour_and_the_best_plan_first(call):
    state = position(TWO, lift=7, cargo="BBB", phase="express", tips=(4, 4), delivered=(2, 4))
    result = call("analyse", state=to_dict(state))["result"]
    assert result["chances"] == result["plans"][0]["chances"] == {"blue": 1, "red": 0}
    assert [plan["moves"] for plan in result["plans"]] == [["express"], ["pass"]]


def test_analyse_has_no_plans_for_the_die_or_at_the_end(call):
    result = call("analyse", state=START)["result"]
    assert (result["plans"], sum(result["chances"].values())) == ([], pytest.approx(1))
    result = call("analyse", state=to_dict(OVER))["result"]
    assert result == {"chances": {"blue": 0, "red": 1}, "plans": []}


@pytest.mark.parametrize(
    ("method", "params", "message"),
    [
        ("new_game", {"rule": {}}, "unknown parameter 'rule'; did you mean 'rules'?"),
        ("new_game", {"rules": {"players": 5}}, "rules: players: must be 2 to 4, not 5"),
        ("new_game", {"rules": []}, "rules: expected a JSON object"),
        ("new_game", {"rules": {"players": 2}, "first": "green"}, "first: green has no seat"),
        ("new_game", {"first": 1}, "first: expected a string, not 1"),
        ("view", {}, "the parameter 'state' is missing"),
        ("view", {"state": json.dumps(START)}, "state: expected a JSON object"),
        ("view", {"state": START | {"lift": 11}}, "state: lift: "),
        ("apply", {"state": START, "move": "rol 3"}, "move: 'rol 3' is not a move"),
        ("apply", {"state": START, "move": 3}, "move: expected a string, not 3"),
        ("suggest", {"state": to_dict(OVER)}, "state: the game is over"),
        ("suggest", {"state": START, "seed": True}, "seed: expected an integer, not True"),
        ("describe", {"state": START, "lang": "tlh"}, "lang: "),
        ("describe", {"state": START, "names": {"pink": "Ann"}}, "names: "),
        ("render", {"state": START, "format": "png"}, "format: 'png' is unknown"),
    ],
)
def test_a_bad_parameter_is_named_with_its_cause(call, method, params, message):
    error = call(method, **params)["error"]
    assert error["code"] == -32602
    assert error["message"].startswith(message)
