"""Reading what a player types, and finding the choices that it can mean.

A vocabulary says what each word can mean in the present position. Most meanings are a set of
choices: "up" is the ride that goes up, and "ride" is every ride. A text means the choices that all
of its words allow. Colours are the exception, because their order matters in a swap, so they are
collected and judged at the end.

A word can have several meanings, as when a player is named "No". Every reading is then followed,
and the result holds the choices of all of them. No rule is decided here: each set of choices is a
selection from `legal_moves`.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple, TypeAlias

from kofferlift import (
    RECEPTION,
    TOP_FLOOR,
    Express,
    Load,
    Move,
    Pass,
    Place,
    Player,
    Ride,
    RollAgain,
    State,
    Swap,
    legal_moves,
)
from kofferlift._support.checks import wrong_type
from kofferlift.frontend._game import ROLL, Game
from kofferlift.frontend._match import Match
from kofferlift.frontend._words.language import PLACEHOLDERS, Language
from kofferlift.frontend._words.names import BySeat, colour_words
from kofferlift.frontend._words.sentences import label_of
from kofferlift.frontend._words.tokens import Words, listed_in, words_in
from kofferlift.frontend._words.voice import Voice

MAX_TEXT_LENGTH = 1000

_Choice: TypeAlias = Move | None
"""A legal move, or `None` for the request to roll the die."""

_Seats: TypeAlias = frozenset[Player]

# The kinds of choice that each verb stands for. Each verb is also a word of the notation.
_VERBS: dict[str, tuple[type, ...]] = {
    "roll": (type(None), RollAgain),
    "ride": (Ride,),
    "load": (Load,),
    "swap": (Swap,),
    "express": (Express,),
    "again": (RollAgain,),
    "pass": (Pass,),
    "place": (Place,),
}

# The kinds of choice that each noun fits. A noun alone selects nothing.
_NOUNS: dict[str, tuple[type, ...]] = {"floor": (Ride, Place), "suitcase": (Load, Swap, Place)}

# The ways to word a swap. OLD is the colour that leaves the lift, and NEW is the one that enters.
# The other words stand for the phrases `interpret.swap_WORD`. Any other order is refused, such as
# "take blue for red", where "take" and the order of the colours disagree.
_SWAP_WORDS = ("for", "out", "in", "take")
_SWAP_FORMS = (
    *("OLD", "OLD out", "out OLD", "take OLD out", "take out OLD"),
    *("for NEW", "NEW in", "in NEW", "take NEW", "NEW take"),
    *("OLD NEW", "OLD for NEW", "OLD for NEW in", "OLD out for NEW", "out OLD for NEW"),
    *("OLD out NEW in", "out OLD in NEW", "OLD out take NEW", "out OLD take NEW"),
    *("take OLD out NEW in", "take out OLD in NEW"),
    *("NEW in OLD out", "in NEW out OLD", "take NEW out OLD", "take NEW OLD out"),
)


def _shape(parts: Iterable[str | _Seats]) -> Words:
    """Return a swap's wording with every colour made alike, to look it up among the forms."""
    return tuple(str(part) if part in _SWAP_WORDS else "COLOUR" for part in parts)


_FORM_BY_SHAPE = {_shape(form.split()): form.split() for form in _SWAP_FORMS}
_UNFINISHED_SHAPES = {shape[:end] for shape in _FORM_BY_SHAPE for end in range(len(shape) + 1)}


class _Meaning(NamedTuple):
    """One meaning of a word, or of several words in a row.

    Attributes:
        allowed: The choices that the words do not rule out.
        selects: Whether the words ask for those choices. A filler word or a noun does not.
        colours: The colours and the words of `_SWAP_WORDS`, in order. A colour is a set of seats,
            because two players can have one name.
    """

    allowed: frozenset[_Choice]
    selects: bool = True
    colours: tuple[str | _Seats, ...] = ()

    def then(self, other: "_Meaning") -> "_Meaning":
        """Return the meaning of these words when the other words follow them."""
        return _Meaning(
            self.allowed & other.allowed,
            self.selects or other.selects,
            self.colours + other.colours,
        )


_Entry: TypeAlias = tuple[Words, _Meaning]


