"""Pictures for the manual's pages, drawn by the library while the manual is built."""

import re
from collections.abc import Callable
from html import escape

import kofferlift as kl
from kofferlift.ai import RandomBot, play_game
from kofferlift.frontend import Game, describe, render_svg


def find(wanted: Callable[[kl.State], bool]) -> Game:
    """Play a random game of three players, up to a state in its middle that `wanted` accepts."""
    game = Game.from_record(play_game([RandomBot()] * 3, seed=3))
    return next(then for then in map(game.at, range(150, game.ply)) if wanted(then.state))


def illustration(game: Game) -> str:
    """Draw the board with rings around the legal moves, as an image that takes no clicks."""
    svg = render_svg(game, highlight=kl.legal_moves(game.state))
    return re.sub(' (tabindex|cursor)="[^"]*"', "", svg).replace('role="group"', 'role="img"')


def show(*games: Game, size: str = "") -> None:
    """Print the boards side by side, each with its status line as the caption."""
    _print_figures([(game, describe(game)) for game in games], size)


def story(start: kl.State, *steps: tuple[str, str]) -> None:
    """Print one board for each step. A step holds the moves to play, and then the caption."""
    game, figures = Game(start), []
    for moves, caption in steps:
        for move in filter(None, moves.split(",")):
            game = game.play(kl.parse_move(move))
        figures.append((game, caption))
    _print_figures(figures, size="")


def _print_figures(figures: list[tuple[Game, str]], size: str) -> None:
    html = "".join(
        f"<figure>{illustration(game)}<figcaption>{escape(caption)}</figcaption></figure>"
        for game, caption in figures
    )
    print(f'<div class="boards {size}">{html}</div>')
