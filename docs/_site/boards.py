"""Boards for the manual's pages, taken from games that the library plays."""

import re
from collections.abc import Callable
from html import escape

import kofferlift as kl
from kofferlift.ai import RandomBot, play_game
from kofferlift.frontend import Game, describe, render_svg


def find(wanted: Callable[[kl.State], bool]) -> Game:
    """A random game of three, up to the first state from its middle on that fits."""
    game = Game.from_record(play_game([RandomBot()] * 3, seed=3))
    return next(then for then in map(game.at, range(150, game.ply)) if wanted(then.state))


def illustration(game: Game) -> str:
    """The board with its rings. Nothing here answers a click, so it is an image without buttons."""
    svg = render_svg(game, highlight=kl.legal_moves(game.state))
    return re.sub(' (tabindex|cursor)="[^"]*"', "", svg).replace('role="group"', 'role="img"')


def show(*games: Game, size: str = "") -> None:
    """Side by side, each with its legal moves ringed and its sentence below."""
    figures = (
        f"<figure>{illustration(game)}<figcaption>{escape(describe(game))}</figcaption></figure>"
        for game in games
    )
    print(f'<div class="boards {size}">{"".join(figures)}</div>')
