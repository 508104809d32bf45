"""Numbers drawn as strokes, and words fitted into a box without knowing the viewer's font."""

import unicodedata
from collections.abc import Iterator, Sequence

from kofferlift.frontend._board.markup import at, line, tag, words

# pygame draws no text at all. With these it still shows all that it takes to play.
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
_ADVANCE = 12.5

# Widths in ems of DejaVu Sans Bold, rounded up. Few fonts that stand in for sans-serif are wider.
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
_LEADING = 1.12
_MAX_MARKS = 4  # More would pile up over the neighbours.
_JOINER = "\N{ZERO WIDTH JOINER}"


def number(digits: str, x: float, y: float, colour: str, *, scale: float = 1) -> str:
    """Digits and slashes, 14 high before scaling, centred on `x`, `y`."""
    first = -_ADVANCE * (len(digits) - 1) / 2
    drawn = (
        at(first + n * _ADVANCE, 0, line(_STROKES[digit], colour, 2.6))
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
) -> str:
    """`text` in the first of `sizes` that holds it, each a font size and a number of lines.

    The lines are centred on `y`. Only the last size breaks words, and cuts what is left over.
    """
    letters = list(_letters(text))
    for size, most in sizes:
        lines, whole = _wrap(letters, width / size, most)
        if whole:
            break
    top = y + size * (0.36 - _LEADING * (len(lines) - 1) / 2)
    shown = (
        words("text", row, x=x, y=round(top + n * size * _LEADING, 1))
        for n, row in enumerate(lines)
    )
    return tag("g", *shown, font_size=size, fill=colour, text_anchor=anchor)


def _letters(text: str) -> Iterator[str]:
    """What a reader takes for one letter: a character with its marks, or joined emoji."""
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
    """How wide a letter may be. An accent adds nothing, and joined emoji may come apart."""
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
    """How many of the letters fit."""
    for count, letter in enumerate(letters):
        ems -= _ems(letter)
        if ems < 0:
            return count
    return len(letters)


def _cut(letters: list[str], ems: float) -> list[str]:
    """The letters that fit before an ellipsis. A mark keeps it at a right-to-left line's end."""
    kept = letters[: _room_for(letters, ems - _ems("…"))]
    leftwards = kept and unicodedata.bidirectional(kept[0][0]) in ("R", "AL")
    return [*kept, "…\N{RIGHT-TO-LEFT MARK}" if leftwards else "…"]


def _wrap(letters: list[str], ems: float, most: int) -> tuple[list[str], bool]:
    """At most that many lines, and whether they hold every word unbroken."""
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
