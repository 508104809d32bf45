"""Reading a caller's CSS colours, and rewriting them as `#rrggbb` with an opacity.

That is the only form that every renderer reads. pygame, for example, knows just ten colour names.
"""

import colorsys
import re
import warnings
from collections.abc import Callable
from functools import lru_cache, partial
from math import copysign, cos, radians, sin, tau
from typing import TypeAlias

from kofferlift import KofferliftError, Player
from kofferlift._support.errors import fault
from kofferlift._support.text import quote
from kofferlift.frontend._board.artwork import SEAT_COLOURS, Paint
from kofferlift.frontend._words import BySeat, by_seat

_NAMED_COLOURS = """
aliceblue:f0f8ff antiquewhite:faebd7 aqua:00ffff aquamarine:7fffd4 azure:f0ffff beige:f5f5dc
bisque:ffe4c4 black:000000 blanchedalmond:ffebcd blue:0000ff blueviolet:8a2be2 brown:a52a2a
burlywood:deb887 cadetblue:5f9ea0 chartreuse:7fff00 chocolate:d2691e coral:ff7f50
cornflowerblue:6495ed cornsilk:fff8dc crimson:dc143c cyan:00ffff darkblue:00008b darkcyan:008b8b
darkgoldenrod:b8860b darkgray:a9a9a9 darkgreen:006400 darkgrey:a9a9a9 darkkhaki:bdb76b
darkmagenta:8b008b darkolivegreen:556b2f darkorange:ff8c00 darkorchid:9932cc darkred:8b0000
darksalmon:e9967a darkseagreen:8fbc8f darkslateblue:483d8b darkslategray:2f4f4f darkslategrey:2f4f4f
darkturquoise:00ced1 darkviolet:9400d3 deeppink:ff1493 deepskyblue:00bfff dimgray:696969
dimgrey:696969 dodgerblue:1e90ff firebrick:b22222 floralwhite:fffaf0 forestgreen:228b22
fuchsia:ff00ff gainsboro:dcdcdc ghostwhite:f8f8ff gold:ffd700 goldenrod:daa520 gray:808080
green:008000 greenyellow:adff2f grey:808080 honeydew:f0fff0 hotpink:ff69b4 indianred:cd5c5c
indigo:4b0082 ivory:fffff0 khaki:f0e68c lavender:e6e6fa lavenderblush:fff0f5 lawngreen:7cfc00
lemonchiffon:fffacd lightblue:add8e6 lightcoral:f08080 lightcyan:e0ffff lightgoldenrodyellow:fafad2
lightgray:d3d3d3 lightgreen:90ee90 lightgrey:d3d3d3 lightpink:ffb6c1 lightsalmon:ffa07a
lightseagreen:20b2aa lightskyblue:87cefa lightslategray:778899 lightslategrey:778899
lightsteelblue:b0c4de lightyellow:ffffe0 lime:00ff00 limegreen:32cd32 linen:faf0e6 magenta:ff00ff
maroon:800000 mediumaquamarine:66cdaa mediumblue:0000cd mediumorchid:ba55d3 mediumpurple:9370db
mediumseagreen:3cb371 mediumslateblue:7b68ee mediumspringgreen:00fa9a mediumturquoise:48d1cc
mediumvioletred:c71585 midnightblue:191970 mintcream:f5fffa mistyrose:ffe4e1 moccasin:ffe4b5
navajowhite:ffdead navy:000080 oldlace:fdf5e6 olive:808000 olivedrab:6b8e23 orange:ffa500
orangered:ff4500 orchid:da70d6 palegoldenrod:eee8aa palegreen:98fb98 paleturquoise:afeeee
palevioletred:db7093 papayawhip:ffefd5 peachpuff:ffdab9 peru:cd853f pink:ffc0cb plum:dda0dd
powderblue:b0e0e6 purple:800080 rebeccapurple:663399 red:ff0000 rosybrown:bc8f8f royalblue:4169e1
saddlebrown:8b4513 salmon:fa8072 sandybrown:f4a460 seagreen:2e8b57 seashell:fff5ee sienna:a0522d
silver:c0c0c0 skyblue:87ceeb slateblue:6a5acd slategray:708090 slategrey:708090 snow:fffafa
springgreen:00ff7f steelblue:4682b4 tan:d2b48c teal:008080 thistle:d8bfd8 tomato:ff6347
turquoise:40e0d0 violet:ee82ee wheat:f5deb3 white:ffffff whitesmoke:f5f5f5 yellow:ffff00
yellowgreen:9acd32 transparent:00000000
"""

