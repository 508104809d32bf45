"""SVG elements as strings, and the numbers and words that are written on the board.

Every attribute and every text is escaped here, and only here.

The picture uses only what pygame, Qt, CairoSVG, librsvg and resvg can all draw: groups, plain
shapes and text, with presentation attributes. So it has no nested `svg`, no clipping and no
`textLength`.
"""

import unicodedata
from collections.abc import Iterator, Sequence
from html import escape

# Digits are drawn as strokes, because pygame draws no text and its players need the floor numbers.
_STROKES = {
    "0": "M0-7C-6-7-6 7 0 7S6-7 0-7z",
    "1": "M-3-4.4 1-7V7",
    "2": "M-4.2-4C-3.2-8.5 4.2-8 4-3.5 3.8 0-2 2.5-4.3 7H4.5",
    "3": "M-4-5C-2-8.5 4-7.5 3.7-3.8 3.5-1.5 1.5-.4-.8-.4 2-.4 4.3.8 4.3 3.3 4.3 7.5-2.2 8.1-4.4 5",
    "4": "M2.2 7V-7L-5 3.3H5",
    "5": "M3.6-7H-3L-3.8-.8C0-2.8 4.3-1.2 4.3 2.7 4.3 7.3-1.7 8.1-4.2 5.2",
    "6": "M3-6.6C-2-8.4-4.4-3.5-4.4 2.6A4.4 4.4 0 0 0 4.4 2.6 4.4 4.4 0 0 0-4.4 2.6",
    "7": "M-4.4-7H4.4L-1.5 7",
    "8": "M0-.7C-5-.7-5-7 0-7S5-.7 0-.7C-5.9-.7-5.9 7 0 7S5.9-.7 0-.7z",
    "9": "M-3 6.6C2 8.4 4.4 3.5 4.4-2.6A4.4 4.4 0 0 0-4.4-2.6 4.4 4.4 0 0 0 4.4-2.6",
    "/": "M2.5-7-2.5 7",
}
_DIGIT_WIDTH = 12.5

# We cannot know the viewer's font, so we assume the widths of DejaVu Sans Bold, in ems and rounded
# up. Few sans-serif fonts are wider.
_WIDTHS = {
    character: ems
    for ems, characters in {
        0.37: " 'ijl",
        0.4: ",./:;IJ\\|",
        0.5: "!()[]_`-frt",
        0.6: '"*?csz',
        0.69: "EFLTaekovxy",
        0.73: "$0123456789PSYZbdghnpqu{}ß",
        0.85: "#+<=>ABCDGHKNOQRUVX^~",
        1.05: "%&@Mmw…жмфыю",
        1.15: "WÆæœшщ",
        1.35: "ŒЖШЩЮ",
    }.items()
    for character in characters
}
_LINE_HEIGHT = 1.12
_MAX_MARKS = 4  # More accents on one letter would pile up over the neighbouring lines.
_JOINER = "\N{ZERO WIDTH JOINER}"
_BEGIN_RIGHT_TO_LEFT = "\N{RIGHT-TO-LEFT EMBEDDING}"
_END_RIGHT_TO_LEFT = "\N{POP DIRECTIONAL FORMATTING}"


def written(**attributes: object) -> str:
    """Write attributes. `stroke_width=2` gives ` stroke-width="2"`, and `None` gives nothing."""
    return "".join(
        f' {key.replace("_", "-")}="{escape(_value(value))}"'
        for key, value in attributes.items()
        if value is not None
    )


def _value(value: object) -> str:
    return f"{value:g}" if isinstance(value, float) else str(value)


def element(name: str, attributes: str, content: str) -> str:
    """Build an element from finished markup, so that each part of it can come from a cache."""
    return f"<{name}{attributes}>{content}</{name}>" if content else f"<{name}{attributes}/>"


def tag(name: str, /, *children: str, **attributes: object) -> str:
    return element(name, written(**attributes), "".join(children))


def words(name: str, content: str, /, **attributes: object) -> str:
    """Build an element that holds text."""
    return tag(name, escape(content, quote=False), **attributes)


def rect(x: float, y: float, width: float, height: float, fill: str, **attributes: object) -> str:
    return tag("rect", x=x, y=y, width=width, height=height, fill=fill, **attributes)


def circle(x: float, y: float, radius: float, fill: str, **attributes: object) -> str:
    return tag("circle", cx=x, cy=y, r=radius, fill=fill, **attributes)


def path(outline: str, fill: str, **attributes: object) -> str:
    return tag("path", d=outline, fill=fill, **attributes)


def line(outline: str, stroke: str, width: float, **attributes: object) -> str:
    return path(outline, "none", stroke=stroke, stroke_width=width, **attributes)


