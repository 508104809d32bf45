"""What a tournament is, game by game: who sits where, and with which dice."""

from collections.abc import Mapping
from itertools import permutations
from random import Random
from typing import Any, SupportsIndex

import attrs

from kofferlift import Move, Rules, State, new_game
from kofferlift._support.checks import as_count, as_seed, wrong_type
from kofferlift._support.value import Value, public
from kofferlift.ai._bot import Bot
from kofferlift.ai._referee import Seated, play, rules_for
from kofferlift.formats import Record
from kofferlift.formats._internal import check_tag


# Every pickled `TournamentResult` names this class in that module, and these fields.
@public("kofferlift.ai._result")
@attrs.frozen
class Schedule(Value):
    """All that it takes to play any game of a tournament, in any process."""

    bots: tuple[tuple[str, Bot], ...]
    rules: Rules
    seed: int
    max_moves: int
    every_order: bool = True

    def __setstate__(self, fields: dict[str, Any]) -> None:
        """Open a pickle of 0.1.0, whose games only rotated the first order."""
        Schedule.__init__(self, **fields, every_order=False)

    def seated(self, number: int) -> Seated:
        """Who sits where. Each round of games rotates one order of the bots around the table.

        Rotating never changes who follows whom, and to follow a weak player is worth much. So the
        next round has the next order.
        """
        round_number, shift = divmod(number, len(self.bots))
        first, *others = self.bots
        orders = list(permutations(others))
        order = first, *orders[round_number % len(orders) if self.every_order else 0]
        return order[shift:] + order[:shift]

    def play(self, number: int) -> tuple[list[Move], State]:
        """The moves of one game, and its last state."""
        start, seed = new_game(self.rules), self._seed(number)
        return play(self.seated(number), start, seed, self.max_moves, self._tags(number, seed))

    def record(self, number: int) -> Record:
        """One game, with the bots' names and its own seed as tags."""
        tags = self._tags(number, self._seed(number))
        return Record(new_game(self.rules), self.play(number)[0], tags)

    def _seed(self, number: int) -> int:
        return Random(f"{self.seed} game {number}").getrandbits(96)

    def _tags(self, number: int, seed: int) -> dict[str, str]:
        seats = zip(self.rules.seats, self.seated(number), strict=True)
        names = {str(seat): name for seat, (name, _) in seats}
        return names | {"game": str(number), "seed": str(seed)}


def schedule_for(
    bots: Mapping[str, Bot],
    rules: Rules | None,
    seed: SupportsIndex | None,
    max_moves: SupportsIndex,
) -> Schedule:
    """The schedule, from a caller's arguments."""
    if not isinstance(bots, Mapping):
        raise wrong_type(bots, "bots", "a mapping from names to bots")
    for name in bots:
        check_tag("bot", name)  # Names go into records.
    seated = tuple(bots.items())
    limit = as_count(max_moves, "max_moves", least=0)
    return Schedule(seated, rules_for(seated, rules), as_seed(seed), limit)
