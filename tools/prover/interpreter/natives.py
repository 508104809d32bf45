"""The built-in functions and methods that the interpreter knows. It refuses every other."""

import operator
from collections.abc import Callable
from enum import EnumType
from functools import partial
from types import MappingProxyType
from typing import Any

from tools.prover.interpreter import sequences
from tools.prover.interpreter.admission import admit, realise
from tools.prover.interpreter.conditions import ALWAYS, given, negate
from tools.prover.interpreter.objects import Objects
from tools.prover.interpreter.values import (
    TEXT,
    Cell,
    Consumer,
    Lazy,
    List,
    Lookup,
    Run,
    Tuple,
    UnsupportedError,
    Value,
    boolean,
    class_of,
    integer,
    number,
    where,
)


def _isinstance(m: Objects, value: Value, kinds: Value, /) -> Value:
    real = realise(kinds)
    if any(type(cls) not in (type, EnumType) for cls in (real if type(real) is tuple else [real])):
        raise UnsupportedError("isinstance of anything but plain classes")
    return m.each(value, lambda atom: issubclass(class_of(atom), real))


def _first(m: Objects, items: Value, stop_at: bool) -> Value:
    """`any` stops at a true item, and `all` at a false one."""
    found = object()

    def test(item: Value) -> None:
        true = m.truth(item)
        m.only_if(true if stop_at else negate(true), lambda: m.leave(found, stop_at))

    def search() -> Value:
        m.iterate(items, test)
        return not stop_at

    return m.catch(found, search)


def _next(m: Objects, iterator: Value, /) -> Value:
    if not (isinstance(iterator, Lazy) and iterator.is_iterator):
        raise UnsupportedError("next of anything but an iterator")
    found = object()

    def search() -> Value:
        m.iterate(iterator, partial(m.leave, found))
        m.crash(StopIteration)

    return m.catch(found, search)


def _sum(m: Objects, items: Value, /, start: Value = 0) -> Value:
    if not isinstance(start, Tuple):
        integer(start)
    total = Cell([(ALWAYS, start)])

    def add(item: Value) -> None:
        value = m.calculate(operator.add, total.read(m.path), item)
        total.writes.append((m.path, value))

    m.iterate(items, add)
    return total.read(m.path)


def _extreme(op: Callable[[Any, Any], Any], m: Objects, a: Value, b: Value, /) -> Value:
    return m.branch(m.truth(m.order(op, b, a)), lambda: b, lambda: a)


def lazily(m: Objects, items: Value, step: Callable[[Value, Consumer], object]) -> Lazy:
    """Return an iterator that hands each of the items to `step`, with the consumer."""
    # CPython checks at once that `items` is iterable, so we do too.
    m.each(items, lambda atom: isinstance(atom, Lazy) or m.runs(atom) is None)
    return Lazy(lambda consumer: m.iterate(items, lambda item: step(item, consumer)))


def _map(m: Objects, function: Value, items: Value, /) -> Value:
    return lazily(m, items, lambda item, consumer: consumer(m.call(function, item)))


def _enumerate(m: Objects, items: Value, /) -> Value:
    counter = Cell([(ALWAYS, 0)])

    def step(item: Value, consumer: Consumer) -> None:
        index = counter.read(m.path)
        following = m.calculate(operator.add, index, 1)
        counter.writes.append((m.path, following))
        consumer(sequences.row([index, item]))

    return lazily(m, items, step)


def _zip(m: Objects, a: Value, b: Value, /, *, strict: Value = False) -> Value:
    def feed(consumer: Consumer, left: Value, right: Value) -> None:
        xs, ys = (sequences.plain(m.runs(atom)) for atom in (left, right))
        for pair in zip(xs, ys, strict=False):
            consumer(sequences.row(pair))
        if is_strict and len(xs) != len(ys):
            m.crash(ValueError)

    is_strict = _only(bool, strict)
    a, b = (m.each(items, partial(_only, Tuple)) for items in (a, b))
    return Lazy(lambda consumer: m.each(a, lambda x: m.each(b, partial(feed, consumer, x))))


