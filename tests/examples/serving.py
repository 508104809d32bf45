"""The example server as a process of its own on loopback, and a client for it."""

import json
import re
import sqlite3
import sys
from contextlib import ExitStack, closing

import httpx

from tests.cli.support import started
from tests.support import EXAMPLES

SEED = "1"  # Blue's first roll is a 3.
MARKUP = '<img src=x onerror="alert(1)">&'


class Server:
    def __init__(self, folder):
        self.folder, self.port, self.running = folder, "0", ExitStack()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self.kill()

    def start(self):
        command = [sys.executable, EXAMPLES / "server.py", "--port", self.port]
        process = self.running.enter_context(started(command, cwd=self.folder))
        lines = (
            re.search(rb"running on (http://127\.0\.0\.1:(\d+))", line) for line in process.stderr
        )
        self.address, self.port = (part.decode() for part in next(filter(None, lines)).groups())
        self.http = self.running.enter_context(
            httpx.Client(base_url=self.address, trust_env=False, timeout=60)
        )

    def kill(self):
        self.running.close()

    def fix_dice(self, id):
        """No request can, so it is done in the database."""
        with closing(sqlite3.connect(self.folder / "matches.db")) as db, db:
            db.execute(
                "UPDATE matches SET json = json_set(json, '$.seed', ?) WHERE id = ?", [SEED, id]
            )

    def table(self, *names, **rules):
        """A new match, with those people in its first seats."""
        id = self.http.post("/matches", json={"players": 2} | rules).json()["id"]
        self.fix_dice(id)
        return [Client(self, id, f"{number:032}").join(name) for number, name in enumerate(names)]


class Client:
    """It does as the page does."""

    def __init__(self, server, id, token):
        self.server, self.id, self.log = server, id, []
        self.headers = {"authorization": f"Bearer {token}"}

    def get(self, path="", **params):
        return self.server.http.get(
            f"/matches/{self.id}{path}", params=params, headers=self.headers
        )

    def post(self, action, **body):
        headers = self.headers | {"content-type": "application/json"}
        path = f"/matches/{self.id}/{action}"
        return self.server.http.post(path, content=json.dumps(body), headers=headers)

    def look(self, **since):
        self.screen = self.get(**since).raise_for_status().json()
        self.revision = self.screen["view"]["revision"]
        self.log[self.screen["log_from"] :] = self.screen["log"]
        return self.screen

    def join(self, name):
        self.post("join", name=name).raise_for_status()
        return self

    def play(self, *moves):
        for move in moves:
            self.post(
                "play", move=move, revision=self.look()["view"]["revision"]
            ).raise_for_status()
        return self.look()
