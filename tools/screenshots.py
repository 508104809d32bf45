"""Make the manual's screenshots by running the examples: `python -m tools.screenshots [NAME ...]`.

It needs Chromium and the playground's npm packages. The screenshot `maskable_ppo` also needs
sb3-contrib, so it is made only when you name it.
"""

import argparse
import os
import runpy
import shlex
import shutil
import subprocess
import sys
import tempfile
import textwrap
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from functools import partial
from html import escape
from io import StringIO
from pathlib import Path
from unittest.mock import patch

from playwright.sync_api import Page, sync_playwright

import kofferlift as kl
from kofferlift.ai import BOTS, play_game
from kofferlift.formats import write_record
from kofferlift.frontend import Match, render_svg
from tools.example_server import Server
from tools.manual import free_port, save_files, serving
from tools.project import DOCS, ROOT

EXAMPLES = DOCS / "examples"
FOLDER = DOCS / "screenshots"
TERMINAL_COLUMNS, TERMINAL_ROWS = 80, 28

# Makes a few moves in whichever seat the page's board has. Then it stops at a real decision.
PLAY_A_WHILE = """async (board) => {
  for (let moves = 0; ; moves++) {
    while (!Object.keys(board.screen?.choices ?? {}).length) await new Promise(setTimeout);
    const { choices, view } = board.screen;
    if (moves > 24 && Object.keys(choices).length > 1 && view.state.phase === "ride") return;
    board.play(Object.keys(choices)[0]);
    while (board.screen.view.revision === view.revision) await new Promise(setTimeout);
    await new Promise((resolve) => setTimeout(resolve, 200));
  }
}"""


def in_the_middle(players: int, tags: dict[str, str]) -> Match:
    """Return a match that is well under way, in which blue has to choose a swap."""
    match = Match(kl.new_game(kl.Rules(players=players)), seed=5, tags=tags)
    bots = dict.fromkeys(match.state.rules.seats, BOTS["greedy"])
    while match.game.ply < 60 or not any("swap" in choice for choice in match.choices("blue")):
        match = match.step(bots)
    return match


