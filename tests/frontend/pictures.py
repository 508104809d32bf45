"""Reading the SVG as a page would."""

from xml.etree import ElementTree

from kofferlift import position
from kofferlift.frontend import Game
from tests.support import THREE, moves

SVG = "{http://www.w3.org/2000/svg}"

SWAPPING = position(THREE, floors={4: "BRYY"}, lift=4, cargo="BRR", phase="load")

EVERY_PHASE = {
    "roll": position(),
    "ride": position(lift=5, pips=1, cargo="RG"),
    "ride down": position(lift=1, pips=3),
    "load": position(lift=10, phase="load"),
    "must load": position(THREE, floors={1: "RRYY"}, lift=1, cargo="BB", phase="load"),
    "swap": SWAPPING,
    "express": position(THREE, lift=1, cargo="BBB", phase="express"),
    "restock": position(THREE, returning={"red": 5}, delivered={"red": 4}),
    "bonus": position(lift=3, phase="bonus"),
}


def played(start, text):
    return Game(start, moves(text))


def having(svg, attribute):
    return [e for e in ElementTree.fromstring(svg).iter() if attribute in e.attrib]


def parts(svg, part):
    return [e for e in having(svg, "data-part") if e.get("data-part") == part]


def values(svg, attribute):
    return {e.get(attribute) for e in having(svg, attribute)}


def texts(part):
    return [e.text for e in part.iter(f"{SVG}text")]


def origin(part):
    """The scale of a part, and where it stands."""
    scale, _, _, _, x, y = map(float, part.get("transform")[len("matrix(") : -1].split(","))
    return scale, x, y


def box(part, rect):
    """Left, top, right and bottom of one of a part's rectangles, with its stroke."""
    scale, x, y = origin(part)
    left, top, width, height = (float(rect.get(key)) for key in ("x", "y", "width", "height"))
    edge = float(rect.get("stroke-width", 0)) / 2
    return (
        x + scale * (left - edge),
        y + scale * (top - edge),
        x + scale * (left + width + edge),
        y + scale * (top + height + edge),
    )


def overlap(a, b):
    return a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]
