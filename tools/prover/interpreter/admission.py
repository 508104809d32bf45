"""Converting real Python values to the interpreter's values and back, or refusing them."""

import gc
import sys
from collections.abc import Callable
from enum import Enum, EnumType, IntEnum, StrEnum
from functools import cache
from inspect import getfile
from types import MappingProxyType, ModuleType
from typing import Any, get_args, get_origin

import attrs

from tools.prover.interpreter.conditions import ALWAYS
from tools.prover.interpreter.sequences import plain, row, tidy
from tools.prover.interpreter.values import (
    TEXT,
    Choice,
    Lazy,
    List,
    Lookup,
    Method,
    Number,
    Opaque,
    Record,
    Tuple,
    UnsupportedError,
    Value,
    cases,
    record,
)

# A class may define only these special methods. The interpreter either follows each of them, or
# supports no operation that would call it.
_OF_ANY = {"__repr__", "__str__", "__format__", "__bool__", "__annotate__", "__annotate_func__"}
_OF_ENUM = _OF_ANY | {"__new__", "__new_member__", "__reduce_ex__"}
_OF_RECORD = _OF_ANY | {
    *("__init__", "__attrs_init__", "__attrs_post_init__", "__eq__", "__ne__", "__hash__"),
    *("__setattr__", "__delattr__", "__getstate__", "__setstate__", "__reduce__", "__replace__"),
    *("__copy__", "__deepcopy__"),
}
_BUILT_IN_BASES = (object, BaseException, Exception, ValueError, TypeError)
_MAKERS_OF_FUNCTIONS = ("builtins", "functools", "numba.core.registry")
_Frozen: Any = attrs.make_class("_Frozen", [], frozen=True)


@cache
def check_class(cls: type) -> type:
    """Refuse a class that could give an operation another meaning than the usual one."""
    if type(cls) is EnumType and issubclass(cls, IntEnum | StrEnum):
        allowed, known = _OF_ENUM, {*IntEnum.__mro__, *StrEnum.__mro__}
    elif type(cls) is type:
        allowed, known = _OF_RECORD, set(_BUILT_IN_BASES)
    else:
        raise UnsupportedError(f"the class {cls.__name__}")
    for base in set(cls.__mro__) - known:
        if base.__module__ == "builtins":
            raise UnsupportedError(f"the class {base.__name__}")
        for name in vars(base):
            special = name[:2] == name[-2:] == "__" and callable(getattr(base, name, None))
            if special and name not in allowed:
                raise UnsupportedError(f"{cls.__name__}, which has {name}")
    return cls


def is_generated(method: object) -> bool:
    """Whether attrs wrote this method."""
    filename = getattr(getattr(method, "__code__", None), "co_filename", "")
    return filename.startswith("<attrs generated") or filename == getfile(attrs.make_class)


def admit(real: Any) -> Value:
    """Convert a real value. The run may read the result, but may not change it."""
    kind: Any = type(real)
    if real is None or kind in (bool, int, str, range, ModuleType):
        return real
    if isinstance(real, Enum):
        check_class(kind)
        return real
    if kind is tuple:
        return row(map(admit, real))
    if kind is list:
        return List(row(map(admit, real)).runs, born=None)
    if kind in (dict, MappingProxyType, set, frozenset):
        if not all(is_key(admit(key)) for key in real):
            raise UnsupportedError("a key that is no number, string, class or tuple of those")
        is_set = kind in (set, frozenset)
        return Lookup(kind, {key: None if is_set else admit(real[key]) for key in real})
    if attrs.has(kind) and kind.__setattr__ is _Frozen.__setattr__:
        return record(check_class(kind), **{name: admit(v) for name, v in fields_of(real).items()})
    if callable(real) and (isinstance(real, type) or kind.__module__ in _MAKERS_OF_FUNCTIONS):
        return real  # Checked when it is called.
    raise UnsupportedError(f"a value of the type {kind.__name__}")


def admit_shared(real: Any) -> Value:
    """Convert a value that outlives the call. Refuse it if other code could change it."""
    _require_immutable(real)
    return admit(real)


def _require_immutable(real: Any) -> None:
    if type(real) in (list, dict, set):
        raise UnsupportedError(f"a shared {type(real).__name__}, which any code could change")
    parts = real if type(real) is tuple else ()
    if type(real) is MappingProxyType:
        # A proxy is only a view. Its dict is safe if the sole references to it are the proxy, our
        # variable and the argument of `getrefcount`.
        (inner,) = gc.get_referents(real)
        if type(inner) is not dict or sys.getrefcount(inner) > 3:
            raise UnsupportedError("a read-only view of a mapping that other code could change")
        parts = tuple(real.values())
    elif attrs.has(type(real)):
        parts = tuple(fields_of(real).values())
    for part in parts:
        _require_immutable(part)


def fields_of(real: object) -> dict[str, object]:
    slots = [name for cls in type(real).__mro__ for name in vars(cls).get("__slots__", ())]
    names = [*slots, *getattr(real, "__dict__", ())]
    return {
        name: getattr(real, name)
        for name in names
        if hasattr(real, name) and name not in ("__weakref__", "_attrs_cached_hash")
    }


def realise(value: Value, finish: Callable[[object], object] = lambda made: made) -> Any:
    """Convert a value in which nothing is unknown back to a real Python value.

    No constructor is run. `finish` may replace each new instance with an equal one.
    """
    match value:
        case Tuple(runs) | List(runs):
            items = (realise(item, finish) for item in plain(tidy(runs)))
            return tuple(items) if isinstance(value, Tuple) else list(items)
        case Record(cls, fields):
            real: object = object.__new__(cls)
            if hasattr(cls, "_attrs_cached_hash"):
                object.__setattr__(real, "_attrs_cached_hash", None)
            for name in fields:
                object.__setattr__(real, name, realise(value.read(name, ALWAYS), finish))
            return finish(real)
        case Opaque(example) if value is not TEXT:
            return example
    if isinstance(value, Choice | Number | Opaque | Lookup | Lazy | Method):
        raise UnsupportedError("a value that must be known here")
    return value


def is_key(value: Value) -> bool:
    """Whether the value has a hash that agrees with `==`."""
    return all(
        all(is_key(run.item) for run in atom.runs)
        if isinstance(atom, Tuple)
        else atom is None or isinstance(atom, int | str | Number) or type(atom) is type
        for _, atom in cases(value)
    )


def is_constant(value: Value) -> bool:
    """Whether nothing in the value can ever change."""

    def check(atom: Value) -> bool:
        if isinstance(atom, Tuple):
            return all(is_constant(run.item) for run in atom.runs)
        return atom is TEXT or is_key(atom) or (isinstance(atom, Record) and atom.born is None)

    return all(check(atom) for _, atom in cases(value))


def has_exactly(annotation: object, value: Value) -> bool:
    """Whether the value has exactly this type, and a cache cannot confuse it with another."""

    def check(atom: Value) -> bool:
        if get_origin(annotation) is tuple and get_args(annotation)[1:] == (...,):
            inner = get_args(annotation)[0]
            return isinstance(atom, Tuple) and all(has_exactly(inner, r.item) for r in atom.runs)
        kind = int if isinstance(atom, Number) else type(atom)
        return is_key(atom) and kind is annotation

    return all(check(atom) for _, atom in cases(value))
