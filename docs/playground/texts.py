"""The playground's own sentences, in English and German.

Sentences about the game come from kofferlift. The labels of the page are in `playground.html`,
because some of them are needed before Python has started.
"""

LANGUAGES = ("en", "de")

TEXTS = {
    # Who plays.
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
    "versus": (" vs ", " gegen "),
    "details": ("Tips {score} · Moves: {moves}", "Trinkgelder {score} · Züge: {moves}"),
    "hint": ("Hint: Choose {plan}.", "Tipp: Wähle {plan}."),
    "then": (", then ", ", dann "),
    # The form.
    "allowed.number": (
        "{option}: please enter a whole number from {low} to {high}.",
        "{option}: Bitte gib eine ganze Zahl von {low} bis {high} ein.",
    ),
    "allowed.numbers": (
        "{option}: please enter numbers from {low} to {high}, with commas between them.",
        "{option}: Bitte gib Zahlen von {low} bis {high} ein, durch Kommas getrennt.",
    ),
    "allowed.flag": (
        "{option}: please enter “true” or “false”.",
        "{option}: Bitte gib „true“ oder „false“ ein.",
    ),
    "will_ignore": (
        "This game keeps its rules, so these changes will be ignored: {options}.",
        "Diese Partie behält ihre Regeln. Diese Änderungen werden daher ignoriert: {options}.",
    ),
    # Opening a game.
    "loaded": ("Moves read from the file: {moves}.", "Aus der Datei gelesene Züge: {moves}."),
    "no_moves": (
        "No moves were found in the file. Moves in a line that begins with @ or # are not read.",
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
    "bad.name": (
        "A name contains characters that cannot be stored. Please type it again.",
        "Ein Name enthält Zeichen, die sich nicht speichern lassen. Bitte tippe ihn neu ein.",
    ),
    "bad.length": (
        "The game is too long to be stored, so it cannot go on.",
        "Die Partie ist zu lang zum Speichern und kann deshalb nicht weitergehen.",
    ),
    # The review.
    "caption": ("Chances to win · move {ply} of {last}", "Gewinnchancen · Zug {ply} von {last}"),
    "quoted": ("“{text}”", "„{text}“"),
    "lucky": (
        "{move} That was lucky: the chance to win rises by {points} percentage points.",
        "{move} Glück: Die Gewinnchance steigt um {points} Prozentpunkte.",
    ),
    "unlucky": (
        "{move} That was unlucky: the chance to win falls by {points} percentage points.",
        "{move} Pech: Die Gewinnchance sinkt um {points} Prozentpunkte.",
    ),
    "mistake": (
        "{player} chose {played}. Better: {better}. "
        "The chance to win fell by {points} percentage points.",
        "{player} wählte {played}. Besser: {better}. "
        "Die Gewinnchance sank um {points} Prozentpunkte.",
    ),
    "try_again": ("Try from here", "Ab hier spielen"),
    "trying_again": (
        "You are trying this position again, with new rolls.",
        "Du spielst diese Stellung noch einmal, mit neuen Würfen.",
    ),
    # The rules that a refusal can cite.
    "rule": ("Read the rule: {title}", "Zur Regel (englisch): {title}"),
    "rule.TURN-1": ("the order of a turn", "der Ablauf eines Zuges"),
    "rule.RIDE-1": ("moving the lift", "so fährt der Lift"),
    "rule.RIDE-2": ("the top floor", "die oberste Etage"),
    "rule.RIDE-3": ("down to the reception", "hinunter zur Rezeption"),
    "rule.LOAD-1": ("loading your own suitcase", "eigene Koffer einladen"),
    "rule.LOAD-2": ("loading another player's suitcase", "fremde Koffer einladen"),
    "rule.SWAP-1": ("swapping when the lift is full", "tauschen, wenn der Lift voll ist"),
    "rule.RESTOCK-2": ("putting suitcases back", "Koffer zurückstellen"),
    "rule.END-1": ("winning", "das Ende des Spiels"),
}

# The library explains a bad line of a record in English only. These stand in for that advice.
GERMAN_ADVICE = {
    "start": "Die Datei muss mit der Zeile „kofferlift 1“ beginnen.",
    "second_game": "Eine Datei darf nur eine Partie enthalten.",
    "tag": "Eine Angabe mit @ steht nur einmal da und sieht so aus: „@blue: Ann“.",
    "option_as_tag": "Eine Option steht ohne @ da.",
    "option": "Jede Option steht nur einmal da, und zwar vor dem ersten Zug.",
    "position": "Der Anfang der Partie ist beschädigt oder passt nicht zu den Optionen.",
    "colon": "Einen Doppelpunkt haben nur Optionen („players: 2“) und Namen („@blue: Ann“).",
    "move": "Züge stehen auf Englisch, zum Beispiel „roll 3, ride 3, load blue“.",
}

_ERRORS = {
    "load": "bad.load",
    "visit": "bad.visit",
    "resume": "bad.resume",
    "follow": "bad.resume",
    "new": "bad.name",
    "reseat": "bad.name",
}


class Refused(Exception):
    """An error in what a player entered. Its text is written for that player."""


def say(lang: str, key: str, **placeholders: object) -> str:
    return TEXTS[key][LANGUAGES.index(lang)].format_map(placeholders)


def why_refused(method: str, lang: str) -> str:
    """Explain why a method of `Table` failed. The error's own text is meant for programmers."""
    return say(lang, _ERRORS.get(method, "bad.length"))


def rule_link(rule: str, lang: str) -> dict[str, str] | None:
    """Return the text and the address of a link to a rule in the manual."""
    if not rule:  # Some refusals come from the match, and not from a rule.
        return None
    # TURN-1 is cited for every move at the wrong moment, so we link to what a turn consists of.
    address = "../game/#a-turn" if rule == "TURN-1" else f"../spec/rules/#{rule.lower()}"
    return {"text": say(lang, "rule", title=say(lang, f"rule.{rule}")), "href": address}


def short(text: str, length: int = 30) -> str:
    """Shorten text from a file, and keep right-to-left text from reordering its sentence."""
    text = "".join(filter(str.isprintable, text[:length])) + "…" * (len(text) > length)
    return text if text.isascii() else f"\N{FIRST STRONG ISOLATE}{text}\N{POP DIRECTIONAL ISOLATE}"
