"""The form for a new game, made from `Rules` and `BOTS`, so that it lists neither by hand."""

from collections.abc import Iterable
from html import escape
from typing import Any

import attrs

import kofferlift as kl
from kofferlift.frontend import Match, describe, phrases

from .seats import COLOURS, bot_labels
from .texts import Refused, say

Fields = list[list[str]]
"""Each name and value that the form sent. A set of floors sends its name once for each."""

FEW = 5  # So many numbers are picked from a list, not typed.


def form_html(match: Match, lang: str) -> str:
    """The fields, filled in as for this match. The seats follow the first: how many play."""
    first, *others = (_option(field, match.state.rules, lang) for field in attrs.fields(kl.Rules))
    return "".join([first, *(_seat(seat, match, lang) for seat in kl.Player), *others])


def _option(field: "attrs.Attribute[Any]", rules: kl.Rules, lang: str) -> str:
    name, value = field.name, getattr(rules, field.name)
    title = escape(phrases(lang)[f"option.{name}"])
    if isinstance(value, bool):
        return _checkbox(name, "on", value, title)
    numbers = field.metadata["range"]
    if isinstance(value, tuple):
        boxes = "".join(_checkbox(name, number, number in value, number) for number in numbers)
        return f"<fieldset><legend>{title}</legend>{boxes}</fieldset>"
    if len(numbers) <= FEW:
        control = f'<select name="{name}">{_options(((n, n) for n in numbers), value)}</select>'
    else:
        limits = f'min="{numbers[0]}" max="{numbers[-1]}"'
        control = f'<input type="number" name="{name}" value="{value}" {limits}>'
    return f'<label class="number">{title} {control}</label>'


def _seat(seat: kl.Player, match: Match, lang: str) -> str:
    colour, name = describe(seat, lang=lang), escape(match.tags.get(str(seat), ""))
    bots = [("", say(lang, "person")), *bot_labels(lang).items()]
    chosen = match.bot_names.get(seat, "") if seat in match.state.rules.seats else "easy"
    return (
        f'<div class="seat" style="--seat: {COLOURS[seat]}"><label><span>{colour}</span>'
        f'<input name="{seat}" value="{name}" maxlength="40" placeholder="{say(lang, "name")}">'
        f'</label><select name="{seat} bot" aria-label="{say(lang, "played_by", player=colour)}">'
        f"{_options(bots, chosen)}</select></div>"
    )


def _checkbox(name: str, value: object, checked: bool, title: object) -> str:
    box = f'<input type="checkbox" name="{name}" value="{value}"{" checked" * checked}>'
    return f"<label>{box} {title}</label>"


def _options(texts: Iterable[tuple[object, object]], chosen: object) -> str:
    return "".join(
        f'<option value="{value}"{" selected" * (value == chosen)}>{text}</option>'
        for value, text in texts
    )


def read_rules(fields: Fields, lang: str) -> kl.Rules:
    rules = kl.Rules()
    for field in attrs.fields(kl.Rules):
        texts = [text for name, text in fields if name == field.name]
        try:
            rules = attrs.evolve(rules, **{field.name: _value(field.default, texts)})
        except ValueError:  # No number, or one that `Rules` refuses.
            option, numbers = phrases(lang)[f"option.{field.name}"], field.metadata["range"]
            text = say(lang, "bad_option", option=option, low=numbers[0], high=numbers[-1])
            raise Refused(text) from None
    return rules


def _value(default: object, texts: list[str]) -> Any:
    if isinstance(default, bool):
        return bool(texts)
    return [int(text) for text in texts] if isinstance(default, tuple) else int("".join(texts))


def read_seats(fields: Fields, rules: kl.Rules) -> dict[str, str | None]:
    """The tags for names and bots. An empty field removes its tag."""
    tags = {tag for seat in rules.seats for tag in (str(seat), f"{seat} bot")}
    return {name: " ".join(text.split()) or None for name, text in fields if name in tags}
