"""Claim 4: the constructor accepts exactly the valid states, of all that its converters let by."""

import z3

import kofferlift as kl
from docs.spec import model
from docs.spec.logic import Counts, Truth, all_of, among, any_of, no, within
from tools.prover.claims import mirror
from tools.prover.claims.core import PastTheConverters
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


def constructor(eleven_levels: bool, players: int) -> Goal:
    """Any number of suitcases of any colour anywhere, any integers, and tuples of any length."""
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
    return Goal(premise, (s, (), lengths, z3.Bool("pips is a number")), _trial, PastTheConverters)


def _trial(s: model.State, _: model.Move, lengths: Counts, pips_is_number: Truth) -> Trial:
    """The model has no state with a tuple of another length, or with its `ABSENT` as a number."""
    fields = mirror.fields(s) | {"turn": mirror.member(s.turn, kl.Player)}
    fields["pips"] = mirror.first_that([(pips_is_number, number(s.pips)), (True, fields["pips"])])
    misshapen = [all_of(pips_is_number, s.pips == model.ABSENT)]
    for (name, filler), length in zip(_FILLERS.items(), lengths, strict=True):
        misshapen.append(wrong := length != len(getattr(s, name)))
        other = Tuple([Run(filler, ALWAYS, length)])
        fields[name] = mirror.first_that([(wrong, other), (True, fields[name])])

    valid = given(all_of(no(any_of(*misshapen)), model.valid(s)))

    def case() -> list[str]:
        """Only a valid state has a position code."""
        if valid == ALWAYS:
            return mirror.case(s)
        return [f"{name}: {realise(value)!r}" for name, value in fields.items()]

    def judge(outcome: Outcome) -> Demands:
        refuses = raises(outcome, record(kl.InvalidStateError))
        yield "the constructor refuses a valid state", implies(valid, outcome.returns)
        yield "the constructor does not refuse an invalid state", implies(negate(valid), refuses)

    return Trial(lambda call: call(kl.State, **fields), judge, case)
