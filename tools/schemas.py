"""Generate the JSON Schemas and TypeScript types that we ship: `python -m tools.schemas`."""

import json
import re
import subprocess
from collections.abc import Collection, Iterable
from typing import Any, get_args

import attrs

from kofferlift import (
    FLOOR_SPACES,
    LIFT_SPACES,
    RECEPTION,
    SUITCASES_EACH,
    TOP_FLOOR,
    Face,
    NextRoll,
    Phase,
    Player,
    Roll,
    Rules,
    new_game,
)
from kofferlift._core.moves import ALL_MOVES
from kofferlift._core.violations import RULE_OF
from kofferlift.formats import to_dict
from kofferlift.frontend import Area, Event, event_to_dict
from kofferlift.frontend._game import ROLL
from kofferlift.frontend._match import CODES
from tools.project import NODE_MODULES, ROOT

FOLDER = ROOT / "src" / "kofferlift" / "frontend" / "schemas"

Schema = dict[str, Any]


def _object(about: str, properties: Schema, required: Collection[str] | None = None) -> Schema:
    """Describe an object. It allows further keys, because a later release may add some."""
    return {
        "description": about,
        "type": "object",
        "properties": properties,
        "required": list(properties if required is None else required),
    }


def _closed(schema: Schema) -> Schema:
    """Refuse further keys. A state needs this, because the reader of states refuses them."""
    return schema | {"additionalProperties": False}


def _ref(name: str) -> Schema:
    return {"$ref": f"#/$defs/{name}"}


def _words(things: Iterable[object]) -> Schema:
    return {"enum": [str(thing) for thing in things]}


def _number(low: int, high: int) -> Schema:
    return {"type": "integer", "minimum": low, "maximum": high}


def _list(items: Schema, low: int, high: int) -> Schema:
    return {"type": "array", "items": items, "minItems": low, "maxItems": high}


def _any_list(name: str) -> Schema:
    return {"type": "array", "items": _ref(name)}


def _or_null(schema: Schema) -> Schema:
    return {"anyOf": [schema, {"type": "null"}]}


_LEVEL = _number(RECEPTION, TOP_FLOOR)
_COUNT = {"type": "integer", "minimum": 0}
_TEXT = {"type": "string"}
_COLOUR = f"({'|'.join(map(str, Player))})"
_NEW_GAME = to_dict(new_game())


def _option(field: "attrs.Attribute[Any]") -> Schema:
    if isinstance(field.default, bool):
        return {"type": "boolean"}
    allowed = field.metadata["range"]
    number = _number(allowed[0], allowed[-1])
    return number if isinstance(field.default, int) else _list(number, 0, len(allowed))


_OPTIONS = {field.name: _option(field) for field in attrs.fields(Rules)}


def _by_seat(most: int) -> Schema:
    players = _OPTIONS["players"]
    return _list(_number(0, most), players["minimum"], players["maximum"])


def _state(about: str, rules: str) -> Schema:
    state = _object(
        about,
        {
            "format": {"const": _NEW_GAME["format"]},
            "version": {"const": _NEW_GAME["version"]},
            "rules": _ref(rules),
            "floors": _list(_list(_ref("Player"), 0, FLOOR_SPACES), TOP_FLOOR + 1, TOP_FLOOR + 1),
            "lift": _LEVEL,
            "cargo": _list(_ref("Player"), 0, LIFT_SPACES),
            "delivered": _by_seat(SUITCASES_EACH),
            "returning": _by_seat(SUITCASES_EACH),
            "tips": _by_seat(_OPTIONS["tips_to_win"]["maximum"]),
            "turn": _ref("Player"),
            "phase": _ref("Phase"),
            "pips": _or_null(_number(1, 5)),
            "next_roll": _ref("NextRoll"),
        },
    )
    return _closed(state)


def _view(about: str, state: str, move: str, **more: Schema) -> Schema:
    fields = {
        "state": _ref(state),
        "to_move": _ref("Player"),
        "is_chance": {"type": "boolean"},
        "winner": _or_null(_ref("Player")),
        "legal_moves": _any_list(move),
        **more,
    }
    return _object(about, fields, required=[name for name in fields if name != "events"])


def _event(kind: Any) -> Schema:
    fields = {
        field.name: _LEVEL if field.type is int else _ref(field.type.__name__)
        for field in attrs.fields(kind)
    }
    name = event_to_dict(kind(*fields))["type"]
    summary = kind.__doc__.splitlines()[0]
    return _object(summary, {"type": {"const": name}, **fields})


