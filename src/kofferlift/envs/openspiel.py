"""The game for OpenSpiel, with explicit chance nodes. It needs the extra `openspiel`.

Importing this module registers `python_kofferlift` for `pyspiel.load_game`. Its parameters are
the fields of `Rules`, and `max_game_length`.

Examples:
    >>> import pyspiel
    >>> game = pyspiel.load_game("python_kofferlift(players=2,bonus_floors=[2;8])")
    >>> game.new_initial_state().game_state.rules
    Rules(players=2, bonus_floors=(2, 8))
"""

from collections.abc import Mapping
from typing import Any

import attrs

from kofferlift import (
    InvalidRulesError,
    KofferliftError,
    Roll,
    Rules,
    State,
    apply,
    chance_outcomes,
    legal_moves,
    new_game,
)
from kofferlift._core.box import SEATS
from kofferlift._core.moves import ROLLS
from kofferlift._core.options import DEFAULT_RULES
from kofferlift._support.bots import DEFAULT_MAX_MOVES
from kofferlift._support.checks import as_choice, as_count, wrong_type
from kofferlift._support.errors import fault
from kofferlift._support.extras import needs_extra
from kofferlift._support.numerals import read_numbers
from kofferlift._support.text import quote
from kofferlift.ai import NUM_ACTIONS, OBSERVATION_SIZE, decode_action, encode_move, observe
from kofferlift.envs._episodes import WIN, given_start, loss, rewards
from kofferlift.formats import from_code, to_code
from kofferlift.frontend import render_text

with needs_extra("openspiel", __name__):
    import numpy as np
    import pyspiel
    from open_spiel.python.observation import IIGObserverForPublicInfoGame

__all__ = ["KofferliftGame", "KofferliftState"]

_CHANCE = int(pyspiel.PlayerId.CHANCE)
_TERMINAL = int(pyspiel.PlayerId.TERMINAL)


def _parameters(rules: Rules, max_game_length: int) -> dict[str, Any]:
    # In a game string, a comma would end the parameter and a bare "3" would be an integer.
    return {
        name: f"[{';'.join(map(str, value))}]" if isinstance(value, tuple) else value
        for name, value in attrs.asdict(rules, recurse=False).items()
    } | {"max_game_length": max_game_length}


def _read_parameter(name: str, value: object) -> Any:
    """Convert a game parameter for `Rules`. Only a list of floors needs it, as it is text."""
    if not isinstance(_DEFAULTS[name], str):
        return value
    if not isinstance(value, str):
        raise wrong_type(value, name, "text such as '[3;6;9]'")
    return read_numbers(value, name, InvalidRulesError)


_DEFAULTS = _parameters(DEFAULT_RULES, DEFAULT_MAX_MOVES)

_GAME_TYPE = pyspiel.GameType(
    short_name="python_kofferlift",
    long_name="Python Kofferlift",
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
    information=pyspiel.GameType.Information.PERFECT_INFORMATION,
    utility=pyspiel.GameType.Utility.ZERO_SUM,
    reward_model=pyspiel.GameType.RewardModel.TERMINAL,
    min_num_players=min(SEATS),
    max_num_players=max(SEATS),
    provides_information_state_string=True,
    provides_information_state_tensor=False,
    provides_observation_string=True,
    provides_observation_tensor=True,
    parameter_specification=_DEFAULTS,
)


class KofferliftGame(pyspiel.Game):  # type: ignore[misc]
    """The game that `pyspiel.load_game("python_kofferlift", params)` returns.

    Args:
        params: Any fields of `Rules`, and `max_game_length`. Give `bonus_floors` as text, such as
            `"[3;6;9]"`. After `max_game_length` decisions without a winner, the game is cut off.
            OpenSpiel counts that as a draw, although the rules have no draws.
    """

    def __init__(self, params: Mapping[str, Any] | None = None) -> None:
        options = {
            name: _read_parameter(as_choice(name, "params", _DEFAULTS), value)
            for name, value in (params or {}).items()
        }
        length = as_count(options.pop("max_game_length", DEFAULT_MAX_MOVES), "max_game_length")
        rules = Rules(**options)
        info = pyspiel.GameInfo(
            num_distinct_actions=NUM_ACTIONS,
            max_chance_outcomes=len(ROLLS),
            num_players=rules.players,
            min_utility=loss(rules.players),
            max_utility=WIN,
            utility_sum=0.0,
            max_game_length=length,
        )
        super().__init__(_GAME_TYPE, info, _parameters(rules, length))
        self._start = new_game(rules)  # Kept, because every `clone` makes an initial state.

    def new_initial_state(
        self, state: State | Mapping[str, Any] | str | None = None
    ) -> "KofferliftState":
        """Return the first node of a game. In a new game, this is blue's roll of the die.

        Args:
            state: Another state to begin from, as a `State`, its JSON object or its position code.

        Raises:
            KofferliftError: The given state is a finished game or has other rules than this game.
        """
        node = KofferliftState(self)
        node._game = given_start(from_code(state) if isinstance(state, str) else state, self._start)
        if node._game != self._start:
            node._origin = f"{to_code(node._game)}: "
        return node

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> Any:
        """Return the object that OpenSpiel uses to describe a state to a player.

        By default, the object describes the present position. If `iig_obs_type.perfect_recall` is
        true, it describes the history of actions instead.
        """
        if iig_obs_type and (iig_obs_type.perfect_recall or not iig_obs_type.public_info):
            return _HistoryObserver(iig_obs_type, params)
        if params:
            reason = f"an observer takes no parameters, but got {quote(params)}"
            raise fault(KofferliftError, "params", reason)
        return _Observer()

    def __reduce__(self) -> tuple[Any, ...]:
        # OpenSpiel's own pickling restores the C++ half of a game, and loses the Python half.
        return type(self), (self.get_parameters(),)


