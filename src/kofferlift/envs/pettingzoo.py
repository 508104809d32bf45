"""A PettingZoo AEC environment with one agent for each seat. It needs the extra `pettingzoo`.

Importing this module registers `kofferlift_v0` for `pettingzoo.make("aec", ...)`.
"""

from random import Random
from typing import Any, ClassVar, SupportsIndex

from kofferlift import Player, State, apply, roll
from kofferlift._support.bots import DEFAULT_MAX_MOVES
from kofferlift._support.checks import as_choice, as_count, as_int
from kofferlift._support.extras import needs_extra
from kofferlift.ai import NUM_ACTIONS, decode_action, observe
from kofferlift.envs._episodes import RulesLike, rewards, start_from, usual_start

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
    """Make the environment, inside PettingZoo's wrapper that refuses calls before `reset`.

    The arguments are those of `raw_env`.

    Examples:
        >>> table = env(rules=Rules(players=2))
        >>> table.reset(seed=1)
        >>> table.agents
        ['player_0', 'player_1']
    """
    return OrderEnforcingWrapper(
        raw_env(rules=rules, max_cycles=max_cycles, render_mode=render_mode)
    )


# PettingZoo's own games derive from `EzPickle`. This one does not, because such a pickle holds only
# the constructor's arguments, and would lose the game in progress.
class raw_env(pettingzoo.AECEnv):  # type: ignore[misc]
    """The environment without wrappers. It rolls the die, and the agents make every decision.

    The agents are `player_0`, `player_1` and so on. `player_0` is blue, and begins. The agents do
    not simply alternate: one agent can act several times in a row, and can have to put suitcases
    back during another agent's turn.

    Args:
        rules: The options, as `Rules` or as plain data such as `{"players": 2}`. `None` means
            the default rules.
        max_cycles: The limit on a game's length. A cycle is as many steps as there are players.
            For example, a game of two with `max_cycles=100` is truncated after 200 steps.
        render_mode: `"human"` prints the board after each step. With `"ansi"`, `render` returns
            the board as text. With `"svg"` it returns SVG, and with `"rgb_array"` pixels.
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
        """The current `State`, which you can pass to any other function of kofferlift."""
        return self._game

    def observation_space(self, agent: str) -> spaces.Dict:
        """Return the space of the observations that `observe(agent)` gives."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> "spaces.Discrete[Any]":
        """Return the space of action ids."""
        return self.action_spaces[agent]

    def reset(
        self, seed: SupportsIndex | None = None, options: dict[str, Any] | None = None
    ) -> None:
        """Begin a game. Without a `seed`, the die continues its sequence from the last game.

        To begin from another state, pass `options={"state": state}`, with a `State` or its JSON
        object. If the first roll from that state wins the game, the episode ends at once. Other
        options are ignored.

        Raises:
            KofferliftError: The given state is a finished game or has other rules than the
                environment. The environment is unchanged.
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
        """Play the action of `agent_selection`, and then roll the die until someone must decide.

        After the game has ended, call `step(None)` for each agent, as PettingZoo requires.

        Raises:
            KofferliftError: The mask does not allow the action. The game is unchanged.
        """
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        state = apply(self._game, decode_action(self._game, action))  # type: ignore[arg-type]
        self._steps_left -= 1
        self._roll_on(state)

    def observe(self, agent: str) -> dict[str, _farama.Array]:
        """Return new arrays under the keys `observation` and `action_mask`.

        The mask is all zeros unless this agent must act now.
        """
        seat = self._seats.get(agent) or self._seats[as_choice(agent, "agent", self._seats)]
        acting = seat is self._game.to_move and self._steps_left > 0
        return {
            "observation": observe(self._game, seat),
            "action_mask": _farama.mask(self._game, acting=acting),
        }

    def state(self) -> _farama.Array:
        """Return the whole position as one array, which is the same for all agents.

        Some training algorithms need such an array to rate a position for all agents at once. It
        is blue's observation, because the game has no hidden information.
        """
        return observe(self._game, Player.BLUE)

    def render(self) -> Any:
        """Print or return the board, depending on `render_mode`."""
        return _farama.draw(self._game, self.render_mode, "pettingzoo")

    def close(self) -> None:
        """Do nothing. PettingZoo requires `close` of every environment that has `render`."""

    def _roll_on(self, state: State) -> None:
        while state.is_chance:
            state = apply(state, roll(self._dice))
        self._game = state
        self.agent_selection = self.possible_agents[state.to_move]
        # Only the last step has rewards, so earlier steps need not clear or accumulate any.
        if state.is_over:
            self.terminations = dict.fromkeys(self.agents, True)
            self.rewards = dict(zip(self.agents, rewards(state), strict=True))
            self._accumulate_rewards()
        elif not self._steps_left:
            self.truncations = dict.fromkeys(self.agents, True)
        if self.render_mode == "human":
            self.render()


pettingzoo.register("aec", raw_env.metadata["name"], f"{__name__}:env")
