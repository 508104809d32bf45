import inspect

import pytest

from tests.typing import idioms


@pytest.mark.parametrize(
    "name",
    [name for name, value in vars(idioms).items() if inspect.getmodule(value) is idioms],
)
def test_an_idiom_that_the_checkers_accept_also_runs(name):
    getattr(idioms, name)()
