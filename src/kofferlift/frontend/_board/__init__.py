"""The pictures of the board, as text and as SVG.

`scene` gathers what a picture shows, and `text` and `svg` draw it. The SVG consists of the `hotel`
and the `panel` beside it, which are made of `artwork` and written as `markup`. `clicks` decides
which move each part stands for, and `colours` reads a caller's CSS colours.
"""

from kofferlift.frontend._board.hotel import lift_transform
from kofferlift.frontend._board.svg import piece_transforms, render_for_screen, render_svg
from kofferlift.frontend._board.text import render_text

__all__ = ["lift_transform", "piece_transforms", "render_for_screen", "render_svg", "render_text"]
