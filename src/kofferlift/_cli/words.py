"""The command's languages: its own messages, the words that players type, and a narrator.

The sentences about the game itself come from `kofferlift.frontend`.
"""

from collections.abc import Mapping
from functools import partial

import attrs

from kofferlift import Player, State
from kofferlift._cli import console
from kofferlift._support import german
from kofferlift.frontend import Match, describe, label, narrate, render_text


@attrs.frozen(kw_only=True)
class Words:
    """The command's messages in one language, as templates for `str.format`.

    `typed_words` translates the English words that a player can type: those of the move notation,
    and commands such as `undo`.
    """

    lang: str
    typed_words: Mapping[str, str]
    decimal_mark: str

    # The dialogue of `play`.
    help: str
    prompt: str
    only_choice: str
    not_understood: str
    likely: str
    which_choice: str
    hint: str
    undone: str
    comment_removed: str
    nothing_to_undo: str
    too_long: str

    # Saving.
    resumed: str
    backed_up: str
    changed: str
    in_use: str
    read_only: str
    save_failed: str
    saved: str
    resume_with: str
    rescue_failed: str

    # Warnings about a file.
    guessed: str
    no_name: str
    moves_in_tag: str
    moves_in_comment: str

    # `demo`.
    demo: str
    turn: str
    only_tips: str
    unfinished: str

    # `replay`.
    move_number: str
    review: str
    luck_and_losses: str
    mistakes: str
    no_mistake: str
    mistake: str
    better: str

    def points(self, share: float, style: str = "") -> str:
        """Write a share from 0 to 1 in percentage points. `style` may set a sign and a width."""
        return format(100 * share, f"{style}.1f").replace(".", self.decimal_mark)

    def write_move(self, move: str) -> str:
        """Return a move's notation as a player types it in this language."""
        return " ".join(self.typed_words.get(word, word) for word in move.split())

    def to_english(self, line: str) -> str:
        """Translate a typed line word by word. English words stay, so they work everywhere."""
        english = {_fold(own): word for word, own in self.typed_words.items()}
        return " ".join(english.get(word, word) for word in _fold(line).split())


def _fold(text: str) -> str:
    """Ignore letter case, and accept "ue" from a keyboard that has no "ü"."""
    return text.lower().replace("ü", "ue")


ENGLISH = Words(
    lang="en",
    typed_words={},
    decimal_mark=".",
    help=(
        "Type the number of a choice, its move, or a short answer such as 'up' or 'no'.\n"
        "You can also type hint, undo, board, help or quit."
    ),
    prompt="Your choice: ",
    only_choice="Your choice (or just Enter): ",
    not_understood="{text} is none of the choices.",
    likely="Did you mean '{move}'?",
    which_choice="Which of these do you mean?",
    undone="Back to the last choice.",
    comment_removed="The comment after move {ply} is removed with that move. It said:",
    nothing_to_undo="There is no choice to take back.",
    hint="Hint: {move}. {plan} The chance to win is then {chance}%.",
    too_long="A record can hold at most {moves} moves, so the game stops here.",
    resumed="Resuming the game in {path} after move {ply}.",
    backed_up="Saving keeps only the game, in UTF-8. A copy of the original file is in {path}.",
    changed="another program has changed the file",
    in_use="another game is being played in this file",
    read_only="the file is read-only",
    save_failed="The game cannot be saved: {cause}",
    saved="The game is saved in {path}.",
    resume_with="To go on: {command}",
    rescue_failed="No file can be written. Copy the game from here:",
    guessed=(
        "The file is not UTF-8, so it was read as {encoding}. "
        "If names look wrong, give the right encoding with --encoding."
    ),
    no_name="The tag {name} names no player. This game's names go in {seats}.",
    moves_in_tag="The tag {name} ends in what look like moves. They are not played.",
    moves_in_comment=(
        "A comment after move {ply} ends in what look like moves. They are not played."
    ),
    demo="Hotel Checkout for {players} bots ({bot}). To see this game again, add --seed {seed}.",
    turn="Turn {number}:",
    only_tips="From here on, only the tips are shown:",
    unfinished="Nobody has won after {moves} moves.",
    move_number="After move {ply} of {moves}:",
    review="Luck with the die and losses by choices, in points of the chance to win:",
    luck_and_losses="luck {luck}   losses {losses}",
    mistakes="The worst mistakes:",
    no_mistake="No choice cost {points} points or more.",
    mistake="Move {number} cost {points} points: {story}",
    better="Better: {plan}",
)

