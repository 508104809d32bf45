"""Hotel Checkout, as one text that runs on Python integers and on Z3 terms.

Seats are 0 to 3. `floors[level][seat]`, `cargo[seat]` and the like count suitcases. A move is a
tuple that reads like its notation: `("ride", 4)`, `("swap", 1, 0)`, `("pass",)`. Throughout, `s` is
a state, and `t` is the state after a move.
"""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias

from .logic import (
    Counts,
    Int,
    Truth,
    add,
    all_of,
    among,
    any_of,
    at,
    first,
    implies,
    ite,
    no,
    within,
)

# --8<-- [start:state]
ROLL, RIDE, LOAD, EXPRESS, RESTOCK, BONUS, OVER = PHASES = range(7)
NONE, DUE, OFFERED = NEXT_ROLLS = range(3)
ABSENT, SUITCASE = -1, 6  # pips outside phase RIDE, and the sixth face
FLOORS = range(1, 11)

Move: TypeAlias = tuple[Any, ...]


class Rules(NamedTuple):
    players: int
    bonus: tuple[Truth, ...]  # For each level, whether it is one of `bonus_floors`.
    tips_to_win: Int
    must_take_own: Truth
    auto_express: Truth
    return_surplus: Truth
    spread_restock: Truth


class State(NamedTuple):
    rules: Rules
    floors: tuple[Counts, ...]
    lift: Int
    cargo: Counts
    delivered: Counts
    returning: Counts
    tips: Counts
    turn: Int
    phase: Int
    pips: Int
    next_roll: Int
    # The trail is not part of the game. It names the clauses that produced this state, which lets
    # us find a conformance vector for each clause.
    trail: dict[str, Truth]


change = State._replace


def start(rules: Rules, turn: Int) -> State:
    """SETUP-1, SETUP-2."""
    zeros, ones = (0,) * rules.players, (1,) * rules.players
    floors = (zeros, *(ones for _ in FLOORS))
    return State(rules, floors, 0, zeros, zeros, zeros, zeros, turn, ROLL, ABSENT, NONE, {})


def clockwise(s: State) -> list[Int]:
    """SETUP-1: the seats, from the player on."""
    return [(s.turn + i) % s.rules.players for i in range(s.rules.players)]


def to_move(s: State) -> Int:
    """RESTOCK-1: the first owner with a returning suitcase; in other phases the player."""
    mover = s.turn
    for owner in reversed(clockwise(s)):
        mover = ite(all_of(s.phase == RESTOCK, at(s.returning, owner) > 0), owner, mover)
    return mover


def has_won(s: State, seat: int) -> Truth:
    """END-1."""
    return s.tips[seat] == s.rules.tips_to_win


def here(s: State) -> Counts:
    return tuple(at(s.floors, s.lift, outside=(0,) * len(s.cargo)))


def on_bonus_floor(s: State) -> Truth:
    return at(s.rules.bonus, s.lift, outside=False)


def full(s: State) -> Truth:
    return sum(s.cargo) == 3


def alike(s: State) -> Truth:
    return all_of(full(s), among(3, *s.cargo))


def three_own(s: State) -> Truth:
    return all_of(full(s), at(s.cargo, s.turn) == 3)


def own_here(s: State) -> Truth:
    return at(here(s), s.turn) > 0


# --8<-- [end:state]
# --8<-- [start:legal]
MOVES: list[Move] = [  # Every move that can be legal, in the order in which legal moves are listed.
    *(("roll", face) for face in range(1, 7)),
    *(("ride", level) for level in range(11)),
    *(("load", colour) for colour in range(4)),
    *(("swap", out, take) for out in range(4) for take in range(4)),
    *(("place", floor) for floor in FLOORS),
    *(("express",), ("again",), ("pass",)),
]


def legal(s: State, move: Move) -> Truth:
    return any_of(*permissions(s, move).values())


