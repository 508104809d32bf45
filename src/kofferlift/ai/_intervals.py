"""95% confidence intervals."""

from fractions import Fraction
from math import inf, sqrt

_Z = 1.959964  # 95% of a normal distribution lies within this many standard deviations.


def wilson(wins: int, games: int) -> tuple[float, float]:
    """Wilson's interval for a share of wins."""
    middle = wins + _Z**2 / 2
    reach = _Z * sqrt(wins * (games - wins) / games + _Z**2 / 4)
    low, high = ((middle + sign * reach) / (games + _Z**2) for sign in (-1, 1))
    return low if wins else 0.0, high if wins < games else 1.0  # Exact at the ends.


def normal(total: Fraction, squares: Fraction, count: int) -> tuple[float, float, float]:
    """The mean of some numbers and its interval, from their sum and that of their squares."""
    mean = total / count
    # One number says nothing of the spread.
    reach = _Z * sqrt((squares - total * mean) / (count - 1) / count) if count > 1 else inf
    return float(mean), mean - reach, mean + reach
