"""Hotel Checkout in a window, with its own artwork. You are blue, and you play against two bots.

Run `pip install pygame-ce`, then `python desktop.py`. Drag the lift and the suitcases, or click
them. The match is saved after every move, and it continues when you start the program again.

The program knows no rule. `match.gestures` says what can be dragged where, and `match.keyframes`
says what to animate.
"""

import argparse
from collections import deque
from functools import cache
from pathlib import Path

import pygame
from pygame import Rect, Surface, Vector2

import kofferlift as kl
from kofferlift.ai import BOTS
from kofferlift.frontend import Area, Gesture, Keyframe, Match, Piece, Rolled, describe, label

YOU = kl.Player.BLUE
LEVELS = range(kl.TOP_FLOOR + 1)

# Where everything is. Each thing that the player can touch has a name, which is called a handle.

WINDOW = Rect(0, 0, 1000, 700)
SHAFT_X = 122
DIE = Rect(500, 610, 68, 68)
PASS, UNDO = Rect(584, 622, 260, 44), Rect(856, 622, 120, 44)
REMATCH = PASS  # These two buttons are never shown together.


def floor(level: int) -> Rect:
    return Rect(48, 618 - 54 * level, 400, 52)


def card(seat: kl.Player) -> Rect:
    return Rect(500, 22 + 92 * seat, 476, 84)


# --8<-- [start:place]
def place(piece: Piece, lift: int) -> Vector2:
    """Return the point in the window where a suitcase belongs."""
    match piece.spot.area:
        case Area.FLOOR:
            return Vector2(280 + 46 * piece.slot, floor(piece.spot.level or 0).centery + 7)
        case Area.LIFT:
            return Vector2(SHAFT_X + 40 * (piece.slot - 1), floor(lift).centery + 4)
        case Area.DELIVERED:
            return Vector2(card(piece.owner).topleft) + Vector2(140 + 35 * piece.slot, 23)
        case Area.RETURNING:
            return Vector2(card(piece.owner).topleft) + Vector2(140 + 35 * piece.slot, 60)


def layout(keyframe: Keyframe) -> dict[str, Vector2]:
    """Return the point of everything that moves, by its handle."""
    suitcases = {f"suitcase {piece.id}": place(piece, keyframe.lift) for piece in keyframe.pieces}
    return {"lift": Vector2(SHAFT_X, floor(keyframe.lift).centery), **suitcases}
    # --8<-- [end:place]


def areas(points: dict[str, Vector2]) -> dict[str, Rect]:
    """Return the rectangle of every handle. Later ones lie on top of earlier ones."""
    rects = {"die": DIE, "pass": PASS} | {f"level {level}": floor(level) for level in LEVELS}
    for handle, point in points.items():
        size = (140, 52) if handle == "lift" else (35, 36)
        rects[handle] = Rect((0, 0), size).move_to(center=point)
    return rects


# The artwork.

COLOURS = ["#3274d9", "#d9482f", "#f2bf27", "#2f9963"]  # By seat.
NIGHT, DUSK, CARD, GLOW, GOLD = "#151d38", "#5a4570", "#252c4d", "#12c4b4", "#f5c65b"
BRICK, WALL, LIT_WALL, SHAFT, WOOD = "#7d3b36", "#efe3cb", "#f9d98c", "#332c3d", "#a9825a"
INK, WHITE, GREY, STEEL = "#2b2530", "#fffaf0", "#b9bedb", "#77748a"
PIPS = {1: [4], 2: [0, 8], 3: [0, 4, 8], 4: [0, 2, 6, 8], 5: [0, 2, 4, 6, 8]}  # On a 3 by 3 grid.


@cache
def rounded(colour: str, size: tuple[int, int], radius: int, line: int) -> Surface:
    """Draw a box at four times its size and shrink it, which gives it smooth corners."""
    large = Surface((4 * size[0], 4 * size[1]), pygame.SRCALPHA)
    large.fill((*pygame.Color(colour)[:3], 0))
    pygame.draw.rect(large, colour, large.get_rect(), 4 * line, 4 * radius)
    return pygame.transform.smoothscale(large, size)


