"""Moves and states as numbers, for learning. Both layouts are kept for good.

Seats are counted clockwise from one player, so that a policy plays every colour alike.
"""

from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import accumulate, combinations_with_replacement
from typing import TYPE_CHECKING, Any, NamedTuple, SupportsIndex

from kofferlift import (
    FLOOR_SPACES,
    LIFT_SPACES,
    SUITCASES_EACH,
    KofferliftError,
    Load,
    Move,
    NextRoll,
    Phase,
    Player,
    Roll,
    Rules,
    State,
    Swap,
    legal_moves,
)
from kofferlift._core.box import CLOCKWISE, FLOORS, LEVELS, PIPS, SEATS, PlayerLike, Suitcases
from kofferlift._core.moves import ALL_MOVES, AnyMove, as_move
from kofferlift._core.options import MAX_TIPS_TO_WIN
from kofferlift._core.seats import as_seat, no_seat
from kofferlift._core.state import require_state
from kofferlift._support.checks import as_int
from kofferlift._support.extras import needs_extra

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

ACTIONS: tuple[Move, ...] = tuple(move for move in ALL_MOVES if not isinstance(move, Roll))
"""What each action id means when blue is to move in a game of four."""

NUM_ACTIONS = len(ACTIONS)
"""How many action ids there are: 44, under all options."""


class Section(NamedTuple):
    """A run of entries in an observation, each from 0 to `high`."""

    name: str
    size: int
    high: int
    meaning: str


_SEATS = len(Player)

SECTIONS = (
    Section("floors", len(FLOORS) * _SEATS, FLOOR_SPACES, "suitcases by floor, then by seat"),
    Section("here", _SEATS, FLOOR_SPACES, "suitcases at the lift's level, by seat"),
    Section("cargo", _SEATS, LIFT_SPACES, "suitcases in the lift, by seat"),
    Section("delivered", _SEATS, SUITCASES_EACH, "delivered suitcases, by seat"),
    Section("returning", _SEATS, SUITCASES_EACH, "returning suitcases, by seat"),
    Section("tips", _SEATS, MAX_TIPS_TO_WIN, "tips, by seat"),
    Section("turn", _SEATS, 1, "one-hot: the seat whose turn it is"),
    Section("to_move", _SEATS, 1, "one-hot: the seat that must act"),
    Section("lift", len(LEVELS), 1, "one-hot: level 0 to 10"),
    Section("pips", len(PIPS), 1, "one-hot: 1 to 5, in phase ride only"),
    Section("phase", len(Phase), 1, f"one-hot: {', '.join(Phase)}"),
    Section("next_roll", len(NextRoll), 1, f"one-hot: {', '.join(NextRoll)}"),
    Section("players", len(SEATS), 1, "one-hot: 2, 3 or 4"),
    Section("bonus_floors", len(FLOORS), 1, "a flag for each floor, 1 to 10"),
    Section("tips_to_win", 1, MAX_TIPS_TO_WIN, "the option"),
    Section("must_take_own", 1, 1, "the option"),
    Section("auto_express", 1, 1, "the option"),
    Section("return_surplus", 1, 1, "the option"),
    Section("spread_restock", 1, 1, "the option"),
)

OBSERVATION_SIZE = sum(section.size for section in SECTIONS)
"""How many entries an observation has: 112, under all options."""

_STARTS = accumulate((section.size for section in SECTIONS), initial=0)
START = {section.name: start for section, start in zip(SECTIONS, _STARTS, strict=False)}
OBSERVATION_HIGH = tuple(section.high for section in SECTIONS for _ in range(section.size))


def encode_move(state: State, move: AnyMove) -> int:
    """The action id of a move. Colours count clockwise from `state.to_move`, so 0 is "mine".

    The move need not be legal in this state.

    Raises:
        KofferliftError: The move is a roll, or names a level or colour that this game lacks.

    Examples:
        >>> state = new_game(first=Player.RED)
        >>> encode_move(state, Ride(4)), encode_move(state, Load(Player.RED))
        (4, 11)
    """
    require_state(state)
    action = _actions(state.rules.players, state.to_move).get(as_move(move))
    if action is not None:
        return action
    if isinstance(move, Roll):
        raise KofferliftError(f"move: '{move}' has no action id, as rolls are chance")
    if isinstance(move, Load | Swap):
        raise KofferliftError(no_seat(f"move: '{move}' names a colour that", state.rules.players))
    raise KofferliftError(f"move: '{move}' has no action id, as the hotel has no such floor")


