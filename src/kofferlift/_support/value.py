"""What the public classes have in common: a public home, and copying and pickling by value."""

from collections.abc import Callable
from functools import partial
from typing import Any, Self, TypeVar

import attrs

_Class = TypeVar("_Class", bound=type)


def public(module: str) -> Callable[[_Class], _Class]:
    """Make pickles and tracebacks name a class by its public module, so that ours may move."""

    def rehome(cls: _Class) -> _Class:
        cls.__module__ = module
        return cls

    return rehome


class Value:
    """Base of a frozen attrs class that is unpickled by its constructor."""

    __slots__ = ()

    def __reduce__(self: Any) -> tuple[Callable[[], object], tuple[()]]:
        constructor: Callable[..., object] = type(self)
        return partial(constructor, **attrs.asdict(self, recurse=False)), ()

    def __copy__(self) -> Self:
        """A twin, never the value itself: `attrs.assoc` writes into what `copy` returns."""
        twin = object.__new__(type(self))
        for cls in type(self).__mro__:
            for name in vars(cls).get("__slots__", ()):
                if name != "__weakref__":
                    object.__setattr__(twin, name, getattr(self, name))
        return twin

    def __deepcopy__(self, memo: object) -> Self:
        return self
