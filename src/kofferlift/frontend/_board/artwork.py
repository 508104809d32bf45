"""The palette, and the small drawings that the hotel and the panel are made of.

The picture brings its own sky, so it needs no light and dark variants. Each drawing is centred on
its origin.

A shape with the attribute `data-cue` or `data-ring` belongs to the present position alone, like an
arrow that offers a ride. `board.js` hides those shapes while it animates the next moves.
"""

from typing import NamedTuple

from kofferlift import Face, Player
from kofferlift.frontend._board.markup import at, circle, line, path, rect, tag


class Paint(NamedTuple):
    """A fill colour, and its opacity unless it is opaque."""

    fill: str
    opacity: float | None = None


SKY = "#22345a"
SKYLINE = "#2b4069"
STREET = "#17233f"
CARD = "#415a8e"
TRAY = "#b9c6e0"
MIST = "#8294bc"
DUSK = "#55668c"
INK = "#1d2233"
WHITE = "#ffffff"
CREAM = "#fff7e6"
LINEN = "#f5e9d1"
SAND = "#ecdcbc"
STONE = "#bba77c"
BRICK = "#a8503f"
WOOD = "#6f3a30"
COPPER = "#4f9d94"
SHAFT = "#33303f"
STEEL = "#5c5870"
GOLD = "#f3c14f"
HONEY = "#f9d47a"
PALE_GOLD = "#ffe7a6"
BRASS = "#b9852b"
MINT = "#8fe0b0"

ACCENT = "#d61fa6"
"""The colour that is reserved for what can be clicked."""
BLUSH = "#fbc4ea"
TRACE = "#4fe0ee"
"""The colour that is reserved for what has just moved."""

SEAT_COLOURS = {
    Player.BLUE: "#3579de",
    Player.RED: "#dc3f36",
    Player.YELLOW: "#fbcf33",
    Player.GREEN: "#3cb371",
}

# Shapes tell the seats apart without colour. Initials would not do, because yellow and green have
# the same one in German.
_EMBLEMS = {
    Player.BLUE: "M-5.5 0a5.5 5.5 0 1 0 11 0a5.5 5.5 0 1 0-11 0z",
    Player.RED: "M0-6.2 6.6 5.2H-6.6z",
    Player.YELLOW: "M-5-5H5V5H-5z",
    Player.GREEN: "M-2.2-6.4h4.4v4.2h4.2v4.4H2.2v4.2h-4.4V2.2h-4.2v-4.4h4.2z",
}
_PIPS = {
    Face.ONE: [(0, 0)],
    Face.TWO: [(-1, 1), (1, -1)],
    Face.THREE: [(-1, 1), (0, 0), (1, -1)],
    Face.FOUR: [(-1, -1), (-1, 1), (1, -1), (1, 1)],
    Face.FIVE: [(-1, -1), (-1, 1), (0, 0), (1, -1), (1, 1)],
}
_HANDLE = "M-5-11v-3q0-2 2-2h6q2 0 2 2v3"
_RING_WIDTH = 4.5

STAR = "M0-10 2.9-3.9 9.5-3.1 4.7 1.5 5.9 8.1 0 4.9-5.9 8.1-4.7 1.5-9.5-3.1-2.9-3.9z"
CROWN = path("M-11 6-13-7-6-1 0-10 6-1 13-7 11 6z", GOLD, stroke=INK, stroke_width=1.5)
SPARKLE = path(
    "M0-7.5Q1.5-1.5 7.5 0 1.5 1.5 0 7.5-1.5 1.5-7.5 0-1.5-1.5 0-7.5z",
    TRACE,
    stroke=INK,
    stroke_width=1.1,
)
TICK = at(0, -19, circle(0, 0, 7, WHITE), line("M-3.5 0-1 2.8 3.5-2.8", INK, 2))
EXPRESS = line("M-4.5-6 0-1.5 4.5-6M-4.5 1 0 5.5 4.5 1", INK, 2.4)
SKIP = path("M-5-5.5 3 0-5 5.5zM4.5-5.5v11", INK, stroke=INK, stroke_width=2)

_SIGN = circle(0, 0, 12.5, ACCENT, stroke=WHITE, stroke_width=1.2)
GO_UP = _SIGN + line("M0 6V-6M-5.5 0 0-6 5.5 0", WHITE, 2.6)
GO_DOWN = _SIGN + line("M0-6V6M-5.5 0 0 6 5.5 0", WHITE, 2.6)
PUT_HERE = _SIGN + line("M0-6V6M-6 0H6", WHITE, 2.6)


def emblem(owner: Player) -> str:
    """Draw the shape that stands for a seat."""
    return path(_EMBLEMS[owner], WHITE, stroke=INK, stroke_width=1.1)


def suitcase(colour: Paint, sticker: str = "") -> str:
    """Draw a suitcase, 29 by 23 without its handle, that stands out on dark and on light."""
    outline = {"rx": 4, "stroke": INK, "stroke_width": 1.3}
    return (
        line(_HANDLE, INK, 3.6)
        + line(_HANDLE, HONEY, 1.4)
        + rect(-14.5, -11.5, 29, 23, colour.fill, fill_opacity=colour.opacity, **outline)
        + line("M-10-10.4v20.8M10-10.4v20.8", INK, 2, stroke_opacity=0.25, stroke_linecap="butt")
        + sticker
    )


def missing_suitcase(colour: str) -> str:
    """Draw the outline of a suitcase, to show an empty place."""
    return line(_HANDLE, colour, 1.8) + rect(
        -14, -11, 28, 22, "none", rx=4, stroke=colour, stroke_width=1.8
    )


def die(face: Face | None, *, lit: bool = True) -> str:
    """Draw a die, 56 by 56. Without a face, it shows a question mark."""
    top, edge = (WHITE, TRAY) if lit else (DUSK, CARD)
    if face is None:
        marks = line("M-8-8c0-11 17-11 17-1 0 7-9 6-9 14", INK, 5) + circle(0, 15, 3.2, INK)
    elif face is Face.SUITCASE:
        marks = at(0, 3, suitcase(Paint(WOOD)), scale=1.3)
    else:
        marks = "".join(circle(14 * x, 14 * y, 5.2, INK) for x, y in _PIPS[face])
    return rect(-28, -24, 56, 56, edge, rx=12) + rect(-28, -28, 56, 56, top, rx=12) + marks


def tip(x: float, y: float) -> str:
    """Draw a tip as a chip."""
    rim = circle(x, y, 5.8, "none", stroke=INK, stroke_dasharray="1.4 3.15", stroke_linecap="butt")
    return circle(x, y, 8.8, MINT, stroke=INK, stroke_width=1.2) + rim


def hit_area(x: float, y: float, width: float, height: float) -> str:
    """Return an invisible box that takes clicks, because a finger needs more than what is drawn."""
    return rect(x, y, width, height, "none", pointer_events="all")


def ring(x: float, y: float, width: float, height: float, radius: float) -> str:
    """Draw the ring of a highlighted part. Its white edge sets it off from any background.

    The ring stays inside the box, so that the rings of neighbours cannot overlap.
    """
    inset = _RING_WIDTH / 2 + 0.25
    box = x + inset, y + inset, width - 2 * inset, height - 2 * inset
    return tag(
        "g",
        rect(*box, "none", rx=radius, stroke=WHITE, stroke_width=_RING_WIDTH),
        rect(*box, "none", rx=radius, stroke=ACCENT, stroke_width=_RING_WIDTH - 1.7),
        pointer_events="none",
        data_ring="",
    )
