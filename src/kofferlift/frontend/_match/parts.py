"""What a match is made of, and the two ways in which that changes. Nothing here refuses."""

from typing import Any, NamedTuple

from kofferlift import Move, Roll
from kofferlift.formats._internal import Comments, Tags
from kofferlift.frontend._game import Game
from kofferlift.frontend._match.dice import Dice
from kofferlift.frontend._match.revisions import Mark
from kofferlift.frontend._match.tags import Stop


class Parts(NamedTuple):
    game: Game
    rolls: int
    """How many of the game's moves are rolls."""
    dice: Dice
    mark: Mark
    tags: Tags
    first_comments: Comments
    """Those of the record that the match began from, even on moves since taken back."""
    stop: Stop | None

    @property
    def revision(self) -> int:
        return self.mark.revision_at(self.game.ply)

    @property
    def comments(self) -> Comments:
        """The comments on moves that were never taken back."""
        return self.first_comments.until(self.mark.lowest_ply_since(0))

    def after(self, move: Move) -> "Parts":
        """The next revision, by a legal move."""
        return self._replace(game=self.game.play(move), rolls=self.rolls + isinstance(move, Roll))

    def after_roll(self) -> "Parts":
        """The next revision, by the die."""
        return self.after(self.dice.roll(self.rolls))

    def changed(self, **fields: Any) -> "Parts":
        """The next revision, by anything but a move."""
        mark = Mark(self.revision + 1, fields.get("game", self.game).ply, self.mark)
        return self._replace(mark=mark, **fields)

    def back_to(self, ply: int) -> "Parts":
        """The next revision, by a take-back."""
        undone = sum(isinstance(move, Roll) for _, move in self.game.history(ply))
        return self.changed(game=self.game.at(ply), rolls=self.rolls - undone)