HEX_OF = dict(entry.split(":") for entry in _NAMED_COLOURS.split())

# The colour spaces of CSS Color 4, each converted to sRGB. A result may lie outside 0 to 1.

_Triple: TypeAlias = tuple[float, float, float]
_Matrix: TypeAlias = tuple[_Triple, _Triple, _Triple]

# Each of these matrices converts to linear sRGB.
_SAME = (1, 0, 0), (0, 1, 0), (0, 0, 1)
_P3 = (1.22494, -0.22494, 0), (-0.04206, 1.04206, 0), (-0.01964, -0.07864, 1.09827)
_A98 = (1.39836, -0.39836, 0), (0, 1, 0), (0, -0.04293, 1.04293)
_PHOTO = (2.03437, -0.72763, -0.30673), (-0.22883, 1.23175, -0.00293), (-0.00856, -0.15327, 1.16183)
_REC = (1.66049, -0.58764, -0.07285), (-0.12455, 1.1329, -0.00835), (-0.01815, -0.10058, 1.11873)
_D50 = (3.13414, -1.61739, -0.49066), (-0.9788, 1.91625, 0.03344), (0.07196, -0.22898, 1.40539)
_D65 = (3.24097, -1.53738, -0.49861), (-0.96924, 1.87597, 0.04156), (0.05563, -0.20398, 1.05697)
_CONES = (4.07674, -3.30771, 0.23097), (-1.26844, 2.60976, -0.34132), (-0.0042, -0.70342, 1.70761)

_OKLAB_TO_CONES = (1, 0.39634, 0.2158), (1, -0.10556, -0.06385), (1, -0.08948, -1.29149)
_D50_WHITE = 0.9643, 1, 0.8251


def _clamp(value: float, low: float = 0, high: float = 1) -> float:
    return max(low, min(high, value))


def _times(matrix: _Matrix, x: float, y: float, z: float) -> _Triple:
    first, second, third = (a * x + b * y + c * z for a, b, c in matrix)
    return first, second, third


def _encoded(matrix: _Matrix, x: float, y: float, z: float) -> _Triple:
    red, green, blue = (
        12.92 * light if light <= 0.0031308 else 1.055 * light ** (1 / 2.4) - 0.055
        for light in _times(matrix, x, y, z)
    )
    return red, green, blue


def _hsl(hue: float, saturation: float, lightness: float) -> _Triple:
    return colorsys.hls_to_rgb(hue / 360 % 1, _clamp(lightness / 100), _clamp(saturation / 100))


def _hwb(hue: float, whiteness: float, blackness: float) -> _Triple:
    white, black = max(whiteness, 0) / 100, max(blackness, 0) / 100
    grey, colour = white / max(white + black, 1), max(1 - white - black, 0)
    red, green, blue = (pure * colour + grey for pure in _hsl(hue, 100, 50))
    return red, green, blue


def _lab(lightness: float, a: float, b: float) -> _Triple:
    y = (_clamp(lightness, 0, 100) + 16) / 116
    relative = (
        f**3 if f > 6 / 29 else (116 * f - 16) * 27 / 24389 for f in (y + a / 500, y, y - b / 200)
    )
    return _encoded(_D50, *(part * white for part, white in zip(relative, _D50_WHITE, strict=True)))


def _oklab(lightness: float, a: float, b: float) -> _Triple:
    return _encoded(_CONES, *(root**3 for root in _times(_OKLAB_TO_CONES, _clamp(lightness), a, b)))


