"""Things that users pickle, and how to tell that one has opened whole."""

import enum
import inspect
import pickle
from collections.abc import Callable, Mapping
from importlib import import_module
from typing import Any

import attrs

import kofferlift as kl
from kofferlift import ai, formats, frontend
from tools.compat import extras
from tools.compat.api import MODULES
from tools.compat.library import passer
from tools.compat.matches import midway
from tools.compat.samples import RULES, digest, landmarks, leaves, steps


def _values() -> dict[str, object]:
    game = frontend.Game(kl.new_game(RULES[0]), [move for _, move in steps(RULES[0])])
    history = [step for rules in RULES for step in steps(rules)]
    samples = [
        *(move for _, move in history),
        *(event for state, move in history for event in frontend.events(state, move)),
        *(kl.Player.RED, kl.Face.SUITCASE, kl.Phase.LOAD, kl.NextRoll.DUE, frontend.Area.LIFT),
        *(RULES[1], landmarks()["restock"], kl.why_illegal(kl.new_game(), kl.Pass())),
        *(
            game,
            formats.Record(game.start, game.moves, {"blue": "Jörg"}, {2: "a remark"}),
            frontend.Pieces.from_game(game),
        ),
        *(ai.RandomBot(), ai.GreedyBot(), ai.SearchBot(nodes=500), ai.CasualBot(0.5)),
        *(kl.plans(ride := landmarks()["ride"])[0], ai.analyse(ride)[0]),
        *(ai.review(formats.Record(ride, kl.legal_moves(ride)[:1]))[0], midway()),
        frontend.Language("nl", {"seat.blue": "Blauw"}),
        *(frontend.Match(ride).gestures(ride.to_move)[0], list(midway().keyframes(0))[-1]),
        *(_played_game(), ai.compare(ai.GreedyBot(), ai.RandomBot(), rules=RULES[0], seed=1)),
        ai.ProcessBot(["node", "bot.mjs"], timeout=2),
    ]
    return {type(sample).__name__: sample for sample in samples}


def _played_game() -> ai.PlayedGame:
    games: list[ai.PlayedGame] = []
    bots: dict[str, ai.Bot] = {"a": passer, "b": ai.RandomBot()}
    ai.tournament(bots, games=2, seed=1, forfeit=True, on_game=games.append)
    return games[0]


def _errors() -> dict[str, object]:
    faults: list[Callable[[], object]] = [
        lambda: kl.apply(kl.new_game(), kl.Pass()),
        lambda: kl.Rules(players=5),
        lambda: kl.new_game(RULES[0], first="green"),
        lambda: formats.read_record("kofferlift 1\npass"),
        lambda: ai.play_game([passer, passer], seed=1),
        lambda: midway().play("red", "pass"),
    ]
    found: dict[str, object] = {}
    for fault in faults:
        try:
            fault()
        except kl.KofferliftError as error:
            found[type(error).__name__] = error
    return found


def _tournaments() -> dict[str, object]:
    bots: dict[str, ai.Bot] = {"a": ai.GreedyBot(), "b": ai.RandomBot(), "c": ai.GreedyBot()}
    return {"three seats": ai.tournament(bots, games=6, rules=RULES[1], seed=1, adjust_luck=True)}


def _batch() -> object:
    games = import_module("kofferlift.ai.batch").Batch(3, rules=RULES[1], seed=1)
    games.step(games.random_actions())
    return games


def _afterstates() -> object:
    return import_module("kofferlift.ai.batch").Batch(3, rules=RULES[1], seed=1).afterstates()


def _rows(afterstates: Any) -> object:
    names = ("games", "actions", "observations", "winners", "offsets")
    return digest([getattr(afterstates, name).tolist() for name in names])


def _gymnasium() -> object:
    env = import_module("kofferlift.envs.gymnasium").KofferliftEnv(rules=RULES[0])
    env.step(env.reset(seed=1)[1]["action_mask"].argmax())
    return env


def _pettingzoo() -> object:
    env = import_module("kofferlift.envs.pettingzoo").raw_env(rules=RULES[0])
    env.reset(seed=1)
    env.step(env.last()[0]["action_mask"].argmax())
    return env


def _openspiel() -> object:
    import_module("kofferlift.envs.openspiel")
    game = import_module("pyspiel").load_game("python_kofferlift(players=2,max_game_length=200)")
    state = game.new_initial_state()
    state.apply_action(2)
    return state


_ATTRIBUTES = {
    "Game": ("start", "moves", "state"),
    "IllegalMoveError": ("state", "move", "violation"),
    "Match": ("game", "tags", "revision"),
    "MatchError": ("move", "violation"),
    "Language": ("tag",),
    "ParseError": ("line",),
    "BotError": ("bot", "record"),
}


def plain(value: Any) -> object:
    """All that a value shows through public names, as plain data."""
    kind = type(value).__name__
    if isinstance(value, enum.Enum):
        return repr(value)
    if isinstance(value, ai.ProcessBot):
        return repr(value)
    if isinstance(value, Mapping):
        return {str(key): plain(item) for key, item in value.items()}
    if isinstance(value, ai.TournamentResult):
        games = [value.replay(number) for number in range(value.games)]
        played = [digest((dict(game.tags), game.moves)) for game in games]
        counts = plain(value.played), plain(value.forfeits)
        return [plain(value.wins), value.seed, played, plain(value.adjusted), *counts]
    if isinstance(value, tuple | frontend.Pieces):
        items = [plain(item) for item in value]
        return digest(items) if len(items) > 4 else items
    if not attrs.has(type(value)) and not isinstance(value, Exception):
        return value
    names = _ATTRIBUTES.get(kind)
    if names is None:
        names = () if isinstance(value, Exception) else tuple(attrs.fields_dict(type(value)))
    shown = {name: plain(getattr(value, name)) for name in names if not name.startswith("_")}
    return {"is a": kind, **shown} | ({"text": str(value)} if isinstance(value, Exception) else {})


KINDS: dict[str, tuple[Callable[[], object], Callable[[Any], object]]] = {
    "values": (_values, plain),
    "errors": (_errors, plain),
    "tournaments": (_tournaments, plain),
    "batch": (_batch, extras.batch_trace),
    "afterstates": (_afterstates, _rows),
    "gymnasium": (_gymnasium, extras.gymnasium_trace),
    "pettingzoo": (_pettingzoo, extras.pettingzoo_trace),
    "openspiel": (_openspiel, extras.openspiel_trace),
}
"""How to make each kind of sample, and how to look at it."""


def of_functions() -> dict[str, str]:
    """Pickle each public function. Its pickle names the private module that defines it."""
    public = {
        f"{module}.{name}": getattr(import_module(module), name)
        for module in MODULES
        for name in import_module(module).__all__
    }
    return {
        name: pickle.dumps(value, protocol=0).decode()
        for name, value in public.items()
        if inspect.isfunction(value) and "._" in value.__module__
    }


def shows(kind: str, sample: object) -> set[str]:
    """The facts of a sample. Looking at a game in progress plays it on."""
    return set(leaves(kind, KINDS[kind][1](sample)))
