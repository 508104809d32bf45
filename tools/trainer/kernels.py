"""Self-play and its gradient, compiled.

Floats are only added, multiplied, divided and rooted, in a fixed order and on one thread. So a seed
gives the same weights on any machine.
"""

from typing import Any, NamedTuple, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray

from kofferlift import Face
from kofferlift.ai._inputs import SEATS
from kofferlift.ai._net import HIDDEN, UNIT
from kofferlift.ai.batch import _transition as transition
from kofferlift.ai.batch._best import Tree, is_end, rate, search
from kofferlift.ai.batch._compile import inline
from kofferlift.ai.batch._encoding import legal_actions, play_action
from kofferlift.ai.batch._game import OVER, RESTOCK, RIDE, ROLL, Game
from kofferlift.ai.batch._instructions import lowest, population
from kofferlift.ai.batch._net import Pad, Weights, evaluate, new_pad, roller_of
from kofferlift.ai.batch._random import below, draw
from tools.trainer.tables import Tables

_Function = TypeVar("_Function")
_Floats = NDArray[np.float32]

STEPS = 8
"""How many positions of each game go into one update."""

_FACES = len(Face)
_LAMBDA = 0.7
_FINE = 0.03  # In log-odds.
_GIVE_UP = 2000  # One step in so many ends its game, in case the players have learnt to stall.


def compiled(function: _Function) -> _Function:
    """As the library's `kernel`, whose cache would not notice a change in this file's callees."""
    compiler: Any = numba.njit
    return cast(_Function, compiler(_nrt=False, error_model="numpy")(function))


class Gradient(NamedTuple):
    """Of the cross-entropy, laid out as `Weights`."""

    rows: _Floats
    second: _Floats
    worth: _Floats


class Trail(NamedTuple):
    """The last `STEPS` positions of one game: what the net did with each, and what followed."""

    parts: NDArray[np.uint16]
    hidden: NDArray[np.int16]
    progress: NDArray[np.int64]
    facts: NDArray[np.int64]  # the number of parts, the stage, the roller, and whether play went on
    certainty: NDArray[np.float64]
    chances: NDArray[np.float64]
    targets: NDArray[np.float64]
    errors: _Floats  # of one position, by hidden unit


def new_trail() -> Trail:
    pad = new_pad()
    return Trail(
        np.tile(pad.parts, (STEPS, 1)),
        np.tile(pad.hidden, (STEPS, 1)),
        np.tile(pad.progress, (STEPS, 1)),
        np.zeros((STEPS, 4), np.int64),
        np.zeros(STEPS),
        np.zeros((STEPS, SEATS)),
        np.zeros((STEPS, SEATS)),
        np.zeros(HIDDEN, np.float32),
    )


@compiled
def play(
    tables: Tables,
    starts: Tables,
    weights: Weights,
    gradient: Gradient,
    tree: Tree,
    pad: Pad,
    trail: Trail,
) -> int:
    """Play `STEPS` at each table, and add the gradient of TD(λ). Returns how many games ended."""
    ended, players = 0, tables.games[0].players
    for table in range(len(tables.games)):
        for step in range(STEPS):
            game, options = tables.games[table], tables.options[table]
            own = Pad(trail.parts[step], trail.hidden[step], trail.progress[step], pad.scores)
            parts, stage, certainty = evaluate(game, weights, options, own, trail.chances[step])
            trail.certainty[step], roller = certainty, roller_of(game)
            goes_on = _advance(tables, table, weights, tree, pad, trail.targets[step])
            if game.phase == OVER or below(draw(game), _GIVE_UP) == 0:
                ended, goes_on = ended + (game.phase == OVER), False
                _restart(tables, table, starts)
            facts = trail.facts[step]
            facts[0], facts[1], facts[2], facts[3] = parts, stage, roller, goes_on
        for step in range(STEPS - 1, -1, -1):
            if step + 1 < STEPS and trail.facts[step, 3]:
                for seat in range(players):
                    later = trail.targets[step + 1, seat] - trail.chances[step + 1, seat]
                    trail.targets[step, seat] += _LAMBDA * later
            _add_gradient(trail, step, players, weights, gradient)
    return ended


@inline
def _advance(
    tables: Tables, table: int, weights: Weights, tree: Tree, pad: Pad, target: NDArray[np.float64]
) -> bool:
    """Go to the next position that the net rates. Returns whether that was by the best plan.

    The target is what the best plan is worth, as the mean over all faces. That takes thrice as
    long as one face would, and leaves a small part of the noise.
    """
    game, options = tables.games[table], tables.options[table]
    faces = _FACES if game.phase == ROLL else 1
    rolled, slips = below(draw(game), faces), below(draw(game), 100) < tables.slips[table]
    for seat in range(SEATS):
        target[seat] = 0
    for turn in range(1, faces + 1):  # The face that was rolled comes last, and stays in the tree.
        tree.games[0] = tables.games[table]
        if game.phase == ROLL:
            transition.roll(tree.games[0], 1 + (rolled + turn) % faces)
        decides = game.phase == RESTOCK or not is_end(tree.games[0])
        look(tree, weights, options, pad, decides)
        if _dawdles(tree.games[0], tree.ends[0]):
            _fine(tree.chances[0], game.turn)
        for seat in range(SEATS):
            target[seat] += tree.chances[0, seat] / faces
    if slips and decides:
        tables.games[table] = tree.games[0]
        _play_at_random(game)
        return False
    tables.games[table] = tree.ends[0]
    return True


