"""Everything that one web page shows of a match, as plain data. `web/board.js` displays it."""

from collections.abc import Iterable, Iterator
from typing import Any, SupportsIndex

from kofferlift import Player
from kofferlift._core.box import PlayerLike
from kofferlift._core.seats import as_seat
from kofferlift._support.checks import as_items, wrong_type
from kofferlift.frontend._board import lift_transform, piece_transforms, render_for_screen
from kofferlift.frontend._data import event_to_dict, view
from kofferlift.frontend._game import read_choice
from kofferlift.frontend._gestures import Gesture, Keyframe
from kofferlift.frontend._match import Match
from kofferlift.frontend._pieces import Piece
from kofferlift.frontend._words import Language, Voice, describe_status, label_of, log_entry

_MAX_ANIMATED_MOVES = 60

_TEXTS = (
    "your_turn",
    "pick_suitcase",
    "pick_level",
    "cancel",
    "take_back",
    "rematch",
    "tips",
    "log",
    "marked",
    "offline",
)


def screen(
    match: Match,
    seat: PlayerLike | Iterable[PlayerLike] | None = None,
    *,
    since: SupportsIndex | None = None,
    lang: str | Language = "en",
) -> dict[str, Any]:
    """Return everything that one page shows of a match, ready for `json.dumps`.

    The web element `<kofferlift-board>` displays the result. The result never holds the match's
    seed, so you can send it to any player.

    The result is plain data, so you may change it before you send it. For example, its key
    `can_take_back` enables the Undo button only for an undo that passes no roll and no other
    player's move. To offer any undo, replace that value with
    `match.can_take_back(seat, fair=False)`, and pass `fair=False` to `take_back` too.

    Args:
        match: The match to show.
        seat: The seat of the person who reads the page, or `None` for a watcher. For several
            people at one screen, pass a list of their seats. The reader is then whichever of them
            is to move, or else the first.
        since: The revision that the page saw last. The log and the keyframes then cover only what
            has happened since. Anything that was never a revision of this match counts as `None`.
        lang: The language of all text, as in `describe`.

    Returns:
        A dictionary with the keys `view`, `seat`, `names`, `standings`, `status`, `choices`,
            `gestures`, `can_take_back`, `board`, `log_from`, `log`, `keyframes` and `texts`. The
            reference page on the board describes each key. Later releases may add keys.

    Examples:
        >>> match = Match(new_game(Rules(players=2)), seed=1).play("blue", "roll")
        >>> page = screen(match, "blue", since=0)
        >>> page["choices"], page["log"]
        ({'ride 3': 'Floor 3'}, ['Blue rolls a 3.'])
    """
    if not isinstance(match, Match):
        raise wrong_type(match, "match", "a Match", "make one with Match(state)")
    state, game = match.state, match.game
    is_shared = isinstance(seat, Iterable) and not isinstance(seat, str)
    seats = _seats(seat, state.rules.players)
    reader = state.to_move if state.to_move in seats else next(iter(seats), None)
    choices = () if reader is None else match.choices(reader)
    gestures = () if reader is None else match.gestures(reader)
    voice = Voice(lang, None, match.names)

    known_ply = _known_ply(match, since)
    log_from = known_ply or 0
    is_animated = known_ply is not None and game.ply - known_ply <= _MAX_ANIMATED_MOVES
    return {
        "view": view(match),
        "seat": None if reader is None else str(reader),
        "names": {str(player): voice.name(player) for player in state.rules.seats},
        "standings": {str(player): place for player, place in match.standings.items()},
        "status": describe_status(voice, match, None if is_shared else reader),
        "choices": {choice: label_of(voice, state, read_choice(choice)) for choice in choices},
        "gestures": [_gesture_data(gesture) for gesture in gestures],
        "can_take_back": match.can_take_back(seats),
        "board": render_for_screen(match, choices, lang),
        "log_from": log_from,
        "log": [log_entry(voice, before, move) for before, move in game.history(log_from)],
        "keyframes": list(_keyframe_data(match.keyframes(log_from if is_animated else game.ply))),
        "texts": {key: voice.say(f"page.{key}") for key in _TEXTS},
    }


def _seats(seat: PlayerLike | Iterable[PlayerLike] | None, players: int) -> list[Player]:
    if seat is None:
        return []
    if isinstance(seat, str) or not isinstance(seat, Iterable):
        return [as_seat(seat, players, "seat")]
    return [as_seat(one, players, "seat") for one in as_items(seat, "seat")]


def _known_ply(match: Match, since: SupportsIndex | None) -> int | None:
    """Return how many of the moves that the page has seen still stand, or `None` for a new page."""
    if since is None:
        return None
    try:
        return match.common_ply(since)
    except (TypeError, ValueError):  # The value comes from a client, so it can be anything.
        return None


def _gesture_data(gesture: Gesture) -> dict[str, Any]:
    return {
        "source": gesture.source,
        "target": gesture.target,
        "choice": gesture.choice,
        "prefer": list(gesture.prefer),
    }


def _keyframe_data(keyframes: Iterable[Keyframe]) -> Iterator[dict[str, Any]]:
    """Convert keyframes. After the first, each lists only the pieces that it moves."""
    previous: list[str] = []
    for keyframe in keyframes:
        transforms = piece_transforms(keyframe.pieces, keyframe.lift)
        yield {
            "ply": keyframe.ply,
            "event": None if keyframe.event is None else event_to_dict(keyframe.event),
            "pieces": [
                _piece_data(piece, transform)
                for piece, transform in zip(keyframe.pieces, transforms, strict=True)
                if not previous or transform != previous[piece.id]
            ],
            "lift": keyframe.lift,
            "lift_at": lift_transform(keyframe.lift),
            "tips": list(keyframe.tips),
            "turn": str(keyframe.turn),
            "last_roll": None if keyframe.last_roll is None else str(keyframe.last_roll),
        }
        previous = transforms


def _piece_data(piece: Piece, transform: str) -> dict[str, Any]:
    return {
        "id": piece.id,
        "owner": str(piece.owner),
        "spot": {"area": str(piece.spot.area), "level": piece.spot.level},
        "slot": piece.slot,
        "at": transform,
    }
