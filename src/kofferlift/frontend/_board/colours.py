"""A caller's CSS colours, rewritten as `#rrggbb` and an opacity, which every renderer reads."""

import re
from collections.abc import Callable
from functools import lru_cache, partial
from math import tau
from typing import NamedTuple

from kofferlift import KofferliftError, Player
from kofferlift._support.errors import fault
from kofferlift._support.text import quote
from kofferlift.frontend._board import colour_spaces as spaces
from kofferlift.frontend._board.colour_names import HEX_OF
from kofferlift.frontend._board.palette import SEATS
from kofferlift.frontend._words import BySeat, by_seat


class Paint(NamedTuple):
    """A fill, and its opacity unless it is opaque."""

    fill: str
    opacity: float | None = None


_OURS = {seat: Paint(colour) for seat, colour in SEATS.items()}
_MAX_LENGTH = 200
_HUGE = 1e6  # Far outside every gamut, and its powers still fit a float.

_HEX = re.compile(r"#([0-9a-f]{3,4}|[0-9a-f]{6}|[0-9a-f]{8})")
_CALL = re.compile(r"(color\(\s*[a-z0-9-]+\s|[a-z]+\()(.*)\)", re.DOTALL)
_QUANTITY = re.compile(r"([+-]?(?:[0-9]*\.)?[0-9]+(?:e[+-]?[0-9]+)?)(%|[a-z]*)")

# What only a page can resolve, such as currentColor, is written as it came.
# No quote, semicolon or inner bracket, and no url(): a colour can be nothing but a colour.
_HARMLESS = re.compile(
    r"[a-z]{3,20}|(rgba?|hsla?|hwb|(ok)?lab|(ok)?lch)\([0-9a-z .,%/+-]{5,60}\)",
    re.IGNORECASE | re.ASCII,
)


def _share_of(whole: float) -> dict[str, float]:
    return {"": 1, "%": whole / 100}


_ANGLE = {"": 1, "deg": 1, "grad": 0.9, "rad": 360 / tau, "turn": 360}
_ONE, _HUNDRED = _share_of(1), _share_of(100)

# For each function: its way to sRGB, and for each argument the worth of each unit that it takes.
_FUNCTIONS: dict[str, tuple[Callable[..., spaces.Triple], list[dict[str, float]]]] = {
    "rgb": (lambda r, g, b: (r / 255, g / 255, b / 255), [_share_of(255)] * 3),
    "hsl": (spaces.hsl, [_ANGLE, _HUNDRED, _HUNDRED]),
    "hwb": (spaces.hwb, [_ANGLE, _HUNDRED, _HUNDRED]),
    "lab": (spaces.lab, [_HUNDRED, _share_of(125), _share_of(125)]),
    "oklab": (spaces.oklab, [_ONE, _share_of(0.4), _share_of(0.4)]),
    "lch": (
        lambda lightness, *polar: spaces.lab(lightness, *spaces.from_polar(*polar)),
        [_HUNDRED, _share_of(150), _ANGLE],
    ),
    "oklch": (
        lambda lightness, *polar: spaces.oklab(lightness, *spaces.from_polar(*polar)),
        [_ONE, _share_of(0.4), _ANGLE],
    ),
    **{
        f"color {name}": (partial(spaces.predefined, name), [_ONE] * 3)
        for name in spaces.PREDEFINED
    },
}
_FUNCTIONS |= {"rgba": _FUNCTIONS["rgb"], "hsla": _FUNCTIONS["hsl"]}


def seat_paints(colors: BySeat | None) -> dict[Player, Paint]:
    """The paint of each seat: the caller's, or else ours."""
    paints = dict(_OURS)
    for seat, colour in by_seat(colors, "colors").items():
        paint = _paint(colour) if len(colour) <= _MAX_LENGTH else None
        if paint is None:
            examples = "'#7b3fe4', 'purple' or 'rgb(123 63 228)'"
            reason = f"expected a CSS colour such as {examples}, not {quote(colour)}"
            raise fault(KofferliftError, f"colors[{seat}]", reason)
        paints[seat] = paint
    return paints


@lru_cache(maxsize=64)
def _paint(colour: str) -> Paint | None:
    text = colour.strip().lower()
    channels = _from_hex(f"#{HEX_OF[text]}" if text in HEX_OF else text) or _from_function(text)
    if channels is None:
        return Paint(colour) if _HARMLESS.fullmatch(colour) else None
    *rgb, alpha = map(spaces.clamp, channels)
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
    for word, worth in zip([*words, "1"], [*units, _ONE], strict=False):
        quantity = _QUANTITY.fullmatch("0" if word == "none" else word)
        if not quantity or quantity[2] not in worth:
            return None
        numbers.append(spaces.clamp(float(quantity[1]), -_HUGE, _HUGE) * worth[quantity[2]])
    return [*to_srgb(*numbers[:3]), numbers[3]]
