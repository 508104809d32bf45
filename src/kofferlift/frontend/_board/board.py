"""The whole picture, put together from its parts."""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import SupportsIndex

from kofferlift import RECEPTION, Face, KofferliftError, Move, Phase, Player, State
from kofferlift._core.box import FLOORS, Suitcases
from kofferlift._core.moves import AnyMove
from kofferlift._support.checks import as_items, as_member, wrong_type
from kofferlift._support.errors import fault
from kofferlift.frontend._board import hotel, icons, panel
from kofferlift.frontend._board.clicks import Clicks
from kofferlift.frontend._board.colours import Paint, seat_paints
from kofferlift.frontend._board.markup import element, words, written
from kofferlift.frontend._board.scene import Scene
from kofferlift.frontend._board.suitcases import suitcases
from kofferlift.frontend._game import Game
from kofferlift.frontend._match import Match
from kofferlift.frontend._pieces import Pieces, piece_with
from kofferlift.frontend._words import BySeat, Language


class _Picture(str):
    """A string that a notebook shows as a picture."""

    __slots__ = ()

    def _repr_svg_(self) -> str:
        return str(self)

    def __reduce__(self) -> tuple[type[str], tuple[str]]:
        return str, (str(self),)


def render_svg(
    state: State | Pieces | Game | Match,
    *,
    names: BySeat | None = None,
    colors: BySeat | None = None,
    highlight: Iterable[AnyMove | str] = (),
    face: Face | SupportsIndex | str | None = None,
    lang: str | Language = "en",
    pieces: Pieces | None = None,
    selected: Iterable[SupportsIndex] = (),
) -> str:
    """The board as an SVG image, which a notebook shows as a picture.

    Its parts carry `data-` attributes that say what they are and which move a click on them means.
    It has no ids, styles or scripts, so a page can hold any number of boards.

    Args:
        state: The position. A `Game` or a `Match` also shows its last roll, the lift's last ride,
            and the suitcases that have moved since. `Pieces` are short for their state, with
            themselves as `pieces`.
        names: As in `describe`. They take the place of a match's own.
        colors: CSS colours for some or all seats, such as `"#7b3fe4"` or `"purple"`.
        highlight: Moves, or their notations, whose parts get a ring and take keyboard focus: a
            match's `choices`, `legal_moves(state)` or a hint.
        face: What the die shows outside the phases `roll` and `ride`. A state does not remember
            the last roll, so the die is otherwise greyed out there.
        lang: As in `describe`, for the labels and the text alternative.
        pieces: The pieces of this position, to keep each suitcase in its slot, and under its id,
            from one picture to the next.
        selected: Ids of pieces to show as chosen. After the first half of a swap, each suitcase
            of the other half names the whole move.

    Examples:
        >>> match = Match(new_game())
        >>> 'data-highlight="roll"' in render_svg(match, highlight=match.choices("blue"))
        True
    """
    scene = Scene(state.state if isinstance(state, Pieces) else state, lang, names)
    pieces = _pieces_of(
        scene.state, state if pieces is None and isinstance(state, Pieces) else pieces
    )
    paints = seat_paints(colors)
    chosen = [piece_with(pieces, id, "selected") for id in as_items(selected, "selected")]
    clicks = Clicks(scene, highlight, chosen)
    last_roll = scene.last_roll if face is None else as_member(Face, face, "face")
    traces = scene.traces()
    scores = {seat: _score_in_words(scene, seat) for seat in scene.state.rules.seats}

    parts = (
        words("title", scene.status),
        words("desc", " ".join((*_hotel_in_words(scene), *scores.values(), *scene.past()))),
        hotel.backdrop(),
        "" if traces.source is None else hotel.trail(traces.source, scene.state.lift),
        *_building(scene, clicks),
        *_cards(scene, paints, scores),
        *suitcases(pieces, paints, clicks, traces),
        *_controls(scene, clicks, last_roll),
    )
    last_move = scene.game.last_move if scene.game else None
    root = _root(scene.voice.tag, scene.state.phase, last_move, clicks.any_highlighted)
    return _Picture(element("svg", root, "".join(parts)))


