"""`kofferlift compare`: which of two bots is stronger."""

import argparse
import json
from concurrent.futures import Executor
from inspect import signature

import attrs

from kofferlift._cli import options, workers
from kofferlift._cli.bots import ANY_BOT, add_time_options, competing_bots
from kofferlift._cli.console import say, warn, write_document
from kofferlift._cli.intervals import explain_impossible_shares, interval_text, json_number
from kofferlift._support.checks import as_count, as_seed
from kofferlift._support.text import quote
from kofferlift.ai import Comparison, compare

_LIBRARY_PARAMETERS = signature(compare).parameters
_SENTENCES = {
    "better": "{new} is stronger than {old}.",
    "worse": "{new} is weaker than {old}.",
    "even": "{new} and {old} are even, within the margin.",
    "undecided": "It is not clear whether {new} or {old} is stronger.",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("new", metavar="NEW", help=f"the bot to test: {ANY_BOT}")
    parser.add_argument("old", metavar="OLD", help="the bot that plays all other seats")
    parser.add_argument(
        "--margin",
        type=_margin,
        default=_LIBRARY_PARAMETERS["margin"].default,
        metavar="SHARE",
        help="the largest difference in the share of wins that is even (default: %(default)s)",
    )
    parser.add_argument(
        "--max-games",
        type=options.whole_number,
        default=_LIBRARY_PARAMETERS["max_games"].default,
        metavar="N",
        help="stop undecided after N games (default: %(default)s)",
    )
    workers.add_seed_and_jobs(parser)
    add_time_options(parser)
    parser.add_argument("--json", action="store_true", help="write the result as JSON")
    options.add_rule_options(parser)


def _margin(text: str) -> float:
    try:
        if 0 <= (share := float(text)) <= 1:
            return share
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"expected a number from 0 to 1, not {quote(text)}")


def run(args: argparse.Namespace) -> int:
    rules, seed = options.rules_from(args, players=2), as_seed(args.seed)
    max_games = as_count(args.max_games, "--max-games")
    jobs = workers.as_jobs(args.jobs, max_games)
    with competing_bots([args.new, args.old], args) as bots:

        def play(executor: Executor | None) -> Comparison:
            limits = {"margin": args.margin, "max_games": max_games}
            return compare(*bots, rules=rules, seed=seed, executor=executor, **limits)

        result, status = workers.play_until_stopped(play, jobs, seed)
    if result is None:
        return status
    if args.json:
        ends = {"low": json_number(result.low), "high": json_number(result.high)}
        write_document(json.dumps(attrs.asdict(result) | ends))
        return status
    interval = interval_text(result.low, result.high)
    say(f"{result.verdict}: {_SENTENCES[result.verdict].format(new=args.new, old=args.old)}")
    say(f"Share of wins without luck: {result.estimate:.1%} (95% interval: {interval})")
    say(f"Share of an equal bot: {1 / rules.players:.1%}")
    say(f"{result.games} {'game' if result.games == 1 else 'games'}, --seed {result.seed}")
    explain_impossible_shares([result.estimate, result.low, result.high])
    if result.verdict == "undecided" and status == 0:
        warn("The limit on games was reached. To play longer, give a higher --max-games.")
    return status
