"""Positions that the tests of all environments start from."""

from kofferlift import Rules, position
from tests.support import TWO

NEARLY_WON = {"tips": {"blue": 4}, "delivered": {"blue": 4}}

MIDWAY = position(TWO, lift=4, cargo="BR", turn="red", pips=2, tips=(1, 3))
BLUE_CAN_WIN = position(TWO, lift=1, cargo="B", **NEARLY_WON)
"""The suitcase face wins at once, and every number with the ride down."""

WON = position(TWO, tips={"blue": 5}, delivered={"blue": 5}, phase="over")
OTHER_RULES = position(Rules(players=2, tips_to_win=1))
