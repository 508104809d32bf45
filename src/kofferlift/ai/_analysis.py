"""Who is ahead, and what to play."""

from collections.abc import Iterable
from typing import SupportsFloat, SupportsIndex, final

import attrs

from kofferlift import KofferliftError, Plan, State, plans
from kofferlift._core.state import require_state
from kofferlift._support.checks import as_between
from kofferlift._support.errors import fault
from kofferlift._support.value import public
from kofferlift.ai._evaluation import Chances
from kofferlift.ai._lookahead import Lookahead, merit
from kofferlift.ai._numbers import as_chances

MAX_ROLLS = 4
"""Each roll multiplies time and memory by about twenty, so more would never return."""


def as_rolls(value: SupportsIndex) -> int:
    """How many rolls to look ahead."""
    return as_between(0, MAX_ROLLS, value, "rolls")


def _chances(value: Iterable[SupportsFloat]) -> tuple[float, ...]:
    return as_chances(value)


@final
@public("kofferlift.ai")
@attrs.frozen(repr=False)
class RatedPlan(Plan):
    """A `Plan`, and how the game stands after it.

    Attributes:
        moves: The moves, in order.
        end: The state after the last of them.
        chances: For each seat, its chance to win from there. That is `win_chances(end)` at the
            same `rolls`, unless a restock is next: then it is an estimate, which can differ.
    """

    chances: tuple[float, ...] = attrs.field(converter=_chances)

    def __attrs_post_init__(self) -> None:
        if len(self.chances) != (players := self.end.rules.players):
            reason = f"needs one for each of {players} seats, not {len(self.chances)}"
            raise fault(KofferliftError, "chances", reason)

    def __repr__(self) -> str:
        return f"<RatedPlan {self}: {' '.join(f'{chance:.1%}' for chance in self.chances)}>"


def win_chances(state: State, *, rolls: SupportsIndex = 0) -> tuple[float, ...]:
    """For each seat, its chance to win if everyone plays well. They sum to 1.

    A state that waits for a decision is worth its mover's best plan. The numbers are the same on
    every platform, and may improve in later releases.

    Args:
        state: Any state. Once the game is over, the answer is exact.
        rolls: How many rolls of the die to look ahead, each with the decisions after it: 0 to 4.
            Each takes about twenty times as long.

    Examples:
        >>> blue, red = win_chances(position(Rules(players=2), tips={"red": 3}))
        >>> red > 0.9
        True
    """
    require_state(state)
    return Lookahead().chances(state, as_rolls(rolls))


def analyse(state: State, *, rolls: SupportsIndex = 1) -> tuple[RatedPlan, ...]:
    """Each of `plans(state)` with the chances after it, the mover's best first.

    Equal plans keep their order, but a win comes first. There are none in the phases `roll` and
    `over`. For an opponent take `SearchBot`: always playing the first plan can mean waiting for
    ever, where many bonus floors make that free.

    Args:
        state: Any state.
        rolls: How many rolls to look ahead from each plan's end, as in `win_chances`.

    Examples:
        >>> state = position(Rules(players=2), lift=2, cargo="BB", pips=3)
        >>> best, *others = analyse(state)
        >>> best.chances[Player.BLUE] > others[-1].chances[Player.BLUE]
        True
    """
    require_state(state)
    rated = ranked(state, as_rolls(rolls), Lookahead())
    return tuple([RatedPlan(plan.moves, plan.end, chances) for plan, chances in rated])


def ranked(state: State, rolls: int, ahead: Lookahead) -> list[tuple[Plan, Chances]]:
    """Each plan with its chances, the mover's best first."""
    mover = state.to_move
    rated = [(plan, ahead.at_end(plan.end, rolls)) for plan in plans(state)]
    return sorted(rated, key=lambda each: merit(each[0].end, each[1], mover), reverse=True)