def permissions(s: State, move: Move) -> dict[str, Truth]:
    """The clauses that can allow this move, each with its condition."""
    room = all_of(s.phase == LOAD, no(full(s)))
    match move:
        case "roll", face:
            return {"ROLL-1 any face": all_of(s.phase == ROLL, within(1, face, SUITCASE))}
        case "ride", to:
            riding = s.phase == RIDE
            return {
                "RIDE-1 RIDE-2 up": all_of(riding, to == s.lift + s.pips, to <= 10),
                "RIDE-1 down": all_of(riding, to == s.lift - s.pips, to >= 1),
                "RIDE-3 right down": all_of(riding, to == 0, within(1, s.lift, s.pips)),
            }
        case "load", colour:
            return {
                "LOAD-1 an own suitcase": all_of(room, own_here(s), colour == s.turn),
                "LOAD-2 another colour": all_of(room, no(own_here(s)), at(here(s), colour) > 0),
            }
        case "swap", out, take:
            there = all_of(at(s.cargo, out) > 0, at(here(s), take) > 0)
            own = implies(all_of(s.rules.must_take_own, own_here(s)), take == s.turn)
            return {"SWAP-1 any pair": all_of(s.phase == LOAD, full(s), there, own)}
        case ("express",):
            return {"EXPRESS-1 on offer": s.phase == EXPRESS}
        case ("again",):
            return {"BONUS-1 on offer": s.phase == BONUS}
        case ("pass",):
            return {
                "LOAD-1 optional": all_of(room, own_here(s), no(s.rules.must_take_own)),
                "EXPRESS-1 optional": s.phase == EXPRESS,
                "BONUS-1 optional": s.phase == BONUS,
            }
        case "place", floor:
            owner = to_move(s)
            free = [sum(s.floors[f]) < 4 for f in FLOORS]
            bare = [all_of(free[f - 1], at(s.floors[f], owner) == 0) for f in FLOORS]
            spread = all_of(s.rules.spread_restock, any_of(*bare))
            fits = ite(spread, at(bare, floor - 1, False), at(free, floor - 1, False))
            return {"RESTOCK-2 a free space": all_of(s.phase == RESTOCK, fits)}
    raise ValueError(move)


# --8<-- [end:legal]
# --8<-- [start:step]
def step(s: State, move: Move) -> State:
    """The state after a legal move."""
    s = change(s, pips=ABSENT, trail={})
    match move:
        case "roll", face:
            return first(
                s,
                ("ROLL-1 a number", face != SUITCASE, enter(RIDE, pips=face)),
                ("ROLL-2 suitcase face with cargo", sum(s.cargo) > 0, unload),
                ("ROLL-3 suitcase face without cargo", True, enter(BONUS)),
            )
        case "ride", to:
            s = change(s, lift=to)
            return first(
                s,
                ("RIDE-3 at the reception", to == 0, unload),
                ("BONUS-1 BONUS-2 at a bonus floor", on_bonus_floor(s), earn_bonus),
                ("RIDE-1 at a plain floor", True, stop),
            )
        case "load", colour:
            return loaded(stow(s, colour, 1))
        case "swap", out, take:
            return loaded(stow(stow(s, out, -1), take, 1))
        case ("express",):
            return unload(s)
        case ("again",):
            return change(s, phase=ROLL)
        case ("pass",):
            return first(
                s,
                ("LOAD-1 declined", s.phase == LOAD, settle),
                ("EXPRESS-1 declined", s.phase == EXPRESS, go_on),
                ("BONUS-1 declined", True, next_turn),
            )
        case "place", floor:
            owner = to_move(s)
            return restock(change(put(s, floor, owner, 1), returning=add(s.returning, owner, -1)))
    raise ValueError(move)


def enter(phase: int, **fields: Any) -> Callable[[State], State]:
    return lambda s: change(s, phase=phase, **fields)


def put(s: State, level: Int, colour: Int, count: int) -> State:
    rows = (ite(level == f, add(row, colour, count), row) for f, row in enumerate(s.floors))
    return change(s, floors=tuple(rows))


def stow(s: State, colour: Int, count: int) -> State:
    return change(put(s, s.lift, colour, -count), cargo=add(s.cargo, colour, count))


def earn_bonus(s: State) -> State:
    return stop(change(s, next_roll=OFFERED))


def stop(s: State) -> State:
    return first(
        s,
        ("LOAD-3 an empty floor", sum(here(s)) == 0, settle),
        ("SWAP-2 arrives alike", alike(s), settle),
        ("SWAP-1 arrives full", full(s), enter(LOAD)),
        ("LOAD-1 finds an own suitcase", own_here(s), enter(LOAD)),
        ("LOAD-2 finds other colours", True, enter(LOAD)),
    )


def loaded(s: State) -> State:
    return first(
        s,
        ("EXPRESS-1 by auto_express", all_of(s.rules.auto_express, alike(s)), unload),
        ("TURN-1 loaded", True, settle),
    )


def settle(s: State) -> State:
    return first(
        s,
        ("EXPRESS-1 after a stop", three_own(s), enter(EXPRESS)),
        ("TURN-1 settled", True, go_on),
    )


def unload(s: State) -> State:
    delivered = tuple(d + c for d, c in zip(s.delivered, s.cargo, strict=True))
    emptied: dict[str, Any] = {"lift": 0, "cargo": (0,) * s.rules.players, "delivered": delivered}
    s = first(s, ("UNLOAD-1 each to its owner", True, lambda s: change(s, **emptied)))
    for owner in clockwise(s):
        s = ite(at(s.delivered, owner) >= 5, tip(s, owner), s)
    return State(*ite(s.phase == OVER, s, restock(s)))


