"""The sky and the building, with its levels and its lift."""

from functools import cache, lru_cache

from kofferlift import FLOOR_SPACES, LIFT_SPACES, RECEPTION, TOP_FLOOR
from kofferlift.frontend._board import icons
from kofferlift.frontend._board import palette as paint
from kofferlift.frontend._board.clicks import Target
from kofferlift.frontend._board.lettering import fitted, number
from kofferlift.frontend._board.markup import at, circle, line, path, rect, tag

WIDTH, HEIGHT = 480, 640
PITCH, STOREY = 40, 48
"""The room for a suitcase. In a picture 360 px wide, that is 30 by 36 px."""
STANDING = 30.5
"""From the top of a level to the centre of a suitcase."""

_LEFT, _ROOMS, _SHAFT, _RIGHT = 7, 41, 207, 333
_ROOF = 88
_STREET = _ROOF + (TOP_FLOOR + 1) * STOREY
_SLAB = 4
_CLEAR = STOREY - _SLAB
_CABIN = _RIGHT - _SHAFT
_MIDDLE_OF_SHAFT = (_SHAFT + _RIGHT) / 2
_STARS = ((22, 24), (58, 12), (176, 16), (212, 32), (312, 16), (346, 26), (464, 20), (458, 66))
_WINDOWS = ((352, 484), (378, 436), (392, 466), (378, 540), (438, 416), (449, 446), (442, 556))
_HOTEL = (
    "M-46-8V8m0-8h12m0-8V8M-19-8c-10 0-10 16 0 16s10-16 0-16zM-5-8H8m-6.5 0V8"
    "M27-8H16V8H27M16 0h9M36-8V8H46"
)


def _top(level: int) -> int:
    return _ROOF + (TOP_FLOOR - level) * STOREY


def on_floor(level: int, slot: int) -> tuple[float, float]:
    """The centre of a suitcase on a floor."""
    return _ROOMS + 2 + (slot + 0.5) * PITCH, _top(level) + STANDING


def in_lift(level: int, slot: int) -> tuple[float, float]:
    """The centre of a suitcase in the lift."""
    return _MIDDLE_OF_SHAFT + (slot - 1) * PITCH, _top(level) + STANDING


@cache
def backdrop() -> str:
    """All that never changes: the sky, the street, the walls and the roof."""
    skyline = f"M{_RIGHT} {_STREET}V470h38v-46h34v84h26V404h30v60H{WIDTH}V{_STREET}z"
    return tag(
        "g",
        rect(0, 0, WIDTH, HEIGHT, paint.SKY, rx=16),
        *(circle(x, y, 1.3, paint.TRAY) for x, y in _STARS),
        path(skyline, paint.SKYLINE),
        *(rect(x, y, 6, 8, paint.BRASS, rx=1) for x, y in _WINDOWS),
        path(f"M0 {_STREET}H{WIDTH}v8q0 16-16 16H16q-16 0-16-16z", paint.STREET),
        _roof(),
        rect(_LEFT - 1, _ROOF, _RIGHT - _LEFT + 4, _STREET - _ROOF, paint.BRICK),
        rect(_SHAFT, _ROOF, _CABIN, _STREET - _ROOF, paint.SHAFT),
        line(f"M{_MIDDLE_OF_SHAFT - 3:g} {_ROOF}V{_STREET}m6 0V{_ROOF}", paint.STEEL, 1.2),
        rect(_LEFT - 4, _ROOF - 7, _RIGHT - _LEFT + 10, 7, paint.SAND, rx=2),
        rect(_LEFT - 4, _STREET, _RIGHT - _LEFT + 10, 6, paint.SAND, rx=2),
    )


def _roof() -> str:
    eaves = _ROOF - 6
    sign = at(
        (_LEFT + _SHAFT) / 2 + 2,
        eaves - 23,
        rect(-62, -16, 124, 32, paint.INK, rx=7, stroke=paint.GOLD, stroke_width=2),
        line(_HOTEL, paint.GOLD, 3),
        *(at(x, -30, path(icons.STAR, paint.GOLD), scale=0.6) for x in (-18, 0, 18)),
    )
    winch = at(
        _MIDDLE_OF_SHAFT,
        eaves,
        line("M0-52v-20", paint.SAND, 2),
        path("M1-72 21-66 1-60z", paint.BRICK),
        path("M-50 0v-12c0-28 24-42 50-42s50 14 50 42v12z", paint.COPPER),
        circle(0, -23, 16, paint.INK, stroke=paint.GOLD, stroke_width=2),
        line("M-15-23h30M0-38v30M-10.5-33.5l21 21M10.5-33.5l-21 21", paint.BRASS, 1.5),
        circle(0, -23, 4, paint.GOLD),
    )
    return path(f"M{_LEFT} {eaves}l14-36H{_SHAFT - 10}l14 36z", paint.COPPER) + sign + winch


@lru_cache(maxsize=512)
def floor(level: int, target: Target, bonus: bool, sign: str) -> str:
    """One of the ten floors, with a niche for each space. `sign` stands in its shaft."""
    niche, wall = (paint.HONEY, paint.PALE_GOLD) if bonus else (paint.LINEN, paint.CREAM)
    doors = "".join(
        f"M{on_floor(level, slot)[0] - 14:g} {_CLEAR}V19a14 13 0 0 1 28 0V{_CLEAR}z"
        for slot in range(FLOOR_SPACES)
    )
    middle = (_LEFT + _ROOMS) / 2
    star = path(icons.STAR, paint.GOLD, stroke=paint.GOLD, stroke_width=4)
    return _level(
        level,
        target,
        wall,
        path(doors, niche),
        at(middle, 23, star, scale=1.4) if bonus else "",
        number(str(level), middle, 23.5, paint.INK if bonus else paint.CREAM, scale=0.85),
        at(_MIDDLE_OF_SHAFT, STOREY / 2, sign) if sign else "",
        bonus=bonus,
    )


