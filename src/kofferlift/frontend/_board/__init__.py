"""The pictures of the board, as text and as SVG."""

from kofferlift.frontend._board.board import render_svg
from kofferlift.frontend._board.text import render_text

__all__ = ["render_svg", "render_text"]
