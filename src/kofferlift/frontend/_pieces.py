"""Suitcases with an identity. A state only counts them, which is not enough to move sprites."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from typing import Any, SupportsIndex, final

import attrs

from kofferlift import KofferliftError, Player, State
from kofferlift._core.events import (
    DELIVERED,
    IN_LIFT,
    ON_FLOOR,
    RETURNING,
    Event,
    Spot,
    SuitcaseMoved,
    SuitcasesSwapped,
)
from kofferlift._core.moves import AnyMove, as_move
from kofferlift._core.play import advance
from kofferlift._core.state import require_state
from kofferlift._support.checks import as_int, as_items, wrong_type
from kofferlift._support.errors import fault
from kofferlift._support.value import Value, public
from kofferlift.frontend._game import Game


@final
@public("kofferlift.frontend")
@attrs.frozen
class Piece(Value):
    """One suitcase, and where it stands.

    Attributes:
        id: Its number for the whole game: 0 to 9 are blue's, 10 to 19 red's, and so on.
        owner: Its colour.
        spot: Where it is.
        slot: Its place there, from 0: below 4 on a floor, below 3 in the lift, and below 10 among
            its owner's delivered or returning suitcases. It changes only when the piece moves.
    """

    id: int
    owner: Player
    spot: Spot
    slot: int


@final
@public("kofferlift.frontend")
@attrs.frozen(init=False, repr=False, getstate_setstate=False)
class Pieces(Value):
    """Every suitcase of a state as a `Piece`, in order of id. Immutable, and equal by value.

    Make it once and follow the game with `after`: a new `Pieces(state)` deals ids and slots anew.
    `pieces[id]` is the piece with that id. In a notebook, the pieces show as the board.

    Examples:
        >>> pieces = Pieces(new_game()).after(Roll(3)).after(Ride(3))
        >>> pieces[2]
        Piece(id=2, owner=Player.BLUE, spot=Spot(area=Area.FLOOR, level=3), slot=0)
        >>> pieces.after(Load(Player.BLUE))[2].spot
        Spot(area=Area.LIFT, level=None)
    """

    _state: State
    _pieces: tuple[Piece, ...]
    _latest: tuple[int, ...] = attrs.field(eq=False)  # Who has moved, the latest first.

    def __init__(self, state: State) -> None:
        require_state(state)
        by_owner = sorted(_places(state), key=lambda place: place[0])
        self._set(state, (Piece(id, *place) for id, place in enumerate(by_owner)))

    @classmethod
    def from_game(cls, game: Game) -> "Pieces":
        """The pieces of `game.state`, followed through every move from the start."""
        if not isinstance(game, Game):
            raise wrong_type(game, "game", "a Game")
        pieces = cls(game.start)
        for move in game.moves:
            pieces = pieces.after(move)
        return pieces

    @property
    def state(self) -> State:
        """The position that these pieces show."""
        return self._state

    def after(self, move: AnyMove, *, prefer: Iterable[SupportsIndex] = ()) -> "Pieces":
        """The pieces after `move`.

        A piece arrives in the lowest free slot. In a swap, the two pieces trade slots.

        Args:
            move: A legal move in `state`.
            prefer: Ids of the pieces to move where several would do, such as those that were
                clicked. Otherwise the one in the highest slot moves.

        Raises:
            IllegalMoveError: The move is illegal.
            KofferliftError: No piece has one of the ids.
        """
        preferred = {self[id].id for id in as_items(prefer, "prefer")}
        log: list[Event] = []
        state = advance(self._state, as_move(move), log)
        pieces, latest = list(self._pieces), self._latest
        for event in log:
            for piece in _moved(pieces, event, preferred):
                pieces[piece.id] = piece
                latest = (piece.id, *(id for id in latest if id != piece.id))
        result = object.__new__(Pieces)
        result._set(state, pieces, latest)
        return result

    def _set(self, state: State, pieces: Iterable[Piece], latest: tuple[int, ...] = ()) -> None:
        object.__setattr__(self, "_state", state)
        object.__setattr__(self, "_pieces", tuple(pieces))
        object.__setattr__(self, "_latest", latest)

    def __getitem__(self, id: SupportsIndex) -> Piece:
        return piece_with(self, id, "id")

    def __iter__(self) -> Iterator[Piece]:
        return iter(self._pieces)

    def __len__(self) -> int:
        return len(self._pieces)

    def __contains__(self, piece: object) -> bool:
        return piece in self._pieces

    def __repr__(self) -> str:
        return f"<Pieces state={self._state!r}>"

    def _repr_svg_(self) -> str:
        from kofferlift.frontend._board import render_svg  # It imports this module.

        return str(render_svg(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return Pieces, (self._state,), {"_state": self._state, "_pieces": self._pieces}

    def __setstate__(self, stored: dict[str, Any]) -> None:
        self._set(stored["_state"], stored["_pieces"])


def piece_with(pieces: Pieces, id: SupportsIndex, name: str) -> Piece:
    """The piece with that id, which came from the argument called `name`."""
    number = as_int(id, name)
    if not 0 <= number < len(pieces):
        raise fault(KofferliftError, name, f"the pieces are 0 to {len(pieces) - 1}, not {number}")
    return pieces._pieces[number]


def last_to_arrive(pieces: Pieces, owner: Player, spot: Spot, count: int) -> list[int]:
    """The ids of `owner`'s pieces that came to `spot` last, or else are in its highest slots."""
    there = [piece for piece in pieces if piece.owner is owner and piece.spot == spot]
    ids = [piece.id for piece in sorted(there, key=lambda piece: -piece.slot)]
    return list(dict.fromkeys([*(id for id in pieces._latest if id in ids), *ids]))[:count]


def _places(state: State) -> Iterator[tuple[Player, Spot, int]]:
    """The owner, spot and slot of each suitcase, with every row filled from slot 0."""
    rows = [(spot, state.floors[level]) for level, spot in ON_FLOOR.items()]
    rows.append((IN_LIFT, state.cargo))
    for seat in state.rules.seats:
        rows.append((DELIVERED, (seat,) * state.delivered[seat]))
        rows.append((RETURNING, (seat,) * state.returning[seat]))
    for spot, owners in rows:
        for slot, owner in enumerate(owners):
            yield owner, spot, slot


def _moved(pieces: Sequence[Piece], event: Event, preferred: set[int]) -> list[Piece]:
    """The pieces that `event` moves, in their new places."""

    def pick(owner: Player, spot: Spot) -> Piece:
        candidates = (piece for piece in pieces if piece.owner is owner and piece.spot == spot)
        return max(candidates, key=lambda piece: (piece.id in preferred, piece.slot))

    def put(piece: Piece, spot: Spot, slot: int) -> Piece:
        return Piece(piece.id, piece.owner, spot, slot)

    if isinstance(event, SuitcaseMoved):
        slot = _free_slot(pieces, event.owner, event.target)
        return [put(pick(event.owner, event.source), event.target, slot)]
    if isinstance(event, SuitcasesSwapped):
        out, taken = pick(event.put_back, IN_LIFT), pick(event.take, ON_FLOOR[event.level])
        return [put(out, taken.spot, taken.slot), put(taken, out.spot, out.slot)]
    return []


def _free_slot(pieces: Sequence[Piece], owner: Player, spot: Spot) -> int:
    shared = spot not in (DELIVERED, RETURNING)  # Each owner has their own row of those two.
    used = {p.slot for p in pieces if p.spot == spot and (shared or p.owner is owner)}
    return next(slot for slot in count() if slot not in used)
