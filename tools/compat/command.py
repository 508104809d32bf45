"""Probes of the command and its engine, run as a user's script would run them."""

import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from kofferlift import formats, frontend
from tools.compat.samples import digest, landmarks, leaves

_RECORD = "kofferlift 1\nplayers: 2\nroll 3, ride 3, load blue\n"
_FORMATS = ("text", "svg")
_BOT_NAMES = ("random", "greedy", "search", "easy", "medium", "hard")


def _run(line: str, stdin: str = "", folder: str | None = None) -> tuple[int, str]:
    words = [sys.executable, "-m", "kofferlift", *line.split()]
    done = subprocess.run(words, input=stdin.encode(), capture_output=True, cwd=folder, check=False)
    return done.returncode, done.stdout.decode(errors="replace")


def command() -> Iterator[str]:
    """Exit statuses, the output that programs read, and what a seed gives."""
    simulate = "simulate greedy random --players 2 --tips-to-win 1 --games 4 --seed 1"
    result = json.loads(_run(f"{simulate} --json")[1], parse_float=lambda x: round(float(x), 3))
    yield from leaves("simulate --json", result)
    game = formats.read_record(_run(f"{simulate} --game 1")[1])
    yield f"simulate --game gives {digest(game.moves)}"
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "game.txt").write_text(_RECORD, encoding="utf-8")
        Path(folder, "bad.txt").write_text(_RECORD + "express", encoding="utf-8")
        yield from leaves(
            "replay", json.loads(_run("replay game.txt --format json", "", folder)[1])
        )
        for line in ("replay game.txt", "replay bad.txt", "replay none.txt", "demo --players 5"):
            yield f"'{line}' ends with status {_run(line, '', folder)[0]}"
        play = "play --players 2 --seed 5 --bot blue=greedy --bot red=random --name red=Ann"
        _run(f"{play} --save saved.txt", "", folder)
        record = formats.read_record(Path(folder, "saved.txt").read_bytes())
    yield f"play --seed gives {digest(record.moves)}"
    yield from leaves("a saved game's tags", dict(record.tags))


def competitions() -> Iterator[str]:
    """The keys of `compare --json`, and an answer on the bot protocol."""
    result = json.loads(_run("compare greedy random --tips-to-win 1 --seed 1 --json")[1])
    yield from (f"compare --json has {key}" for key in result)
    params = {"view": frontend.view(landmarks()["swap"]), "seed": 1}
    request = {"jsonrpc": "2.0", "id": 1, "method": "choose", "params": params}
    answer = json.loads(_run("bot greedy", json.dumps(request) + "\n")[1])
    yield from leaves("the answer of kofferlift bot", answer)


def engine() -> Iterator[str]:
    """The replies to each method, and the code of each kind of error."""
    state = formats.to_dict(landmarks()["swap"])
    requests: dict[str, tuple[str, dict[str, object]]] = {
        "new_game": ("new_game", {"rules": {"players": 2}, "first": "red"}),
        "view": ("view", {"state": state}),
        "apply": ("apply", {"state": formats.to_dict(landmarks()["roll"]), "move": "roll 2"}),
        "an illegal move": ("apply", {"state": state, "move": "pass"}),
        "a wrong parameter": ("view", {"state": 1}),
        "a wrong method": ("fly", {}),
        "a seeded roll": ("suggest", {"state": formats.to_dict(landmarks()["roll"]), "seed": 4}),
    }
    for name in ("ride", "load", "swap", "restock"):
        asked = {"state": formats.to_dict(landmarks()[name])}
        requests[f"the default bot in {name}"] = "suggest", {**asked}
    served: dict[str, tuple[str, dict[str, object]]] = {
        **{f"the bot {bot}": ("suggest", {"state": state, "bot": bot}) for bot in _BOT_NAMES},
        **{f"{f} in de": ("render", {"state": state, "format": f, "lang": "de"}) for f in _FORMATS},
    }
    shaped: dict[str, tuple[str, dict[str, object]]] = {
        "describe": ("describe", {"state": state, "move": "pass"}),
        "analyse": ("analyse", {"state": state}),
    }
    lines = [
        json.dumps({"jsonrpc": "2.0", "id": name, "method": method, "params": params})
        for name, (method, params) in (requests | served | shaped).items()
    ]
    for reply in map(json.loads, _run("engine", "\n".join([*lines, "{", "7"]))[1].splitlines()):
        if reply["id"] in shaped:  # Words and chances may change, so only the keys count.
            facts = leaves(f"the reply to {reply['id']}", reply["result"])
            yield from (re.sub(r"\[\d+\]| is .*", "", fact) + " exists" for fact in facts)
        elif reply["id"] not in served:
            facts = leaves(f"the reply to {reply['id']}", reply)
            yield from (fact for fact in facts if ".message is" not in fact)
        elif isinstance(reply.get("result"), str):
            yield f"the engine serves {reply['id']}"
