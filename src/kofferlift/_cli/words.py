"""What the commands say, and understand, beyond the sentences of `describe`."""

from collections.abc import Mapping

import attrs

from kofferlift.formats._internal import GERMAN as GERMAN_NOTATION


@attrs.frozen(kw_only=True)
class Words:
    """One language. `typed` maps the words of the notation, and the commands, to its own."""

    lang: str
    typed: Mapping[str, str]
    decimal_mark: str
    help: str
    prompt: str
    only_choice: str
    not_understood: str
    likely: str
    hint: str
    undone: str
    nothing_to_undo: str
    too_long: str
    resumed: str
    backed_up: str
    changed: str
    in_use: str
    save_failed: str
    saved: str
    resume_with: str
    rescue_failed: str
    guessed: str
    no_name: str
    moves_in_tag: str
    moves_in_comment: str
    demo: str
    turn: str
    only_tips: str
    unfinished: str
    move_number: str
    review: str
    standing: str
    mistakes: str
    no_mistake: str
    mistake: str
    better: str

    def points(self, share: float, style: str = "") -> str:
        """A share of a win in percentage points."""
        return format(100 * share, f"{style}.1f").replace(".", self.decimal_mark)

    def write_move(self, move: str) -> str:
        """A move as it is typed in this language."""
        return " ".join(self.typed.get(word, word) for word in move.split())

    def to_english(self, line: str) -> str:
        """A typed line in the words of the notation, which are understood in every language."""
        english = {_fold(own): word for word, own in self.typed.items()}
        return " ".join(english.get(word, word) for word in _fold(line).split())


def _fold(text: str) -> str:
    return text.lower().replace("ü", "ue")


ENGLISH = Words(
    lang="en",
    typed={},
    decimal_mark=".",
    help="Type the number of a choice, or its move. Also: hint, undo, board, help, quit.",
    prompt="Your choice: ",
    only_choice="Your choice (or just Enter): ",
    not_understood="{text} is none of the choices.",
    likely="Did you mean '{move}'?",
    undone="Back to the last choice.",
    nothing_to_undo="There is no choice to take back.",
    hint="Hint: {move}. {plan} The chance to win is then {chance}%.",
    too_long="A record holds no more than {moves} moves, so the game stops here.",
    resumed="Resuming the game in {path} after move {ply}.",
    backed_up="Saving writes the bare record in UTF-8, so the file as it was is now {path}.",
    changed="another program has changed the file",
    in_use="another game is being played in this file",
    save_failed="The game cannot be saved: {cause}",
    saved="The game is saved in {path}.",
    resume_with="To go on: {command}",
    rescue_failed="No file can be written. Copy the game from here:",
    guessed="Not UTF-8, so read as {encoding}. If names look wrong, give --encoding.",
    no_name="The tag {name} names no player. This game's names go in {seats}.",
    moves_in_tag="The tag {name} ends in what look like moves. They are not played.",
    moves_in_comment="A comment after move {ply} ends in what look like moves, not played.",
    demo="Hotel Checkout for {players} bots ({bot}). To see this game again, add --seed {seed}.",
    turn="Turn {number}:",
    only_tips="From here on, only the tips:",
    unfinished="Nobody has won after {moves} moves.",
    move_number="After move {ply} of {moves}:",
    review="Luck with the die and losses by choices, in points of the chance to win:",
    standing="luck {luck}   losses {losses}",
    mistakes="The worst mistakes:",
    no_mistake="No choice cost {points} points or more.",
    mistake="Move {number} cost {points} points: {story}",
    better="Better: {plan}",
)

GERMAN = Words(
    lang="de",
    typed=GERMAN_NOTATION
    | {"hint": "tipp", "undo": "zurück", "board": "brett", "help": "hilfe", "quit": "ende"},
    decimal_mark=",",
    help="Gib eine Nummer oder einen Zug ein. Außerdem: tipp, zurück, brett, hilfe, ende.",
    prompt="Deine Wahl: ",
    only_choice="Deine Wahl (oder nur die Eingabetaste): ",
    not_understood="{text} steht nicht zur Wahl.",
    likely="Meinst du '{move}'?",
    undone="Zurück zur letzten Wahl.",
    nothing_to_undo="Es gibt keine Wahl zum Zurücknehmen.",
    hint="Tipp: {move}. {plan} Die Gewinnchance liegt dann bei {chance} %.",
    too_long="Ein Protokoll fasst höchstens {moves} Züge, darum endet die Partie hier.",
    resumed="Die Partie in {path} geht nach Zug {ply} weiter.",
    backed_up="Gespeichert wird nur die Partie, in UTF-8. Die bisherige Datei liegt in {path}.",
    changed="ein anderes Programm hat die Datei geändert",
    in_use="in dieser Datei läuft gerade eine andere Partie",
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
    standing="Glück {luck}   Verluste {losses}",
    mistakes="Die größten Fehler:",
    no_mistake="Keine Entscheidung hat {points} Punkte oder mehr gekostet.",
    mistake="Zug {number} hat {points} Punkte gekostet: {story}",
    better="Besser: {plan}",
)

LANGUAGES = {words.lang: words for words in (ENGLISH, GERMAN)}
