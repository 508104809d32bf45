"""How `simulate` and `compare` write a confidence interval. After too few games it is infinite."""

from math import isfinite


def interval_text(low: float, high: float) -> str:
    """Return an interval of shares for people to read."""
    return f"{low:.1%} to {high:.1%}" if isfinite(low) else "unknown"


def json_number(number: float) -> float | None:
    """Return `None` for an infinite number, because JSON has no infinity."""
    return number if isfinite(number) else None
