"""`Record`, a whole game as a value, and the limits of its written form."""

from collections.abc import Iterable, Mapping
from typing import Any, cast, final

import attrs

from kofferlift import IllegalMoveError, Move, Player, State, apply
from kofferlift._core.moves import AnyMove
from kofferlift._core.state import require_state
from kofferlift._support.checks import wrong_type
from kofferlift._support.value import Value, public
from kofferlift.formats._comments import as_comments
from kofferlift.formats._tags import as_tags, names_in

VERSION = 1
MAX_MOVES = 250_000
MAX_BYTES = 8 * 1024 * 1024


def _as_moves(value: Iterable[AnyMove]) -> tuple[Move, ...]:
    if isinstance(value, str | bytes) or not isinstance(value, Iterable):
        raise wrong_type(value, "moves", "a list of moves", "for text, use read_record(text)")
    return cast("tuple[Move, ...]", tuple(value))  # Each is checked when it is played.


@final
@public("kofferlift.formats")
@attrs.frozen(repr=False)
class Record(Value):
    """A game as its first state and every move since then, including the rolls of the die.

    The game need not be finished.

    Attributes:
        start: The state before the first move.
        moves: The moves in order. All of them are legal.
        tags: Facts about the game, as a read-only mapping from text to text. Looking up a key
            ignores its letter case. A tag named after a colour holds that player's name.
        end: The state after the last move.
        comments: A read-only mapping from a ply to a comment of one or more lines. The ply is the
            number of moves before the comment. Spaces at the ends of a line are removed, and
            control characters become spaces. A comment whose ply is greater than the number of
            moves is dropped. `==` ignores comments.

    Raises:
        IllegalMoveError: A move is illegal. A note on the error gives the number of that move.
        KofferliftError: A tag could not be written and read back unchanged, for example because
            it has more than one line.

    Examples:
        >>> record = Record(new_game(), [Roll(3), Ride(3)], {"blue": "Ann"}, {2: "A bonus floor."})
        >>> record.end.lift, record.names, record.comments[2]
        (3, {Player.BLUE: 'Ann'}, 'A bonus floor.')
    """

    start: State
    moves: tuple[Move, ...] = attrs.field(default=(), converter=_as_moves)
    tags: Mapping[str, str] = attrs.field(default=None, converter=as_tags)
    end: State = attrs.field(init=False, eq=False)
    comments: Mapping[int, str] = attrs.field(default=None, converter=as_comments, eq=False)

    def __attrs_post_init__(self) -> None:
        require_state(self.start, "start")
        state = self.start
        for number, move in enumerate(self.moves, 1):
            try:
                state = apply(state, move)
            except (IllegalMoveError, TypeError) as error:
                error.add_note(f"This is move {number} of the record.")
                raise
        object.__setattr__(self, "end", state)
        object.__setattr__(self, "comments", as_comments(self.comments).until(len(self.moves)))

    @property
    def names(self) -> Mapping[Player, str]:
        """The players' names by seat. A seat that has no name, or is not in play, is left out."""
        return names_in(self.tags, self.start.rules)

    def __reduce__(self) -> tuple[Any, ...]:
        return Record, (self.start, self.moves, dict(self.tags), dict(self.comments))

    def __repr__(self) -> str:
        return f"<Record moves={len(self.moves)} tags={self.tags!r} end={self.end!r}>"


def already_played(
    start: State,
    moves: tuple[Move, ...],
    end: State,
    tags: Mapping[str, str] | None = None,
    comments: Mapping[int, str] | None = None,
) -> Record:
    """Make a record without replaying it. The caller has played `moves` from `start` to `end`."""
    record = Record(start, (), tags)
    object.__setattr__(record, "moves", moves)
    object.__setattr__(record, "end", end)
    object.__setattr__(record, "comments", as_comments(comments).until(len(moves)))
    return record
