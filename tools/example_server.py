"""The example server as a process of its own on loopback, and a client that acts like its page.

The tests and the load measurement use these.
"""

import json
import os
import re
import signal
import sqlite3
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any, Self

import httpx

from kofferlift.frontend import Match
from tools.project import DOCS

PATIENCE = 120  # The seconds after which a server that does not start or answer is a failure.


class Server:
    """Runs `server.py` with its database in `folder`, for the length of a `with` block."""

    def __init__(
        self, folder: Path, *, workers: int = 1, env: Mapping[str, str] | None = None
    ) -> None:
        self.database, self.log = folder / "matches.db", folder / "server.log"
        self.workers, self.port = workers, 0
        self.env = {**os.environ, "MATCHES_DB": str(self.database), **(env or {})}

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *error: object) -> None:
        self.kill()

    def start(self) -> None:
        """Start the server on a free port. After a `kill`, start it on the same port again."""
        command = [sys.executable, str(DOCS / "examples/server.py")]
        command += ["--port", str(self.port), "--workers", str(self.workers)]
        with self.log.open("wb") as log:
            self.process = subprocess.Popen(
                command, env=self.env, stdout=log, stderr=log, start_new_session=True
            )
        self.http = httpx.Client(trust_env=False, timeout=PATIENCE)
        deadline = time.monotonic() + PATIENCE
        while True:
            text = self.log.read_text(encoding="utf-8")
            found = re.search(r"running on (http://127\.0\.0\.1:(\d+)) ", text)
            if found and text.count("startup complete") == self.workers:
                break
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.kill()
                raise RuntimeError(f"the server did not start:\n{text}")
            time.sleep(0.05)
        self.address, self.port = found[1], int(found[2])
        self.http.base_url = httpx.URL(self.address)

    def kill(self) -> None:
        """End the server and its workers at once, as a crash would."""
        if self.process.poll() is None:
            if sys.platform == "win32":
                subprocess.run(["taskkill", "/F", "/T", "/PID", str(self.process.pid)], check=True)
            else:
                os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        self.http.close()

    def sql(self, statement: str, *values: object) -> list[Any]:
        with closing(sqlite3.connect(self.database, timeout=PATIENCE)) as db, db:
            return db.execute(statement, values).fetchall()

    def seat(self, match: Match, names: Sequence[str]) -> list["Client"]:
        """Store a prepared match, and let people with these names join it.

        No request can choose the dice or the position, so this writes to the database.
        """
        id = self.http.post("/matches", json={}).raise_for_status().json()["id"]
        update = "UPDATE matches SET revision = ?, json = ? WHERE id = ?"
        self.sql(update, match.revision, match.to_json(), id)
        return [Client(self, id, f"{number:032}").join(name) for number, name in enumerate(names)]


class Client:
    """One person at one match. `screen`, `revision` and `log` hold what their page would show."""

    def __init__(self, server: Server, id: str, token: str) -> None:
        self.server, self.id, self.token = server, id, token
        self.headers = {"authorization": f"Bearer {token}", "content-type": "application/json"}
        self.screen: dict[str, Any] = {}
        self.revision = 0
        self.log: list[str] = []

    def get(self, path: str = "", **query: int) -> httpx.Response:
        address = f"/matches/{self.id}{path}"
        return self.server.http.get(address, params=query, headers=self.headers)

    def post(self, action: str, **body: object) -> httpx.Response:
        address = f"/matches/{self.id}/{action}?since={self.revision}"
        return self.server.http.post(address, content=json.dumps(body), headers=self.headers)

    def show(self, reply: httpx.Response) -> dict[str, Any]:
        self.screen = dict(reply.raise_for_status().json())
        self.revision = self.screen["view"]["revision"]
        self.log[self.screen["log_from"] :] = self.screen["log"]
        return self.screen

    def look(self, **query: int) -> dict[str, Any]:
        """Fetch the screen. With `since`, wait until the match is past that revision."""
        return self.show(self.get("", **query))

    def join(self, name: str) -> Self:
        self.show(self.post("join", name=name))
        return self

    def play(self, *moves: str) -> dict[str, Any]:
        self.look()
        for move in moves:
            self.show(self.post("play", move=move, revision=self.revision))
        return self.screen
