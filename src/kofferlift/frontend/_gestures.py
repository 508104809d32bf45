"""What a frontend with its own artwork needs: gestures to take input, and keyframes to animate."""

from collections.abc import Iterable, Iterator
from typing import assert_never, final

import attrs

from kofferlift import (
    RECEPTION,
    Express,
    Face,
    Load,
    Move,
    Pass,
    Place,
    Player,
    Ride,
    Roll,
    RollAgain,
    Swap,
    legal_moves,
)
from kofferlift._core.events import (
    IN_LIFT,
    ON_FLOOR,
    RETURNING,
    Event,
    GameWon,
    LiftMoved,
    Rolled,
    Spot,
    SuitcaseMoved,
    SuitcasesSwapped,
    TipPaid,
    TurnPassed,
)
from kofferlift._support.value import Value, public
from kofferlift.frontend._game import ROLL, Game, events
from kofferlift.frontend._pieces import (
    Piece,
    Pieces,
    Preference,
    arrangement_at,
    preferences_since,
    transfers_of,
)


# mypy cannot infer the item type when `tuple` itself is a field's converter.
def _numbers(numbers: Iterable[int]) -> tuple[int, ...]:
    return tuple(numbers)


def _pieces(pieces: Iterable[Piece]) -> tuple[Piece, ...]:
    return tuple(pieces)


@final
@public("kofferlift.frontend")
@attrs.frozen
class Gesture(Value):
    """One way to make a choice with a pointer: a click on one thing, or a drag onto another.

    `source` and `target` are handles. A handle is a string that names something on the board:
    `"die"`, `"pass"`, `"lift"`, `"level N"` or `"suitcase ID"`. `Match.gestures` lists the gestures
    that a seat can make.

    Attributes:
        source: The handle that the player clicks or picks up.
        target: The handle on which the player drops the source, or `None` for a click.
        choice: The choice that the gesture makes. Pass it to `Match.play` as the move.
        prefer: The ids of the suitcases that the gesture touches. Pass them to `Match.play` as
            `prefer`, so that those very suitcases move.

    Examples:
        >>> match = Match(position(lift=4, floors={4: "R"}, phase="load", rules=Rules(players=2)))
        >>> match.gestures("blue")
        (Gesture(source='suitcase 13', target='lift', choice='load red', prefer=(13,)),)
    """

    source: str
    target: str | None
    choice: str
    prefer: tuple[int, ...] = attrs.field(default=(), converter=_numbers)


def gestures_of(pieces: Pieces) -> tuple[Gesture, ...]:
    """Return the mover's gestures, in the order of the legal moves."""
    moves = legal_moves(pieces.state)
    if pieces.state.is_chance:
        moves = moves[:1]  # The six faces are a single choice.
    return tuple(gesture for move in moves for gesture in _gestures_for(pieces, move))


def _gestures_for(pieces: Pieces, move: Move) -> Iterator[Gesture]:
    state, choice = pieces.state, str(move)

    def ids(owner: Player, spot: Spot) -> list[int]:
        return [piece.id for piece in pieces if piece.owner is owner and piece.spot == spot]

    match move:
        case Roll():
            yield Gesture("die", None, ROLL)
        case RollAgain():
            yield Gesture("die", None, choice)
        case Pass():
            yield Gesture("pass", None, choice)
        case Ride(level):
            yield Gesture("lift", f"level {level}", choice)
        case Express():
            yield Gesture("lift", f"level {RECEPTION}", choice)
        case Load(owner):
            for id in ids(owner, ON_FLOOR[state.lift]):
                yield Gesture(f"suitcase {id}", "lift", choice, (id,))
        case Swap(put_back, take):
            for leaving in ids(put_back, IN_LIFT):
                for entering in ids(take, ON_FLOOR[state.lift]):
                    both = leaving, entering
                    yield Gesture(f"suitcase {leaving}", f"suitcase {entering}", choice, both)
                    yield Gesture(f"suitcase {entering}", f"suitcase {leaving}", choice, both)
        case Place(level):
            for id in ids(state.to_move, RETURNING):
                yield Gesture(f"suitcase {id}", f"level {level}", choice, (id,))
        case _:
            assert_never(move)


@final
@public("kofferlift.frontend")
@attrs.frozen(repr=False)
class Keyframe(Value):
    """Everything that moves on the board, as it stands after one event.

    `Match.keyframes` returns a series of these. To animate a game, let your sprites glide from
    each keyframe to the next.

    Attributes:
        ply: The number of moves up to and including the move that caused the event.
        event: What has just happened. It is `None` in the first keyframe of a series.
        pieces: Every `Piece`, in order of id. A suitcase that is delivered and then traded for a
            tip in the same move shows in both places, one keyframe after the other.
        lift: The level at which the lift stands.
        tips: The number of tips of each seat.
        turn: The player whose turn it is.
        last_roll: The face that the die shows, or `None` before the first roll.

    Examples:
        >>> match = Match(Game(new_game(), [Roll(3), Ride(3)]))
        >>> [(keyframe.ply, keyframe.lift) for keyframe in match.keyframes(0)]
        [(0, 0), (1, 0), (2, 3)]
    """

    ply: int
    event: Event | None
    pieces: tuple[Piece, ...] = attrs.field(converter=_pieces)
    lift: int
    tips: tuple[int, ...] = attrs.field(converter=_numbers)
    turn: Player
    last_roll: Face | None

    def __repr__(self) -> str:
        return f"<Keyframe ply={self.ply} event={self.event!r}>"


def keyframes_since(game: Game, preferences: Preference | None, ply: int) -> Iterator[Keyframe]:
    """Yield the position at `ply`, and then a keyframe for each later event."""
    start = game.at(ply)
    arrangement = arrangement_at(start._last, preferences)
    pieces, last_roll = arrangement.pieces(), start.last_roll
    lift, tips, turn = start.state.lift, start.state.tips, start.state.turn
    yield Keyframe(ply, None, pieces, lift, tips, turn, last_roll)

    preferred = preferences_since(preferences, ply)
    for step in game._last.after(ply):
        for event in events(step.before.state, step.move):
            match event:
                case Rolled():
                    last_roll = event.face
                case LiftMoved():
                    lift = event.target
                case SuitcaseMoved() | SuitcasesSwapped():
                    prefer = preferred.get(step.ply, ())
                    arrangement = arrangement.after(transfers_of([event]), prefer)
                    pieces = arrangement.pieces()
                case TipPaid(owner):
                    tips = (*tips[:owner], tips[owner] + 1, *tips[owner + 1 :])
                case TurnPassed():
                    turn = event.to
                case GameWon():
                    pass
                case _:
                    assert_never(event)
            yield Keyframe(step.ply, event, pieces, lift, tips, turn, last_roll)
