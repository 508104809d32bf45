"""What the flags of `kofferlift play` make of a new game, or of a saved one."""

import argparse
from collections.abc import Iterable

from kofferlift import KofferliftError, Player, State, new_game
from kofferlift._cli.bots import load_bot
from kofferlift._cli.options import flag, given_rule_options, rules_from
from kofferlift._core.seats import as_seat
from kofferlift._support.text import quote
from kofferlift.ai import BOTS, Bot
from kofferlift.formats import Record
from kofferlift.frontend import Match
from kofferlift.frontend._match import NO_BOT


def set_up(args: argparse.Namespace, saved: Record | None) -> tuple[Match, dict[Player, Bot]]:
    """The match to play, with names and bots among its tags, and the bots by seat."""
    record = saved or Record(new_game(rules_from(args), first=args.first or Player.BLUE))
    names = _by_seat("--name", args.name, record.start)
    chosen = _by_seat("--bot", args.bot, record.start)
    _require_same_game(args, names, record)

    tags: dict[str, str | None] = {str(seat): name for seat, name in names.items()}
    tags |= {f"{seat} bot": None if spec == NO_BOT else spec for seat, spec in chosen.items()}
    match = Match(record, seed=args.seed, tags=tags)
    for seat, spec in match.bot_names.items():
        # A record may come from anyone, so it cannot make us import a module.
        if seat not in chosen and spec not in BOTS:
            raise KofferliftError(
                f"{args.save}: {seat} is played by {quote(spec)}, which is not one of our bots; "
                f"name it with --bot {seat}=BOT, or take the seat with --bot {seat}={NO_BOT}"
            )
    return match, {seat: load_bot(spec) for seat, spec in match.bot_names.items()}


def flags_to_resume(args: argparse.Namespace) -> list[str]:
    """What the saved game cannot tell: the seed, the bots that it may not import, the language."""
    flags = [] if args.seed is None else ["--seed", str(args.seed)]
    for seat, spec in args.bot:
        if spec not in (*BOTS, NO_BOT):
            flags += ["--bot", f"{seat}={spec}"]
    return flags if args.lang == "en" else [*flags, "--lang", args.lang]


def _by_seat(option: str, pairs: Iterable[tuple[Player, str]], start: State) -> dict[Player, str]:
    values: dict[Player, str] = {}
    for seat, value in pairs:
        as_seat(seat, start.rules.players, option)
        if values.setdefault(seat, value) != value:
            raise KofferliftError(f"{option}: {seat} is given twice")
    return values


def _require_same_game(args: argparse.Namespace, names: dict[Player, str], record: Record) -> None:
    """Flags that contradict the saved game mean that the user has another game in mind."""
    start = record.start
    claims = [
        (flag(option), value, option, getattr(start.rules, option))
        for option, value in given_rule_options(args).items()
    ]
    claims.append(("--first", args.first or start.turn, "first", start.turn))
    for seat, name in names.items():
        claims.append(("--name", name, f"@{seat}", record.names.get(seat, name)))
    for option, asked, key, found in claims:
        if asked != found:
            raise KofferliftError(
                f"{option} contradicts the game in {args.save}, which has {key}: {found}; "
                "leave the flag out to resume that game, or save to another file"
            )
