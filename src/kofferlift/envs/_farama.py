"""What Gymnasium and PettingZoo, both by the Farama Foundation, share: spaces and rendering."""

import warnings
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from kofferlift import State
from kofferlift._support.checks import as_choice
from kofferlift._support.text import listing
from kofferlift.ai import NUM_ACTIONS, action_mask
from kofferlift.ai._internal import OBSERVATION_HIGH
from kofferlift.envs._frames import frame
from kofferlift.frontend import render_svg, render_text

Array = NDArray[np.int8]

RENDER_MODES = ("human", "ansi", "svg", "rgb_array")
METADATA: dict[str, Any] = {"render_modes": list(RENDER_MODES), "render_fps": 2}


def observation_box() -> spaces.Space[Any]:
    """The space of `observe`. Always a new one, as a space has a random generator of its own."""
    return spaces.Box(0, np.array(OBSERVATION_HIGH, np.int8), dtype=np.int8)


def mask(state: State, *, acting: bool) -> Array:
    """A new mask, in the type that `Discrete.sample` insists on. Zeros for an agent who waits."""
    return action_mask(state).view(np.int8) if acting else np.zeros(NUM_ACTIONS, np.int8)


def as_render_mode(value: str | None) -> str | None:
    """One of the modes, or `None`."""
    return None if value is None else as_choice(value, "render_mode", RENDER_MODES)


def draw(state: State, mode: str | None, extra: str) -> Any:
    """What `render` does in each mode, in the environment of that extra."""
    if mode == "rgb_array":
        return frame(state, extra)
    if mode == "svg":
        return render_svg(state)
    if mode == "ansi":
        return render_text(state)
    if mode == "human":
        print(render_text(state), end="\n\n")
    else:
        modes = listing(map(repr, RENDER_MODES))
        warnings.warn(f"render: make the environment with render_mode={modes}", stacklevel=3)
    return None
