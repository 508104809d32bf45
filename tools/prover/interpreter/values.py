"""What stands for a Python value while parts of it are unknown.

A value is an *atom*, or a `Choice` of atoms. `None`, booleans, integers, strings, ranges, members
of enums, functions, classes and modules are atoms that stand for themselves. The others are below.
A value has a meaning only on the paths that made it.
"""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeAlias

from docs.spec.logic import Int
from tools.prover.interpreter.conditions import (
    ALWAYS,
    NEVER,
    Condition,
    both,
    either,
    negate,
    pick,
)

Value: TypeAlias = object
Case: TypeAlias = tuple[Condition, Value]
Consumer: TypeAlias = Callable[[Value], object]


class UnsupportedError(Exception):
    """The interpreter does not know what CPython would do here."""


@dataclass(eq=False)
class Choice:
    """One of several atoms. Exactly one of their conditions holds."""

    cases: list[Case]


@dataclass(eq=False)
class Number:
    """An unknown of exactly the type `int`."""

    term: Int


@dataclass(eq=False)
class Opaque:
    """A value on which every operation is refused. `example` is one value that it could be."""

    example: object


TEXT = Opaque("")
"""A string whose content is unknown, such as a message."""
UNSET = Opaque(None)
"""What a variable or a field holds before it is assigned."""


class Run(NamedTuple):
    """A part of a sequence. If `when` holds, it is `item` repeated `times` times, else empty."""

    item: Value
    when: Condition = ALWAYS
    times: Int = 1

    @property
    def size(self) -> Int:
        return pick(self.when, self.times, 0)


@dataclass(eq=False)
class Tuple:
    runs: list[Run]


@dataclass(eq=False)
class List:
    """A list. `born` is the path that created it, or `None` if it existed before the run."""

    runs: list[Run]
    born: Condition | None
    readers: int = 0  # How many loops over it are under way.
    limits: range | None = None  # For an array, the integers that it can hold.


@dataclass(eq=False)
class Lookup:
    """A mapping or a set whose keys are known. The interpreter refuses any change to it."""

    kind: type
    entries: dict[Any, Value]

    @property
    def is_mapping(self) -> bool:
        return self.kind not in (set, frozenset)


@dataclass(eq=False)
class Cell:
    """A variable or a field: every value assigned to it, with the condition of the assignment."""

    writes: list[Case] = field(default_factory=list)

    def read(self, path: Condition) -> Value:
        options, older = [], ALWAYS
        for when, value in [*reversed(self.writes), (ALWAYS, UNSET)]:
            if both(path, older, when) != NEVER:
                options.append((both(older, when - path), value))
                older = both(older, negate(when - path))
            if older == NEVER:
                break
        return merge(options)


@dataclass(eq=False)
class Record:
    """An instance of a class. `born` and `limits` are as for a list."""

    cls: type
    fields: dict[str, Cell]
    born: Condition | None = None
    limits: dict[str, range] | None = None

    def read(self, name: str, path: Condition) -> Value:
        return self.fields.get(name, Cell()).read(path)


@dataclass(eq=False)
class Lazy:
    """An iterator or a view. `feed` hands each item to a consumer, as soon as it comes up."""

    feed: Callable[[Consumer], object]
    is_iterator: bool = True
    used: bool = False


@dataclass(eq=False)
class Method:
    function: object
    receiver: Value


def record(cls: type, **fields: Value) -> Record:
    """Return an instance that existed before the run, and that the run may not change."""
    return Record(cls, {name: Cell([(ALWAYS, value)]) for name, value in fields.items()})


def number(term: Int) -> Value:
    return term if isinstance(term, int) else Number(term)


def boolean(condition: Condition) -> Value:
    return merge([(condition, True), (negate(condition), False)])


def integer(atom: Value) -> Int:
    """Return the term for an atom that counts as an integer, as booleans and some enums do."""
    if isinstance(atom, Number):
        return atom.term
    if isinstance(atom, int):
        return int(atom)
    raise UnsupportedError(f"{class_of(atom).__name__} in the place of an integer")


def class_of(atom: Value) -> type:
    match atom:
        case Record(cls) | Lookup(cls):
            return cls
        case Number() | Tuple() | List(limits=None):
            return {Number: int, Tuple: tuple, List: list}[type(atom)]
        case Choice() | List() | Lazy() | Method() | Opaque() if atom is not TEXT:
            raise UnsupportedError("a value whose type is not known")
    return str if atom is TEXT else type(atom)


def cases(value: Value) -> list[Case]:
    return value.cases if isinstance(value, Choice) else [(ALWAYS, value)]


def where(value: Value, test: Callable[[Value], Condition]) -> Condition:
    """Return the condition that the value is an atom which passes the test."""
    return either(*(both(when, test(atom)) for when, atom in cases(value)))


def merge(options: Iterable[Case]) -> Value:
    """Return a value that equals each option under its condition. Exactly one must hold."""
    options = [option for option in options if option[0] != NEVER]
    if options and all(value is options[0][1] for _, value in options):
        return options[0][1]
    groups: dict[Hashable, list[Case]] = {}
    for outer, value in options:
        for inner, atom in cases(value):
            if (when := both(outer, inner)) != NEVER:
                groups.setdefault(_group(atom), []).append((when, atom))
    if len(groups) == 1:
        return _fuse(*groups.values())
    return Choice([(either(*(when for when, _ in g)), _fuse(g)) for g in groups.values()])


def _group(atom: Value) -> Hashable:
    """Return a key. Atoms with equal keys can be fused into one atom."""
    if isinstance(atom, Number) or type(atom) is int:
        return int
    if isinstance(atom, Tuple):
        return tuple, len(atom.runs)
    return atom if type(atom) is str else id(atom)


def _fuse(group: list[Case]) -> Value:
    whens, first = [when for when, _ in group], group[0][1]
    if all(atom is first for _, atom in group):
        return first
    if isinstance(first, Tuple):
        rows = [atom.runs for _, atom in group if isinstance(atom, Tuple)]
        return Tuple([_fuse_runs(whens, column) for column in zip(*rows, strict=True)])
    if isinstance(first, Number | int):
        return number(_select(whens, [integer(atom) for _, atom in group]))
    return first  # Equal strings.


def _fuse_runs(whens: list[Condition], runs: tuple[Run, ...]) -> Run:
    item = merge(zip(whens, (run.item for run in runs), strict=True))
    present = runs[0].when
    if any(run.when != present for run in runs):
        present = either(*(both(when, run.when) for when, run in zip(whens, runs, strict=True)))
    return Run(item, present, _select(whens, [run.times for run in runs]))


def _select(whens: list[Condition], terms: list[Int]) -> Int:
    chosen = terms[-1]
    for when, term in zip(whens[:-1], terms[:-1], strict=True):
        if not (isinstance(term, int) and isinstance(chosen, int) and term == chosen):
            chosen = pick(when, term, chosen)
    return chosen
