"""The conformance vectors: which there are, and how their states are chosen.

A vector keeps its state and move for as long as they fit its case, so the files change only where
the model or the cases do. The expected values are always worked out anew.
"""

import json
import random
from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any, TypeAlias

from docs.spec import model as m
from docs.spec.logic import Truth, all_of
from tools.project import DOCS
from tools.spec.cases import Case, Example, breaks_only, clauses, effects, find, fits
from tools.spec.corners import CORNERS
from tools.spec.expected import answer
from tools.spec.ids import rule_ids
from tools.spec.solver import KINDS, PLAYERS, any_move, any_state
from tools.spec.translate import FLAGS, PHASES, make_rules, read_move, read_state, write_state

Vector: TypeAlias = dict[str, Any]

FOLDER = DOCS / "spec" / "vectors"
GROUPS = ("legal", "illegal", "invalid")


def stored(group: str) -> list[Vector]:
    """The vectors of one file."""
    path = FOLDER / f"{group}.jsonl"
    lines = path.read_text(encoding="utf-8").splitlines() if path.exists() else []
    return [json.loads(line) for line in lines]


def question(vector: Vector) -> Example:
    """A vector's state and move, as the model has them."""
    return read_state(vector["state"]), read_move(vector["move"]) if "move" in vector else ()


def generate() -> dict[str, list[Vector]]:
    """The vectors of each file, by group."""
    old = {vector["name"]: question(vector) for group in GROUPS for vector in stored(group)}
    files: dict[str, list[Vector]] = {group: [] for group in GROUPS}

    def add(group: str, name: str, s: m.State, move: m.Move) -> None:
        state = write_state(s)
        expected, reasons = answer(read_state(state), move)
        head = {"name": name, "covers": rule_ids(name, *reasons), "state": state}
        files[group].append(head | expected)

    for group, name, s, move in _written_out():
        add(group, name, s, move)
    for case, copies in _plan():
        for copy in range(1, copies + 1):
            name = f"{case.name} #{copy}" if copies > 1 else case.name
            if name in old and fits(case, *old[name]):
                add(case.group, name, *old[name])
            elif example := _search(case, copy):
                add(case.group, name, *example)
            else:
                break
    return files


def _plan() -> Iterator[tuple[Case, int]]:
    """Yield each case, with the number of vectors to make of it. Some cases have no example."""
    yield from ((case, 2) for case in clauses())
    yield from ((case, 1 + (case.group == "legal")) for case in CORNERS)
    yield from ((_ride(lift, pips), 1) for lift, pips in product(range(11), range(1, 6)))
    for kind, phase in product(KINDS, m.PHASES):
        if phase not in (*m.PHASES_OF[kind], m.OVER):
            yield _out_of_place(kind, phase), 1
    rows = m.conditions(any_state(2))
    for row, phase in product([row for row in rows if row.split()[1] in _BY_PHASE], m.PHASES):
        yield _broken_in(row, phase), 1
    yield from ((case, 1) for flag in FLAGS for case in effects(flag))


_BY_PHASE = {"bad_pips", "restock_missed", "stray_next_roll", "not_at_reception"}
"""The conditions of validity that hold in some phases and not in others."""


def _ride(lift: int, pips: int) -> Case:
    def holds(s: m.State, move: m.Move, t: Any) -> Truth:
        return all_of(s.lift == lift, s.pips == pips)

    return Case("legal", f"ride: a {pips} from level {lift}", "ride", holds)


def _out_of_place(kind: str, phase: int) -> Case:
    return Case(
        "illegal", f"{kind}: in phase {PHASES[phase]}", kind, lambda s, *_: s.phase == phase
    )


def _broken_in(row: str, phase: int) -> Case:
    def holds(s: m.State, move: m.Move, t: Any) -> Truth:
        return all_of(s.phase == phase, breaks_only(row, s, move, t))

    return Case("invalid", f"{row}: in phase {PHASES[phase]}", "", holds)


