"""Cases that no single clause describes: combinations of rules, and boundary values."""

from collections.abc import Callable, Iterable
from typing import TypeAlias

from docs.spec import model as m
from docs.spec.logic import Int, Truth, all_of, any_of, at, implies, ite, no
from tools.spec.cases import Case, breaks_only

_Holds: TypeAlias = Callable[..., Truth]


def _count(conditions: Iterable[Truth]) -> Int:
    return sum(ite(condition, 1, 0) for condition in conditions)


def _paid(s: m.State, t: m.State) -> Int:
    return sum(t.tips) - sum(s.tips)


def _won(s: m.State, seat: Int) -> Truth:
    return at(s.tips, seat) == s.rules.tips_to_win


def _seat(s: m.State, steps: int) -> Int:
    return (s.turn + steps) % s.rules.players


def _goes_on(s: m.State, t: m.State, tips: int) -> Truth:
    return all_of(_paid(s, t) == tips, t.phase == m.RESTOCK)


def _surplus(s: m.State, t: m.State, delivered: int, option: bool) -> Truth:
    reached = (d + c == delivered for d, c in zip(s.delivered, s.cargo, strict=True))
    return all_of(any_of(*reached), t.phase == m.RESTOCK, s.rules.return_surplus == option)


def _mixed_floor(s: m.State, option: bool) -> Truth:
    others = sum(m.here(s)) > at(m.here(s), s.turn)
    return all_of(m.own_here(s), others, s.rules.must_take_own == option)


def _lacking(s: m.State, level: int) -> Truth:
    return at(s.floors[level], m.to_move(s)) == 0


def _may_spread(s: m.State, option: bool) -> Truth:
    """The floors with a space are of both kinds: with the owner's colour, and without."""
    bare = (all_of(sum(s.floors[f]) < 4, _lacking(s, f)) for f in m.FLOORS)
    taken = (all_of(sum(s.floors[f]) < 4, no(_lacking(s, f))) for f in m.FLOORS)
    return all_of(any_of(*bare), any_of(*taken), s.rules.spread_restock == option)


def _cannot_spread(s: m.State) -> Truth:
    full = (implies(_lacking(s, f), sum(s.floors[f]) == 4) for f in m.FLOORS)
    return all_of(s.rules.spread_restock, *full)


def _leaves_alike(s: m.State, colour: Int, option: bool) -> Truth:
    return all_of(at(s.cargo, colour) == 2, s.rules.auto_express == option)


def _total(s: m.State) -> Int:
    return sum(map(sum, (*s.floors, s.cargo, s.delivered, s.returning)))


def _ahead(s: m.State, margin: int) -> Int:
    """How many seats have more than `tips_to_win + margin` tips."""
    return _count(n > s.rules.tips_to_win + margin for n in s.tips)


def _rich(s: m.State) -> Truth:
    return all_of(*(n >= 5 for n in s.delivered))


