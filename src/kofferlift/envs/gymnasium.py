"""The game as a Gymnasium environment, for one agent against bots. Needs the extra `gymnasium`.

Importing this module registers `Kofferlift-v0` for `gymnasium.make`.
"""

from collections.abc import Iterable
from random import Random
from typing import Any, SupportsIndex

from kofferlift import KofferliftError, Move, Player, Rules, State, apply, roll
from kofferlift._core.box import PlayerLike
from kofferlift._core.seats import as_seat
from kofferlift._support.bots import DEFAULT_MAX_MOVES, name_of, require_bot
from kofferlift._support.checks import as_choice, as_count, as_int, as_items
from kofferlift._support.errors import fault
from kofferlift._support.extras import needs_extra
from kofferlift._support.text import quote
from kofferlift.ai import BOTS, NUM_ACTIONS, Bot, GreedyBot, decode_action, observe
from kofferlift.envs._rewards import rewards
from kofferlift.envs._starts import RulesLike, start_from, usual_start

with needs_extra("gymnasium", __name__):
    import gymnasium
    import numpy as np
    from numpy.typing import NDArray

    from kofferlift.envs import _farama

__all__ = ["KofferliftEnv"]

_MAX_DEALS = 100


class KofferliftEnv(gymnasium.Env[_farama.Array, SupportsIndex]):
    """One seat of a game. A step is one of the agent's decisions, and all up to its next one.

    The reward is 1 for a win, `-1 / (players - 1)` for a loss, and otherwise 0. `info` has
    `action_mask` and `illegal_action`.

    Args:
        rules: The options, as `Rules` or as plain data such as `{"players": 2}`. `None` means
            `Rules()`.
        opponents: One bot for all other seats, or one for each, clockwise from the agent. A bot
            may be a name in `kofferlift.ai.BOTS`. `None` means `GreedyBot()`.
        seat: The agent's seat. With `None` it is drawn for each game. Blue begins.
        max_steps: An episode is truncated after this many steps.
        on_illegal: With `"ignore"`, an action outside the mask changes nothing, sets
            `info["illegal_action"]` and counts as a step. With `"raise"` it is an error.
        render_mode: `"human"` prints the board after each step. With `"ansi"` or `"svg"`,
            `render` returns it as text, and with `"rgb_array"` as pixels.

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
        """The position, for use with the rest of kofferlift."""
        return self._game

    @property
    def seat(self) -> Player:
        """The agent's seat in this game."""
        return self._seat

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[_farama.Array, dict[str, Any]]:
        """Begin a game, and play it up to the agent's first decision.

        `options={"state": state}` begins this episode from a `State` or its JSON object. Other
        options are ignored. A game that ends before the agent has a decision is played again,
        with new dice.

        Raises:
            KofferliftError: That state is over or under other rules, or a hundred games in a row
                ended before the agent had a decision.
        """
        start = start_from(options, self._start)
        super().reset(seed=None if seed is None else as_int(seed, "seed"))
        self._seat = self._seats[self.np_random.integers(len(self._seats))]
        self._dice, self._rng = (Random(self.np_random.bytes(16)) for _ in range(2))
        for _ in range(_MAX_DEALS):
            self._steps_left = self._max_steps
            self._play_on(start)
            if self._is_running():
                return self._show(illegal=False)
        reason = f"{_MAX_DEALS} games ended before the agent's first decision as {self._seat}"
        raise fault(KofferliftError, "reset", f"{reason}; with seat=, fix a seat that gets one")

    def step(
        self, action: SupportsIndex
    ) -> tuple[_farama.Array, float, bool, bool, dict[str, Any]]:
        """Play an action id, and then the die and the bots.

        Raises:
            KofferliftError: No episode is running, the id is not 0 to 43, or it is outside the
                mask under `on_illegal="raise"`. Nothing has changed.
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
        observation, info = self._show(illegal=after is None)
        over = self._game.is_over
        truncated = not over and not self._is_running()
        return observation, rewards(self._game)[self._seat], over, truncated, info

    def action_masks(self) -> NDArray[np.bool_]:
        """The legal action ids, under the name by which MaskablePPO asks."""
        return _farama.mask(self._game, acting=self._is_running()).view(np.bool_)

    def render(self) -> Any:
        """Show the board as `render_mode` says."""
        return _farama.draw(self._game, self.render_mode, "gymnasium")

    def _is_running(self) -> bool:
        return self._steps_left > 0 and not self._game.is_over

    def _play_on(self, state: State) -> None:
        """Let the die and the bots move. Should they never let the agent decide, truncate."""
        for _ in range(DEFAULT_MAX_MOVES):
            if state.is_chance:
                state = apply(state, roll(self._dice))
            elif state.is_over or state.to_move is self._seat:
                break
            else:
                state = apply(state, self._opponents_move(state))
        else:
            self._steps_left = 0
        self._game = state

    def _opponents_move(self, state: State) -> Move:
        bot = self._opponents[(state.to_move - self._seat) % state.rules.players - 1]
        try:
            return bot(state, self._rng)
        except SystemExit as error:  # It would end the training as if all were well.
            reason = f"the bot {quote(name_of(bot))} called sys.exit as {state.to_move}"
            raise fault(KofferliftError, "opponents", reason) from error

    def _show(self, *, illegal: bool) -> tuple[_farama.Array, dict[str, Any]]:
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
