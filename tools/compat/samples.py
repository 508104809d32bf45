"""The games that the probes look at, and short ways to write down what they see."""

import hashlib
import json
from collections.abc import Iterator, Mapping
from random import Random

import kofferlift as kl

# Spelled out, since these must stay the same games when `Rules` gains an option.
RULES = (
    kl.Rules(players=2, tips_to_win=2),
    kl.Rules(players=3, tips_to_win=2, bonus_floors=(1, 8), return_surplus=True),
    kl.Rules(tips_to_win=2, must_take_own=True, auto_express=True, spread_restock=True),
)


def steps(rules: kl.Rules) -> Iterator[tuple[kl.State, kl.Move]]:
    """A whole game, always the same."""
    state, rng = kl.new_game(rules), Random(3)
    while not state.is_over:
        move = kl.roll(rng) if state.is_chance else rng.choice(kl.legal_moves(state))
        yield state, move
        state = kl.apply(state, move)


def landmarks() -> dict[str, kl.State]:
    """A state of each phase from those games, and one that waits for a swap."""
    found: dict[str, kl.State] = {}
    for rules in RULES:
        for state, move in steps(rules):
            after = kl.apply(state, move)
            swaps = any(isinstance(legal, kl.Swap) for legal in kl.legal_moves(after))
            found.setdefault("swap" if swaps else str(after.phase), after)
    return found


def digest(data: object) -> str:
    """A short fingerprint of plain data. Moves and seats count by their text."""
    return hashlib.sha256(json.dumps(data, default=str).encode()).hexdigest()[:16]


def leaves(name: str, data: object) -> Iterator[str]:
    """A fact for each value in plain data, so that a new key beside them changes none."""
    if isinstance(data, Mapping):
        for key, value in data.items():
            yield from leaves(f"{name}.{key}", value)
    elif isinstance(data, list) and any(isinstance(item, Mapping) for item in data):
        for index, item in enumerate(data):
            yield from leaves(f"{name}[{index}]", item)
    else:
        yield f"{name} is {json.dumps(data)}"
