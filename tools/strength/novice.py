"""A stand-in for a human beginner. The bot `easy` is tuned to be about as strong."""

from random import Random

from kofferlift import Express, Load, Move, Ride, RollAgain, State, Swap, legal_moves


def novice(state: State, rng: Random) -> Move:
    """Fetch own suitcases, ride down with two of them aboard, and roll again whenever allowed."""
    me, moves = state.to_move, legal_moves(state)

    def is_obvious(move: Move) -> bool:
        match move:
            case Load(owner):
                return owner is me
            case Swap(put_back, take):
                return take is me and put_back is not me
            case Ride(to):
                return to < state.lift if state.cargo.count(me) >= 2 else me in state.floors[to]
            case _:
                return isinstance(move, Express | RollAgain)

    return rng.choice([move for move in moves if is_obvious(move)] or moves)
