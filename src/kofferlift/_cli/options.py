"""The flags that several subcommands share, and the functions that read their values."""

import argparse
from collections.abc import Callable
from functools import partial
from typing import Any

import attrs

from kofferlift import KofferliftError, Player, Rules
from kofferlift._cli.words import LANGUAGES
from kofferlift._support.text import hint, quote
from kofferlift.formats._internal import known_encoding, with_option
from kofferlift.frontend import phrases

_RULE_OPTIONS = attrs.fields_dict(Rules)


def flag(option: str) -> str:
    """Return the flag that sets a field of `Rules`."""
    return "--" + option.replace("_", "-")


def whole_number(text: str) -> int:
    """Read a number for argparse. With `type=int`, the error would say "invalid int value"."""
    try:
        return int(text)
    except ValueError:
        raise argparse.ArgumentTypeError(f"expected a whole number, not {quote(text)}") from None


def colour(text: str) -> Player:
    """Read a player's colour for argparse."""
    word, known = text.strip().lower(), [str(seat) for seat in Player]
    if word not in known:
        raise argparse.ArgumentTypeError(f"{quote(text)} is not a colour; {hint(word, known)}")
    return Player[word.upper()]


def add_language_option(parser: argparse.ArgumentParser) -> None:
    """Add `--lang`, whose value is a key of `LANGUAGES`."""
    parser.add_argument(
        "--lang",
        choices=LANGUAGES,
        default="en",
        help="the language of the game's text: English or German (default: en)",
    )


def add_encoding_option(parser: argparse.ArgumentParser) -> None:
    """Add `--encoding` to a subcommand that reads a file."""
    meaning = "the encoding of FILE, such as shift_jis, if it is not UTF-8"
    parser.add_argument(
        "--encoding", type=_argparse_type(known_encoding), metavar="NAME", help=meaning
    )


def _argparse_type(read: Callable[[str], Any]) -> Callable[[str], Any]:
    """Wrap one of the library's readers for argparse, which then names the flag in the error."""

    def convert(text: str) -> Any:
        try:
            return read(text)
        except KofferliftError as error:
            raise argparse.ArgumentTypeError(error.reason) from None

    return convert


def _read_rule_option(name: str, text: str) -> Any:
    return getattr(with_option(Rules(), name, text), name)


def add_rule_options(parser: argparse.ArgumentParser) -> None:
    """Add one flag for each field of `Rules`. A flag that is not given has the value `None`."""
    group, words = parser.add_argument_group("rule options"), phrases()
    for name, field in _RULE_OPTIONS.items():
        meaning = words.get(f"option.{name}", name).replace("%", "%%")
        meaning = meaning[0].lower() + meaning[1:]
        if field.type is bool:
            group.add_argument(flag(name), action="store_true", default=None, help=meaning)
            continue
        numbers, default = field.metadata["range"], field.default
        metavar, values = "N", f"{numbers[0]} to {numbers[-1]}"
        if isinstance(default, tuple):
            metavar, values = "FLOORS", f"any of {values}, or none"
            default = ",".join(map(str, default)) or "none"
        if name != "players":  # The default number of players differs between the subcommands.
            values += f" (default: {default})"
        read = _argparse_type(partial(_read_rule_option, name))
        group.add_argument(flag(name), type=read, metavar=metavar, help=f"{meaning}: {values}")


def given_rule_options(args: argparse.Namespace) -> dict[str, Any]:
    """Return the rule options that the command line sets, by the name of their field."""
    values = {name: getattr(args, name) for name in _RULE_OPTIONS}
    return {name: value for name, value in values.items() if value is not None}


def rules_from(args: argparse.Namespace, **defaults: Any) -> Rules:
    """Return the rules that the flags ask for. `defaults` apply where a flag is not given."""
    return Rules(**defaults | given_rule_options(args))
