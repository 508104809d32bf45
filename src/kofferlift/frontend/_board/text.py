"""The board for a terminal, a log or a chat."""

import unicodedata
from collections.abc import Iterator

from kofferlift import FLOOR_SPACES, LIFT_SPACES, RECEPTION, State
from kofferlift._core.box import LEVELS, Suitcases
from kofferlift.frontend._board.scene import Scene
from kofferlift.frontend._game import Game
from kofferlift.frontend._match import Match
from kofferlift.frontend._words import BySeat, Language, Voice


def render_text(
    state: State | Game | Match, *, names: BySeat | None = None, lang: str | Language = "en"
) -> str:
    """Draw the board as text for a fixed-width font, with the scores and who must do what.

    Suitcases are the letters B, R, Y and G. A `*` marks a bonus floor, and a `>` marks the player
    who must act or has won. The drawing is ASCII and has no escape codes. The last line has no
    line end.

    Args:
        state: The position to draw. For a `Game` or a `Match`, the text also tells the last roll
            and the last move, above its last line.
        names: The players' names, as in `describe`. They replace the names in a match.
        lang: The language, as in `describe`.

    Examples:
        >>> print(render_text(apply(new_game(Rules(players=2)), Roll(3))))
        10   B R . .    |     |
         9 * B R . .    |     |
         8   B R . .    |     |
         7   B R . .    |     |
         6 * B R . .    |     |
         5   B R . .    |     |
         4   B R . .    |     |
         3 * B R . .    |     |
         2   B R . .    |     |
         1   B R . .    |     |
         0   Reception  [. . .]
        <BLANKLINE>
             tips  delivered  returning
        > B   0/5          0          0  Blue
          R   0/5          0          0  Red
        <BLANKLINE>
        Blue rolled a 3 and must take the lift to floor 3.
    """
    scene = Scene(state, lang, names)
    lines = (
        *_hotel(scene.voice, scene.state),
        "",
        *_scores(scene),
        "",
        *scene.past(),
        scene.status,
    )
    return "\n".join(lines)


def _letters(suitcases: Suitcases, spaces: int) -> str:
    return " ".join("".join(owner.name[0] for owner in suitcases).ljust(spaces, "."))


def _columns(text: str) -> int:
    """Count the columns that a terminal gives to text: two for a wide letter, none for a mark."""
    if text.isascii():
        return len(text)
    visible = (letter for letter in text if unicodedata.category(letter) not in ("Mn", "Me", "Cf"))
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in visible)


def _padding(text: str, width: int) -> str:
    return " " * (width - _columns(text))


def _hotel(voice: Voice, state: State) -> Iterator[str]:
    reception = voice.say("label.reception")
    width = max(_columns(reception), len(_letters((), FLOOR_SPACES)))
    for level in reversed(LEVELS):
        bonus = "*" if level in state.rules.bonus_floors else " "
        rooms = reception if level == RECEPTION else _letters(state.floors[level], FLOOR_SPACES)
        shaft = f"[{_letters(state.cargo, LIFT_SPACES)}]" if level == state.lift else "|     |"
        yield f"{level:2} {bonus} {rooms}{_padding(rooms, width)}  {shaft}"


def _scores(scene: Scene) -> Iterator[str]:
    """Lay out the scores as a table. Names come last, so that a long one moves no column."""
    voice, state = scene.voice, scene.state
    seats, goal = state.rules.seats, state.rules.tips_to_win
    columns = [
        [voice.say("label.tips"), *(f"{tips}/{goal}" for tips in state.tips)],
        [voice.say("label.delivered"), *map(str, state.delivered)],
        [voice.say("label.returning"), *map(str, state.returning)],
    ]
    aligned = []
    for column in columns:
        width = max(map(_columns, column))
        aligned.append([_padding(cell, width) + cell for cell in column])
    heading, *rows = map("  ".join, zip(*aligned, strict=True))
    yield f"     {heading}"
    for seat, row in zip(seats, rows, strict=True):
        mark = ">" if seat is (scene.winner or scene.to_move) else " "
        yield f"{mark} {seat.name[0]}  {row}  {voice.name(seat)}"