def _from_polar(chroma: float, hue: float) -> tuple[float, float]:
    """Return the `a` and `b` of a colour in `lch` or `oklch`."""
    return max(chroma, 0) * cos(radians(hue)), max(chroma, 0) * sin(radians(hue))


def _srgb_curve(value: float) -> float:
    return value / 12.92 if value <= 0.04045 else pow((value + 0.055) / 1.055, 2.4)


def _linear(value: float) -> float:
    return value


PREDEFINED: dict[str, tuple[Callable[[float], float], _Matrix]] = {
    "srgb": (_srgb_curve, _SAME),
    "srgb-linear": (_linear, _SAME),
    "display-p3": (_srgb_curve, _P3),
    "display-p3-linear": (_linear, _P3),
    "a98-rgb": (lambda value: pow(value, 563 / 256), _A98),
    "prophoto-rgb": (lambda value: value / 16 if value <= 1 / 32 else pow(value, 1.8), _PHOTO),
    "rec2020": (lambda value: pow(value, 2.4), _REC),
    "xyz": (_linear, _D65),
    "xyz-d50": (_linear, _D50),
    "xyz-d65": (_linear, _D65),
}
"""For each space of `color()`, the curve that makes a channel linear, and the matrix to sRGB."""


def _predefined(space: str, *channels: float) -> _Triple:
    curve, matrix = PREDEFINED[space]
    return _encoded(matrix, *(copysign(curve(abs(channel)), channel) for channel in channels))


# Reading the notations of CSS.

_DEFAULT_PAINTS = {seat: Paint(colour) for seat, colour in SEAT_COLOURS.items()}
_MAX_LENGTH = 200
_HUGE = 1e6  # This is far outside every gamut, and its powers still fit into a float.

_HEX = re.compile(r"#([0-9a-f]{3,4}|[0-9a-f]{6}|[0-9a-f]{8})")
_CALL = re.compile(r"(color\(\s*[a-z0-9-]+\s|[a-z]+\()(.*)\)", re.DOTALL)
_QUANTITY = re.compile(r"([+-]?(?:[0-9]*\.)?[0-9]+(?:e[+-]?[0-9]+)?)(%|[a-z]*)")

# A colour that only a page can resolve, such as currentColor, is written as it came. The pattern
# allows no quote, semicolon, inner bracket or url(), so that a colour cannot smuggle anything in.
_LEFT_TO_THE_PAGE = re.compile(
    r"[a-z]{3,20}|(rgba?|hsla?|hwb|(ok)?lab|(ok)?lch)\([0-9a-z .,%/+-]{5,60}\)",
    re.IGNORECASE | re.ASCII,
)


# These words are valid as a fill, although they name no fixed colour. Most are system colours.
_KEYWORDS = """
currentcolor none inherit initial revert unset accentcolor accentcolortext activetext buttonborder
buttonface buttontext canvas canvastext field fieldtext graytext highlight highlighttext linktext
mark marktext selecteditem selecteditemtext visitedtext activeborder activecaption appworkspace
background buttonhighlight buttonshadow captiontext inactiveborder inactivecaption
inactivecaptiontext infobackground infotext menu menutext scrollbar threeddarkshadow threedface
threedhighlight threedlightshadow threedshadow window windowframe windowtext
"""
KNOWN_WORDS = frozenset([*HEX_OF, *_KEYWORDS.split()])


def _share_of(whole: float) -> dict[str, float]:
    """Return the units of an argument for which 100% means `whole`, each with its factor."""
    return {"": 1, "%": whole / 100}


_ANGLE = {"": 1, "deg": 1, "grad": 0.9, "rad": 360 / tau, "turn": 360}
_ONE, _HUNDRED = _share_of(1), _share_of(100)