# Each entry is a kind of move, a name, and a condition on the state, the next state and the
# move's arguments.
_LEGAL: list[tuple[str, str, _Holds]] = [
    ("roll", "TIP-1 two tips at once", lambda s, t, _: _goes_on(s, t, 2)),
    ("ride", "TIP-1 three tips at once", lambda s, t, _: _goes_on(s, t, 3)),
    ("roll", "TIP-1 four delivered earn nothing", lambda s, t, face: all_of(
        face == m.SUITCASE, _paid(s, t) == 0, at(s.delivered, s.turn) < 4,
        at(t.delivered, s.turn) == 4)),
    ("roll", "TIP-1 a sixth suitcase stays", lambda s, t, _: _surplus(s, t, 6, False)),
    ("ride", "TIP-1 a seventh suitcase stays", lambda s, t, _: _surplus(s, t, 7, False)),
    ("roll", "TIP-1 a sixth suitcase goes back", lambda s, t, _: _surplus(s, t, 6, True)),
    ("ride", "TIP-1 a seventh suitcase goes back", lambda s, t, _: _surplus(s, t, 7, True)),
    ("ride", "END-1 a win in another's turn", lambda s, t, _: all_of(
        t.phase == m.OVER, no(_won(t, s.turn)))),
    ("roll", "END-1 a win with suitcases still returning", lambda s, t, _: all_of(
        t.phase == m.OVER, sum(t.returning) > 0)),
    ("ride", "UNLOAD-1 TIP-1 unloaded by seat, but paid from the player", lambda s, t, _: all_of(
        s.turn > 0, t.tips[0] > s.tips[0], at(t.tips, s.turn) > at(s.tips, s.turn))),
    ("swap", "UNLOAD-1 TIP-1 a swap, a ride and a tip in one move", lambda s, t, *_: (
        _goes_on(s, t, 1))),
    ("roll", "END-1 the player is paid first, though blue could win too", lambda s, t, _: all_of(
        s.turn > 0, _won(t, s.turn), t.delivered[0] >= 5, t.tips[0] == s.rules.tips_to_win - 1)),
    ("ride", "END-1 the next seat is paid before the last", lambda s, t, _: all_of(
        s.rules.players > 2, _won(t, _seat(s, 1)), at(t.delivered, _seat(s, -1)) >= 5)),
    ("express", "END-1 a win forfeits the bonus roll", lambda s, t: all_of(
        t.phase == m.OVER, s.next_roll == m.OFFERED)),
    ("express", "END-1 a win returns no surplus", lambda s, t: all_of(
        t.phase == m.OVER, s.rules.return_surplus, at(t.delivered, s.turn) == 7)),
    ("roll", "END-1 one tip wins a short game", lambda s, t, _: all_of(
        s.rules.tips_to_win == 1, t.phase == m.OVER)),
    ("roll", "END-1 a fifth tip does not win a long game", lambda s, t, _: all_of(
        s.rules.tips_to_win == 100, at(s.tips, s.turn) == 4, at(t.tips, s.turn) == 5)),
    ("ride", "END-1 seventeen chips", lambda s, t, _: all_of(
        s.rules.tips_to_win == 5, sum(t.tips) == 17)),
    ("express", "BONUS-1 restocking keeps the bonus roll", lambda s, t: all_of(
        t.phase == m.RESTOCK, t.next_roll == m.OFFERED)),
    ("express", "EXPRESS-1 restocking keeps the roll that is due", lambda s, t: all_of(
        t.phase == m.RESTOCK, t.next_roll == m.DUE)),
    ("express", "EXPRESS-1 the turn began at a bonus floor", lambda s, t: all_of(
        m.on_bonus_floor(s), t.phase == m.ROLL, s.next_roll == m.DUE)),
    ("again", "EXPRESS-1 no new offer", lambda s, t: m.three_own(s)),
    ("pass", "EXPRESS-1 declined at a bonus floor", lambda s, t: all_of(
        s.phase == m.EXPRESS, t.phase == m.BONUS)),
    ("pass", "EXPRESS-1 not for another's three", lambda s, t: all_of(
        m.alike(s), t.turn != s.turn, t.phase == m.ROLL)),
    ("ride", "EXPRESS-1 offered at an empty floor", lambda s, t, _: all_of(
        t.phase == m.EXPRESS, sum(m.here(t)) == 0)),
    ("roll", "ROLL-2 one suitcase is cargo", lambda s, t, face: all_of(
        face == m.SUITCASE, sum(s.cargo) == 1)),
    ("roll", "ROLL-2 no bonus for leaving a bonus floor", lambda s, t, face: all_of(
        face == m.SUITCASE, m.on_bonus_floor(s), t.phase == m.ROLL)),
    ("roll", "ROLL-3 the lift stays at its floor", lambda s, t, _: all_of(
        t.phase == m.BONUS, s.lift > 0)),
    ("roll", "ROLL-3 at the reception", lambda s, t, _: all_of(t.phase == m.BONUS, s.lift == 0)),
    ("ride", "RIDE-3 an empty lift", lambda s, t, to: all_of(to == 0, sum(s.cargo) == 0)),
    ("ride", "BONUS-1 at an empty floor", lambda s, t, _: all_of(
        t.phase == m.BONUS, sum(m.here(t)) == 0)),
    ("ride", "BONUS-2 floor 1 as a bonus floor", lambda s, t, to: all_of(
        to == 1, s.rules.bonus[1])),
    ("ride", "BONUS-2 floor 10 as a bonus floor", lambda s, t, to: all_of(
        to == 10, s.rules.bonus[10])),
    ("ride", "BONUS-2 no bonus floors", lambda s, t, to: all_of(
        to == 6, no(any_of(*s.rules.bonus)))),
    ("ride", "LOAD-3 a full lift swaps nothing", lambda s, t, to: all_of(
        to > 0, m.full(s), no(m.alike(s)), sum(m.here(t)) == 0)),
    ("ride", "SWAP-1 two of one colour and one of another", lambda s, t, _: all_of(
        t.phase == m.LOAD, m.full(s), any_of(*(n == 2 for n in s.cargo)))),
    ("ride", "SWAP-2 three of another's colour", lambda s, t, _: all_of(
        m.alike(s), no(m.three_own(s)), sum(m.here(t)) > 0)),
    ("load", "LOAD-1 may pass among other colours", lambda s, t, _: _mixed_floor(s, False)),
    ("load", "LOAD-1 may not pass", lambda s, t, _: _mixed_floor(s, True)),
    ("load", "LOAD-1 one of two own suitcases", lambda s, t, _: at(m.here(s), s.turn) == 2),
    ("load", "LOAD-2 a choice of three", lambda s, t, _: all_of(
        no(m.own_here(s)), _count(n > 0 for n in m.here(s)) == 3)),
    ("load", "LOAD-2 two alike are one move", lambda s, t, colour: all_of(
        colour != s.turn, at(m.here(s), colour) == 2)),
    ("load", "SWAP-1 filling the lift forces no swap", lambda s, t, _: all_of(
        m.full(t), no(m.alike(t)), sum(m.here(t)) > 0)),
    ("load", "EXPRESS-1 another's three stay", lambda s, t, colour: all_of(
        colour != s.turn, _leaves_alike(s, colour, False))),
    ("load", "EXPRESS-1 another's three go down", lambda s, t, colour: all_of(
        colour != s.turn, _leaves_alike(s, colour, True))),
    ("load", "BONUS-1 auto_express keeps the bonus roll", lambda s, t, _: all_of(
        t.lift == 0, t.phase == m.BONUS)),
    ("swap", "SWAP-1 like for like", lambda s, t, out, take: out == take),
    ("swap", "SWAP-1 at a full floor", lambda s, t, out, take: all_of(
        out != take, sum(m.here(s)) == 4)),
    ("swap", "SWAP-1 may leave an own suitcase", lambda s, t, out, take: all_of(
        take != s.turn, _mixed_floor(s, False))),
    ("swap", "SWAP-1 must take an own suitcase", lambda s, t, *_: _mixed_floor(s, True)),
    ("swap", "SWAP-1 must_take_own without an own suitcase", lambda s, t, *_: all_of(
        s.rules.must_take_own, no(m.own_here(s)))),
    ("swap", "SWAP-1 twelve pairs", lambda s, t, *_: all_of(
        no(s.rules.must_take_own), _count(n > 0 for n in (*s.cargo, *m.here(s))) == 7)),
    ("place", "RESTOCK-1 in another's turn", lambda s, t, _: m.to_move(s) != s.turn),
    ("place", "RESTOCK-1 the player before blue", lambda s, t, _: all_of(
        s.turn > 0, at(s.returning, s.turn) > 0, s.returning[0] > at(s.returning, s.turn))),
    ("place", "RESTOCK-1 the next seat before the last", lambda s, t, _: all_of(
        s.rules.players > 2, m.to_move(s) == _seat(s, 1), at(s.returning, _seat(s, -1)) > 0)),
    ("place", "RESTOCK-1 the next owner takes over", lambda s, t, _: all_of(
        t.phase == m.RESTOCK, m.to_move(t) != m.to_move(s))),
    ("place", "TURN-1 the turn passes from the player, not the owner", lambda s, t, _: all_of(
        m.to_move(s) != s.turn, t.turn != s.turn)),
    ("place", "RESTOCK-2 any free floor", lambda s, t, _: _may_spread(s, False)),
    ("place", "RESTOCK-2 spread by the owner's colour", lambda s, t, _: all_of(
        m.to_move(s) != s.turn, _may_spread(s, True))),
    ("place", "RESTOCK-2 all floors without the colour are full", lambda s, t, _: (
        _cannot_spread(s))),
    ("place", "RESTOCK-2 the last space", lambda s, t, _: all_of(
        *(sum(t.floors[f]) == 4 for f in m.FLOORS))),
]  # fmt: skip

