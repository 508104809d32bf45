"""A Gymnasium environment in which one agent plays against bots. It needs the extra `gymnasium`.

Importing this module registers the id `Kofferlift-v0`. If you give `gymnasium.make` the longer id
`kofferlift.envs.gymnasium:Kofferlift-v0`, Gymnasium imports the module for you. Use the longer id
with worker processes, which do not share your imports.
"""

from collections.abc import Iterable
from functools import partial
from random import Random
from typing import Any, SupportsIndex

from kofferlift import KofferliftError, Player, Rules, State, apply, roll
from kofferlift._core.box import PlayerLike
from kofferlift._core.seats import as_seat
from kofferlift._support.bots import DEFAULT_MAX_MOVES, ask_bot, require_bot
from kofferlift._support.checks import as_choice, as_count, as_int, as_items
from kofferlift._support.errors import fault
from kofferlift._support.extras import needs_extra
from kofferlift.ai import BOTS, NUM_ACTIONS, Bot, GreedyBot, decode_action, observe
from kofferlift.envs._episodes import RulesLike, rewards, start_from, usual_start

with needs_extra("gymnasium", __name__):
    import gymnasium
    import numpy as np
    from numpy.typing import NDArray

    from kofferlift.envs import _farama

__all__ = ["KofferliftEnv"]

_MAX_ATTEMPTS = 100
"""How many games `reset` tries, to find one in which the agent gets to make a decision."""

_opponent_error = partial(fault, KofferliftError, "opponents")


