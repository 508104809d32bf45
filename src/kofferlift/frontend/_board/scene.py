"""What a picture shows, gathered from a state, a game or a match."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from kofferlift import Face, Player, Roll, State
from kofferlift._core.events import (
    IN_LIFT,
    ON_FLOOR,
    Event,
    LiftMoved,
    Spot,
    SuitcaseMoved,
    SuitcasesSwapped,
)
from kofferlift._support.checks import wrong_type
from kofferlift.frontend._game import Game, events
from kofferlift.frontend._match import Match
from kofferlift.frontend._words import BySeat, Language, Voice, describe_move, describe_status

# Far fewer moves than this lie between two rides, unless the die keeps leaving the lift in place.
_MAX_MOVES_SINCE_RIDE = 32


class Traces(NamedTuple):
    """The lift's last ride, and the suitcases that have moved since it began.

    Attributes:
        source: The level at which the ride began, or `None` if no ride is known.
        arrived: How many suitcases of each owner have arrived at each spot.
    """

    source: int | None
    arrived: Counter[tuple[Player, Spot]]


class Scene:
    """A position, with as much of its past as the caller has given.

    Attributes:
        game: `None` for a bare state.
        to_move: `None` once the game is won or the match is stopped.
        status: Who must do what, or how it ended.
    """

    def __init__(
        self, shown: State | Game | Match, lang: str | Language, names: BySeat | None
    ) -> None:
        if not isinstance(shown, State | Game | Match):
            raise wrong_type(shown, "state", "a State, a Game or a Match")
        match = shown if isinstance(shown, Match) else None
        self.game = match.game if match else shown if isinstance(shown, Game) else None
        self.state = shown if isinstance(shown, State) else shown.state
        self.voice = Voice(lang, names, match.names if match else None)
        self.last_roll = self.game.last_roll if self.game else None
        self.winner = (match or self.state).winner
        self.to_move = None if (match or self.state).is_over else self.state.to_move
        self.status = describe_status(self.voice, shown)

    def past(self) -> Iterator[str]:
        """Describe the last roll and the last move. A roll that is the last move is told once."""
        move = self.game.last_move if self.game else None
        if self.last_roll and not isinstance(move, Roll):
            key = "last_roll_suitcase" if self.last_roll is Face.SUITCASE else "last_roll"
            yield self.voice.say(f"board.{key}", face=self.last_roll)
        if self.game and move:
            story = describe_move(self.voice, self.game.undo().state, move)
            yield self.voice.say("board.last_move", story=story)

    def traces(self) -> Traces:
        """Find what has moved since the last ride began.

        Marking only the last move would show little, because that is usually the next roll.
        """
        traces = Traces(None, Counter())
        for event in self._since_the_last_ride():
            if isinstance(event, LiftMoved):
                traces = Traces(event.source, Counter())
            elif isinstance(event, SuitcaseMoved):
                if traces.arrived[event.owner, event.source]:
                    traces.arrived[event.owner, event.source] -= 1
                traces.arrived[event.owner, event.target] += 1
            elif isinstance(event, SuitcasesSwapped):
                traces.arrived[event.put_back, ON_FLOOR[event.level]] += 1
                traces.arrived[event.take, IN_LIFT] += 1
        return traces

    def _since_the_last_ride(self) -> list[Event]:
        log: list[Event] = []
        game = self.game
        for _ in range(_MAX_MOVES_SINCE_RIDE):
            if game is None or (move := game.last_move) is None:
                break
            game = game.undo()
            happened = events(game.state, move)
            log[:0] = happened
            if any(isinstance(event, LiftMoved) for event in happened):
                break
        return log
