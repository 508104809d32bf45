"""What a match consists of, and how one revision leads to the next.

Nothing here refuses a request. The callers have already checked it, with `requests`.
"""

from collections.abc import Collection, Iterator
from random import Random, SystemRandom
from typing import Any, NamedTuple, SupportsIndex

from kofferlift import Move, Roll, roll
from kofferlift._support.checks import as_int
from kofferlift.formats._internal import Comments, Tags
from kofferlift.frontend._game import Game
from kofferlift.frontend._match.tags import Stop
from kofferlift.frontend._pieces import Preference, preferences_until, with_preference

_SECRET_BITS = 128


class Dice:
    """The secret seed of a match, from which all of its chance follows.

    This is not an attrs class, so that `repr`, `hash` and `attrs.asdict` cannot reveal the seed.
    """

    __slots__ = ("seed",)

    def __init__(self, seed: SupportsIndex | None) -> None:
        if seed is None:
            seed = SystemRandom().getrandbits(_SECRET_BITS)
        self.seed = as_int(seed, "seed")

    def roll(self, number: int) -> Roll:
        """Return the roll with that number. It depends on no move, so an undo cannot change it."""
        return roll(Random(f"{self.seed} roll {number}"))

    def for_bot(self, ply: int) -> Random:
        """Return a generator for a bot. It is separate, so that a bot cannot predict the rolls."""
        return Random(f"{self.seed} bot {ply}")

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Dice) and self.seed == other.seed


class Change:
    """A revision that was not made by a move, such as the start, an undo, new tags or a stop.

    `ply` is the length of the game at that revision. All revisions between two changes are moves,
    so the changes are enough to work out the ply of any revision.

    Changes form a chain from the latest to the earliest, which matches share. A new change drops
    those with the same or a higher ply, because a client that is catching up must go back to the
    new ply anyway. So the chain has at most one change for each ply, however often people undo.
    """

    __slots__ = ("earlier", "ply", "revision")

    revision: int
    ply: int
    earlier: "Change | None"

    def __init__(self, revision: int, ply: int, earlier: "Change | None" = None) -> None:
        while earlier and earlier.ply >= ply:
            earlier = earlier.earlier
        self.revision = revision
        self.ply = ply
        self.earlier = earlier

    def revision_at(self, ply: int) -> int:
        """Return the revision that is reached when moves lead from this change to `ply`."""
        return self.revision + ply - self.ply

    def lowest_ply_since(self, revision: int) -> int:
        """Return the lowest ply that the game has had at or after `revision`."""
        later = None
        for change in self._backwards():
            if change.revision <= revision:
                ply_then = change.ply + revision - change.revision
                return ply_then if later is None else min(ply_then, later.ply)
            later = change
        return change.ply

    def pairs(self) -> list[tuple[int, int]]:
        """Return the revision and the ply of each change, oldest first."""
        return [(change.revision, change.ply) for change in self._backwards()][::-1]

    def _backwards(self) -> Iterator["Change"]:
        change: Change | None = self
        while change:
            yield change
            change = change.earlier


class MatchData(NamedTuple):
    """One revision of a match. Each method returns the next revision."""

    game: Game
    rolls: int
    """How many of the game's moves are rolls."""
    dice: Dice
    last_change: Change
    tags: Tags
    first_comments: Comments
    """The comments of the record that the match began with, even if their moves were undone."""
    stop: Stop | None = None
    preferences: Preference | None = None
    """The suitcases that players preferred, in the moves where that made a difference."""

    @property
    def revision(self) -> int:
        return self.last_change.revision_at(self.game.ply)

    @property
    def comments(self) -> Comments:
        """The comments on moves that were never undone."""
        return self.first_comments.until(self.last_change.lowest_ply_since(0))

    def after(self, move: Move, prefer: Collection[int] = ()) -> "MatchData":
        """Play a move."""
        game = self.game.play(move)
        data = self._replace(game=game, rolls=self.rolls + isinstance(move, Roll))
        if not prefer:
            return data
        return data._replace(preferences=with_preference(self.preferences, game._last, prefer))

    def after_roll(self) -> "MatchData":
        """Roll the die."""
        return self.after(self.dice.roll(self.rolls))

    def changed(self, **fields: Any) -> "MatchData":
        """Replace some fields, and note that this revision was not made by a move."""
        change = Change(self.revision + 1, fields.get("game", self.game).ply, self.last_change)
        return self._replace(last_change=change, **fields)

    def back_to(self, ply: int) -> "MatchData":
        """Undo every move after `ply`."""
        undone_rolls = sum(isinstance(move, Roll) for _, move in self.game.history(ply))
        return self.changed(
            game=self.game.at(ply),
            rolls=self.rolls - undone_rolls,
            preferences=preferences_until(self.preferences, ply),
        )

    def restarted(self, game: Game, dice: Dice, tags: Tags) -> "MatchData":
        """Begin another game, and keep only the count of revisions."""
        return MatchData(game, 0, dice, Change(self.revision + 1, 0), tags, Comments({}))
