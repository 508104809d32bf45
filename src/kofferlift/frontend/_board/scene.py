"""What a picture shows, be it of a state, a game or a match."""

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
from kofferlift.frontend._words import (
    BySeat,
    Language,
    Voice,
    describe_move,
    describe_state,
    describe_stop,
)

_LOOK_BACK = (
    32  # Moves. Far more than lie between two rides, unless the die keeps sparing the lift.
)


class Traces(NamedTuple):
    """The lift's last ride, and the suitcases that have moved since it began."""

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
        if match and match.stop_reason:
            self.status = describe_stop(self.voice, match.stop_reason, self.winner)
        else:
            self.status = describe_state(self.voice, self.state)

    def past(self) -> Iterator[str]:
        """The last roll and the last move, in sentences. If they are the same, it is told once."""
        move = self.game.last_move if self.game else None
        if self.last_roll and not isinstance(move, Roll):
            key = "last_roll_suitcase" if self.last_roll is Face.SUITCASE else "last_roll"
            yield self.voice.say(f"board.{key}", face=self.last_roll)
        if self.game and move:
            story = describe_move(self.voice, self.game.undo().state, move)
            yield self.voice.say("board.last_move", story=story)

    def traces(self) -> Traces:
        """The very last move is mostly the next player's roll, which would hide what happened."""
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
        for _ in range(_LOOK_BACK):
            if game is None or (move := game.last_move) is None:
                break
            game = game.undo()
            happened = events(game.state, move)
            log[:0] = happened
            if any(isinstance(event, LiftMoved) for event in happened):
                break
        return log
