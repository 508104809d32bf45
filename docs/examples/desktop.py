"""Hotel Checkout in a window: you are blue, against bots. Needs `pip install pygame-ce`."""

from collections.abc import Iterator

import pygame
from pygame import Rect, Vector2

import kofferlift as kl
from kofferlift.ai import BOTS
from kofferlift.frontend import Area, Match, Piece, Pieces, describe, label, narrate

YOU = kl.Player.BLUE
COLOURS = ["#2f6fd0", "#d2452f", "#f2c230", "#2f8f5b"]  # By seat.
PAPER, WALL, GOLD, INK, WHITE = "#f7f2e8", "#e7dcc6", "#f0d698", "#33302b", "#ffffff"
PAUSE = 0.9  # Seconds before a bot moves.


def row(level: int) -> Rect:
    return Rect(176, 560 - 52 * level, 264, 48)


def cabin(y: float) -> Rect:
    return Rect(24, y - 24, 144, 48)


def desk(seat: kl.Player) -> Rect:
    return Rect(464, 40 + 54 * seat, 432, 50)


def button(index: int) -> Rect:
    return Rect(464 + 219 * (index % 2), 420 + 36 * (index // 2), 213, 32)


# --8<-- [start:place]
def place(piece: Piece, lift: int) -> Vector2:
    """Where a suitcase belongs on the screen."""
    match piece.spot.area:
        case Area.FLOOR:
            return Vector2(268 + 46 * piece.slot, row(piece.spot.level or 0).centery + 2)
        case Area.LIFT:
            return Vector2(52 + 44 * piece.slot, row(lift).centery + 2)
        case Area.DELIVERED:
            return Vector2(desk(piece.owner).midleft) + Vector2(160 + 38 * piece.slot, 2)
        case Area.RETURNING:
            return Vector2(desk(piece.owner).midright) + Vector2(-28 - 20 * piece.slot, 2)
    # --8<-- [end:place]


class App:
    def __init__(self, match: Match) -> None:
        pygame.init()
        pygame.display.set_caption("Hotel Checkout")
        self.screen = pygame.display.set_mode((920, 640))
        self.font = pygame.Font(size=24)
        self.match, self.pieces = match, Pieces(match.state)
        self.bots = {seat: BOTS["medium"] for seat in match.state.rules.seats if seat != YOU}
        self.sprites = {piece.id: place(piece, match.state.lift) for piece in self.pieces}
        self.lift_y: float = row(match.state.lift).centery
        self.news, self.waited = "Click a button, or a floor with a frame.", 0.0

    def targets(self) -> Iterator[tuple[Rect, str]]:
        """Each rectangle that can be clicked now, with its choice."""
        for index, choice in enumerate(self.match.choices(YOU)):
            yield button(index), choice
            match choice.split():
                case ["ride" | "place", level]:
                    yield row(int(level)), choice

    def follow(self, match: Match) -> None:
        """Catch up with each move that the match has gained."""
        for before, move in match.game.history(self.match.game.ply):
            self.pieces = self.pieces.after(move)
            self.news, self.waited = narrate(before, move), 0
        self.match = match

    def update(self, seconds: float) -> None:
        """Let every sprite glide towards its place. Then a bot may move."""
        lift, share = self.match.state.lift, 1 - 0.0001**seconds
        self.lift_y += (row(lift).centery - self.lift_y) * share
        for piece in self.pieces:
            self.sprites[piece.id] = self.sprites[piece.id].lerp(place(piece, lift), share)
        self.waited += seconds
        if self.waited >= PAUSE:
            self.follow(self.match.step(self.bots, auto_roll=False))

    def box(self, colour: str, rect: Rect, width: int = 0) -> None:
        pygame.draw.rect(self.screen, colour, rect, width, border_radius=6)

    def write(self, text: str, colour: str = INK, **anchor: tuple[int, int]) -> None:
        image = self.font.render(text, True, colour, wraplength=432)
        self.screen.blit(image, image.get_rect(**anchor))

    def draw(self) -> None:
        state = self.match.state
        self.screen.fill(PAPER)
        self.box(WALL, Rect(94, 40, 4, 568))
        for level in range(len(state.floors)):
            bonus = level in state.rules.bonus_floors
            self.box(GOLD if bonus else WALL, row(level))
            sign = f"{level} +" if bonus else str(level or "Reception")
            self.write(sign, midleft=row(level).move(14, 0).midleft)
        self.box(WHITE, cabin(self.lift_y))
        self.box(INK, cabin(self.lift_y), 2)
        for seat in state.rules.seats:
            self.box(WHITE, desk(seat))
            if seat == (state.winner or state.to_move):
                self.box(COLOURS[seat], desk(seat), 3)
            name = describe(seat) + " (you)" * (seat == YOU)
            tips = f"{state.tips[seat]} of {state.rules.tips_to_win} tips"
            self.write(f"{name}\n{tips}", midleft=desk(seat).move(14, 0).midleft)
        self.write(f"{self.news}\n{describe(self.match)}", topleft=(464, 266))
        for index, choice in enumerate(self.match.choices(YOU)):
            self.box(INK, button(index))
            self.write(label(state, choice), WHITE, center=button(index).center)
        for rect, _ in self.targets():
            self.box(COLOURS[YOU] if rect.collidepoint(pygame.mouse.get_pos()) else INK, rect, 3)
        for piece in self.pieces:
            body = Rect(0, 0, 34, 28).move_to(center=self.sprites[piece.id])
            self.box(INK, Rect(0, 0, 16, 14).move_to(center=body.midtop), 2)
            self.box(COLOURS[piece.owner], body)
            self.box(INK, body, 1)
            ink = INK if piece.owner == kl.Player.YELLOW else WHITE
            self.write(piece.owner.name[0], ink, center=body.move(0, 1).center)
        pygame.display.flip()

    def frame(self, seconds: float) -> bool:
        """Handle input, move on and draw. False once the window is closed."""
        for event in pygame.event.get():
            if event.type == pygame.QUIT:
                return False
            if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
                hit = [choice for rect, choice in self.targets() if rect.collidepoint(event.pos)]
                if hit:
                    self.follow(self.match.play(YOU, hit[0]))
        self.update(seconds)
        self.draw()
        return True


if __name__ == "__main__":
    app, clock = App(Match(kl.new_game(kl.Rules(players=3)))), pygame.Clock()
    while app.frame(clock.tick(60) / 1000):
        pass
