"""A game as one record of a NumPy array, and the conversions between a `State` and a record."""

from collections.abc import Iterable
from functools import cache, lru_cache
from operator import itemgetter
from typing import Annotated, Any, Protocol, TypeAlias

import attrs
import numpy as np
from numpy.typing import NDArray

from kofferlift import NextRoll, Phase, Player, Rules, State
from kofferlift._core.box import LEVELS

ROLL, RIDE, LOAD, EXPRESS, RESTOCK, BONUS, OVER = range(len(Phase))
NONE, DUE, OFFERED = range(len(NextRoll))
NOBODY = -1

_PHASES, _NEXT_ROLLS = tuple(Phase), tuple(NextRoll)

_Byte: TypeAlias = Annotated[int, "stored in one byte, because a step copies every record"]


class Game(Protocol):
    """The fields of a `State` and of its `Rules`. Piles and sets are explained in `_bits`."""

    stream: np.uint64  # the current position in this game's stream of random numbers
    floors: list[int]  # piles
    cargo: int  # pile
    delivered: int  # pile
    returning: int  # pile
    tips: int  # pile
    lift: _Byte
    turn: _Byte
    to_move: _Byte
    winner: _Byte
    phase: _Byte
    pips: _Byte  # 0 where a state has None
    next_roll: _Byte
    players: _Byte
    bonus_floors: int  # set
    tips_to_win: _Byte
    must_take_own: bool
    auto_express: bool
    return_surplus: bool
    spread_restock: bool


_STORED_AS: dict[object, Any] = {_Byte: np.int8, int: np.int32, list[int]: (np.int32, len(LEVELS))}
GAME = np.dtype(
    [(name, _STORED_AS.get(kind, kind)) for name, kind in Game.__annotations__.items()], align=True
)

Games: TypeAlias = NDArray[Any]
"""An array of `GAME`."""


def pack(*states: State) -> Games:
    """Return an array with a game for each state. The caller still has to seed their dice."""
    rows = (_fields(state) | _options(state.rules) for state in states)
    return np.fromiter(map(itemgetter(*Game.__annotations__), rows), GAME, len(states))


def unpack(game: np.void, rules: Rules) -> State:
    """Return the state of a game. The constructor of `State` checks that it is valid."""

    def counts(pile: np.int32) -> list[int]:
        return list(int(pile).to_bytes(rules.players, "little"))

    def suitcases(pile: np.int32) -> list[Player]:
        return [seat for seat, n in zip(rules.seats, counts(pile), strict=True) for _ in range(n)]

    return State(
        rules=rules,
        floors=map(suitcases, game["floors"]),
        lift=game["lift"],
        cargo=suitcases(game["cargo"]),
        delivered=counts(game["delivered"]),
        returning=counts(game["returning"]),
        tips=counts(game["tips"]),
        turn=game["turn"],
        phase=_PHASES[game["phase"]],
        pips=game["pips"] or None,
        next_roll=_NEXT_ROLLS[game["next_roll"]],
    )


def _fields(state: State) -> dict[str, object]:
    return {
        "stream": 0,
        "floors": list(map(_pile_of, state.floors)),
        "cargo": _pile_of(state.cargo),
        "delivered": _pile(state.delivered),
        "returning": _pile(state.returning),
        "tips": _pile(state.tips),
        "lift": state.lift,
        "turn": state.turn,
        "to_move": state.to_move,
        "winner": NOBODY if state.winner is None else state.winner,
        "phase": _PHASES.index(state.phase),
        "pips": state.pips or 0,
        "next_roll": _NEXT_ROLLS.index(state.next_roll),
    }


@lru_cache(maxsize=16)
def _options(rules: Rules) -> dict[str, object]:
    """Return every option under its own name, with the bonus floors as a set."""
    return {
        name: sum(1 << floor for floor in value) if isinstance(value, tuple) else value
        for name, value in attrs.asdict(rules, recurse=False).items()
    }


@cache
def _pile_of(suitcases: tuple[Player, ...]) -> int:
    return _pile(map(suitcases.count, Player))


def _pile(counts: Iterable[int]) -> int:
    return int.from_bytes(bytes(counts), "little")
