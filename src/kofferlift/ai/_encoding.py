"""Encodes moves and states as numbers, for machine learning. Neither layout will ever change.

Seats are counted clockwise from one player, so that one policy can play every colour.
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
from kofferlift._support.errors import fault
from kofferlift._support.extras import needs_extra

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

ACTIONS: tuple[Move, ...] = tuple(move for move in ALL_MOVES if not isinstance(move, Roll))
"""The move that each action id stands for when blue is to move in a game of four."""

NUM_ACTIONS = len(ACTIONS)
"""The number of action ids. It is 44 under all options."""


class Section(NamedTuple):
    """Consecutive entries of an observation, each from 0 to `high`."""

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
    Section(
        "pips", len(PIPS), 1, "one-hot: the number rolled, 1 to 5; all zero outside the phase ride"
    ),
    Section("phase", len(Phase), 1, f"one-hot: {', '.join(Phase)}"),
    Section("next_roll", len(NextRoll), 1, f"one-hot: {', '.join(NextRoll)}"),
    Section("players", len(SEATS), 1, "one-hot: 2, 3 or 4"),
    Section(
        "bonus_floors", len(FLOORS), 1, "for each floor from 1 to 10, 1 if it is a bonus floor"
    ),
    Section("tips_to_win", 1, MAX_TIPS_TO_WIN, "the value of this option"),
    Section("must_take_own", 1, 1, "1 if this option is on"),
    Section("auto_express", 1, 1, "1 if this option is on"),
    Section("return_surplus", 1, 1, "1 if this option is on"),
    Section("spread_restock", 1, 1, "1 if this option is on"),
)

OBSERVATION_SIZE = sum(section.size for section in SECTIONS)
"""The number of entries in an observation. It is 112 under all options."""

_STARTS = accumulate((section.size for section in SECTIONS), initial=0)
START = {section.name: start for section, start in zip(SECTIONS, _STARTS, strict=False)}
OBSERVATION_HIGH = tuple(section.high for section in SECTIONS for _ in range(section.size))


def encode_move(state: State, move: AnyMove) -> int:
    """Return the action id of a move.

    An id names a colour by counting clockwise from `state.to_move`. So the id for loading your
    own suitcase is the same for every player. The move need not be legal in this state.

    Raises:
        KofferliftError: The move is a roll, or names a level or colour that is not in this game.

    Examples:
        >>> state = new_game(first=Player.RED)
        >>> encode_move(state, Ride(4)), encode_move(state, Load(Player.RED))
        (4, 11)
    """
    require_state(state)
    action = _actions_by_move(state.rules.players, state.to_move).get(as_move(move))
    if action is not None:
        return action
    if isinstance(move, Roll):
        reason = f"'{move}' has no action id, because players do not choose their rolls"
    elif isinstance(move, Load | Swap):
        reason = no_seat(f"'{move}' names a colour that", state.rules.players)
    else:
        reason = f"'{move}' has no action id, because the hotel has no such floor"
    raise fault(KofferliftError, "move", reason)


def decode_action(state: State, id: SupportsIndex) -> Move:
    """Return the move that an action id stands for in this state.

    The move may be illegal. `apply` checks that when you play it.

    Raises:
        KofferliftError: The id is not 0 to 43, or refers to a colour that is not in this game.

    Examples:
        >>> decode_action(new_game(first=Player.RED), 11)
        Load(owner=Player.RED)
    """
    require_state(state)
    action = id if type(id) is int and 0 <= id < NUM_ACTIONS else as_int(id, "action")
    move = _moves_by_action(state.rules.players, state.to_move).get(action)
    if move is not None:
        return move
    if 0 <= action < NUM_ACTIONS:
        reason = no_seat(f"{action} refers to a colour that", state.rules.players)
    else:
        reason = f"must be 0 to {NUM_ACTIONS - 1}, not {action}"
    raise fault(KofferliftError, "action", reason)


def action_mask(state: State) -> "NDArray[np.bool_]":
    """Return a new `bool` array that is true at the action id of each legal move.

    The mask is all false in the phases `roll` and `over`, where nobody has a decision to make.
    This function needs the extra `ai`.

    Examples:
        >>> action_mask(apply(new_game(), Roll(3))).nonzero()[0].tolist()
        [3]
    """
    moves = legal_moves(state)
    mask: NDArray[np.bool_] = _numpy("action_mask").zeros(NUM_ACTIONS, bool)
    if not state.is_chance:
        actions = _actions_by_move(state.rules.players, state.to_move)
        for move in moves:
            mask[actions[move]] = True
    return mask


def observe(state: State, player: PlayerLike) -> "NDArray[np.int8]":
    """Encode the position and the options as an array, from the point of view of `player`.

    The result is a new `int8` array of 112 counts and flags. Seats are counted clockwise from
    `player`, so the array does not say which colour `player` has. It holds everything else about
    the state. This function needs the extra `ai`.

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
        _encode_step_of_turn(state.lift, state.pips, state.phase, state.next_roll),
        _encode_options(rules),
    )
    observation: NDArray[np.int8] = _numpy("observe").frombuffer(bytearray().join(parts), "int8")
    return observation


