"""The `kofferlift` command.

Each subcommand is the module of the same name, with the functions `add_arguments(parser)` and
`run(args)`. `run` returns the exit status. The other modules are shared by the subcommands.
"""

import argparse
import sys
from collections.abc import Sequence
from importlib import import_module

from kofferlift import KofferliftError, __version__
from kofferlift._cli import console

_COMMANDS = {
    "demo": "watch bots play a whole game",
    "play": "play at this terminal, with other people or against bots",
    "replay": "check a game or a position, show it at any move, and review it",
    "simulate": "let bots play many games, and count their wins",
    "compare": "play two bots against each other until it is clear which is stronger",
    "bot": "run one bot as a program that answers on standard input and output",
    "engine": "serve the rules as JSON-RPC 2.0 on standard input and output",
}

# A shell reports these exit statuses for a program that SIGINT or SIGPIPE has ended.
_INTERRUPTED, _BROKEN_PIPE = 130, 141


def build_parser() -> argparse.ArgumentParser:
    """Build the parser of the whole command.

    Flags cannot be abbreviated, because a new flag could then break a user's script.
    """
    parser = argparse.ArgumentParser(
        prog="kofferlift",
        description="Play, replay and simulate the board game Hotel Checkout.",
        epilog="To see a command's options, run: kofferlift COMMAND --help",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for name, summary in _COMMANDS.items():
        module = import_module(f"{__name__}.{name}")
        description = f"{summary[0].upper()}{summary[1:]}."
        command = commands.add_parser(
            name, help=summary, description=description, allow_abbrev=False
        )
        module.add_arguments(command)
        command.set_defaults(run=module.run)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit status."""
    console.prepare_streams()
    try:
        parser = build_parser()
        args = parser.parse_args(argv)
        if "run" not in args:
            parser.exit(2, parser.format_help())
        status: int = args.run(args)
        sys.stdout.flush()
        return status
    except KeyboardInterrupt:
        return _INTERRUPTED
    except (KofferliftError, OSError) as error:
        if console.is_broken_pipe(error):
            return _BROKEN_PIPE
        console.warn(f"kofferlift: error: {error}")
        return 1
    finally:
        console.drop_unwritable_output()
