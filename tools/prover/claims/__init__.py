"""The six claims. Each is a few goals, for a number of players."""

from collections.abc import Callable
from functools import partial
from typing import TypeAlias

from kofferlift import apply, why_illegal
from tools.prover.claims import core, events, validity
from tools.prover.goals import Goal
from tools.spec.solver import KINDS

Goals: TypeAlias = dict[str, Callable[[int], Goal]]


def _by_kind(goal: Callable[[str, int], Goal]) -> Goals:
    return {kind: partial(goal, kind) for kind in KINDS}


def _batch(name: str, players: int) -> Goal:
    from tools.prover.claims import batch  # Only this claim needs Numba, which is slow to import.

    return batch.goal(name, players)


CLAIMS: dict[int, Goals] = {
    1: {"legal_moves": core.listing},
    2: _by_kind(core.legal_move),
    3: {
        f"{function.__name__} {kind}": partial(core.other_move, function, kind)
        for function in (why_illegal, apply)
        for kind in KINDS
    },
    4: {
        "eleven levels": partial(validity.constructor, True),
        "other levels": partial(validity.constructor, False),
    },
    5: _by_kind(events.account),
    6: {name: partial(_batch, name) for name in ("legal_actions", "places_after", *KINDS)},
}
