"""The SVG picture, put together from the hotel, the panel and the suitcases."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple, SupportsIndex

from kofferlift import RECEPTION, Face, KofferliftError, Move, Phase, Player, State
from kofferlift._core.box import FLOORS, Suitcases
from kofferlift._core.events import Area
from kofferlift._core.moves import AnyMove
from kofferlift._support.checks import as_items, as_member, wrong_type
from kofferlift._support.errors import fault
from kofferlift.frontend._board import artwork as art
from kofferlift.frontend._board import hotel, panel
from kofferlift.frontend._board.artwork import Paint
from kofferlift.frontend._board.clicks import Clicks, Target
from kofferlift.frontend._board.colours import seat_paints
from kofferlift.frontend._board.markup import at, element, matrix, rect, words, written
from kofferlift.frontend._board.scene import Scene, Traces
from kofferlift.frontend._game import Game
from kofferlift.frontend._match import Match
from kofferlift.frontend._pieces import Piece, Pieces, last_to_arrive, piece_with
from kofferlift.frontend._words import BySeat, Language

_SUITCASE_BOX = -hotel.SUITCASE_PITCH / 2, -hotel.SUITCASE_Y, hotel.SUITCASE_PITCH, hotel.STOREY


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
    """Draw the board as an SVG image. A notebook shows the result as a picture.

    The parts of the image have `data-` attributes that say what each part is, and which move a
    click on it means. The image has no ids, styles or scripts, so a page can hold many boards.

    Args:
        state: The position to draw. For a `Game` or a `Match`, the picture also shows the last
            roll, the lift's last ride, and the suitcases that have moved since that ride began.
            Passing `Pieces` is short for passing their state, with `pieces=` set to them.
        names: The players' names, as in `describe`. They replace the names in a match.
        colors: CSS colours for some or all seats, such as `"#7b3fe4"` or `"purple"`. A word that
            CSS does not know causes a `UserWarning`.
        highlight: Moves or their notations, such as a match's `choices` or a hint. The parts that
            stand for these moves get a ring, and can be reached with the keyboard.
        face: The face to show on the die. It is ignored in the phases `roll` and `ride`. In any
            other phase, a state does not remember the last roll, so its die is grey unless you
            pass a face.
        lang: The language of the labels and of the text for screen readers, as in `describe`.
        pieces: The pieces of this position, such as `match.pieces`. With them, each suitcase
            keeps its id and its slot from one picture to the next.
        selected: The ids of pieces to show as selected. Use it after the first click of a swap.
            Each suitcase that can complete the swap then gets the SVG attribute `data-move`, which
            holds the move to play when that suitcase is clicked.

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
    return _Picture(_svg(scene, pieces, paints, clicks, last_roll))


def render_for_screen(match: Match, choices: Sequence[str], lang: str | Language) -> str:
    """Draw a match with its own pieces, and with a hidden copy of the die for each face."""
    scene = Scene(match, lang, None)
    clicks = Clicks(scene, choices, ())
    paints = seat_paints(None)
    return _svg(scene, match.pieces, paints, clicks, scene.last_roll, panel.hidden_dice())


def _svg(
    scene: Scene,
    pieces: Pieces,
    paints: Mapping[Player, Paint],
    clicks: Clicks,
    last_roll: Face | None,
    on_top: str = "",
) -> str:
    traces = scene.traces()
    scores = {seat: _score_in_words(scene, seat) for seat in scene.state.rules.seats}

    parts = (
        words("title", scene.status),
        words("desc", " ".join((*_hotel_in_words(scene), *scores.values(), *scene.past()))),
        hotel.backdrop(),
        "" if traces.source is None else hotel.trail(traces.source, scene.state.lift),
        *_building(scene, clicks),
        *_cards(scene, paints, scores),
        *_suitcases(pieces, paints, clicks, traces),
        *_controls(scene, clicks, last_roll),
        on_top,
    )
    last_move = scene.game.last_move if scene.game else None
    root = _root_attributes(scene.voice.tag, scene.state.phase, last_move, clicks.any_highlighted)
    return element("svg", root, "".join(parts))


def _pieces_of(state: State, pieces: Pieces | None) -> Pieces:
    if pieces is None:
        return Pieces(state)
    if not isinstance(pieces, Pieces):
        raise wrong_type(pieces, "pieces", "Pieces")
    if pieces.state != state:
        reason = "they show another position; use match.pieces, or call pieces.after(move)"
        raise fault(KofferliftError, "pieces", reason)
    return pieces


@lru_cache(maxsize=512)
def _root_attributes(tag: str, phase: Phase, last_move: Move | None, has_buttons: bool) -> str:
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
            arrow = art.GO_UP if level > state.lift else art.GO_DOWN
            sign = art.PUT_HERE if state.phase is Phase.RESTOCK else arrow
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
            to_move=seat is scene.to_move,
            won=seat is scene.winner,
        )
        yield panel.card(seat, scene.voice.names[seat], paints[seat], score, in_words[seat])


