"""How a tournament came out."""

from collections.abc import Callable, Mapping
from copy import deepcopy
from functools import partial
from typing import Any, Self, SupportsIndex, final

import attrs

from kofferlift import Rules
from kofferlift._support.checks import as_between
from kofferlift._support.value import Value, public
from kofferlift.ai._intervals import wilson
from kofferlift.ai._schedule import Schedule  # Pickles look for it here.
from kofferlift.formats import Record


@final
@public("kofferlift.ai")
@attrs.frozen(kw_only=True, unsafe_hash=False)
class TournamentResult(Value):
    """What `tournament` returns.

    Attributes:
        games: How many games were played.
        wins: How many of them each bot won, by name.
        unfinished: How many reached `max_moves`. Nobody won those.
        seed: The seed that repeats the tournament.
    """

    games: int
    wins: Mapping[str, int] = attrs.field(hash=False)
    unfinished: int
    seed: int
    _schedule: Schedule = attrs.field(eq=False, repr=False)
    _adjusted: Mapping[str, tuple[float, float, float]] | None = attrs.field(
        default=None, hash=False, repr=False
    )

    @property
    def rules(self) -> Rules:
        """The options of every game."""
        return self._schedule.rules

    @property
    def intervals(self) -> dict[str, tuple[float, float]]:
        """For each bot, the 95% Wilson interval of its share of all games."""
        return {name: wilson(wins, self.games) for name, wins in self.wins.items()}

    @property
    def adjusted(self) -> dict[str, tuple[float, float, float]] | None:
        """With `adjust_luck`, each bot's `(estimate, low, high)`. Otherwise `None`.

        That is its share of all games with the dice's luck taken out, and the 95% normal interval.
        To stay unbiased they are not clipped to 0 and 1. One game gives an infinite interval.
        """
        return None if self._adjusted is None else dict(self._adjusted)

    def replay(self, number: SupportsIndex) -> Record:
        """Play game `number` again, counted from 0. Its tags name the bot in each seat."""
        return self._schedule.record(as_between(0, self.games - 1, number, "number"))

    def __reduce__(self) -> tuple[Callable[[], object], tuple[()]]:
        arguments = {field.alias: getattr(self, field.name) for field in attrs.fields(type(self))}
        return partial(type(self), **arguments), ()

    def __setstate__(self, fields: dict[str, Any]) -> None:
        """Open a pickle of 0.1.0, which has no `adjusted`."""
        TournamentResult.__init__(self, **{name.lstrip("_"): fields[name] for name in fields})

    def __deepcopy__(self, memo: object) -> Self:
        return attrs.evolve(self, wins=deepcopy(self.wins))