def _written_out() -> Iterator[tuple[str, str, m.State, m.Move]]:
    """Yield the cases that need no search: the starts, and states of the wrong shape."""
    for players in PLAYERS:
        for first in range(players):
            name = f"roll: SETUP-1 SETUP-2 the start for {players}, from seat {first}"
            yield "legal", name, m.start(make_rules(players), first), ("roll", players + first - 1)
    s = m.start(make_rules(2), 0)
    bare = (0, 0)
    for name, invalid in {
        "wrong_length: ten levels": s._replace(floors=(bare, (2, 2), *s.floors[3:])),
        "wrong_length: twelve levels": s._replace(floors=(*s.floors, bare)),
        "wrong_length: one count of delivered": s._replace(delivered=(0,)),
        "wrong_length: three counts of returning": s._replace(returning=(0, 0, 0)),
        "wrong_length: four counts of tips": s._replace(tips=(0, 0, 0, 0)),
        "bad_option: one player": m.start(make_rules(1), 0),
        "bad_option: five players": m.start(make_rules(4), 0)._replace(
            rules=make_rules(5), delivered=(0,) * 5, returning=(0,) * 5, tips=(0,) * 5
        ),
        "bad_option: no tips to win": s._replace(rules=make_rules(2, tips_to_win=0)),
        "bad_option: bonus floor 11": s._replace(rules=make_rules(2, bonus_floors=[11])),
        "seat_not_in_play: on a floor": s._replace(floors=(*s.floors[:10], (1, 1, 1))),
        "seat_not_in_play: two seats on": s._replace(turn=3),
        "seat_not_in_play: in the lift": s._replace(lift=1, cargo=(0, 0, 1)),
    }.items():
        yield "invalid", name, invalid, ()


def _search(case: Case, copy: int) -> Example | None:
    """Find an example of the case that is as close as possible to a random position.

    Left alone, Z3 would choose mostly zeros, which hide mistakes. The first copy of a case prefers
    the default options, and later copies prefer random ones.
    """
    rng = random.Random(f"{case.name} {copy}")
    for players in rng.sample(PLAYERS, len(PLAYERS)):
        rules = make_rules(players) if copy == 1 else _random_rules(rng, players)
        if example := find(case, players, _wishes(rng, rules, case.kind)):
            return example
    return None


def _random_rules(rng: random.Random, players: int) -> m.Rules:
    bonus_floors = rng.sample(m.FLOORS, rng.randint(1, 5))
    flags = {flag: rng.random() < 0.7 for flag in FLAGS}
    return make_rules(players, bonus_floors=bonus_floors, tips_to_win=rng.randint(2, 8), **flags)


def _wishes(rng: random.Random, rules: m.Rules, kind: str) -> list[Truth]:
    """Return equations that describe a random position, with the most important first."""
    seats = range(rules.players)
    cargo = rng.choices(seats, k=rng.randint(0, 3))
    delivered = [rng.randint(0, 4) for _ in seats]
    upstairs = [c for c in seats for _ in range(10 - delivered[c] - cargo.count(c))]
    spaces = list(zip(rng.sample([*m.FLOORS] * 4, len(upstairs)), upstairs, strict=True))
    floors = [[spaces.count((level, c)) for c in seats] for level in range(11)]

    def each(unknowns: Sequence[Any], values: Sequence[object]) -> list[Truth]:
        return [unknown == value for unknown, value in zip(unknowns, values, strict=True)]

    s = any_state(rules.players)
    move = rng.choice([move for move in m.MOVES if move[0] == kind] or [(kind,)])
    return [
        *each(s.rules[2:], rules[2:]),
        *each(s.rules.bonus, rules.bonus),
        s.turn == rng.choice(seats),
        s.lift == rng.randint(0, 10),
        s.phase == rng.choice(m.PHASES),
        s.pips == rng.randint(1, 5),
        s.next_roll == rng.choice(m.NEXT_ROLLS),
        *(each(any_move(kind)[1:], move[1:]) if kind else []),
        *each(s.tips, [rng.randrange(rules.tips_to_win) for _ in seats]),
        *each(s.cargo, [cargo.count(c) for c in seats]),
        *each(s.delivered, delivered),
        *(all_of(*each(s.floors[level], floors[level])) for level in rng.sample(range(11), 11)),
    ]
