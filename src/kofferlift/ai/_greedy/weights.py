"""What `GreedyBot` thinks things are worth, for each number of players.

The weights were tuned in self-play under the default options: by TD(0.7) learning on the chance to
win, and then by random perturbation (SPSA) on the share of games won.
"""

from typing import NamedTuple


class Weights(NamedTuple):
    """The points that one seat scores for each feature of a state.

    A seat's *wait* is 0 if it rolls next, 1 if it rolls after that, and otherwise 2.
    """

    tip: float
    delivered: tuple[float, ...]  # by the number of delivered suitcases
    tip_aboard: float  # if delivering the cargo would earn a tip
    win_aboard: float  # extra, if that tip would win the game
    floor: tuple[float, ...]  # for having a suitcase there, from floor 1 up
    bonus: float  # extra, if that floor is a bonus floor
    stacked: float  # extra, if the seat has more than one suitcase there
    alone: float  # extra, if no other colour is there
    cargo: tuple[tuple[tuple[float, ...], ...], ...]  # by wait, size of cargo and own suitcases
    blocked: tuple[float, ...]  # replaces `cargo` if one opponent fills the lift; by wait
    lift: tuple[float, ...]  # only at wait 0; by the lift's level
    reach: tuple[float, ...]  # only at wait 0, per face that reaches an own suitcase; by cargo


WEIGHTS = {
    2: Weights(
        tip=4.33,
        delivered=(0.0, 1.14, 2.42, 3.71, 5.22),
        tip_aboard=0.43,
        win_aboard=2.62,
        floor=(0.43, 0.36, 0.04, 0.42, 0.6, 0.08, 0.04, -0.16, -0.13, -0.78),
        bonus=0.27,
        stacked=-0.06,
        alone=0.36,
        cargo=(
            ((-0.24,), (-0.38, 1.38), (-0.79, 0.78, 2.28), (0.0, 0.57, 2.45, 2.99)),
            ((0.09,), (-0.97, 0.77), (-1.3, 0.81, 2.37), (0.0, 0.21, 1.74, 3.01)),
        ),
        blocked=(-0.91, -0.21),
        lift=(-0.46, 0.39, 0.24, 0.29, 0.55, 0.67, -0.13, 0.32, -0.03, -0.59, -0.24),
        reach=(0.27, 0.02, 0.11, 0.28),
    ),
    3: Weights(
        tip=2.61,
        delivered=(0.0, 0.97, 2.14, 3.28, 4.47),
        tip_aboard=0.15,
        win_aboard=2.02,
        floor=(0.54, 0.58, 0.34, 0.62, 0.62, 0.31, 0.39, 0.37, 0.15, 0.06),
        bonus=0.36,
        stacked=0.09,
        alone=0.11,
        cargo=(
            ((0.01,), (-0.24, 1.19), (-0.42, 0.83, 2.65), (-0.39, 0.89, 2.74, 2.4)),
            ((0.08,), (-0.09, 1.28), (0.06, 1.05, 2.36), (-0.03, 0.56, 1.6, 3.22)),
            ((-0.19,), (-0.36, 0.72), (-0.34, 0.54, 1.58), (-0.09, 0.49, 1.22, 3.09)),
        ),
        blocked=(-0.82, -0.63, -0.45),
        lift=(0.0, 0.33, 0.19, 0.21, 0.31, 0.41, 0.06, 0.29, 0.08, -0.02, 0.19),
        reach=(0.09, 0.02, 0.04, 0.07),
    ),
    4: Weights(
        tip=2.89,
        delivered=(0.0, 0.83, 1.92, 2.91, 3.99),
        tip_aboard=0.0,
        win_aboard=2.04,
        floor=(0.3, 0.29, 0.36, 0.43, 0.37, 0.15, 0.1, 0.09, 0.02, -0.02),
        bonus=0.29,
        stacked=0.1,
        alone=0.12,
        cargo=(
            ((0.01,), (-0.12, 1.01), (-0.28, 0.92, 2.33), (-0.17, 0.99, 2.53, 2.36)),
            ((0.17,), (-0.03, 1.1), (-0.02, 0.84, 2.39), (0.18, 0.64, 1.49, 2.87)),
            ((-0.21,), (-0.17, 0.76), (-0.21, 0.48, 1.18), (0.01, 0.62, 1.35, 2.94)),
        ),
        blocked=(-0.42, -0.34, -0.27),
        lift=(0.0, 0.22, 0.11, 0.14, 0.34, 0.27, 0.24, 0.28, 0.15, -0.04, 0.1),
        reach=(0.08, 0.05, 0.03, 0.1),
    ),
}