@contextmanager
def browsing(name: str, url: str) -> Iterator[Page]:
    """Open a page, let the caller prepare it, and then save its screenshot."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1000, "height": 700}, reduced_motion="reduce")
        page.set_default_timeout(120_000)
        page.goto(url)
        yield page
        page.screenshot(path=FOLDER / f"{name}.png")


def save_terminal(name: str, command: str, output: str) -> None:
    """Draw a command and the end of its output as an SVG picture of a terminal."""
    lines = [
        part
        for line in output.splitlines()
        for part in textwrap.wrap(line, TERMINAL_COLUMNS) or [""]
    ]
    if len(lines) > TERMINAL_ROWS:
        lines = ["...", *lines[-TERMINAL_ROWS:]]
    rows = "".join(
        f'<text x="14" y="{26 + 18 * row}" xml:space="preserve">{escape(line)}</text>\n'
        for row, line in enumerate([f"$ {command}", *lines])
    )
    size = f'width="{28 + 8 * TERMINAL_COLUMNS}" height="{42 + 18 * len(lines)}"'
    (FOLDER / f"{name}.svg").write_text(
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="monospace" font-size="13" '
        f'fill="#e8eef4">\n<rect {size} rx="6" fill="#102436"/>\n{rows}</svg>\n',
        encoding="utf-8",
    )


def terminal(name: str, command: str, scratch: Path) -> None:
    shutil.copytree(EXAMPLES, scratch, dirs_exist_ok=True)
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = os.environ | {"PATH": path, "OPENBLAS_NUM_THREADS": "1"}
    output = subprocess.check_output(shlex.split(command), cwd=scratch, env=environment, text=True)
    save_terminal(name, command, output)


def chat(scratch: Path) -> None:
    answers = iter(["roll", "up please"])

    def type_an_answer(prompt: str) -> str:
        answer = next(answers)
        print(prompt + answer)
        return answer

    with patch("builtins.input", type_an_answer), redirect_stdout(StringIO()) as output:
        try:
            runpy.run_path(str(EXAMPLES / "chat.py"))["main"](seed=1)
        except StopIteration:
            print("> ")
    save_terminal("chat", "python chat.py", output.getvalue())


def board(scratch: Path) -> None:
    svg = render_svg(in_the_middle(3, {}))
    (FOLDER / "board.svg").write_text(f"{svg}\n", encoding="utf-8")


def desktop(scratch: Path) -> None:
    os.environ["SDL_VIDEODRIVER"] = "dummy"  # pygame reads this when it opens its window.
    import pygame

    match = in_the_middle(3, {"red bot": "easy", "yellow bot": "medium"})
    app = runpy.run_path(str(EXAMPLES / "desktop.py"))["App"](match)
    app.frame(1)
    pygame.image.save(app.paint.window, FOLDER / "desktop.png")


def tutorial(scratch: Path) -> None:
    save_files("tutorial.md", scratch, port := free_port(), up_to="## 5.")
    with serving(scratch, port, "hotel.py") as url, browsing("tutorial", url) as page:
        page.locator("kofferlift-board").evaluate(PLAY_A_WHILE)


def web(scratch: Path) -> None:
    port = free_port()
    with serving(scratch, port, EXAMPLES / "web.py", port) as url, browsing("web", url) as page:
        page.emulate_media(color_scheme="dark")
        page.locator("kofferlift-board").evaluate(PLAY_A_WHILE)


def server(scratch: Path) -> None:
    with Server(scratch) as running:
        match = in_the_middle(3, {"yellow": "Yellow bot", "yellow bot": "medium"})
        ann, _ = running.seat(match, ["Ann", "Bo"])
        with browsing("server", running.address) as page:
            page.evaluate("token => localStorage.token = token", ann.token)
            page.goto(f"{running.address}/?match={ann.id}")
            page.get_by_text("You play blue.").wait_for()


def playground(scratch: Path) -> None:
    build = [sys.executable, "-m", "mkdocs", "build", "--quiet", "-d", str(scratch)]
    subprocess.run(build, cwd=ROOT, check=True)
    port = free_port()
    with (
        serving(scratch, port, "-m", "http.server", "-b", "127.0.0.1", port) as url,
        browsing("playground", f"{url}playground/") as page,
    ):
        page.get_by_role("button", name="Got it").click()
        page.get_by_label("Win chances").first.check()
        page.evaluate("scrollTo(0, 0)")
        page.locator("kofferlift-board").evaluate(PLAY_A_WHILE)


def win_chart(scratch: Path) -> None:
    record = scratch / "game.txt"
    record.write_text(write_record(play_game([BOTS["medium"]] * 2, seed=2)), encoding="utf-8")
    chart = FOLDER / "win_chart.png"
    subprocess.run([sys.executable, EXAMPLES / "win_chart.py", record, chart], check=True)


COMMANDS = {
    "engine_client": "node engine_client.mjs",
    "own_bot": "python own_bot.py",
    "expectimax": "python expectimax.py",
    "bot": 'kofferlift simulate "cmd=node bot.mjs" easy --games 100 --seed 1',
    "rollout_bot": "python rollout_bot.py",
    "self_play": "python self_play.py",
    "maskable_ppo": "python maskable_ppo.py",
}
SCREENSHOTS: dict[str, Callable[[Path], None]] = {
    **{
        make.__name__: make
        for make in (board, chat, desktop, tutorial, web, server, playground, win_chart)
    },
    **{name: partial(terminal, name, command) for name, command in COMMANDS.items()},
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m tools.screenshots", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=" ".join(SCREENSHOTS))
    for name in parser.parse_args().names or [n for n in SCREENSHOTS if n != "maskable_ppo"]:
        if name not in SCREENSHOTS:
            parser.error(f"there is no screenshot called {name!r}")
        with tempfile.TemporaryDirectory() as folder:
            SCREENSHOTS[name](Path(folder))
