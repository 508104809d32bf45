"""The situations that a correct implementation must get right. Z3 finds a state for each.

Most come from the model, one for each of its clauses. A condition runs on Z3 terms, to find an
example, and on Python values, to tell whether a stored example still fits.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from itertools import product
from typing import NamedTuple, TypeAlias

from docs.spec import model as m
from docs.spec.logic import Int, Truth, all_of, any_of, no, within
from tools.spec.solver import KINDS, after, any_move, any_state, is_valid, solve, value
from tools.spec.translate import DEFAULTS

Example: TypeAlias = tuple[m.State, m.Move]
"""A state and a move. For an invalid state, the move is the empty tuple."""


class Case(NamedTuple):
    """A situation for which we want a vector.

    `group` is "legal", "illegal" or "invalid", and `kind` is the first word of the move. `holds`
    says whether a state `s`, a `move` and the next state `t` are an example of the situation. `t`
    is `None` unless the move is legal.
    """

    group: str
    name: str
    kind: str
    holds: Callable[..., Truth]


def find(case: Case, players: int, wishes: Iterable[Truth] = ()) -> Example | None:
    """An example `(state, move)` of the case, or `None` if the rules allow none."""
    s = any_state(players)
    move = any_move(case.kind) if case.kind else ()
    t = after(players, case.kind) if case.group == "legal" else None
    found = solve(_premise(players, case.group, case.kind), case.holds(s, move, t), wishes=wishes)
    return None if found is None else value((s, move), found)


def fits(case: Case, s: m.State, move: m.Move) -> bool:
    """Whether a state and a move of Python values are an example of the case."""
    if case.group == "invalid":
        return bool(not m.valid(s) and case.holds(s, (), None))
    if not m.valid(s) or move[0] != case.kind or m.legal(s, move) != (case.group == "legal"):
        return False
    return bool(case.holds(s, move, m.step(s, move) if case.group == "legal" else None))


@cache
def _premise(players: int, group: str, kind: str) -> Truth:
    s = any_state(players)
    if group == "invalid":
        return all_of(no(is_valid(players)), _can_be_written(s))
    move = any_move(kind)
    legal = m.legal(s, move)
    low, high = {"roll": (1, 6), "load": (0, 3), "swap": (0, 3)}.get(kind, (-2, 15))
    notation = (within(low, argument, high) for argument in move[1:])
    return all_of(is_valid(players), legal if group == "legal" else no(legal), *notation)


def _can_be_written(s: m.State) -> Truth:
    """JSON can hold the state, and no number is more than one beyond its valid range."""
    seats = range(s.rules.players)
    owned = (sum(p[c] for p in (*s.floors, s.cargo, s.delivered, s.returning)) for c in seats)
    return all_of(
        *(n >= 0 for row in (*s.floors, s.cargo) for n in row),
        *(n >= -1 for row in (s.delivered, s.returning, s.tips) for n in row),
        *(n <= s.rules.tips_to_win + 1 for n in s.tips),
        *(sum(row) <= 5 for row in s.floors),
        *(within(9, n, 11) for n in owned),
        sum(s.cargo) <= 4,
        within(-1, s.lift, 11),
        within(0, s.turn, min(s.rules.players, 3)),
        within(0, s.phase, len(m.PHASES)),
        within(0, s.next_roll, len(m.NEXT_ROLLS)),
        within(m.ABSENT, s.pips, 6),
        within(0, s.rules.tips_to_win, 101),
    )


def permitted_by(clause: str, s: m.State, move: m.Move, t: m.State) -> Truth:
    return m.permissions(s, move)[clause]


def takes(clause: str, s: m.State, move: m.Move, t: m.State) -> Truth:
    return t.trail.get(clause, False)


def objects(row: str, s: m.State, move: m.Move, t: None) -> Truth:
    """`row` is the first of the objections that holds."""
    rows = m.objections(s, move)
    names = list(rows)
    return all_of(rows[row], *(no(rows[name]) for name in names[: names.index(row)]))


def breaks_only(row: str, s: m.State, move: m.Move, t: None) -> Truth:
    rows = _conditions(s)
    return all_of(no(rows.get(row, True)), *(rows[name] for name in rows if name != row))


def turns_on(flag: str, s: m.State, move: m.Move, t: m.State | None) -> Truth:
    """The flag is set, and unsetting it would change the move's legality or its result."""
    usual = s._replace(rules=s.rules._replace(**{flag: DEFAULTS[flag]}))
    differs = [m.legal(usual, move) != (t is not None)]
    if t is not None:
        pairs = zip(_numbers(t), _numbers(m.step(usual, move)), strict=True)
        differs += [a != b for a, b in pairs]
    return all_of(getattr(s.rules, flag) != DEFAULTS[flag], any_of(*differs))


def _numbers(s: m.State) -> list[Int]:
    rows = (*s.floors, s.cargo, s.delivered, s.returning, s.tips)
    return [*(n for row in rows for n in row), s.lift, s.turn, s.phase, s.pips, s.next_roll]


def effects(flag: str) -> Iterator[Case]:
    """Yield a case for each way in which a flag could matter. Most of them have no example."""
    for group, kind in product(("legal", "illegal"), KINDS):
        yield Case(group, f"{kind}: {group} as {flag} decides", kind, partial(turns_on, flag))


def _conditions(s: m.State) -> dict[str, Truth]:
    return (
        _unknown_conditions(s.rules.players) if s is any_state(s.rules.players) else m.conditions(s)
    )


@cache
def _unknown_conditions(players: int) -> dict[str, Truth]:
    return m.conditions(any_state(players))


def clauses() -> Iterator[Case]:
    """Yield a case for each clause of the model, and each kind of move that can reach it."""
    s = any_state(2)
    for kind in KINDS:
        for clause in m.permissions(s, any_move(kind)):
            yield Case("legal", f"{kind}: {clause}", kind, partial(permitted_by, clause))
        for clause in after(2, kind).trail:
            yield Case("legal", f"{kind}: {clause}", kind, partial(takes, clause))
        for row in m.objections(s, any_move(kind)):
            yield Case("illegal", f"{kind}: {row}", kind, partial(objects, row))
    for row in _conditions(s):
        yield Case("invalid", row, "", partial(breaks_only, row))