def around(centre: Vector2 | tuple[int, int], width: int, height: int) -> Rect:
    return Rect(0, 0, width, height).move_to(center=centre)


class Painter:
    """Draws the parts of the picture into a new window."""

    def __init__(self) -> None:
        pygame.init()
        pygame.display.set_caption("Hotel Checkout")
        self.window = pygame.display.set_mode(WINDOW.size)
        self.fonts = {size: pygame.Font(size=size) for size in (21, 26, 34)}
        gradient = Surface((1, 2))
        gradient.set_at((0, 0), NIGHT)
        gradient.set_at((0, 1), DUSK)
        self.sky = pygame.transform.smoothscale(gradient, WINDOW.size)

    def box(self, colour: str, rect: Rect, radius: int = 0, line: int = 0) -> None:
        self.window.blit(rounded(colour, rect.size, radius, line), rect)

    def text(self, text: str, colour: str, size: int = 21, **anchor: tuple[int, int]) -> Rect:
        image = self.fonts[size].render(text, True, colour, wraplength=476)
        return self.window.blit(image, image.get_rect(**anchor))

    def hotel(self, rules: kl.Rules) -> None:
        self.window.blit(self.sky)
        self.box(BRICK, Rect(38, 68, 420, 612))
        self.box(INK, Rect(26, 58, 444, 14), 4)
        self.text("H O T E L    C H E C K O U T", GOLD, 34, center=(248, 38))
        for level in LEVELS:
            hall, is_bonus = floor(level), level in rules.bonus_floors
            self.box(LIT_WALL if is_bonus else WALL, hall)
            self.box(WOOD, Rect(hall.x, hall.bottom - 4, hall.width, 4))
            if level == kl.RECEPTION:
                self.box(BRICK, Rect(240, hall.y + 20, 170, 28))
                self.box(INK, Rect(234, hall.y + 16, 182, 6), 2)
                self.text("RECEPTION", WHITE, center=(325, hall.y + 36))
            else:
                self.box(WOOD, Rect(208, hall.y + 8, 38, 44), 4)
                self.text(f"{level}{'+' * is_bonus}", WHITE, 26, center=(227, hall.y + 27))
        self.box(SHAFT, Rect(48, 78, 148, 592))

    def lift(self, centre: Vector2) -> None:
        pygame.draw.line(self.window, GREY, (centre.x - 1, 78), (centre.x - 1, centre.y), 2)
        self.box(GOLD, around(centre, 140, 52), 8)
        self.box(WHITE, around(centre, 130, 42), 5)

    def suitcase(self, colour: str, centre: Vector2, letter: str = "") -> None:
        self.box(STEEL, around(centre - Vector2(0, 10), 16, 12), 4, 2)
        self.box(colour, around(centre + Vector2(0, 3), 33, 24), 5)
        for x in (-11, 11):
            self.box("#00000040", around(centre + Vector2(x, 3), 3, 24))
        ink = INK if pygame.Color(colour).grayscale().r > 160 else WHITE
        self.text(letter, ink, center=(round(centre.x), round(centre.y) + 4))

    def player(self, match: Match, seat: kl.Player, keyframe: Keyframe) -> None:
        rect = card(seat)
        self.box(CARD, rect, 12)
        if seat == keyframe.turn:
            self.box(COLOURS[seat], rect, 12, 2)
        self.text(describe(seat), WHITE, 26, topleft=(rect.x + 16, rect.y + 12))
        self.text(match.bot_names.get(seat, "you"), GREY, topleft=(rect.x + 16, rect.y + 34))
        for tip in range(match.state.rules.tips_to_win):
            coin = around((rect.x + 23 + 18 * tip, rect.y + 66), 14, 14)
            self.box(GOLD if tip < keyframe.tips[seat] else NIGHT, coin, 7)
        for slot in range(kl.SUITCASES_PER_TIP):
            self.box(NIGHT, around((rect.x + 140 + 35 * slot, rect.y + 26), 33, 24), 5)

    def die(self, face: kl.Face | None) -> None:
        self.box(WHITE, DIE, 14)
        if face is None:
            self.text("Roll", INK, 26, center=DIE.center)
        elif face is kl.Face.SUITCASE:
            self.suitcase(WOOD, Vector2(DIE.center))
        else:
            for pip in PIPS[face]:
                self.box(
                    INK, around(DIE.center + 18 * Vector2(pip % 3 - 1, pip // 3 - 1), 12, 12), 6
                )

    def button(self, rect: Rect, text: str) -> None:
        self.box(CARD, rect, 10)
        self.text(text, WHITE, center=rect.center)


# The game.


class App:
    """Shows a match and plays it. With a `path`, it saves the match there after every change."""

    def __init__(self, match: Match, path: Path | None = None) -> None:
        self.paint, self.path, self.match = Painter(), path, match
        self.keyframe = next(match.keyframes(match.game.ply))  # What the sprites glide towards.
        self.waiting: deque[Keyframe] = deque()
        self.origins, self.progress = layout(self.keyframe), 1.0
        self.log: deque[str] = deque(maxlen=4)
        self.picked: str | None = None  # The handle that the player has picked up.
        self.pressed_at: Vector2 | None = None
        self.pointer = Vector2()
        self.show(match)

    # --8<-- [start:animate]
    def show(self, match: Match) -> None:
        """Let the bots answer, save the match, and queue everything that there is to animate."""
        match = match.advance(match.bots(BOTS), auto_roll=False)
        if self.path:
            draft = self.path.with_name(f"{self.path.name}.tmp")  # A crash must not cut the file.
            draft.write_text(match.to_json(), encoding="utf-8")
            draft.replace(self.path)
        keyframes = list(match.keyframes(match.common_ply(self.match.revision)))
        # The first keyframe shows the position to start from. After an undo there is no other.
        self.waiting = deque(keyframes[1:] or keyframes)
        self.match = match
        self.next_keyframe()

    def next_keyframe(self) -> None:
        """Let the sprites glide from where they are now to their places in the next keyframe."""
        self.origins, self.progress, self.picked = self.points(), 0.0, None
        self.keyframe = self.waiting.popleft()
        if self.keyframe.event:
            self.log.append(describe(self.keyframe.event))

    def animate(self, seconds: float) -> None:
        duration = 0.7 if isinstance(self.keyframe.event, Rolled) else 0.35
        self.progress = min(self.progress + seconds / duration, 1.0)
        if self.progress == 1 and self.waiting:
            self.next_keyframe()
        # --8<-- [end:animate]

    def points(self) -> dict[str, Vector2]:
        """Return where each sprite is at this moment."""
        goals = layout(self.keyframe)
        points = {h: self.origins[h].smoothstep(goal, self.progress) for h, goal in goals.items()}
        if self.pressed_at is not None and self.picked == "lift":
            pulled = Vector2(0, self.pointer.y - self.pressed_at.y)
            cargo = [f"suitcase {p.id}" for p in self.keyframe.pieces if p.spot.area is Area.LIFT]
            points |= {handle: points[handle] + pulled for handle in ["lift", *cargo]}
        elif self.pressed_at is not None and self.picked in points:
            points[self.picked] += self.pointer - self.pressed_at
        return points

    def gestures(self) -> tuple[Gesture, ...]:
        """Return what the player can do. That is nothing until the picture has caught up."""
        return () if self.waiting else self.match.gestures(YOU)

    def under_pointer(self) -> list[str]:
        """Return the handles under the pointer, starting with the one on top."""
        rects = areas(layout(self.keyframe))
        return [handle for handle in reversed(rects) if rects[handle].collidepoint(self.pointer)]

    # --8<-- [start:input]
    def play(self, gesture: Gesture) -> None:
        self.show(self.match.play(YOU, gesture.choice, prefer=gesture.prefer))

    def drop(self) -> bool:
        """Put what is picked up on what is under the pointer, and tell whether that was a move."""
        for gesture in self.gestures():
            if gesture.source == self.picked and gesture.target in self.under_pointer():
                self.play(gesture)
                return True
        return False

    def press(self) -> None:
        if not self.drop():
            sources = {gesture.source for gesture in self.gestures()}
            self.picked = next((h for h in self.under_pointer() if h in sources), None)
            self.pressed_at = self.pointer

    def release(self) -> None:
        if self.pressed_at is not None and self.pressed_at.distance_to(self.pointer) < 6:
            self.click()
        elif self.picked and not self.drop():
            self.origins, self.progress, self.picked = self.points(), 0.0, None  # It glides back.
        self.pressed_at = None

    def click(self) -> None:
        """Play a handle that belongs to one choice only. Any other source stays picked up."""
        for handle in self.under_pointer():
            if fitting := [g for g in self.gestures() if handle in (g.source, g.target)]:
                if len({gesture.choice for gesture in fitting}) == 1:
                    self.play(fitting[0])
                return
        # --8<-- [end:input]
        if UNDO.collidepoint(self.pointer) and self.can_undo():
            self.log.clear()
            self.show(self.match.take_back(YOU, fair=False))
        elif REMATCH.collidepoint(self.pointer) and self.match.is_over and not self.waiting:
            self.log.clear()
            self.show(self.match.rematch())

    def can_undo(self) -> bool:
        return not self.waiting and self.match.can_take_back(YOU, fair=False)

    def draw(self) -> None:
        paint, match, points, gestures = self.paint, self.match, self.points(), self.gestures()
        paint.hotel(match.state.rules)
        for seat in match.state.rules.seats:
            paint.player(match, seat, self.keyframe)
        paint.die(self.keyframe.last_roll)
        if "pass" in {gesture.source for gesture in gestures}:
            paint.button(PASS, label(match.state, "pass"))
        if self.can_undo():
            paint.button(UNDO, "Undo")
        if match.is_over and not self.waiting:
            paint.button(REMATCH, "Play again")

        top = card(match.state.rules.seats[-1]).bottom + 20
        for entry in self.log:
            top = paint.text(entry, GREY, topleft=(500, top)).bottom + 6
        if not self.waiting:
            paint.text(describe(match, you=YOU), WHITE, 26, bottomleft=(500, DIE.top - 18))

        paint.lift(points["lift"])
        # The suitcase that is picked up is drawn last, so that it lies on top.
        for piece in sorted(self.keyframe.pieces, key=lambda p: self.picked == f"suitcase {p.id}"):
            paint.suitcase(
                COLOURS[piece.owner], points[f"suitcase {piece.id}"], piece.owner.name[0]
            )
        offered = [g for g in gestures if self.picked in (None, g.source)]
        for handle, rect in areas(points).items():
            if any(handle in (gesture.source, gesture.target) for gesture in offered):
                paint.box(GLOW, rect.inflate(4, 4), 14 if handle == "die" else 9, 3)
        pygame.display.flip()

    def frame(self, seconds: float) -> bool:
        """Handle the input, move the sprites and draw. Return `False` when the window is closed."""
        for event in pygame.event.get():
            if event.type == pygame.QUIT:
                return False
            self.pointer = Vector2(getattr(event, "pos", self.pointer))
            if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
                self.press()
            elif event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT:
                self.release()
        self.animate(seconds)
        self.draw()
        return True


def resume(path: Path) -> Match:
    """Load the saved match, or start a new one if there is none."""
    if path.exists():
        return Match.from_json(path.read_bytes())
    return Match(kl.new_game(kl.Rules(players=3)), tags={"red bot": "easy", "yellow bot": "medium"})


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "file", nargs="?", type=Path, default="hotel-checkout.json", help="where to save the match"
    )
    file = parser.parse_args().file
    try:
        app, clock = App(resume(file), file), pygame.Clock()
    except (OSError, kl.KofferliftError) as error:
        raise SystemExit(f"{file}: {error}") from None
    while app.frame(clock.tick(60) / 1000):
        pass
