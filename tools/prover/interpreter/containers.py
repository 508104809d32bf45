"""Indexing tuples, lists and mappings, changing lists, and iterating."""

from enum import EnumType
from functools import partial

from docs.spec.logic import Int
from tools.prover.interpreter import sequences
from tools.prover.interpreter.admission import admit, check_class, is_key
from tools.prover.interpreter.conditions import Condition, both, either, given, negate
from tools.prover.interpreter.operators import Operators, inside
from tools.prover.interpreter.values import (
    Cell,
    Consumer,
    Lazy,
    List,
    Lookup,
    Record,
    Run,
    Tuple,
    UnsupportedError,
    Value,
    boolean,
    class_of,
    integer,
    merge,
    number,
)

MOST_ROUNDS = 20
"""A loop of unknown length is refused unless Z3 shows that it ends within this many rounds."""


class Containers(Operators):
    def runs(self, atom: Value) -> list[Run]:
        """Return the items of an iterable that is not used up by iterating over it."""
        match atom:
            case Tuple(runs) | List(runs):
                return sequences.tidy(runs, self.path)
            case Lookup(_, entries) if atom.is_mapping:
                return [Run(admit(key)) for key in entries]
            case range():
                return [Run(item) for item in atom]
            case EnumType():
                check_class(atom)
                return list(map(Run, atom))
        raise UnsupportedError(f"the items of a {class_of(atom).__name__}")

    def contains(self, container: Value, wanted: Value) -> Value:
        def search(atom: Value) -> Value:
            if isinstance(atom, Lookup):
                return boolean(either(*(when for when, _ in self._entries(atom, wanted))))
            if isinstance(atom, EnumType):
                raise UnsupportedError("`in` an enum")
            return boolean(sequences.has(self.runs(atom), partial(self.equal, wanted)))

        return self.each(container, search)

    def _entries(self, table: Lookup, key: Value) -> list[tuple[Condition, Value]]:
        if not is_key(key):
            raise UnsupportedError("such a key")
        return [(self.equal(key, admit(known)), value) for known, value in table.entries.items()]

    def get_item(self, container: Value, key: Value) -> Value:
        def get(atom: Value) -> Value:
            if isinstance(atom, Lookup) and atom.is_mapping:
                entries = self._entries(atom, key)
                self.require(either(*(when for when, _ in entries)), KeyError)
                return merge(entries)
            if not isinstance(atom, Tuple | List | range):
                raise UnsupportedError(f"indexing a {class_of(atom).__name__}")
            runs = self.runs(atom)
            return self.each(key, lambda index: sequences.item_at(runs, self._index(runs, index)))

        return self.each(container, get)

    def _index(self, runs: list[Run], atom: Value) -> Int:
        size = sequences.length(runs)
        index = sequences.from_front(integer(atom), size)
        self.require(both(given(index >= 0), given(index < size)), IndexError)
        return index

    def get_slice(self, sequence: Value, start: Value, stop: Value) -> Value:
        def cut(atom: Value, start: Value, stop: Value) -> Value:
            runs = self.runs(atom)
            size = sequences.length(runs)
            low = 0 if start is None else sequences.from_front(integer(start), size)
            high = size if stop is None else sequences.from_front(integer(stop), size)
            return self.like(atom, sequences.cut(runs, low, high))

        each = self.each
        return each(sequence, lambda s: each(start, lambda a: each(stop, lambda b: cut(s, a, b))))

    def changing(self, atom: List | Record) -> Condition:
        """Note a change to an object, and give the condition under which it is made."""
        if atom.born is None:
            raise UnsupportedError("a change to something that outlives the call")
        if isinstance(atom, List) and atom.readers:
            raise UnsupportedError("a change to a list inside a loop over it")
        self.effects.append((self.path, atom))
        return self.path - atom.born

    def stored(self, value: Value, limits: range) -> Value:
        """Return the value as a machine integer. A value outside `limits` is an overflow."""

        def convert(atom: Value) -> Value:
            self.require(inside(integer(atom), limits), OverflowError)
            return number(integer(atom))

        return self.each(value, convert)

    def set_item(self, container: Value, key: Value, value: Value) -> None:
        def put(atom: Value, key: Value) -> None:
            if not isinstance(atom, List):
                raise UnsupportedError(f"a change to a {class_of(atom).__name__}")
            items, index = sequences.plain(atom.runs), self._index(atom.runs, key)
            new = value if atom.limits is None else self.stored(value, atom.limits)
            now = self.changing(atom)
            hits = [both(now, given(index == place)) for place in range(len(items))]
            atom.runs = [
                Run(merge([(hit, new), (negate(hit), old)]))
                for hit, old in zip(hits, items, strict=True)
            ]

        self.each(container, lambda atom: self.each(key, partial(put, atom)))

    def extend(self, target: Value, runs: list[Run]) -> None:
        if not isinstance(target, List) or target.limits is not None:
            raise UnsupportedError("adding to anything but a list")
        now = self.changing(target)
        target.runs = target.runs + [Run(item, both(now, when), n) for item, when, n in runs]

    def collect(self, iterable: Value) -> List:
        """Return a new list of the items."""
        made = List([], self.path)

        def add(atom: Value) -> None:
            if isinstance(atom, Lazy):
                self.iterate(atom, lambda item: self.extend(made, [Run(item)]))
            else:
                self.extend(made, self.runs(atom))

        self.each(iterable, add)
        return List(self.runs(made), self.path)

    def iterate(self, iterable: Value, consumer: Consumer, variable: Cell | None = None) -> None:
        """Hand each item to the consumer. `variable` is the loop variable of a `for` statement."""

        def go_through(atom: Value) -> None:
            if isinstance(atom, Lazy):
                if atom.used:
                    raise UnsupportedError("a second use of an iterator")
                atom.used = True
                self.effects.append((self.path, atom))
                atom.feed(consumer)
                return
            guarded = atom if isinstance(atom, List) else List([], None)
            guarded.readers += 1
            try:
                for run in self.runs(atom):
                    self.only_if(run.when, partial(self._repeat, run, consumer, variable))
            finally:
                guarded.readers -= 1

        self.each(iterable, go_through)

    def _repeat(self, run: Run, consumer: Consumer, variable: Cell | None) -> None:
        if isinstance(run.times, int):
            consumer(run.item)  # A known count is always 1, because `runs` expands the others.
            return
        for done in range(MOST_ROUNDS):
            more, mark = given(run.times > done), len(self.effects)
            if done and not self.can(more):
                return
            self.only_if(more, lambda: consumer(run.item))
            # If the first round changed nothing, every further round would do exactly the same.
            changes = (when for when, changed in self.effects[mark:] if changed is not variable)
            if done == 0 and variable is not None and not self.can(either(*changes)):
                return
        raise UnsupportedError("a loop that may go on and on")
