"""Measure what the example server can carry: `python -m tools.load`.

The tool starts a server of its own on 127.0.0.1, and cannot be pointed at any other. It reads the
CPU time of the server's processes, which other work on the machine disturbs far less than a clock.
"""

import argparse
import asyncio
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import psutil

import kofferlift as kl
from kofferlift.ai import BOTS
from kofferlift.frontend import Match
from tools.example_server import PATIENCE, Client, Server

POLL_SECONDS = 25  # The server answers an idle page after this time, and the page asks again.
WATCHERS_PER_MATCH = 4
LENGTHS = (100, 500, 1900)
CROWD = 500

# This is more than the server keeps in memory, so each move must read its match, as on a busy day.
MOVING_MATCHES = 100


def processes(server: Server) -> list[psutil.Process]:
    parent = psutil.Process(server.process.pid)
    return [parent, *parent.children(recursive=True)]


def cpu_seconds(server: Server) -> float:
    return float(sum(sum(process.cpu_times()[:2]) for process in processes(server)))


class Watcher:
    """A page that waits for a match to change. It uses a bare socket, because there are so many."""

    def __init__(self, player: Client) -> None:
        self.port, self.empty_replies = player.server.port, 0
        self.request = (
            f"GET /matches/{player.id}?since={player.revision} HTTP/1.1\r\nHost: 127.0.0.1\r\n"
            f"Authorization: Bearer {'w' * 32}\r\n\r\n"
        ).encode()

    async def wait_for_change(self, delay: float = 0) -> None:
        await asyncio.sleep(delay)
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
        try:
            while True:
                writer.write(self.request)
                head = await reader.readuntil(b"\r\n\r\n")
                if head.startswith(b"HTTP/1.1 200"):
                    return
                if not head.startswith(b"HTTP/1.1 204"):
                    raise RuntimeError(f"the server answered a watcher with {head!r}")
                self.empty_replies += 1
        finally:
            writer.close()


@dataclass(frozen=True)
class IdleCost:
    share_of_core: float
    polls: int
    megabytes: float


async def measure_idle(server: Server, count: int, seconds: float, arrival: float) -> IdleCost:
    """Let watchers arrive evenly over `arrival` seconds, and then measure for `seconds`."""
    match = Match(kl.new_game(kl.Rules(players=2)))
    players = [server.seat(match, ["Ann"])[0] for _ in range(0, count, WATCHERS_PER_MATCH)]
    watchers = [Watcher(players[number // WATCHERS_PER_MATCH]) for number in range(count)]
    async with asyncio.timeout(arrival + seconds + PATIENCE), asyncio.TaskGroup() as group:
        tasks = [
            group.create_task(watcher.wait_for_change(arrival * number / count))
            for number, watcher in enumerate(watchers)
        ]
        await asyncio.sleep(arrival)
        cpu, start = cpu_seconds(server), time.monotonic()
        polls = sum(watcher.empty_replies for watcher in watchers)
        await asyncio.sleep(seconds)
        cost = IdleCost(
            share_of_core=(cpu_seconds(server) - cpu) / (time.monotonic() - start),
            polls=sum(watcher.empty_replies for watcher in watchers) - polls,
            megabytes=sum(process.memory_info().rss for process in processes(server)) / 1e6,
        )
        if any(task.done() for task in tasks):
            raise RuntimeError("a watcher got a screen although its match had not changed")
        # The figure counts only if every watcher then hears of a change. The group waits for that.
        for player in players:
            (await asyncio.to_thread(player.post, "resign")).raise_for_status()
    return cost


async def measure_move(server: Server, length: int, count: int, watchers: int = 1) -> float:
    """Return the CPU seconds for one roll after `length` moves, with the screens of all pages."""
    match = Match(kl.new_game(kl.Rules(players=2, tips_to_win=100)), seed=1)
    bots = dict.fromkeys(match.state.rules.seats, BOTS["easy"])
    while match.game.ply < length or not match.state.is_chance:
        match = match.step(bots)
    # The names differ, so that no two matches are the same text.
    tables = [server.seat(match, [f"Ann {number}", "Bo"]) for number in range(count)]
    cpu = cpu_seconds(server)
    for table in tables:
        mover, revision = table[match.state.to_move], table[-1].revision
        mover.revision = revision
        async with asyncio.timeout(PATIENCE), asyncio.TaskGroup() as group:
            for _ in range(watchers):
                group.create_task(Watcher(mover).wait_for_change())
            mover.show(await asyncio.to_thread(mover.post, "play", move="roll", revision=revision))
    return (cpu_seconds(server) - cpu) / count


def between(low: int, high: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not low <= int(text) <= high:
            raise argparse.ArgumentTypeError(f"must be from {low} to {high}")
        return int(text)

    return number


def main(argv: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.load", description=__doc__)
    parser.add_argument("--watchers", type=between(1, 10_000), default=2000)
    parser.add_argument("--workers", type=between(1, 8), default=1)
    parser.add_argument("--seconds", type=between(1, 300), default=2 * POLL_SECONDS)
    args = parser.parse_args(argv)
    with tempfile.TemporaryDirectory() as temp, Server(Path(temp), workers=args.workers) as server:
        idle = asyncio.run(measure_idle(server, args.watchers, args.seconds, POLL_SECONDS))
        print(
            f"{args.watchers:,} idle watchers: {idle.share_of_core:.1%} of one core, "
            f"{idle.polls:,} polls in {args.seconds} s, {idle.megabytes:.0f} MB",
            flush=True,
        )
        for length in LENGTHS:
            cost = asyncio.run(measure_move(server, length, MOVING_MATCHES))
            print(f"a move after {length:,} moves: {1000 * cost:.0f} ms", flush=True)
        cost = asyncio.run(measure_move(server, LENGTHS[0], 2, CROWD)) / CROWD
        print(f"a move for each further watcher: {1000 * cost:.1f} ms")


if __name__ == "__main__":
    main()
