"""The form for a new game. It is made from `Rules` and `BOTS`, and lists neither by hand."""

from collections.abc import Iterable
from html import escape
from typing import Any

import attrs

import kofferlift as kl
from kofferlift.frontend import Match, describe, phrases

from .seats import COLOURS, bot_labels
from .texts import Refused, say

Fields = list[list[str]]
"""The names and values that the form sent. A group of checkboxes sends one pair for each tick."""

MAX_LISTED = 5  # An option with more values than this is typed, and not picked from a list.


def form_html(match: Match, lang: str) -> str:
    """Return the form's fields, filled in with the rules, names and bots of this match."""
    players, *others = (
        _option_field(field, match.state.rules, lang) for field in attrs.fields(kl.Rules)
    )
    return "".join([players, *(_seat_fields(seat, match, lang) for seat in kl.Player), *others])


def _option_field(field: "attrs.Attribute[Any]", rules: kl.Rules, lang: str) -> str:
    name, value = field.name, getattr(rules, field.name)
    title = escape(_title(field, lang))
    if isinstance(value, bool):
        return _checkbox(name, "on", value, title)
    numbers = field.metadata["range"]
    if isinstance(value, tuple):
        boxes = "".join(_checkbox(name, number, number in value, number) for number in numbers)
        return f"<fieldset><legend>{title}</legend>{boxes}</fieldset>"
    if len(numbers) <= MAX_LISTED:
        control = f'<select name="{name}">{_options(((n, n) for n in numbers), value)}</select>'
    else:
        limits = f'min="{numbers[0]}" max="{numbers[-1]}"'
        control = f'<input type="number" name="{name}" value="{value}" {limits}>'
    return f'<label class="number">{title} {control}</label>'


def _seat_fields(seat: kl.Player, match: Match, lang: str) -> str:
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
        try:
            rules = _with_option(rules, field, fields)
        except ValueError:
            raise Refused(allowed_values(field, lang)) from None
    return rules


def changed_options(fields: Fields, rules: kl.Rules, lang: str) -> list[str]:
    """Return the titles of the options in which the form differs from these rules."""

    def is_changed(field: "attrs.Attribute[Any]") -> bool:
        try:
            return _with_option(rules, field, fields) != rules
        except ValueError:
            return True

    return [_title(field, lang) for field in attrs.fields(kl.Rules) if is_changed(field)]


def allowed_values(field: "attrs.Attribute[Any]", lang: str) -> str:
    """Return a sentence that says which values an option takes."""
    if isinstance(field.default, bool):
        return say(lang, "allowed.flag", option=_title(field, lang))
    key = "allowed.numbers" if isinstance(field.default, tuple) else "allowed.number"
    numbers = field.metadata["range"]
    return say(lang, key, option=_title(field, lang), low=numbers[0], high=numbers[-1])


def _title(field: "attrs.Attribute[Any]", lang: str) -> str:
    return phrases(lang)[f"option.{field.name}"]


def _with_option(rules: kl.Rules, field: "attrs.Attribute[Any]", fields: Fields) -> kl.Rules:
    """Set one option from the form. A value that is no number, or is refused, is a `ValueError`."""
    texts = [text for name, text in fields if name == field.name]
    value: Any
    if isinstance(field.default, bool):
        value = bool(texts)
    elif isinstance(field.default, tuple):
        value = [int(text) for text in texts]
    else:
        value = int("".join(texts))
    return attrs.evolve(rules, **{field.name: value})


def read_seats(fields: Fields, rules: kl.Rules) -> dict[str, str | None]:
    """Return the tags for names and bots. An empty field removes its tag."""
    tags = {tag for seat in rules.seats for tag in (str(seat), f"{seat} bot")}
    return {name: " ".join(text.split()) or None for name, text in fields if name in tags}
