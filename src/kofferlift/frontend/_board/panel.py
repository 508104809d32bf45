"""The column beside the hotel: the die, the pass button and a card for each player."""

from functools import cache, lru_cache
from typing import NamedTuple

from kofferlift import SUITCASES_PER_TIP, Face, Player
from kofferlift._core.events import Area
from kofferlift.frontend._board import artwork as art
from kofferlift.frontend._board.artwork import Paint
from kofferlift.frontend._board.clicks import Target
from kofferlift.frontend._board.markup import (
    at,
    circle,
    element,
    fitted,
    line,
    matrix,
    number,
    path,
    rect,
    tag,
    words,
    written,
)

SUITCASE_SCALE = 0.7
"""The scale of a suitcase on a card."""

_LEFT, _TOP, _WIDTH, _HEIGHT, _GAP = 345, 160, 130, 112, 7
_MIDDLE = _LEFT + _WIDTH / 2
_DIE_Y = 42

# These positions are relative to a card.
_FIRST_X, _PITCH, _PER_ROW = 18, 23.5, 5
_HEAD_HEIGHT, _TIPS_Y = 32, 45
_ROW_Y = {Area.DELIVERED: 70, Area.RETURNING: 94}

# Each size is a font size and a number of lines. The first that holds the text is used.
_NAME_SIZES = (16, 1), (14, 1), (13, 1), (13, 2), (12, 2), (11, 1), (11, 2)
_BUTTON_SIZES = (14, 1), (13, 1), (13, 2), (11.5, 2), (10, 3)


class Score(NamedTuple):
    """What a card shows of a player's standing."""

    tips: int
    goal: int
    restocking: bool
    to_move: bool
    won: bool


def _card_top(seat: Player) -> int:
    return _TOP + seat * (_HEIGHT + _GAP)


def on_card(owner: Player, area: Area, slot: int, last_slot: int) -> tuple[float, float]:
    """Return the centre of a delivered or returning suitcase. In a crowded row, they overlap."""
    pitch = _PITCH * (_PER_ROW - 1) / max(last_slot, _PER_ROW - 1)
    return _LEFT + _FIRST_X + slot * pitch, _card_top(owner) + _ROW_Y[area]


@lru_cache(maxsize=128)
def die(face: Face | None, target: Target, caption: str, in_use: bool) -> str:
    """Draw the die. `caption` says what a click does, and is empty if a click does nothing."""
    sizes = (13, 1), (11.5, 1), (10, 1)
    return at(
        _MIDDLE,
        _DIE_Y,
        art.hit_area(-36, -36, 72, 76),
        art.die(face, lit=in_use),
        fitted(caption, 0, 49, _WIDTH, art.WHITE, sizes=sizes, data_cue="") if caption else "",
        art.ring(-36, -36, 72, 76, 16) if target.highlighted else "",
        data_part="die",
        data_face=face,
        **target.attributes(),
    )


@cache
def hidden_dice() -> str:
    """Draw a hidden die for each face over the real one, so that a script can show any roll."""
    dice = (tag("g", art.die(face), display="none", data_side=face) for face in Face)
    return at(_MIDDLE, _DIE_Y, *dice, pointer_events="none")


@lru_cache(maxsize=len(Face))
def last_roll(face: Face) -> str:
    """Draw the previous roll as a small die, beside the one that waits to be rolled."""
    sparkle = at(26, -26, art.SPARKLE, scale=2)
    return at(
        _LEFT + 12, 58, art.die(face), sparkle, scale=0.45, data_part="last-roll", data_face=face
    )


@lru_cache(maxsize=64)
def pass_button(label: str, target: Target) -> str:
    box = -_WIDTH / 2, -24, _WIDTH, 48
    return at(
        _MIDDLE,
        127,
        art.hit_area(*box),
        rect(2 - _WIDTH / 2, -22, _WIDTH - 4, 44, art.CREAM, rx=12),
        at(16 - _WIDTH / 2, 0, art.SKIP, scale=0.9),
        fitted(label, 9, 0, _WIDTH - 34, art.INK, sizes=_BUTTON_SIZES),
        art.ring(*box, 12) if target.highlighted else "",
        data_part="pass",
        data_cue="",
        **target.attributes(),
    )


def card(seat: Player, name: str, colour: Paint, score: Score, in_words: str) -> str:
    """Draw a card with a name, tips, a shelf for delivered suitcases and a trolley for the rest."""
    lit = score.to_move or score.won
    attributes, body = _card_body(seat, score)
    return element(
        "g", attributes, words("title", in_words) + body + _head(seat, name, colour, lit)
    )


@lru_cache(maxsize=256)
def _card_body(seat: Player, score: Score) -> tuple[str, str]:
    """Return a card's attributes and its drawing, apart from the name."""
    # The tray is light on every card, so that a suitcase of any colour stands out.
    lit = score.to_move or score.won
    frame, tray, faint = (
        (art.WHITE, art.LINEN, art.STONE) if lit else (art.CARD, art.TRAY, art.MIST)
    )
    shelf = (
        at(
            _FIRST_X + slot * _PITCH,
            _ROW_Y[Area.DELIVERED],
            art.missing_suitcase(faint),
            scale=SUITCASE_SCALE,
        )
        for slot in range(SUITCASES_PER_TIP)
    )
    attributes = written(
        transform=matrix(_LEFT, _card_top(seat)),
        data_part="player",
        data_owner=seat,
        data_to_move="" if score.to_move else None,
        data_winner="" if score.won else None,
    )
    body = (
        rect(0, 0, _WIDTH, _HEIGHT, frame, rx=9),
        rect(2.5, _HEAD_HEIGHT, _WIDTH - 5, _HEIGHT - _HEAD_HEIGHT - 2.5, tray, rx=7),
        path("M1 7-9 16 1 25z", frame) if score.to_move else "",
        _tips(score.tips, score.goal, faint),
        *shelf,
        _trolley(art.WOOD if score.restocking else faint),
        at(13, -2, art.CROWN, scale=0.85) if score.won else "",
    )
    return attributes, "".join(body)


@lru_cache(maxsize=256)
def _head(seat: Player, name: str, colour: Paint, lit: bool) -> str:
    ink, middle = art.INK if lit else art.WHITE, _HEAD_HEIGHT / 2 + 0.5
    return (
        circle(13, middle, 9.5, colour.fill, fill_opacity=colour.opacity, stroke=ink)
        + at(13, middle, art.emblem(seat), scale=0.85)
        + fitted(name, 26, middle, _WIDTH - 29, ink, sizes=_NAME_SIZES, anchor="start")
    )


def _tips(tips: int, goal: int, faint: str) -> str:
    if goal > _PER_ROW:
        count = number(f"{tips}/{goal}", _WIDTH / 2 + 6, _TIPS_Y, art.INK, scale=0.8)
        return art.tip(_FIRST_X, _TIPS_Y) + count
    return "".join(
        art.tip(x, _TIPS_Y)
        if n < tips
        else circle(x, _TIPS_Y, 8, "none", stroke=faint, stroke_width=1.3)
        for n in range(goal)
        for x in [_FIRST_X + n * _PITCH]
    )


def _trolley(colour: str) -> str:
    deck = _ROW_Y[Area.RETURNING] + 9.5
    wheels = (circle(x, deck + 3, 2.4, colour) for x in (24, _WIDTH - 24))
    return line(f"M5.5 {deck - 18:g}v18H{_WIDTH - 8}", colour, 1.6) + "".join(wheels)
