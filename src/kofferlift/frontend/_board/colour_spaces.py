"""The colour spaces of CSS Color 4, each converted to sRGB. A result may lie outside 0 to 1."""

import colorsys
from collections.abc import Callable
from math import copysign, cos, radians, sin
from typing import TypeAlias

Triple: TypeAlias = tuple[float, float, float]
_Matrix: TypeAlias = tuple[Triple, Triple, Triple]

# Each of these leads to linear sRGB.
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


def clamp(value: float, low: float = 0, high: float = 1) -> float:
    return max(low, min(high, value))


def _times(matrix: _Matrix, x: float, y: float, z: float) -> Triple:
    first, second, third = (a * x + b * y + c * z for a, b, c in matrix)
    return first, second, third


def _encoded(matrix: _Matrix, x: float, y: float, z: float) -> Triple:
    red, green, blue = (
        12.92 * light if light <= 0.0031308 else 1.055 * light ** (1 / 2.4) - 0.055
        for light in _times(matrix, x, y, z)
    )
    return red, green, blue


def hsl(hue: float, saturation: float, lightness: float) -> Triple:
    return colorsys.hls_to_rgb(hue / 360 % 1, clamp(lightness / 100), clamp(saturation / 100))


def hwb(hue: float, whiteness: float, blackness: float) -> Triple:
    white, black = max(whiteness, 0) / 100, max(blackness, 0) / 100
    grey, colour = white / max(white + black, 1), max(1 - white - black, 0)
    red, green, blue = (pure * colour + grey for pure in hsl(hue, 100, 50))
    return red, green, blue


def lab(lightness: float, a: float, b: float) -> Triple:
    y = (clamp(lightness, 0, 100) + 16) / 116
    relative = (
        f**3 if f > 6 / 29 else (116 * f - 16) * 27 / 24389 for f in (y + a / 500, y, y - b / 200)
    )
    return _encoded(_D50, *(part * white for part, white in zip(relative, _D50_WHITE, strict=True)))


def oklab(lightness: float, a: float, b: float) -> Triple:
    return _encoded(_CONES, *(root**3 for root in _times(_OKLAB_TO_CONES, clamp(lightness), a, b)))


def from_polar(chroma: float, hue: float) -> tuple[float, float]:
    """The `a` and `b` of a colour in `lch` or `oklch`."""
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
"""The spaces of `color()`: how a channel becomes linear light, and the way from there to sRGB."""


def predefined(space: str, *channels: float) -> Triple:
    curve, matrix = PREDEFINED[space]
    return _encoded(matrix, *(copysign(curve(abs(channel)), channel) for channel in channels))