@inline
def look(tree: Tree, weights: Weights, options: int, pad: Pad, decides: bool) -> None:
    """As `search`, if somebody decides. Otherwise the root is rated, and is its own end."""
    if decides:
        search(tree, weights, options, pad)
    else:
        rate(tree.games[0], weights, options, pad, tree.chances[0])
        tree.ends[0] = tree.games[0]


@inline
def _dawdles(game: Game, end: Game) -> bool:
    """Whether a plan rides with an empty lift, loads nothing, and rolls again."""
    return game.phase == RIDE and game.cargo == 0 and end.cargo == 0 and end.turn == game.turn


@inline
def _fine(chances: NDArray[np.float64], roller: int) -> None:
    """Waiting for a better moment is free among bonus floors, so unfined it would never end."""
    share = _FINE * chances[roller]
    for seat in range(SEATS):
        chances[seat] *= 1 + share
    chances[roller] -= share


@inline
def _play_at_random(game: Game) -> None:
    while True:
        actions = legal_actions(game)
        for _ in range(below(draw(game), population(actions))):
            actions &= actions - 1
        play_action(game, lowest(actions))
        if is_end(game):
            return


@inline
def _restart(tables: Tables, table: int, starts: Tables) -> None:
    game = tables.games[table]
    start = below(draw(game), len(starts.games))
    dice = game.stream
    tables.games[table] = starts.games[start]
    tables.options[table], tables.slips[table] = starts.options[start], starts.slips[start]
    game.stream = dice


@inline
def _add_gradient(
    trail: Trail, step: int, players: int, weights: Weights, gradient: Gradient
) -> None:
    """Back through the softmax and both layers, as if the weights had not been rounded."""
    parts, stage, roller = trail.facts[step, 0], trail.facts[step, 1], trail.facts[step, 2]
    hidden, errors = trail.hidden[step], trail.errors
    for unit in range(HIDDEN):
        errors[unit] = 0
    for seat in range(players):
        at = (roller + seat) % players
        miss = trail.chances[step, at] - trail.targets[step, at]
        error = np.float32(miss * trail.certainty[step] * UNIT)
        gradient.worth[stage] += error * UNIT * trail.progress[step, seat]
        second, into = weights.second[stage, seat], gradient.second[stage, seat]
        for unit in range(HIDDEN):
            into[unit] += error * np.float32(hidden[unit])
        for unit in range(HIDDEN):
            errors[unit] += error * np.float32(second[unit])
    for unit in range(HIDDEN):
        errors[unit] *= np.float32(hidden[unit] > 0)
    for part in range(parts):
        row = gradient.rows[trail.parts[step, part]]
        for unit in range(HIDDEN):
            row[unit] += errors[unit]


@compiled
def spread(first: NDArray[np.int16], wires: NDArray[np.int64], rows: NDArray[np.int16]) -> None:
    """Sum the inputs' weights for each value. A wire is a value and one of its inputs."""
    for wire in range(len(wires)):
        into, source = rows[wires[wire, 0]], first[wires[wire, 1]]
        for unit in range(HIDDEN):
            into[unit] += source[unit]


@compiled
def gather(rows: _Floats, wires: NDArray[np.int64], first: _Floats) -> None:
    """The reverse of `spread`, for the gradient."""
    for wire in range(len(wires)):
        into, source = first[wires[wire, 1]], rows[wires[wire, 0]]
        for unit in range(HIDDEN):
            into[unit] += source[unit]


@compiled
def descend(
    exact: _Floats, gradient: _Floats, drift: _Floats, noise: _Floats, rate: np.float32
) -> None:
    """One step of Adam, with a slight decay of the weights. It clears the gradient."""
    fast, slow, tiny, decay = np.float32(0.1), np.float32(0.002), np.float32(1e-3), np.float32(0.01)
    for index in range(len(exact)):
        slope = gradient[index] + tiny * tiny * tiny  # Keeps idle weights from subnormal numbers.
        drift[index] += fast * (slope - drift[index])
        noise[index] += slow * (slope * slope - noise[index])
        step = drift[index] / (np.sqrt(noise[index]) + tiny)
        exact[index] -= rate * (step + decay * exact[index])
        gradient[index] = 0
