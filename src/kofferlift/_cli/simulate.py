"""`kofferlift simulate`: a tournament between bots."""

import argparse
import json
import sys
from collections.abc import Callable
from concurrent.futures import Executor
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import attrs

from kofferlift import KofferliftError, Player, Rules
from kofferlift._cli import options, workers
from kofferlift._cli.bots import ANY_BOT, add_time_options, competing_bots
from kofferlift._cli.console import say, warn, write_document
from kofferlift._cli.intervals import explain_impossible_shares, interval_text, json_number
from kofferlift._support.bots import DEFAULT_MAX_MOVES
from kofferlift._support.checks import as_count, as_seed
from kofferlift.ai import PlayedGame, TournamentResult, tournament
from kofferlift.ai._internal import required_multiple, tournament_game
from kofferlift.formats import Record, write_record
from kofferlift.formats._internal import rules_to_dict

_DEFAULT_GAMES = 100
_MAX_REASON_LENGTH = 2000  # A bot's exception can have any length, but a record's size is limited.


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "bots",
        nargs="+",
        metavar="BOT",
        help=f"{ANY_BOT}. With fewer bots than --players, the last bot fills the other seats. "
        "With more, they play a round robin",
    )
    for flag, default, meaning in (
        ("--games", None, "play N games in all (default: 100, or more to complete a round robin)"),
        ("--max-moves", DEFAULT_MAX_MOVES, "stop a game after N moves (default: %(default)s)"),
        ("--game", None, "play only game N, counted from 0, and write its record; needs --seed"),
    ):
        parser.add_argument(
            flag, type=options.whole_number, default=default, metavar="N", help=meaning
        )
    workers.add_seed_and_jobs(parser)
    add_time_options(parser)
    parser.add_argument(
        "--save", type=Path, metavar="FOLDER", help="save each game as a file in this folder"
    )
    for flag, meaning in (
        ("--forfeit", "let a bot that fails lose that game, instead of ending the run"),
        ("--adjust-luck", "also estimate each share of wins without the luck of the dice"),
        ("--json", "write the result as JSON"),
    ):
        parser.add_argument(flag, action="store_true", help=meaning)
    options.add_rule_options(parser)


def run(args: argparse.Namespace) -> int:
    if not args.players and not 2 <= len(args.bots) <= len(Player):
        advice = "or give --players, the number of seats"
        raise KofferliftError(f"name one bot for each of 2 to 4 seats, {advice}")
    rules = options.rules_from(args, players=len(args.bots))
    specs = args.bots + args.bots[-1:] * (rules.players - len(args.bots))
    games = _whole_cycles(_DEFAULT_GAMES, len(specs), rules)
    games = games if args.games is None else as_count(args.games, "--games")
    jobs, seed = workers.as_jobs(args.jobs, games), as_seed(args.seed)
    max_moves = as_count(args.max_moves, "--max-moves", least=0)
    settings = {"rules": rules, "seed": seed, "max_moves": max_moves, "forfeit": args.forfeit}
    if args.game is not None:
        _write_one_game(args, specs, settings)
        return 0
    with competing_bots(specs, args) as bots:
        observer = _Observer(games, args.save)

        def play(executor: Executor | None) -> TournamentResult:
            return tournament(
                dict(zip(_names(specs), bots, strict=True)),
                games=games,
                executor=executor,
                adjust_luck=args.adjust_luck,
                progress=observer.wants_bar,
                # Sending every game back from the workers takes time, so do it only if needed.
                on_game=observer.see if args.save or args.forfeit or observer.counts else None,
                **settings,
            )

        try:
            result, status = workers.play_until_stopped(play, jobs, seed)
        finally:
            observer.finish()
    if result is not None:
        if args.json:
            _write_json(result, games)
        else:
            _write_table(result, games, show_forfeits=args.forfeit)
        if result.games < games and len(specs) > rules.players:
            enough = _whole_cycles(result.games, len(specs), rules)
            warn(f"To repeat these games in a whole round robin: --games {enough} --seed {seed}")
    return status


def _names(specs: list[str]) -> list[str]:
    """Name each bot after its argument, and number the bots that have the same argument."""
    specs = [spec.strip() for spec in specs]
    return [
        spec if specs.count(spec) == 1 else f"{spec} {specs[: index + 1].count(spec)}"
        for index, spec in enumerate(specs)
    ]


def _whole_cycles(games: int, bots: int, rules: Rules) -> int:
    """Round a number of games up to one that `tournament` accepts for so many bots."""
    cycle = required_multiple(bots, rules.players)
    return games + -games % cycle


