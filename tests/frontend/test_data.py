"""Views and events as plain data, and the schemas and types that describe them."""

import json
import re
import shutil
import subprocess

import attrs
import pytest
from jsonschema import Draft202012Validator

from kofferlift import Face, Roll, Rules, new_game, parse_move, position
from kofferlift.formats import from_dict, to_dict
from kofferlift.frontend import (
    Game,
    Match,
    MatchError,
    Rolled,
    Spot,
    SuitcaseMoved,
    event_to_dict,
    events,
    screen,
    view,
)
from tests.frontend.match.support import any_move
from tests.support import BLUE, RED, THREE, TWO, needs, random_game
from tools.project import NODE_MODULES
from tools.schemas import FOLDER, SCHEMAS, SEATS, typescript
from tools.spec.vectors import stored

REGENERATE = "run: python -m tools.schemas"


def validator(name):
    schema = json.loads((FOLDER / f"{name}.schema.json").read_bytes())
    Draft202012Validator.check_schema(schema)
    return Draft202012Validator(schema)


@pytest.fixture(scope="module")
def views():
    """Real output: the view after each legal vector, with the events that led there."""
    return [
        view(from_dict(vector["next"])) | {"events": [*map(event_to_dict, happened)]}
        for vector in stored("legal")
        for happened in [events(from_dict(vector["state"]), parse_move(vector["move"]))]
    ]


@pytest.fixture(scope="module")
def games():
    game = Game(new_game(TWO), [move for _, move, _ in random_game(new_game(TWO), seed=1)])
    return [game.at(ply) for ply in (*range(0, game.ply, 13), game.ply)]


@pytest.fixture(scope="module")
def match_views(games):
    return [*(view(Match(game)) for game in games), view(Match(games[1]).stop("resigned"))]


@pytest.fixture(scope="module")
def screens():
    """A short game's screens: those of players, of a watcher, and of a match that was stopped."""
    rules = Rules(players=3, tips_to_win=2)
    match, found = Match(new_game(rules), seed=1, tags={"red": "Zoë"}), []
    while not match.is_over:
        seen, match = match, match.advance(dict.fromkeys(rules.seats, any_move), max_moves=7)
        found.append(screen(match, match.state.to_move, since=seen.revision))
    stopped = Match(new_game(TWO)).stop("resigned", by=RED)
    return [*found, screen(match), screen(stopped, [BLUE, RED], lang="de")]


@pytest.fixture(scope="module")
def violations():
    """One of the rules', and one of the match's own."""
    found = []
    for seat in (BLUE, RED):
        with pytest.raises(MatchError) as caught:
            Match(new_game()).play(seat, "pass")
        found.append(attrs.asdict(caught.value.violation))
    return found


def test_a_view_has_colours_by_name_and_moves_as_text():
    state = position(THREE, floors={1: "BRY"}, lift=1, turn=RED, phase="load")
    assert view(state) == {
        "state": to_dict(state),
        "to_move": "red",
        "is_chance": False,
        "winner": None,
        "legal_moves": ["load red", "pass"],
    }
    assert (
        view(position(THREE, tips={BLUE: 5}, delivered={BLUE: 5}, phase="over"))["winner"] == "blue"
    )


def test_a_games_view_adds_the_ply_and_the_last_roll():
    game = Game(new_game())
    assert view(game) == view(game.state) | {"ply": 0, "last_roll": None}
    game = game.play(Roll(3))
    assert view(game) == view(game.state) | {"ply": 1, "last_roll": "3"}


def test_a_matchs_view_offers_the_movers_choices_and_shows_a_stop():
    match = Match(new_game(first=RED)).with_tags({"red": "Ann"})
    running = view(match.game) | {"legal_moves": ["roll"], "revision": 1, "stop_reason": None}
    assert view(match) == running
    stopped = {"legal_moves": [], "revision": 2, "stop_reason": "timeout", "winner": "blue"}
    assert view(match.stop("timeout", winner=BLUE)) == running | stopped


def test_nothing_else_has_a_view():
    with pytest.raises(TypeError, match="state: expected a State, a Game or a Match, not None"):
        view(None)


def test_an_event_has_its_type_in_snake_case():
    assert event_to_dict(Rolled(RED, Face.TWO)) == {"type": "rolled", "player": "red", "face": "2"}
    assert event_to_dict(SuitcaseMoved(BLUE, Spot("floor", 4), Spot("lift"))) == {
        "type": "suitcase_moved",
        "owner": "blue",
        "source": {"area": "floor", "level": 4},
        "target": {"area": "lift", "level": None},
    }


def test_real_output_of_every_kind_fits_the_schemas(views):
    validators = {name: validator(name) for name in ("state", "view", "event")}
    for data in json.loads(json.dumps(views)):
        validators["view"].validate(data)
        validators["state"].validate(data["state"])
        assert all(map(validators["event"].is_valid, data["events"]))
    assert len({event["type"] for data in views for event in data["events"]}) == 7


def test_games_matches_and_violations_fit_their_own_schemas(games, match_views, violations):
    outputs = {"game-view": [*map(view, games)], "match-view": match_views, "violation": violations}
    for name, output in outputs.items():
        assert all(map(validator(name).is_valid, json.loads(json.dumps(output))))
    for name, lacking in [
        ("game-view", [view(new_game()), *violations]),
        ("match-view", [*outputs["game-view"], *violations]),
        ("violation", [*outputs["game-view"], *match_views]),
        ("view", violations),
    ]:
        assert not any(map(validator(name).is_valid, lacking))
    assert not validator("match-view").is_valid(match_views[0] | {"legal_moves": ["roll 3"]})
    assert not validator("violation").is_valid(violations[0] | {"code": "too_slow"})


