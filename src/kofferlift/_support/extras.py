"""Telling a user which extra to install."""

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def needs_extra(extra: str, feature: str) -> Iterator[None]:
    """Wrap the import of an optional library, so that its absence names the extra."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            f"{feature} needs {error.name}, which comes with the extra '{extra}': "
            f"pip install 'kofferlift[{extra}]'",
            name=error.name,
        ) from error
