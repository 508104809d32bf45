"""Probes of the batch engine and the environments. Each imports its extra only when it runs."""

from collections.abc import Iterator
from importlib import import_module
from typing import Any

import attrs

import kofferlift as kl
from tools.compat.samples import RULES, digest


def batch_trace(games: Any) -> str:
    """All that a batch shows over some random steps."""
    seen = []
    for _ in range(300):
        games.step(games.random_actions())
        arrays = games.observations, games.masks, games.to_move, games.winners
        seen.append([(str(array.dtype), array.tolist()) for array in arrays])
    return digest(seen)


def batch() -> Iterator[str]:
    """The games that a seed gives."""
    module = import_module("kofferlift.ai.batch")
    for number, rules in enumerate(RULES):
        yield f"batch {number} plays {batch_trace(module.Batch(4, rules=rules, seed=number))}"
        wins = module.playouts(kl.new_game(rules), 500, seed=number)
        yield f"playouts {number} give {wins.tolist()}"


def gymnasium_trace(env: Any) -> str:
    """The rest of an episode, always with the lowest action."""
    seen, done = [], False
    while not done:
        action = env.unwrapped.action_masks().argmax()
        observation, reward, terminated, truncated, info = env.step(action)
        seen.append((observation.tolist(), reward, terminated, info["action_mask"].tolist()))
        done = terminated or truncated
    return digest(seen)


def gymnasium() -> Iterator[str]:
    """The id, the spaces, the keys of `info`, and seeded episodes."""
    import_module("kofferlift.envs.gymnasium")
    for number, rules in enumerate(RULES):
        env = import_module("gymnasium").make("Kofferlift-v0", rules=rules)
        _, info = env.reset(seed=number)
        yield from (f"reset's info has {key}" for key in info)
        yield from (f"step's info has {key}" for key in env.step(info["action_mask"].argmin())[4])
        yield f"episode {number} is {gymnasium_trace(env)}"
    yield from _spaces(env.observation_space, env.action_space)
    yield from (f"it renders {mode}" for mode in env.metadata["render_modes"])


def pettingzoo_trace(env: Any) -> str:
    """The rest of an episode, always with the lowest action."""
    seen = []
    for agent in env.agent_iter(2000):
        observation, reward, terminated, truncated, _ = env.last()
        mask = observation["action_mask"]
        seen.append((agent, observation["observation"].tolist(), mask.tolist(), reward))
        seen.append((agent, env.state().tolist(), terminated, truncated))
        env.step(None if terminated or truncated else mask.argmax())
    return digest(seen)


def pettingzoo() -> Iterator[str]:
    """The id, the agents, the spaces, and seeded episodes."""
    import_module("kofferlift.envs.pettingzoo")
    for number, rules in enumerate(RULES):
        env = import_module("pettingzoo").make("aec", "kofferlift_v0", rules=rules)
        env.reset(seed=number)
        yield f"episode {number} is {pettingzoo_trace(env)}"
    yield f"{env.metadata['name']} has the agents {env.possible_agents}"
    agent = env.possible_agents[0]
    yield from _spaces(env.observation_space(agent)["observation"], env.action_space(agent))
    yield from (f"it renders {mode}" for mode in env.metadata["render_modes"])


def _spaces(observations: Any, actions: Any) -> Iterator[str]:
    bounds = digest([observations.low.tolist(), observations.high.tolist()])
    kind = observations.dtype
    yield f"observations are {kind} within {bounds}, and there are {actions.n} actions"


def openspiel_trace(state: Any) -> str:
    """The rest of a game, going round the legal actions."""
    seen: list[object] = []
    while not state.is_terminal():
        actions = state.legal_actions()
        seen.append((state.current_player(), actions, list(state.observation_tensor(0))))
        state.apply_action(actions[len(seen) ** 2 // 7 % len(actions)])
    return digest([seen, state.returns()])


def openspiel() -> Iterator[str]:
    """The game's name and parameters, and the ids of actions and rolls along a game."""
    import_module("kofferlift.envs.openspiel")
    load_game = import_module("pyspiel").load_game
    defaults = load_game("python_kofferlift").get_parameters()
    yield from (f"the parameter {name} is {value!r}" for name, value in defaults.items())
    for number, rules in enumerate(RULES):
        floors = {"bonus_floors": ";".join(map(str, rules.bonus_floors)), "max_game_length": 400}
        game = load_game("python_kofferlift", attrs.asdict(rules) | floors)
        yield f"game {number} is {openspiel_trace(game.new_initial_state())}"