def interpret(
    state: State | Game | Match,
    text: str,
    *,
    lang: str | Language = "en",
    names: BySeat | None = None,
) -> tuple[str, ...]:
    """Return the choices that a player's text can mean.

    The result holds choices of the player who is to move, written and ordered as in
    `Match.choices`. If it holds one choice, play it. If it holds several, ask which one the player
    meant. If it is empty, show the player their choices.

    The text can be a choice's notation, its label, or a short answer such as "7", "up", "mine",
    "red for blue" or "no". Letter case, punctuation, Markdown and filler words such as "please"
    are ignored. The function never guesses: if a word is unknown, or the words contradict each
    other, the result is empty. No string makes it raise an error.

    Args:
        state: The present position. A match also supplies its players' names.
        text: What the player typed. Text of over 1,000 characters gives an empty result.
        lang: The player's language, as for `describe`. Notation is understood in every language.
        names: The players' names, as for `describe`.

    Examples:
        >>> state = position(lift=4, pips=3)
        >>> interpret(state, "Up, please!")
        ('ride 7',)
        >>> interpret(state, "ride")
        ('ride 1', 'ride 7')
        >>> interpret(state, "not 7")
        ()
    """
    if not isinstance(state, State | Game | Match):
        raise wrong_type(state, "state", "a State, a Game or a Match")
    if not isinstance(text, str):
        raise wrong_type(text, "text", "a str")
    voice = Voice(lang, names, state.names if isinstance(state, Match) else None)
    position = state if isinstance(state, State) else state.state
    is_over = state.is_over if isinstance(state, Match) else position.is_over
    if is_over or len(text) > MAX_TEXT_LENGTH:
        return ()
    choices = (None,) if position.is_chance else legal_moves(position)
    meant = _Reader(voice, position, choices).read(text)
    return tuple(_notation(choice) for choice in choices if choice in meant)


def _notation(choice: _Choice) -> str:
    return ROLL if choice is None else str(choice)


