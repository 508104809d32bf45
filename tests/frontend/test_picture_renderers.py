"""The picture in the hands of real renderers, none of them a browser."""

import io
import re
import subprocess
from xml.etree import ElementTree

import pytest
from PIL import Image, ImageChops

from kofferlift import legal_moves, position
from kofferlift.frontend import render_svg
from tests.frontend.pictures import EVERY_PHASE, SWAPPING, box, origin, parts, played
from tests.support import BLUE, RED, THREE, YELLOW, needs


def by_pygame(svg):
    import pygame

    surface = pygame.image.load(io.BytesIO(svg.encode()), "board.svg")
    return Image.frombytes("RGB", surface.get_size(), pygame.image.tobytes(surface, "RGB"))


def by_cairosvg(svg):
    import cairosvg

    return Image.open(io.BytesIO(cairosvg.svg2png(svg.encode()))).convert("RGB")


def by_resvg(svg):
    import resvg_py

    png = resvg_py.svg_to_bytes(svg_string=str(svg), sans_serif_family="DejaVu Sans")
    return Image.open(io.BytesIO(bytes(png))).convert("RGB")


def by_librsvg(svg):
    png = subprocess.run(["rsvg-convert"], input=svg.encode(), capture_output=True, check=True)
    return Image.open(io.BytesIO(png.stdout)).convert("RGB")


WITH_TEXT = [
    pytest.param(by_librsvg, marks=needs("rsvg-convert")),
    pytest.param(by_cairosvg, marks=needs("module:cairosvg")),
    pytest.param(by_resvg, marks=needs("module:resvg_py")),
]
ALL = [pytest.param(by_pygame, marks=needs("module:pygame")), *WITH_TEXT]


def without_text(svg):
    return re.sub("<text.*?</text>", "", svg)


@pytest.mark.parametrize("draw", ALL)
def test_it_has_its_size_and_every_suitcase_has_its_colour(draw):
    colors = {BLUE: "rgb(123 63 228)", RED: "oklch(44.03% 0.1603 303.37)", YELLOW: "tomato"}
    wanted = {"blue": (123, 63, 228), "red": (102, 51, 153), "yellow": (255, 99, 71)}
    svg = render_svg(SWAPPING, colors=colors, highlight=legal_moves(SWAPPING))
    image = draw(svg)
    assert image.size == (480, 640)
    for suitcase in parts(svg, "suitcase"):
        _, x, y = origin(suitcase)
        assert image.getpixel((x, y + 8.5)) == wanted[suitcase.get("data-owner")]


@needs("module:pygame", "module:cairosvg", "module:resvg_py")
def test_they_all_draw_the_same_shapes():
    start = position(THREE, lift=7, cargo="BBR", delivered=[4, 4, 2], tips=[3, 1, 0])
    for shown in (played(start, "roll suitcase, place 7"), played(start, "roll 3")):
        svg = without_text(render_svg(shown, highlight=legal_moves(shown.state)))
        first, *others = (draw(svg).reduce(4) for draw in (by_resvg, by_pygame, by_cairosvg))
        for other in others:  # Edges are smoothed differently, and the corners are transparent.
            gaps = ImageChops.difference(first, other).crop((4, 4, 116, 156)).getextrema()
            assert max(most for _, most in gaps) < 48


@pytest.mark.parametrize("draw", WITH_TEXT)
@pytest.mark.parametrize(
    "names",
    [
        ["Christopher", "Maximiliane Schmidt", "W" * 40, "i" * 40],
        ["Щукина-Жемчужная", "MAMMA MIA & CO.", "Ærøskøbing Œuvre", "שרה כהן"],
    ],
    ids=["latin", "other"],
)
def test_names_and_labels_are_drawn_and_stay_in_their_boxes(draw, names):
    state = position(lift=1, cargo="BBB", phase="express")
    svg = render_svg(state, names=dict(enumerate(names)), lang="de")
    ink = ImageChops.difference(draw(svg), draw(without_text(svg)))
    for part in [*parts(svg, "player"), *parts(svg, "pass"), parts(svg, "level")[-1]]:
        room = tuple(map(round, box(part, part.find("{*}rect"))))
        assert ink.crop(room).getbbox()
        ink.paste(0, (room[0] + 2, room[1], room[2] - 2, room[3]))
    assert ink.getbbox() is None


@needs("module:pygame")
def test_a_handle_stands_out_from_every_card_and_floor():
    state = position(THREE, delivered={BLUE: 1, RED: 1}, lift=3, cargo="Y")
    svg = render_svg(state, colors=dict.fromkeys((BLUE, RED, YELLOW), "black"))
    image = by_pygame(svg).convert("L")
    for suitcase in parts(svg, "suitcase"):
        scale, x, y = origin(suitcase)
        darkest, lightest = image.crop((x - 2, y - 19 * scale, x + 2, y - 13 * scale)).getextrema()
        assert lightest - darkest > 70


def test_it_keeps_to_the_elements_that_all_renderers_know():
    for state in EVERY_PHASE.values():
        svg = render_svg(state, highlight=legal_moves(state), selected=[0])
        _, *inner = ElementTree.fromstring(svg).iter()
        tags = {element.tag.partition("}")[2] for element in inner}
        assert tags == {"title", "desc", "g", "rect", "circle", "path", "text"}
        assert not {"id", "style", "textLength"} & {key for e in inner for key in e.attrib}