# Each CSS function has a conversion to sRGB, and the units that each of its arguments can have.
_FUNCTIONS: dict[str, tuple[Callable[..., _Triple], list[dict[str, float]]]] = {
    "rgb": (lambda r, g, b: (r / 255, g / 255, b / 255), [_share_of(255)] * 3),
    "hsl": (_hsl, [_ANGLE, _HUNDRED, _HUNDRED]),
    "hwb": (_hwb, [_ANGLE, _HUNDRED, _HUNDRED]),
    "lab": (_lab, [_HUNDRED, _share_of(125), _share_of(125)]),
    "oklab": (_oklab, [_ONE, _share_of(0.4), _share_of(0.4)]),
    "lch": (
        lambda lightness, *polar: _lab(lightness, *_from_polar(*polar)),
        [_HUNDRED, _share_of(150), _ANGLE],
    ),
    "oklch": (
        lambda lightness, *polar: _oklab(lightness, *_from_polar(*polar)),
        [_ONE, _share_of(0.4), _ANGLE],
    ),
    **{f"color {name}": (partial(_predefined, name), [_ONE] * 3) for name in PREDEFINED},
}
_FUNCTIONS |= {"rgba": _FUNCTIONS["rgb"], "hsla": _FUNCTIONS["hsl"]}


def seat_paints(colors: BySeat | None) -> dict[Player, Paint]:
    """Return the paint of each seat, from the caller's colours or else from our own."""
    paints = dict(_DEFAULT_PAINTS)
    for seat, colour in by_seat(colors, "colors").items():
        paint = _paint(colour) if len(colour) <= _MAX_LENGTH else None
        if paint is None:
            examples = "'#7b3fe4', 'purple' or 'rgb(123 63 228)'"
            reason = f"expected a CSS colour such as {examples}, not {quote(colour)}"
            raise fault(KofferliftError, f"colors[{seat}]", reason)
        if paint.fill.isalpha() and paint.fill.lower() not in KNOWN_WORDS:
            _warn_of_unknown_word(seat, colour)
        paints[seat] = paint
    return paints


def _warn_of_unknown_word(seat: Player, word: str) -> None:
    import difflib  # Only this warning needs it, so importing the library does not pay for it.

    likely = difflib.get_close_matches(word.lower(), HEX_OF, n=1)
    message = f"colors[{seat}]: CSS has no colour {quote(word)}, so it will be drawn black"
    advice = f"; did you mean {likely[0]!r}?" if likely else ""
    warnings.warn(message + advice, stacklevel=4)  # That level is the caller of render_svg.


@lru_cache(maxsize=64)
def _paint(colour: str) -> Paint | None:
    text = colour.strip().lower()
    channels = _from_hex(f"#{HEX_OF[text]}" if text in HEX_OF else text) or _from_function(text)
    if channels is None:
        return Paint(colour) if _LEFT_TO_THE_PAGE.fullmatch(colour) else None
    *rgb, alpha = map(_clamp, channels)
    digits = bytes(int(255 * channel + 0.5) for channel in rgb).hex()
    return Paint(f"#{digits}", round(alpha, 3) if alpha < 1 else None)


def _from_hex(text: str) -> list[float] | None:
    if not _HEX.fullmatch(text):
        return None
    digits = text[1:] if len(text) > 5 else "".join(2 * digit for digit in text[1:])
    return [byte / 255 for byte in bytes.fromhex(digits.ljust(8, "f"))]


def _from_function(text: str) -> list[float] | None:
    if not (call := _CALL.fullmatch(text)):
        return None
    name = " ".join(call[1].replace("(", " ").split())
    words = re.sub("[,/]", " ", call[2].replace("%", "% ")).split()
    if name not in _FUNCTIONS or len(words) not in (3, 4):
        return None
    to_srgb, units = _FUNCTIONS[name]
    numbers = []
    for word, factors in zip([*words, "1"], [*units, _ONE], strict=False):
        quantity = _QUANTITY.fullmatch("0" if word == "none" else word)
        if not quantity or quantity[2] not in factors:
            return None
        numbers.append(_clamp(float(quantity[1]), -_HUGE, _HUGE) * factors[quantity[2]])
    return [*to_srgb(*numbers[:3]), numbers[3]]
