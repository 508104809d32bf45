"""The colours. The picture brings its own sky, so it needs no light and dark variants."""

from kofferlift import Player

SKY = "#22345a"
SKYLINE = "#2b4069"
STREET = "#17233f"
CARD = "#415a8e"
TRAY = "#b9c6e0"
MIST = "#8294bc"
DUSK = "#55668c"
INK = "#1d2233"
WHITE = "#ffffff"
CREAM = "#fff7e6"
LINEN = "#f5e9d1"
SAND = "#ecdcbc"
STONE = "#bba77c"
BRICK = "#a8503f"
WOOD = "#6f3a30"
COPPER = "#4f9d94"
SHAFT = "#33303f"
STEEL = "#5c5870"
GOLD = "#f3c14f"
HONEY = "#f9d47a"
PALE_GOLD = "#ffe7a6"
BRASS = "#b9852b"
MINT = "#8fe0b0"

ACCENT = "#d61fa6"
"""Only for what can be clicked."""
BLUSH = "#fbc4ea"
TRACE = "#4fe0ee"
"""Only for what has just moved."""

SEATS = {
    Player.BLUE: "#3579de",
    Player.RED: "#dc3f36",
    Player.YELLOW: "#fbcf33",
    Player.GREEN: "#3cb371",
}
