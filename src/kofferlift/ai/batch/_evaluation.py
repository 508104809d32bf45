"""The learned evaluation and a search for the best plan, compiled.

This restates `kofferlift.ai._evaluation` for `rolls=0`. Tests check that both give the same bits.
"""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kofferlift import RECEPTION, SUITCASES_PER_TIP, TOP_FLOOR, Face, Rules
from kofferlift.ai._evaluation import features, net
from kofferlift.ai._evaluation.features import CONTENTS, GAPS, SEATS, STAGES
from kofferlift.ai._evaluation.net import HIDDEN_UNITS, WEIGHT_SCALE, Net, shipped_net
from kofferlift.ai.batch._bits import count, lowest_member, rotate, set_size
from kofferlift.ai.batch._encoding import legal_actions, play_action
from kofferlift.ai.batch._game import GAME, NONE, OVER, RESTOCK, ROLL, Game, Games
from kofferlift.ai.batch._kernels import inline, kernel, run_in_chunks

_progress, _score_scale, _odds = inline(net.progress), inline(net.score_scale), inline(net.odds)

_PIPS = len(Face) - 1

# The hotel's features are the floors, the reach of each number of pips, the lift and the options.
# Each seat then has up to three more.
_HOTEL_FEATURES = TOP_FLOOR + _PIPS + 2
_MOST_FEATURES = _HOTEL_FEATURES + 3 * SEATS

# For each feature, the number of its first value, followed by the stride of each dimension of its
# shape. A value is numbered like an element of a flattened array.
_FLOOR, _LIFT, _REACH, _COLLECTED, _RACE, _RETURNING = (
    (feature.start, *(int(np.prod(feature.shape[n + 1 :])) for n in range(len(feature.shape))))
    for feature in features.FEATURES
)

# Tables that classify a pile. `_content_index` explains the folding.
_FOLDED = 0x3F3F
_CONTENT_INDEX = np.zeros(_FOLDED + 1, np.uint8)
for _index, _seats in enumerate(CONTENTS):
    _pile = sum(1 << 8 * seat for seat in _seats)
    _CONTENT_INDEX[(_pile | _pile >> 13) & _FOLDED] = _index
_CARGO_KIND = np.array([features.cargo_kind(seats) for seats in CONTENTS], np.uint8)
_STOP_KIND = np.array(
    [[features.stop_kind(s, bonus) for s in CONTENTS] for bonus in (False, True)], np.uint8
)


class Weights(NamedTuple):
    """A net's weights as arrays, which the kernels can read."""

    rows: NDArray[np.int16]  # for each value of each feature, the sum of its inputs' weights
    output_weights: NDArray[np.int16]  # by stage, seat and hidden unit
    progress_weights: NDArray[np.int16]  # by stage
    bonus_floor_factor: NDArray[np.float64]  # by the number of bonus floors


class Scratch(NamedTuple):
    """The buffers that `evaluate` computes in, because a kernel cannot allocate.

    The trainer reads them afterwards, to compute its gradient.
    """

    values: NDArray[np.uint16]  # the value of each feature
    hidden: NDArray[np.int16]
    progress: NDArray[np.int64]  # by seat, counted from the roller
    scores: NDArray[np.float64]  # by seat, counted from the roller


def new_scratch() -> Scratch:
    """Allocate the scratch buffers for one thread."""
    values, hidden = np.zeros(_MOST_FEATURES, np.uint16), np.zeros(HIDDEN_UNITS, np.int16)
    return Scratch(values, hidden, np.zeros(SEATS, np.int64), np.zeros(SEATS))


def weights_of(learned: Net) -> Weights:
    """Convert a net's weights to arrays."""
    by_input = np.array(learned.input_weights, np.int16).reshape(-1, HIDDEN_UNITS)
    inputs_by_value = features.wiring(learned.players, len(learned.flags)).inputs_by_value
    rows = np.array([by_input[each].sum(axis=0) for each in inputs_by_value], np.int16)
    output = np.array(learned.output_weights, np.int16).reshape(STAGES, -1, HIDDEN_UNITS)
    factors = [net.bonus_floor_factor(learned.players, floors) for floors in range(TOP_FLOOR + 1)]
    return Weights(rows, output, np.array(learned.progress_weights, np.int16), np.array(factors))


@inline
def roller_of(game: Game) -> int:
    """Return the seat that is likely to roll next, in the phase `roll` or `restock`."""
    seat = game.turn + (game.phase == RESTOCK and game.next_roll == NONE)
    return seat * (seat < game.players)


