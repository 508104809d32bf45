"""`kofferlift simulate`: a tournament between bots."""

import argparse
import json
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor
from contextlib import closing, contextmanager
from importlib.util import find_spec
from math import isfinite

from kofferlift import KofferliftError
from kofferlift._cli import options
from kofferlift._cli.console import say, warn, write_document
from kofferlift._cli.signals import Stopped, held_signals
from kofferlift._cli.workers import NamedBot, workers
from kofferlift._core.box import SEATS
from kofferlift._support.bots import DEFAULT_MAX_MOVES
from kofferlift._support.checks import as_between, as_count
from kofferlift.ai import BOTS, BotError, TournamentResult
from kofferlift.ai._internal import Schedule, Tally, schedule_for, tallies
from kofferlift.formats import write_record
from kofferlift.formats._internal import rules_to_dict

MAX_JOBS = 1024


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "bots",
        nargs="+",
        metavar="BOT",
        help=f"one a seat: {', '.join(BOTS)} or module:name; the last fills up --players",
    )
    for flag, default, meaning in (
        ("--games", 100, "how many games to play (default: %(default)s)"),
        ("--seed", None, "fix every game"),
        ("--jobs", 1, "how many processes play; it never changes the result (default: 1)"),
        ("--max-moves", DEFAULT_MAX_MOVES, "stop a game after N moves (default: %(default)s)"),
        ("--game", None, "write the record of game N, counted from 0, instead; needs --seed"),
    ):
        parser.add_argument(
            flag, type=options.whole_number, default=default, metavar="N", help=meaning
        )
    parser.add_argument(
        "--adjust-luck", action="store_true", help="also give each share without the dice's luck"
    )
    parser.add_argument("--json", action="store_true", help="write the result as JSON")
    options.add_rule_options(parser)


def run(args: argparse.Namespace) -> int:
    if len(args.bots) > (args.players or max(SEATS)) or not (args.bots[1:] or args.players):
        raise KofferliftError(f"name one bot for each of {args.players or '2 to 4'} seats")
    rules = options.rules_from(args, players=len(args.bots))
    specs = args.bots + args.bots[-1:] * (rules.players - len(args.bots))
    names = [
        spec if specs.count(spec) == 1 else f"{spec} {specs[: seat + 1].count(spec)}"
        for seat, spec in enumerate(specs)
    ]
    # Ours pickle as they are, and --adjust-luck must be able to tell a `GreedyBot`.
    bots = {name: BOTS.get(spec) or NamedBot(spec) for name, spec in zip(names, specs, strict=True)}
    games, jobs = as_count(args.games, "--games"), as_between(1, MAX_JOBS, args.jobs, "--jobs")
    limit = as_count(args.max_moves, "--max-moves", least=0)
    schedule = schedule_for(bots, rules, args.seed, limit)
    if args.game is not None and args.seed is None:
        raise KofferliftError("--game needs the --seed of the tournament")
    try:
        if args.game is not None:
            number = as_count(args.game, "--game", least=0)
            write_document(write_record(schedule.record(number)))
            return 0
        total, status = _play(schedule, games, min(jobs, games), args.adjust_luck)
    except BotError as error:
        warn(f"The game so far, under --seed {schedule.seed}:\n{write_record(error.record)}")
        raise
    except BrokenExecutor:
        raise KofferliftError("a worker died; to see why, run again with --jobs 1") from None
    if total.games:
        (_write_json if args.json else _write_table)(total.result(schedule), games)
    else:
        warn("Stopped before the first game was over.")
    return status


def _play(schedule: Schedule, games: int, jobs: int, adjust_luck: bool) -> tuple[Tally, int]:
    """The games up to the last or to a signal, and the exit status."""
    total = Tally()
    with held_signals() as interruptible:
        try:
            with (
                workers(jobs) as executor,
                _progress(games) as played,
                closing(tallies(schedule, games, executor, adjust_luck)) as parts,
            ):
                while total.games < games:
                    with interruptible():
                        part = next(parts)
                    total += part
                    played(part.games)
        except Stopped as stop:
            return total, stop.status
    return total, 0


@contextmanager
def _progress(games: int) -> Iterator[Callable[[int], object]]:
    """A bar on a terminal, or a counter there if tqdm is missing."""
    done = 0

    def count(more: int) -> None:
        nonlocal done
        done += more
        print(f"\r{done}/{games} games", end="", file=sys.stderr, flush=True)

    if not sys.stderr.isatty():
        yield lambda more: None
    elif find_spec("tqdm"):
        from tqdm import tqdm

        with tqdm(total=games, unit="game", leave=False) as bar:
            yield bar.update
    else:
        try:
            yield count
        finally:
            warn("")


def _write_json(result: TournamentResult, wanted: int) -> None:
    fields = ("games", "seed", "wins", "unfinished", "intervals")
    data = {name: getattr(result, name) for name in fields}
    data |= {"rules": rules_to_dict(result.rules), "partial": result.games < wanted}
    data["adjusted"] = result.adjusted and {  # JSON has no infinity.
        name: [share if isfinite(share) else None for share in shares]
        for name, shares in result.adjusted.items()
    }
    write_document(json.dumps(data))


def _write_table(result: TournamentResult, wanted: int) -> None:
    rows = [f"{'wins':>8}   share  95% interval"] + [
        f"{wins:8} {_share(wins / result.games, *result.intervals[name])}"
        for name, wins in result.wins.items()
    ]
    if result.adjusted:
        more = ["no luck  95% interval"] + [_share(*each) for each in result.adjusted.values()]
        rows = [f"{row:34} {cells}" for row, cells in zip(rows, more, strict=True)]
    names = ["bot", *result.wins]
    for name, row in zip(names, rows, strict=True):
        say(f"{name:{max(map(len, names))}} {row}")
    count = f"partial: {result.games} of {wanted}" if result.games < wanted else wanted
    noun = "game" if wanted == 1 else "games"
    say(f"{count} {noun}, {result.unfinished} unfinished, --seed {result.seed}")


def _share(share: float, low: float, high: float) -> str:
    interval = f"{low:.1%} to {high:.1%}" if isfinite(low) else "unknown"
    return f"{share:7.1%}  {interval}"
