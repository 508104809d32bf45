"""What Gymnasium and PettingZoo, both by the Farama Foundation, share: spaces and rendering."""

import warnings
from io import BytesIO
from pathlib import Path
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from kofferlift import State
from kofferlift._support.checks import as_choice
from kofferlift._support.extras import needs_extra
from kofferlift._support.text import listing
from kofferlift.ai import NUM_ACTIONS, action_mask
from kofferlift.ai._internal import OBSERVATION_HIGH
from kofferlift.frontend import render_svg, render_text

Array = NDArray[np.int8]

RENDER_MODES = ("human", "ansi", "svg", "rgb_array")
METADATA: dict[str, Any] = {"render_modes": list(RENDER_MODES), "render_fps": 2}

# A server often has no fonts, so frames use one that comes with Matplotlib, and never the system's.
_FAMILY, _FONT = "DejaVu Sans", "fonts/ttf/DejaVuSans-Bold.ttf"


def observation_box() -> spaces.Space[Any]:
    """Make the space of observations. It is not shared, since it has its own random generator."""
    return spaces.Box(0, np.array(OBSERVATION_HIGH, np.int8), dtype=np.int8)


def mask(state: State, *, acting: bool) -> Array:
    """Make an action mask of `int8`, as `Discrete.sample` requires. It is zero unless `acting`."""
    return action_mask(state).view(np.int8) if acting else np.zeros(NUM_ACTIONS, np.int8)


def as_render_mode(value: str | None) -> str | None:
    """Accept one of the render modes, or `None`."""
    return None if value is None else as_choice(value, "render_mode", RENDER_MODES)


def draw(state: State, mode: str | None, extra: str) -> Any:
    """Do what `render` does in `mode`. `extra` is the one to suggest if a library is missing."""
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


def frame(state: State, extra: str) -> NDArray[np.uint8]:
    """Draw the board on white, as a new array of shape (height, width, 3).

    The libraries for this are slow to import, so they are imported only when a frame is needed.
    """
    with needs_extra(extra, "render_mode='rgb_array'"):
        import matplotlib
        import resvg_py
        from PIL import Image

    # Without its font, resvg would silently leave out all text.
    font = Path(matplotlib.get_data_path(), _FONT).resolve(strict=True)
    png = resvg_py.svg_to_bytes(
        svg_string=render_svg(state),
        background="white",
        skip_system_fonts=True,
        font_files=[str(font)],
        sans_serif_family=_FAMILY,
        serif_family=_FAMILY,  # resvg falls back on this for any family that it lacks.
    )
    return np.array(Image.open(BytesIO(png)).convert("RGB"))