@cache
def _numpy(feature: str) -> Any:
    with needs_extra("ai", feature):
        import numpy
    return numpy


@cache
def _moves_by_action(players: int, mover: Player) -> dict[int, Move]:
    """Map action ids to moves, leaving out the ids that refer to a colour that is not in play."""
    seats = CLOCKWISE[players][mover]
    moves: dict[int, Move] = {}
    for action, move in enumerate(ACTIONS):
        if not isinstance(move, Load | Swap):
            moves[action] = move
        elif isinstance(move, Load) and move.owner < players:
            moves[action] = Load(seats[move.owner])
        elif isinstance(move, Swap) and max(move.put_back, move.take) < players:
            moves[action] = Swap(seats[move.put_back], seats[move.take])
    # Return the core's own instances, which `apply` and dicts recognise quickly by identity.
    return {action: ACTIONS[ACTIONS.index(move)] for action, move in moves.items()}


@cache
def _actions_by_move(players: int, mover: Player) -> dict[Move, int]:
    return {move: action for action, move in _moves_by_action(players, mover).items()}


@lru_cache(maxsize=8192)
def _by_seat(counts: tuple[int, ...], seat: Player) -> bytes:
    """Encode counts clockwise from `seat`, with zeros for the seats that are not in play."""
    return bytes(counts[seat:] + counts[:seat]).ljust(_SEATS, b"\0")


@cache
def _piles(players: int, seat: Player) -> dict[Suitcases, bytes]:
    """Map each possible content of a floor or of the lift to its encoded counts by seat."""
    return {
        suitcases: _by_seat(tuple(map(suitcases.count, SEATS[players])), seat)
        for size in range(FLOOR_SPACES + 1)
        for suitcases in combinations_with_replacement(SEATS[players], size)
    }


def _one_hot(value: object, choices: Iterable[object]) -> bytes:
    return bytes(choice == value for choice in choices)


@cache
def _encode_step_of_turn(lift: int, pips: int | None, phase: Phase, next_roll: NextRoll) -> bytes:
    values = ((lift, LEVELS), (pips, PIPS), (phase, Phase), (next_roll, NextRoll))
    return b"".join(_one_hot(*pair) for pair in values)


@lru_cache(maxsize=256)
def _encode_options(rules: Rules) -> bytes:
    flags = (rules.must_take_own, rules.auto_express, rules.return_surplus, rules.spread_restock)
    bonus_floors = (floor in rules.bonus_floors for floor in FLOORS)
    return _one_hot(rules.players, SEATS) + bytes((*bonus_floors, rules.tips_to_win, *flags))
