"""What the manual says of a batch, in plain Python on the core."""

import attrs
import numpy as np

from kofferlift import Face, Roll, State, apply, new_game
from kofferlift.ai import action_mask, decode_action, observe
from kofferlift.ai.batch._random import key_from

ROLLS = [Roll(face) for face in Face]
RULE_FILES = (
    "ai/batch/_rules.py; for a change in the kinds of move that a phase has,"
    " also _encoding.py (legal_actions, play_action) and _playouts.py (_play_out, _load_or_swap)"
)
WHERE = f"the batch engine differs from the core: see {RULE_FILES}"


@attrs.define
class Stream:
    """SplitMix64: the numbers that the engine draws for one game."""

    STRIDE = 0x9E3779B97F4A7C15

    at: int

    @classmethod
    def of(cls, seed, purpose, game):
        return cls(cls.mix(int(key_from(seed, purpose)) + game * cls.STRIDE))

    @staticmethod
    def mix(z):
        z %= 2**64
        z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 % 2**64
        z = (z ^ z >> 27) * 0x94D049BB133111EB % 2**64
        return z ^ z >> 31

    def choice(self, items):
        self.at += self.STRIDE
        return items[(self.mix(self.at) >> 32) * len(items) >> 32]


@attrs.define
class Slot:
    """One game of a batch, and those that follow it."""

    state: State
    dice: Stream
    max_moves: int | None
    moves: int = 0
    winner: int = -1
    truncated: bool = False
    first_winner: int = -1

    def step(self, action):
        self.winner, self.truncated = -1, False
        self.play(decode_action(self.state, action))
        self.roll_on()

    def play(self, move):
        self.state, self.moves = apply(self.state, move), self.moves + 1

    def roll_on(self):
        while True:
            if self.state.is_over:
                self.winner = int(self.state.winner)
                self.restart(self.winner)
            elif self.moves == self.max_moves:
                self.truncated = True
                self.restart(-2)
            if not self.state.is_chance:
                return self
            self.play(self.dice.choice(ROLLS))

    def restart(self, outcome):
        self.state, self.moves = new_game(self.state.rules), 0
        if self.first_winner == -1:
            self.first_winner = outcome


def started(states, seed, max_moves=None):
    """A slot for each state, at its first decision."""
    dice = (Stream.of(seed, "dice", game) for game in range(len(states)))
    return [Slot(*pair, max_moves).roll_on() for pair in zip(states, dice, strict=True)]


def assert_shows(batch, slots):
    states = [slot.state for slot in slots]
    assert np.array_equal(batch.masks, [action_mask(state) for state in states]), WHERE
    assert np.array_equal(batch.observations, [observe(s, s.to_move) for s in states]), WHERE
    assert batch.to_move.tolist() == [state.to_move for state in states]
    assert batch.winners.tolist() == [slot.winner for slot in slots]
    assert batch.truncated.tolist() == [slot.truncated for slot in slots]
    assert batch.first_winners.tolist() == [slot.first_winner for slot in slots]


def follow(batch, slots, steps):
    """Step both at random, and compare all that the batch shows."""
    assert_shows(batch, slots)
    for _ in range(steps):
        actions = batch.random_actions()
        for slot, action in zip(slots, actions.tolist(), strict=True):
            slot.step(action)
        batch.step(actions)
        assert_shows(batch, slots)
    assert list(map(batch.state, range(len(batch)))) == [slot.state for slot in slots], WHERE
