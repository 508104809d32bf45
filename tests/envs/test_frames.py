"""`render_mode="rgb_array"`."""

import re
import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import pytest

from kofferlift import new_game
from kofferlift.envs import _farama
from kofferlift.envs.gymnasium import KofferliftEnv
from kofferlift.frontend import render_svg
from tests.envs.support import MIDWAY
from tests.support import TWO


def frame_of(state):
    env = KofferliftEnv(rules=state.rules, seat=state.to_move, render_mode="rgb_array")
    env.reset(seed=1, options={"state": state})
    return env.render()


def frame_of_svg(monkeypatch, svg):
    monkeypatch.setattr(_farama, "render_svg", lambda state: svg)
    return frame_of(MIDWAY)


def test_a_frame_is_the_picture_at_its_size_in_a_new_array():
    frame, root = frame_of(MIDWAY), ElementTree.fromstring(render_svg(MIDWAY))
    assert frame.shape == (int(root.get("height")), int(root.get("width")), 3)
    assert frame.dtype == np.uint8
    assert frame.shape[0] % 2 == frame.shape[1] % 2 == 0  # Or most players refuse the video.
    assert frame_of(new_game()).shape == frame.shape
    assert not np.array_equal(frame_of(new_game(TWO)), frame)
    frame[:] = 0
    assert frame_of(MIDWAY).any()


def test_the_channels_are_red_green_and_blue_on_white(monkeypatch):
    svg = (
        '<svg xmlns="http://www.w3.org/2000/svg" width="2" height="1">'
        '<rect width="1" height="1" fill="#ff8000"/></svg>'
    )
    assert frame_of_svg(monkeypatch, svg).tolist() == [[[255, 128, 0], [255, 255, 255]]]


def test_every_text_of_the_picture_shows(monkeypatch):
    svg, whole = render_svg(MIDWAY), frame_of(MIDWAY)
    texts = list(re.finditer(r"<text\b.*?</text>", svg, re.DOTALL))
    assert any("Blue" in text[0] for text in texts)
    for text in texts:
        without = frame_of_svg(monkeypatch, svg[: text.start()] + svg[text.end() :])
        assert (without != whole).any(axis=2).sum() > 10, text[0]


def test_no_font_of_the_system_stands_in_and_a_missing_one_is_an_error(monkeypatch):
    whole = frame_of(MIDWAY)
    monkeypatch.setattr(_farama, "_FONT", "matplotlibrc")  # It is there, but it is no font.
    bare = re.sub(r"<text\b.*?</text>", "", render_svg(MIDWAY), flags=re.DOTALL)
    assert not np.array_equal(textless := frame_of(MIDWAY), whole)
    assert np.array_equal(textless, frame_of_svg(monkeypatch, bare))
    monkeypatch.setattr(_farama, "_FONT", "gone.ttf")
    with pytest.raises(FileNotFoundError, match=r"gone\.ttf"):
        frame_of(MIDWAY)


def test_only_a_frame_needs_the_rasteriser():
    """Stable-Baselines3 asks for this mode whether or not it renders."""
    program = """
import sys, gymnasium, kofferlift.envs.gymnasium
env = gymnasium.make("Kofferlift-v0", render_mode="rgb_array")
env.step(env.reset()[1]["action_mask"].argmax())
print({"matplotlib", "resvg_py", "PIL"} & set(sys.modules))
sys.modules["resvg_py"] = None
env.render()
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert done.stdout == "set()\n"
    assert done.stderr.endswith("pip install 'kofferlift[gymnasium]'\n")