def test_real_screens_fit_their_schema_and_it_names_all_their_keys(screens):
    check = validator("screen")
    for data in json.loads(json.dumps(screens)):
        check.validate(data)
    keyframes = [keyframe for data in screens for keyframe in data["keyframes"]]
    assert len({keyframe["event"]["type"] for keyframe in keyframes if keyframe["event"]}) == 7

    first, definitions = screens[0], check.schema["$defs"]
    for schema, data in [
        (check.schema, first),
        (definitions["Gesture"], first["gestures"][0]),
        (definitions["Keyframe"], keyframes[0]),
        (definitions["Piece"], keyframes[0]["pieces"][0]),
    ]:
        assert set(schema["required"]) == set(data)
    assert check.is_valid(first | {"new": 1})
    wrong_handle = [first["gestures"][0] | {"source": "door"}]
    for change in ({"seat": 0}, {"keyframes": []}, {"log": "x"}, {"gestures": wrong_handle}):
        assert not check.is_valid(first | change)


def test_the_schemas_refuse_wrong_shapes():
    good = view(new_game())
    for change in ({"lift": 11}, {"turn": 0}, {"floors": []}, {"extra": 1}, {"version": 2}):
        assert not validator("state").is_valid(good["state"] | change)
    assert not validator("view").is_valid(good | {"legal_moves": ["fly"]})
    assert not validator("event").is_valid({"type": "tip_paid", "to": "red"})


def test_a_later_release_may_add_keys_to_everything_but_a_state(games, match_views, violations):
    spot = {"area": "lift", "level": None, "new": 1}
    moved = {"type": "suitcase_moved", "owner": "red", "source": spot, "target": spot, "new": 1}
    for name, data in [
        ("view", view(new_game()) | {"events": [moved]}),
        ("game-view", view(games[0])),
        ("match-view", match_views[0]),
        ("event", moved),
        ("violation", violations[0]),
    ]:
        validator(name).validate(data | {"new": 1})
        if state := data.get("state"):
            for wrong in (state | {"new": 1}, state | {"rules": state["rules"] | {"new": 1}}):
                assert not validator(name).is_valid(data | {"state": wrong})
                assert not validator("state").is_valid(wrong)


def test_the_schema_files_are_up_to_date():
    shipped = {path.name: json.loads(path.read_bytes()) for path in FOLDER.glob("*.json")}
    assert shipped == SCHEMAS, REGENERATE
    assert (FOLDER / "seats.ts").read_text(encoding="utf-8") == SEATS, REGENERATE


@needs("node", "node_modules")
def test_the_typescript_types_are_generated_from_the_schemas():
    assert (FOLDER / "kofferlift.d.ts").read_text(encoding="utf-8") == typescript(), REGENERATE


USE = """
import type * as kl from "./kofferlift.js";
import { SEAT_OF } from "./seats.js";

export const views: kl.StrictView[] = VIEWS;
export const games: kl.GameView[] = GAMES;
const matches: kl.MatchView[] = MATCHES;
export const violations: kl.Violation[] = VIOLATIONS;
export const screens: kl.Screen[] = SCREENS;
export const place: number | undefined = screens[0].standings[screens[0].view.to_move];

// The loose types take all that they ever took, and what the strict ones hold.
export const loose: kl.View[] = views;
export const noOptions: kl.Rules = {};
export const anyText: kl.Move = String(1);

// @ts-expect-error
export const player: kl.Player = "pink";
// @ts-expect-error
export const move: kl.StrictMove = "ride 11";
// @ts-expect-error
export const choice: kl.Choice = "roll 3";
// @ts-expect-error
export const rules: kl.StrictRules = { players: 2 };
// @ts-expect-error
export const code: kl.Violation["code"] = "too_slow";
// @ts-expect-error
export const misspelt = games[0].last_rol;

const seats: kl.SeatOf = SEAT_OF;
const { state, winner } = matches.find((match) => match.winner)!;
const missing: number = state.rules.tips_to_win - state.tips[seats[winner!]];
console.log(missing, JSON.stringify(seats));
"""


@needs("node", "node_modules")
def test_typescript_accepts_real_output_and_runs(
    views, games, match_views, violations, screens, tmp_path
):
    for name in ("kofferlift.d.ts", "seats.ts"):
        shutil.copy(FOLDER / name, tmp_path)
    outputs = {
        "VIEWS": views[::5],
        "GAMES": [*map(view, games)],
        "MATCHES": match_views,
        "VIOLATIONS": violations,
        "SCREENS": screens[::8],
    }
    program = re.sub("|".join(outputs), lambda name: json.dumps(outputs[name[0]]), USE)
    (tmp_path / "use.ts").write_text(program)
    compiler = NODE_MODULES / "typescript" / "bin" / "tsc"
    command = ["node", compiler, "--strict", "--module", "nodenext", "use.ts"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stdout) == (0, "")
    output = subprocess.check_output(["node", "use.js"], cwd=tmp_path, text=True)
    assert output == '0 {"blue":0,"red":1,"yellow":2,"green":3}\n'
