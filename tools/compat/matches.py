"""Probes of a match, and of what a frontend shows of one."""

from collections.abc import Callable, Iterator
from string import Formatter

import kofferlift as kl
from kofferlift import ai, formats, frontend
from tools.compat.library import data_attributes
from tools.compat.samples import RULES, digest, landmarks, leaves

_BOTS: dict[str, ai.Bot] = {"blue": ai.GreedyBot(), "red": ai.RandomBot()}


def midway() -> frontend.Match:
    """A match that has some of everything."""
    match = frontend.Match(kl.new_game(RULES[0]), seed=1, tags={"blue": "Ann"})
    return match.advance(_BOTS, max_moves=40).take_back("blue", fair=False)


def matches() -> Iterator[str]:
    """What a seed gives, the views, the codes of refusals, and the tags of a stop."""
    match = midway()
    yield f"a seeded match goes on with {digest(match.advance(_BOTS).game.moves)}"
    yield from leaves("a match's view", frontend.view(match))
    yield from leaves("a game's view", frontend.view(match.game))
    stopped = match.stop("resigned", winner="red")
    yield from leaves("a stopped match's tags", dict(stopped.to_record().tags))
    fresh = frontend.Match(kl.new_game())
    refused: dict[str, Callable[[], object]] = {
        "a move after a stop": lambda: stopped.play("blue", "roll"),
        "an old revision": lambda: fresh.play("blue", "roll", revision=7),
        "nonsense": lambda: fresh.play("blue", "fly"),
        "another's move": lambda: fresh.play("red", "roll"),
        "a chosen face": lambda: fresh.play("blue", "roll 3"),
        "an early take-back": lambda: fresh.take_back("blue"),
    }
    for name, request in refused.items():
        try:
            request()
        except frontend.MatchError as error:
            yield f"{name} is refused as {error.violation.code}, with the move {error.move}"
    yield from (f"the code in {name} is {formats.to_code(s)}" for name, s in landmarks().items())


def marks() -> Iterator[str]:
    """The `data-` attributes that only the picture of a match, or of half a swap, has."""
    swap = frontend.Pieces(landmarks()["swap"])
    aboard = [piece.id for piece in swap if piece.spot.area is frontend.Area.LIFT][:1]
    pictures = [frontend.render_svg(swap, selected=aboard)]
    for moves in range(12):
        pictures.append(frontend.render_svg(midway().advance(_BOTS, max_moves=moves)))
    for svg in pictures:
        yield from (f"a {part} can have {key}" for part, key in data_attributes(svg))


def words() -> Iterator[str]:
    """The keys of the phrases with their blanks, and the names of the bots."""
    for key, template in frontend.phrases().items():
        blanks = {blank for _, blank, _, _ in Formatter().parse(template) if blank}
        yield f"the phrase {key} has the blanks {sorted(blanks)}"
    yield from (f"there is a bot {name}" for name in ai.BOTS)
