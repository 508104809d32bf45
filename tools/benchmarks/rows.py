"""The tables of `docs/ai/speed.md`: each row's name, its labels, and how it is measured."""

# ruff: noqa: RUF001 - The manual writes a ratio with the multiplication sign.

from collections.abc import Callable, Mapping
from functools import partial
from math import floor, log10
from typing import NamedTuple

from tools.benchmarks import figures, ours, peers, processes, serving
from tools.benchmarks.timing import Racer, rates


class Row(NamedTuple):
    """`cells` has a `{}` for each figure that `measure` gives."""

    cells: str
    measure: Callable[[], tuple[str, ...]]
    cores: int = 1


class Table(NamedTuple):
    head: str
    rows: Mapping[str, Row]


def rounded(number: float) -> str:
    """To three digits, as no more would repeat."""
    places = 2 - floor(log10(float(f"{number:.3g}")))
    return f"{round(number, places):,.{max(places, 0)}f}"


def _faster(name: str, racer: Racer, peer_name: str, peer: Racer) -> Row:
    def measure() -> tuple[str, ...]:
        a, b = rates(racer, peer)
        return rounded(a), rounded(b), rounded(a / b)

    return Row(f"{name} | {{}} | {peer_name} | {{}} | {{}}×", measure)


def _takes(name: str, racer: Racer, peer_name: str, peer: Racer) -> Row:
    def measure() -> tuple[str, ...]:
        a, b = rates(racer, peer)
        return rounded(1e6 / a), rounded(1e6 / b), f"{b / a:.2f}"

    return Row(f"{name} | {{}} | {peer_name} | {{}} | {{}}×", measure)


def _figure(name: str, figure: Callable[[], str], cores: int = 1) -> Row:
    return Row(f"{name} | {{}}", lambda: (figure(),), cores)


def _best(players: int) -> Row:
    return _faster(
        f"whole games of {players} players by `best_actions`",
        partial(ours.best_games, players),
        "whole games by `GreedyBot`",
        partial(ours.greedy_games, players),
    )


def _request(moves: int) -> Row:
    return _takes(
        f"a request that returns a `screen`, in a game of {moves:,} moves",
        partial(serving.screen_requests, moves),
        "a request that returns only a picture and text",
        partial(serving.plain_requests, moves),
    )


_CORE = "`legal_moves`, `apply`", ours.core
_STEP = "`Batch.step`", ours.batch_steps

PLAYING = Table(
    "| row | ours | per second | compared with | per second | ratio |\n|---|---|--:|---|--:|--:|",
    {
        "chess": _faster(*_CORE, "python-chess", peers.python_chess),
        "backgammon": _faster(*_CORE, "OpenSpiel `backgammon`", peers.backgammon),
        "maedn": _faster(*_CORE, "OpenSpiel `maedn`", peers.maedn),
        "playouts": _faster(
            "whole games by `playouts`", ours.playouts, "the same games in C", peers.plain_c
        ),
        "step": _faster(*_STEP, "pgx `connect_four`", peers.pgx_connect_four),
        "afterstates": _faster("positions returned by `afterstates`", ours.afterstates, *_STEP),
        "best-2": _best(2),
        "best-4": _best(4),
        "chances": _faster(
            "positions rated by `Batch.win_chances`",
            ours.batch_win_chances,
            "a loop over `win_chances`",
            ours.looped_win_chances,
        ),
        "pettingzoo": _faster(
            "our PettingZoo environment",
            ours.environment,
            "PettingZoo's own `connect_four`",
            peers.pettingzoo_connect_four,
        ),
    },
)

SERVING = Table(
    "| row | ours | µs | compared with | µs | ratio |\n|---|---|--:|---|--:|--:|",
    {
        "code": _takes("`from_code`", serving.from_code, "`chess.Board(fen)`", serving.from_fen),
        "svg": _takes("`render_svg`", serving.render_svg, "`chess.svg.board`", serving.chess_svg),
        "match": _takes(
            "`Match.from_json`, divided by the number of moves",
            serving.match_from_json,
            "one call of `apply`",
            serving.replay,
        ),
        "request-300": _request(300),
        "request-3000": _request(3000),
        "process-bot": _takes(
            "asking a `ProcessBot` for a move",
            processes.process_bot,
            "python-chess `SimpleEngine.play`",
            processes.chess_engine,
        ),
    },
)

ALSO = Table(
    "| row | what | figure |\n|---|---|--:|",
    {
        "threads-playouts": _figure(
            "gain from a second thread, `playouts`", figures.threads_in_playouts, cores=2
        ),
        "threads-step": _figure(
            "gain from a second thread, `Batch.step` on 131,072 games",
            figures.threads_in_steps,
            cores=2,
        ),
        "more-playouts": _figure(
            "time for 10× as many `playouts`, divided by the time for 1×", figures.more_playouts
        ),
        "more-games": _figure(
            "time for a step of 10,240 games, divided by that for 1,024", figures.larger_batch
        ),
        "memory-batch": _figure(
            "peak memory for each game in a batch of 10,000", partial(figures.bytes_a_game, 10_000)
        ),
        "memory-large-batch": _figure(
            "peak memory for each game in a batch of 1,000,000",
            partial(figures.bytes_a_game, 1_000_000),
        ),
        "memory-state": _figure("memory for each state that a search keeps", figures.bytes_a_state),
        "import": _figure(
            "time for `import kofferlift`, without the time for attrs", figures.importing
        ),
        "compile": _figure(
            "time to compile the whole batch engine, on its first use", figures.compiling
        ),
        "cache": _figure(
            "time to load the compiled code, on later runs", figures.loading_compiled_code
        ),
        "length": _figure("steps in a random game", figures.moves_a_game),
    },
)

TABLES = PLAYING, SERVING, ALSO