def tip(s: State, owner: Int) -> State:
    tips = add(s.tips, owner, 1)
    wins = at(tips, owner) == s.rules.tips_to_win

    def trade(count: Int) -> Callable[[State], State]:
        delivered, returning = add(s.delivered, owner, -count), add(s.returning, owner, count)
        return lambda s: change(s, tips=tips, delivered=delivered, returning=returning)

    return first(
        s,
        ("END-1 too late for a tip", s.phase == OVER, enter(OVER)),
        ("TIP-1 END-1 the winning tip", wins, enter(OVER, tips=tips, next_roll=NONE)),
        ("TIP-1 all go back", s.rules.return_surplus, trade(at(s.delivered, owner))),
        ("TIP-1 five go back", True, trade(5)),
    )


def restock(s: State) -> State:
    return first(
        s,
        ("RESTOCK-1 more to put back", sum(s.returning) > 0, enter(RESTOCK)),
        ("TURN-1 nothing to put back", True, go_on),
    )


def go_on(s: State) -> State:
    return first(
        s,
        ("EXPRESS-1 the roll is still due", s.next_roll == DUE, enter(ROLL, next_roll=NONE)),
        ("BONUS-1 a roll is offered", s.next_roll == OFFERED, enter(BONUS, next_roll=NONE)),
        ("TURN-1 the turn ends", True, next_turn),
    )


def next_turn(s: State) -> State:
    s = change(s, turn=clockwise(s)[1])
    return first(
        s,
        ("EXPRESS-1 as a turn begins", three_own(s), enter(EXPRESS, next_roll=DUE)),
        ("TURN-1 the next player rolls", True, enter(ROLL)),
    )


# --8<-- [end:step]
# --8<-- [start:events]
IN_LIFT, DELIVERED, RETURNING = -1, -2, -3  # Where a suitcase can be, besides on floors 1 to 10.

Event: TypeAlias = tuple[Any, ...]


def events(s: State, move: Move, t: State) -> list[tuple[Int, Event]]:
    """The events of a legal move from `s` to `t`, in order. Each comes with how often it occurs."""
    story: list[tuple[Int, Event]] = []
    laden = s
    match move:
        case "roll", face:
            story.append((1, ("rolled", s.turn, face)))
        case "load", colour:
            story.append((1, ("suitcase_moved", colour, s.lift, IN_LIFT)))
            laden = stow(s, colour, 1)
        case "swap", out, take:
            story.append((1, ("suitcases_swapped", s.lift, out, take)))
            laden = stow(stow(s, out, -1), take, 1)
        case "place", floor:
            story.append((1, ("suitcase_moved", to_move(s), RETURNING, floor)))
    story.append((ite(t.lift != s.lift, 1, 0), ("lift_moved", s.lift, t.lift)))
    for colour, count in enumerate(laden.cargo):  # UNLOAD-1
        story.append((ite(t.lift == 0, count, 0), ("suitcase_moved", colour, IN_LIFT, DELIVERED)))
    for owner in clockwise(s):  # TIP-1, END-1
        paid = at(t.tips, owner) != at(s.tips, owner)
        traded = ite(paid, at(t.returning, owner), 0)
        story.append((ite(paid, 1, 0), ("tip_paid", owner)))
        story.append((ite(at(t.tips, owner) == s.rules.tips_to_win, 1, 0), ("game_won", owner)))
        story.append((traded, ("suitcase_moved", owner, DELIVERED, RETURNING)))
    story.append((ite(t.turn != s.turn, 1, 0), ("turn_passed", t.turn)))  # TURN-1
    return story


# --8<-- [end:events]
# --8<-- [start:valid]
def valid(s: State) -> Truth:
    return all_of(*conditions(s).values())


def allowed(rules: Rules) -> Truth:
    """SETUP-1, BONUS-2, END-1: the values that options can have."""
    stray_bonus = any_of(rules.bonus[0], *rules.bonus[11:])
    return all_of(within(2, rules.players, 4), no(stray_bonus), within(1, rules.tips_to_win, 100))


