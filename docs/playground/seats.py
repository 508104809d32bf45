"""Who plays. The tags of a match say so: `red` holds a name, and `red bot` names a bot."""

from collections.abc import Sequence
from html import escape

import kofferlift as kl
from kofferlift.ai import BOTS, Bot
from kofferlift.frontend import Match, describe

from .texts import LANGUAGES, TEXTS, say, short

COLOURS = dict(zip(kl.Player, ["#3579de", "#dc3f36", "#fbcf33", "#3cb371"], strict=True))
"""The colours that the board uses for the seats."""


def bots_of(match: Match) -> dict[kl.Player, Bot]:
    """Return the bots by seat. Unlike `Match.bots`, leave an unknown bot's seat to a person."""
    return {seat: BOTS[name] for seat, name in match.bot_names.items() if name in BOTS}


def people_of(match: Match) -> list[kl.Player]:
    return [seat for seat in match.state.rules.seats if seat not in bots_of(match)]


def name_of(match: Match, seat: kl.Player, lang: str) -> str:
    return describe(seat, lang=lang, names=match.names)


def unknown_bots(match: Match, lang: str) -> str:
    """Return a sentence for each bot that a file names and that we do not have."""
    return " ".join(
        say(lang, "unknown_bot", player=describe(seat, lang=lang), bot=short(name))
        for seat, name in match.bot_names.items()
        if name not in BOTS
    )


def bot_labels(lang: str) -> dict[str, str]:
    """Return a label for each bot, beginning with easy, medium and hard."""
    levels = {name: say(lang, f"bot.{name}") for name in BOTS if f"bot.{name}" in TEXTS}
    return levels | {name: say(lang, "bot", bot=name) for name in BOTS if name not in levels}


def who_plays(match: Match, lang: str) -> str:
    """Return a sentence that names the people at this screen, such as "You are Blue."."""
    people = []
    for seat in people_of(match):
        colour, name = describe(seat, lang=lang), name_of(match, seat, lang)
        people.append(name if colour in name else f"{name} ({colour})")
    key = "who.many" if len(people) > 1 else "who.one" if people else "who.none"
    return say(lang, key, people=", ".join(people))


def seats_html(match: Match, chances: Sequence[float] | None, lang: str) -> str:
    """Return a list item for each seat, with its name, its role and perhaps its chance to win."""
    people, items = people_of(match), []
    for seat in match.state.rules.seats:
        if seat in people:
            role = say(lang, "you" if len(people) == 1 else "person")
        else:
            role = bot_labels(lang)[match.bot_names[seat]]
        name = escape(name_of(match, seat, lang))
        share, chance = (chances[seat], f"<b>{chances[seat]:.0%}</b>") if chances else (1, "")
        items.append(
            f'<li style="--seat: {COLOURS[seat]}; --share: {share:.0%}">'
            f"<span>{name}</span> {chance} <small>({role})</small></li>"
        )
    return "".join(items)


def summary(match: Match) -> dict[str, dict[str, str]]:
    """Return the two lines that describe a game in the list of earlier games.

    The browser stores them with the game and may show them later, so they come in each language.
    """
    return {
        "title": {lang: _title(match, lang) for lang in LANGUAGES},
        "details": {lang: _details(match, lang) for lang in LANGUAGES},
    }


def _title(match: Match, lang: str) -> str:
    names = {seat: name_of(match, seat, lang) for seat in match.state.rules.seats}
    for seat in bots_of(match):
        names[seat] += f" ({bot_labels(lang)[match.bot_names[seat]]})"
    return say(lang, "versus").join(names.values())


def _details(match: Match, lang: str) -> str:
    score = " : ".join(str(match.state.tips[seat]) for seat in match.state.rules.seats)
    details = say(lang, "details", score=score, moves=match.game.ply)
    return f"{details} · {describe(match, lang=lang)}" if match.is_over else details
