"""The list of harmless mutants and the manual's counts fit the source. No mutant is run here."""

from collections import Counter

import pytest

from tests.support import table
from tools.mutation.targets import TARGETS, harmless, prepare


@pytest.mark.parametrize("target", TARGETS)
def test_the_list_and_the_counts_are_up_to_date(target):
    names, listed = [mutant.name for mutant in prepare(target)[0]], harmless(target)
    advice = f"run python -m tools.mutation {target}, and then correct"
    assert list(Counter(listed) - Counter(names)) == [], f"{advice} tools/mutation/harmless.toml"

    rows = {row[0].split()[-1]: row[-3:] for row in table("contributing/mutation.md", "command")}
    counts = [f"{count:,}" for count in (len(names), len(names) - len(listed), len(listed))]
    assert rows[target] == counts, f"{advice} docs/contributing/mutation.md"
