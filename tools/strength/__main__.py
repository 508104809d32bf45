"""Print the manual's tables on the bots and the win chances: `python -m tools.strength`."""

from argparse import ArgumentParser
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import nullcontext
from pathlib import Path

from tools.project import DOCS
from tools.strength import calibration, ladder, times

_CONTESTS = {"search": ladder.SEARCH, "options": ladder.OPTIONS}


def _parser() -> ArgumentParser:
    parser = ArgumentParser(prog="python -m tools.strength", description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    tables = parser.add_subparsers(dest="table", required=True)
    for name in ["levels", *_CONTESTS]:
        table = tables.add_parser(name, help="shares of wins")
        table.add_argument("--scale", type=float, default=1, help="a factor on the number of games")
        table.add_argument("--jobs", type=int, default=1, help="the number of processes")
    table = tables.add_parser("calibration", help="whether the chances come true")
    table.add_argument("--games", type=int, default=10_000)
    table.add_argument("--picture", type=Path, default=DOCS / "reference" / "calibration.svg")
    table = tables.add_parser("nets", help="newly trained nets against the shipped ones")
    table.add_argument("folder", type=Path)
    table.add_argument("--games", type=int, default=6000)
    table = tables.add_parser("times", help="processor times, compared with GreedyBot")
    table.add_argument("--games", type=int, default=2)
    return parser


def main(arguments: Sequence[str] | None = None) -> None:
    args = _parser().parse_args(arguments)
    if args.table == "calibration":
        calibration.report(args.games, args.seed, args.picture)
    elif args.table == "nets":
        ladder.report_nets(args.folder, args.games, args.seed)
    elif args.table == "times":
        times.report(args.games, args.seed)
    else:
        with ProcessPoolExecutor(args.jobs) if args.jobs > 1 else nullcontext() as executor:
            if args.table == "levels":
                ladder.report_levels(args.scale, args.seed, executor)
            else:
                ladder.report(_CONTESTS[args.table], args.scale, args.seed, executor)


if __name__ == "__main__":
    main()
