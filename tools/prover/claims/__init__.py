"""The six claims. Each consists of several goals, which are proved for each number of players."""

from collections.abc import Callable
from functools import partial
from typing import TypeAlias

from kofferlift import apply, why_illegal
from tools.prover.claims import core, events, validity
from tools.prover.goals import Goal
from tools.spec.solver import KINDS

Goals: TypeAlias = dict[str, Callable[[int], Goal]]

_BUILDERS = (("State", core.by_constructor), ("checked", core.by_table))


def _by_kind(goal: Callable[[str, int], Goal]) -> Goals:
    return {kind: partial(goal, kind) for kind in KINDS}


def _batch(name: str, players: int) -> Goal:
    from tools.prover.claims import batch  # Only this claim needs Numba, which is slow to import.

    return batch.goal(name, players)


CLAIMS: dict[int, Goals] = {
    1: {f"legal_moves after {name}": partial(core.listing, build) for name, build in _BUILDERS},
    2: _by_kind(core.legal_move),
    3: {
        f"{function.__name__} {kind}": partial(core.illegal_move, function, kind)
        for function in (why_illegal, apply)
        for kind in KINDS
    },
    4: {
        f"{name} with {levels} levels": partial(validity.accepts, build, levels == "eleven")
        for name, build in _BUILDERS
        for levels in ("eleven", "other")
    },
    5: _by_kind(events.story),
    6: {name: partial(_batch, name) for name in ("legal_actions", "places_after", *KINDS)},
}
