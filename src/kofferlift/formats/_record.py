"""A whole game as a value, and the limits of its written form."""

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


def _moves(value: Iterable[AnyMove]) -> tuple[Move, ...]:
    if isinstance(value, str | bytes) or not isinstance(value, Iterable):
        raise wrong_type(value, "moves", "a list of moves", "for text, use read_record(text)")
    return cast("tuple[Move, ...]", tuple(value))  # Playing them checks each.


@final
@public("kofferlift.formats")
@attrs.frozen(repr=False)
class Record(Value):
    """A game, finished or not: where it began, and every move since, rolls included.

    Attributes:
        start: The state before the first move.
        moves: The moves, all legal.
        tags: A read-only mapping of text to text, whose keys match in any letter case. The tag
            of a colour is that player's name.
        end: The state after the last move.
        comments: A read-only mapping from plies to text of one line or several. A ply is the
            number of moves before the comment. Spaces at a line's ends are dropped, control
            characters become spaces, and a comment past the last move is dropped. Comments take
            no part in `==`.

    Raises:
        IllegalMoveError: A move is illegal. A note on the error gives its number.
        KofferliftError: A tag would not survive being written and read.

    Examples:
        >>> record = Record(new_game(), [Roll(3), Ride(3)], {"blue": "Ann"}, {2: "A bonus floor."})
        >>> record.end.lift, record.names, record.comments[2]
        (3, {Player.BLUE: 'Ann'}, 'A bonus floor.')
    """

    start: State
    moves: tuple[Move, ...] = attrs.field(default=(), converter=_moves)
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
        """The players' names, for the seats in play that have one."""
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
    """A record of moves that the caller has played from `start` to `end`, without a replay."""
    record = Record(start, (), tags)
    object.__setattr__(record, "moves", moves)
    object.__setattr__(record, "end", end)
    object.__setattr__(record, "comments", as_comments(comments).until(len(moves)))
    return record
