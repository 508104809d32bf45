import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kofferlift import KofferliftError, position
from kofferlift.frontend import render_svg
from tests.support import BLUE, TWO

START = position(TWO)


def paint(colour):
    """The fill and the opacity of blue's first suitcase."""
    svg = render_svg(START, colors={BLUE: colour})
    pattern = r'data-piece="0".*?<rect [^>]*fill="(?!none)([^"]*)"(?: fill-opacity="([^"]*)")?'
    return re.search(pattern, svg).groups()


# The same colours in each notation. tests/site/test_board.py compares many more with a browser.
@pytest.mark.parametrize(
    "colour",
    [
        "#639",
        "#663399FF",
        " RebeccaPurple\n",
        "rgb(102, 51, 153)",
        "RGBA(102,51,153,1)",
        "rgb(40% 20% 60%)",
        "rgb(40%20%60%/100%)",
        "rgb(1.02e2 +51 153.2 / 7)",
        "hsl(270, 50%, 40%)",
        "hsla(-90deg 50 40)",
        "hsl(.75turn 50% 40%)",
        "hsl(300grad 50% 40%)",
        "hsl(4.7124rad 50% 40%)",
        "hwb(270 20% 40%)",
        "lab(32.39 38.42 -47.69)",
        "lch(32.39% 61.24 308.86)",
        "oklab(0.4403 0.0882 -0.1339)",
        "oklch(44.03% 0.1603 303.37)",
        "color(srgb .4 .2 60%)",
        "color(rec2020 0.3957 0.2702 0.5974)",
        "color( srgb-linear 0.1329 0.0331 0.3185 )",
    ],
)
def test_every_notation_becomes_six_hex_digits(colour):
    assert paint(colour) == ("#663399", None)


@pytest.mark.parametrize(
    ("colour", "expected"),
    [
        ("#6398", ("#663399", "0.533")),
        ("rgb(102 51 153 / 50%)", ("#663399", "0.5")),
        ("hsla(0, 100%, 50%, .25)", ("#ff0000", "0.25")),
        ("transparent", ("#000000", "0")),
        ("rgb(300 -5 none)", ("#ff0000", None)),
        ("hwb(0 100% 300%)", ("#404040", None)),
        ("color(display-p3 0 1 0)", ("#00ff00", None)),
    ],
)
def test_opacity_is_kept_apart_and_what_is_out_of_range_is_clipped(colour, expected):
    assert paint(colour) == expected


@pytest.mark.parametrize("colour", ["currentColor", "AccentColor", "rgb(from red b g r)"])
def test_what_only_a_page_can_resolve_is_left_to_it(colour):
    assert paint(colour) == (colour, None)


@pytest.mark.parametrize(
    ("word", "ending"), [("purpel", "did you mean 'purple'?"), ("Xqzzy", "drawn black")]
)
def test_a_word_that_css_does_not_know_is_kept_with_a_warning_each_time(word, ending):
    for _ in range(2):
        with pytest.warns(
            UserWarning, match=rf"^colors\[blue\]: CSS has no colour '{word}'"
        ) as seen:
            assert paint(word) == (word, None)
        assert str(seen[0].message).endswith(ending)
        assert seen[0].filename == __file__


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "word", ["currentColor", "transparent", "none", "inherit", "CanvasText", "ThreeDFace", "Teal"]
)
def test_a_word_that_css_knows_gets_no_warning(word):
    assert render_svg(START, colors={BLUE: word}) != render_svg(START)


@given(
    st.sampled_from(["rgb(", "hsl(", "hwb(", "lab(", "lch(", "oklab(", "oklch(", "color(a98-rgb "]),
    st.lists(
        st.sampled_from(["0", "-1", "1e999", "-1e999", "1e-999", "none"]), min_size=3, max_size=4
    ),
)
def test_no_number_is_too_odd(function, numbers):
    assert re.fullmatch("#[0-9a-f]{6}", paint(f"{function}{' '.join(numbers)})")[0])


@pytest.mark.parametrize(
    "colour",
    ['red" onload="x()', "url(//x.test/y)", "red;", "", "#12", "color(cmyk 0 0 0)", "rgb(" * 10**5],
    ids=range(7),
)
def test_a_colour_can_be_nothing_but_a_colour(colour):
    with pytest.raises(KofferliftError, match=r"colors\[blue\]: expected a CSS colour"):
        render_svg(START, colors={BLUE: colour})
