"""The board as pixels. What that needs is imported only when a frame is asked for."""

from io import BytesIO
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from kofferlift import State
from kofferlift._support.extras import needs_extra
from kofferlift.frontend import render_svg

# A server often has no font, so we take the one that Matplotlib ships, and none of the system's.
_FAMILY, _FONT = "DejaVu Sans", "fonts/ttf/DejaVuSans-Bold.ttf"


def frame(state: State, extra: str) -> NDArray[np.uint8]:
    """A new array of height, width and RGB, on white. `extra` is what to install if that fails."""
    with needs_extra(extra, "render_mode='rgb_array'"):
        import matplotlib
        import resvg_py
        from PIL import Image

    # Without its font, resvg would leave out all text and say nothing.
    font = Path(matplotlib.get_data_path(), _FONT).resolve(strict=True)
    png = resvg_py.svg_to_bytes(
        svg_string=render_svg(state),
        background="white",
        skip_system_fonts=True,
        font_files=[str(font)],
        sans_serif_family=_FAMILY,
        serif_family=_FAMILY,  # Which is also where resvg ends up for a family that it lacks.
    )
    return np.array(Image.open(BytesIO(png)).convert("RGB"))
