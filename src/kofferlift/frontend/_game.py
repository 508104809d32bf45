"""A game with its history, what a player can choose in it, and the events of a move."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Self, SupportsIndex, final

import attrs

from kofferlift import Face, KofferliftError, Move, Roll, State, apply, parse_move
from kofferlift._core.events import Event
from kofferlift._core.moves import AnyMove, as_move
from kofferlift._core.play import advance
from kofferlift._core.state import require_state
from kofferlift._support.checks import as_between, wrong_type
from kofferlift._support.value import Value, public
from kofferlift.formats import Record
from kofferlift.formats._internal import already_played

ROLL = "roll"
"""Asks for the die. It is no move, since the face is not the player's to name."""


def read_choice(move: AnyMove | str) -> Move | None:
    """A move, given as itself or in its notation. `None` for `ROLL`."""
    if not isinstance(move, str):
        return as_move(move)
    return None if move.strip().lower() == ROLL else parse_move(move)


def events(state: State, move: AnyMove) -> tuple[Event, ...]:
    """What happens when `move` is played in `state`, in the order to animate it.

    Empty for a move that only changes the phase, such as `again`.

    Raises:
        IllegalMoveError: The move is not one of `legal_moves(state)`.

    Examples:
        >>> events(new_game(), Roll(2))
        (Rolled(player=Player.BLUE, face=Face.TWO),)
    """
    log: list[Event] = []
    advance(state, move, log)
    return tuple(log)


class Step:
    """A link in the chain. Nothing changes it once it is made.

    `jump` is a link further back, by 1, 3, 7, 15... moves, as in a skew binary list. It takes
    constant time to find, and leads to any ply in logarithmic time.
    """

    __slots__ = ("before", "jump", "move", "ply", "state")

    ply: int
    move: Move  # Not set at ply 0.
    state: State
    before: "Step"
    jump: "Step"

    def __init__(self, before: "Step", move: Any, state: State) -> None:
        """`move` has been through `apply`, which gave `state`."""
        self.ply = before.ply + 1
        self.move = move
        self.state = state
        self.before = before
        near = before.jump
        far = near.jump
        self.jump = far if before.ply - near.ply == near.ply - far.ply else before

    @classmethod
    def first(cls, start: State) -> "Step":
        """The link at ply 0, from which every way back leads to itself."""
        step = object.__new__(cls)
        step.ply, step.state, step.before, step.jump = 0, start, step, step
        return step

    def at(self, ply: int) -> "Step":
        """The link at a ply up to this one's."""
        step = self
        while step.ply > ply:
            step = step._towards(ply)
        return step

    def after(self, ply: int) -> Iterator["Step"]:
        """The links after that ply, oldest first. Each is visited once, and only when needed."""
        waiting = [self]
        for wanted in range(ply + 1, self.ply + 1):
            while waiting[-1].ply > wanted:
                waiting.append(waiting[-1]._towards(wanted))
            yield waiting.pop()

    def backwards(self) -> Iterator["Step"]:
        """The links that hold a move, latest first."""
        step = self
        while step.ply:
            yield step
            step = step.before

    def _towards(self, ply: int) -> "Step":
        return self.jump if self.jump.ply >= ply else self.before


