"""The public names and their signatures, as facts. A release may add facts, but drop none."""

import argparse
import enum
import inspect
from collections.abc import Callable, Iterator
from importlib import import_module
from typing import Any, get_args

import attrs

from kofferlift._cli import build_parser
from kofferlift._core.violations import RULE_OF
from kofferlift.ai._encoding import ACTIONS, SECTIONS, START
from kofferlift.engine._methods import METHODS

MODULES = [
    f"kofferlift{suffix}"
    for suffix in (
        *("", ".formats", ".frontend", ".testing", ".ai", ".ai.batch"),
        *(".engine", ".envs", ".envs.pettingzoo", ".envs.gymnasium", ".envs.openspiel"),
    )
]
_PROTOCOLS = ("__call__", "__len__", "__iter__", "__getitem__", "__contains__", "_repr_svg_")
_FOREIGN_BASES = ("int", "str", "tuple", "Enum", "AECEnv", "Env", "Game", "State")


def parameters(name: str, function: Callable[..., object]) -> Iterator[str]:
    """What callers rely on. A new parameter changes none of it, unless it is required."""
    found = list(inspect.signature(function).parameters.values())
    yield f"{name} requires {sorted(p.name for p in found if p.default is p.empty)}"
    for index, parameter in enumerate(found):
        if parameter.kind is not parameter.KEYWORD_ONLY:
            yield f"{name} takes {parameter.name} at {index}"
        if parameter.kind is not parameter.POSITIONAL_ONLY:
            yield f"{name} takes {parameter.name} by name"
        if parameter.default is not parameter.empty and " at 0x" not in repr(parameter.default):
            yield f"{name} has {parameter.name}={parameter.default!r}"


def _is_ours(cls: type) -> bool:
    return cls.__module__.startswith("kofferlift")


def _class(name: str, cls: type) -> Iterator[str]:
    for base in cls.__mro__:
        is_public = base.__module__ in MODULES and base is not cls
        is_foreign = not _is_ours(base) and base.__name__ in _FOREIGN_BASES
        if issubclass(base, Exception) or is_public or is_foreign:
            yield f"{name} is a {base.__name__}"
    if issubclass(cls, enum.Enum):
        for index, member in enumerate(cls):
            yield f"{name}.{member.name} is {member.value!r}"
            yield f"{name}.{member.name} comes at {index}, and is written {member}"
        return
    for index, field in enumerate(getattr(cls, "__match_args__", ())):
        if not field.startswith("_"):
            yield f"{name} matches {field} at {index}"
    if cls.__hash__ is not None:
        yield f"{name} is hashable"
    yield from _members(name, cls)


def _members(name: str, cls: type) -> Iterator[str]:
    ours = list(filter(_is_ours, cls.__mro__))
    if any("__init__" in vars(base) for base in ours) and not getattr(cls, "_is_protocol", False):
        yield from parameters(name, cls)
    fields = [field.name for field in attrs.fields(cls)] if attrs.has(cls) else []
    for member in {*fields, *(key for base in ours for key in vars(base))}:
        if not member.startswith("_") or member in _PROTOCOLS:
            yield f"{name}.{member} exists"
            if inspect.isroutine(value := getattr(cls, member)) and callable(value):
                yield from parameters(f"{name}.{member}", value)
            else:
                yield f"{name}.{member} is read without a call"


def names(module_name: str) -> Iterator[str]:
    """The facts of one public module. Each begins with its name."""
    module = import_module(module_name)
    for key in module.__all__:
        name, value = f"{module_name}.{key}", getattr(module, key)
        yield f"{name} is {value}" if isinstance(value, int) else f"{name} exists"
        yield from (f"{name} includes {kind.__name__}" for kind in get_args(value))
        if inspect.isclass(value):
            yield from _class(name, value)
        elif inspect.isfunction(value):
            yield from parameters(name, value)


def _flags(parser: argparse.ArgumentParser) -> Iterator[str]:
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            commands: dict[str, Any] = action.choices
            for command in commands.values():
                yield from _flags(command)
            continue
        for word in action.option_strings or [action.dest]:
            yield f"{parser.prog} takes {word}"
            yield from (f"{parser.prog} takes {word} {choice}" for choice in action.choices or ())
            if action.option_strings:
                yield f"{parser.prog}'s {word} has {'no' if action.nargs == 0 else 'a'} value"


def interfaces() -> Iterator[str]:
    """The command's flags, the engine's methods, violation codes, and the encodings' layout."""
    yield from _flags(build_parser())
    for name, method in METHODS.items():
        yield from parameters(f"engine {name}", method)
    yield from (f"violation {code} cites {rule}" for code, rule in RULE_OF.items())
    yield from (f"action {action} is {move}" for action, move in enumerate(ACTIONS))
    yield from (f"observation has {s.size} of {s.name} at {START[s.name]}" for s in SECTIONS)
