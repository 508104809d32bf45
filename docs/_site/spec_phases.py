"""Prints the diagram of the phases, from the transitions that random games make.

It is drawn twice, for wide screens and for phones, and the style sheet shows one.
"""

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby

import kofferlift as kl

PHASES = list(kl.Phase)


def transitions() -> dict[tuple[int, int], str]:
    """The first words of the moves that lead from one phase to another, by their numbers."""
    moves, rng = defaultdict(set), random.Random(1)
    for game in range(400):
        state = kl.new_game(kl.Rules(players=2, tips_to_win=2, auto_express=game % 2 == 0))
        while not state.is_over:
            move = rng.choice(kl.legal_moves(state))
            before, state = state, kl.apply(state, move)
            moves[PHASES.index(before.phase), PHASES.index(state.phase)].add(str(move).split()[0])
    return {pair: " ".join(sorted(words)) for pair, words in sorted(moves.items())}


def arrow(outline: str, kind: str) -> str:
    return f'<path d="{outline}" marker-end="url(#tip-{kind})"/>'


def pill(x: int, y: int, label: str, letter: float) -> str:
    half = round(letter * len(label) / 2) + 7
    box = f'<rect x="{x - half}" y="{y - 9}" width="{2 * half}" height="18" rx="9"/>'
    return f'{box}<text x="{x}" y="{y + 4}">{label}</text>'


def phase(x: int, y: int, index: int, kind: str = "phase") -> str:
    box = f'<rect class="{kind}" x="{x - 38}" y="{y - 13}" width="76" height="26" rx="5"/>'
    return f'{box}<text class="{kind}" x="{x}" y="{y + 5}">{PHASES[index]}</text>'


def staircase(moves: dict[tuple[int, int], str]) -> Iterator[str]:
    """Each phase once. A line leaves it along its row, and turns at a move."""
    left, top, wide, high = 54, 18, 104, 62
    labels = []
    for (row, column), label in moves.items():
        x, y = left + column * wide, top + row * high
        if row == column:
            yield arrow(f"M{x + 10} {y + 13}v10h20v-9", "wide")
            labels.append(f'<text x="{x + 50}" y="{y + 27}">{label}</text>')
        else:
            end = top + column * high + (-14 if column > row else 14)
            yield arrow(f"M{left + row * wide} {y}H{x}V{end}", "wide")
            labels.append(pill(x, y, label, 6.2))
    yield from labels
    yield from (phase(left + n * wide, top + n * high, n) for n in range(len(PHASES)))


def ladder(moves: dict[tuple[int, int], str]) -> tuple[list[str], int]:
    """Each phase with its ways out, one below the other. Also the height of it all."""
    parts, y = [], 14
    for source, ways in groupby(moves, key=lambda pair: pair[0]):
        first = y
        for _, target in ways:
            parts += [arrow(f"M76 {first}h10V{y}H251", "narrow")]
            parts += [pill(166, y, moves[source, target], 7.2), phase(289, y, target, "target")]
            y += 30
        parts.append(phase(38, first, source))
        y += 14
    return parts, y - 30


def diagram(kind: str, width: int, height: int, parts: Iterable[str], summary: str) -> str:
    return (
        f'<svg class="diagram {kind}" viewBox="0 0 {width} {height}" role="img" '
        f'aria-label="{summary}"><marker id="tip-{kind}" viewBox="0 0 8 8" refX="8" refY="4" '
        'markerWidth="7" markerHeight="7" orient="auto"><polygon points="0,0 8,4 0,8"/></marker>'
        f"{''.join(parts)}</svg>"
    )


moves = transitions()
summary = "; ".join(f"{PHASES[a]} to {PHASES[b]} by {label}" for (a, b), label in moves.items())
rungs, height = ladder(moves)
wide = diagram("wide", 722, 410, staircase(moves), summary)
print(f'<div class="diagrams">{wide}{diagram("narrow", 328, height, rungs, summary)}</div>')
