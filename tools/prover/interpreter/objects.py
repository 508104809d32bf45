"""Attributes, new instances, and the special methods for truth and text."""

from enum import Enum, EnumType
from inspect import signature
from types import (
    FunctionType,
    MemberDescriptorType,
    MethodDescriptorType,
    ModuleType,
    WrapperDescriptorType,
)
from typing import Any

import attrs

from tools.prover.interpreter import sequences
from tools.prover.interpreter.admission import admit, admit_shared, check_class, is_generated
from tools.prover.interpreter.conditions import ALWAYS, Condition, either, given, negate
from tools.prover.interpreter.containers import Containers
from tools.prover.interpreter.paths import CRASHED, OUTSIDE
from tools.prover.interpreter.source import changed_names
from tools.prover.interpreter.values import (
    TEXT,
    Cell,
    List,
    Method,
    Number,
    Record,
    Tuple,
    UnsupportedError,
    Value,
    boolean,
    class_of,
    where,
)

_ABSENT = object()


def defined(cls: type, name: str) -> Any:
    """Look a name up in a class and its bases, without running any descriptor."""
    return next((vars(base)[name] for base in cls.__mro__ if name in vars(base)), _ABSENT)


class Objects(Containers):
    converted: tuple[type, ...] = ()
    """Classes whose converters are skipped when a claim calls the constructor directly."""

    def call(self, function: Value, /, *args: Value, **keywords: Value) -> Value:
        raise NotImplementedError

    def get_global(self, names: dict[str, Any], name: str, builtins: dict[str, Any]) -> Value:
        """Return a global variable of a module, provided that it can never change."""
        if place := changed_names(names.get("__file__") or "").get(name):
            raise UnsupportedError(f"{name}, which {place} may change")
        if name not in names and name not in builtins:
            raise UnsupportedError(f"{name}, which is not defined")
        return admit_shared(names[name] if name in names else builtins[name])

    def get_attribute(self, value: Value, name: str) -> Value:
        return self.each(value, lambda atom: self._get(atom, name))

    def _get(self, atom: Value, name: str) -> Value:
        if isinstance(atom, EnumType) and name in atom.__members__:
            return admit(getattr(atom, name))
        if type(atom) is ModuleType and name in vars(atom):
            return self.get_global(vars(atom), name, {})
        if atom is object and name == "__setattr__":
            return object.__setattr__
        found = defined(class_of(atom), name)
        if isinstance(atom, Record) and (
            name in atom.fields or type(found) is MemberDescriptorType
        ):
            if self._is_field(atom.cls, name):
                return self.assigned(atom.read(name, self.path), AttributeError)
        elif isinstance(atom, Record) and found is _ABSENT:
            self.crash(AttributeError)
        elif isinstance(atom, Enum) and name in ("name", "value") and found is vars(Enum)[name]:
            return admit_shared(getattr(atom, name))
        elif isinstance(atom, Record) and type(found) is property:
            return self.call(found.fget, atom)
        elif type(found) is (FunctionType if isinstance(atom, Record) else MethodDescriptorType):
            return Method(found, atom)
        raise UnsupportedError(f"the attribute {name} of a {class_of(atom).__name__}")

    @staticmethod
    def _is_field(cls: type, name: str) -> bool:
        """Whether an instance simply keeps what is assigned to this name."""
        found = defined(cls, name)
        if type(found) is MemberDescriptorType:
            return found.__name__ == name and not name.startswith("__")
        intercepts = hasattr(type(found), "__set__") or hasattr(type(found), "__delete__")
        return defined(cls, "__dict__") is not _ABSENT and not intercepts

    def set_attribute(self, target: Value, name: str, value: Value, force: bool = False) -> None:
        """Assign to an attribute. With `force`, do it as `object.__setattr__` does."""

        def put(atom: Value) -> None:
            setter = defined(class_of(atom), "__setattr__")
            if not isinstance(atom, Record) or not (force or type(setter) is WrapperDescriptorType):
                raise UnsupportedError(f"assigning to a {class_of(atom).__name__}")
            if name == "__class__":
                self._recast(atom, value)
                return
            if not self._is_field(atom.cls, name) or (atom.limits and name not in atom.limits):
                raise UnsupportedError(f"assigning to {atom.cls.__name__}.{name}")
            new = self.stored(value, atom.limits[name]) if atom.limits else value
            atom.fields.setdefault(name, Cell()).writes.append((self.changing(atom), new))

        self.each(target, put)

    def _recast(self, atom: Record, cls: Value) -> None:
        """Assign `__class__`. A record has only one class, so this must happen on all its paths."""
        crashes = [gone.when for gone in self.departures if gone.target is CRASHED]
        elsewhere = negate(either(self.changing(atom), *crashes))
        here, self.path = self.path, atom.born or ALWAYS
        shared = self.can(elsewhere)
        self.path = here
        if shared or not isinstance(cls, type):
            raise UnsupportedError("a change of class on some paths only")
        try:
            sample: object = object.__new__(atom.cls)
            sample.__class__ = check_class(cls)
        except TypeError:
            self.crash(TypeError)
        atom.cls = cls

    def construct(self, cls: type, args: tuple[Value, ...], keywords: dict[str, Value]) -> Value:
        made, init = Record(check_class(cls), {}, self.path), defined(cls, "__init__")
        if is_generated(init) and "__init__" in vars(cls):
            skips = cls in self.converted and self.place == OUTSIDE
            given_fields = self.bind(init, (made, *args), keywords)
            for field in attrs.fields(cls):
                converts = field.converter is not None and not skips
                if converts or field.validator or not field.init or field.alias not in given_fields:
                    raise UnsupportedError(f"how {cls.__name__} sets {field.name}")
                self.set_attribute(made, field.name, given_fields[field.alias], force=True)
            if "__attrs_post_init__" in init.__code__.co_names:
                self.call(self._get(made, "__attrs_post_init__"))
        elif init is object.__init__ and (args or keywords):
            self.crash(TypeError)
        elif init is not object.__init__:
            result = self.call(init, made, *args, **keywords)
            self.require(self.identical(result, None), TypeError)
        return made

    def bind(
        self, function: FunctionType, args: tuple[Value, ...], keywords: dict[str, Value]
    ) -> dict[str, Value]:
        """Return the value of each parameter."""
        shape = signature(function, follow_wrapped=False)
        starred = any(
            p.kind in (p.VAR_POSITIONAL, p.VAR_KEYWORD) for p in shape.parameters.values()
        )
        if starred or vars(function).keys() & {"__signature__", "__text_signature__"}:
            raise UnsupportedError(f"the parameters of {function.__name__}")
        try:
            bound = shape.bind(*args, **keywords).arguments
        except TypeError:
            self.crash(TypeError)
        return {
            n: bound[n] if n in bound else admit_shared(p.default)
            for n, p in shape.parameters.items()
        }

    def truth(self, value: Value) -> Condition:
        return where(self.each(value, self._truth), lambda atom: given(atom is True))

    def _truth(self, atom: Value) -> Value:
        cls = class_of(atom)
        if isinstance(method := defined(cls, "__bool__"), FunctionType):
            return self._of_type(bool, self.call(method, atom))
        if isinstance(atom, Number):
            return boolean(negate(given(atom.term == 0)))
        if isinstance(atom, Tuple | List):
            return boolean(sequences.has(self.runs(atom)))
        if isinstance(atom, Record) and method is _ABSENT:
            return True
        built_in = method is _ABSENT or type(method) is WrapperDescriptorType
        if built_in and (atom is None or isinstance(atom, int | str)):
            return bool(atom)
        raise UnsupportedError(f"the truth of a {cls.__name__}")

    def text(self, value: Value, formatted: bool = False) -> Value:
        """Return `str(value)`, or `format(value)` if `formatted` is set."""

        def write(atom: Value) -> Value:
            method = defined(class_of(atom), "__format__" if formatted else "__str__")
            if isinstance(method, FunctionType):
                return self._of_type(str, self.call(method, atom, *[""] * formatted))
            if atom is TEXT or isinstance(atom, Number):
                return TEXT
            if method is object.__format__:
                return self.text(atom)
            if atom is None or type(atom) in (bool, int) or method in (str.__str__, str.__format__):
                return format(atom) if formatted else str(atom)
            raise UnsupportedError(f"the text of a {class_of(atom).__name__}")

        return self.each(value, write)

    def _of_type(self, cls: type, value: Value) -> Value:
        if where(value, lambda atom: given(class_of(atom) is not cls)) != given(False):
            raise UnsupportedError(f"a special method that may return no {cls.__name__}")
        return value
