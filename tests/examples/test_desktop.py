import random
import subprocess
import sys

import pygame
import pytest

from docs.examples import desktop
from kofferlift import Rules, new_game, position
from kofferlift.frontend import Match, Spot
from tests.support import RED, TWO

YOU = desktop.YOU
THREE_BLUE = position(TWO, floors={4: "BBB"}, lift=4, phase="load")


@pytest.fixture(autouse=True)
def _no_real_window(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    yield
    pygame.quit()


def point(app, handle):
    """A point on a handle. For the lift and a level, it is on no suitcase."""
    rect = desktop.areas(app.points())[handle]
    return rect.center if handle.startswith("suitcase") else (rect.right - 4, rect.centery)


def send(app, kind, where):
    pygame.event.post(pygame.event.Event(kind, button=pygame.BUTTON_LEFT, pos=where))
    assert app.frame(0)


def drag(app, start, end):
    send(app, pygame.MOUSEBUTTONDOWN, start)
    send(app, pygame.MOUSEBUTTONUP, end)


def click(app, where):
    drag(app, where, where)


def settle(app):
    while app.waiting or app.progress < 1:
        app.animate(1)


def ids_at(app, *spot):
    return [piece.id for piece in app.match.pieces if piece.spot == Spot(*spot)]


@pytest.mark.parametrize("by_dragging", [True, False])
def test_a_whole_game_is_played_and_then_a_rematch(by_dragging):
    start = new_game(Rules(players=2, tips_to_win=2))
    app, rng = desktop.App(Match(start, seed=1, tags={"red bot": "random"})), random.Random(1)
    kinds = set()
    while not app.match.is_over:
        gesture, before = rng.choice(app.gestures()), app.match
        source, target = point(app, gesture.source), point(app, gesture.target or gesture.source)
        if by_dragging:
            drag(app, source, target)
        else:
            click(app, source)
            if app.match is before:
                click(app, target)
        assert str(app.match.game.moves[before.game.ply]).startswith(gesture.choice)
        kinds.add(gesture.choice.split()[0])
        settle(app)
        assert app.keyframe.pieces == tuple(app.match.pieces)
    assert kinds >= {"roll", "ride", "load", "swap", "pass", "place"}

    click(app, desktop.REMATCH.center)
    assert (app.match.is_over, app.match.game.start.turn) == (False, RED)
    pygame.event.post(pygame.event.Event(pygame.QUIT))
    assert not app.frame(1)


def test_the_dragged_suitcase_follows_the_pointer_and_glides_into_the_lift():
    app = desktop.App(Match(THREE_BLUE))
    first = ids_at(app, "floor", 4)[0]
    handle, lift = f"suitcase {first}", point(app, "lift")
    send(app, pygame.MOUSEBUTTONDOWN, point(app, handle))
    send(app, pygame.MOUSEMOTION, lift)
    assert app.points()[handle] == lift
    send(app, pygame.MOUSEBUTTONUP, lift)
    assert ids_at(app, "lift") == [first]

    goal, gaps = desktop.place(app.match.pieces[first], 4), []
    for _ in range(30):
        gaps.append(round(app.points()[handle].distance_to(goal)))
        app.frame(1 / 60)
    assert gaps == sorted(gaps, reverse=True)
    assert gaps[0] > gaps[10] > gaps[-1] == 0


def test_a_drop_that_is_no_move_glides_back():
    app = desktop.App(Match(THREE_BLUE))
    before, places = app.match, app.points()
    drag(app, point(app, f"suitcase {ids_at(app, 'floor', 4)[0]}"), point(app, "level 9"))
    assert (app.match, app.picked) == (before, None)
    assert app.points() != places
    settle(app)
    assert app.points() == places


def test_a_restart_and_an_undo_keep_every_suitcase_in_its_place(tmp_path):
    file = tmp_path / "match.json"
    app = desktop.App(Match(THREE_BLUE), file)
    at_first = app.points()
    click(app, point(app, f"suitcase {ids_at(app, 'floor', 4)[0]}"))
    settle(app)
    restarted = desktop.App(desktop.resume(file), file)
    assert restarted.points() == app.points() != at_first
    click(restarted, desktop.UNDO.center)
    settle(restarted)
    assert (restarted.points(), desktop.resume(file).game.ply) == (at_first, 0)


def test_a_new_match_has_a_bot_in_every_other_seat(tmp_path):
    match = desktop.resume(tmp_path / "none.json")
    assert {YOU, *match.bots(desktop.BOTS)} == set(match.state.rules.seats)


def test_a_damaged_file_is_named_and_left_alone(tmp_path):
    file = tmp_path / "match.json"
    file.write_text("{")
    command = [sys.executable, desktop.__file__, file]
    done = subprocess.run(command, capture_output=True, text=True, check=False, timeout=60)
    assert (done.returncode, file.read_text()) == (1, "{")
    assert done.stderr.splitlines()[-1].startswith(f"{file}: line 1: not valid JSON")
