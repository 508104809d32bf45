"""Self-play and its gradient, compiled with Numba.

Floats are only added, multiplied, divided and square-rooted, in a fixed order and on one thread. So
a seed gives the same weights on any machine.
"""

from typing import Any, NamedTuple, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray

from kofferlift import Face
from kofferlift.ai._evaluation.features import SEATS
from kofferlift.ai._evaluation.net import HIDDEN_UNITS, WEIGHT_SCALE
from kofferlift.ai.batch._bits import lowest_member, set_size
from kofferlift.ai.batch._encoding import legal_actions, play_action
from kofferlift.ai.batch._evaluation import (
    Scratch,
    SearchStack,
    Weights,
    evaluate,
    is_leaf,
    new_scratch,
    rate_leaf,
    roller_of,
    search,
)
from kofferlift.ai.batch._game import OVER, RESTOCK, RIDE, ROLL, Game
from kofferlift.ai.batch._kernels import inline
from kofferlift.ai.batch._random import below, draw
from kofferlift.ai.batch._rules import roll
from tools.trainer.games import TrainingGames

_Function = TypeVar("_Function")
_Floats = NDArray[np.float32]

STEPS = 8
"""How many positions of each game go into one update."""

_FACES = len(Face)
_LAMBDA = 0.7
_STALLING_PENALTY = 0.03  # This is in log-odds.

# Each step has this small chance of ending its game, in case the players have learnt to stall.
_GIVE_UP_ONE_IN = 2000


def compiled(function: _Function) -> _Function:
    """Compile a function without a cache, which would not notice changes in these tools."""
    compiler: Any = numba.njit
    return cast(_Function, compiler(_nrt=False, error_model="numpy")(function))


class Gradient(NamedTuple):
    """The gradient of the cross-entropy, laid out like `Weights`."""

    rows: _Floats
    output_weights: _Floats
    progress_weights: _Floats


class History(NamedTuple):
    """The last `STEPS` positions of one game: what the net computed for each, and its target."""

    values: NDArray[np.uint16]
    hidden: NDArray[np.int16]
    progress: NDArray[np.int64]
    facts: NDArray[np.int64]  # the number of features, the stage, the roller, and 1 if play went on
    score_scale: NDArray[np.float64]
    chances: NDArray[np.float64]
    targets: NDArray[np.float64]
    errors: _Floats  # of one position, by hidden unit


def new_history() -> History:
    scratch = new_scratch()
    return History(
        np.tile(scratch.values, (STEPS, 1)),
        np.tile(scratch.hidden, (STEPS, 1)),
        np.tile(scratch.progress, (STEPS, 1)),
        np.zeros((STEPS, 4), np.int64),
        np.zeros(STEPS),
        np.zeros((STEPS, SEATS)),
        np.zeros((STEPS, SEATS)),
        np.zeros(HIDDEN_UNITS, np.float32),
    )


@compiled
def play(
    running: TrainingGames,
    starts: TrainingGames,
    weights: Weights,
    gradient: Gradient,
    stack: SearchStack,
    scratch: Scratch,
    history: History,
) -> int:
    """Play `STEPS` steps of each game, add the gradient of TD(λ), and count the games that end."""
    ended, players = 0, running.games[0].players
    for index in range(len(running.games)):
        for step in range(STEPS):
            game, options = running.games[index], running.options[index]
            own = Scratch(
                history.values[step], history.hidden[step], history.progress[step], scratch.scores
            )
            used, stage, score_scale = evaluate(game, weights, options, own, history.chances[step])
            history.score_scale[step], roller = score_scale, roller_of(game)
            goes_on = _advance(running, index, weights, stack, scratch, history.targets[step])
            if game.phase == OVER or below(draw(game), _GIVE_UP_ONE_IN) == 0:
                ended, goes_on = ended + (game.phase == OVER), False
                _restart(running, index, starts)
            facts = history.facts[step]
            facts[0], facts[1], facts[2], facts[3] = used, stage, roller, goes_on
        for step in range(STEPS - 1, -1, -1):
            if step + 1 < STEPS and history.facts[step, 3]:
                for seat in range(players):
                    later = history.targets[step + 1, seat] - history.chances[step + 1, seat]
                    history.targets[step, seat] += _LAMBDA * later
            _add_gradient(history, step, players, weights, gradient)
    return ended


@inline
def _advance(
    running: TrainingGames,
    index: int,
    weights: Weights,
    stack: SearchStack,
    scratch: Scratch,
    target: NDArray[np.float64],
) -> bool:
    """Play on to the next position that the net rates. Return whether that was by the best plan.

    This also writes `target`: the chances after the best plan, averaged over all six faces. That
    takes three times as long as using only the rolled face, but removes most of the noise.
    """
    game, options = running.games[index], running.options[index]
    faces = _FACES if game.phase == ROLL else 1
    rolled = below(draw(game), faces)
    explores = below(draw(game), 100) < running.random_percent[index]
    for seat in range(SEATS):
        target[seat] = 0
    for turn in range(1, faces + 1):  # The rolled face comes last, so it stays on the stack.
        stack.games[0] = running.games[index]
        if game.phase == ROLL:
            roll(stack.games[0], 1 + (rolled + turn) % faces)
        decides = game.phase == RESTOCK or not is_leaf(stack.games[0])
        search_or_rate(stack, weights, options, scratch, decides)
        if _is_stalling(stack.games[0], stack.ends[0]):
            _penalise(stack.chances[0], game.turn)
        for seat in range(SEATS):
            target[seat] += stack.chances[0, seat] / faces
    if explores and decides:
        running.games[index] = stack.games[0]
        _play_at_random(game)
        return False
    running.games[index] = stack.ends[0]
    return True


