"""Hypothesis strategies for testing code that is built on kofferlift.

This module needs Hypothesis, which `pip install "kofferlift[testing]"` installs. The strategies are
registered by type, so `st.from_type` and `st.builds` can make a `Rules`, a `State` or a move.

Examples:
    >>> from hypothesis import given
    >>> @given(valid_states())
    ... def test_someone_can_always_move(state):
    ...     assert state.is_over or legal_moves(state)
    >>> test_someone_can_always_move()
"""

from collections.abc import Iterable
from random import Random
from typing import Any, get_args

import attrs

from kofferlift import (
    FLOOR_SPACES,
    LIFT_SPACES,
    RECEPTION,
    SUITCASES_EACH,
    SUITCASES_PER_TIP,
    KofferliftError,
    Move,
    NextRoll,
    Phase,
    Player,
    Rules,
    State,
    apply,
    legal_moves,
    new_game,
)
from kofferlift._core.box import ALIKE, FLOORS, LEVELS, PIPS, THREE_OF, Suitcases
from kofferlift._core.moves import ALL_MOVES
from kofferlift._core.validity import stop_value
from kofferlift._support.checks import as_int, as_items, as_member, wrong_type
from kofferlift._support.errors import fault
from kofferlift._support.extras import needs_extra

with needs_extra("testing", "kofferlift.testing"):
    from hypothesis import strategies as st

__all__ = ["moves", "reachable_states", "rules", "valid_states"]


def rules(**options: Any) -> st.SearchStrategy[Rules]:
    """Return a strategy that generates `Rules` with any combination of options.

    Args:
        **options: Fields of `Rules`. Pass a value to fix that option, as in `rules(players=2)`.
            Pass a strategy to choose the option from that strategy.
    """
    strategies = {field.name: _option(field) for field in attrs.fields(Rules)}
    for name, value in options.items():
        strategies[name] = value if isinstance(value, st.SearchStrategy) else st.just(value)
    return st.builds(Rules, **strategies)


def moves() -> st.SearchStrategy[Move]:
    """Return a strategy that generates any of the game's 50 moves.

    Each move is legal in some state, but most are illegal in any one state. That makes this
    strategy useful for testing how you handle refused moves.
    """
    return st.sampled_from(ALL_MOVES)


def reachable_states(
    rules: Rules | st.SearchStrategy[Rules] | None = None,
    *,
    max_moves: int = 1000,
    start: State | st.SearchStrategy[State] | None = None,
) -> st.SearchStrategy[State]:
    """Return a strategy that generates states from randomly played games.

    When a test fails, Hypothesis looks for a failing state that is closer to the game's start.

    Args:
        rules: The rules, or a strategy for them. The default is any rules.
        max_moves: The most moves that are played from the start, counting rolls of the die.
        start: The state in which the game begins, or a strategy for it. A state has its own rules,
            so you cannot also pass `rules`. The default is a new game that any seat may begin.
    """
    if as_int(max_moves, "max_moves") < 0:
        raise fault(KofferliftError, "max_moves", f"must be 0 or more, not {max_moves}")
    if start is None:
        return _reachable_states(_as_strategy(rules).flatmap(_new_games), max_moves)
    if rules is not None:
        raise fault(KofferliftError, "rules", "cannot be given with start, which has its own rules")
    if not isinstance(start, State | st.SearchStrategy):
        raise wrong_type(start, "start", "a State, or a strategy for one")
    return _reachable_states(st.just(start) if isinstance(start, State) else start, max_moves)


def valid_states(
    rules: Rules | st.SearchStrategy[Rules] | None = None,
    *,
    phases: Iterable[Phase | str] = tuple(Phase),
) -> st.SearchStrategy[State]:
    """Return a strategy that generates any valid state, even one that no game would reach.

    The states are built directly, without playing. So positions that are rare in play come up
    often, such as finished games and full floors.

    Args:
        rules: The rules, or a strategy for them. The default is any rules.
        phases: The phases that a state may be in. The default is all phases. The phase `express`
            never occurs under the option `auto_express`.
    """
    wanted = {as_member(Phase, phase, "phases") for phase in as_items(phases, "phases")}
    if not wanted:
        raise fault(KofferliftError, "phases", "needs at least one phase")

    def possible(rules: Rules) -> list[Phase]:
        barred = Phase.EXPRESS if rules.auto_express else None
        return [phase for phase in Phase if phase in wanted and phase is not barred]

    return (
        _as_strategy(rules)
        .filter(possible)
        .flatmap(lambda rules: _valid_states(rules, st.sampled_from(possible(rules))))
    )


def _option(field: "attrs.Attribute[Any]") -> st.SearchStrategy[Any]:
    """Generate any value of an option, and often a value near its default."""
    if field.type is bool:
        return st.booleans()
    allowed = field.metadata["range"]
    if field.type is not int:
        return st.just(field.default) | st.sets(st.sampled_from(allowed))
    return st.integers(allowed[0], field.default) | st.integers(allowed[0], allowed[-1])


def _as_strategy(value: Rules | st.SearchStrategy[Rules] | None) -> st.SearchStrategy[Rules]:
    if value is None:
        return rules()
    if isinstance(value, Rules):
        return st.just(value)
    if not isinstance(value, st.SearchStrategy):
        raise wrong_type(value, "rules", "a Rules, or a strategy for them")
    return value


def _moves_of(kind: type) -> st.SearchStrategy[Move]:
    return st.sampled_from([move for move in ALL_MOVES if type(move) is kind])


def _new_games(rules: Rules) -> st.SearchStrategy[State]:
    return st.sampled_from(rules.seats).map(lambda first: new_game(rules, first=first))


