"""The theorems about the model.

A theorem takes a model and a number of players, and yields claims `(premise, conclusion)`.
"""

from collections.abc import Iterator
from types import ModuleType
from typing import Any, TypeAlias

from docs.spec.logic import (
    Counts,
    Int,
    Truth,
    add,
    all_of,
    among,
    any_of,
    at,
    implies,
    ite,
    no,
    within,
)
from docs.spec.model import Event, Move, State
from tools.spec.solver import KINDS, after, any_move, any_state, is_valid

Claims: TypeAlias = Iterator[tuple[Truth, Truth]]


def _steps(m: ModuleType, players: int) -> Iterator[tuple[Truth, Move, State]]:
    """For each kind of move: the premise that it is legal in a valid state, it, and its result."""
    for kind in KINDS:
        move = any_move(kind)
        premise = all_of(is_valid(players, m), m.legal(any_state(players), move))
        yield premise, move, after(players, kind, m)


def the_start_is_valid(m: ModuleType, players: int) -> Claims:
    s = any_state(players)
    yield (
        all_of(m.allowed(s.rules), within(0, s.turn, players - 1)),
        m.valid(m.start(s.rules, s.turn)),
    )


def legal_moves_keep_a_state_valid(m: ModuleType, players: int) -> Claims:
    for premise, _, t in _steps(m, players):
        yield premise, m.valid(t)


def tips_never_fall(m: ModuleType, players: int) -> Claims:
    s = any_state(players)
    for premise, _, t in _steps(m, players):
        yield premise, all_of(*(old <= new for old, new in zip(s.tips, t.tips, strict=True)))


def every_legal_move_is_listed(m: ModuleType, players: int) -> Claims:
    for premise, (kind, *arguments), _ in _steps(m, players):
        listed = (zip(arguments, move[1:], strict=True) for move in m.MOVES if move[0] == kind)
        yield premise, any_of(*(all_of(*(a == b for a, b in pairs)) for pairs in listed))


def there_is_a_legal_move_until_the_end(m: ModuleType, players: int) -> Claims:
    s = any_state(players)
    can_move = any_of(*(m.legal(s, move) for move in m.MOVES))
    yield all_of(is_valid(players, m), s.phase != m.OVER), can_move
    yield all_of(is_valid(players, m), s.phase == m.OVER), no(can_move)


def restocking_finds_a_space(m: ModuleType, players: int) -> Claims:
    s = any_state(players)
    spaces = (all_of(m.legal(s, ("place", f)), sum(s.floors[f]) < 4) for f in m.FLOORS)
    yield all_of(is_valid(players, m), s.phase == m.RESTOCK), any_of(*spaces)


def one_wins_at_the_end_and_none_before(m: ModuleType, players: int) -> Claims:
    s = any_state(players)
    winners = sum(ite(m.has_won(s, seat), 1, 0) for seat in range(players))
    yield is_valid(players, m), winners == ite(s.phase == m.OVER, 1, 0)


def five_tips_need_at_most_17_chips(m: ModuleType, players: int) -> Claims:
    s = any_state(players)
    yield all_of(is_valid(players, m), s.rules.tips_to_win == 5), sum(s.tips) <= 17


def the_events_lead_to_the_next_state(m: ModuleType, players: int) -> Claims:
    s = any_state(players)
    for premise, move, t in _steps(m, players):
        board, possible = s, []
        for times, event in m.events(s, move, t):
            can_happen, following = _follow(m, board, event, times)
            possible.append(all_of(times >= 0, implies(times > 0, can_happen)))
            board = ite(times > 0, following, board)
        pairs = zip(_visible(m, board), _visible(m, t), strict=True)
        yield premise, all_of(*possible, *(a == b for a, b in pairs))


def _follow(m: ModuleType, s: State, event: Event, times: Int) -> tuple[Truth, State]:
    """Return whether an event can happen on a frontend's board, and the board after it."""
    match event:
        case "suitcase_moved", owner, source, target:
            source_holds = at(_pile(m, s, source), owner) >= times
            other_end = ite(source == m.IN_LIFT, target, source)
            lift_is_there = s.lift == ite(other_end == m.DELIVERED, 0, other_end)
            return (
                all_of(source_holds, implies(among(m.IN_LIFT, source, target), lift_is_there)),
                _add(m, _add(m, s, source, owner, -times), target, owner, times),
            )
        case "suitcases_swapped", level, out, take:
            are_there = all_of(level == s.lift, at(s.cargo, out) > 0, at(m.here(s), take) > 0)
            return are_there, m.stow(m.stow(s, out, -1), take, 1)
        case "lift_moved", source, target:
            return all_of(source == s.lift, source != target), s._replace(lift=target)
        case "tip_paid", owner:
            return at(s.delivered, owner) >= 5, s._replace(tips=add(s.tips, owner, times))
        case "game_won", winner:
            return at(s.tips, winner) == s.rules.tips_to_win, s._replace(phase=m.OVER)
        case "turn_passed", to:
            return to != s.turn, s._replace(turn=to)
    return event[1] == s.turn, s  # Only the player rolls.