@inline
def search_or_rate(
    stack: SearchStack, weights: Weights, options: int, scratch: Scratch, decides: bool
) -> None:
    """Call `search` if somebody has a decision. Otherwise rate the root, which is its own end."""
    if decides:
        search(stack, weights, options, scratch)
    else:
        rate_leaf(stack.games[0], weights, options, scratch, stack.chances[0])
        stack.ends[0] = stack.games[0]


@inline
def _is_stalling(game: Game, end: Game) -> bool:
    """Return whether a plan rides with an empty lift, loads nothing, and rolls again."""
    return game.phase == RIDE and game.cargo == 0 and end.cargo == 0 and end.turn == game.turn


@inline
def _penalise(chances: NDArray[np.float64], roller: int) -> None:
    """Lower the roller's chance a little.

    Among many bonus floors, waiting for a better moment costs nothing, so without a penalty the
    players would learn to wait for ever.
    """
    share = _STALLING_PENALTY * chances[roller]
    for seat in range(SEATS):
        chances[seat] *= 1 + share
    chances[roller] -= share


@inline
def _play_at_random(game: Game) -> None:
    while True:
        actions = legal_actions(game)
        for _ in range(below(draw(game), set_size(actions))):
            actions &= actions - 1
        play_action(game, lowest_member(actions))
        if is_leaf(game):
            return


@inline
def _restart(running: TrainingGames, index: int, starts: TrainingGames) -> None:
    game = running.games[index]
    start = below(draw(game), len(starts.games))
    dice = game.stream
    running.games[index] = starts.games[start]
    running.options[index], running.random_percent[index] = (
        starts.options[start],
        starts.random_percent[start],
    )
    game.stream = dice


@inline
def _add_gradient(
    history: History, step: int, players: int, weights: Weights, gradient: Gradient
) -> None:
    """Backpropagate through the softmax and both layers, ignoring the rounding of weights."""
    used, stage, roller = history.facts[step, 0], history.facts[step, 1], history.facts[step, 2]
    hidden, errors = history.hidden[step], history.errors
    for unit in range(HIDDEN_UNITS):
        errors[unit] = 0
    for seat in range(players):
        at = (roller + seat) % players
        difference = history.chances[step, at] - history.targets[step, at]
        error = np.float32(difference * history.score_scale[step] * WEIGHT_SCALE)
        gradient.progress_weights[stage] += error * WEIGHT_SCALE * history.progress[step, seat]
        output_weights, into = (
            weights.output_weights[stage, seat],
            gradient.output_weights[stage, seat],
        )
        for unit in range(HIDDEN_UNITS):
            into[unit] += error * np.float32(hidden[unit])
        for unit in range(HIDDEN_UNITS):
            errors[unit] += error * np.float32(output_weights[unit])
    for unit in range(HIDDEN_UNITS):
        errors[unit] *= np.float32(hidden[unit] > 0)
    for feature in range(used):
        row = gradient.rows[history.values[step, feature]]
        for unit in range(HIDDEN_UNITS):
            row[unit] += errors[unit]


@compiled
def sum_input_rows(
    first: NDArray[np.int16], wires: NDArray[np.int64], rows: NDArray[np.int16]
) -> None:
    """Sum the inputs' weights for each value. Each wire pairs a value with one of its inputs."""
    for wire in range(len(wires)):
        into, source = rows[wires[wire, 0]], first[wires[wire, 1]]
        for unit in range(HIDDEN_UNITS):
            into[unit] += source[unit]


@compiled
def gather_input_gradient(rows: _Floats, wires: NDArray[np.int64], first: _Floats) -> None:
    """Backpropagate through `sum_input_rows`."""
    for wire in range(len(wires)):
        into, source = first[wires[wire, 1]], rows[wires[wire, 0]]
        for unit in range(HIDDEN_UNITS):
            into[unit] += source[unit]


@compiled
def adam_step(
    exact: _Floats,
    gradient: _Floats,
    mean_gradient: _Floats,
    mean_square: _Floats,
    rate: np.float32,
) -> None:
    """Take one step of Adam, with a slight weight decay, and clear the gradient."""
    fast, slow, tiny, decay = np.float32(0.1), np.float32(0.002), np.float32(1e-3), np.float32(0.01)
    for index in range(len(exact)):
        # Without this offset, the averages of an unused weight would decay into slow subnormals.
        slope = gradient[index] + tiny * tiny * tiny
        mean_gradient[index] += fast * (slope - mean_gradient[index])
        mean_square[index] += slow * (slope * slope - mean_square[index])
        step = mean_gradient[index] / (np.sqrt(mean_square[index]) + tiny)
        exact[index] -= rate * (step + decay * exact[index])
        gradient[index] = 0
