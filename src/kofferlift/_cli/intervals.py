"""How `simulate` and `compare` write a confidence interval. After too few games it is infinite."""

from collections.abc import Iterable
from math import isfinite

from kofferlift._cli.console import warn


def interval_text(low: float, high: float) -> str:
    """Return an interval of shares for people to read."""
    return f"{low:.1%} to {high:.1%}" if isfinite(low) else "unknown"


def explain_impossible_shares(shares: Iterable[float]) -> None:
    """Say why a share without luck is below 0% or above 100%, because that looks like a bug."""
    if any(isfinite(share) and not 0 <= share <= 1 for share in shares):
        warn("A share without luck is an estimate, so it can lie below 0% or above 100%.")


def json_number(number: float) -> float | None:
    """Return `None` for an infinite number, because JSON has no infinity."""
    return number if isfinite(number) else None