def _pile(m: ModuleType, s: State, place: Int) -> Counts:
    """Return the suitcases in a place, where the places are numbered as in the model's events."""
    piles = (s.returning, s.delivered, s.cargo, *s.floors)
    return tuple(at(piles, place - m.RETURNING, outside=(0,) * s.rules.players))


def _add(m: ModuleType, s: State, place: Int, owner: Int, count: Int) -> State:
    fields = {m.IN_LIFT: "cargo", m.DELIVERED: "delivered", m.RETURNING: "returning"}
    changed: dict[str, Any] = {
        name: add(getattr(s, name), owner, ite(place == key, count, 0))
        for key, name in fields.items()
    }
    following: State = m.put(s._replace(**changed), place, owner, count)
    return following


def _visible(m: ModuleType, s: State) -> list[Int]:
    rows = (*s.floors, s.cargo, s.delivered, s.returning, s.tips)
    return [*(n for row in rows for n in row), s.lift, s.turn, s.phase == m.OVER]


def the_strategy_always_has_a_move(m: ModuleType, players: int) -> Claims:
    s = any_state(players)
    moves = (all_of(m.legal(s, move), in_strategy(m, s, move)) for move in m.MOVES)
    yield all_of(is_valid(players, m), s.phase != m.OVER), any_of(*moves)


def the_strategy_lowers_the_rank(m: ModuleType, players: int) -> Claims:
    s = any_state(players)
    before = rank(m, s)
    yield is_valid(players, m), all_of(*(part >= 0 for part in before))
    for premise, move, t in _steps(m, players):
        if move != ("pass",):
            yield all_of(premise, in_strategy(m, s, move)), _precedes(rank(m, t), before)


# --8<-- [start:rank]
def in_strategy(m: ModuleType, s: State, move: Move) -> Truth:
    """Never pass. With cargo, roll the suitcase. Without, roll 1 and approach a suitcase."""
    laden = sum(s.cargo) > 0
    match move:
        case "roll", face:
            return face == ite(laden, m.SUITCASE, 1)
        case "ride", to:
            arrives = any_of(*(all_of(to == f, sum(s.floors[f]) > 0) for f in m.FLOORS))
            nearer = all_of(to > 0, distance(m, s, to) < distance(m, s, s.lift))
            return implies(all_of(no(laden), s.pips == 1), any_of(arrives, nearer))
    return move != ("pass",)


def distance(m: ModuleType, s: State, level: Int) -> Int:
    """Return the distance from `level` to the nearest other floor that has a suitcase."""
    nearest = 10
    for gap in reversed(range(1, 10)):
        found = (all_of(among(level, f - gap, f + gap), sum(s.floors[f]) > 0) for f in m.FLOORS)
        nearest = ite(any_of(*found), gap, nearest)
    return nearest


def rank(m: ModuleType, s: State) -> Counts:
    """Measure how far the game is from its end. Ranks are compared as tuples."""
    players, laden = s.rules.players, sum(s.cargo) > 0

    def countdown(*phases: int) -> Int:
        return sum(ite(s.phase == phase, n, 0) for n, phase in enumerate(reversed(phases), 1))

    return (
        players * s.rules.tips_to_win - sum(s.tips),
        players * 10 - sum(s.delivered),
        sum(s.returning),
        3 - sum(s.cargo),
        ite(s.pips > 1, 1, 0),  # A roll that the strategy did not choose.
        ite(any_of(laden, s.phase == m.LOAD), 0, distance(m, s, s.lift)),
        ite(laden, countdown(m.RIDE, m.LOAD, m.BONUS, m.ROLL), countdown(m.BONUS, m.ROLL)),
    )


# --8<-- [end:rank]


def _precedes(a: Counts, b: Counts) -> Truth:
    """Lexicographic `a < b`."""
    return bool(a) and any_of(a[0] < b[0], all_of(a[0] == b[0], _precedes(a[1:], b[1:])))


THEOREMS = [
    the_start_is_valid,
    legal_moves_keep_a_state_valid,
    tips_never_fall,
    every_legal_move_is_listed,
    there_is_a_legal_move_until_the_end,
    restocking_finds_a_space,
    one_wins_at_the_end_and_none_before,
    five_tips_need_at_most_17_chips,
    the_events_lead_to_the_next_state,
    the_strategy_always_has_a_move,
    the_strategy_lowers_the_rank,
]
