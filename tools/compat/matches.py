"""Probes of a match, and of what a frontend shows of one."""

from collections.abc import Callable, Iterator
from string import Formatter

import attrs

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


def screens() -> Iterator[str]:
    """The keys of a screen, the gestures, and what the newer parts of a match give."""
    match = midway()
    page = frontend.screen(match, "blue", since=0)
    yield from (f"a screen has {key}" for key in page)
    yield from (f"a screen's texts have {key}" for key in page["texts"])
    yield from leaves("a screen's gestures", page["gestures"])
    yield from (f"a screen's keyframe has {key}" for key in page["keyframes"][0])
    yield from (f"a screen's piece has {key}" for key in page["keyframes"][0]["pieces"][0])
    for name, state in landmarks().items():
        gestures = frontend.Match(state).gestures(state.to_move)
        yield f"the gestures in {name} are {digest([attrs.astuple(each) for each in gestures])}"
    stopped = match.stop("timeout", by="blue")
    yield from leaves("the tags of a stop by a seat", dict(stopped.to_record().tags))
    try:
        match.rematch()
    except frontend.MatchError as error:
        yield f"an early rematch is refused as {error.violation.code}"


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
