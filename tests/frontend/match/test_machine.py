"""Any client sends anything at any revision. A plain model that keeps everything judges."""

import pickle
from random import Random

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

import kofferlift as kl
from kofferlift import testing
from kofferlift.formats import write_record
from kofferlift.frontend import Match, MatchError, Pieces, describe, view
from kofferlift.frontend._match import CODES
from tests.frontend.match.support import LAST_RIDE, SEED, any_move, nth_roll
from tests.support import THREE

CORNERS = [LAST_RIDE, kl.position(THREE, returning={"red": 5}, turn="blue")]
SEATS = st.integers(0, 11)  # Taken modulo the number of players.
JUNK = [None, 3, "", "fly", "roll 7", "ride", b"pass", ["pass"], {"move": "pass"}, kl.Pass]
REQUESTS = st.one_of(
    testing.moves(), testing.moves().map(str), st.just("roll"), st.sampled_from(JUNK)
)
# How far behind the client is, or else what it sends.
LAGS = st.sampled_from([0, 0, 0, 0, 0, None, None, None, 1, 2, 5, -1, "0"])


class Machine(RuleBasedStateMachine):
    seen = set()  # noqa: RUF012

    @initialize(
        start=testing.valid_states()
        | testing.reachable_states(max_moves=30)
        | st.sampled_from(CORNERS)
    )
    def begin(self, start):
        self.match = Match(start, seed=SEED)
        self.states, self.moves = [start], []
        self.tags, self.stop = {}, None
        self.pieces = [Pieces(start)]  # By ply.
        self.plies = [0]  # By revision.
        self.clients = [
            (0, []),
            (0, []),
        ]  # The revision that each saw, and the moves that it shows.

    @property
    def state(self):
        return self.states[-1]

    def seat(self, number):
        return kl.Player(number % self.state.rules.players)

    def revision(self, lag):
        return len(self.plies) - 1 - lag if isinstance(lag, int) else lag

    def note(self, move=None, prefer=()):
        if move:
            self.pieces.append(self.pieces[-1].after(move, prefer=prefer))
            self.states.append(kl.apply(self.state, move))
            self.moves.append(move)
        self.plies.append(len(self.moves))

    def die(self):
        return nth_roll(sum(isinstance(move, kl.Roll) for move in self.moves))

    def closed(self, lag):
        return "stopped" if self.stop else None if lag in (0, None) else "stale_revision"

    def attempt(self, code, request):
        """Whether the request went through. With a code, it must not."""
        self.seen.add(code)
        if code is None:
            self.match = request()
            return True
        before = self.match.to_json()
        with pytest.raises(MatchError) as caught:
            request()
        assert (caught.value.violation.code, self.match.to_json()) == (code, before)
        assert str(SEED) not in f"{caught.value!r} {describe(caught.value.violation)}"
        return False

    def why_not(self, seat, request, move):
        if request in JUNK:
            return "unreadable"
        if self.state.is_over:
            return "game_over"
        if seat != self.state.to_move:
            return "wrong_seat"
        if isinstance(move, kl.Roll) and request != "roll":
            return "own_roll"
        violation = kl.why_illegal(self.state, move)
        return violation and violation.code

    @rule(seat=st.none() | SEATS, request=REQUESTS, lag=LAGS)
    def send(self, seat, request, lag):
        seat = self.state.to_move if seat is None else self.seat(seat)
        move = None if request in JUNK else self.die() if request == "roll" else request
        move = kl.parse_move(move) if isinstance(move, str) else move
        code = self.closed(lag) or self.why_not(seat, request, move)
        if self.attempt(code, lambda: self.match.play(seat, request, revision=self.revision(lag))):
            self.note(move)

    @precondition(lambda self: not self.match.is_over)
    @rule(picks=st.lists(st.integers(0, 11), min_size=1, max_size=5), resend=st.booleans())
    def play_on(self, picks, resend):
        for pick in picks:
            seat = self.state.to_move
            if choices := self.match.choices(seat):
                self.send(seat, choice := choices[pick % len(choices)], lag=0)
                if resend:
                    self.send(seat, choice, lag=1)

    @precondition(lambda self: not self.match.is_over and not self.state.is_chance)
    @rule(pick=st.integers(0, 99))
    def make_a_gesture(self, pick):
        gestures = self.match.gestures(self.state.to_move)
        gesture = gestures[pick % len(gestures)]
        self.match = self.match.play(self.state.to_move, gesture.choice, prefer=gesture.prefer)
        self.note(kl.parse_move(gesture.choice), gesture.prefer)

    @rule(
        seats=st.sets(SEATS), auto_roll=st.booleans(), forced=st.booleans(), most=st.integers(0, 9)
    )
    def advance(self, seats, auto_roll, forced, most):
        bots = dict.fromkeys(map(self.seat, seats), any_move)
        self.match = self.match.advance(
            bots, auto_roll=auto_roll, play_forced=forced, max_moves=most
        )
        for _ in range(0 if self.stop else most):
            legal, is_bot = kl.legal_moves(self.state), self.state.to_move in bots
            if self.state.is_chance:
                if is_bot or auto_roll:
                    self.note(self.die())
            elif legal and is_bot:
                self.note(Random(f"{SEED} bot {len(self.moves)}").choice(legal))
            elif forced and len(legal) == 1:
                self.note(legal[0])

    @rule(seats=st.lists(SEATS, min_size=1, max_size=3), fair=st.booleans(), lag=LAGS)
    def take_back(self, seats, fair, lag):
        seats = [self.seat(number) for number in seats]
        theirs = [state.to_move in seats and not state.is_chance for state in self.states[:-1]]
        targets = [
            ply
            for ply, own in enumerate(theirs)
            if own and len(kl.legal_moves(self.states[ply])) > 1 and (all(theirs[ply:]) or not fair)
        ]
        who, revision = seats[0] if len(seats) == 1 else seats, self.revision(lag)
        assert self.match.can_take_back(who, fair=fair) == bool(targets and not self.stop)
        code = self.closed(lag) or (None if targets else "no_take_back")
        if self.attempt(code, lambda: self.match.take_back(who, fair=fair, revision=revision)):
            self.seen.add(f"take-back, fair: {fair}")
            del self.moves[targets[-1] :], self.states[targets[-1] + 1 :]
            del self.pieces[targets[-1] + 1 :]
            self.note()

    @precondition(lambda self: len(self.plies) % 5 == 4 or self.match.is_over)  # Else few go far.
    @rule(reason=st.sampled_from(["resigned", "#1: rain"]), winner=st.none() | SEATS, lag=LAGS)
    def stop_it(self, reason, winner, lag):
        winner, revision = None if winner is None else self.seat(winner), self.revision(lag)
        code = self.closed(lag) or ("game_over" if self.state.is_over else None)
        if self.attempt(code, lambda: self.match.stop(reason, winner=winner, revision=revision)):
            self.stop = reason, winner
            self.note()

    @rule(lag=LAGS)
    def rematch(self, lag):
        over = self.stop or self.state.is_over
        code = "stale_revision" if lag not in (0, None) else None if over else "not_over"
        if self.attempt(code, lambda: self.match.rematch(seed=SEED, revision=self.revision(lag))):
            self.seen.add("rematch")
            start = kl.new_game(self.state.rules, first=self.seat(self.states[0].turn + 1))
            self.states, self.moves, self.pieces, self.stop = [start], [], [Pieces(start)], None
            self.tags.pop("event", None)
            self.note()

    @rule(name=st.sampled_from(["blue", "event"]), value=st.sampled_from([None, "Ann", '"Zoë"']))
    def tag(self, name, value):
        self.match = self.match.with_tags({name: value})
        if self.tags.get(name) != value:
            self.tags = {key: text for key, text in (self.tags | {name: value}).items() if text}
            self.note()

    @rule(by_pickle=st.booleans())
    def restart(self, by_pickle):
        old = self.match
        self.match = (
            pickle.loads(pickle.dumps(old)) if by_pickle else Match.from_json(old.to_json())
        )
        assert (self.match, hash(self.match)) == (old, hash(old))

    @rule(client=st.integers(0, 1))
    def poll(self, client):
        revision, shown = self.clients[client]
        ply = self.match.common_ply(revision)
        shown = shown[:ply] + [move for _, move in self.match.game.history(ply)]
        assert shown == self.moves
        self.clients[client] = self.match.revision, shown

    @invariant()
    def the_match_is_the_models(self):
        match, (reason, winner) = self.match, self.stop or (None, self.state.winner)
        assert (match.game.moves, match.state) == (tuple(self.moves), self.state)
        assert match.pieces == self.pieces[-1]
        assert (match.revision, match.tags) == (len(self.plies) - 1, self.tags)
        assert (match.stop_reason, match.winner) == (reason, winner)
        assert match.is_over == bool(self.stop or self.state.is_over)

    @invariant()
    def only_the_mover_has_choices(self):
        legal = ["roll"] if self.state.is_chance else map(str, kl.legal_moves(self.state))
        expected = {} if self.stop else {self.state.to_move: tuple(legal)}
        for seat in self.state.rules.seats:
            assert self.match.choices(seat) == expected.get(seat, ())

    @invariant()
    def every_revision_has_its_common_ply(self):
        for revision in range(len(self.plies)):
            assert self.match.common_ply(revision) == min(self.plies[revision:])

    def teardown(self):
        if match := getattr(self, "match", None):
            self.poll(0)
            record = match.to_record()
            assert str(SEED) not in f"{match!r} {view(match)} {write_record(record)}"
            again = Match(record)
            assert (again.game, again.tags) == (match.game, match.tags)
            assert (again.stop_reason, again.winner) == (match.stop_reason, match.winner)


def test_whatever_clients_send_the_match_is_the_models():
    run_state_machine_as_test(Machine, settings=settings(stateful_step_count=40))
    wanted = {*CODES, "game_over", "wrong_phase", "take-back, fair: True", "take-back, fair: False"}
    assert {*wanted, "rematch"} - Machine.seen == set()
