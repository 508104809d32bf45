"""The moves of a game as a chain that games share, so that playing and undoing copy nothing."""

from collections.abc import Iterator
from typing import Any

from kofferlift import Move, State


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