# A kind of move, a name, the phase, and a condition on the state and the move's arguments.
_ILLEGAL: list[tuple[str, str, int, _Holds]] = [
    ("pass", "after a win in another's turn", m.OVER, lambda s: no(_won(s, s.turn))),
    ("place", "after a win with suitcases still returning", m.OVER, lambda s, floor: all_of(
        at(s.returning, s.turn) == 0, sum(s.returning) > 0)),
    ("ride", "to floor 11", m.RIDE, lambda s, to: all_of(to == 11, s.lift + s.pips == 11)),
    ("ride", "stopping short at floor 10", m.RIDE, lambda s, to: all_of(to == 10, s.lift == 9)),
    ("ride", "short of a legal 10", m.RIDE, lambda s, to: all_of(
        to == s.lift + 1, s.lift + s.pips == 10)),
    ("ride", "staying at the top", m.RIDE, lambda s, to: all_of(to == 10, s.lift == 10)),
    ("ride", "staying at the reception", m.RIDE, lambda s, to: all_of(to == 0, s.lift == 0)),
    ("ride", "down from the reception", m.RIDE, lambda s, to: all_of(to == -1, s.lift == 0)),
    ("ride", "using up every pip", m.RIDE, lambda s, to: all_of(to == -1, s.lift == 1)),
    ("ride", "one pip short", m.RIDE, lambda s, to: all_of(to == 0, s.lift == s.pips + 1)),
    ("ride", "too far down", m.RIDE, lambda s, to: all_of(to == 1, s.lift > s.pips + 1)),
    ("load", "a colour without a seat", m.LOAD, lambda s, colour: all_of(
        colour >= s.rules.players, no(m.full(s)))),
    ("load", "another colour beside an own one", m.LOAD, lambda s, colour: all_of(
        at(m.here(s), colour) > 0, no(m.full(s)))),
    ("swap", "taking back what was put down", m.LOAD, lambda s, out, take: all_of(
        out == take, m.full(s), at(s.cargo, out) > 0, at(m.here(s), take) == 0)),
    ("swap", "neither colour is there", m.LOAD, lambda s, out, take: all_of(
        m.full(s), at(s.cargo, out) == 0, at(m.here(s), take) == 0)),
    ("place", "at the reception", m.RESTOCK, lambda s, floor: floor == 0),
    ("place", "on floor 11", m.RESTOCK, lambda s, floor: floor == 11),
    ("place", "on floor 1", m.RESTOCK, lambda s, floor: floor == 1),
    ("place", "on floor 10", m.RESTOCK, lambda s, floor: floor == 10),
]  # fmt: skip

