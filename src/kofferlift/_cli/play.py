"""`kofferlift play`: however it ends, the game is kept."""

import argparse
import os
from contextlib import closing, nullcontext
from pathlib import Path

from kofferlift import KofferliftError, Player
from kofferlift._cli import options
from kofferlift._cli.console import say
from kofferlift._cli.narrator import Narrator
from kofferlift._cli.save_file import SaveFile
from kofferlift._cli.saving import Keeper
from kofferlift._cli.seating import flags_to_resume, set_up
from kofferlift._cli.session import Quit, Session
from kofferlift._cli.signals import Stopped, held_signals
from kofferlift._cli.words import LANGUAGES
from kofferlift._support.text import quote
from kofferlift.ai import BOTS
from kofferlift.formats._internal import MAX_MOVES
from kofferlift.frontend._match import NO_BOT


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--save",
        type=_file,
        metavar="FILE",
        help="keep the game in FILE as it goes; if FILE holds a game, resume that one",
    )
    parser.add_argument(
        "--bot",
        type=_for_seat,
        action="append",
        default=[],
        metavar="COLOUR=BOT",
        help=f"let a bot take a seat: {', '.join(BOTS)}, module:name or {NO_BOT} (repeatable)",
    )
    parser.add_argument(
        "--name",
        type=_for_seat,
        action="append",
        default=[],
        metavar="COLOUR=NAME",
        help="name a player (repeatable)",
    )
    parser.add_argument(
        "--first", type=options.colour, metavar="COLOUR", help="who begins (default: blue)"
    )
    parser.add_argument(
        "--seed", type=options.whole_number, metavar="N", help="fix the dice and the bots' moves"
    )
    options.add_encoding_option(parser)
    options.add_language_option(parser)
    options.add_rule_options(parser)


def _file(text: str) -> Path:
    if text in ("", "-") or text.endswith(("/", os.sep)):
        raise argparse.ArgumentTypeError(f"expected the name of a file, not {quote(text)}")
    return Path(text)


def _for_seat(text: str) -> tuple[Player, str]:
    seat, _, value = text.partition("=")
    if not value.strip():
        raise argparse.ArgumentTypeError(f"expected a colour, '=' and a name, not {quote(text)}")
    return options.colour(seat), value.strip()


def run(args: argparse.Namespace) -> int:
    words = LANGUAGES[args.lang]
    file = SaveFile(args.save, args.encoding, words) if args.save else None
    match, bots = set_up(args, file.found if file else None)
    narrator = Narrator(args.lang, match.names)
    if match.is_over:
        narrator.show(match)
        return 0

    session, status = Session(match, bots, narrator), 0
    with held_signals() as interruptible, closing(file) if file else nullcontext():
        keeper = Keeper(file, match, words, flags_to_resume(args))
        try:
            say(words.help)
            while not session.match.is_over:
                if session.match.game.ply >= MAX_MOVES:
                    raise KofferliftError(words.too_long.format(moves=MAX_MOVES))
                with interruptible():
                    if session.step():
                        continue
                keeper.save(session.match)
                with interruptible():
                    session.ask()
            narrator.show(session.match)
        except Quit:
            pass
        except Stopped as stop:
            status = stop.status
        finally:
            as_asked = keeper.close(session.match)
    return status or (0 if as_asked else 1)
