"""Translates between the model's values and the public formats, as the manual defines those."""

from typing import Any

import attrs

from docs.spec import model
from docs.spec.logic import Counts
from kofferlift import Rules, new_game
from kofferlift.formats import to_dict

COLOURS = ["blue", "red", "yellow", "green"]
# The last word of each list is not a real value. The vectors of invalid states use it.
PHASES = ["roll", "ride", "load", "express", "restock", "bonus", "over", "unload"]
NEXT_ROLLS = ["none", "due", "offered", "always"]
COUNTS = ["delivered", "returning", "tips"]
AREAS = {model.IN_LIFT: "lift", model.DELIVERED: "delivered", model.RETURNING: "returning"}

DEFAULTS: dict[str, Any] = {field.name: field.default for field in attrs.fields(Rules)}
FLAGS = [name for name, default in DEFAULTS.items() if isinstance(default, bool)]
# An option that is newer than the format is written only where it is set.
_ALWAYS_WRITTEN = set(to_dict(new_game())["rules"])

_FACES = {model.SUITCASE: "suitcase"}
_NUMBERS = {"suitcase": model.SUITCASE} | {colour: seat for seat, colour in enumerate(COLOURS)}


def make_rules(players: int = DEFAULTS["players"], **options: Any) -> model.Rules:
    """The model's rules, from the options as JSON has them."""
    options = DEFAULTS | options | {"players": players}
    floors = options.pop("bonus_floors")
    options["bonus"] = tuple(level in floors for level in range(max([10, *floors]) + 1))
    if missing := sorted(options.keys() - set(model.Rules._fields)):
        raise LookupError(f"add {missing[0]} to Rules, and to its clause, in docs/spec/model.py")
    return model.Rules(**options)


def options_of(rules: model.Rules) -> dict[str, Any]:
    """All options, as JSON has them."""
    floors = [level for level, bonus in enumerate(rules.bonus) if bonus]
    return {name: floors if name == "bonus_floors" else getattr(rules, name) for name in DEFAULTS}


def write_state(s: model.State) -> dict[str, Any]:
    def suitcases(counts: Counts) -> list[str]:
        return [COLOURS[seat] for seat, count in enumerate(counts) for _ in range(count)]

    return {
        "format": "kofferlift-state",
        "version": 1,
        "rules": {
            name: value
            for name, value in options_of(s.rules).items()
            if name in _ALWAYS_WRITTEN or value != DEFAULTS[name]
        },
        "floors": [suitcases(floor) for floor in s.floors],
        "lift": s.lift,
        "cargo": suitcases(s.cargo),
        **{field: list(getattr(s, field)) for field in COUNTS},
        "turn": COLOURS[s.turn],
        "phase": PHASES[s.phase],
        "pips": None if s.pips == model.ABSENT else s.pips,
        "next_roll": NEXT_ROLLS[s.next_roll],
    }


def read_state(data: dict[str, Any]) -> model.State:
    rules = make_rules(**data["rules"])

    def counts(suitcases: list[str]) -> Counts:
        seats = [COLOURS.index(colour) for colour in suitcases]
        return tuple(seats.count(seat) for seat in range(max([rules.players - 1, *seats]) + 1))

    return model.State(
        rules=rules,
        floors=tuple(counts(floor) for floor in data["floors"]),
        lift=data["lift"],
        cargo=counts(data["cargo"]),
        delivered=tuple(data["delivered"]),
        returning=tuple(data["returning"]),
        tips=tuple(data["tips"]),
        turn=COLOURS.index(data["turn"]),
        phase=PHASES.index(data["phase"]),
        pips=model.ABSENT if data["pips"] is None else data["pips"],
        next_roll=NEXT_ROLLS.index(data["next_roll"]),
        trail={},
    )


def write_position(s: model.State) -> str:
    """Return the position code of a valid state."""

    def initials(counts: Counts) -> str:
        return "".join(COLOURS[seat][0].upper() * count for seat, count in enumerate(counts))

    def dashed(values: Any) -> str:
        return "-".join(str(value).lower() for value in values)

    defaults = options_of(make_rules())
    parts = [
        "k1",
        *(
            dashed([name, *(value or ["none"])] if name == "bonus_floors" else [name, value])
            for name, value in sorted(options_of(s.rules).items())
            if value != defaults[name]
        ),
        "-".join(initials(floor) or "0" for floor in s.floors[1:]),
        f"{s.lift}{initials(s.cargo)}",
        *(dashed(getattr(s, field)) for field in COUNTS),
        COLOURS[s.turn][0].upper(),
        f"ride{s.pips}" if s.phase == model.RIDE else PHASES[s.phase],
        NEXT_ROLLS[s.next_roll],
    ]
    return ".".join(parts)


def write_event(event: model.Event) -> dict[str, Any]:
    """Return an event as JSON has it."""

    def spot(place: int) -> dict[str, Any]:
        return {"area": AREAS.get(place, "floor"), "level": None if place in AREAS else place}

    fields: dict[str, Any] = {}
    match event:
        case "rolled", player, face:
            fields = {"player": COLOURS[player], "face": str(_FACES.get(face, face))}
        case "lift_moved", source, target:
            fields = {"source": source, "target": target}
        case "suitcase_moved", owner, source, target:
            fields = {"owner": COLOURS[owner], "source": spot(source), "target": spot(target)}
        case "suitcases_swapped", level, out, take:
            fields = {"level": level, "put_back": COLOURS[out], "take": COLOURS[take]}
        case kind, seat:
            key = {"tip_paid": "owner", "turn_passed": "to", "game_won": "winner"}[kind]
            fields = {key: COLOURS[seat]}
    return {"type": event[0], **fields}


def write_move(move: model.Move) -> str:
    match move:
        case "roll", face:
            return f"roll {_FACES.get(face, face)}"
        case ("load" | "swap") as kind, *seats:
            return " ".join([kind, *(COLOURS[seat] for seat in seats)])
    return " ".join(map(str, move))


def read_move(text: str) -> model.Move:
    kind, *words = text.split()
    return (kind, *(_NUMBERS[word] if word in _NUMBERS else int(word) for word in words))
