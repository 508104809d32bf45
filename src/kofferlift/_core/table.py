"""`Table`: a mutable copy of a state, which the transition changes while it plays a move."""

from typing import TYPE_CHECKING, TypeAlias, Union

from kofferlift._core.box import Player, Suitcases
from kofferlift._core.moves import Move
from kofferlift._core.options import Rules
from kofferlift._core.phases import NextRoll, Phase

if TYPE_CHECKING:
    from kofferlift._core.state import State


class Fields:
    """The fields of a state, which a table may change."""

    __slots__ = ()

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


class Storage:
    """The slots of both `Table` and `State`, so that assigning `__class__` converts a table.

    `_legal` holds the legal moves. They are worked out once, when the state is made, and then
    serve `legal_moves`, `apply` and `why_illegal`, which therefore cannot disagree.
    """

    __slots__ = ("__weakref__", "_legal", *Fields.__annotations__)

    _legal: tuple[Move, ...]


class Table(Storage, Fields):
    """A state that is still being built. No user of the library ever sees one."""

    __slots__ = ()


Position: TypeAlias = Union[Table, "State"]
"""A table or a state, for code that only reads the fields."""
