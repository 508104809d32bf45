"""Plans: the sequences of moves that one player can make without a roll in between."""

from collections.abc import Iterable, Iterator

import attrs

from kofferlift._core.moves import AnyMove, Move, as_move
from kofferlift._core.phases import BONUS, EXPRESS, LOAD, RESTOCK, RIDE
from kofferlift._core.play import apply, legal_moves
from kofferlift._core.state import State, require_state
from kofferlift._support.checks import as_items
from kofferlift._support.value import Value, public

_CHAINED = frozenset({RIDE, LOAD, EXPRESS, BONUS})


def _moves(value: Iterable[AnyMove]) -> tuple[Move, ...]:
    moves = value if type(value) is tuple else as_items(value, "moves", ordered=True)
    return tuple([as_move(move, "moves") for move in moves])


def _end(value: State) -> State:
    require_state(value, "end")
    return value


@public("kofferlift")
@attrs.frozen(repr=False)
class Plan(Value):
    """A sequence of moves by one player, with no roll and no other player's move in between.

    Attributes:
        moves: The moves, in order.
        end: The state after the last move.
    """

    moves: tuple[Move, ...] = attrs.field(converter=_moves)
    end: State = attrs.field(converter=_end)

    def __str__(self) -> str:
        return ", ".join(map(str, self.moves))

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self}>"


def plans(state: State) -> tuple[Plan, ...]:
    """Return every sequence of moves that `state.to_move` can make before the next roll.

    For example, one plan is a ride together with the load that follows it. A plan ends when the die
    must be rolled, the turn passes, restocking begins, or the game is over. During restocking, each
    `Place` is a plan by itself. There are no plans in the phases `roll` and `over`.

    The plans are listed depth first, in the order of `legal_moves`. Two plans may lead to the same
    state, and both are then listed.

    Examples:
        >>> plans(apply(new_game(), Roll(2)))
        (<Plan ride 2, load blue>, <Plan ride 2, pass>)
    """
    legal = legal_moves(state)
    if state.phase is RESTOCK:
        return tuple([Plan((move,), apply(state, move)) for move in legal])
    return tuple(_continuations(state, ())) if state.phase in _CHAINED else ()


def _continuations(state: State, before: tuple[Move, ...]) -> Iterator[Plan]:
    for move in legal_moves(state):
        moves, after = (*before, move), apply(state, move)
        if after.phase in _CHAINED and after.turn is state.turn:
            yield from _continuations(after, moves)
        else:
            yield Plan(moves, after)