class KofferliftEnv(gymnasium.Env[_farama.Array, SupportsIndex]):
    """An environment in which your agent plays one seat, and bots play the others.

    Each step plays one decision of the agent. The environment then rolls the die and plays the
    bots' moves until the agent must decide again.

    The reward is 1 for a win, `-1 / (players - 1)` for a loss, and 0 for any other step. `info`
    has the keys `action_mask` and `illegal_action`.

    Args:
        rules: The options, as `Rules` or as plain data such as `{"players": 2}`. `None` means
            the default rules.
        opponents: One bot that plays all other seats, or a list with a bot for each of them. The
            list starts with the seat after the agent's. In place of a bot, you can give a name
            from `kofferlift.ai.BOTS`. `None` means `GreedyBot()`.
        seat: The agent's seat. `None` picks a random seat for each game. Blue always begins.
        max_steps: The number of steps after which an episode is truncated.
        on_illegal: What to do with an action that the mask does not allow. With `"ignore"`, the
            action counts as a step, changes nothing else and sets `info["illegal_action"]`. With
            `"raise"`, it raises an error.
        render_mode: `"human"` prints the board after each step. With `"ansi"`, `render` returns
            the board as text. With `"svg"` it returns SVG, and with `"rgb_array"` pixels.

    Examples:
        >>> env = KofferliftEnv(rules=Rules(players=2), seat=Player.BLUE)
        >>> observation, info = env.reset(seed=1)
        >>> env.game_state.to_move, observation.shape
        (Player.BLUE, (112,))
    """

    metadata = _farama.METADATA

    def __init__(
        self,
        *,
        rules: RulesLike | None = None,
        opponents: Bot | str | Iterable[Bot | str] | None = None,
        seat: PlayerLike | None = None,
        max_steps: SupportsIndex = 10_000,
        on_illegal: str = "ignore",
        render_mode: str | None = None,
    ) -> None:
        self._start = self._game = usual_start(rules)
        self._opponents = _as_opponents(opponents, self._start.rules.players - 1)
        self._seats = _as_seats(seat, self._start.rules)
        self._seat = self._seats[0]
        self._max_steps = as_count(max_steps, "max_steps")
        self._steps_left = 0
        self._strict = as_choice(on_illegal, "on_illegal", ("ignore", "raise")) == "raise"
        self.render_mode = _farama.as_render_mode(render_mode)
        self.observation_space = _farama.observation_box()
        self.action_space = gymnasium.spaces.Discrete(NUM_ACTIONS)

    @property
    def game_state(self) -> State:
        """The current `State`, which you can pass to any other function of kofferlift."""
        return self._game

    @property
    def seat(self) -> Player:
        """The agent's seat in this game."""
        return self._seat

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[_farama.Array, dict[str, Any]]:
        """Begin a game, and play it up to the agent's first decision.

        To begin from another state, pass `options={"state": state}`, with a `State` or its JSON
        object. Other options are ignored. If the game ends before the agent has made any decision,
        it is played again with new rolls.

        Raises:
            KofferliftError: The given state is a finished game or has other rules than the
                environment. Also raised if 100 games in a row end before the agent's first
                decision.
        """
        start = start_from(options, self._start)
        super().reset(seed=None if seed is None else as_int(seed, "seed"))
        self._seat = self._seats[self.np_random.integers(len(self._seats))]
        self._dice, self._rng = (Random(self.np_random.bytes(16)) for _ in range(2))
        for _ in range(_MAX_ATTEMPTS):
            self._steps_left = self._max_steps
            self._play_on(start)
            if self._is_running():
                return self._observation_and_info(illegal=False)
        reason = f"{_MAX_ATTEMPTS} games ended before the agent's first decision as {self._seat}"
        raise fault(KofferliftError, "reset", f"{reason}; with seat=, choose another seat")

    def step(
        self, action: SupportsIndex
    ) -> tuple[_farama.Array, float, bool, bool, dict[str, Any]]:
        """Play the agent's action, and then the rolls and the bots' moves that follow it.

        Raises:
            KofferliftError: No episode is running, or the action is not from 0 to 43. With
                `on_illegal="raise"`, also raised for an illegal action. The game is unchanged.
        """
        if not self._is_running():
            raise fault(KofferliftError, "step", "no episode is running; call reset")
        number = as_int(action, "action")
        try:
            after = apply(self._game, decode_action(self._game, number))
        except KofferliftError:
            if self._strict or not 0 <= number < NUM_ACTIONS:
                raise
            after = None
        if after:
            self._play_on(after)
        self._steps_left -= 1
        observation, info = self._observation_and_info(illegal=after is None)
        over = self._game.is_over
        truncated = not over and not self._is_running()
        return observation, rewards(self._game)[self._seat], over, truncated, info

    def action_masks(self) -> NDArray[np.bool_]:
        """Return the mask of legal actions. MaskablePPO looks for a method with this name."""
        return _farama.mask(self._game, acting=self._is_running()).view(np.bool_)

    def render(self) -> Any:
        """Print or return the board, depending on `render_mode`."""
        return _farama.draw(self._game, self.render_mode, "gymnasium")

    def _is_running(self) -> bool:
        return self._steps_left > 0 and not self._game.is_over

    def _play_on(self, state: State) -> None:
        """Play rolls and bots' moves until the agent must decide. Truncate if the bots stall."""
        for _ in range(DEFAULT_MAX_MOVES):
            if state.is_chance:
                state = apply(state, roll(self._dice))
            elif state.is_over or state.to_move is self._seat:
                break
            else:
                state = self._after_opponents_move(state)
        else:
            self._steps_left = 0
        self._game = state

    def _after_opponents_move(self, state: State) -> State:
        bot = self._opponents[(state.to_move - self._seat) % state.rules.players - 1]
        # A bot's own errors reach the caller as they are. Only `sys.exit` is turned into an error.
        _, after = ask_bot(
            bot, state, self._rng, apply, catch=(SystemExit,), make_error=_opponent_error
        )
        return after

    def _observation_and_info(self, *, illegal: bool) -> tuple[_farama.Array, dict[str, Any]]:
        if self.render_mode == "human":
            self.render()
        info = {"action_mask": self.action_masks().view(np.int8), "illegal_action": illegal}
        return observe(self._game, self._seat), info


def _as_opponents(value: Bot | str | Iterable[Bot | str] | None, count: int) -> list[Bot]:
    if value is None:
        return [GreedyBot()] * count
    if isinstance(value, str) or callable(value):
        return [_as_bot(value)] * count
    bots = as_items(value, "opponents", ordered=True)
    if len(bots) != count:
        raise fault(KofferliftError, "opponents", f"these rules need {count}, not {len(bots)}")
    return [_as_bot(bot) for bot in bots]


def _as_bot(value: Bot | str) -> Bot:
    if isinstance(value, str):
        return BOTS[as_choice(value, "opponents", BOTS)]
    require_bot(value, "opponents")
    return value


def _as_seats(value: PlayerLike | None, rules: Rules) -> tuple[Player, ...]:
    return rules.seats if value is None else (as_seat(value, rules.players, "seat"),)


gymnasium.register("Kofferlift-v0", entry_point=f"{__name__}:KofferliftEnv")
