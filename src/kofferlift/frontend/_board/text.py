"""The board for a terminal, a log or a chat."""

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
    """The board, the scores and who must do what, for a fixed-width font.

    Suitcases are the letters B, R, Y and G, `*` marks a bonus floor and `>` the player who must
    act or has won. The drawing is ASCII, with no escape codes and no line end after the last line.

    Args:
        state: The position. With a `Game` or a `Match`, the last roll and the last move are told
            too, above the last line.
        names: As in `describe`. They take the place of a match's own.
        lang: As in `describe`.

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


def _hotel(voice: Voice, state: State) -> Iterator[str]:
    reception = voice.say("label.reception")
    for level in reversed(LEVELS):
        bonus = "*" if level in state.rules.bonus_floors else " "
        rooms = reception if level == RECEPTION else _letters(state.floors[level], FLOOR_SPACES)
        shaft = f"[{_letters(state.cargo, LIFT_SPACES)}]" if level == state.lift else "|     |"
        yield f"{level:2} {bonus} {rooms:{len(reception)}}  {shaft}"


def _scores(scene: Scene) -> Iterator[str]:
    """A table with the names last, where no width of theirs can push a column aside."""
    voice, state = scene.voice, scene.state
    seats, goal = state.rules.seats, state.rules.tips_to_win
    columns = [
        [voice.say("label.tips"), *(f"{tips}/{goal}" for tips in state.tips)],
        [voice.say("label.delivered"), *map(str, state.delivered)],
        [voice.say("label.returning"), *map(str, state.returning)],
    ]
    aligned = [[cell.rjust(max(map(len, column))) for cell in column] for column in columns]
    heading, *rows = map("  ".join, zip(*aligned, strict=True))
    yield f"     {heading}"
    for seat, row in zip(seats, rows, strict=True):
        mark = ">" if seat is (scene.winner or scene.to_move) else " "
        yield f"{mark} {seat.name[0]}  {row}  {voice.name(seat)}"