def _only(kind: type[Any], atom: Value) -> Any:
    if not isinstance(atom, kind):
        raise UnsupportedError(f"a {class_of(atom).__name__} in this place")
    return atom


def _range(m: Objects, /, *bounds: Value) -> Value:
    known = [_only(int, bound) for bound in bounds]
    if not 1 <= len(known) <= 3 or known[2:] == [0]:
        raise UnsupportedError("such a range")
    return range(*known)


def _format(m: Objects, value: Value, spec: Value, /) -> Value:
    if _only(str, spec):
        raise UnsupportedError("a format")
    return m.text(value, formatted=True)


def _join(m: Objects, separator: Value, items: Value, /) -> Value:
    def is_no_text(item: Value) -> Any:
        return where(item, lambda atom: given(not issubclass(class_of(atom), str)))

    m.require(negate(sequences.has(m.collect(items).runs, is_no_text)), TypeError)
    return TEXT


def _index(m: Objects, sequence: Value, wanted: Value, /) -> Value:
    runs, test = m.runs(sequence), partial(m.equal, wanted)
    m.require(sequences.has(runs, test), ValueError)
    return number(sequences.find(runs, test))


def _count(m: Objects, sequence: Value, wanted: Value, /) -> Value:
    return number(sequences.count(m.runs(sequence), partial(m.equal, wanted)))


def _view(part: Callable[[Value, Value], Value], m: Objects, table: Value, /) -> Value:
    entries = _only(Lookup, table).entries
    items = sequences.row(part(admit(key), value) for key, value in entries.items())
    return Lazy(partial(m.iterate, items), is_iterator=False)


_items = partial(_view, lambda key, value: sequences.row([key, value]))
_values = partial(_view, lambda key, value: value)

NATIVES: dict[object, Callable[..., Value]] = {
    len: lambda m, x, /: m.each(x, lambda atom: number(sequences.length(m.runs(atom)))),
    type: lambda m, x, /: m.each(x, class_of),
    isinstance: _isinstance,
    bool: lambda m, x, /: boolean(m.truth(x)),
    int: lambda m, x, /: m.each(x, lambda atom: number(integer(atom))),
    str: lambda m, x, /: m.text(x),
    format: _format,
    tuple: lambda m, x, /: m.each(x, lambda atom: Tuple(m.collect(atom).runs)),
    list: lambda m, x, /: m.each(x, m.collect),
    sorted: lambda m, x, /: List(sequences.in_order(m.collect(x).runs), m.path),
    range: _range,
    any: lambda m, x, /: _first(m, x, True),
    all: lambda m, x, /: _first(m, x, False),
    next: _next,
    sum: _sum,
    max: partial(_extreme, operator.gt),
    min: partial(_extreme, operator.lt),
    divmod: lambda m, a, b, /: sequences.row(
        m.calculate(op, a, b) for op in (operator.floordiv, operator.mod)
    ),
    map: _map,
    enumerate: _enumerate,
    zip: _zip,
    getattr: lambda m, x, name, /: m.get_attribute(x, _only(str, name)),
    object.__setattr__: lambda m, x, name, v, /: m.set_attribute(x, _only(str, name), v, True),
    ValueError.__init__: lambda m, error, /, *args: None,  # It only keeps them, as `args`.
    TypeError.__init__: lambda m, error, /, *args: None,
    str.join: _join,
    str.lower: lambda m, text, /: TEXT if text is TEXT else str.lower(text),
    tuple.count: _count,
    tuple.index: _index,
    list.count: _count,
    list.append: lambda m, target, item, /: m.extend(target, [Run(item)]),
    dict.items: _items,
    dict.values: _values,
    MappingProxyType.items: _items,
    MappingProxyType.values: _values,
}
