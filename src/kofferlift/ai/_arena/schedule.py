"""The plan of a tournament: who sits where in each game, and with which dice."""

from collections.abc import Mapping
from itertools import permutations
from math import comb, perm
from random import Random
from typing import Any, SupportsIndex

import attrs

from kofferlift import Rules, new_game
from kofferlift._support.checks import as_count, as_flag, as_seed, wrong_type
from kofferlift._support.value import Value, public
from kofferlift.ai._arena.games import BotError, Outcome, Seated, referee, rules_for
from kofferlift.ai._bot_protocol import Bot
from kofferlift.formats._internal import check_tag


# Stored pickles of a `TournamentResult` look for this class in `kofferlift.ai._result`. They also
# name its fields, so do not rename one.
@public("kofferlift.ai._result")
@attrs.frozen
class Schedule(Value):
    """Everything that is needed to play any game of a tournament, in any process."""

    bots: tuple[tuple[str, Bot], ...]
    rules: Rules
    seed: int
    max_moves: int
    every_order: bool = True
    forfeit: bool = False

    def __setstate__(self, fields: dict[str, Any]) -> None:
        """Open a pickle of 0.1.0, whose games only rotated the first order of the bots."""
        Schedule.__init__(self, **fields, every_order=False)

    def seated(self, number: int) -> Seated:
        """Return who sits where in a game.

        A *round* has one game for each seat, and rotates one group of bots around the table. Every
        group gets a round before any gets a second one, which keeps a partial result balanced.
        Rotating never changes who follows whom, and following a weak player is a real advantage.
        So a group's next round uses another order.
        """
        seats = self.rules.players
        round_number, shift = divmod(number, seats)
        rounds_of_group, group = divmod(round_number, comb(len(self.bots), seats))
        first, *others = (self.bots[i] for i in _combination(len(self.bots), seats, group))
        orders = list(permutations(others))
        order = first, *orders[rounds_of_group % len(orders) if self.every_order else 0]
        return order[shift:] + order[:shift]

    def play(self, number: int, seated: Seated | None = None) -> Outcome:
        """Play one game. `seated` replaces the game's bots, so that the caller can time them."""
        seated = seated or self.seated(number)
        seed = Random(f"{self.seed} game {number}").getrandbits(96)
        tags = {str(seat): name for seat, (name, _) in zip(self.rules.seats, seated, strict=True)}
        tags |= {"game": str(number), "seed": str(seed)}
        try:
            return referee(seated, new_game(self.rules), seed, self.max_moves, tags, self.forfeit)
        except BotError as error:
            error.args = (f"game {number}: {error}",)
            raise


def required_multiple(bots: int, seats: int) -> int:
    """Return the number of which a tournament's total of games must be a multiple.

    In a round robin, that is the length of a cycle, in which every group plays in every order. An
    incomplete cycle would give the bots unequal opponents.
    """
    return perm(bots, seats) if bots > seats else 1


def _combination(total: int, size: int, index: int) -> list[int]:
    """Return item `index` of `itertools.combinations(range(total), size)`, without listing them."""
    chosen: list[int] = []
    candidate = 0
    while len(chosen) < size:
        ways_with_candidate = comb(total - candidate - 1, size - len(chosen) - 1)
        if index < ways_with_candidate:
            chosen.append(candidate)
        else:
            index -= ways_with_candidate
        candidate += 1
    return chosen


def schedule_for(
    bots: Mapping[str, Bot],
    rules: Rules | None,
    seed: SupportsIndex | None,
    max_moves: SupportsIndex,
    forfeit: bool = False,
) -> Schedule:
    """Check a caller's arguments, and return their schedule."""
    if not isinstance(bots, Mapping):
        raise wrong_type(bots, "bots", "a mapping from names to bots")
    for name in bots:
        check_tag("bot", name)  # The names become tags of the games' records.
    named = tuple(bots.items())
    limit = as_count(max_moves, "max_moves", least=0)
    rules = rules_for(named, rules, take_turns=True)
    return Schedule(named, rules, as_seed(seed), limit, forfeit=as_flag(forfeit, "forfeit"))
