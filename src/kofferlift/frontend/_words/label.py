"""What to write on a button."""

from typing import assert_never

from kofferlift import (
    RECEPTION,
    Express,
    Face,
    KofferliftError,
    Load,
    Move,
    Pass,
    Place,
    Ride,
    Roll,
    RollAgain,
    State,
    Swap,
    apply,
)
from kofferlift._core.moves import AnyMove
from kofferlift._core.state import require_state
from kofferlift._support.errors import fault
from kofferlift.frontend._game import read_choice
from kofferlift.frontend._words.language import BLANKS, Language
from kofferlift.frontend._words.seats import BySeat
from kofferlift.frontend._words.voice import Voice


def label(
    state: State, move: AnyMove | str, *, lang: str | Language = "en", names: BySeat | None = None
) -> str:
    """A button's text. No two legal moves have the same, as long as the names differ.

    Without names, ours have at most 28 characters.

    Args:
        state: The state before the move.
        move: A legal move, or any of a match's `choices`.
        lang: As in `describe`.
        names: As in `describe`.

    Raises:
        IllegalMoveError: The move is illegal in `state`.
        KofferliftError: The text is no move, or is `"roll"` while no roll is due.

    Examples:
        >>> state = position(lift=4, phase="load")
        >>> [label(state, move) for move in legal_moves(state)]
        ["Load Blue's suitcase", 'Load nothing']
        >>> label(new_game(), "roll", lang="de")
        'Würfeln'
    """
    voice = Voice(lang, names)
    require_state(state)
    choice = read_choice(move)
    if choice is not None:
        apply(state, choice)  # What a pass declines is only known of a legal one.
    elif not state.is_chance:
        raise fault(KofferliftError, "move", f"no roll is due in the phase {state.phase}")
    return label_of(voice, state, choice)


def label_of(voice: Voice, state: State | None, move: Move | None) -> str:
    """The label of any move, unchecked. `None` is the request for the die."""
    match move:
        case None:
            return voice.say("label.roll")
        case Roll(face):
            key = "label.roll_suitcase" if face is Face.SUITCASE else "label.roll_face"
            return voice.say(key, face=face)
        case Ride(to):
            return voice.say("label.reception" if to == RECEPTION else "label.ride", level=to)
        case Load(owner):
            return voice.say("label.load", owner=owner)
        case Swap(put_back, take):
            return voice.say("label.swap", put_back=put_back, take=take)
        case Express() | RollAgain():
            return voice.say(f"label.{move}")
        case Pass():
            key = f"label.pass_{state and state.phase}"
            return voice.say(key if key in BLANKS else "label.pass")
        case Place(floor):
            return voice.say("label.place", level=floor)
        case _:
            assert_never(move)
