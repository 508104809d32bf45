"""What a game is worth to each seat, in every environment."""

from kofferlift import State

WIN = 1.0


def loss(players: int) -> float:
    """The losers share the cost of the win, so that a game's rewards add up to zero."""
    return -WIN / (players - 1)


def rewards(state: State) -> list[float]:
    """One reward a seat. All are zero until someone has won, however long that takes."""
    winner, rules = state.winner, state.rules
    if winner is None:
        return [0.0] * rules.players
    return [WIN if seat is winner else loss(rules.players) for seat in rules.seats]
