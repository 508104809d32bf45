"""Hotel Checkout in your browser, for two people at one screen: `python web.py [PORT]`."""

import json
import sys
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Lock

import kofferlift as kl
from kofferlift.frontend import Match, MatchError, Pieces, describe, narrate, render_svg

START = kl.new_game(kl.Rules(players=2, tips_to_win=1))

PAGE = """<!doctype html><html lang="en"><title>Hotel Checkout</title>
<link rel="icon" href="data:,"><meta name="viewport" content="width=device-width">
<style>
  body { max-width: 480px; margin: auto; font-family: sans-serif } p { min-height: 5em }
  svg { width: 100%; height: auto } :focus { outline: 0 } :focus-visible { outline: 4px solid #08f }
</style>
<p id="news" role="status"></p><div id="board"></div><button id="again">New game</button>
<script>
  let revision;
  async function send(request) {
    const body = JSON.stringify({ ...request, revision });
    const reply = await (await fetch("/", { method: "POST", body })).json();
    [revision, news.textContent, board.innerHTML] = reply;
    const next = board.querySelector("[data-selected]") ?? board.querySelector("[data-highlight]");
    next?.focus({ preventScroll: true });
  }
  board.onclick = ({ target }) => {
    const part = target.closest("[data-move], [data-put-back], [data-take]");
    const clicked = [board.querySelector("[data-selected]"), part];
    const pieces = clicked.flatMap((each) => each?.dataset.piece ?? []).map(Number);
    if (part) send({ move: part.dataset.move, pieces });
  };
  board.onkeydown = (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    board.onclick(event);
  };
  again.onclick = () => confirm("Start a new game?") && send({ again: true });
  send({});
</script>"""


class Table:
    def __init__(self, match: Match) -> None:
        self.match, self.pieces = match, Pieces(match.state)

    def play(self, move: str, clicked: list[int], revision: int) -> str:
        """Play for whoever must act. Returns what to tell the players."""
        state, ply = self.match.state, self.match.game.ply
        try:
            match = self.match.play(state.to_move, move, revision=revision)
        except MatchError as error:
            return describe(error.violation, state=state, move=move)
        [(_, played)] = match.game.history(ply)  # For "roll", this has the face.
        self.match, self.pieces = match, self.pieces.after(played, prefer=clicked)
        return f"{narrate(state, played)} {describe(match)}"

    def show(self, news: str, selected: list[int]) -> tuple[int, str, str]:
        match, choices = self.match, self.match.choices(self.match.state.to_move)
        svg = render_svg(match, highlight=choices, pieces=self.pieces, selected=selected)
        return match.revision, news, svg


class Handler(BaseHTTPRequestHandler):
    table, lock = Table(Match(START)), Lock()

    def do_GET(self) -> None:
        self.reply("text/html", PAGE)

    def do_POST(self) -> None:
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        clicked = request.get("pieces", [])
        with self.lock:
            if "again" in request:
                Handler.table = Table(Match(START))
            if "move" in request:
                news, selected = self.table.play(request["move"], clicked, request["revision"]), []
            else:  # A fresh page, or the first half of a swap.
                news, selected = describe(self.table.match), clicked[-1:]
            self.reply("application/json", json.dumps(self.table.show(news, selected)))

    def reply(self, kind: str, text: str) -> None:
        self.send_response(200)
        self.send_header("Content-Type", f"{kind}; charset=utf-8")
        self.end_headers()
        self.wfile.write(text.encode())


if __name__ == "__main__":
    server = ThreadingHTTPServer(("127.0.0.1", int(sys.argv[1]) if sys.argv[1:] else 8000), Handler)
    print(f"Open http://127.0.0.1:{server.server_port}/", flush=True)
    server.serve_forever()