# The one condition of validity that fails, and how it fails.
_INVALID: list[tuple[str, str, _Holds]] = [
    ("SETUP-1 bad_option", "101 tips to win", lambda s: s.rules.tips_to_win == 101),
    ("SETUP-1 bad_option", "the reception as a bonus floor", lambda s: s.rules.bonus[0]),
    ("TURN-1 no_such_phase", "phase", lambda s: s.phase == len(m.PHASES)),
    ("TURN-1 no_such_phase", "next_roll", lambda s: s.next_roll == len(m.NEXT_ROLLS)),
    ("SETUP-1 negative_count", "delivered", lambda s: s.delivered[-1] == -1),
    ("SETUP-1 negative_count", "returning", lambda s: s.returning[-1] == -1),
    ("SETUP-1 negative_count", "tips", lambda s: s.tips[-1] == -1),
    ("SETUP-1 not_ten_suitcases", "one too few", lambda s: _total(s) == 10 * s.rules.players - 1),
    ("SETUP-1 not_ten_suitcases", "one too many", lambda s: _total(s) == 10 * s.rules.players + 1),
    ("SETUP-1 not_ten_suitcases", "one repainted", lambda s: _total(s) == 10 * s.rules.players),
    ("SETUP-2 no_such_level", "-1", lambda s: s.lift == -1),
    ("SETUP-2 no_such_level", "11", lambda s: s.lift == 11),
    ("SETUP-2 floor_overfull", "floor 1", lambda s: sum(s.floors[1]) == 5),
    ("SETUP-2 floor_overfull", "floor 10", lambda s: sum(s.floors[10]) == 5),
    ("UNLOAD-1 cargo_at_reception", "one suitcase", lambda s: sum(s.cargo) == 1),
    ("ROLL-1 bad_pips", "absent in a ride", lambda s: s.pips == m.ABSENT),
    ("ROLL-1 bad_pips", "0 in a ride", lambda s: all_of(s.phase == m.RIDE, s.pips == 0)),
    ("ROLL-1 bad_pips", "6 in a ride", lambda s: all_of(s.phase == m.RIDE, s.pips == 6)),
    ("ROLL-1 bad_pips", "0 for absent", lambda s: all_of(s.phase == m.ROLL, s.pips == 0)),
    ("END-1 win_missed", "just enough", lambda s: _ahead(s, 0) == 0),
    ("END-1 win_missed", "more than enough", lambda s: _ahead(s, -1) == _ahead(s, 0)),
    ("TIP-1 tip_missed", "five", lambda s: all_of(*(n <= 5 for n in s.delivered))),
    ("TIP-1 tip_missed", "six", lambda s: all_of(*(n != 5 for n in s.delivered))),
    ("RESTOCK-1 restock_missed", "one suitcase", lambda s: sum(s.returning) == 1),
    ("TURN-1 stray_next_roll", "due", lambda s: s.next_roll == m.DUE),
    ("TURN-1 stray_next_roll", "offered", lambda s: s.next_roll == m.OFFERED),
    ("BONUS-1 load_next_roll", "due", lambda s: s.next_roll == m.DUE),
    ("BONUS-1 load_next_roll", "offered", lambda s: s.next_roll == m.OFFERED),
    ("BONUS-1 load_next_roll", "none", lambda s: s.next_roll == m.NONE),
    ("BONUS-1 express_next_roll", "offered", lambda s: s.next_roll == m.OFFERED),
    ("BONUS-1 express_next_roll", "none", lambda s: s.next_roll == m.NONE),
    ("EXPRESS-1 express_unearned", "another's three", m.alike),
    ("EXPRESS-1 express_unearned", "two own", lambda s: at(s.cargo, s.turn) == 2),
    ("BONUS-1 bonus_unearned", "one suitcase", lambda s: sum(s.cargo) == 1),
    ("END-1 no_single_winner", "nobody", lambda s: all_of(_ahead(s, -1) == 0, _rich(s))),
    ("END-1 no_single_winner", "two", lambda s: all_of(
        _ahead(s, -1) == 2, _ahead(s, 0) == 0, _rich(s))),
    ("END-1 no_single_winner", "a tip too many", lambda s: all_of(_ahead(s, -1) == 1, _rich(s))),
    ("END-1 no_single_winner", "another has more", lambda s: all_of(
        _ahead(s, -1) == 2, _ahead(s, 0) == 1, _rich(s))),
    ("END-1 no_single_winner", "four delivered", lambda s: all_of(
        _ahead(s, -1) == 1, m.has_won(s, 1), s.delivered[1] == 4, s.delivered[0] >= 5)),
]  # fmt: skip


def _legal(kind: str, name: str, holds: _Holds) -> Case:
    return Case("legal", f"{kind}: {name}", kind, lambda s, move, t: holds(s, t, *move[1:]))


def _illegal(kind: str, name: str, phase: int, holds: _Holds) -> Case:
    def in_phase(s: m.State, move: m.Move, t: None) -> Truth:
        return all_of(s.phase == phase, holds(s, *move[1:]))

    return Case("illegal", f"{kind}: {name}", kind, in_phase)


def _invalid(row: str, name: str, holds: _Holds) -> Case:
    def alone(s: m.State, move: m.Move, t: None) -> Truth:
        return all_of(breaks_only(row, s, move, t), holds(s))

    return Case("invalid", f"{row}: {name}", "", alone)


CORNERS = [
    *(_legal(*entry) for entry in _LEGAL),
    *(_illegal(*entry) for entry in _ILLEGAL),
    *(_invalid(*entry) for entry in _INVALID),
]