def _write_one_game(args: argparse.Namespace, specs: list[str], settings: dict[str, Any]) -> None:
    if args.seed is None:
        raise KofferliftError("--game needs the --seed of the tournament")
    if args.save:
        raise KofferliftError("--game writes its record to standard output, so leave out --save")
    number = as_count(args.game, "--game", least=0)
    with competing_bots(specs, args) as bots, workers.explaining_failures(args.seed):
        record = tournament_game(dict(zip(_names(specs), bots, strict=True)), number, **settings)
    write_document(write_record(record))


class _Observer:
    """Follows the games as they finish: saves them, counts them, and notes why bots forfeit."""

    def __init__(self, games: int, folder: Path | None) -> None:
        self._games, self._folder = games, folder
        self._first_failures: dict[str, str] = {}
        # The bar needs tqdm, which the default install lacks. A terminal then gets a plain count.
        self.wants_bar = sys.stderr.isatty() and find_spec("tqdm") is not None
        self.counts = sys.stderr.isatty() and not self.wants_bar
        if folder is not None:
            folder.mkdir(parents=True, exist_ok=True)
            if any(folder.glob("game-*.txt")):
                raise KofferliftError(f"--save: {folder} already holds games; name another folder")

    def see(self, game: PlayedGame) -> None:
        if self._folder is not None:
            digits = len(str(self._games - 1))
            text = write_record(_record_with_failures(game))
            _save(self._folder / f"game-{game.number:0{digits}}.txt", text)
        for seat, message in game.failures.items():
            name = game.record.tags[str(seat)]
            self._first_failures.setdefault(
                name, f"First forfeit, in game {game.number}: {message}"
            )
        if self.counts:
            print(f"\r{game.number + 1}/{self._games} games", end="", file=sys.stderr, flush=True)

    def finish(self) -> None:
        if self.counts:
            warn("")
        for message in self._first_failures.values():
            warn(message)


def _record_with_failures(game: PlayedGame) -> Record:
    """Return the game's record, with a last comment that says why each bot forfeited."""
    if not game.failures:
        return game.record  # A new `Record` would replay every move.
    reasons = "\n".join(message[:_MAX_REASON_LENGTH] for message in game.failures.values())
    return attrs.evolve(game.record, comments={len(game.record.moves): reasons})


def _save(path: Path, text: str) -> None:
    """Write a whole file or none, because half a record would read as a shorter game."""
    draft = path.with_suffix(".tmp")
    try:
        draft.write_bytes(text.encode())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _write_json(result: TournamentResult, wanted: int) -> None:
    fields = ("games", "seed", "wins", "unfinished", "intervals", "played", "forfeits")
    data = {name: getattr(result, name) for name in fields}
    data |= {"rules": rules_to_dict(result.rules), "partial": result.games < wanted}
    data["adjusted"] = result.adjusted and {
        name: list(map(json_number, shares)) for name, shares in result.adjusted.items()
    }
    write_document(json.dumps(data))


def _write_table(result: TournamentResult, wanted: int, *, show_forfeits: bool) -> None:
    names, played = list(result.wins), result.played
    intervals, adjusted = result.intervals, result.adjusted
    shares = {name: result.wins[name] / played[name] for name in names if played[name]}
    is_round_robin = len(names) > result.rules.players
    if is_round_robin:
        names.sort(key=lambda name: -shares.get(name, -1))

    # Each column has a heading, a format for its width, and a function that gives a bot's cell.
    columns: list[tuple[str, str, Callable[[str], object]]] = []
    if is_round_robin:
        columns.append(("played", ">8", played.get))
    columns.append(("wins", ">8", result.wins.get))
    if show_forfeits:
        columns.append(("forfeits", ">9", result.forfeits.get))
    columns.append(("  share  95% interval", "25", lambda n: _share_cell(shares[n], *intervals[n])))
    if adjusted:
        columns.append(("no luck  95% interval", "25", lambda name: _share_cell(*adjusted[name])))

    width = max(map(len, ["bot", *names]))
    say(" ".join([f"{'bot':{width}}", *(f"{head:{form}}" for head, form, _ in columns)]).rstrip())
    for name in names:
        # In an interrupted round robin, a bot without a game gets only the first column, "played".
        shown = columns if played[name] else columns[:1]
        cells = [f"{cell(name):{form}}" for _, form, cell in shown]
        say(" ".join([f"{name:{width}}", *cells]).rstrip())
    count = f"partial: {result.games} of {wanted}" if result.games < wanted else wanted
    noun = "game" if wanted == 1 else "games"
    say(f"{count} {noun}, {result.unfinished} unfinished, --seed {result.seed}")
    if adjusted:
        explain_impossible_shares(share for shares in adjusted.values() for share in shares)


def _share_cell(share: float, low: float, high: float) -> str:
    return f"{share:7.1%}  {interval_text(low, high)}"
