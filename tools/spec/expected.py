"""What the model expects of an implementation, in the terms of a conformance vector."""

from collections import Counter
from collections.abc import Callable
from typing import Any, TypeVar

from docs.spec import model
from tools.spec.translate import COLOURS, write_event, write_move, write_position, write_state

_State = TypeVar("_State")


def answer(s: model.State, move: model.Move) -> tuple[dict[str, Any], list[str]]:
    """The part of a vector that follows `state`, and the names of the clauses that decided it."""
    if broken := [row for row, holds in model.conditions(s).items() if not holds]:
        return {"invalid": broken[0].split()[1]}, broken[:1]
    winners = (COLOURS[seat] for seat in range(s.rules.players) if model.has_won(s, seat))
    asked: dict[str, Any] = {
        "position": write_position(s),
        "to_move": COLOURS[model.to_move(s)],
        "winner": next(winners, None),
        "legal": [write_move(legal) for legal in legal_moves(s)],
        "move": write_move(move),
    }
    if permitted := [clause for clause, holds in model.permissions(s, move).items() if holds]:
        t = model.step(s, move)
        story = model.events(s, move, t)
        events = [write_event(event) for times, event in story for _ in range(times)]
        return asked | {"next": write_state(t), "events": events}, [*permitted, *t.trail]
    row = next(row for row, holds in model.objections(s, move).items() if holds)
    rule, code = row.split()
    return asked | {"violation": rule, "code": code}, [row]


def legal_moves(s: model.State) -> list[model.Move]:
    return [move for move in model.MOVES if model.legal(s, move)]


def perft(start: _State, depth: int, successors: Callable[[_State], list[_State]]) -> list[int]:
    """How many sequences of 1, 2, ... `depth` legal moves there are."""
    ways, counts = Counter([start]), []
    for _ in range(depth):
        earlier, ways = ways, Counter()
        for state, count in earlier.items():
            for following in successors(state):
                ways[following] += count
        counts.append(ways.total())
    return counts


def model_successors(s: model.State) -> list[model.State]:
    return [hashable(model.step(s, move)) for move in legal_moves(s)]


def hashable(s: model.State) -> model.State:
    """Return the state without its trail, so that `perft` can use it as a key."""
    no_trail: Any = None
    return s._replace(trail=no_trail)