@inline
def evaluate(
    game: Game, weights: Weights, options: int, scratch: Scratch, chances: NDArray[np.float64]
) -> tuple[int, int, float]:
    """Write each seat's chance to win. The game must be in the phase `roll` or `restock`.

    Returns:
        What the trainer needs besides `scratch`: the number of features in `scratch.values`, the
        stage of the game, and the factor that turned scores into log-odds.
    """
    roller, players = roller_of(game), game.players
    cargo = rotate(game.cargo, 8 * roller, 8 * players)
    _write_hotel_features(game, roller, cargo, options, scratch.values)
    used, stage, score_scale = _write_seat_features(game, roller, cargo, scratch)
    score_scale *= weights.bonus_floor_factor[set_size(game.bonus_floors)]
    _sum_rows(weights.rows, scratch.values, used, scratch.hidden)

    scores, highest, total = scratch.scores, -np.inf, 0.0
    for seat in range(players):
        direct = WEIGHT_SCALE * weights.progress_weights[stage] * scratch.progress[seat]
        scores[seat] = direct + _dot(scratch.hidden, weights.output_weights[stage, seat])
        highest = max(highest, scores[seat])
    for seat in range(players):
        scores[seat] = _odds((highest - scores[seat]) * score_scale)
        total += scores[seat]
    for seat in range(players):
        at = roller + seat
        chances[at - players * (at >= players)] = scores[seat] / total
    return used, stage, score_scale


@inline
def _content_index(pile: int) -> int:
    """Return a pile's index in `CONTENTS`.

    Its four counts need three bits each. Folding the upper two onto the lower two gives a key of 14
    bits, which is small enough for a table.
    """
    return int(_CONTENT_INDEX[(pile | pile >> 13) & _FOLDED])


@inline
def _write_hotel_features(
    game: Game, roller: int, cargo: int, options: int, values: NDArray[np.uint16]
) -> None:
    """Write the values of the first `_HOTEL_FEATURES` features."""
    # `stops` has four bits for each level's kind of stop. Above the top they are 0, or `NOWHERE`.
    stops = features.AT_RECEPTION
    for index in range(TOP_FLOOR):
        content = _content_index(rotate(game.floors[index + 1], 8 * roller, 8 * game.players))
        bonus = (game.bonus_floors >> index + 1) & 1
        values[index] = _FLOOR[0] + _FLOOR[1] * index + _FLOOR[2] * bonus + content
        stops |= int(_STOP_KIND[bonus, content]) << 4 * (index + 1)
    lift, content = game.lift, _content_index(cargo)
    reach = _REACH[0] + _REACH[1] * _CARGO_KIND[content]
    for index in range(_PIPS):
        down = (stops >> 4 * max(lift - index - 1, RECEPTION)) & 15 * (lift != RECEPTION)
        up = (stops >> 4 * (lift + index + 1)) & 15
        values[TOP_FLOOR + index] = reach + _REACH[2] * down + up
    values[_HOTEL_FEATURES - 2] = _LIFT[0] + _LIFT[1] * lift + content
    values[_HOTEL_FEATURES - 1] = options


@inline
def _write_seat_features(
    game: Game, roller: int, cargo: int, scratch: Scratch
) -> tuple[int, int, float]:
    """Write each seat's features and progress. Return the same three things as `evaluate`."""
    by, width = 8 * roller, 8 * game.players
    tips, delivered = rotate(game.tips, by, width), rotate(game.delivered, by, width)
    most_tips = furthest = 0
    for seat in range(SEATS):
        most_tips = max(most_tips, count(tips, seat))
        furthest = max(furthest, SUITCASES_PER_TIP * count(tips, seat) + count(delivered, seat))
    stage, used = min(game.tips_to_win - most_tips, STAGES) - 1, _HOTEL_FEATURES
    for seat in range(game.players):
        earned, aboard = count(tips, seat), count(cargo, seat)
        own_delivered = count(delivered, seat)
        needs_one_tip, gap = earned == game.tips_to_win - 1, min(most_tips - earned, GAPS - 1)
        collected = _COLLECTED[0] + _COLLECTED[1] * seat + _COLLECTED[2] * own_delivered
        collected += _COLLECTED[3] * aboard + needs_one_tip
        race = _RACE[0] + _RACE[1] * seat + _RACE[2] * stage + _RACE[3] * gap + own_delivered
        scratch.values[used], scratch.values[used + 1] = collected, race
        scratch.progress[seat] = _progress(earned - most_tips, own_delivered, aboard)
        used += 2
    if game.returning:
        returning = rotate(game.returning, by, width)
        for seat in range(game.players):
            scratch.values[used] = _RETURNING[0] + _RETURNING[1] * seat + count(returning, seat)
            used += count(returning, seat) > 0
    return used, stage, _score_scale(SUITCASES_PER_TIP * game.tips_to_win - furthest)


@inline
def _sum_rows(
    rows: NDArray[np.int16], values: NDArray[np.uint16], used: int, hidden: NDArray[np.int16]
) -> None:
    """Compute the hidden layer. Adding four rows in each pass saves most loads and stores."""
    for unit in range(HIDDEN_UNITS):
        hidden[unit] = 0
    for n in range(0, used - 3, 4):
        a, b, c, d = values[n], values[n + 1], values[n + 2], values[n + 3]
        for unit in range(HIDDEN_UNITS):
            hidden[unit] += rows[a, unit] + rows[b, unit] + rows[c, unit] + rows[d, unit]
    for n in range(used & ~3, used):
        a = values[n]
        for unit in range(HIDDEN_UNITS):
            hidden[unit] += rows[a, unit]
    for unit in range(HIDDEN_UNITS):
        hidden[unit] = max(hidden[unit], 0)