class _Reader:
    """Reads text in one language and one position."""

    def __init__(self, voice: Voice, state: State, choices: Iterable[_Choice]) -> None:
        self._voice, self._state, self._choices = voice, state, frozenset(choices)
        self._nothing_said = _Meaning(self._choices, selects=False)

    def read(self, text: str) -> set[_Choice]:
        """Return the choices that the text can mean. The most exact way to read it wins."""
        words = words_in(text)
        notations = {choice: tuple(_notation(choice).split()) for choice in self._choices}
        if meant := {choice for choice in notations if notations[choice] == words}:
            return meant
        # A user's labels may differ only in punctuation, so first compare them as they stand.
        shown = {choice: label_of(self._voice, self._state, choice) for choice in self._choices}
        if meant := {choice for choice in shown if shown[choice].strip() == text.strip()}:
            return meant
        labels = {choice: words_in(label) for choice, label in shown.items()}
        if meant := {choice for choice in labels if words and labels[choice] == words}:
            return meant
        fillers = [(entry, self._nothing_said) for entry in self._listed("filler")]
        for spellings in (notations, labels):
            whole = [(spellings[choice], _Meaning(frozenset([choice]))) for choice in spellings]
            if meant := self._read_with(whole + fillers, words):
                return meant
        swap_words = dict(self._swap_words())
        fillers = [(entry, meaning) for entry, meaning in fillers if entry not in swap_words]
        vocabulary = [*fillers, *swap_words.items(), *self._keywords(), *self._seat_words()]
        return self._read_with(vocabulary, words)

    def _read_with(self, vocabulary: Iterable[_Entry], words: Words) -> set[_Choice]:
        """Follow every way to split the words into entries of the vocabulary."""
        by_first_word = defaultdict(list)
        for entry, meaning in vocabulary:
            if entry:
                by_first_word[entry[0]].append((entry, meaning))
        # `readings[n]` holds the meanings of the first n words. Equal meanings merge and hopeless
        # ones are dropped, so the work grows only with the length of the text.
        readings: defaultdict[int, set[_Meaning]] = defaultdict(set, {0: {self._nothing_said}})
        for start, word in enumerate(words):
            for entry, meaning in by_first_word[word]:
                end = start + len(entry)
                if words[start:end] == entry:
                    longer = (reading.then(meaning) for reading in readings[start])
                    readings[end].update(filter(_can_succeed, longer))
        return {
            choice
            for reading in readings[len(words)]
            for choice in reading.allowed
            if self._asks_for(reading, choice)
        }

    def _asks_for(self, reading: _Meaning, choice: _Choice) -> bool:
        """Tell whether a whole text asks for a choice that it allows, given its colours."""
        match choice, reading.colours:
            case _, ():
                return reading.selects
            case Load(owner), (frozenset() as seats,):
                return owner in seats
            case Place(), (frozenset() as seats,):  # As in "put mine on 7".
                return reading.selects and self._state.to_move in seats
            case Swap(put_back, take), parts if form := _FORM_BY_SHAPE.get(_shape(parts)):
                owners = {"OLD": put_back, "NEW": take}
                return all(
                    isinstance(part, str) or owners[role] in part
                    for role, part in zip(form, parts, strict=True)
                )
            case _:
                return False

    def _keywords(self) -> Iterator[_Entry]:
        """Yield the verbs, the nouns, the places, and the words for yes and no."""
        for verb, kinds in _VERBS.items():
            for entry in {(verb,), *self._listed(verb)}:
                yield entry, _Meaning(self._of_kind(*kinds))
        for noun, kinds in _NOUNS.items():
            for entry in self._listed(noun):
                yield entry, _Meaning(self._of_kind(*kinds), selects=False)
        for level in range(RECEPTION, TOP_FLOOR + 1):
            there = frozenset(choice for choice in self._choices if _destination(choice) == level)
            topic = "reception" if level == RECEPTION else f"floor_{level}"
            for entry in ((str(level),), *self._listed(topic)):
                yield entry, _Meaning(there)
        lift, passes = self._state.lift, self._of_kind(Pass)
        rides = self._of_kind(Ride, Express)
        up = frozenset(ride for ride in rides if isinstance(ride, Ride) and ride.to > lift)
        answers = {"up": up, "down": rides - up, "no": passes}
        answers["yes"] = self._choices - passes if passes else frozenset()
        if f"interpret.pass_{self._state.phase}" in PLACEHOLDERS:
            answers[f"pass_{self._state.phase}"] = passes
        for topic, allowed in answers.items():
            for entry in self._listed(topic):
                yield entry, _Meaning(allowed)

    def _swap_words(self) -> Iterator[_Entry]:
        """Yield the words that give a colour its part in a swap, if there is a swap to choose."""
        if swaps := self._of_kind(Swap):
            for word in _SWAP_WORDS:
                for entry in self._listed(f"swap_{word}"):
                    yield entry, _Meaning(swaps, selects=False, colours=(word,))

    def _seat_words(self) -> Iterator[_Entry]:
        """Yield the colours, the players' names, and the words for "mine"."""
        voice, mover = self._voice, self._state.to_move
        colours = {
            seat: colour_words(seat, voice.colours[seat], voice.say(f"interpret.{seat}"))
            for seat in Player
        }
        seats: defaultdict[Words, set[Player]] = defaultdict(set)
        for seat in Player:
            names = {words_in(voice.names[seat]), words_in(voice.name(seat))} - {()}
            # A colour always means its own seat, even if another player has taken it as a name.
            for entry in colours[seat] | names.difference(*colours.values()):
                seats[entry].add(seat)
        for entry, owners in list(seats.items()):
            for ending in self._listed("name_endings"):
                seats.setdefault((*entry[:-1], "".join(entry[-1:] + ending)), owners)
        for mine in self._listed("mine"):
            for entry in (mine, *(mine + colour for colour in colours[mover])):
                seats[entry] = seats[entry] | {mover}
        for entry, owners in seats.items():
            yield entry, _Meaning(self._choices, selects=False, colours=(frozenset(owners),))

    def _listed(self, topic: str) -> tuple[Words, ...]:
        return listed_in(self._voice.say(f"interpret.{topic}"))

    def _of_kind(self, *kinds: type) -> frozenset[_Choice]:
        return frozenset(choice for choice in self._choices if isinstance(choice, kinds))


def _can_succeed(reading: _Meaning) -> bool:
    return bool(reading.allowed) and _shape(reading.colours) in _UNFINISHED_SHAPES


def _destination(choice: _Choice) -> int | None:
    """Return the level to which a choice sends the lift or a suitcase, if it names one."""
    if isinstance(choice, Ride):
        return choice.to
    if isinstance(choice, Place):
        return choice.floor
    return RECEPTION if isinstance(choice, Express) else None
