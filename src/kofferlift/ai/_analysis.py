"""Analysis for players: who is ahead, what to play, and what was luck or a mistake."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, groupby
from typing import Protocol, SupportsFloat, SupportsIndex, final, runtime_checkable

import attrs

from kofferlift import KofferliftError, Move, Phase, Plan, Player, State, apply
from kofferlift._core.box import PlayerLike
from kofferlift._core.moves import AnyMove, as_move
from kofferlift._core.state import require_state
from kofferlift._support.checks import as_between, as_count, as_member, wrong_type
from kofferlift._support.errors import fault
from kofferlift._support.value import Value, public
from kofferlift.ai._evaluation import Lookahead, luck_of, ranked
from kofferlift.ai._numbers import as_chances, as_fraction
from kofferlift.formats import Record

# Each roll multiplies time and memory by about twenty, so a deeper search would never return.
_MAX_ROLLS = 4


def _as_rolls(value: SupportsIndex) -> int:
    return as_between(0, _MAX_ROLLS, value, "rolls")


# Each field has a converter of its own. Its errors can then name the field, and type checkers can
# read from its signature what the constructor accepts.


def _as_chances(value: Iterable[SupportsFloat]) -> tuple[float, ...]:
    return as_chances(value)


def _as_ply(value: SupportsIndex) -> int:
    return as_count(value, "ply", least=0)


def _as_seat(value: PlayerLike) -> Player:
    return as_member(Player, value, "seat")


def _as_move(value: AnyMove) -> Move:
    return as_move(value)


def _as_luck(value: SupportsFloat) -> float:
    return as_fraction(value, "luck", least=-1)


def _as_loss(value: SupportsFloat) -> float:
    return as_fraction(value, "loss")


def _as_best(value: AnyMove | None) -> Move | None:
    return None if value is None else as_move(value, "best")


@final
@public("kofferlift.ai")
@attrs.frozen(repr=False)
class RatedPlan(Plan):
    """A `Plan` together with each seat's chance to win after it.

    Attributes:
        moves: The moves, in order.
        end: The state after the last move.
        chances: Each seat's chance to win from `end`. This equals `win_chances(end)` with the same
            `rolls`, unless `end` waits for a restock. In that case the two can differ a little.
    """

    chances: tuple[float, ...] = attrs.field(converter=_as_chances)

    def __attrs_post_init__(self) -> None:
        if len(self.chances) != (players := self.end.rules.players):
            reason = f"needs one chance for each of {players} seats, not {len(self.chances)}"
            raise fault(KofferliftError, "chances", reason)

    def __repr__(self) -> str:
        return f"<RatedPlan {self}: {' '.join(f'{chance:.1%}' for chance in self.chances)}>"


@final
@public("kofferlift.ai")
@attrs.frozen(repr=False)
class Verdict(Value):
    """The rating of one move of a game, as `review` returns it.

    `luck` and `loss` are changes in the chance to win, so 0.05 means five percentage points.

    Attributes:
        ply: The number of moves before this one.
        seat: The player who rolled or decided.
        move: The move that was played.
        chances: Each seat's chance to win after the move, as `win_chances` gives it.
        luck: How much better this roll was for `seat` than the average of the six faces. It is
            negative for a bad roll, and 0 for a decision.
        loss: How much `seat` gave up by not playing `best`. It is never negative, and is 0 for
            a roll.
        best: The move that the analysis recommends, or `None` for a roll.
    """

    ply: int = attrs.field(converter=_as_ply)
    seat: Player = attrs.field(converter=_as_seat)
    move: Move = attrs.field(converter=_as_move)
    chances: tuple[float, ...] = attrs.field(converter=_as_chances)
    luck: float = attrs.field(converter=_as_luck)
    loss: float = attrs.field(converter=_as_loss)
    best: Move | None = attrs.field(converter=_as_best)

    def __repr__(self) -> str:
        rating = f"loss={self.loss:.1%} best={self.best}" if self.best else f"luck={self.luck:+.1%}"
        return f"<Verdict ply={self.ply} {self.seat}: {self.move} {rating}>"


def win_chances(state: State, *, rolls: SupportsIndex = 0) -> tuple[float, ...]:
    """Estimate each seat's chance to win, assuming that everyone plays well.

    The chances add up to 1. If the state waits for a decision, they assume that the mover picks
    the best plan. The numbers are the same on every platform. Later releases may improve them.

    Args:
        state: Any state. If the game is over, the winner's chance is exactly 1.
        rolls: How many rolls of the die to look ahead, from 0 to 4. Each further roll takes about
            twenty times as long. `analyse` lists the time for each depth.

    Examples:
        >>> blue, red = win_chances(position(Rules(players=2), tips={"red": 3}))
        >>> red > 0.9
        True
    """
    require_state(state)
    return Lookahead().chances(state, _as_rolls(rolls))


def analyse(state: State, *, rolls: SupportsIndex = 1) -> tuple[RatedPlan, ...]:
    """Rate each of `plans(state)`, and return the plans with the mover's best first.

    A plan that wins the game comes first. Plans with equal chances keep their order. The result is
    empty in the phases `roll` and `over`, where nobody has a decision to make.

    Use this function for hints, and use `SearchBot` for an opponent. With many bonus floors, a
    program that always plays the first plan can stall the game. It may leave the lift empty turn
    after turn, because loading later always looks better than loading now.

    A deep search is slow. These are rough times for one call on one core:

    | `rolls` | two players | four players |
    |--:|--:|--:|
    | 0 | 0.2 ms | 0.2 ms |
    | 1 | 2 ms | 3 ms |
    | 2 | 20 ms | 80 ms |
    | 3 | 0.2 s | 1 s, but over a minute in some positions |
    | 4 | a few seconds | tens of seconds, and far longer in some positions |

    The slowest positions are those in which a restock is near. Memory grows with the time.

    Args:
        state: Any state.
        rolls: How many rolls of the die to look ahead from the end of each plan, from 0 to 4.

    Examples:
        >>> state = position(Rules(players=2), lift=2, cargo="BB", pips=3)
        >>> best, *others = analyse(state)
        >>> best.chances[Player.BLUE] > others[-1].chances[Player.BLUE]
        True
    """
    require_state(state)
    rated = ranked(state, _as_rolls(rolls), Lookahead())
    return tuple([RatedPlan(plan.moves, plan.end, chances) for plan, chances in rated])


@runtime_checkable
class MatchOrGame(Protocol):
    """A `Match` or a `Game`. This package may not import them, so it knows them by a method."""

    def to_record(self) -> Record: ...


def review(record: Record | MatchOrGame, *, rolls: SupportsIndex = 1) -> tuple[Verdict, ...]:
    """Rate every move of a game, and return a `Verdict` for each.

    A verdict's `luck` is how much a roll changed the roller's chance to win. Its `loss` is how much
    of that chance a decision gave away, compared with the best move. All chances are estimates, so
    these numbers need not add up to the change in a player's chance over the game. The game need
    not be finished.

    In a restock, a player puts several suitcases back, one move at a time. These moves are rated
    together by the position that they reach, so their order makes no difference.

    Args:
        record: The game, as a `Record`, a `Match` or a `Game`.
        rolls: How many rolls of the die to look ahead, as in `analyse`. When `review` measures
            luck, the roll being measured counts as the first of them.

    Examples:
        >>> from kofferlift.formats import Record
        >>> record = Record(new_game(), [Roll(3), Ride(3), Load(Player.BLUE), Pass()])
        >>> mistake = max(review(record), key=lambda verdict: verdict.loss)
        >>> print(mistake.ply, mistake.move, "instead of", mistake.best)
        3 pass instead of again
    """
    game = record.to_record() if isinstance(record, MatchOrGame) else record
    if not isinstance(game, Record):
        raise wrong_type(record, "record", "a Record, a Match or a Game")
    depth, ahead = _as_rolls(rolls), Lookahead()
    verdicts: list[Verdict] = []
    for state, moves in _rolls_and_decisions(game):
        seat, luck = state.to_move, 0.0
        ratings: Sequence[tuple[float, Move | None]]  # The `loss` and `best` of each move.
        if state.is_chance:
            luck, ratings = luck_of(state, moves[0], max(depth - 1, 0), ahead)[seat], [(0.0, None)]
            ahead = Lookahead()  # Free the positions that only the other faces lead to.
        elif state.phase is Phase.RESTOCK:
            ratings = _rate_restock(state, moves, depth, ahead)
        else:
            ratings = [_rate_move(state, moves[0], depth, ahead)]
        after = state
        for move, (loss, best) in zip(moves, ratings, strict=True):
            after = apply(after, move)
            chances = ahead.chances(after, depth)
            verdicts.append(Verdict(len(verdicts), seat, move, chances, luck, loss, best))
    return tuple(verdicts)


def _rolls_and_decisions(record: Record) -> Iterator[tuple[State, list[Move]]]:
    """Split a game into groups of moves that are rated together, each with the state before it.

    One seat's moves in a restock form a group. Every other move is a group of its own.
    """
    states = accumulate(record.moves, apply, initial=record.start)
    steps = zip(states, record.moves, strict=False)
    for (phase, _), run in groupby(steps, key=lambda step: (step[0].phase, step[0].to_move)):
        run_steps = list(run)
        if phase is Phase.RESTOCK:
            yield run_steps[0][0], [move for _, move in run_steps]
        else:
            yield from ((state, [move]) for state, move in run_steps)


def _rate_move(state: State, move: Move, rolls: int, ahead: Lookahead) -> tuple[float, Move]:
    """Return how much the mover lost by this move, and the best move."""
    rated = [(plan.moves[0], each[state.to_move]) for plan, each in ranked(state, rolls, ahead)]
    best, best_chance = rated[0]
    return best_chance - next(chance for first, chance in rated if first == move), best


def _rate_restock(
    start: State, moves: list[Move], rolls: int, ahead: Lookahead
) -> list[tuple[float, Move]]:
    """Return the loss and the best move for each of one seat's moves in a restock.

    Rating the moves one by one would blame a player who reaches the hinted position in another
    order. So this compares the two final positions, and shares any shortfall equally among the
    moves that no hint asked for.
    """
    seat = start.to_move
    unused_hints, hinted_end = _follow_hints(start, seat, rolls, ahead)
    *_, reached = accumulate(moves, apply, initial=start)
    _, played_end = _follow_hints(reached, seat, rolls, ahead)  # The record may end mid-restock.
    shortfall = ahead.at_end(hinted_end, rolls)[seat] - ahead.at_end(played_end, rolls)[seat]

    ratings = [(0.0, move) for move in moves]
    if shortfall > 0:
        unhinted = []
        for index, move in enumerate(moves):
            if move in unused_hints:
                unused_hints.remove(move)
            else:
                unhinted.append(index)
        for index, hint in zip(unhinted, unused_hints, strict=False):
            ratings[index] = shortfall / len(unhinted), hint
    return ratings


def _follow_hints(
    state: State, seat: Player, rolls: int, ahead: Lookahead
) -> tuple[list[Move], State]:
    """Finish a seat's restock with the best move each time. Return those moves and their end."""
    hints = []
    while state.phase is Phase.RESTOCK and state.to_move is seat:
        best_plan, _ = ranked(state, rolls, ahead)[0]
        hints.append(best_plan.moves[0])
        state = apply(state, hints[-1])
    return hints, state
