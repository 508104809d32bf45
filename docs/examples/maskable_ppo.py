"""Train an agent with MaskablePPO. This needs the extra `gymnasium`, and `sb3-contrib`."""

import sys
from random import Random

from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env

import kofferlift as kl
from kofferlift.ai import BOTS, action_mask, decode_action, observe, tournament

# The part before the colon tells Gymnasium which module to import, so worker processes find it too.
ENV_ID = "kofferlift.envs.gymnasium:Kofferlift-v0"

steps = int(sys.argv[1]) if sys.argv[1:] else 200_000

# The only reward comes at the end of a game, so the agent learns faster from short games.
options = {"rules": {"players": 2, "tips_to_win": 2}, "opponents": "random"}
envs = make_vec_env(ENV_ID, n_envs=16, seed=1, env_kwargs=options)
model = MaskablePPO("MlpPolicy", envs, n_steps=128, batch_size=256, learning_rate=1e-3, seed=1)
model.learn(steps)


def learner(state: kl.State, rng: Random) -> kl.Move:
    """Play the trained model as an ordinary bot."""
    observation, mask = observe(state, state.to_move), action_mask(state)
    action, _ = model.predict(observation, action_masks=mask, deterministic=True)
    return decode_action(state, int(action))


for name in ("random", "greedy"):
    result = tournament({"ppo": learner, name: BOTS[name]}, games=1000, seed=1)
    print(result.wins, "{:.1%} to {:.1%}".format(*result.intervals["ppo"]))