def _controls(scene: Scene, clicks: Clicks, last_roll: Face | None) -> Iterator[str]:
    state, die = scene.state, clicks.die()
    face = Face(state.pips) if state.pips else last_roll
    if state.is_chance:
        face = None
    caption = clicks.caption(die.move or "")
    yield panel.die(face, die, caption, bool(face or caption or die.highlighted))
    if state.is_chance and scene.last_roll:
        yield panel.last_roll(scene.last_roll)
    if button := clicks.pass_button():
        yield panel.pass_button(button.name or clicks.caption("pass"), button)


def _hotel_in_words(scene: Scene) -> Iterator[str]:
    """Describe the lift and the floors in sentences, for screen readers."""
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


def piece_transforms(pieces: Sequence[Piece], lift: int) -> list[str]:
    """Return the `transform` of each piece, in order, when the lift is at that level."""
    last_slots = _last_slots(pieces)
    return [_placement(piece, lift, last_slots).transform for piece in pieces]


def _suitcases(
    pieces: Pieces, paints: Mapping[Player, Paint], clicks: Clicks, traces: Traces
) -> Iterator[str]:
    """Draw every suitcase. They are most of the picture, so each is made of three cached parts."""
    moved = {
        id
        for (owner, spot), count in traces.arrived.items()
        for id in last_to_arrive(pieces, owner, spot, count)
    }
    lift, last_slots = pieces.state.lift, _last_slots(pieces)
    buttons = []
    for piece in pieces:
        owner, target = piece.owner, clicks.suitcase(piece)
        place = _placement(piece, lift, last_slots).attributes
        meaning, drawing = _meaning_and_drawing(owner, paints[owner], target, piece.id in moved)
        drawn = element("g", _identity(piece.id, owner) + place + meaning, drawing)
        if target.highlighted:
            buttons.append((piece.spot.area, piece.slot, drawn))
        else:
            yield drawn
    # The Tab key follows the order of the markup, and should go from left to right.
    yield from (drawn for _, _, drawn in sorted(buttons))


class _Placement(NamedTuple):
    """Where a suitcase stands: its `transform`, and all the attributes that state its place."""

    transform: str
    attributes: str


def _last_slots(pieces: Iterable[Piece]) -> dict[tuple[Player, Area], int]:
    """Find the highest slot in use in each row of a card, because a crowded row is drawn closer."""
    last_slots: dict[tuple[Player, Area], int] = {}
    for piece in pieces:
        if piece.spot.level is None:
            row = piece.owner, piece.spot.area
            last_slots[row] = max(piece.slot, last_slots.get(row, 0))
    return last_slots


def _placement(piece: Piece, lift: int, last_slots: dict[tuple[Player, Area], int]) -> _Placement:
    spot = piece.spot
    if spot.level is not None:
        return _on_floor(spot.level, piece.slot)
    if spot.area is Area.LIFT:
        return _in_lift(lift, piece.slot)
    return _on_card(piece.owner, spot.area, piece.slot, last_slots[piece.owner, spot.area])


@lru_cache(maxsize=64)
def _on_floor(level: int, slot: int) -> _Placement:
    return _placed(matrix(*hotel.on_floor(level, slot)), Area.FLOOR, level, slot)


@lru_cache(maxsize=64)
def _in_lift(level: int, slot: int) -> _Placement:
    return _placed(matrix(*hotel.in_lift(level, slot)), Area.LIFT, None, slot)


@lru_cache(maxsize=512)
def _on_card(owner: Player, area: Area, slot: int, last_slot: int) -> _Placement:
    transform = matrix(*panel.on_card(owner, area, slot, last_slot), panel.SUITCASE_SCALE)
    return _placed(transform, area, None, slot)


def _placed(transform: str, area: Area, level: int | None, slot: int) -> _Placement:
    attributes = written(transform=transform, data_area=area, data_level=level, data_slot=slot)
    return _Placement(transform, attributes)


@lru_cache(maxsize=64)
def _identity(id: int, owner: Player) -> str:
    return written(data_part="suitcase", data_piece=id, data_owner=owner)


@lru_cache(maxsize=1024)
def _meaning_and_drawing(
    owner: Player, colour: Paint, target: Target, moved: bool
) -> tuple[str, str]:
    """Return the attributes that say what a click on a suitcase means, and the suitcase itself."""
    drawing = _drawing(owner, colour, bool(target.highlighted), target.selected, moved)
    return written(data_moved="" if moved else None, **target.attributes()), drawing


@lru_cache(maxsize=256)
def _drawing(owner: Player, colour: Paint, ringed: bool, selected: bool, moved: bool) -> str:
    x, y, width, height = _SUITCASE_BOX
    case = art.suitcase(colour, art.emblem(owner))
    fill = art.ACCENT if selected else art.BLUSH
    behind = rect(x + 2, y + 2, width - 4, height - 4, fill, rx=6, data_cue="behind")
    return (
        art.hit_area(*_SUITCASE_BOX)
        + (behind if ringed or selected else "")
        + (art.ring(*_SUITCASE_BOX, 6) if ringed else "")
        + (at(0, -2, case, art.TICK) if selected else case)
        + (at(12, -13, art.SPARKLE, data_cue="") if moved else "")
    )
