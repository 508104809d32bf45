"""A game with its history, and the events of a move."""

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
"""The choice that asks for a roll. It is not a move, because the player does not pick the face."""


def read_choice(move: AnyMove | str) -> Move | None:
    """Return the move that is given as itself or in its notation, or `None` for `ROLL`."""
    if not isinstance(move, str):
        return as_move(move)
    return None if move.strip().lower() == ROLL else parse_move(move)


def events(state: State, move: AnyMove) -> tuple[Event, ...]:
    """Return what happens when `move` is played in `state`, in the order in which to show it.

    The result is empty for a move that only changes the phase, such as `again`.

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
    """One move of a game, with the state after it and a link to the step before it.

    Games that begin with the same moves share those steps, which makes `play` and `undo` cheap.
    So a step never changes, apart from its cache.

    `jump` links to a step that lies 1, 3, 7, 15... moves back, as in a skew binary list. These
    links take constant time to make, and they lead to any ply in logarithmic time.
    """

    __slots__ = ("before", "cached_pieces", "jump", "move", "ply", "state")

    ply: int
    move: Move  # The step at ply 0 has no move.
    state: State
    before: "Step"
    jump: "Step"
    cached_pieces: Any  # Only `_pieces.arrangement_at` reads and fills it.

    def __init__(self, before: "Step", move: Any, state: State) -> None:
        """Link a move that `apply` has already accepted. `state` is the result of that call."""
        self.ply = before.ply + 1
        self.move = move
        self.state = state
        self.before = before
        self.cached_pieces = None
        near = before.jump
        far = near.jump
        self.jump = far if before.ply - near.ply == near.ply - far.ply else before

    @classmethod
    def first(cls, start: State) -> "Step":
        """Return the step at ply 0. Its links lead to itself, so no link is ever `None`."""
        step = object.__new__(cls)
        step.ply, step.state, step.before, step.jump = 0, start, step, step
        step.cached_pieces = None
        return step

    def at(self, ply: int) -> "Step":
        """Return the step at `ply`, which must not be later than this step."""
        step = self
        while step.ply > ply:
            step = step._towards(ply)
        return step

    def after(self, ply: int) -> Iterator["Step"]:
        """Yield the steps after `ply`, oldest first, without collecting them all beforehand."""
        waiting = [self]
        for wanted in range(ply + 1, self.ply + 1):
            while waiting[-1].ply > wanted:
                waiting.append(waiting[-1]._towards(wanted))
            yield waiting.pop()

    def backwards(self) -> Iterator["Step"]:
        """Yield the steps that hold a move, latest first."""
        step = self
        while step.ply:
            yield step
            step = step.before

    def _towards(self, ply: int) -> "Step":
        return self.jump if self.jump.ply >= ply else self.before


# We write `==`, `hash`, `repr` and pickling ourselves. Those of attrs would recurse through the
# steps, and a single game has enough steps to overflow the stack.
@final
@public("kofferlift.frontend")
@attrs.frozen(init=False, eq=False, repr=False, getstate_setstate=False)
class Game(Value):
    """A starting state and the moves that have been played from it.

    A game has no die of its own, so you supply each roll as a move. That suits replays, analysis
    and play with a real die. To let the library roll for your players, use a `Match`.

    A game is immutable, hashable and equal by value. Playing a move, undoing a move and reading
    `ply` take the same time in a game of any length. Looking up an earlier position with `at` is
    only slightly slower in a long game. A notebook shows a game as its board.

    Args:
        start: The state in which the game begins, usually `new_game(rules)`.
        moves: The moves to play from there, including rolls.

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
        """Return the game after all the moves of a record. A game does not keep the tags."""
        if not isinstance(record, Record):
            raise wrong_type(record, "record", "a Record", "read one with formats.read_record")
        return cls(record.start, record.moves)

    def to_record(self, tags: Mapping[str, str] | None = None) -> Record:
        """Return a record of this game, which `kofferlift.formats.write_record` turns into text."""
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
        """Every move so far, including rolls.

        The tuple is built each time that you read it. To count the moves, read `ply` instead.
        """
        return tuple([step.move for step in self._last.backwards()][::-1])

    @property
    def ply(self) -> int:
        """The number of moves that have been played, including rolls."""
        return self._last.ply

    @property
    def last_move(self) -> Move | None:
        """The move that led to `state`, or `None` at the start."""
        return self._last.move if self.can_undo else None

    @property
    def last_roll(self) -> Face | None:
        """The face that the die showed last, or `None` before the first roll."""
        moves = (step.move for step in self._last.backwards())
        return next((move.face for move in moves if isinstance(move, Roll)), None)

    @property
    def turn_starts(self) -> tuple[int, ...]:
        """The plies at which a turn began. The first is always 0.

        The tuple is built each time that you read it.
        """
        steps = self._last.after(0)
        return 0, *(step.ply for step in steps if step.state.turn is not step.before.state.turn)

    @property
    def can_undo(self) -> bool:
        """Whether there is a move to undo."""
        return self._last.ply > 0

    @property
    def can_undo_decision(self) -> bool:
        """Whether the last move was a player's decision rather than a roll."""
        return self.can_undo and not isinstance(self.last_move, Roll)

    def at(self, ply: SupportsIndex) -> "Game":
        """Return the game as it stood after its first `ply` moves.

        Raises:
            KofferliftError: `ply` is negative, or greater than the number of moves.
        """
        return self._ending_in(self._last.at(as_between(0, self.ply, ply, "ply")))

    def history(self, since: SupportsIndex = 0) -> Iterator[tuple[State, Move]]:
        """Yield each move as a pair of the state before the move and the move itself.

        Args:
            since: The number of moves to skip at the start. Skipping them costs almost nothing.

        Raises:
            KofferliftError: `since` is negative, or greater than the number of moves.

        Examples:
            >>> game = Game(new_game(), [Roll(3), Ride(3)])
            >>> [(state.pips, move) for state, move in game.history(1)]
            [(3, Ride(to=3))]
        """
        steps = self._last.after(as_between(0, self.ply, since, "since"))
        return ((step.before.state, step.move) for step in steps)

    def play(self, move: AnyMove) -> "Game":
        """Return the game after `move`.

        Raises:
            IllegalMoveError: The move is not one of `legal_moves(game.state)`.
        """
        return self._ending_in(Step(self._last, move, apply(self.state, move)))

    def undo(self) -> "Game":
        """Return the game before the last move, even if that move was a roll.

        Raises:
            KofferliftError: No move has been played.
        """
        if not self.can_undo:
            raise KofferliftError("there is nothing to undo: no move has been played")
        return self._ending_in(self._last.before)

    def undo_decision(self) -> "Game":
        """Return the game before the last move, unless that move was a roll.

        Use it instead of `undo` to keep players from rolling until they like the result.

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
        """Return enough to tell most games apart without walking through their moves."""
        return self.ply, self.state, self._start

    def __repr__(self) -> str:
        return f"<Game ply={self.ply} state={self.state!r}>"

    def _repr_svg_(self) -> str:
        from kofferlift.frontend._board import render_svg  # `_board` imports this module.

        return str(render_svg(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return Game, (self._start, self.moves)