def decode_action(state: State, id: SupportsIndex) -> Move:
    """The move that an action id stands for in this state. `apply` checks that it is legal.

    Raises:
        KofferliftError: The id is not 0 to 43, or counts past the seats in play.

    Examples:
        >>> decode_action(new_game(first=Player.RED), 11)
        Load(owner=Player.RED)
    """
    require_state(state)
    action = id if type(id) is int and 0 <= id < NUM_ACTIONS else as_int(id, "action")
    move = _moves(state.rules.players, state.to_move).get(action)
    if move is not None:
        return move
    if 0 <= action < NUM_ACTIONS:
        raise KofferliftError(
            no_seat(f"action: {action} counts to a colour that", state.rules.players)
        )
    raise KofferliftError(f"action: must be 0 to {NUM_ACTIONS - 1}, not {action}")


def action_mask(state: State) -> "NDArray[np.bool_]":
    """A new `bool` array that is true at the id of each legal move. Needs the extra `ai`.

    It is all false in the phases `roll` and `over`, where nobody decides.

    Examples:
        >>> action_mask(apply(new_game(), Roll(3))).nonzero()[0].tolist()
        [3]
    """
    moves = legal_moves(state)
    mask: NDArray[np.bool_] = _numpy("action_mask").zeros(NUM_ACTIONS, bool)
    if not state.is_chance:
        actions = _actions(state.rules.players, state.to_move)
        for move in moves:
            mask[actions[move]] = True
    return mask


def observe(state: State, player: PlayerLike) -> "NDArray[np.int8]":
    """The position and the options, as `player` sees them. Needs the extra `ai`.

    The result is a new `int8` array of 112 counts and flags. Seats count clockwise from `player`,
    so it does not tell which colour that is. It loses nothing else.

    Raises:
        KofferliftError: `player` has no seat in this game.

    Examples:
        >>> observation = observe(new_game(Rules(players=3)), Player.RED)
        >>> observation.shape, observation[:4].tolist()
        ((112,), [1, 1, 1, 0])
    """
    require_state(state)
    rules, floors = state.rules, state.floors
    players = rules.players
    seat = as_seat(player, players, "player")
    # Joining ready-made bytes is several times quicker than filling an array entry by entry.
    pile = _piles(players, seat).__getitem__
    parts = (
        *map(pile, floors[FLOORS.start :]),
        pile(floors[state.lift]),
        pile(state.cargo),
        _by_seat(state.delivered, seat),
        _by_seat(state.returning, seat),
        _by_seat(state.tips, seat),
        pile((state.turn,)),
        pile((state.to_move,)),
        _progress(state.lift, state.pips, state.phase, state.next_roll),
        _options(rules),
    )
    observation: NDArray[np.int8] = _numpy("observe").frombuffer(bytearray().join(parts), "int8")
    return observation


@cache
def _numpy(feature: str) -> Any:
    with needs_extra("ai", feature):
        import numpy
    return numpy


@cache
def _moves(players: int, mover: Player) -> dict[int, Move]:
    """The move for each action id that stays within the seats in play."""
    seats = CLOCKWISE[players][mover]
    meant: dict[int, Move] = {}
    for action, move in enumerate(ACTIONS):
        if not isinstance(move, Load | Swap):
            meant[action] = move
        elif isinstance(move, Load) and move.owner < players:
            meant[action] = Load(seats[move.owner])
        elif isinstance(move, Swap) and max(move.put_back, move.take) < players:
            meant[action] = Swap(seats[move.put_back], seats[move.take])
    # The core's own instances are the ones that `apply` and a dict recognise fastest.
    return {action: ACTIONS[ACTIONS.index(move)] for action, move in meant.items()}


@cache
def _actions(players: int, mover: Player) -> dict[Move, int]:
    return {move: action for action, move in _moves(players, mover).items()}


@lru_cache(maxsize=8192)
def _by_seat(counts: tuple[int, ...], seat: Player) -> bytes:
    """Counts clockwise from `seat`, then zeros for the seats that are not in play."""
    return bytes(counts[seat:] + counts[:seat]).ljust(_SEATS, b"\0")


@cache
def _piles(players: int, seat: Player) -> dict[Suitcases, bytes]:
    """The counts by seat for everything that can lie on a floor or in the lift."""
    return {
        suitcases: _by_seat(tuple(map(suitcases.count, SEATS[players])), seat)
        for size in range(FLOOR_SPACES + 1)
        for suitcases in combinations_with_replacement(SEATS[players], size)
    }


def _one_hot(value: object, choices: Iterable[object]) -> bytes:
    return bytes(choice == value for choice in choices)


@cache
def _progress(lift: int, pips: int | None, phase: Phase, next_roll: NextRoll) -> bytes:
    values = ((lift, LEVELS), (pips, PIPS), (phase, Phase), (next_roll, NextRoll))
    return b"".join(_one_hot(*pair) for pair in values)


@lru_cache(maxsize=256)
def _options(rules: Rules) -> bytes:
    flags = (rules.must_take_own, rules.auto_express, rules.return_surplus, rules.spread_restock)
    bonus_floors = (floor in rules.bonus_floors for floor in FLOORS)
    return _one_hot(rules.players, SEATS) + bytes((*bonus_floors, rules.tips_to_win, *flags))
