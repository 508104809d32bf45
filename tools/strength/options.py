"""The unusual options under which the bots and the chances are also measured."""

import attrs

from kofferlift import TOP_FLOOR, Rules
from tools.trainer.games import FLAGS

PLAYERS = attrs.fields(Rules).players.metadata["range"]


def unusual(players: int) -> dict[str, Rules]:
    """Return some rules far from the defaults, each under its name in the manual."""
    rules = Rules(players=players)
    return {
        "`Rules.reviewed()`": Rules.reviewed(players),
        "every flag, bonus floors 2, 5, 10": attrs.evolve(
            rules, bonus_floors=(2, 5, 10), **dict.fromkeys(FLAGS, True)
        ),
        "no bonus floors": attrs.evolve(rules, bonus_floors=()),
        "all floors are bonus floors": attrs.evolve(rules, bonus_floors=range(1, TOP_FLOOR + 1)),
        "2 tips, bonus floors 1, 4, 7, 8": attrs.evolve(
            rules, tips_to_win=2, bonus_floors=(1, 4, 7, 8)
        ),
        "20 tips": attrs.evolve(rules, tips_to_win=20),
    }
