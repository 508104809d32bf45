"""What the public classes share: a public module name, and copying and pickling by value."""

from collections.abc import Callable
from functools import partial
from typing import Any, Self, TypeVar

import attrs

_Class = TypeVar("_Class", bound=type)


def public(module: str) -> Callable[[_Class], _Class]:
    """Make pickles and tracebacks name a class by its public module, so that its file can move."""

    def rehome(cls: _Class) -> _Class:
        cls.__module__ = module
        return cls

    return rehome


class Value:
    """The base of a frozen attrs class. Unpickling calls the constructor, which checks the data."""

    __slots__ = ()

    def __reduce__(self: Any) -> tuple[Callable[[], object], tuple[()]]:
        constructor: Callable[..., object] = type(self)
        return partial(constructor, **attrs.asdict(self, recurse=False)), ()

    def __copy__(self) -> Self:
        """Return a new object, because `attrs.assoc` writes into whatever `copy` returns."""
        twin = object.__new__(type(self))
        for cls in type(self).__mro__:
            for name in vars(cls).get("__slots__", ()):
                if name != "__weakref__":
                    object.__setattr__(twin, name, getattr(self, name))
        return twin

    def __deepcopy__(self, memo: object) -> Self:
        return self
