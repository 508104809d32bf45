"""The mutable twin of a state, on which the transition works."""

from typing import TYPE_CHECKING, TypeAlias, Union

import attrs

from kofferlift._core.box import Player, Suitcases
from kofferlift._core.moves import Move
from kofferlift._core.options import Rules
from kofferlift._core.phases import NextRoll, Phase

if TYPE_CHECKING:
    from kofferlift._core.state import State


class Storage:
    """The base of a table and a state. With the same fields, one can turn into the other.

    `_legal` holds the legal moves. They are worked out once, when the state is made, and then
    serve `legal_moves`, `apply` and `why_illegal`, which therefore cannot disagree.
    """

    __slots__ = ("__weakref__", "_legal")

    _legal: tuple[Move, ...]


@attrs.define(init=False, repr=False, eq=False, match_args=False)
class Table(Storage):
    """A state in the middle of a move. It never leaves the transition."""

    rules: Rules
    floors: tuple[Suitcases, ...]
    lift: int
    cargo: Suitcases
    delivered: tuple[int, ...]
    returning: tuple[int, ...]
    tips: tuple[int, ...]
    turn: Player
    phase: Phase
    pips: int | None
    next_roll: NextRoll


Position: TypeAlias = Union[Table, "State"]
"""Either of the two, for code that only reads."""
