"""What a match remembers of its revisions: just enough to tell a client where to catch up."""

from collections.abc import Iterator


class Mark:
    """A change that was no move: it made `revision`, and left the game at `ply`.

    Every revision from one mark to the next was a move. Marks form a chain that matches share, in
    which plies rise: a mark replaces those at or above its ply, since no client can keep a move
    from there on. So there is at most one mark a ply, however often people take back.
    """

    __slots__ = ("earlier", "ply", "revision")

    revision: int
    ply: int
    earlier: "Mark | None"

    def __init__(self, revision: int, ply: int, earlier: "Mark | None" = None) -> None:
        while earlier and earlier.ply >= ply:
            earlier = earlier.earlier
        self.revision = revision
        self.ply = ply
        self.earlier = earlier

    def revision_at(self, ply: int) -> int:
        """The revision once moves have led from this mark to `ply`."""
        return self.revision + ply - self.ply

    def lowest_ply_since(self, revision: int) -> int:
        """Passes one mark at most for each move that the client then has to show."""
        later = None
        for mark in self._backwards():
            if mark.revision <= revision:
                then = mark.ply + revision - mark.revision
                return then if later is None else min(then, later.ply)
            later = mark
        return mark.ply

    def pairs(self) -> list[tuple[int, int]]:
        """Each mark's revision and ply, oldest first."""
        return [(mark.revision, mark.ply) for mark in self._backwards()][::-1]

    def _backwards(self) -> Iterator["Mark"]:
        mark: Mark | None = self
        while mark:
            yield mark
            mark = mark.earlier
