"""Mistakes that both checkers must find. A checker that misses one reports a needless `ignore`."""
# pyright: reportUnnecessaryTypeIgnoreComment=error

import kofferlift as kl
from kofferlift import ai, frontend


def mistakes(state: kl.State) -> None:
    kl.apply(state, "roll 3")  # type: ignore[arg-type]
    kl.apply(state, kl.Pass)  # type: ignore[arg-type]
    kl.apply(state, frontend.TipPaid(kl.Player.RED))  # type: ignore[arg-type]
    kl.Rules(players="2")  # type: ignore[arg-type]
    state.lift = 3  # type: ignore[misc]
    ai.play_game(["greedy", "random"])  # type: ignore[list-item]
    frontend.Match(state).play("blue", "roll", 3)  # type: ignore[call-arg]
    frontend.Match(state).play("blue", "roll", prefer=3)  # type: ignore[arg-type]