@st.composite
def _reachable_states(draw: st.DrawFn, starts: st.SearchStrategy[State], max_moves: int) -> State:
    # The moves come from one seed, because drawing each would overrun Hypothesis's buffer.
    states, rng = [draw(starts)], Random(draw(st.integers(min_value=0)))
    while len(states) <= max_moves and not states[-1].is_over:
        states.append(apply(states[-1], rng.choice(legal_moves(states[-1]))))
    return states[draw(st.integers(0, len(states) - 1))]


@st.composite
def _valid_states(draw: st.DrawFn, rules: Rules, phases: st.SearchStrategy[Phase]) -> State:
    phase, turn = draw(phases), draw(st.sampled_from(rules.seats))
    lift = draw(_lifts(phase))
    cargo = draw(_cargoes(rules, phase, turn, lift))
    tips, delivered, returning = zip(*draw(_scores(rules, phase)), strict=True)
    in_hotel = [
        seat
        for seat in rules.seats
        for _ in range(SUITCASES_EACH - cargo.count(seat) - delivered[seat] - returning[seat])
    ]
    return State(
        rules=rules,
        floors=draw(_floors(in_hotel, occupied=lift if phase is Phase.LOAD else None)),
        lift=lift,
        cargo=cargo,
        delivered=delivered,
        returning=returning,
        tips=tips,
        turn=turn,
        phase=phase,
        pips=draw(st.sampled_from(PIPS)) if phase is Phase.RIDE else None,
        next_roll=draw(_next_rolls(rules, phase, lift)),
    )


def _lifts(phase: Phase) -> st.SearchStrategy[int]:
    if phase in (Phase.RESTOCK, Phase.OVER):
        return st.just(RECEPTION)
    return st.sampled_from(FLOORS if phase in (Phase.LOAD, Phase.EXPRESS) else LEVELS)


def _cargoes(rules: Rules, phase: Phase, turn: Player, lift: int) -> st.SearchStrategy[Suitcases]:
    if phase is Phase.EXPRESS:
        return st.just(THREE_OF[turn])
    if lift == RECEPTION or (phase is Phase.BONUS and lift not in rules.bonus_floors):
        return st.just(())
    owners = st.sampled_from(rules.seats)
    cargoes: st.SearchStrategy[Suitcases] = st.integers(0, LIFT_SPACES).flatmap(
        lambda size: st.tuples(*[owners] * size)
    )
    if phase is Phase.LOAD or rules.auto_express:
        return cargoes.filter(lambda cargo: cargo not in ALIKE)
    return cargoes | owners.map(THREE_OF.__getitem__)


@st.composite
def _scores(draw: st.DrawFn, rules: Rules, phase: Phase) -> list[tuple[int, int, int]]:
    """Draw each seat's numbers of tips, of delivered suitcases and of returning suitcases."""
    # A finished game needs a winner, and a restock needs a seat with returning suitcases.
    chosen = draw(st.sampled_from(rules.seats))
    scores = []
    for seat in rules.seats:
        if phase is Phase.OVER and seat is chosen:
            tips = rules.tips_to_win
            delivered = draw(st.integers(SUITCASES_PER_TIP, SUITCASES_EACH))
        else:
            tips = draw(_up_to(rules.tips_to_win - 1))
            delivered = draw(_up_to(SUITCASES_PER_TIP - 1))
            if phase is Phase.OVER:
                delivered = draw(st.just(delivered) | st.integers(0, SUITCASES_EACH))
        returning = 0
        if phase is Phase.RESTOCK and seat is chosen:
            returning = draw(st.integers(1, SUITCASES_EACH - delivered))
        elif phase in (Phase.RESTOCK, Phase.OVER):
            returning = draw(st.just(0) | st.integers(0, SUITCASES_EACH - delivered))
        scores.append((tips, delivered, returning))
    return scores


def _up_to(most: int) -> st.SearchStrategy[int]:
    """Generate 0 to `most`. Favour `most`, because it is one step from a tip or from a win."""
    return st.integers(0, most) | st.just(most)


@st.composite
def _floors(draw: st.DrawFn, suitcases: list[Player], occupied: int | None) -> list[list[Player]]:
    """Scatter the suitcases, or fill floor after floor. The floor `occupied` gets at least one."""
    spaces = [level for level in draw(st.permutations(FLOORS)) for _ in range(FLOOR_SPACES)]
    if draw(st.booleans()):
        spaces = draw(st.permutations(spaces))
    if draw(st.booleans()):
        suitcases = draw(st.permutations(suitcases))
    if occupied is not None:
        spaces.remove(occupied)
        spaces.insert(draw(st.integers(0, len(suitcases) - 1)), occupied)
    floors: list[list[Player]] = [[] for _ in LEVELS]
    for owner, level in zip(suitcases, spaces, strict=False):
        floors[level].append(owner)
    return floors


def _next_rolls(rules: Rules, phase: Phase, lift: int) -> st.SearchStrategy[NextRoll]:
    after_stop = stop_value(rules, lift)
    choices = {
        Phase.LOAD: [after_stop],
        Phase.EXPRESS: [after_stop, NextRoll.DUE],
        Phase.RESTOCK: list(NextRoll),
    }
    return st.sampled_from(choices.get(phase, [NextRoll.NONE]))


# Hypothesis imports this module when it loads. Registering functions keeps that import quick,
# because no strategy is built until a test asks for it.
st.register_type_strategy(Rules, lambda _: rules())
st.register_type_strategy(State, lambda _: valid_states())
for _kind in get_args(Move):
    st.register_type_strategy(_kind, _moves_of)
