"""Probes of what the library does, where a signature cannot show it. They use public names only."""

import json
import re
from collections.abc import Callable, Iterator
from importlib.resources import files
from typing import Any
from xml.etree import ElementTree

import kofferlift as kl
from kofferlift import ai, formats, frontend
from tools.compat.samples import RULES, digest, landmarks, leaves, steps

_IDENTITY = ("data-piece", "data-level", "data-owner")
_WORDING = ("title", "description", "$comment")


def rules() -> Iterator[str]:
    """The defaults, whole games with the order of their moves, and each refusal's rule and code."""
    yield from leaves("a new game", formats.to_dict(kl.new_game()))
    yield from leaves(
        "the reviewed rules", formats.to_dict(kl.new_game(kl.Rules.reviewed()))["rules"]
    )
    games = [list(steps(options)) for options in RULES]
    moves = sorted({move for game in games for _, move in game}, key=str)
    yield from (f"'{move}' reads as {kl.parse_move(str(move))!r}" for move in moves)
    for number, game in enumerate(games):
        states = [state for state, _ in game]
        yield f"game {number} has the moves {digest([kl.legal_moves(s) for s in states])}"
        yield f"game {number} has the JSON {digest([formats.to_json(s) for s in states])}"
        refusals = [kl.why_illegal(state, move) for state in states for move in moves]
        yield f"game {number} refuses with {digest([v and (v.rule, v.code) for v in refusals])}"


def errors() -> Iterator[str]:
    """Which error a fault gives, and what can be read off it."""
    start, game = kl.new_game(), frontend.Game(kl.new_game())
    anything: Any = "text"
    faults: dict[str, tuple[Callable[[], object], tuple[str, ...]]] = {
        "an illegal move": (lambda: kl.apply(start, kl.Pass()), ("move", "state", "violation")),
        "text for a move": (lambda: kl.apply(start, anything), ()),
        "five players": (lambda: kl.Rules(players=5), ("field",)),
        "a missing seat": (lambda: kl.new_game(RULES[0], first="green"), ()),
        "a wrong word": (lambda: kl.parse_move("fly"), ("line",)),
        "a wrong record": (lambda: formats.read_record("kofferlift 1\n\npass"), ("line",)),
        "broken JSON": (lambda: formats.from_json("{\n]"), ("line",)),
        "nothing to undo": (game.undo, ()),
        "a failing bot": (lambda: ai.play_game([passer, passer], seed=1), ("bot", "record")),
    }
    for name, (fault, attributes) in faults.items():
        try:
            fault()
        except Exception as error:
            kinds = (kind.__name__ for kind in type(error).__mro__)
            yield from (f"{name} raises a {kind}" for kind in kinds if not kind.startswith("_"))
            for attribute in attributes:
                value = getattr(error, attribute)
                shown = value if isinstance(value, int | str | None) else type(value).__name__
                yield f"{name} gives an error whose {attribute} is {shown}"


def passer(state: kl.State, rng: object) -> kl.Move:
    """A bot that soon fails."""
    return kl.Pass()


def data() -> Iterator[str]:
    """Views, events, and the ids and slots of pieces."""
    for name, state in landmarks().items():
        yield from leaves(f"the view in {name}", frontend.view(state))
    seen: dict[type, frontend.Event] = {}
    for number, options in enumerate(RULES):
        pieces, kinds, places = frontend.Pieces(kl.new_game(options)), [], []
        for state, move in steps(options):
            for event in frontend.events(state, move):
                seen.setdefault(type(event), event)
                kinds.append(type(event).__name__)
            pieces = pieces.after(move)
            places.append([(p.id, p.owner, p.spot.area, p.spot.level, p.slot) for p in pieces])
        yield f"game {number} has the events {digest(kinds)} and the pieces {digest(places)}"
    for kind, event in seen.items():
        yield from leaves(f"the first {kind.__name__}", frontend.event_to_dict(event))


def schemas() -> Iterator[str]:
    """The files that we ship for other languages, and the names in them."""
    folder = files("kofferlift.frontend") / "schemas"
    for file in folder.iterdir():
        text = file.read_text(encoding="utf-8")
        if file.name.endswith(".json"):
            yield from _schema(file.name, json.loads(text))
        elif file.name.endswith(".d.ts"):
            for name in re.findall(r"^export (?:type|interface) (\w+)", text, re.MULTILINE):
                yield f"{file.name} exports {name}"


def _schema(name: str, schema: object) -> Iterator[str]:
    if isinstance(schema, dict):
        for key, value in schema.items():
            if key not in _WORDING:
                yield from _schema(f"{name}/{key}", value)
    elif isinstance(schema, list):
        for item in schema:
            yield from _schema(f"{name}/*", item)
    else:
        yield f"{name} has {json.dumps(schema)}"


def picture() -> Iterator[str]:
    """The SVG's `data-` attributes, with their values in some positions."""
    for name, state in landmarks().items():
        svg = frontend.render_svg(state, highlight=kl.legal_moves(state))
        for (part, key), values in data_attributes(svg).items():
            yield f"in {name}, each {part} has {key} {digest(sorted(values))}"


def data_attributes(svg: str) -> dict[tuple[str, str], set[str]]:
    """For each kind of part and each of its attributes, which part has which value."""
    found: dict[tuple[str, str], set[str]] = {}
    for element in ElementTree.fromstring(svg).iter():
        if part := element.get("data-part"):
            which = next(filter(None, map(element.get, _IDENTITY)), "")
            for key, value in element.attrib.items():
                if key.startswith("data-"):
                    found.setdefault((part, key), set()).add(f"{which}:{value}")
    return found


def encodings() -> Iterator[str]:
    """Observations, masks and action ids along whole games."""
    for number, options in enumerate(RULES):
        game = list(steps(options))
        seen = [ai.observe(state, seat).tolist() for state, _ in game for seat in options.seats]
        masks = [ai.action_mask(state).tolist() for state, _ in game]
        actions = [ai.encode_move(state, move) for state, move in game if not state.is_chance]
        yield f"game {number} has the observations {digest(seen)}"
        yield f"game {number} has the masks {digest(masks)} and the actions {digest(actions)}"
    start = kl.new_game()
    yield f"the types are {ai.observe(start, 0).dtype} and {ai.action_mask(start).dtype}"


def seeded_games() -> Iterator[str]:
    """What a seed gives with the bots that never change."""
    greedy, random = ai.GreedyBot(), ai.RandomBot()
    tables: list[list[ai.Bot]] = [[greedy, greedy], [greedy, random, greedy], [greedy] * 4]
    for bots, options in zip(tables, RULES, strict=True):
        for seed in range(5):
            record = ai.play_game(bots, rules=None if seed % 2 else options, seed=seed)
            moves, tag = digest(record.moves), record.tags["seed"]
            yield f"{len(bots)} bots play {moves} from the seed {tag}"
    result = ai.tournament({"a": greedy, "b": greedy}, games=8, rules=RULES[0], seed=1)
    yield f"a tournament of two gives {dict(result.wins)}"
    yield from leaves("its game 3", dict(result.replay(3).tags))
    ends = [round(end, 9) for pair in result.intervals.values() for end in pair]
    yield f"its intervals are {ends}"
