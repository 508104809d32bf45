"""Claim 6: the batch engine's rules agree with the model, on machine integers."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numba
import numpy as np

from docs.spec import model
from docs.spec.logic import Counts, Int, Truth, all_of, ite
from kofferlift.ai._encoding import ACTIONS
from kofferlift.ai.batch import _encoding, _rules
from kofferlift.ai.batch._game import GAME, NOBODY
from tools.prover.bits import Bits
from tools.prover.claims import mirror
from tools.prover.claims.core import with_legal_move
from tools.prover.comparing import gives, same
from tools.prover.goals import Call, Demands, Goal, Trial
from tools.prover.interpreter.admission import admit, realise
from tools.prover.interpreter.calls import Interpreter, Outcome
from tools.prover.interpreter.conditions import ALWAYS, given
from tools.prover.interpreter.sequences import row
from tools.prover.interpreter.values import Cell, List, Record, Value, boolean, number
from tools.spec.solver import after, any_state, is_valid
from tools.spec.translate import DEFAULTS, FLAGS, read_move

_ACTIONS = [read_move(str(move)) for move in ACTIONS]


class OnMachine(Interpreter):
    on_machine = True


class Game:
    """The interpreter's stand-in for a NumPy record of the type `GAME`."""


def goal(name: str, players: int) -> Goal:
    """Build the goal for `name`, which is "legal_actions", "places_after" or a kind of move."""
    move: model.Move
    trial: Callable[..., Trial]
    if name == "legal_actions":
        premise, s, move, trial = is_valid(players), any_state(players), (), _legal_actions
    elif name == "places_after":
        (premise, (s, move)), trial = with_legal_move("place", players), _places_after
        premise = all_of(premise, after(players, "place").phase == model.RESTOCK)
    else:
        (premise, (s, move)), trial = with_legal_move(name, players), _step
    ranges = {
        **{n: range(5) for counts in (*s.floors, s.cargo) for n in counts},
        **{n: range(11) for n in (*s.delivered, *s.returning, s.lift)},
        **{n: range(101) for n in (*s.tips, s.rules.tips_to_win)},
        **{n: range(4 if name in ("load", "swap") else 11) for n in move[1:]},
        s.turn: range(players),
        s.phase: model.PHASES,
        s.next_roll: model.NEXT_ROLLS,
        s.pips: range(model.ABSENT, 6),
    }
    return Goal(premise, (s, move), trial, OnMachine, Bits(premise, ranges).solve, (_compiled,))


def _pile(counts: Counts) -> Value:
    return number(sum(count * 256**seat for seat, count in enumerate(counts)))


def _set(members: list[Truth]) -> Value:
    return number(sum(ite(member, 2**bit, 0) for bit, member in enumerate(members)))


def _limits(name: str) -> range:
    info = np.iinfo(GAME[name].base)
    return range(info.min, info.max + 1)


def packed(s: model.State) -> Record:
    """Return the record for a state. A kernel may change its integers, but no dice or options."""
    if missing := DEFAULTS.keys() - set(GAME.names or ()):
        raise LookupError(f"add {min(missing)} to Game in src/kofferlift/ai/batch/_game.py")
    winner = NOBODY
    for seat in range(s.rules.players):
        winner = ite(model.has_won(s, seat), seat, winner)
    integers = {
        **{name: _pile(getattr(s, name)) for name in ("cargo", "delivered", "returning", "tips")},
        **{name: number(getattr(s, name)) for name in ("lift", "turn", "phase", "next_roll")},
        "to_move": number(model.to_move(s)),
        "winner": number(winner),
        "pips": number(ite(s.pips == model.ABSENT, 0, s.pips)),
    }
    options = {
        name: boolean(given(option)) if name in FLAGS else number(option)
        for name, option in s.rules._asdict().items()
        if name != "bonus"
    }
    floors = List(row(map(_pile, s.floors)).runs, ALWAYS, limits=_limits("floors"))
    fields = integers | options | {"bonus_floors": _set(list(s.rules.bonus)), "floors": floors}
    cells = {name: Cell([(ALWAYS, value)]) for name, value in fields.items()}
    return Record(Game, cells, ALWAYS, {name: _limits(name) for name in integers})


def _meaning(s: model.State, action: model.Move) -> tuple[Truth, model.Move]:
    """Return whether the action exists in this game, and the move that it stands for.

    An action counts colours clockwise from the mover.
    """
    kind, *arguments = action
    if kind not in ("load", "swap"):
        return True, action
    players, mover = s.rules.players, model.to_move(s)
    return max(arguments) < players, (kind, *((mover + steps) % players for steps in arguments))


def _allowed(s: model.State) -> Value:
    meanings = (_meaning(s, action) for action in _ACTIONS)
    return _set([exists and model.legal(s, move) for exists, move in meanings])


def _action(s: model.State, move: model.Move) -> Int:
    found = -1
    for index, action in enumerate(_ACTIONS):
        exists, meant = _meaning(s, action) if action[0] == move[0] else (False, ())
        if exists:
            found = ite(all_of(*(a == b for a, b in zip(meant, move, strict=True))), index, found)
    return found


def _holds(game: Record, s: model.State, outcome: Outcome) -> Demands:
    path, wanted = outcome.returns, packed(s)
    for name in wanted.fields:
        yield (
            f"the game is wrong in {name}",
            same(game.read(name, path), wanted.read(name, path), path),
        )


def _legal_actions(s: model.State, _: model.Move) -> Trial:
    game = packed(s)

    def judge(outcome: Outcome) -> Demands:
        yield "it overflows, or reads out of bounds", outcome.returns
        yield "legal_actions is wrong", gives(outcome, _allowed(s))
        yield from _holds(game, s, outcome)

    return Trial(lambda call: call(_encoding.legal_actions, game), judge, lambda: mirror.case(s))


def _step(s: model.State, move: model.Move) -> Trial:
    game = packed(s)

    def script(call: Call) -> Value:
        if move[0] == "roll":
            return call(_rules.roll, game, number(move[1]))
        return call(_encoding.play_action, game, number(_action(s, move)))

    def judge(outcome: Outcome) -> Demands:
        yield "it overflows, or reads out of bounds", outcome.returns
        yield from _holds(game, model.step(s, move), outcome)

    return Trial(script, judge, lambda: mirror.case(s, move))


def _places_after(s: model.State, move: model.Move) -> Trial:
    """Check the shortcut that playouts take from one `place` to the next."""
    t = model.step(s, move)
    before, then = (_set([model.legal(x, ("place", f)) for f in range(11)]) for x in (s, t))

    def judge(outcome: Outcome) -> Demands:
        yield "places_after is wrong", gives(outcome, then)

    def script(call: Call) -> Value:
        return call(_rules.places_after, packed(t), before, number(move[1]))

    return Trial(script, judge, lambda: mirror.case(s, move))


def _compiled(function: Any, /, *args: Value, **keywords: Value) -> Value:
    """Run the code that Numba compiles, because CPython's integers would never overflow."""
    game, *numbers = args
    assert isinstance(game, Record)
    games = np.zeros(1, GAME)
    for name in game.fields:
        games[name] = realise(game.read(name, ALWAYS))
    result = _caller(function)(games, *numbers)
    for name in game.fields:
        game.fields[name] = Cell([(ALWAYS, admit(games[name][0].tolist()))])
    return admit(result)


@cache
def _caller(function: Any) -> Any:
    return numba.njit(lambda games, *numbers: function(games[0], *numbers))