# These types say what the library reads. Programs compile against them, so never narrow one.
_LOOSE: dict[str, Schema] = {
    "Player": _words(Player),
    "Face": _words(Face),
    "Phase": _words(Phase),
    "NextRoll": _words(NextRoll),
    "Move": {
        "description": "A move in its notation, such as `ride 4`.",
        "type": "string",
        "pattern": f"^(roll ([1-5]|suitcase)|(ride|place) [0-9]+|load {_COLOUR}"
        f"|swap {_COLOUR} {_COLOUR}|express|again|pass)$",
    },
    "Rules": _closed(
        _object("The options. One that is missing has its default.", _OPTIONS, required=())
    ),
    "State": _state(
        "A position. The schema checks its shape; only the library checks that it is valid.",
        "Rules",
    ),
    "Spot": _object(
        "Where a suitcase is. Only a floor has a level.",
        {"area": _words(Area), "level": _or_null(_number(1, TOP_FLOOR))},
    ),
    **{kind.__name__: _event(kind) for kind in get_args(Event)},
    "Event": {"oneOf": [_ref(kind.__name__) for kind in get_args(Event)]},
    "View": _view(
        "A state, with its mover and its legal moves. The engine's `apply` adds `events`.",
        "State",
        "Move",
        events=_any_list("Event"),
    ),
}

_OF_A_GAME = {"ply": _COUNT, "last_roll": _or_null(_ref("Face"))}
# These types say what the library writes.
_STRICT: dict[str, Schema] = {
    "Decision": {
        "description": "A player's move that is legal in some state.",
        **_words(move for move in ALL_MOVES if not isinstance(move, Roll)),
    },
    "StrictMove": {
        "description": "A move that is legal in some state, a roll included.",
        "anyOf": [_words(move for move in ALL_MOVES if isinstance(move, Roll)), _ref("Decision")],
    },
    "Choice": {
        "description": f"What a match accepts from a player. `{ROLL}` asks for a roll of the die.",
        "anyOf": [{"const": ROLL}, _ref("Decision")],
    },
    "StrictRules": _closed(
        _object("The options as the library writes them.", _OPTIONS, required=_NEW_GAME["rules"])
    ),
    "StrictState": _state("A position as the library writes it.", "StrictRules"),
    "StrictView": _view(
        "A `View` as the library writes it.", "StrictState", "StrictMove", events=_any_list("Event")
    ),
    "GameView": _view("The view of a game.", "StrictState", "StrictMove", **_OF_A_GAME),
    "MatchView": _view(
        "The view of a match. Its `winner` includes one that was named by a stop.",
        "StrictState",
        "Choice",
        **_OF_A_GAME,
        revision=_COUNT,
        stop_reason=_or_null(_TEXT),
    ),
    "ViolationCode": {
        "description": "The kind of a refusal. A later release may add to these.",
        **_words([*RULE_OF, *CODES]),
    },
    "Violation": _object(
        "Why a request is refused. `rule` is empty where no rule of the game is broken.",
        {"rule": _TEXT, "code": _ref("ViolationCode"), "message": _TEXT},
    ),
    "SeatOf": _object(
        "Each colour's index in `delivered`, `returning` and `tips`. `seats.ts` has the value.",
        {str(seat): {"const": int(seat)} for seat in Player},
    ),
}

_PIECE_ID = _number(0, len(Player) * SUITCASES_EACH - 1)


def _about(text: str, schema: Schema) -> Schema:
    return {"description": text, **schema}


def _by_colour(about: str, value: Schema) -> Schema:
    """Describe an object with one key for each colour in play."""
    always = [str(seat) for seat in Rules(players=2).seats]
    return _object(about, {str(seat): value for seat in Player}, required=always)


def _texts_by_key(about: str) -> Schema:
    return {"description": about, "type": "object", "additionalProperties": _TEXT}


