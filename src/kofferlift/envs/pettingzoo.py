"""The game as a PettingZoo AEC environment, with one agent a seat. Needs the extra `pettingzoo`.

Importing this module registers `kofferlift_v0` for `pettingzoo.make("aec", ...)`.
"""

from random import Random
from typing import Any, ClassVar, SupportsIndex

from kofferlift import Player, State, apply, roll
from kofferlift._support.bots import DEFAULT_MAX_MOVES
from kofferlift._support.checks import as_choice, as_count, as_int
from kofferlift._support.extras import needs_extra
from kofferlift.ai import NUM_ACTIONS, decode_action, observe
from kofferlift.envs._rewards import rewards
from kofferlift.envs._starts import RulesLike, start_from, usual_start

with needs_extra("pettingzoo", __name__):
    import numpy as np
    import pettingzoo
    from gymnasium import spaces
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper

    from kofferlift.envs import _farama

__all__ = ["env", "raw_env"]


def env(
    *,
    rules: RulesLike | None = None,
    max_cycles: SupportsIndex = DEFAULT_MAX_MOVES,
    render_mode: str | None = None,
) -> OrderEnforcingWrapper:
    """A `raw_env`, in PettingZoo's wrapper that catches calls made before `reset`.

    Examples:
        >>> table = env(rules=Rules(players=2))
        >>> table.reset(seed=1)
        >>> table.agents
        ['player_0', 'player_1']
    """
    return OrderEnforcingWrapper(
        raw_env(rules=rules, max_cycles=max_cycles, render_mode=render_mode)
    )


# Not an `EzPickle`, as PettingZoo's own games are: that would lose the game in progress.
class raw_env(pettingzoo.AECEnv):  # type: ignore[misc]
    """The environment without wrappers. It rolls the die, and the agents make every decision.

    The agents are `player_0` (blue, who begins), `player_1` and so on. They do not take turns
    evenly: one can act several times running, and restocks in another's turn.

    Args:
        rules: The options, as `Rules` or as plain data such as `{"players": 2}`. `None` means
            `Rules()`.
        max_cycles: The game is truncated after this many steps times the number of players.
        render_mode: `"human"` prints the board after each step. With `"ansi"` or `"svg"`,
            `render` returns it as text, and with `"rgb_array"` as pixels.
    """

    metadata: ClassVar[dict[str, Any]] = {
        **_farama.METADATA,
        "name": "kofferlift_v0",
        "is_parallelizable": False,
    }

    def __init__(
        self,
        *,
        rules: RulesLike | None = None,
        max_cycles: SupportsIndex = DEFAULT_MAX_MOVES,
        render_mode: str | None = None,
    ) -> None:
        super().__init__()
        self._start = self._game = usual_start(rules)
        self._seats = {f"player_{seat.value}": seat for seat in self._start.rules.seats}
        self._dice = Random()
        self.max_cycles = as_count(max_cycles, "max_cycles")
        self.render_mode = _farama.as_render_mode(render_mode)
        self.possible_agents = list(self._seats)
        self.state_space = _farama.observation_box()
        self.action_spaces = {agent: spaces.Discrete(NUM_ACTIONS) for agent in self._seats}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=_farama.observation_box(),
                action_mask=spaces.Box(0, 1, (NUM_ACTIONS,), np.int8),
            )
            for agent in self._seats
        }

    @property
    def game_state(self) -> State:
        """The position, for use with the rest of kofferlift."""
        return self._game

    def observation_space(self, agent: str) -> spaces.Dict:
        """The space of `observe(agent)`."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> "spaces.Discrete[Any]":
        """The action ids."""
        return self.action_spaces[agent]

    def reset(
        self, seed: SupportsIndex | None = None, options: dict[str, Any] | None = None
    ) -> None:
        """Begin a game. Without a seed the dice go on from the last one.

        `options={"state": state}` begins this episode from a `State` or its JSON object. If its
        first roll wins, the episode has ended at once. Other options are ignored.

        Raises:
            KofferliftError: That state is over, or under other rules. Nothing has changed.
        """
        start = start_from(options, self._start)
        if seed is not None:
            self._dice = Random(f"{as_int(seed, 'seed')} dice")
        self._steps_left = self.max_cycles * len(self._seats)
        self.agents = list(self._seats)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._roll_on(start)

    def step(self, action: SupportsIndex | None) -> None:
        """Play for `agent_selection`, then roll until someone must decide.

        Once the game has ended, each agent leaves it with `step(None)`.

        Raises:
            KofferliftError: The action is not in the mask. Nothing has changed.
        """
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        state = apply(self._game, decode_action(self._game, action))  # type: ignore[arg-type]
        self._steps_left -= 1
        self._roll_on(state)

    def observe(self, agent: str) -> dict[str, _farama.Array]:
        """New arrays `observation` and `action_mask`. An agent who waits has a mask of zeros."""
        seat = self._seats.get(agent) or self._seats[as_choice(agent, "agent", self._seats)]
        acting = seat is self._game.to_move and self._steps_left > 0
        return {
            "observation": observe(self._game, seat),
            "action_mask": _farama.mask(self._game, acting=acting),
        }

    def state(self) -> _farama.Array:
        """The position and the options, for a central critic: blue's view, as nothing is hidden."""
        return observe(self._game, Player.BLUE)

    def render(self) -> Any:
        """Show the board as `render_mode` says."""
        return _farama.draw(self._game, self.render_mode, "pettingzoo")

    def close(self) -> None:
        """There is nothing to release, but PettingZoo wants `close` beside `render`."""

    def _roll_on(self, state: State) -> None:
        while state.is_chance:
            state = apply(state, roll(self._dice))
        self._game = state
        self.agent_selection = self.possible_agents[state.to_move]
        # Only the last step pays, so no other has rewards to clear or to add up.
        if state.is_over:
            self.terminations = dict.fromkeys(self.agents, True)
            self.rewards = dict(zip(self.agents, rewards(state), strict=True))
            self._accumulate_rewards()
        elif not self._steps_left:
            self.truncations = dict.fromkeys(self.agents, True)
        if self.render_mode == "human":
            self.render()


pettingzoo.register("aec", raw_env.metadata["name"], f"{__name__}:env")
