"""Who sits where. A match's tags say so, as in `kofferlift play`: `red` and `red bot`."""

from typing import Any

import kofferlift as kl
from kofferlift.ai import BOTS, Bot
from kofferlift.frontend import Match, describe

from .texts import LANGUAGES, TEXTS, say, short

COLOURS = dict(zip(kl.Player, ["#3579de", "#dc3f36", "#fbcf33", "#3cb371"], strict=True))


def bots_of(match: Match) -> dict[kl.Player, Bot]:
    return {seat: BOTS[name] for seat, name in match.bot_names.items() if name in BOTS}


def people_of(match: Match) -> list[kl.Player]:
    return [seat for seat in match.state.rules.seats if seat not in bots_of(match)]


def unknown_bots(match: Match, lang: str) -> str:
    """What to say of bots that a file names and we do not have. Empty if there are none."""
    return " ".join(
        say(lang, "unknown_bot", player=describe(seat, lang=lang), bot=short(name))
        for seat, name in match.bot_names.items()
        if name not in BOTS
    )


def bot_labels(lang: str) -> dict[str, str]:
    """What to call each bot. The levels come first."""
    levels = {name: say(lang, f"bot.{name}") for name in BOTS if f"bot.{name}" in TEXTS}
    return levels | {name: say(lang, "bot", bot=name) for name in BOTS if name not in levels}


def introductions(match: Match, lang: str) -> dict[str, Any]:
    """Each seat's colour, name and role; who is at the screen; and a title for the game."""
    people, seats, mine = people_of(match), [], []
    for seat in match.state.rules.seats:
        colour, name = describe(seat, lang=lang), _name(match, seat, lang)
        if seat in people:
            role = say(lang, "you" if len(people) == 1 else "person")
            mine.append(name if name == colour else f"{name} ({colour})")
        else:
            role = bot_labels(lang)[match.bot_names[seat]]
        seats.append((COLOURS[seat], name, role))
    key = "who.many" if len(people) > 1 else "who.one" if people else "who.none"
    who = say(lang, key, people=", ".join(mine))
    # The title is stored with the game, and may be shown in another language.
    return {"seats": seats, "who": who, "title": {each: _score(match, each) for each in LANGUAGES}}


def _score(match: Match, lang: str) -> str:
    tips, seats = match.state.tips, match.state.rules.seats
    return " · ".join(f"{_name(match, seat, lang)} {tips[seat]}" for seat in seats)


def _name(match: Match, seat: kl.Player, lang: str) -> str:
    return describe(seat, lang=lang, names=match.names)