def _pieces_of(state: State, pieces: Pieces | None) -> Pieces:
    if pieces is None:
        return Pieces(state)
    if not isinstance(pieces, Pieces):
        raise wrong_type(pieces, "pieces", "Pieces")
    if pieces.state != state:
        reason = "they show another position; follow each move with pieces.after(move)"
        raise fault(KofferliftError, "pieces", reason)
    return pieces


@lru_cache(maxsize=512)
def _root(tag: str, phase: Phase, last_move: Move | None, has_buttons: bool) -> str:
    return written(
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {hotel.WIDTH} {hotel.HEIGHT}",
        width=hotel.WIDTH,
        height=hotel.HEIGHT,
        role="group" if has_buttons else "img",  # A screen reader does not look into an image.
        lang=tag,
        direction="ltr",
        font_family="system-ui,sans-serif",
        font_weight="bold",
        stroke_linecap="round",
        stroke_linejoin="round",
        data_part="board",
        data_phase=phase,
        data_last_move=last_move,
    )


def _building(scene: Scene, clicks: Clicks) -> Iterator[str]:
    state = scene.state
    for level in reversed(FLOORS):
        target, sign = clicks.level(level), ""
        if target.highlighted:
            way = icons.GO_UP if level > state.lift else icons.GO_DOWN
            sign = icons.PUT_HERE if state.phase is Phase.RESTOCK else way
        yield hotel.floor(level, target, level in state.rules.bonus_floors, sign)
    label = scene.voice.say("label.reception")
    yield hotel.reception(label, clicks.level(RECEPTION), clicks.caption("express"))
    yield hotel.lift(state.lift, clicks.lift())


def _cards(
    scene: Scene, paints: Mapping[Player, Paint], in_words: Mapping[Player, str]
) -> Iterator[str]:
    state = scene.state
    for seat in state.rules.seats:
        score = panel.Score(
            tips=state.tips[seat],
            goal=state.rules.tips_to_win,
            restocking=state.returning[seat] > 0,
            acts=seat is scene.to_move,
            won=seat is scene.winner,
        )
        yield panel.card(seat, scene.voice.names[seat], paints[seat], score, in_words[seat])


def _controls(scene: Scene, clicks: Clicks, last_roll: Face | None) -> Iterator[str]:
    state, die = scene.state, clicks.die()
    face = Face(state.pips) if state.pips else None if state.is_chance else last_roll
    caption = clicks.caption(die.move or "")
    yield panel.die(face, die, caption, bool(face or caption or die.highlighted))
    if state.is_chance and scene.last_roll:
        yield panel.last_roll(scene.last_roll)
    if button := clicks.pass_button():
        yield panel.pass_button(button.name or clicks.caption("pass"), button)


def _hotel_in_words(scene: Scene) -> Iterator[str]:
    """The text alternative: all that the building shows, in sentences."""
    voice, state = scene.voice, scene.state
    names = [voice.name(seat) for seat in state.rules.seats]

    def owners(suitcases: Suitcases) -> str:
        return ", ".join([names[owner] for owner in suitcases]) or voice.say("board.empty")

    where = "board.lift_at_reception" if state.lift == RECEPTION else "board.lift_at_floor"
    yield voice.say(where, level=state.lift)
    yield voice.say("board.cargo", owners=owners(state.cargo))
    for level in FLOORS:
        key = "board.bonus_floor" if level in state.rules.bonus_floors else "board.floor"
        yield voice.say(key, level=level, owners=owners(state.floors[level]))


def _score_in_words(scene: Scene, seat: Player) -> str:
    state = scene.state
    return scene.voice.say(
        "board.player",
        player=seat,
        tips=state.tips[seat],
        goal=state.rules.tips_to_win,
        delivered=state.delivered[seat],
        returning=state.returning[seat],
    )