def conditions(s: State) -> dict[str, Truth]:
    """The table of valid states."""
    seats, goal = range(s.rules.players), s.rules.tips_to_win
    if len(s.floors) != 11 or {len(s.delivered), len(s.returning), len(s.tips)} != {len(seats)}:
        return {"SETUP-2 wrong_length": False}
    places = (*s.floors, s.cargo, s.delivered, s.returning)
    strangers = sum(n for place in places for n in place[len(seats) :])
    stop_value = ite(on_bonus_floor(s), OFFERED, NONE)
    playing = s.phase != OVER

    def during(*phases: int) -> Truth:
        return among(s.phase, *phases)

    def sole_winner(w: int) -> Truth:
        behind = (s.tips[other] < goal for other in seats if other != w)
        return all_of(has_won(s, w), s.delivered[w] >= 5, *behind)

    return {
        "SETUP-1 bad_option": allowed(s.rules),
        "TURN-1 no_such_phase": all_of(among(s.phase, *PHASES), among(s.next_roll, *NEXT_ROLLS)),
        "SETUP-1 negative_count": all_of(*(n >= 0 for row in (*places, s.tips) for n in row)),
        "SETUP-1 seat_not_in_play": all_of(among(s.turn, *seats), strangers == 0),
        "SETUP-1 not_ten_suitcases": all_of(*(sum(p[c] for p in places) == 10 for c in seats)),
        "SETUP-2 no_such_level": within(0, s.lift, 10),
        "SETUP-2 suitcase_at_reception": sum(s.floors[0]) == 0,
        "SETUP-2 floor_overfull": all_of(*(sum(s.floors[f]) <= 4 for f in FLOORS)),
        "SETUP-2 lift_overfull": sum(s.cargo) <= 3,
        "UNLOAD-1 cargo_at_reception": implies(s.lift == 0, sum(s.cargo) == 0),
        "EXPRESS-1 alike_under_auto_express": implies(s.rules.auto_express, no(alike(s))),
        "ROLL-1 bad_pips": ite(during(RIDE), within(1, s.pips, 5), s.pips == ABSENT),
        "END-1 win_missed": implies(playing, *(n < goal for n in s.tips)),
        "TIP-1 tip_missed": implies(playing, *(n <= 4 for n in s.delivered)),
        "RESTOCK-1 restock_missed": any_of(during(RESTOCK, OVER), sum(s.returning) == 0),
        "TURN-1 stray_next_roll": implies(during(ROLL, RIDE, BONUS, OVER), s.next_roll == NONE),
        "LOAD-3 nothing_to_load": implies(during(LOAD), sum(here(s)) > 0),
        "SWAP-2 load_while_alike": implies(during(LOAD), no(alike(s))),
        "BONUS-1 load_next_roll": implies(during(LOAD), s.next_roll == stop_value),
        "EXPRESS-1 express_unearned": implies(during(EXPRESS), three_own(s)),
        "BONUS-1 express_next_roll": implies(during(EXPRESS), among(s.next_roll, DUE, stop_value)),
        "UNLOAD-1 not_at_reception": implies(during(RESTOCK, OVER), s.lift == 0),
        "RESTOCK-1 nothing_to_restock": implies(during(RESTOCK), sum(s.returning) > 0),
        "BONUS-1 bonus_unearned": any_of(s.phase != BONUS, sum(s.cargo) == 0, on_bonus_floor(s)),
        "END-1 no_single_winner": any_of(playing, *map(sole_winner, seats)),
    }


# --8<-- [end:valid]
# --8<-- [start:objections]
PHASES_OF = {
    "roll": [ROLL],
    "ride": [RIDE],
    "load": [LOAD],
    "swap": [LOAD],
    "express": [EXPRESS],
    "again": [BONUS],
    "pass": [LOAD, EXPRESS, BONUS],
    "place": [RESTOCK],
}


def objections(s: State, move: Move) -> dict[str, Truth]:
    """The table of violations: an illegal move breaks the first of these that holds."""
    rows = {
        "END-1 game_over": s.phase == OVER,
        "TURN-1 wrong_phase": no(among(s.phase, *PHASES_OF[move[0]])),
    }
    match move:
        case "ride", to:
            rows["RIDE-2 above_top_floor"] = all_of(to > s.lift, s.lift + s.pips > 10)
            rows["RIDE-3 below_reception"] = all_of(to < 0, s.lift > 0)
            rows["RIDE-3 reception_too_far"] = all_of(to == 0, s.lift > s.pips)
            rows["RIDE-1 wrong_distance"] = True
        case "swap", out, take:
            rows["SWAP-1 not_in_lift"] = all_of(full(s), at(s.cargo, out) == 0)
            rows["SWAP-1 cannot_take"] = all_of(full(s), at(here(s), take) == 0)
            rows["SWAP-1 must_take_own"] = full(s)
            rows["SWAP-1 lift_not_full"] = True
        case "load", _:
            rows["SWAP-1 must_swap"] = full(s)
            rows["LOAD-1 own_colour_only"] = own_here(s)
            rows["LOAD-2 not_on_floor"] = True
        case ("pass",):
            rows["SWAP-1 must_swap"] = full(s)
            rows["LOAD-1 must_load_own"] = own_here(s)
            rows["LOAD-2 must_load"] = True
        case "place", floor:
            rows["RESTOCK-2 no_such_floor"] = no(within(1, floor, 10))
            rows["RESTOCK-2 floor_full"] = at([sum(row) for row in s.floors], floor) == 4
            rows["RESTOCK-2 must_spread"] = True
    return rows


# --8<-- [end:objections]
