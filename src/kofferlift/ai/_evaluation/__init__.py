"""The learned evaluation, which estimates each seat's chance to win.

- `features` turns a position into the inputs of a small neural net.
- `net` defines that net, and reads its trained weights from the folder `weights`.
- `estimate` runs the net in plain Python.
- `lookahead` searches the coming moves and rolls, and asks `estimate` where the search stops.
"""

from kofferlift.ai._evaluation.estimate import Chances
from kofferlift.ai._evaluation.lookahead import Lookahead, luck_of, ranked

__all__ = ["Chances", "Lookahead", "luck_of", "ranked"]
