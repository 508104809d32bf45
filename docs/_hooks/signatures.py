"""A Griffe extension that gives the API reference the constructors that attrs generates."""

import inspect
from importlib import import_module
from typing import Any

import griffe


class AttrsSignatures(griffe.Extension):
    """Griffe reads the source, in which an attrs class has no `__init__` to show."""

    def on_class_members(self, *, cls: griffe.Class, **kwargs: Any) -> None:
        is_attrs = any(each.callable_path.startswith("attrs.") for each in cls.decorators)
        if not is_attrs or "__init__" in cls.members:
            return
        signature = inspect.signature(getattr(import_module(cls.module.path), cls.name))
        parameters = [_parameter(cls, each) for each in signature.parameters.values()]
        if not any(each.name.startswith("_") for each in parameters):
            init = griffe.Function("__init__", parameters=griffe.Parameters(_SELF, *parameters))
            cls.set_member("__init__", init)


_SELF = griffe.Parameter("self", kind=griffe.ParameterKind.positional_or_keyword)


def _parameter(cls: griffe.Class, parameter: inspect.Parameter) -> griffe.Parameter:
    field = cls.attributes.get(parameter.name)
    return griffe.Parameter(
        parameter.name,
        annotation=field.annotation if field else None,
        kind=griffe.ParameterKind[parameter.kind.name.lower()],
        default=None if parameter.default is parameter.empty else repr(parameter.default),
    )