GERMAN = Words(
    lang="de",
    typed_words=german.MOVE_WORDS
    | {"hint": "tipp", "undo": "zurück", "board": "brett", "help": "hilfe", "quit": "ende"},
    decimal_mark=",",
    help=(
        "Gib eine Nummer, einen Zug oder eine kurze Antwort wie 'hoch' oder 'nein' ein.\n"
        "Außerdem gibt es tipp, zurück, brett, hilfe und ende."
    ),
    prompt="Deine Wahl: ",
    only_choice="Deine Wahl (oder nur die Eingabetaste): ",
    not_understood="{text} steht nicht zur Wahl.",
    likely="Meinst du '{move}'?",
    which_choice="Was davon meinst du?",
    undone="Zurück zur letzten Wahl.",
    comment_removed="Der Kommentar nach Zug {ply} entfällt mit diesem Zug. Er lautete:",
    nothing_to_undo="Es gibt keine Wahl zum Zurücknehmen.",
    hint="Tipp: {move}. {plan} Die Gewinnchance liegt dann bei {chance} %.",
    too_long="Ein Protokoll fasst höchstens {moves} Züge, darum endet die Partie hier.",
    resumed="Die Partie in {path} geht nach Zug {ply} weiter.",
    backed_up="Gespeichert wird nur die Partie, in UTF-8. Die bisherige Datei liegt in {path}.",
    changed="ein anderes Programm hat die Datei geändert",
    in_use="in dieser Datei läuft gerade eine andere Partie",
    read_only="die Datei ist schreibgeschützt",
    save_failed="Die Partie lässt sich nicht speichern: {cause}",
    saved="Die Partie ist in {path} gespeichert.",
    resume_with="Weiter geht es mit: {command}",
    rescue_failed="Keine Datei lässt sich schreiben. Kopiere die Partie von hier:",
    guessed="Kein UTF-8, darum als {encoding} gelesen. Bei verstümmelten Namen hilft --encoding.",
    no_name="Die Angabe {name} benennt niemanden. Die Namen dieser Partie gehören in {seats}.",
    moves_in_tag="Die Angabe {name} endet wohl mit Zügen. Sie werden nicht gespielt.",
    moves_in_comment="Ein Kommentar nach Zug {ply} endet wohl mit Zügen. Sie zählen nicht.",
    demo="Hotel Checkout für {players} Bots ({bot}). Mit --seed {seed} wiederholt sich die Partie.",
    turn="Spielzug {number}:",
    only_tips="Ab hier nur noch das Trinkgeld:",
    unfinished="Nach {moves} Zügen hat noch niemand gewonnen.",
    move_number="Nach Zug {ply} von {moves}:",
    review="Würfelglück und Verluste durch Entscheidungen, in Punkten der Gewinnchance:",
    luck_and_losses="Glück {luck}   Verluste {losses}",
    mistakes="Die größten Fehler:",
    no_mistake="Keine Entscheidung hat {points} Punkte oder mehr gekostet.",
    mistake="Zug {number} hat {points} Punkte gekostet: {story}",
    better="Besser: {plan}",
)

LANGUAGES = {words.lang: words for words in (ENGLISH, GERMAN)}


class Narrator:
    """Tells a game at the terminal, in one language and with the players' names."""

    def __init__(self, lang: str, names: Mapping[Player, str]) -> None:
        self.words, self.names = LANGUAGES[lang], names
        self.describe = partial(describe, lang=lang, names=names)
        self.label = partial(label, lang=lang, names=names)
        self.narrate = partial(narrate, lang=lang, names=names)

    def show_board(self, position: State | Match) -> None:
        """Print the board, with a line that says who must act or who has won."""
        console.say()
        console.say_in_colour(render_text(position, names=self.names, lang=self.words.lang))
