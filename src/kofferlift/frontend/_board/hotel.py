"""The sky and the building, with its levels and its lift."""

from functools import cache, lru_cache

from kofferlift import FLOOR_SPACES, LIFT_SPACES, RECEPTION, TOP_FLOOR
from kofferlift.frontend._board import artwork as art
from kofferlift.frontend._board.clicks import Target
from kofferlift.frontend._board.markup import (
    at,
    circle,
    fitted,
    line,
    matrix,
    number,
    path,
    rect,
    tag,
)

WIDTH, HEIGHT = 480, 640
SUITCASE_PITCH, STOREY = 40, 48
"""The width and height of a suitcase's place. In a picture 360 px wide, that is 30 by 36 px."""
SUITCASE_Y = 30.5
"""The distance from the top of a level to the centre of a suitcase."""

# These are the x coordinates of the building's left edge, its rooms, its shaft and its right edge.
_LEFT, _ROOMS, _SHAFT, _RIGHT = 7, 41, 207, 333
_ROOF = 88
_STREET = _ROOF + (TOP_FLOOR + 1) * STOREY
_SLAB_HEIGHT = 4
_ROOM_HEIGHT = STOREY - _SLAB_HEIGHT
_CABIN_WIDTH = _RIGHT - _SHAFT
_MIDDLE_OF_SHAFT = (_SHAFT + _RIGHT) / 2
_STARS = ((22, 24), (58, 12), (176, 16), (212, 32), (312, 16), (346, 26), (464, 20), (458, 66))
_WINDOWS = ((352, 484), (378, 436), (392, 466), (378, 540), (438, 416), (449, 446), (442, 556))
_HOTEL_LETTERS = (
    "M-46-8V8m0-8h12m0-8V8M-19-8c-10 0-10 16 0 16s10-16 0-16zM-5-8H8m-6.5 0V8"
    "M27-8H16V8H27M16 0h9M36-8V8H46"
)


def _top(level: int) -> int:
    return _ROOF + (TOP_FLOOR - level) * STOREY


def on_floor(level: int, slot: int) -> tuple[float, float]:
    """Return the centre of a suitcase on a floor."""
    return _ROOMS + 2 + (slot + 0.5) * SUITCASE_PITCH, _top(level) + SUITCASE_Y


def in_lift(level: int, slot: int) -> tuple[float, float]:
    """Return the centre of a suitcase in the lift."""
    return _MIDDLE_OF_SHAFT + (slot - 1) * SUITCASE_PITCH, _top(level) + SUITCASE_Y


@cache
def backdrop() -> str:
    """Draw all that never changes: the sky, the street, the walls and the roof."""
    skyline = f"M{_RIGHT} {_STREET}V470h38v-46h34v84h26V404h30v60H{WIDTH}V{_STREET}z"
    return tag(
        "g",
        rect(0, 0, WIDTH, HEIGHT, art.SKY, rx=16),
        *(circle(x, y, 1.3, art.TRAY) for x, y in _STARS),
        path(skyline, art.SKYLINE),
        *(rect(x, y, 6, 8, art.BRASS, rx=1) for x, y in _WINDOWS),
        path(f"M0 {_STREET}H{WIDTH}v8q0 16-16 16H16q-16 0-16-16z", art.STREET),
        _roof(),
        rect(_LEFT - 1, _ROOF, _RIGHT - _LEFT + 4, _STREET - _ROOF, art.BRICK),
        rect(_SHAFT, _ROOF, _CABIN_WIDTH, _STREET - _ROOF, art.SHAFT),
        line(f"M{_MIDDLE_OF_SHAFT - 3:g} {_ROOF}V{_STREET}m6 0V{_ROOF}", art.STEEL, 1.2),
        rect(_LEFT - 4, _ROOF - 7, _RIGHT - _LEFT + 10, 7, art.SAND, rx=2),
        rect(_LEFT - 4, _STREET, _RIGHT - _LEFT + 10, 6, art.SAND, rx=2),
    )


