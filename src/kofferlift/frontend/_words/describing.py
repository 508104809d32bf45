"""The public functions that produce text for players: `describe`, `label` and `narrate`."""

from kofferlift import (
    KofferliftError,
    Move,
    Plan,
    Player,
    RollAgain,
    Rules,
    State,
    Violation,
    apply,
    legal_moves,
    parse_move,
)
from kofferlift._core.box import PlayerLike
from kofferlift._core.events import AnyEvent, Event
from kofferlift._core.moves import AnyMove, as_move
from kofferlift._core.seats import as_seat
from kofferlift._core.state import require_state
from kofferlift._support.checks import wrong_type
from kofferlift._support.errors import fault
from kofferlift.frontend._game import Game, read_choice
from kofferlift.frontend._match import Match
from kofferlift.frontend._words.language import Language
from kofferlift.frontend._words.names import BySeat
from kofferlift.frontend._words.refusals import describe_refusal
from kofferlift.frontend._words.sentences import (
    describe_event,
    describe_move,
    describe_rules,
    describe_status,
    label_of,
    log_entry,
)
from kofferlift.frontend._words.voice import Voice


def describe(
    thing: State | Game | Match | AnyMove | AnyEvent | Violation | Plan | Rules | Player,
    *,
    state: State | None = None,
    move: AnyMove | str | None = None,
    lang: str | Language = "en",
    names: BySeat | None = None,
    you: PlayerLike | None = None,
) -> str:
    """Describe a part of the game in sentences for players to read.

    The result is plain text. Its wording may change between releases.

    | `thing` | what the text says |
    |---|---|
    | a `State`, a `Game` or a `Match` | who must do what, or how the game ended |
    | a move or a `Plan` | what it does |
    | an event | what happened |
    | a `Violation` | why a move was refused |
    | `Rules` | how to play, in paragraphs that are separated by an empty line |
    | a `Player` | the name that sentences use for that seat |

    Args:
        thing: What to describe.
        state: The state before `thing`. It is required for a move or a plan. For a violation it
            is optional, and the text then adds what the player can do instead.
        move: For a violation, the move that was refused. The text then explains why that particular
            move was refused. It does not mention the move if the violation's code is
            `stale_revision`, `stopped` or `unreadable`.
        lang: `"en"`, `"de"` or a `Language`. Forms such as `"de-AT"` and `"de_DE"` work too.
        names: Names for some or all seats. Any other seat is called by its name in the match, or
            else by its colour. Control characters are removed from a name, and it is cut to 40
            characters. A name that could be mistaken for another seat gets its colour added.
        you: The reader's seat. The text for a state, a game or a match then addresses that player
            as "you". For any other `thing`, this argument is ignored.

    Raises:
        IllegalMoveError: `thing` is a move or a plan that is illegal in `state`.

    Examples:
        >>> state = new_game()
        >>> describe(state, lang="de")
        'Blau muss würfeln.'
        >>> describe(state, you="blue")
        'You must roll the die.'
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
        raise fault(KofferliftError, "move", "can only be given when you describe a Violation")
    if isinstance(thing, State | Game | Match):
        if you is not None:
            rules = (thing if isinstance(thing, State) else thing.state).rules
            you = as_seat(you, rules.players, "you")
        return describe_status(voice, thing, you)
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
    return _describe_moves(voice, state, thing.moves if isinstance(thing, Plan) else (thing,))


def _describe_moves(voice: Voice, state: State, moves: tuple[Move, ...]) -> str:
    sentences = []
    for move in moves:
        before, state = state, apply(state, move)  # This raises for an illegal move.
        sentences.append(describe_move(voice, before, move))
    return " ".join(sentences)


def label(
    state: State, move: AnyMove | str, *, lang: str | Language = "en", names: BySeat | None = None
) -> str:
    """Return a short text for the button that plays a move.

    In English and German, the legal moves of a state all have different labels. Unless you pass
    `names`, those labels have at most 28 characters.

    Args:
        state: The state before the move.
        move: A legal move, or one of the strings that `Match.choices` returns.
        lang: The language, as for `describe`.
        names: The players' names, as for `describe`.

    Raises:
        IllegalMoveError: The move is illegal in `state`.
        KofferliftError: The text is not a move, or it is `"roll"` while no roll is due.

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
        apply(state, choice)  # This raises for an illegal move.
    elif not state.is_chance:
        reason = f"no roll is due in the phase {state.phase}"
        if RollAgain() in legal_moves(state):
            reason += f"; the move that accepts another roll is called '{RollAgain()}'"
        raise fault(KofferliftError, "move", reason)
    return label_of(voice, state, choice)


def narrate(
    state: State, move: AnyMove | str, *, lang: str | Language = "en", names: BySeat | None = None
) -> str:
    """Return a log entry that describes the move and its effects.

    The entry also explains when nothing happens, such as when the lift stops at an empty floor.

    Args:
        state: The state before the move.
        move: A legal move, or its notation.
        lang: The language, as for `describe`.
        names: The players' names, as for `describe`.

    Raises:
        IllegalMoveError: The move is illegal in `state`.

    Examples:
        >>> narrate(position(lift=2, cargo="BBR", pips=3), Ride(0))
        'Blue takes the lift to the reception. Suitcases delivered: 2 for Blue and 1 for Red.'
    """
    voice = Voice(lang, names)
    played = parse_move(move) if isinstance(move, str) else as_move(move)
    return log_entry(voice, state, played)