class KofferliftState(pyspiel.State):  # type: ignore[misc]
    """A node of the game tree.

    A player's actions are action ids. The chance outcomes 0 to 5 are the six faces of the die.
    """

    # If the game began from a given state, this holds its code, to put before the history.
    _origin = ""

    def __init__(self, game: KofferliftGame) -> None:
        super().__init__(game)
        self._game: State = game._start
        self._decisions_left: int = game.max_game_length()

    @property
    def game_state(self) -> State:
        """The current `State`, which you can pass to any other function of kofferlift."""
        return self._game

    def current_player(self) -> int:
        """Return the seat that must decide, or OpenSpiel's id for chance or for a finished game."""
        if self.is_terminal():
            return _TERMINAL
        return _CHANCE if self._game.is_chance else int(self._game.to_move)

    def is_terminal(self) -> bool:
        """Return whether someone has won, or the game has reached `max_game_length`."""
        return self._game.is_over or not self._decisions_left

    def returns(self) -> list[float]:
        """Return 1 for the winner, and an equal share of -1 for each other player.

        All values are 0 if nobody has won.
        """
        return rewards(self._game)

    def chance_outcomes(self) -> list[tuple[int, float]]:
        """List each face of the die with its probability, or nothing unless at a chance node."""
        outcomes = () if self.is_terminal() else chance_outcomes(self._game)
        return [(outcome, float(chance)) for outcome, (_, chance) in enumerate(outcomes)]

    def _legal_actions(self, player: int) -> list[int]:
        # OpenSpiel needs ascending ids. Moves come in seat order, but ids count from the mover.
        return sorted(encode_move(self._game, move) for move in legal_moves(self._game))

    def _apply_action(self, action: int) -> None:
        state = self._game
        if not self._decisions_left:
            raise fault(KofferliftError, "action", "the game has ended, at its max_game_length")
        if state.is_chance:
            self._game = apply(state, _roll(action))
        else:
            self._game = apply(state, decode_action(state, action))
            self._decisions_left -= 1

    def _action_to_string(self, player: int, action: int) -> str:
        """Name any id, even one that is no move here, because tools ask for all of them."""
        state = self._game
        if player not in (_CHANCE, _TERMINAL, state.to_move):
            state = new_game(state.rules, first=player)  # An id counts colours from `player`.
        try:
            return str(_roll(action) if player == _CHANCE else decode_action(state, action))
        except KofferliftError:
            return f"unused {action}"

    def __str__(self) -> str:
        """Return the board and then the position code.

        Algorithms use this text as a key, and the board alone does not show the whole state.
        """
        drawn = self.is_terminal() and not self._game.is_over
        note = "The game is a draw, at its max_game_length.\n" if drawn else ""
        return f"{render_text(self._game)}\n{note}{to_code(self._game)}"


def _roll(outcome: int) -> Roll:
    if not 0 <= outcome < len(ROLLS):
        reason = f"a chance outcome is 0 to {len(ROLLS) - 1}, not {outcome}"
        raise fault(KofferliftError, "action", reason)
    return ROLLS[outcome]


class _Observer:
    """An observer as OpenSpiel expects it, with one tensor that is overwritten in place."""

    def __init__(self) -> None:
        self.tensor = np.zeros(OBSERVATION_SIZE, np.float32)
        self.dict = {"observation": self.tensor}

    def set_from(self, state: KofferliftState, player: int) -> None:
        self.tensor[:] = observe(state.game_state, player)

    def string_from(self, state: KofferliftState, player: int) -> str:
        return repr(state.game_state)


class _HistoryObserver(IIGObserverForPublicInfoGame):  # type: ignore[misc]
    """An observer of the history. It adds the start, since the history alone may be ambiguous."""

    def string_from(self, state: KofferliftState, player: int) -> str:
        history: str = super().string_from(state, player)
        return state._origin + history if self._iig_obs_type.public_info else history


pyspiel.register_game(_GAME_TYPE, KofferliftGame)
