"""Which suitcase is which. A state only counts suitcases, which is not enough to move sprites.

`Piece` and `Pieces` are what users hold. Both are built from an `Arrangement`, a compact form that
is cheap enough to follow through a whole game whenever a server loads a match.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple, SupportsIndex, final

import attrs

from kofferlift import (
    FLOOR_SPACES,
    LIFT_SPACES,
    SUITCASES_EACH,
    KofferliftError,
    Move,
    Player,
    State,
    Swap,
)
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
from kofferlift.frontend._game import Game, Step, events


@final
@public("kofferlift.frontend")
@attrs.frozen
class Piece(Value):
    """One suitcase and its place on the board.

    Attributes:
        id: The suitcase's number, which it keeps for the whole game. Blue has 0 to 9, red has 10
            to 19, and so on.
        owner: The suitcase's colour.
        spot: Where the suitcase is, such as a floor or the lift.
        slot: The suitcase's place within that spot, counted from 0. A floor has 4 slots, and the
            lift has 3. Each player has 10 slots for delivered suitcases, and 10 for returning ones.
            The slot changes only when this suitcase moves.
    """

    id: int
    owner: Player
    spot: Spot
    slot: int


@final
@public("kofferlift.frontend")
@attrs.frozen(init=False, repr=False, getstate_setstate=False)
class Pieces(Value):
    """All the suitcases of a state, each as a `Piece`, in order of id.

    `pieces[id]` is the piece with that id. If you have a `Match`, read `match.pieces`. Otherwise
    make `Pieces(state)` once, and call `after` with every move. Calling `Pieces(state)` again would
    hand out new ids and slots, so your sprites would jump.

    The value is immutable, hashable and equal by value. A notebook shows it as the board.

    Examples:
        >>> pieces = Pieces(new_game()).after(Roll(3)).after(Ride(3))
        >>> pieces[2]
        Piece(id=2, owner=Player.BLUE, spot=Spot(area=Area.FLOOR, level=3), slot=0)
        >>> pieces.after(Load(Player.BLUE))[2].spot
        Spot(area=Area.LIFT, level=None)
    """

    _state: State
    _pieces: tuple[Piece, ...]
    _arrangement: "Arrangement" = attrs.field(eq=False)

    def __init__(self, state: State) -> None:
        require_state(state)
        self._set(state, Arrangement.first(state))

    @classmethod
    def from_game(cls, game: Game) -> "Pieces":
        """Follow the suitcases through every move of `game`, and return them as they stand now."""
        if not isinstance(game, Game):
            raise wrong_type(game, "game", "a Game")
        arrangement = Arrangement.first(game.start)
        for step in game._last.after(0):
            if transfers := _transfers_in(step):
                arrangement = arrangement.after(transfers)
        return _as_pieces(game.state, arrangement)

    @property
    def state(self) -> State:
        """The position that these pieces show."""
        return self._state

    def after(self, move: AnyMove, *, prefer: Iterable[SupportsIndex] = ()) -> "Pieces":
        """Return the pieces as they stand after `move`.

        A piece that moves takes the lowest free slot of its new spot. In a swap, the two pieces
        take each other's slots.

        Args:
            move: A move that is legal in `state`.
            prefer: The ids of the pieces that the player touched. A move names only a colour, so
                several pieces may fit it. A preferred piece then moves before any other. Without
                one, the piece in the highest slot moves.

        Raises:
            IllegalMoveError: The move is illegal.
            KofferliftError: `prefer` holds an id that no piece has.
        """
        preferred = {piece_with(self, id, "prefer").id for id in as_items(prefer, "prefer")}
        log: list[Event] = []
        state = advance(self._state, as_move(move), log)
        return _as_pieces(state, self._arrangement.after(transfers_of(log), preferred))

    def _set(self, state: State, arrangement: "Arrangement") -> None:
        object.__setattr__(self, "_state", state)
        object.__setattr__(self, "_pieces", arrangement.pieces())
        object.__setattr__(self, "_arrangement", arrangement)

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
        from kofferlift.frontend._board import render_svg  # `_board` imports this module.

        return str(render_svg(self))

    def __reduce__(self) -> tuple[Any, ...]:
        latest = tuple(self._arrangement.latest)
        stored = {"_state": self._state, "_pieces": self._pieces, "_latest": latest}
        return Pieces, (self._state,), stored

    def __setstate__(self, stored: dict[str, Any]) -> None:
        latest = stored.get("_latest", ())  # Pickles from before version 0.3.0 lack it.
        self._set(stored["_state"], Arrangement.of(stored["_pieces"], latest))


def _as_pieces(state: State, arrangement: "Arrangement") -> Pieces:
    pieces = object.__new__(Pieces)
    pieces._set(state, arrangement)
    return pieces


def piece_with(pieces: Pieces, id: SupportsIndex, name: str) -> Piece:
    """Return the piece with that id. An error names the argument `name`."""
    number = as_int(id, name)
    if not 0 <= number < len(pieces):
        raise fault(KofferliftError, name, f"the pieces are 0 to {len(pieces) - 1}, not {number}")
    return pieces._pieces[number]


def last_to_arrive(pieces: Pieces, owner: Player, spot: Spot, count: int) -> list[int]:
    """Return the ids of the `count` pieces of `owner` that came to `spot` last.

    Among pieces that have never moved, one in a higher slot counts as later.
    """
    there = [piece for piece in pieces if piece.owner is owner and piece.spot == spot]
    ids = [piece.id for piece in sorted(there, key=lambda piece: -piece.slot)]
    moved = [id for id in pieces._arrangement.latest if id in ids]
    return list(dict.fromkeys([*moved, *ids]))[:count]


# The compact form. Every slot of the board has a number, which we call a cell.

_CELLS: list[tuple[Spot, int]] = []
"""The spot and the slot of each cell."""


def _add_cells(spot: Spot, slots: int) -> range:
    first = len(_CELLS)
    _CELLS.extend((spot, slot) for slot in range(slots))
    return range(first, len(_CELLS))


_FLOOR_CELLS = {level: _add_cells(spot, FLOOR_SPACES) for level, spot in ON_FLOOR.items()}
_LIFT_CELLS = _add_cells(IN_LIFT, LIFT_SPACES)
_OTHER_CELLS = {
    IN_LIFT.area: [_LIFT_CELLS for _ in Player],
    DELIVERED.area: [_add_cells(DELIVERED, SUITCASES_EACH) for _ in Player],
    RETURNING.area: [_add_cells(RETURNING, SUITCASES_EACH) for _ in Player],
}
_EMPTY = 255
_OWNER_BY_ID = bytes(id // SUITCASES_EACH for id in range(256))  # A table for `translate`.


def _cells_of(spot: Spot, owner: Player) -> range:
    """Return the cells of a spot. Players share floors and the lift, but no other spot."""
    return _FLOOR_CELLS[spot.level] if spot.level else _OTHER_CELLS[spot.area][owner]


@cache  # Building 40 pieces anew would be most of the cost of a keyframe.
def _piece_in(cell: int, id: int) -> Piece:
    return Piece(id, Player(_OWNER_BY_ID[id]), *_CELLS[cell])


class Transfer(NamedTuple):
    """An event that moves a suitcase, with its spots given as cells."""

    owner: Player
    source: range
    target: range
    swapped_for: Player | None
    """In a swap, the colour of the suitcase that goes the other way."""


def transfers_of(log: Iterable[Event]) -> list[Transfer]:
    """Convert the events that move suitcases, and leave out the others."""
    transfers = []
    for event in log:
        if isinstance(event, SuitcaseMoved):
            source = _cells_of(event.source, event.owner)
            target = _cells_of(event.target, event.owner)
            transfers.append(Transfer(event.owner, source, target, None))
        elif isinstance(event, SuitcasesSwapped):
            floor = _FLOOR_CELLS[event.level]
            transfers.append(Transfer(event.put_back, _LIFT_CELLS, floor, event.take))
    return transfers


_KNOWN_TRANSFERS: dict[tuple[Move, int, Player], list[Transfer]] = {}


def _transfers_in(step: Step) -> Sequence[Transfer]:
    """Return the transfers of a step's move.

    Getting a move's events means playing it again, which would double the cost of loading a match.
    So we avoid that in the two common cases.
    """
    before, after = step.before.state, step.state
    if before.delivered != after.delivered:
        return transfers_of(events(before, step.move))
    # A swap within one colour is the only other move that moves suitcases and changes no floor.
    if before.floors == after.floors and type(step.move) is not Swap:
        return ()
    # Without a delivery, the transfer depends on these three alone. There are a few hundred keys.
    key = step.move, before.lift, before.to_move
    if (known := _KNOWN_TRANSFERS.get(key)) is None:
        known = _KNOWN_TRANSFERS[key] = transfers_of(events(before, step.move))
    return known


class Arrangement(NamedTuple):
    """Where every piece stands."""

    cells: bytes
    """The id of the piece in each cell, or `_EMPTY`."""
    latest: bytes
    """The ids of the pieces that have moved, starting with the one that moved last."""

    @staticmethod
    def first(state: State) -> "Arrangement":
        """Hand out ids to the suitcases of `state`, filling every spot from slot 0."""
        rows = [(spot, state.floors[level]) for level, spot in ON_FLOOR.items()]
        rows.append((IN_LIFT, state.cargo))
        for seat in state.rules.seats:
            rows.append((DELIVERED, (seat,) * state.delivered[seat]))
            rows.append((RETURNING, (seat,) * state.returning[seat]))
        cells = bytearray([_EMPTY]) * len(_CELLS)
        next_id = [seat * SUITCASES_EACH for seat in state.rules.seats]
        for spot, owners in rows:
            for slot, owner in enumerate(owners):
                cells[_cells_of(spot, owner)[slot]] = next_id[owner]
                next_id[owner] += 1
        return Arrangement(bytes(cells), b"")

    @staticmethod
    def of(pieces: Iterable[Piece], latest: Iterable[int]) -> "Arrangement":
        """Convert pieces back into the compact form."""
        cells = bytearray([_EMPTY]) * len(_CELLS)
        for piece in pieces:
            cells[_cells_of(piece.spot, piece.owner)[piece.slot]] = piece.id
        return Arrangement(bytes(cells), bytes(latest))

    def pieces(self) -> tuple[Piece, ...]:
        """Return every piece, in order of id."""
        count = len(self.cells) - self.cells.count(_EMPTY)
        return tuple([_piece_in(self.cells.index(id), id) for id in range(count)])

    def after(self, transfers: Iterable[Transfer], prefer: Collection[int] = ()) -> "Arrangement":
        """Move the pieces."""
        cells, latest = bytearray(self.cells), self.latest
        for owner, source_cells, target_cells, swapped_for in transfers:
            source = _pick(cells, source_cells, owner, prefer)
            latest = _put_first(cells[source], latest)
            if swapped_for is None:
                target = cells.index(_EMPTY, target_cells.start)
            else:
                target = _pick(cells, target_cells, swapped_for, prefer)
                latest = _put_first(cells[target], latest)
            cells[source], cells[target] = cells[target], cells[source]
        return Arrangement(bytes(cells), latest)


def _pick(cells: bytearray, among: range, owner: Player, prefer: Collection[int]) -> int:
    """Return the cell of the piece that leaves: the highest preferred one, or else the highest."""
    if prefer:
        for cell in reversed(among):
            if cells[cell] in prefer and _OWNER_BY_ID[cells[cell]] == owner:
                return cell
    return cells.translate(_OWNER_BY_ID).rindex(owner, among.start, among.stop)


def _put_first(id: int, ids: bytes) -> bytes:
    byte = id.to_bytes()
    return byte + ids.replace(byte, b"")


# Following the pieces through a match, whose players may have preferred some of them.


class Preference:
    """The ids that a player preferred in the move that led to `ply`.

    The preferences of a game form a chain from the latest to the earliest, which matches share.
    `None` is the empty chain.
    """

    __slots__ = ("earlier", "ids", "ply")

    def __init__(self, ply: int, ids: tuple[int, ...], earlier: "Preference | None") -> None:
        self.ply = ply
        self.ids = ids
        self.earlier = earlier


def preferences_until(chain: Preference | None, ply: int) -> Preference | None:
    """Return the chain as it was at `ply`."""
    while chain and chain.ply > ply:
        chain = chain.earlier
    return chain


def preferences_since(chain: Preference | None, ply: int) -> dict[int, tuple[int, ...]]:
    """Return the ids that were preferred after `ply`, by the ply that each move led to."""
    found = []
    while chain and chain.ply > ply:
        found.append((chain.ply, chain.ids))
        chain = chain.earlier
    return dict(reversed(found))


def with_preference(
    chain: Preference | None, step: Step, ids: Collection[int]
) -> Preference | None:
    """Add those of `ids` that change where the move of `step` leaves the pieces."""
    if not ids or not (transfers := _transfers_in(step)):
        return chain
    before = arrangement_at(step.before, chain)
    wanted = before.after(transfers, ids).cells
    if wanted == before.after(transfers).cells:
        return chain
    kept = sorted({id for id in ids if wanted.index(id) != before.cells.index(id)})
    # Dropping one id can make another needless, so we look at all of them again after each.
    while len(kept) > 1:
        shorter = ([other for other in kept if other != id] for id in kept)
        enough = next(
            (ids for ids in shorter if before.after(transfers, ids).cells == wanted), None
        )
        if enough is None:
            break
        kept = enough
    return Preference(step.ply, tuple(kept), chain)


def arrangement_at(step: Step, chain: Preference | None) -> Arrangement:
    """Return where the pieces stand at `step`, and cache that on each step that had to be followed.

    The cache is why reading the pieces after each move costs the same in a game of any length. Two
    matches can share steps and differ in their preferences, so each entry says which chain it is
    for.
    """
    unknown = []
    while True:
        while chain and chain.ply > step.ply:
            chain = chain.earlier
        entry: tuple[Preference | None, Arrangement] | None = step.cached_pieces
        if entry is not None and entry[0] is chain:
            break
        if step.ply == 0:
            step.cached_pieces = entry = None, Arrangement.first(step.state)
            break
        unknown.append((step, chain))
        step = step.before
    for step, chain in reversed(unknown):
        if chain and chain.ply == step.ply:
            entry = chain, entry[1].after(_transfers_in(step), chain.ids)
        elif transfers := _transfers_in(step):
            entry = chain, entry[1].after(transfers)
        step.cached_pieces = entry
    return entry[1]


def pieces_at(step: Step, chain: Preference | None) -> Pieces:
    """Return the pieces at `step`."""
    return _as_pieces(step.state, arrangement_at(step, chain))
