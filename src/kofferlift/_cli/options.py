"""Flags that several commands share."""

import argparse
from collections.abc import Callable
from functools import partial
from typing import Any

from kofferlift import KofferliftError, Player, Rules
from kofferlift._cli.words import LANGUAGES
from kofferlift._support.text import hint, quote
from kofferlift.formats._internal import OPTIONS, known_encoding, spell_option, with_option
from kofferlift.frontend import phrases


def flag(option: str) -> str:
    """The flag that sets a field of `Rules`."""
    return "--" + option.replace("_", "-")


def whole_number(text: str) -> int:
    """An argparse `type` whose error is in plain words."""
    try:
        return int(text)
    except ValueError:
        raise argparse.ArgumentTypeError(f"expected a whole number, not {quote(text)}") from None


def colour(text: str) -> Player:
    """An argparse `type` for a seat."""
    word, known = text.strip().lower(), [str(seat) for seat in Player]
    if word not in known:
        raise argparse.ArgumentTypeError(f"{quote(text)} is not a colour; {hint(word, known)}")
    return Player[word.upper()]


def add_language_option(parser: argparse.ArgumentParser) -> None:
    """`--lang`, whose value is a key of `LANGUAGES`."""
    parser.add_argument(
        "--lang", choices=LANGUAGES, default="en", help="English or German (default: en)"
    )


def add_encoding_option(parser: argparse.ArgumentParser) -> None:
    """`--encoding`, for a command that reads a file."""
    meaning = "the legacy encoding that FILE is in, such as shift_jis"
    parser.add_argument("--encoding", type=_checked(known_encoding), metavar="NAME", help=meaning)


def _checked(read: Callable[[str], Any]) -> Callable[[str], Any]:
    """An argparse `type` that lets the library judge the value, and the error name the flag."""

    def convert(text: str) -> Any:
        try:
            return read(text)
        except KofferliftError as error:
            raise argparse.ArgumentTypeError(error.reason) from None

    return convert


def _option(name: str, text: str) -> Any:
    return getattr(with_option(Rules(), name, text), name)


def add_rule_options(parser: argparse.ArgumentParser) -> None:
    """One flag for each field of `Rules`. A flag that is not given reads as `None`."""
    group, words = parser.add_argument_group("rule options"), phrases()
    for name, field in OPTIONS.items():
        meaning = words.get(f"option.{name}", name).replace("%", "%%")
        meaning = meaning[0].lower() + meaning[1:]
        if field.type is bool:
            group.add_argument(flag(name), action="store_true", default=None, help=meaning)
            continue
        numbers = field.metadata["range"]
        values = f"{numbers[0]} to {numbers[-1]}"
        if field.type is not int:
            values = f"any of {values}, or none"
        if name != "players":  # `simulate` counts its bots.
            values += f" (default: {spell_option(field.default, ',') or 'none'})"
        metavar, read = "N" if field.type is int else "FLOORS", _checked(partial(_option, name))
        group.add_argument(flag(name), type=read, metavar=metavar, help=f"{meaning}: {values}")


def given_rule_options(args: argparse.Namespace) -> dict[str, Any]:
    """The rule options that the command line sets, by field."""
    values = {name: getattr(args, name) for name in OPTIONS}
    return {name: value for name, value in values.items() if value is not None}


def rules_from(args: argparse.Namespace, **defaults: Any) -> Rules:
    """The rules that the flags ask for. `defaults` stand in for flags that are not given."""
    return Rules(**defaults | given_rule_options(args))