def _roof() -> str:
    eaves = _ROOF - 6
    sign = at(
        (_LEFT + _SHAFT) / 2 + 2,
        eaves - 23,
        rect(-62, -16, 124, 32, art.INK, rx=7, stroke=art.GOLD, stroke_width=2),
        line(_HOTEL_LETTERS, art.GOLD, 3),
        *(at(x, -30, path(art.STAR, art.GOLD), scale=0.6) for x in (-18, 0, 18)),
    )
    winch = at(
        _MIDDLE_OF_SHAFT,
        eaves,
        line("M0-52v-20", art.SAND, 2),
        path("M1-72 21-66 1-60z", art.BRICK),
        path("M-50 0v-12c0-28 24-42 50-42s50 14 50 42v12z", art.COPPER),
        circle(0, -23, 16, art.INK, stroke=art.GOLD, stroke_width=2),
        line("M-15-23h30M0-38v30M-10.5-33.5l21 21M10.5-33.5l-21 21", art.BRASS, 1.5),
        circle(0, -23, 4, art.GOLD),
    )
    return path(f"M{_LEFT} {eaves}l14-36H{_SHAFT - 10}l14 36z", art.COPPER) + sign + winch


@lru_cache(maxsize=512)
def floor(level: int, target: Target, bonus: bool, sign: str) -> str:
    """Draw a floor, with a niche for each suitcase. `sign` is a drawing to put in its shaft."""
    niche, wall = (art.HONEY, art.PALE_GOLD) if bonus else (art.LINEN, art.CREAM)
    doors = "".join(
        f"M{on_floor(level, slot)[0] - 14:g} {_ROOM_HEIGHT}V19a14 13 0 0 1 28 0V{_ROOM_HEIGHT}z"
        for slot in range(FLOOR_SPACES)
    )
    middle = (_LEFT + _ROOMS) / 2
    star = path(art.STAR, art.GOLD, stroke=art.GOLD, stroke_width=4)
    return _level(
        level,
        target,
        wall,
        path(doors, niche),
        at(middle, 23, star, scale=1.4) if bonus else "",
        number(str(level), middle, 23.5, art.INK if bonus else art.CREAM, scale=0.85),
        at(_MIDDLE_OF_SHAFT, STOREY / 2, sign, data_cue="") if sign else "",
        bonus=bonus,
    )


@lru_cache(maxsize=64)
def reception(label: str, target: Target, express: str) -> str:
    """Draw level 0. `express` is the label of the express ride, or empty if none is on offer."""
    middle = (_ROOMS + _SHAFT) / 2 - 1
    return _level(
        RECEPTION,
        target,
        art.CREAM,
        path(f"M{_LEFT + 5} {STOREY}V20a12 12 0 0 1 24 0V{STOREY}z", art.PALE_GOLD),
        line(f"M{_LEFT + 17} 9v38M{_LEFT + 6} 21h22", art.WOOD, 1.5),
        rect(middle - 66, 21, 132, 23, art.WOOD),
        rect(middle - 71, 18, 142, 4, art.BRASS, rx=2),
        path(f"M{middle + 42:g} 18a7 7 0 0 1 6-7V8h2v3a7 7 0 0 1 6 7z", art.BRASS),
        fitted(label, middle, 33, 126, art.CREAM, sizes=[(14, 1), (12, 1), (10, 1)]),
        _sign_at_reception(express, highlighted=bool(target.highlighted)),
    )


def _sign_at_reception(express: str, *, highlighted: bool) -> str:
    middle = STOREY / 2
    if not express:
        return at(_MIDDLE_OF_SHAFT, middle, art.GO_DOWN, data_cue="") if highlighted else ""
    sizes = [(14, 1), (12, 1), (12, 2), (10, 2)]
    return tag(
        "g",
        rect(_SHAFT + 6, 7, _CABIN_WIDTH - 12, STOREY - 14, art.CREAM, rx=5),
        at(_SHAFT + 16, middle, art.EXPRESS),
        fitted(express, _MIDDLE_OF_SHAFT + 8, middle, _CABIN_WIDTH - 34, art.INK, sizes=sizes),
        data_cue="",
    )