# attrs would compare, hash and print the chain by recursion, and overflow within a single game.
@final
@public("kofferlift.frontend")
@attrs.frozen(init=False, eq=False, repr=False, getstate_setstate=False)
class Game(Value):
    """A starting state and the moves played from it. Immutable, hashable and equal by value.

    `play`, `undo` and `ply` cost the same however long the game is, and `at` nearly so. In a
    notebook, a game shows as its board.

    Args:
        start: Where the game begins, usually `new_game(rules)`.
        moves: Moves to play from there, rolls included.

    Raises:
        IllegalMoveError: One of `moves` is illegal.

    Examples:
        >>> game = Game(new_game()).play(Roll(3)).play(Ride(3))
        >>> game.ply, game.state.lift, game.undo().state.lift
        (2, 3, 0)
    """

    _start: State
    _last: Step

    def __init__(self, start: State, moves: Iterable[AnyMove] = ()) -> None:
        require_state(start, "start")
        if isinstance(moves, str) or not isinstance(moves, Iterable):
            raise wrong_type(moves, "moves", "a list or tuple of moves")
        last = Step.first(start)
        for move in moves:
            last = Step(last, move, apply(last.state, move))
        object.__setattr__(self, "_start", start)
        object.__setattr__(self, "_last", last)

    @classmethod
    def from_record(cls, record: Record) -> Self:
        """The game after all moves of a record. The tags stay with the record."""
        if not isinstance(record, Record):
            raise wrong_type(record, "record", "a Record", "read one with formats.read_record")
        return cls(record.start, record.moves)

    def to_record(self, tags: Mapping[str, str] | None = None) -> Record:
        """The record of this game, for `kofferlift.formats.write_record`."""
        return already_played(self._start, self.moves, self.state, tags)

    @property
    def start(self) -> State:
        """The state before the first move."""
        return self._start

    @property
    def state(self) -> State:
        """The state after the last move."""
        return self._last.state

    @property
    def moves(self) -> tuple[Move, ...]:
        """Every move so far, rolls included. Built on each use: to count them, read `ply`."""
        return tuple([step.move for step in self._last.backwards()][::-1])

    @property
    def ply(self) -> int:
        """How many moves have been played, rolls included."""
        return self._last.ply

    @property
    def last_move(self) -> Move | None:
        """The move that led to `state`, or `None` at the start."""
        return self._last.move if self.can_undo else None

    @property
    def last_roll(self) -> Face | None:
        """What the die showed last, or `None` if this game holds no roll."""
        moves = (step.move for step in self._last.backwards())
        return next((move.face for move in moves if isinstance(move, Roll)), None)

    @property
    def turn_starts(self) -> tuple[int, ...]:
        """The plies at which a turn began, from 0. Built on each use."""
        steps = self._last.after(0)
        return 0, *(step.ply for step in steps if step.state.turn is not step.before.state.turn)

    @property
    def can_undo(self) -> bool:
        """Whether there is a move to take back."""
        return self._last.ply > 0

    @property
    def can_undo_decision(self) -> bool:
        """Whether the last move was a player's decision, not a roll."""
        return self.can_undo and not isinstance(self.last_move, Roll)

    def at(self, ply: SupportsIndex) -> "Game":
        """The game as it stood after `ply` moves.

        Raises:
            KofferliftError: `ply` is not from 0 to this game's.
        """
        return self._ending_in(self._last.at(as_between(0, self.ply, ply, "ply")))

    def history(self, since: SupportsIndex = 0) -> Iterator[tuple[State, Move]]:
        """Each move after the first `since`, with the state before it. Costs what it yields.

        Raises:
            KofferliftError: `since` is not from 0 to this game's ply.

        Examples:
            >>> game = Game(new_game(), [Roll(3), Ride(3)])
            >>> [(state.pips, move) for state, move in game.history(1)]
            [(3, Ride(to=3))]
        """
        steps = self._last.after(as_between(0, self.ply, since, "since"))
        return ((step.before.state, step.move) for step in steps)

    def play(self, move: AnyMove) -> "Game":
        """The game after `move`.

        Raises:
            IllegalMoveError: The move is not one of `legal_moves(game.state)`.
        """
        return self._ending_in(Step(self._last, move, apply(self.state, move)))

    def undo(self) -> "Game":
        """The game before the last move, even if that was a roll.

        Raises:
            KofferliftError: No move has been played.
        """
        if not self.can_undo:
            raise KofferliftError("there is nothing to undo: no move has been played")
        return self._ending_in(self._last.before)

    def undo_decision(self) -> "Game":
        """As `undo`, but never over a roll, so that nobody can roll until they like the result.

        Raises:
            KofferliftError: The last move was a roll, or no move has been played.
        """
        if isinstance(self.last_move, Roll):
            raise KofferliftError(f"there is no decision to undo: '{self.last_move}' was a roll")
        return self.undo()

    def _ending_in(self, last: Step) -> "Game":
        game = object.__new__(Game)
        object.__setattr__(game, "_start", self._start)
        object.__setattr__(game, "_last", last)
        return game

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Game):
            return NotImplemented
        if self._last is other._last:
            return True
        return self._outline() == other._outline() and self.moves == other.moves

    def __hash__(self) -> int:
        return hash(self._outline())

    def _outline(self) -> tuple[int, State, State]:
        """Enough to tell most games apart without walking through their moves."""
        return self.ply, self.state, self._start

    def __repr__(self) -> str:
        return f"<Game ply={self.ply} state={self.state!r}>"

    def _repr_svg_(self) -> str:
        from kofferlift.frontend._board import render_svg  # It imports this module.

        return str(render_svg(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return Game, (self._start, self.moves)