def matrix(x: float, y: float, scale: float = 1) -> str:
    """Return the `transform` that puts the origin at `x`, `y`.

    A matrix is the only form that is valid in both SVG and CSS, so a script can animate it.
    """
    return f"matrix({scale:g},0,0,{scale:g},{x:g},{y:g})"


def at(x: float, y: float, /, *children: str, scale: float = 1, **attributes: object) -> str:
    """Build a group with its origin at `x`, `y`."""
    return tag("g", *children, transform=matrix(x, y, scale), **attributes)


def number(digits: str, x: float, y: float, colour: str, *, scale: float = 1) -> str:
    """Draw digits and slashes, 14 high before scaling, and centred on `x`, `y`."""
    first = -_DIGIT_WIDTH * (len(digits) - 1) / 2
    drawn = (
        at(first + n * _DIGIT_WIDTH, 0, line(_STROKES[digit], colour, 2.6))
        for n, digit in enumerate(digits)
    )
    return at(x, y, *drawn, scale=scale)


def fitted(
    text: str,
    x: float,
    y: float,
    width: float,
    colour: str,
    *,
    sizes: Sequence[tuple[float, int]],
    anchor: str = "middle",
    **attributes: object,
) -> str:
    """Write `text` in the first of `sizes` that holds it. A size is a font size and a line count.

    The lines are centred on `y`. If no size holds the text, the last one is used with broken words,
    and what is left over is cut off.
    """
    letters = list(_letters(text))
    for size, most in sizes:
        lines, whole = _wrap(letters, width / size, most)
        if whole:
            break
    if _is_right_to_left(text):
        # The attribute `direction` would also swap the ends that `anchor` refers to, and only in
        # some renderers. An embedding changes nothing but the order of the characters.
        lines = [_BEGIN_RIGHT_TO_LEFT + row + _END_RIGHT_TO_LEFT for row in lines]
    top = y + size * (0.36 - _LINE_HEIGHT * (len(lines) - 1) / 2)
    shown = (
        words("text", row, x=x, y=round(top + n * size * _LINE_HEIGHT, 1))
        for n, row in enumerate(lines)
    )
    return tag("g", *shown, font_size=size, fill=colour, text_anchor=anchor, **attributes)


def _is_right_to_left(text: str) -> bool:
    """Decide by the first character that has a direction, as HTML does for `dir="auto"`."""
    directions = map(unicodedata.bidirectional, text)
    return next((kind != "L" for kind in directions if kind in ("L", "R", "AL")), False)


def _letters(text: str) -> Iterator[str]:
    """Split text into letters. A letter is a character with its marks, or joined emoji."""
    letter, marks = "", 0
    for character in text:
        if unicodedata.category(character) in ("Mn", "Mc", "Me", "Cf"):
            marks += 1
            letter += character if marks <= _MAX_MARKS else ""
            continue
        if letter and not letter.endswith(_JOINER):
            yield letter
            letter = ""
        letter, marks = letter + character, 0
    if letter:
        yield letter


def _ems(letter: str) -> float:
    """Estimate a letter's greatest width. Joined emoji all count, as a font may draw them apart."""
    total = 0.0
    for character in unicodedata.normalize("NFC", letter):
        kind = unicodedata.category(character)
        if kind in ("Mn", "Me", "Cf"):
            continue
        wide = unicodedata.east_asian_width(character) in "WF"
        guess = 1.25 if kind == "So" else 1.05 if wide else 0.95 if kind == "Lu" else 0.75
        total += _WIDTHS.get(unicodedata.normalize("NFD", character)[0], guess)
    return total


def _room_for(letters: Sequence[str], ems: float) -> int:
    """Count how many of the letters fit into that width."""
    for count, letter in enumerate(letters):
        ems -= _ems(letter)
        if ems < 0:
            return count
    return len(letters)


def _cut(letters: list[str], ems: float) -> list[str]:
    """Return as many letters as fit together with an ellipsis, and that ellipsis."""
    return [*letters[: _room_for(letters, ems - _ems("…"))], "…"]


def _wrap(letters: list[str], ems: float, most: int) -> tuple[list[str], bool]:
    """Break letters into at most `most` lines. Also return whether every word is there unbroken."""
    lines: list[str] = []
    whole = True
    while letters and len(lines) < most:
        end = _room_for(letters, ems)
        row = letters
        if end < len(letters) and len(lines) == most - 1:
            row, whole = _cut(letters, ems), False
        elif end < len(letters):
            gaps = [n for n in range(1, end + 1) if letters[n] == " " or letters[n - 1] == "-"]
            end, whole = (gaps[-1], whole) if gaps else (end, False)
            row = letters[:end]
        lines.append("".join(row).strip())
        letters = letters[end + (letters[end : end + 1] == [" "]) :]
    return lines, whole
