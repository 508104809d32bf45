"""Opening a game from the browser's storage, from a link, or from a player's file."""

import json
import re

import attrs

import kofferlift as kl
from kofferlift.formats import from_code, read_record
from kofferlift.frontend import Match, describe

from .form import allowed_values
from .texts import GERMAN_ADVICE, Refused, say, short

FIRST_LINE = re.compile(r"(?i)kofferlift\W*\d")


def open_stored(text: str) -> Match:
    """Open a game that the browser kept: a match's JSON, or the record that version 0.1.0 kept."""
    return Match.from_json(text) if text.startswith("{") else Match(read_record(text))


def open_link(code: str) -> Match:
    """Open a link's position. The visitor is to move, and easy bots take the other seats."""
    state = from_code(code)
    others = (seat for seat in state.rules.seats if seat is not state.to_move)
    return Match(state, tags={f"{seat} bot": "easy" for seat in others})


def open_file(data: bytes, lang: str) -> tuple[Match, str]:
    """Open a record. Also return a notice that lets a player spot lost moves or garbled names."""
    text = data.decode(json.detect_encoding(data), "replace")  # It detects UTF-8, -16 and -32.
    warnings = [say(lang, "not_unicode")] if "\N{REPLACEMENT CHARACTER}" in text else []
    try:
        match = Match(read_record(data))
    except kl.ParseError as error:
        number = error.line or 1
        if number == 1 or not FIRST_LINE.search(text):
            raise  # The file was never meant to be a record, so no single line is to blame.
        lines = text.replace("\r\r\n", "\n").splitlines()
        line = " ".join("".join(lines[number - 1 : number]).split())
        place = say(lang, "bad_line", line=number, text=short(line, 60))
        advice = _advice(error, line, "\n".join(lines[: number - 1]), lang)
        raise Refused(" ".join([place, advice, *warnings])) from None
    count = say(lang, "loaded" if match.game.ply else "no_moves", moves=match.game.ply)
    return match, " ".join([count, *warnings])


def _advice(error: kl.ParseError, line: str, earlier_lines: str, lang: str) -> str:
    if isinstance(cause := error.__cause__, kl.IllegalMoveError):
        return describe(cause.violation, state=cause.state, move=cause.move, lang=lang)
    if lang == "de":
        return _german_advice(line, earlier_lines)
    sentence = error.reason[0].upper() + error.reason[1:]
    return sentence if sentence.endswith("?") else f"{sentence}."


def _german_advice(line: str, earlier_lines: str) -> str:
    """Choose the advice by the kind of line that the reader refused."""
    if not FIRST_LINE.search(earlier_lines):
        return GERMAN_ADVICE["start"]
    if FIRST_LINE.match(line):
        return GERMAN_ADVICE["second_game"]
    key, colon, _ = line.partition("#")[0].lower().partition(":")
    name = key.strip("@ ")
    option = attrs.fields_dict(kl.Rules).get(name)
    if line.startswith("@"):
        return GERMAN_ADVICE["option_as_tag" if option else "tag"]
    if option:
        return f"{allowed_values(option, 'de')} {GERMAN_ADVICE['option']}"
    if name in ("start", "first"):
        return GERMAN_ADVICE["position"]
    is_turn_number = name.isdigit()
    return GERMAN_ADVICE["colon" if colon and not is_turn_number else "move"]
