"""Hotel Checkout in your browser, for two people at one screen: `python web.py [PORT]`.

This server trusts whoever is at the screen. See `server.py` for players on other computers.
"""

import json
import sys
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from importlib.resources import files
from threading import Lock
from typing import Any
from urllib.parse import parse_qsl, urlsplit

import kofferlift as kl
from kofferlift.frontend import Match, MatchError, describe, screen

RULES = kl.Rules(players=2, tips_to_win=1)
SCRIPT = files("kofferlift.frontend").joinpath("web/board.js").read_text(encoding="utf-8")

PAGE = """<!doctype html><html lang="en"><title>Hotel Checkout</title>
<link rel="icon" href="data:,"><meta name="viewport" content="width=device-width">
<style>:root { color-scheme: light dark; font-family: system-ui, sans-serif }</style>
<kofferlift-board controls="take-back rematch log"></kofferlift-board>
<script type="module">
  import "./board.js";
  const board = document.querySelector("kofferlift-board");
  for (const type of ["move", "explain", "take-back", "rematch"]) {
    board.addEventListener(type, ({ detail }) => board.request(type, detail));
  }
  board.request("screen");
</script>"""


def act(match: Match, path: str, request: dict[str, Any]) -> Match:
    """Return the match after one of the board's events. A refusal raises `MatchError`."""
    revision = request.get("revision")
    if path == "/take-back":
        return match.take_back(RULES.seats, revision=revision)
    if path == "/rematch":
        return match.rematch(revision=revision)
    # "explain" names a move that is not on offer, so playing it gives the reason.
    move, prefer = request.get("move", ""), request.get("prefer")
    return match.play(match.state.to_move, move, revision=revision, prefer=prefer)


class Handler(BaseHTTPRequestHandler):
    match, lock = Match(kl.new_game(RULES)), Lock()

    def do_GET(self) -> None:
        path = urlsplit(self.path).path
        if path == "/screen":
            self.reply(200, "application/json", json.dumps(self.screen()))
        elif path == "/board.js":
            self.reply(200, "text/javascript", SCRIPT)
        else:
            self.reply(200, "text/html", PAGE)

    def do_POST(self) -> None:
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        with self.lock:
            try:
                Handler.match = act(self.match, urlsplit(self.path).path, request)
                status, data = 200, self.screen()
            except MatchError as error:
                # The screen lets a tab that has fallen behind catch up.
                text = describe(error.violation, state=self.match.state, move=request.get("move"))
                status, data = 409, {"text": text, "screen": self.screen()}
        self.reply(status, "application/json", json.dumps(data))

    def screen(self) -> dict[str, Any]:
        since = dict(parse_qsl(urlsplit(self.path).query)).get("since", "")
        return screen(self.match, RULES.seats, since=int(since) if since.isdecimal() else None)

    def reply(self, status: int, kind: str, text: str) -> None:
        self.send_response(status)
        self.send_header("Content-Type", f"{kind}; charset=utf-8")
        self.end_headers()
        self.wfile.write(text.encode())


if __name__ == "__main__":
    server = ThreadingHTTPServer(("127.0.0.1", int(sys.argv[1]) if sys.argv[1:] else 8000), Handler)
    print(f"Open http://127.0.0.1:{server.server_port}/", flush=True)
    server.serve_forever()
