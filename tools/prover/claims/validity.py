"""Claim 4: the constructor and `checked` accept every valid state, and refuse all others."""

from functools import partial

import z3

import kofferlift as kl
from docs.spec import model
from docs.spec.logic import Counts, Truth, all_of, among, any_of, no, within
from tools.prover.claims import mirror
from tools.prover.claims.core import Builder, PastTheConverters
from tools.prover.comparing import implies, raises
from tools.prover.goals import Demands, Goal, Trial
from tools.prover.interpreter.admission import realise
from tools.prover.interpreter.calls import Outcome
from tools.prover.interpreter.conditions import ALWAYS, given, negate
from tools.prover.interpreter.values import Opaque, Run, Tuple, number, record
from tools.spec.solver import any_state
from tools.spec.translate import COUNTS

_COLOURS = len(kl.Player)
_FILLERS = {"floors": Opaque(()), **dict.fromkeys(COUNTS, Opaque(0))}


def accepts(build: Builder, eleven_levels: bool, players: int) -> Goal:
    """The fields may hold any suitcases, any integers, and tuples of any length."""
    all_colours = any_state(_COLOURS)
    s = any_state(players)._replace(floors=all_colours.floors, cargo=all_colours.cargo)
    lengths = tuple(z3.Int(f"length of {name}") for name in _FILLERS)
    if eleven_levels:
        lengths = (len(s.floors), *lengths[1:])
    premise = all_of(
        model.allowed(s.rules),
        eleven_levels or lengths[0] != len(s.floors),
        *(n >= 0 for row in (*s.floors, s.cargo, lengths) for n in row),
        within(0, s.turn, _COLOURS - 1),
        among(s.phase, *model.PHASES),
        among(s.next_roll, *model.NEXT_ROLLS),
    )
    unknowns = (s, (), lengths, z3.Bool("pips is a number"))
    return Goal(premise, unknowns, partial(_trial, build), PastTheConverters)


def _trial(
    build: Builder, s: model.State, _: model.Move, lengths: Counts, pips_is_number: Truth
) -> Trial:
    """Add two faults that the model cannot express: a wrong length, and -1 as real pips."""
    fields = mirror.fields(s) | {"turn": mirror.member(s.turn, kl.Player)}
    fields["pips"] = mirror.first_that([(pips_is_number, number(s.pips)), (True, fields["pips"])])
    misshapen = [all_of(pips_is_number, s.pips == model.ABSENT)]
    for (name, filler), length in zip(_FILLERS.items(), lengths, strict=True):
        misshapen.append(wrong := length != len(getattr(s, name)))
        other = Tuple([Run(filler, ALWAYS, length)])
        fields[name] = mirror.first_that([(wrong, other), (True, fields[name])])

    valid = given(all_of(no(any_of(*misshapen)), model.valid(s)))

    def case() -> list[str]:
        if valid == ALWAYS:  # Only a valid state has a position code.
            return mirror.case(s)
        return [f"{name}: {realise(value)!r}" for name, value in fields.items()]

    def judge(outcome: Outcome) -> Demands:
        refuses = raises(outcome, record(kl.InvalidStateError))
        yield "a valid state is refused", implies(valid, outcome.returns)
        yield "an invalid state is not refused", implies(negate(valid), refuses)

    return Trial(lambda call: build(call, fields), judge, case)
