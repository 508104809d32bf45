"""Finding rule ids in text."""

import re


def rule_ids(*texts: str) -> list[str]:
    """The rule ids that these texts mention, sorted. Floors in a position code are none."""
    return sorted(set(re.findall(r"\b(?!UTF|[BRYG]+-)[A-Z]{3,}-\d\b", " ".join(texts))))
