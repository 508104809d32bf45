"""Which move a click on each part of the board stands for.

A part names its move even if that move is illegal, so that the refusal can tell the player why.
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
        move: The notation of the move, or `None` for the first click of a swap.
        highlighted: The highlighted moves that the part stands for, with commas between them.
        name: What a screen reader calls the part, if it is highlighted.
        put_back: The owner of a suitcase in the lift, during a swap.
        take: The owner of a suitcase on the lift's floor, during a swap.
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
        is_toggle = self.selected or not self.move
        return attributes | {
            "data_highlight": self.highlighted,
            "tabindex": "0",
            "role": "button",
            "aria_label": self.name,
            "aria_pressed": str(self.selected).lower() if is_toggle else None,
            "cursor": "pointer",
        }


_NOTHING = Target()


def _read_highlight(highlight: Iterable[AnyMove | str]) -> dict[str, Move | None]:
    """Map the notation of each move to the move. The value is `None` for a request to roll."""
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
        self._highlight = _read_highlight(highlight)
        self._swaps = {
            notation: move for notation, move in self._highlight.items() if isinstance(move, Swap)
        }
        legal = legal_moves(scene.state)
        self._playable = {str(move): move for move in legal} if scene.to_move else {}
        self._swapping = any(isinstance(move, Swap) for move in legal)
        self._selected = {piece.id for piece in selected}
        self._put_back = next((p.owner for p in selected if p.spot.area is Area.LIFT), None)
        self._take = next((p.owner for p in selected if p.spot.level == scene.state.lift), None)
        self._verb = "place" if scene.state.phase is Phase.RESTOCK else "ride"

    @property
    def any_highlighted(self) -> bool:
        return bool(self._highlight)

    def caption(self, notation: str) -> str:
        """Return the label of a move that can be played now, or an empty string for any other."""
        if notation == ROLL and self._playable and self._state.is_chance:
            return self._label(None)
        return self._label(self._playable[notation]) if notation in self._playable else ""

    def level(self, level: int) -> Target:
        here = [f"ride {level}", f"place {level}", "express" if level == RECEPTION else ""]
        target = self._target(self._level_move(level), [n for n in self._highlight if n in here])
        if not target.highlighted:
            return target
        # People who control a page by voice say the words that they see, so the name must hold
        # them. WCAG calls this "Label in Name".
        visible = [str(level)]
        if level == RECEPTION:
            visible = [self._voice.say("label.reception"), self.caption("express")]
        if all(word in target.name for word in visible):
            return target
        return target._replace(name=": ".join(filter(None, dict.fromkeys([*visible, target.name]))))

    def lift(self) -> Target:
        express = self._state.phase is Phase.EXPRESS and "express" in self._highlight
        return self._target(self._lift_move(), ["express"] if express else [])

    def suitcase(self, piece: Piece) -> Target:
        """Return a suitcase's target. Without a move of its own, it takes its floor's or lift's."""
        level = piece.spot.level
        if level == self._state.lift:
            target = self._beside_the_lift(piece.owner)
        elif level is not None:
            target = Target(self._level_move(level))
        else:
            target = self._in_the_lift(piece.owner) if piece.spot.area is Area.LIFT else _NOTHING
        return target._replace(selected=True) if piece.id in self._selected else target

    def die(self) -> Target:
        """Return the die's target. Its move is a plain "roll", as a player cannot pick the face."""
        highlighted = [
            n for n, move in self._highlight.items() if isinstance(move, Roll | RollAgain | None)
        ]
        chance = self._state.is_chance
        name = self._label(None if chance else RollAgain()) if highlighted else ""
        return Target(ROLL if chance else "again", ",".join(highlighted), name)

    def pass_button(self) -> Target | None:
        """Return the pass button's target, or `None` if the board needs no such button."""
        if "pass" in self._highlight:
            return self._target("pass", ["pass"])
        return Target("pass") if "pass" in self._playable else None

    def _level_move(self, level: int) -> str:
        express = level == RECEPTION and self._state.phase is Phase.EXPRESS
        return "express" if express else f"{self._verb} {level}"

    def _lift_move(self) -> str:
        express = self._state.phase is Phase.EXPRESS
        return "express" if express else self._level_move(self._state.lift)

    def _in_the_lift(self, owner: Player) -> Target:
        swaps = [notation for notation, swap in self._swaps.items() if swap.put_back is owner]
        if not self._swapping:
            return self._target(self._lift_move(), swaps)
        swap = Swap(owner, self._take) if self._take else None
        return self._side_of_swap("board.put_back", owner, swap, swaps)._replace(put_back=owner)

    def _beside_the_lift(self, owner: Player) -> Target:
        load = str(Load(owner))
        moves = [load] if load in self._highlight else []
        moves += [notation for notation, swap in self._swaps.items() if swap.take is owner]
        if not self._swapping:
            loading = self._state.phase is Phase.LOAD
            return self._target(load if loading else self._level_move(self._state.lift), moves)
        swap = Swap(self._put_back, owner) if self._put_back else None
        return self._side_of_swap("board.take", owner, swap, moves)._replace(take=owner)

    def _side_of_swap(
        self, phrase: str, owner: Player, swap: Swap | None, highlighted: list[str]
    ) -> Target:
        """Return the target for one side of a swap. `swap` is set once the other side is chosen."""
        move = str(swap) if swap else None
        if not highlighted:
            return Target(move)
        name = self._label(swap) if swap else self._voice.say(phrase, owner=owner)
        return Target(move, ",".join(highlighted), name)

    def _target(self, move: str, highlighted: list[str]) -> Target:
        if not highlighted:
            return Target(move)
        named = self._highlight[move if move in highlighted else highlighted[0]]
        return Target(move, ",".join(highlighted), self._label(named))

    def _label(self, move: Move | None) -> str:
        return label_of(self._voice, self._state, move)
