"""Opening a player's file, and telling them what came of it."""

import json
import re

import kofferlift as kl
from kofferlift.formats import read_record
from kofferlift.frontend import Match, describe

from .texts import HOW_TO_WRITE, Refused, say, short


def open_file(data: bytes, lang: str) -> tuple[Match, str]:
    """The match, and a note by which a player would notice lost moves or garbled names."""
    text = data.decode(json.detect_encoding(data), "replace")  # UTF-8, -16 or -32.
    doubts = [say(lang, "not_unicode")] if "\N{REPLACEMENT CHARACTER}" in text else []
    try:
        match = Match(read_record(data))
    except kl.ParseError as error:
        number = error.line or 1
        if number == 1 or not re.search(r"(?i)kofferlift\W*\d", text):
            raise  # It was never meant to be a record, so no line is to blame.
        line = "".join(text.replace("\r\r\n", "\n").splitlines()[number - 1 : number])
        place = say(lang, "bad_line", line=number, text=short(" ".join(line.split()), 60))
        raise Refused(" ".join([place, _advice(error, lang), *doubts])) from None
    count = say(lang, "loaded" if match.game.ply else "no_moves", moves=match.game.ply)
    return match, " ".join([count, *doubts])


def _advice(error: kl.ParseError, lang: str) -> str:
    if isinstance(cause := error.__cause__, kl.IllegalMoveError):
        return describe(cause.violation, state=cause.state, move=cause.move, lang=lang)
    if lang == "de":
        return HOW_TO_WRITE
    return error.reason[0].upper() + error.reason[1:] + "." * (error.reason[-1] != "?")
