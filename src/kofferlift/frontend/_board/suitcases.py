"""The suitcases, wherever they stand. They are most of the picture, so each is three look-ups."""

from collections.abc import Iterator, Mapping
from functools import lru_cache

from kofferlift import Player
from kofferlift._core.events import Area
from kofferlift.frontend._board import hotel, icons, panel
from kofferlift.frontend._board.clicks import Clicks, Target
from kofferlift.frontend._board.colours import Paint
from kofferlift.frontend._board.markup import at, element, matrix, rect, written
from kofferlift.frontend._board.palette import ACCENT, BLUSH
from kofferlift.frontend._board.scene import Traces
from kofferlift.frontend._pieces import Pieces, last_to_arrive

_ROOM = -hotel.PITCH / 2, -hotel.STANDING, hotel.PITCH, hotel.STOREY


def suitcases(
    pieces: Pieces, paints: Mapping[Player, Paint], clicks: Clicks, traces: Traces
) -> Iterator[str]:
    moved = {
        id
        for (owner, spot), count in traces.arrived.items()
        for id in last_to_arrive(pieces, owner, spot, count)
    }
    last_slots: dict[tuple[Player, Area], int] = {}
    for piece in pieces:
        if piece.spot.level is None:
            row = piece.owner, piece.spot.area
            last_slots[row] = max(piece.slot, last_slots.get(row, 0))
    buttons = []
    for piece in pieces:
        owner, area, level, slot = piece.owner, piece.spot.area, piece.spot.level, piece.slot
        if level is not None:
            place = _in_the_hotel(area, level, slot)
        elif area is Area.LIFT:
            place = _in_the_hotel(area, pieces.state.lift, slot)
        else:
            place = _on_a_card(owner, area, slot, last_slots[owner, area])
        target = clicks.suitcase(piece)
        meaning, body = _look(owner, paints[owner], target, piece.id in moved)
        drawn = element("g", _identity(piece.id, owner) + place + meaning, body)
        if target.highlighted:
            buttons.append((area, slot, drawn))
        else:
            yield drawn
    yield from (drawn for _, _, drawn in sorted(buttons))  # So that Tab goes from left to right.


@lru_cache(maxsize=64)
def _identity(id: int, owner: Player) -> str:
    return written(data_part="suitcase", data_piece=id, data_owner=owner)


@lru_cache(maxsize=128)
def _in_the_hotel(area: Area, level: int, slot: int) -> str:
    on_floor = area is Area.FLOOR
    return written(
        transform=matrix(*(hotel.on_floor if on_floor else hotel.in_lift)(level, slot)),
        data_area=area,
        data_level=level if on_floor else None,
        data_slot=slot,
    )


@lru_cache(maxsize=512)
def _on_a_card(owner: Player, area: Area, slot: int, last_slot: int) -> str:
    transform = matrix(*panel.on_card(owner, area, slot, last_slot), panel.SMALL)
    return written(transform=transform, data_area=area, data_slot=slot)


@lru_cache(maxsize=1024)
def _look(owner: Player, colour: Paint, target: Target, moved: bool) -> tuple[str, str]:
    """The attributes that say what a click means, and the drawing."""
    drawing = _drawing(owner, colour, bool(target.highlighted), target.selected, moved)
    return written(data_moved="" if moved else None, **target.attributes()), drawing


@lru_cache(maxsize=256)
def _drawing(owner: Player, colour: Paint, ringed: bool, selected: bool, moved: bool) -> str:
    x, y, width, height = _ROOM
    case = icons.suitcase(colour, icons.emblem(owner))
    behind = rect(x + 2, y + 2, width - 4, height - 4, ACCENT if selected else BLUSH, rx=6)
    return (
        icons.reach(*_ROOM)
        + (behind if ringed or selected else "")
        + (icons.ring(*_ROOM, 6) if ringed else "")
        + (at(0, -2, case, icons.TICK) if selected else case)
        + (at(12, -13, icons.SPARKLE) if moved else "")
    )
