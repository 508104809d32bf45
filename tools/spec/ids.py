"""Finding rule ids in text."""

import re


def rule_ids(*texts: str) -> list[str]:
    """Return the sorted rule ids in these texts. `UTF-8` and floors like `BRY-0` are skipped."""
    return sorted(set(re.findall(r"\b(?!UTF|[BRYG]+-)[A-Z]{3,}-\d\b", " ".join(texts))))