def _level(level: int, target: Target, wall: str, *furniture: str, bonus: bool = False) -> str:
    """Draw a row of the building. The whole row takes clicks, its number and shaft included."""
    box = _LEFT, 0, _RIGHT - _LEFT, STOREY
    return at(
        0,
        _top(level),
        art.hit_area(*box),
        rect(_ROOMS, _ROOM_HEIGHT, _SHAFT - _ROOMS - 2, _SLAB_HEIGHT, art.WOOD),
        rect(_ROOMS, 0, _SHAFT - _ROOMS - 2, _ROOM_HEIGHT, wall),
        line(f"M{_SHAFT + 4} {STOREY - 2}H{_RIGHT - 4}", art.STEEL, 1),
        *furniture,
        art.ring(_LEFT - 3, 0, _RIGHT - _LEFT + 6, STOREY, 6) if target.highlighted else "",
        data_part="level",
        data_level=level,
        data_bonus="" if bonus else None,
        **target.attributes(),
    )


@lru_cache(maxsize=128)
def trail(source: int, target: int) -> str:
    """Draw the lift's last ride, as an outline where it stood and arrows along its way."""
    top, bottom = _top(max(source, target)) + STOREY, _top(min(source, target))
    way = 5 if target < source else -5
    chevrons = "".join(
        f"M{_MIDDLE_OF_SHAFT + side - 6:g} {_top(level) + (STOREY - way) / 2:g}l6 {way} 6 {-way}"
        for level in range(source, target, -1 if target < source else 1)
        for side in (-38, 38)
    )
    dashed = {"stroke": art.TRACE, "stroke_width": 1.8, "stroke_dasharray": "5 5"}
    return tag(
        "g",
        rect(
            _SHAFT + 9, top - 8, _CABIN_WIDTH - 18, bottom - top + 16, art.TRACE, fill_opacity=0.16
        ),
        line(chevrons, art.TRACE, 2),
        rect(_SHAFT + 9, _top(source) + 8, _CABIN_WIDTH - 18, STOREY - 16, "none", rx=5, **dashed),
        data_part="trail",
        data_level=source,
    )


@cache
def lift_transform(level: int) -> str:
    """Return the `transform` of the lift at that level."""
    return matrix(_SHAFT, _top(level))


@lru_cache(maxsize=128)
def lift(level: int, target: Target) -> str:
    """Draw the empty lift. Its cargo is drawn separately, so that suitcases can move in and out."""
    spaces = (
        rect(in_lift(level, slot)[0] - _SHAFT - 14, 19, 28, 23, art.PALE_GOLD, rx=4)
        for slot in range(LIFT_SPACES)
    )
    return at(
        _SHAFT,
        _top(level),
        art.hit_area(0, 0, _CABIN_WIDTH, STOREY),
        path(f"M{_CABIN_WIDTH / 2 - 14:g} 1l7-7h14l7 7z", art.BRASS, pointer_events="none"),
        rect(
            1, 1.5, _CABIN_WIDTH - 2, _ROOM_HEIGHT, art.CREAM, rx=5, stroke=art.GOLD, stroke_width=3
        ),
        rect(1, 1, _CABIN_WIDTH - 2, 5, art.GOLD),
        rect(-1, _ROOM_HEIGHT - 1, _CABIN_WIDTH + 2, 5, art.BRASS, rx=2),
        *spaces,
        art.ring(-3, 0, _CABIN_WIDTH + 6, STOREY, 6) if target.highlighted else "",
        data_part="lift",
        data_level=level,
        **target.attributes(),
    )
