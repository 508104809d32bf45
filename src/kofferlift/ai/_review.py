"""What was luck in a game, and what was a mistake."""

from collections.abc import Iterable
from typing import SupportsFloat, SupportsIndex, final

import attrs

from kofferlift import Move, Player, State, apply, legal_moves
from kofferlift._core.box import PlayerLike
from kofferlift._core.moves import AnyMove, as_move
from kofferlift._support.checks import as_count, as_member, wrong_type
from kofferlift._support.value import Value, public
from kofferlift.ai._analysis import as_rolls, ranked
from kofferlift.ai._evaluation import Chances
from kofferlift.ai._lookahead import Lookahead, mean
from kofferlift.ai._numbers import as_chances, as_fraction
from kofferlift.formats import Record


# One named converter a field: errors name the field, and type checkers read what it takes.
def _ply(value: SupportsIndex) -> int:
    return as_count(value, "ply", least=0)


def _seat(value: PlayerLike) -> Player:
    return as_member(Player, value, "seat")


def _move(value: AnyMove) -> Move:
    return as_move(value)


def _chances(value: Iterable[SupportsFloat]) -> tuple[float, ...]:
    return as_chances(value)


def _luck(value: SupportsFloat) -> float:
    return as_fraction(value, "luck", least=-1)


def _loss(value: SupportsFloat) -> float:
    return as_fraction(value, "loss")


def _best(value: AnyMove | None) -> Move | None:
    return None if value is None else as_move(value, "best")


@final
@public("kofferlift.ai")
@attrs.frozen(repr=False)
class Verdict(Value):
    """What one move of a game was worth. Luck and loss are shares of a win: 0.05 is five points.

    Attributes:
        ply: How many moves came before it.
        seat: Who rolled or decided.
        move: The move.
        chances: For each seat, its chance to win after the move, as `win_chances` has it.
        luck: What the face gave the roller, against the mean of the six. 0 for a decision.
        loss: What the mover gave up against `best`, never negative. 0 for a roll.
        best: The move that we would play. `None` for a roll.
    """

    ply: int = attrs.field(converter=_ply)
    seat: Player = attrs.field(converter=_seat)
    move: Move = attrs.field(converter=_move)
    chances: tuple[float, ...] = attrs.field(converter=_chances)
    luck: float = attrs.field(converter=_luck)
    loss: float = attrs.field(converter=_loss)
    best: Move | None = attrs.field(converter=_best)

    def __repr__(self) -> str:
        worth = f"loss={self.loss:.1%} best={self.best}" if self.best else f"luck={self.luck:+.1%}"
        return f"<Verdict ply={self.ply} {self.seat}: {self.move} {worth}>"


def review(record: Record, *, rolls: SupportsIndex = 1) -> tuple[Verdict, ...]:
    """A `Verdict` for each move of a game, finished or not.

    Luck and losses need not add up to the change in the chances, which are estimates.

    Args:
        record: The game.
        rolls: How many rolls to look ahead, as in `win_chances`. For a roll's luck, that roll
            counts as the first.

    Examples:
        >>> from kofferlift.formats import Record
        >>> record = Record(new_game(), [Roll(3), Ride(3), Load(Player.BLUE), Pass()])
        >>> mistake = max(review(record), key=lambda verdict: verdict.loss)
        >>> print(mistake.ply, mistake.move, "instead of", mistake.best)
        3 pass instead of again
    """
    if not isinstance(record, Record):
        advice = "get one from read_record, play_game or to_record()"
        raise wrong_type(record, "record", "a Record", advice)
    depth, state, verdicts = as_rolls(rolls), record.start, list[Verdict]()
    ahead = Lookahead()
    for ply, move in enumerate(record.moves):
        seat, after = state.to_move, apply(state, move)
        if state.is_chance:
            luck, loss, best = luck_of(state, move, max(depth - 1, 0), ahead)[seat], 0.0, None
            ahead = Lookahead()  # What the other faces led to is of no more use.
        else:
            rated = [
                (plan.moves[0], chances[seat]) for plan, chances in ranked(state, depth, ahead)
            ]
            (best, most), kept = rated[0], next(chance for first, chance in rated if first == move)
            luck, loss = 0.0, most - kept
        verdicts.append(Verdict(ply, seat, move, ahead.chances(after, depth), luck, loss, best))
        state = after
    return tuple(verdicts)


def luck_of(state: State, roll: Move, rolls: int, ahead: Lookahead) -> Chances:
    """What a roll gave each seat against the mean of the six faces. Over those it sums to 0."""
    faces = ahead.after_each_move(state, rolls)
    rolled = faces[legal_moves(state).index(roll)]
    return tuple([got - usual for got, usual in zip(rolled, mean(faces), strict=True)])
