"""Which move a click on each part of the board stands for, as attributes.

A part names its move whether or not that is legal, so that the core can explain a refusal.
"""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from kofferlift import (
    RECEPTION,
    KofferliftError,
    Load,
    Move,
    ParseError,
    Phase,
    Player,
    Roll,
    RollAgain,
    Swap,
    legal_moves,
)
from kofferlift._core.events import Area
from kofferlift._core.moves import AnyMove, as_move
from kofferlift._support.checks import as_items
from kofferlift._support.errors import fault
from kofferlift.frontend._board.scene import Scene
from kofferlift.frontend._game import ROLL, read_choice
from kofferlift.frontend._pieces import Piece
from kofferlift.frontend._words import label_of


class Target(NamedTuple):
    """What a click on a part means.

    Attributes:
        highlighted: Which of the highlighted moves the part stands for, with commas between.
        name: What a screen reader calls it, if it is highlighted.
    """

    move: str | None = None
    highlighted: str = ""
    name: str = ""
    put_back: Player | None = None
    take: Player | None = None
    selected: bool = False

    def attributes(self) -> dict[str, Any]:
        attributes = {
            "data_move": self.move,
            "data_put_back": self.put_back,
            "data_take": self.take,
            "data_selected": "" if self.selected else None,
        }
        if not self.highlighted:
            return attributes
        is_half = self.selected or not self.move
        return attributes | {
            "data_highlight": self.highlighted,
            "tabindex": "0",
            "role": "button",
            "aria_label": self.name,
            "aria_pressed": str(self.selected).lower() if is_half else None,
            "cursor": "pointer",
        }


_NOTHING = Target()


def _read(highlight: Iterable[AnyMove | str]) -> dict[str, Move | None]:
    """Each move by its notation. `None` is the request for the die."""
    try:
        moves = [
            read_choice(item) if isinstance(item, str) else as_move(item, "highlight")
            for item in as_items(highlight, "highlight")
        ]
    except ParseError as error:
        raise fault(KofferliftError, "highlight", error.reason) from None
    return {ROLL if move is None else str(move): move for move in moves}


class Clicks:
    """The targets on the board of one scene."""

    def __init__(
        self, scene: Scene, highlight: Iterable[AnyMove | str], selected: Sequence[Piece]
    ) -> None:
        self._state, self._voice = scene.state, scene.voice
        self._highlight = _read(highlight)
        legal = legal_moves(scene.state)
        self._open = {str(move): move for move in legal} if scene.to_move else {}
        self._swapping = any(isinstance(move, Swap) for move in legal)
        self._selected = {piece.id for piece in selected}
        self._put_back = next((p.owner for p in selected if p.spot.area is Area.LIFT), None)
        self._take = next((p.owner for p in selected if p.spot.level == scene.state.lift), None)
        self._verb = "place" if scene.state.phase is Phase.RESTOCK else "ride"

    @property
    def any_highlighted(self) -> bool:
        return bool(self._highlight)

    def caption(self, notation: str) -> str:
        """The label of a move that can be played now. Empty for any other."""
        if notation == ROLL and self._open and self._state.is_chance:
            return self._label(None)
        return self._label(self._open[notation]) if notation in self._open else ""

    def level(self, level: int) -> Target:
        shown = [f"ride {level}", f"place {level}", "express" if level == RECEPTION else ""]
        return self._target(self._level_move(level), [n for n in self._highlight if n in shown])

    def lift(self) -> Target:
        express = self._state.phase is Phase.EXPRESS and "express" in self._highlight
        return self._target(self._lift_move(), ["express"] if express else [])

    def suitcase(self, piece: Piece) -> Target:
        """A suitcase that has no move of its own passes the click on to what it stands in."""
        level = piece.spot.level
        if level == self._state.lift:
            target = self._beside_the_lift(piece.owner)
        elif level is not None:
            target = Target(self._level_move(level))
        else:
            target = self._in_the_lift(piece.owner) if piece.spot.area is Area.LIFT else _NOTHING
        return target._replace(selected=True) if piece.id in self._selected else target

    def die(self) -> Target:
        """In phase `roll` the move has no face: the die picks that, not the player."""
        shown = [
            n for n, move in self._highlight.items() if isinstance(move, Roll | RollAgain | None)
        ]
        chance = self._state.is_chance
        name = self._label(None if chance else RollAgain()) if shown else ""
        return Target(ROLL if chance else "again", ",".join(shown), name)

    def pass_button(self) -> Target | None:
        """`None` where the board needs no such button."""
        if "pass" in self._highlight:
            return self._target("pass", ["pass"])
        return Target("pass") if "pass" in self._open else None

    def _level_move(self, level: int) -> str:
        express = level == RECEPTION and self._state.phase is Phase.EXPRESS
        return "express" if express else f"{self._verb} {level}"

    def _lift_move(self) -> str:
        express = self._state.phase is Phase.EXPRESS
        return "express" if express else self._level_move(self._state.lift)

    def _in_the_lift(self, owner: Player) -> Target:
        shown = [
            n for n, m in self._highlight.items() if isinstance(m, Swap) and m.put_back is owner
        ]
        if not self._swapping:
            return self._target(self._lift_move(), shown)
        swap = Swap(owner, self._take) if self._take else None
        return self._half("board.put_back", owner, swap, shown)._replace(put_back=owner)

    def _beside_the_lift(self, owner: Player) -> Target:
        load = str(Load(owner))
        shown = [load] if load in self._highlight else []
        shown += [n for n, m in self._highlight.items() if isinstance(m, Swap) and m.take is owner]
        if not self._swapping:
            loading = self._state.phase is Phase.LOAD
            return self._target(load if loading else self._level_move(self._state.lift), shown)
        swap = Swap(self._put_back, owner) if self._put_back else None
        return self._half("board.take", owner, swap, shown)._replace(take=owner)

    def _half(self, key: str, owner: Player, swap: Swap | None, shown: list[str]) -> Target:
        """One side of a swap. Once the other side is selected, it stands for the whole move."""
        if swap:
            return Target(str(swap), ",".join(shown), self._label(swap) if shown else "")
        return Target(None, ",".join(shown), self._voice.say(key, owner=owner) if shown else "")

    def _target(self, move: str, shown: list[str]) -> Target:
        if not shown:
            return Target(move)
        named = self._highlight[move if move in shown else shown[0]]
        return Target(move, ",".join(shown), self._label(named))

    def _label(self, move: Move | None) -> str:
        return label_of(self._voice, self._state, move)