@inline
def _dot(hidden: NDArray[np.int16], weights: NDArray[np.int16]) -> np.int32:
    # A vector holds twice as many sums of 32 bits as of 64. The trainer checks that they fit.
    total = np.int32(0)
    for unit in range(HIDDEN_UNITS):
        total = np.int32(total + hidden[unit] * weights[unit])
    return total


# The longest line of moves is a ride, a load, an express offer, a bonus roll and another offer.
_MAX_DEPTH = 8


class SearchStack(NamedTuple):
    """The line of moves that `search` is on, with an entry for each depth from the root on."""

    games: Games
    untried: NDArray[np.int64]  # sets of actions
    trying: NDArray[np.int64]  # the action that is being searched
    chances: NDArray[np.float64]  # after the best action so far, by seat
    ends: Games  # where that action leads


def new_search_stack() -> SearchStack:
    """Allocate the search stack for one thread."""
    games, actions = np.zeros((2, _MAX_DEPTH), GAME), np.zeros((2, _MAX_DEPTH), np.int64)
    return SearchStack(games[0], actions[0], actions[1], np.zeros((_MAX_DEPTH, SEATS)), games[1])


@inline
def is_leaf(game: Game) -> bool:
    """Return whether the search stops here, because the net or the result gives the chances."""
    return game.phase == ROLL or game.phase == RESTOCK or game.phase == OVER


@inline
def rate_leaf(
    game: Game, weights: Weights, options: int, scratch: Scratch, chances: NDArray[np.float64]
) -> None:
    """Write each seat's chance to win, for a game in which `is_leaf` holds."""
    if game.phase == OVER:
        for seat in range(SEATS):
            chances[seat] = seat == game.winner
    else:
        evaluate(game, weights, options, scratch, chances)


@inline
def search(stack: SearchStack, weights: Weights, options: int, scratch: Scratch) -> int:
    """Return the best action in `stack.games[0]`, assuming that each mover plays their best.

    The best plan's chances are left in `stack.chances[0]`, and its end in `stack.ends[0]`. The
    depth-first search is a loop, because Numba cannot cache a function that calls itself.
    """
    games, untried, trying, chances, ends = stack
    depth, best = -1, 0
    while True:
        child = depth + 1
        if depth < 0 or not is_leaf(games[child]):  # Go down into the child.
            depth, untried[child] = child, legal_actions(games[child])
            chances[depth, games[depth].to_move] = -1
        else:  # Rate the child, and carry the result up to a depth that has untried actions.
            rate_leaf(games[child], weights, options, scratch, chances[child])
            ends[child] = games[child]
            while True:
                mover = games[depth].to_move
                if chances[depth + 1, mover] > chances[depth, mover]:
                    for seat in range(SEATS):
                        chances[depth, seat] = chances[depth + 1, seat]
                    ends[depth] = ends[depth + 1]
                    best = best if depth else trying[0]
                if untried[depth]:
                    break
                if depth == 0:
                    return best
                depth -= 1
        trying[depth] = lowest_member(untried[depth])
        untried[depth] &= untried[depth] - 1
        games[depth + 1] = games[depth]
        play_action(games[depth + 1], trying[depth])


def best_actions(games: Games, rules: Rules, threads: int) -> NDArray[np.int64]:
    """Return the best action in each game. Every game must be waiting for a decision."""
    return _search_all(games, rules, threads, np.empty((len(games), 0)))


def win_chances(games: Games, rules: Rules, threads: int) -> NDArray[np.float64]:
    """Return each seat's chance in each game. Every game must be waiting for a decision."""
    chances = np.empty((len(games), rules.players))
    _search_all(games, rules, threads, chances)
    return chances


@cache
def _shipped_weights(players: int) -> Weights:
    return weights_of(shipped_net(players))


def _search_all(
    games: Games, rules: Rules, threads: int, chances: NDArray[np.float64]
) -> NDArray[np.int64]:
    """Return the best actions, and fill in `chances` unless that array has no columns.

    One kernel does both jobs, so that a program that needs both compiles the search only once.
    """
    weights = _shipped_weights(rules.players)
    options = shipped_net(rules.players).options_value(rules)
    actions = np.empty(len(games), np.int64)

    def work(first: int, stop: int) -> None:
        rows, buffers = slice(first, stop), (new_search_stack(), new_scratch())
        _search_games(games[rows], weights, options, *buffers, actions[rows], chances[rows])

    list(run_in_chunks(work, len(games), games_per_thread=1024, threads=threads))
    return actions


@kernel
def _search_games(
    games: Games,
    weights: Weights,
    options: int,
    stack: SearchStack,
    scratch: Scratch,
    actions: NDArray[np.int64],
    chances: NDArray[np.float64],
) -> None:
    columns = chances.shape[1]
    for index in range(len(games)):
        legal = legal_actions(games[index])
        if columns == 0 and set_size(legal) == 1:  # A forced move needs no search.
            actions[index] = lowest_member(legal)
        else:
            stack.games[0] = games[index]
            actions[index] = search(stack, weights, options, scratch)
            for seat in range(columns):
                chances[index, seat] = stack.chances[0, seat]