@lru_cache(maxsize=64)
def reception(label: str, target: Target, express: str) -> str:
    """Level 0: the door, and the desk with its bell. `express` is that ride's label, if any."""
    middle = (_ROOMS + _SHAFT) / 2 - 1
    return _level(
        RECEPTION,
        target,
        paint.CREAM,
        path(f"M{_LEFT + 5} {STOREY}V20a12 12 0 0 1 24 0V{STOREY}z", paint.PALE_GOLD),
        line(f"M{_LEFT + 17} 9v38M{_LEFT + 6} 21h22", paint.WOOD, 1.5),
        rect(middle - 66, 21, 132, 23, paint.WOOD),
        rect(middle - 71, 18, 142, 4, paint.BRASS, rx=2),
        path(f"M{middle + 42:g} 18a7 7 0 0 1 6-7V8h2v3a7 7 0 0 1 6 7z", paint.BRASS),
        fitted(label, middle, 33, 126, paint.CREAM, sizes=[(14, 1), (12, 1), (10, 1)]),
        _way_down(express, highlighted=bool(target.highlighted)),
    )


def _way_down(express: str, *, highlighted: bool) -> str:
    middle = STOREY / 2
    if not express:
        return at(_MIDDLE_OF_SHAFT, middle, icons.GO_DOWN) if highlighted else ""
    sizes = [(14, 1), (12, 1), (12, 2), (10, 2)]
    return (
        rect(_SHAFT + 6, 7, _CABIN - 12, STOREY - 14, paint.CREAM, rx=5)
        + at(_SHAFT + 16, middle, icons.EXPRESS)
        + fitted(express, _MIDDLE_OF_SHAFT + 8, middle, _CABIN - 34, paint.INK, sizes=sizes)
    )


def _level(level: int, target: Target, wall: str, *furniture: str, bonus: bool = False) -> str:
    """A row of the building, all of which takes a click: its number, its rooms and the shaft."""
    box = _LEFT, 0, _RIGHT - _LEFT, STOREY
    return at(
        0,
        _top(level),
        icons.reach(*box),
        rect(_ROOMS, _CLEAR, _SHAFT - _ROOMS - 2, _SLAB, paint.WOOD),
        rect(_ROOMS, 0, _SHAFT - _ROOMS - 2, _CLEAR, wall),
        line(f"M{_SHAFT + 4} {STOREY - 2}H{_RIGHT - 4}", paint.STEEL, 1),
        *furniture,
        icons.ring(_LEFT - 3, 0, _RIGHT - _LEFT + 6, STOREY, 6) if target.highlighted else "",
        data_part="level",
        data_level=level,
        data_bonus="" if bonus else None,
        **target.attributes(),
    )


@lru_cache(maxsize=128)
def trail(source: int, target: int) -> str:
    """The lift's last ride: its outline where it stood, and its way from there."""
    top, bottom = _top(max(source, target)) + STOREY, _top(min(source, target))
    way = 5 if target < source else -5
    chevrons = "".join(
        f"M{_MIDDLE_OF_SHAFT + side - 6:g} {_top(level) + (STOREY - way) / 2:g}l6 {way} 6 {-way}"
        for level in range(source, target, -1 if target < source else 1)
        for side in (-38, 38)
    )
    dashed = {"stroke": paint.TRACE, "stroke_width": 1.8, "stroke_dasharray": "5 5"}
    return tag(
        "g",
        rect(_SHAFT + 9, top - 8, _CABIN - 18, bottom - top + 16, paint.TRACE, fill_opacity=0.16),
        line(chevrons, paint.TRACE, 2),
        rect(_SHAFT + 9, _top(source) + 8, _CABIN - 18, STOREY - 16, "none", rx=5, **dashed),
        data_part="trail",
        data_level=source,
    )


@lru_cache(maxsize=128)
def lift(level: int, target: Target) -> str:
    """The cabin. Its cargo is drawn apart from it, so that a suitcase can move in and out."""
    spaces = (
        rect(in_lift(level, slot)[0] - _SHAFT - 14, 19, 28, 23, paint.PALE_GOLD, rx=4)
        for slot in range(LIFT_SPACES)
    )
    return at(
        _SHAFT,
        _top(level),
        icons.reach(0, 0, _CABIN, STOREY),
        path(f"M{_CABIN / 2 - 14:g} 1l7-7h14l7 7z", paint.BRASS, pointer_events="none"),
        rect(1, 1.5, _CABIN - 2, _CLEAR, paint.CREAM, rx=5, stroke=paint.GOLD, stroke_width=3),
        rect(1, 1, _CABIN - 2, 5, paint.GOLD),
        rect(-1, _CLEAR - 1, _CABIN + 2, 5, paint.BRASS, rx=2),
        *spaces,
        icons.ring(-3, 0, _CABIN + 6, STOREY, 6) if target.highlighted else "",
        data_part="lift",
        data_level=level,
        **target.attributes(),
    )
