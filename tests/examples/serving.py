"""Prepared matches for the tests of the example server and of its page."""

from kofferlift import Rules, new_game, position
from kofferlift.frontend import Match
from tests.support import TWO
from tools.example_server import Client

MARKUP = '<img src=x onerror="alert(1)">&'
SHORT = Rules(players=2, tips_to_win=1)

LOADING = position(TWO, floors={4: "BR"}, lift=4, phase="load")
SWAPPING = position(TWO, floors={4: "BR"}, lift=4, cargo="BRR", phase="load")

# Red can ride to the reception, which delivers the suitcase that makes blue win.
RED_CAN_LOSE = position(SHORT, lift=2, cargo="B", pips=2, delivered=[4, 0], turn="red")


def table(server, *names, start=None, **rules):
    """Seat people with these names at a match whose first roll is a 3, and return their clients."""
    match = Match(start or new_game(Rules(**{"players": 2} | rules)), seed=1)
    clients = server.seat(match, names)
    for client in clients:
        client.look()
    return clients


def watcher(player):
    """Return a client that has no seat in this player's match."""
    return Client(player.server, player.id, "w" * 32)
