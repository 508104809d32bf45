import random

import pygame
import pytest

from docs.examples import desktop
from kofferlift import Rules, new_game, position
from kofferlift.frontend import Match, label


@pytest.fixture
def app(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    yield desktop.App(Match(new_game(Rules(players=3, tips_to_win=2)), seed=1))
    pygame.quit()


def click(where):
    pygame.event.post(pygame.event.Event(pygame.MOUSEBUTTONDOWN, button=1, pos=where))


def test_a_whole_game_is_played_by_clicks(app):
    rng, clicks = random.Random(1), 0
    for _ in range(3000):
        if targets := list(app.targets()):
            assert {move for _, move in targets} == set(app.match.choices(desktop.YOU))
            assert all(app.screen.get_rect().contains(rect) for rect, _ in targets)
            click(rng.choice(targets)[0].center)
            clicks += 1
        assert app.frame(1)
        if app.match.state.is_over:
            break
    assert app.match.state.is_over
    assert app.pieces.state == app.match.state
    assert clicks > 10
    pygame.event.post(pygame.event.Event(pygame.QUIT))
    assert not app.frame(1)


def test_sprites_glide_and_arrive(app):
    while not app.match.state.cargo:
        click(next(app.targets())[0].center)
        app.frame(1 / 60)
    [piece] = [piece for piece in app.pieces if piece.spot.area == "lift"]
    goal, gaps = desktop.place(piece, app.match.state.lift), []
    for _ in range(30):
        gaps.append(app.sprites[piece.id].distance_to(goal))
        app.frame(1 / 60)
    assert gaps == sorted(gaps, reverse=True)
    assert gaps[0] > 50 > 3 > gaps[-1]


def test_the_most_buttons_and_the_longest_labels_fit(app):
    swapping = position(floors={4: "BRYG", 5: "B"}, lift=4, cargo="RYG", phase="load")
    loading = position(floors={4: "RYG"}, lift=4, cargo="B", phase="load")
    for state, count in ((swapping, 12), (loading, 3)):
        app.match = Match(state)
        assert len(list(app.targets())) == count
        for rect, choice in app.targets():
            assert app.screen.get_rect().contains(rect)
            assert app.font.size(label(state, choice))[0] < rect.width