_SCREEN: dict[str, Schema] = {
    "Handle": {
        "description": "The name of something on the board that a player can click or drag.",
        "type": "string",
        "pattern": "^(die|pass|lift|(level|suitcase) [0-9]+)$",
    },
    "Gesture": _object(
        "A drag from `source` to `target` that makes a choice. Without a target, it is a click.",
        {
            "source": _ref("Handle"),
            "target": _or_null(_ref("Handle")),
            "choice": _ref("Choice"),
            "prefer": {"type": "array", "items": _PIECE_ID},
        },
    ),
    "Piece": _object(
        "One suitcase and its place.",
        {
            "id": _PIECE_ID,
            "owner": _ref("Player"),
            "spot": _ref("Spot"),
            "slot": _number(0, SUITCASES_EACH - 1),
            "at": _about("The transform that puts the suitcase in its place in `board`.", _TEXT),
        },
    ),
    "Keyframe": _object(
        "The board after one event. A screen's first keyframe has no event, and lists every piece. "
        "The later ones list only the pieces whose place in `board` has changed.",
        {
            "ply": _COUNT,
            "event": _or_null(_ref("Event")),
            "pieces": _any_list("Piece"),
            "lift": _LEVEL,
            "lift_at": _about("The transform that puts the lift in its place in `board`.", _TEXT),
            "tips": _by_seat(_OPTIONS["tips_to_win"]["maximum"]),
            "turn": _ref("Player"),
            "last_roll": _or_null(_ref("Face")),
        },
    ),
    "Screen": _object(
        "Everything that one page shows of a match.",
        {
            "view": _ref("MatchView"),
            "seat": _about("The reader's seat, or null for a watcher.", _or_null(_ref("Player"))),
            "names": _by_colour("The name of each seat in play.", _TEXT),
            "standings": _by_colour("The place of each seat in play.", _number(1, len(Player))),
            "status": _about("A sentence on who must do what, or on how the match ended.", _TEXT),
            "choices": _texts_by_key("The label of each of the reader's choices, by notation."),
            "gestures": _any_list("Gesture"),
            "can_take_back": {"type": "boolean"},
            "board": _about("The picture of the board, as SVG.", _TEXT),
            "log_from": _about("How many of its log entries the page keeps.", _COUNT),
            "log": _about("The entries to add to the log.", {"type": "array", "items": _TEXT}),
            "keyframes": _any_list("Keyframe") | {"minItems": 1},
            "texts": _texts_by_key("Short texts for the page, in the reader's language."),
        },
    ),
}
_DEFINITIONS = _LOOSE | _STRICT | _SCREEN


def _needed(schema: Schema) -> set[str]:
    """Return the names of the definitions that a schema refers to, directly or indirectly."""
    text = json.dumps(schema)
    direct = {name for name in _DEFINITIONS if f'/{name}"' in text}
    return direct.union(*(_needed(_DEFINITIONS[name]) for name in direct))


def _standing_alone(title: str, schema: Schema) -> Schema:
    needed = _needed(schema)
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": title,
        **schema,
        "$defs": {name: value for name, value in _DEFINITIONS.items() if name in needed},
    }


_FILES = {
    "state": "State",
    "view": "View",
    "event": "Event",
    "game-view": "GameView",
    "match-view": "MatchView",
    "violation": "Violation",
    "screen": "Screen",
}
SCHEMAS = {
    f"{file}.schema.json": _standing_alone(name, _DEFINITIONS[name])
    for file, name in _FILES.items()
}

_BANNER = "// Generated with the JSON Schemas of kofferlift."
SEATS = f"""{_BANNER}

/** Each colour's index in a state's counts, as in `state.tips[SEAT_OF[colour]]`. */
export const SEAT_OF = {{ {", ".join(f"{seat}: {int(seat)}" for seat in Player)} }} as const;
"""


def typescript() -> str:
    """Return every definition as a TypeScript type. This needs Node and our `node_modules`."""
    tool = NODE_MODULES / "json-schema-to-typescript" / "dist" / "src" / "cli.js"
    command = ["node", str(tool), "--ignoreMinAndMaxItems", "--bannerComment", _BANNER]
    # TypeScript accepts further keys at run time anyway. An index signature for them would only
    # stop the compiler from finding a misspelt key.
    command += ["--additionalProperties", "false"]
    # The tool converts only what one root refers to. So we give it a union of all definitions, and
    # remove that union's own type afterwards.
    root = _standing_alone("Root", {"anyOf": [_ref(name) for name in _DEFINITIONS]})
    text = subprocess.check_output(command, input=json.dumps(root), encoding="utf-8")
    return re.sub(r"export type Root =[^;]*;\n", "", text)


if __name__ == "__main__":
    texts = {file: json.dumps(content, indent=2) + "\n" for file, content in SCHEMAS.items()}
    for file, text in (texts | {"kofferlift.d.ts": typescript(), "seats.ts": SEATS}).items():
        (FOLDER / file).write_text(text, encoding="utf-8", newline="\n")
