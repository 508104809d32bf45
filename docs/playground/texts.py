"""What the playground says of its own, in English and German. The game's words are kofferlift's."""

LANGUAGES = ("en", "de")

TEXTS = {
    "name": ("Name", "Name"),
    "played_by": ("{player} is played by", "{player} spielt als"),
    "person": ("person", "Mensch"),
    "you": ("you", "du"),
    "bot": ("bot “{bot}”", "Bot „{bot}“"),
    "bot.easy": ("easy bot", "leichter Bot"),
    "bot.medium": ("medium bot", "mittlerer Bot"),
    "bot.hard": ("hard bot", "schwerer Bot"),
    "who.none": ("Only bots are playing. You watch.", "Es spielen nur Bots. Du schaust zu."),
    "who.one": ("You are {people}.", "Du bist {people}."),
    "who.many": ("At this screen: {people}.", "An diesem Bildschirm spielen: {people}."),
    "unknown_bot": (
        "This game has {player} played by “{bot}”, a bot that this page does not know. "
        "Play that colour yourself, or pick a bot under “New game”.",
        "In dieser Partie spielt „{bot}“ für {player}, doch diesen Bot kennt die Seite nicht. "
        "Spiele die Farbe selbst oder wähle unter „Neue Partie“ einen Bot.",
    ),
    "bad_option": (
        "{option}: please enter a whole number from {low} to {high}.",
        "{option}: Bitte gib eine ganze Zahl von {low} bis {high} ein.",
    ),
    "hint": ("Hint: this would be best. {plan}", "Tipp: So wäre es am besten. {plan}"),
    "loaded": ("Moves read from the file: {moves}.", "Aus der Datei gelesene Züge: {moves}."),
    "no_moves": (
        "No moves were found in the file. Any in a line that begins with @ or # do not count.",
        "In der Datei wurden keine Züge gefunden. In Zeilen mit @ oder # am Anfang zählen sie "
        "nicht.",
    ),
    "not_unicode": (
        "Names may be garbled. If so, save the file as UTF-8 and load it again.",
        "Namen sind vielleicht entstellt. Speichere die Datei dann als UTF-8 und lade sie neu.",
    ),
    "bad_line": (
        "The game cannot be opened because of line {line}: “{text}”.",
        "Die Partie lässt sich wegen Zeile {line} nicht öffnen: „{text}“.",
    ),
    "bad.load": (
        "That file is not a game that this page can open. Pick one that you made with “Save”.",
        "Diese Datei ist keine Partie, die sich hier öffnen lässt. Wähle eine gespeicherte Partie.",
    ),
    "bad.visit": (
        "That link is incomplete or damaged. Ask for it again.",
        "Dieser Link ist unvollständig oder beschädigt. Lass ihn dir noch einmal schicken.",
    ),
    "bad.resume": (
        "That earlier game cannot be opened. It stays in the list.",
        "Diese frühere Partie lässt sich nicht öffnen. Sie bleibt in der Liste.",
    ),
    "bad": (
        "That will not do: a name has odd characters, or the game is too long.",
        "Das geht nicht: Ein Name enthält ungültige Zeichen, oder die Partie ist zu lang.",
    ),
    "move": ("Move {ply} of {last}", "Zug {ply} von {last}"),
    "lucky": ("Lucky: {points} points more.", "Glück: {points} Punkte mehr."),
    "unlucky": ("Unlucky: {points} points less.", "Pech: {points} Punkte weniger."),
    "mistake": (
        "That cost {points} points. Better: {plan}.",
        "Das hat {points} Punkte gekostet. Besser: {plan}.",
    ),
}

HOW_TO_WRITE = (  # In place of the reader's own advice, which is English.
    "Züge stehen auf Englisch („roll 3, ride 3, load blue“), Optionen ohne @ („players: 2“) und "
    "Namen mit @ („@blue: Ann“)."
)


class Refused(Exception):
    """What a player entered will not do. The text is for them to read."""


def say(lang: str, key: str, **blanks: object) -> str:
    return TEXTS[key][LANGUAGES.index(lang)].format_map(blanks)


def why_refused(method: str, lang: str) -> str:
    """A player's words for the error that a call ran into. Its own text is for programmers."""
    return say(lang, f"bad.{method}" if f"bad.{method}" in TEXTS else "bad")


def short(text: str, length: int = 30) -> str:
    """A file's text, cut short and kept from reordering what stands around it."""
    text = "".join(filter(str.isprintable, text[:length])) + "…" * (len(text) > length)
    return text if text.isascii() else f"\N{FIRST STRONG ISOLATE}{text}\N{POP DIRECTIONAL ISOLATE}"
