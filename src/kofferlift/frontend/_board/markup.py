"""SVG elements as strings. Every attribute and every text is escaped here, and only here.

The picture keeps to what pygame, Qt, CairoSVG, librsvg and resvg all draw: groups, plain shapes
and text, with presentation attributes. So it has no nested `svg`, no clipping and no `textLength`.
"""

from html import escape


def written(**attributes: object) -> str:
    """Attributes for a tag. `stroke_width=2` gives ` stroke-width="2"`, and `None` nothing."""
    return "".join(
        f' {key.replace("_", "-")}="{escape(_value(value))}"'
        for key, value in attributes.items()
        if value is not None
    )


def _value(value: object) -> str:
    return f"{value:g}" if isinstance(value, float) else str(value)


def element(name: str, attributes: str, content: str) -> str:
    """An element from what is already markup, so that each piece can come from a cache."""
    return f"<{name}{attributes}>{content}</{name}>" if content else f"<{name}{attributes}/>"


def tag(name: str, /, *children: str, **attributes: object) -> str:
    return element(name, written(**attributes), "".join(children))


def words(name: str, content: str, /, **attributes: object) -> str:
    """An element that holds text."""
    return tag(name, escape(content, quote=False), **attributes)


def rect(x: float, y: float, width: float, height: float, fill: str, **attributes: object) -> str:
    return tag("rect", x=x, y=y, width=width, height=height, fill=fill, **attributes)


def circle(x: float, y: float, radius: float, fill: str, **attributes: object) -> str:
    return tag("circle", cx=x, cy=y, r=radius, fill=fill, **attributes)


def path(outline: str, fill: str, **attributes: object) -> str:
    return tag("path", d=outline, fill=fill, **attributes)


def line(outline: str, stroke: str, width: float, **attributes: object) -> str:
    return path(outline, "none", stroke=stroke, stroke_width=width, **attributes)


def matrix(x: float, y: float, scale: float = 1) -> str:
    """The `transform` that puts the origin at `x`, `y`.

    Of the ways to write that, only a matrix is CSS too, so a script can animate it as it stands.
    """
    return f"matrix({scale:g},0,0,{scale:g},{x:g},{y:g})"


def at(x: float, y: float, /, *children: str, scale: float = 1, **attributes: object) -> str:
    """A group with its origin at `x`, `y`."""
    return tag("g", *children, transform=matrix(x, y, scale), **attributes)
