"""Translating the model's values, known or unknown, into the library's values."""

from collections.abc import Iterable
from enum import IntEnum

import attrs

import kofferlift as kl
from docs.spec import model
from docs.spec.logic import Counts, Int, Truth, all_of, within
from kofferlift.formats import to_code
from tools.prover.interpreter.admission import check_class, realise
from tools.prover.interpreter.conditions import ALWAYS, both, given, negate
from tools.prover.interpreter.sequences import row, tidy
from tools.prover.interpreter.values import (
    Record,
    Run,
    Tuple,
    Value,
    boolean,
    merge,
    number,
    record,
)
from tools.spec.translate import DEFAULTS, FLAGS, NEXT_ROLLS, PHASES, write_move

_PHASES = [kl.Phase(PHASES[phase]) for phase in model.PHASES]
_NEXT_ROLLS = [kl.NextRoll(NEXT_ROLLS[next_roll]) for next_roll in model.NEXT_ROLLS]
_MOVES: dict[str, tuple[type, type]] = {
    "roll": (kl.Roll, kl.Face),
    "ride": (kl.Ride, int),
    "load": (kl.Load, kl.Player),
    "swap": (kl.Swap, kl.Player),
    "place": (kl.Place, int),
    "express": (kl.Express, int),
    "again": (kl.RollAgain, int),
    "pass": (kl.Pass, int),
}
"""The class of each kind of move, and the type of its arguments, if it has any."""


def first_that(options: Iterable[tuple[Truth, Value]]) -> Value:
    """Return the first option whose condition holds. At least one condition must hold."""
    chosen, later = [], ALWAYS
    for holds, option in options:
        chosen.append((both(later, given(holds)), option))
        later = both(later, negate(given(holds)))
    return merge(chosen)


def member(term: Int, members: Iterable[Value], start: int = 0) -> Value:
    return first_that((term == index, one) for index, one in enumerate(members, start))


def seat(s: model.State, term: Int) -> Value:
    return member(term, list(kl.Player)[: s.rules.players])


def winner(s: model.State) -> Value:
    won = [(model.has_won(s, one), kl.Player(one)) for one in range(s.rules.players)]
    return first_that([*won, (True, None)])


def suitcases(counts: Counts) -> Tuple:
    return Tuple(tidy(Run(kl.Player(one), ALWAYS, count) for one, count in enumerate(counts)))


def rules(r: model.Rules) -> Record:
    floors = Tuple(tidy(Run(level, given(bonus)) for level, bonus in enumerate(r.bonus)))
    options = {
        name: boolean(given(getattr(r, name))) if name in FLAGS else number(getattr(r, name))
        for name in DEFAULTS
        if name != "bonus_floors"
    }
    return record(check_class(kl.Rules), bonus_floors=floors, **options)


def fields(s: model.State) -> dict[str, Value]:
    return {
        "rules": rules(s.rules),
        "floors": row(map(suitcases, s.floors)),
        "lift": number(s.lift),
        "cargo": suitcases(s.cargo),
        "delivered": row(map(number, s.delivered)),
        "returning": row(map(number, s.returning)),
        "tips": row(map(number, s.tips)),
        "turn": seat(s, s.turn),
        "phase": member(s.phase, _PHASES),
        "pips": first_that([(s.pips == model.ABSENT, None), (True, number(s.pips))]),
        "next_roll": member(s.next_roll, _NEXT_ROLLS),
    }


def legal_moves(s: model.State) -> list[Run]:
    return tidy(Run(move(one), given(model.legal(s, one))) for one in model.MOVES)


def state(s: model.State) -> Record:
    """Return a valid state as the library stores it, with its legal moves."""
    return record(check_class(kl.State), **fields(s), _legal=Tuple(legal_moves(s)))


def move(m: model.Move) -> Record:
    cls, kind = _MOVES[m[0]]
    values = (
        member(n, kind, min(kind).value) if issubclass(kind, IntEnum) else number(n) for n in m[1:]
    )
    return record(check_class(cls), **dict(zip(attrs.fields_dict(cls), values, strict=True)))


def case(s: model.State, m: model.Move = ()) -> list[str]:
    """Describe a counterexample by its position code and, if it has one, its move."""
    position = f"position: {to_code(realise(state(s)))}"
    return [position, f"move: {write_move(m)}"] if m else [position]


def can_be_made(m: model.Move) -> Truth:
    """Whether the library can construct this move. A level may be any integer; a face may not."""
    _, kind = _MOVES[m[0]]
    if not issubclass(kind, IntEnum):
        return True
    return all_of(*(within(min(kind).value, n, max(kind).value) for n in m[1:]))
