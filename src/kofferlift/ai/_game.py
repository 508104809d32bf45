"""One game between bots."""

from collections.abc import Iterable
from typing import SupportsIndex

from kofferlift import KofferliftError, Player, Rules, State, new_game
from kofferlift._core.box import PlayerLike
from kofferlift._core.state import require_state
from kofferlift._support.bots import DEFAULT_MAX_MOVES, name_of
from kofferlift._support.checks import as_count, as_items, as_member, as_seed
from kofferlift._support.errors import fault
from kofferlift.ai._bot import Bot
from kofferlift.ai._referee import play, rules_for
from kofferlift.formats import Record


def play_game(
    bots: Iterable[Bot],
    *,
    rules: Rules | None = None,
    first: PlayerLike = Player.BLUE,
    seed: SupportsIndex | None = None,
    max_moves: SupportsIndex = DEFAULT_MAX_MOVES,
    start: State | None = None,
) -> Record:
    """Play one game, and return its record.

    Args:
        bots: One bot a seat, from blue on.
        rules: The options. `None` means the defaults for that many players.
        first: Who begins.
        seed: Fixes the dice and, apart from them, each bot's `rng`. With `None` one is drawn.
            The record has it as the tag `seed`.
        max_moves: The game stops unfinished after this many moves, rolls included.
        start: The position to play on from. It stands in for `rules` and `first`.

    Raises:
        BotError: A bot failed.

    Examples:
        >>> record = play_game([GreedyBot(), RandomBot()], seed=7)
        >>> record.end.winner, record.tags["seed"]
        (Player.BLUE, '7')
    """
    seated = [(name_of(bot), bot) for bot in as_items(bots, "bots", ordered=True)]
    if start is None:
        start = new_game(rules_for(seated, rules), first=first)
    else:
        require_state(start, "start")
        if rules is not None:
            raise fault(KofferliftError, "rules", "leave it out, since start has its own rules")
        if as_member(Player, first, "first") is not Player.BLUE:
            raise fault(KofferliftError, "first", "leave it out, since start says who is to move")
        rules_for(seated, start.rules)
    number = as_seed(seed)
    limit = as_count(max_moves, "max_moves", least=0)
    tags = {"seed": str(number)}
    return Record(start, play(seated, start, number, limit, tags)[0], tags)
