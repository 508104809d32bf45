"""`describe`: one door to the sentences for all that a player may need to be told."""

from kofferlift import KofferliftError, Move, Plan, Player, Rules, State, Violation, apply
from kofferlift._core.events import AnyEvent, Event
from kofferlift._core.moves import AnyMove
from kofferlift._core.state import require_state
from kofferlift._support.checks import wrong_type
from kofferlift._support.errors import fault
from kofferlift.frontend._game import Game
from kofferlift.frontend._match import Match
from kofferlift.frontend._words.how_to_play import describe_rules
from kofferlift.frontend._words.language import Language
from kofferlift.frontend._words.refusal import describe_refusal
from kofferlift.frontend._words.seats import BySeat
from kofferlift.frontend._words.sentences import (
    describe_event,
    describe_move,
    describe_state,
    describe_stop,
)
from kofferlift.frontend._words.voice import Voice


def describe(
    thing: State | Game | Match | AnyMove | AnyEvent | Violation | Plan | Rules | Player,
    *,
    state: State | None = None,
    move: AnyMove | str | None = None,
    lang: str | Language = "en",
    names: BySeat | None = None,
) -> str:
    """Sentences for players to read. They are plain text, and their wording may change.

    Args:
        thing: A state, a game or a match (who must do what, or how it ended), a move or a plan
            (what it does), an event (what happened), a violation (why a move was refused),
            rules (how to play: paragraphs with an empty line between them, the goal first) or a
            `Player` (what the sentences call that seat).
        state: The state before `thing`. A move and a plan need it. With it, the reason for a
            violation is followed by what the player can do instead.
        move: The move that a violation refuses. The reason then speaks of that very move,
            unless the request was stale or the match is stopped.
        lang: `"en"` or `"de"`, also as in `"de-AT"`, `"de_DE"` or `"EN"`, or a `Language`.
        names: Names for some or all seats; the others go by a match's names, or by their colour.
            A name loses its control characters, and is cut to 40 characters.

    Raises:
        IllegalMoveError: `thing` is a move or a plan that is illegal in `state`.

    Examples:
        >>> state = new_game()
        >>> describe(state, lang="de")
        'Blau muss würfeln.'
        >>> describe(Roll(3), state=state, names={Player.BLUE: "Ann"})
        'Ann rolls a 3.'
        >>> describe(why_illegal(state, Ride(3)), state=state, move=Ride(3))
        'The lift cannot be moved right now. Blue must roll the die.'
    """
    voice = Voice(lang, names, thing.names if isinstance(thing, Match) else None)
    if state is not None:
        require_state(state)
    if isinstance(thing, Violation):
        return describe_refusal(voice, thing, state, move)
    if move is not None:
        raise fault(KofferliftError, "move", "only goes with a Violation, which it was refused by")
    if isinstance(thing, Match) and thing.stop_reason is not None:
        return describe_stop(voice, thing.stop_reason, thing.winner)
    if isinstance(thing, State | Game | Match):
        return describe_state(voice, thing if isinstance(thing, State) else thing.state)
    if isinstance(thing, Event):
        return describe_event(voice, thing)
    if isinstance(thing, Rules):
        return describe_rules(voice, thing)
    if isinstance(thing, Player):
        return voice.name(thing)
    if not isinstance(thing, Move | Plan):
        kinds = "a State, a Game, a Match, a Move, a Plan, an Event, a Violation, Rules or a Player"
        raise wrong_type(thing, "thing", kinds)
    if state is None:
        raise wrong_type(state, "state", "a State", f"pass the state before '{thing}' as state=")
    return _moves(voice, state, thing.moves if isinstance(thing, Plan) else (thing,))


def _moves(voice: Voice, state: State, moves: tuple[Move, ...]) -> str:
    sentences = []
    for move in moves:
        before, state = state, apply(state, move)  # An illegal move does nothing to describe.
        sentences.append(describe_move(voice, before, move))
    return " ".join(sentences)
