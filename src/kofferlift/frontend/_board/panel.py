"""The column beside the hotel: the die, the pass button and a card for each player."""

from functools import lru_cache
from typing import NamedTuple

from kofferlift import SUITCASES_PER_TIP, Face, Player
from kofferlift._core.events import Area
from kofferlift.frontend._board import icons
from kofferlift.frontend._board import palette as paint
from kofferlift.frontend._board.clicks import Target
from kofferlift.frontend._board.colours import Paint
from kofferlift.frontend._board.lettering import fitted, number
from kofferlift.frontend._board.markup import (
    at,
    circle,
    element,
    line,
    matrix,
    path,
    rect,
    words,
    written,
)

SMALL = 0.7
"""The scale of a suitcase on a card."""

_LEFT, _TOP, _WIDTH, _HEIGHT, _GAP = 345, 160, 130, 112, 7
_MIDDLE = _LEFT + _WIDTH / 2
_FIRST, _PITCH, _PER_ROW = 18, 23.5, 5
_HEAD, _TIPS = 32, 45
_ROWS = {Area.DELIVERED: 70, Area.RETURNING: 94}
_NAME_SIZES = (16, 1), (14, 1), (13, 1), (13, 2), (12, 2), (11, 1), (11, 2)
_BUTTON_SIZES = (14, 1), (13, 1), (13, 2), (11.5, 2), (10, 3)


class Score(NamedTuple):
    """What a card shows of a player's standing."""

    tips: int
    goal: int
    restocking: bool
    acts: bool
    won: bool


def _card_top(seat: Player) -> int:
    return _TOP + seat * (_HEIGHT + _GAP)


def on_card(owner: Player, area: Area, slot: int, last_slot: int) -> tuple[float, float]:
    """The centre of a delivered or returning suitcase. In a crowded row they overlap."""
    pitch = _PITCH * (_PER_ROW - 1) / max(last_slot, _PER_ROW - 1)
    return _LEFT + _FIRST + slot * pitch, _card_top(owner) + _ROWS[area]


@lru_cache(maxsize=128)
def die(face: Face | None, target: Target, caption: str, in_use: bool) -> str:
    """`caption` says what a click does, if it does anything."""
    sizes = (13, 1), (11.5, 1), (10, 1)
    return at(
        _MIDDLE,
        42,
        icons.reach(-36, -36, 72, 76),
        icons.die(face, lit=in_use),
        fitted(caption, 0, 49, _WIDTH, paint.WHITE, sizes=sizes) if caption else "",
        icons.ring(-36, -36, 72, 76, 16) if target.highlighted else "",
        data_part="die",
        data_face=face,
        **target.attributes(),
    )


@lru_cache(maxsize=len(Face))
def last_roll(face: Face) -> str:
    """The roll before, small, beside a die that waits to be rolled."""
    sparkle = at(26, -26, icons.SPARKLE, scale=2)
    return at(
        _LEFT + 12, 58, icons.die(face), sparkle, scale=0.45, data_part="last-roll", data_face=face
    )


@lru_cache(maxsize=64)
def pass_button(label: str, target: Target) -> str:
    box = -_WIDTH / 2, -24, _WIDTH, 48
    return at(
        _MIDDLE,
        127,
        icons.reach(*box),
        rect(2 - _WIDTH / 2, -22, _WIDTH - 4, 44, paint.CREAM, rx=12),
        at(16 - _WIDTH / 2, 0, icons.SKIP, scale=0.9),
        fitted(label, 9, 0, _WIDTH - 34, paint.INK, sizes=_BUTTON_SIZES),
        icons.ring(*box, 12) if target.highlighted else "",
        data_part="pass",
        **target.attributes(),
    )


def card(seat: Player, name: str, colour: Paint, score: Score, in_words: str) -> str:
    """A name, tips, a shelf for delivered suitcases and a trolley for returning ones."""
    lit = score.acts or score.won
    attributes, body = _card(seat, score)
    return element(
        "g", attributes, words("title", in_words) + body + _head(seat, name, colour, lit)
    )


@lru_cache(maxsize=256)
def _card(seat: Player, score: Score) -> tuple[str, str]:
    """The tray is light on every card, so that a suitcase of any colour stands out."""
    lit = score.acts or score.won
    frame, tray, faint = (
        (paint.WHITE, paint.LINEN, paint.STONE) if lit else (paint.CARD, paint.TRAY, paint.MIST)
    )
    shelf = (
        at(
            _FIRST + slot * _PITCH,
            _ROWS[Area.DELIVERED],
            icons.missing_suitcase(faint),
            scale=SMALL,
        )
        for slot in range(SUITCASES_PER_TIP)
    )
    attributes = written(
        transform=matrix(_LEFT, _card_top(seat)),
        data_part="player",
        data_owner=seat,
        data_to_move="" if score.acts else None,
        data_winner="" if score.won else None,
    )
    body = (
        rect(0, 0, _WIDTH, _HEIGHT, frame, rx=9),
        rect(2.5, _HEAD, _WIDTH - 5, _HEIGHT - _HEAD - 2.5, tray, rx=7),
        path("M1 7-9 16 1 25z", frame) if score.acts else "",
        _tips(score.tips, score.goal, faint),
        *shelf,
        _trolley(paint.WOOD if score.restocking else faint),
        at(13, -2, icons.CROWN, scale=0.85) if score.won else "",
    )
    return attributes, "".join(body)


@lru_cache(maxsize=256)
def _head(seat: Player, name: str, colour: Paint, lit: bool) -> str:
    ink, middle = paint.INK if lit else paint.WHITE, _HEAD / 2 + 0.5
    return (
        circle(13, middle, 9.5, colour.fill, fill_opacity=colour.opacity, stroke=ink)
        + at(13, middle, icons.emblem(seat), scale=0.85)
        + fitted(name, 26, middle, _WIDTH - 29, ink, sizes=_NAME_SIZES, anchor="start")
    )


def _tips(tips: int, goal: int, faint: str) -> str:
    if goal > _PER_ROW:
        count = number(f"{tips}/{goal}", _WIDTH / 2 + 6, _TIPS, paint.INK, scale=0.8)
        return icons.tip(_FIRST, _TIPS) + count
    return "".join(
        icons.tip(x, _TIPS)
        if n < tips
        else circle(x, _TIPS, 8, "none", stroke=faint, stroke_width=1.3)
        for n in range(goal)
        for x in [_FIRST + n * _PITCH]
    )


def _trolley(colour: str) -> str:
    deck = _ROWS[Area.RETURNING] + 9.5
    wheels = (circle(x, deck + 3, 2.4, colour) for x in (24, _WIDTH - 24))
    return line(f"M5.5 {deck - 18:g}v18H{_WIDTH - 8}", colour, 1.6) + "".join(wheels)
