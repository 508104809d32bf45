"""Following all paths at once: where they split, leave, and meet again."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple, NoReturn

from tools.prover.interpreter.conditions import ALWAYS, NEVER, Condition, both, either, negate
from tools.prover.interpreter.values import (
    UNSET,
    Case,
    Choice,
    UnsupportedError,
    Value,
    merge,
    record,
)

Action = Callable[[], Value]

RAISED, CRASHED = object(), object()
"""The jump targets for a `raise` statement, and for an error that CPython itself would raise."""

OUTSIDE = "the call itself"
"""The value of `Paths.place` before the run has entered any function."""

_DEAD = object()


class RefusedError(Exception):
    """Some input reaches a construct that the interpreter does not know. The text says where."""


class DeadEnd(Exception):
    """No path continues past this point. `Paths.departures` records where they went."""


class Departure(NamedTuple):
    """A jump, such as a `return`. Under the condition `when`, `value` went to `target`."""

    when: Condition
    target: object
    value: Value
    place: str


class Paths:
    """`path` is the condition under which the program is at the present point."""

    def __init__(self, is_possible: Callable[[Condition], bool]) -> None:
        self._is_possible = is_possible
        self.path = ALWAYS
        self.place = OUTSIDE
        self.departures: list[Departure] = []
        self.effects: list[Case] = []
        """What was changed, and on which paths."""

    def can(self, condition: Condition = ALWAYS) -> bool:
        """Whether some input comes here and meets the condition. This asks Z3."""
        condition = both(self.path, condition)
        return condition != NEVER and self._is_possible(condition)

    def leave(self, target: object, value: Value = None) -> NoReturn:
        self.departures.append(Departure(self.path, target, value, self.place))
        raise DeadEnd

    def crash(self, error: type[Exception]) -> NoReturn:
        self.leave(CRASHED, record(error))

    def require(self, condition: Condition, error: type[Exception]) -> None:
        self.only_if(negate(condition), lambda: self.crash(error))

    def fork(self, arms: Iterable[tuple[Condition, Action]]) -> Value:
        """Run each arm under its condition, exactly one of which holds, and merge the results."""
        entry, results, lost = self.path, [], []
        for when, action in arms:
            self.path, mark = both(entry, when), len(self.departures)
            if self.path == NEVER:
                continue
            if (value := self._attempt(action)) is _DEAD:
                lost.append(when)
            else:
                results.append((when, value))
                lost += [departure.when for departure in self.departures[mark:]]
        return self._rejoin(entry, results, lost)

    def branch(self, condition: Condition, then: Action, otherwise: Action) -> Value:
        return self.fork([(condition, then), (negate(condition), otherwise)])

    def only_if(self, condition: Condition, action: Action) -> None:
        if condition != NEVER:
            self.branch(condition, action, lambda: None)

    def each(self, value: Value, action: Callable[[Value], Value]) -> Value:
        """Apply an action to each atom that the value can be, and merge the results."""
        if not isinstance(value, Choice):
            return action(value)
        return self.fork((when, partial(action, atom)) for when, atom in value.cases)

    def assigned(self, value: Value, error: type[Exception]) -> Value:
        """Return a value that was read from a cell. Raise `error` on paths where it is unset."""
        return self.each(value, lambda atom: self.crash(error) if atom is UNSET else atom)

    def catch(self, target: object, action: Action) -> Value:
        """Run an action, and go on with the paths that finish it or that leave for `target`."""
        entry, mark = self.path, len(self.departures)
        value = self._attempt(action)
        results = [] if value is _DEAD else [(self.path, value)]
        since = self.departures[mark:]
        results += [(gone.when, gone.value) for gone in since if gone.target is target]
        self.departures[mark:] = others = [gone for gone in since if gone.target is not target]
        return self._rejoin(entry, results, [gone.when for gone in others])

    def _attempt(self, action: Action) -> Value:
        place = self.place
        try:
            return action()
        except DeadEnd:
            return _DEAD
        except UnsupportedError as error:
            if self.can():
                raise RefusedError(f"{self.place}: cannot follow {error}") from None
            return _DEAD
        finally:
            self.place = place

    def _rejoin(self, entry: Condition, results: list[Case], lost: list[Condition]) -> Value:
        self.path = both(entry, negate(either(*(when - entry for when in lost))))
        if not results or self.path == NEVER:
            raise DeadEnd
        return merge((when - self.path, value) for when, value in results)
