"""The `Match` that users hold."""

from collections.abc import Iterable, Mapping
from typing import Any, SupportsIndex, final

import attrs

from kofferlift import Player, Roll, State, legal_moves
from kofferlift._core.box import PlayerLike
from kofferlift._core.moves import AnyMove
from kofferlift._core.seats import as_seat
from kofferlift._support.bots import DEFAULT_MAX_MOVES
from kofferlift._support.checks import as_between, as_count, as_flag, as_items, wrong_type
from kofferlift._support.value import Value, public
from kofferlift.formats import Record
from kofferlift.formats._internal import Comments, Tags, already_played, as_comments, names_in
from kofferlift.frontend._game import ROLL, Game
from kofferlift.frontend._match import stored
from kofferlift.frontend._match.automatic import Automatic, Bots
from kofferlift.frontend._match.dice import Dice
from kofferlift.frontend._match.parts import Parts
from kofferlift.frontend._match.refusals import MatchError, because
from kofferlift.frontend._match.requests import accept, why_closed, why_over
from kofferlift.frontend._match.revisions import Mark
from kofferlift.frontend._match.tags import as_stop, bots_in, merged, split_stop


@final
@public("kofferlift.frontend")
@attrs.frozen(init=False, eq=False, repr=False, getstate_setstate=False)
class Match(Value):
    """A game as people play it: it owns the dice, knows who may act, and can be stored.

    It is immutable, hashable and equal by value, reads no clock and does no I/O. A move costs the
    same however long the game is. In a notebook, a match shows as its board.

    Args:
        start: A `State`, a `Game`, or a `Record`, whose tags, comments and stop it keeps.
        seed: Decides every roll, and what bots draw. By default, 128 secret bits. It shows only
            in `to_json` and in a pickle.
        tags: As for `with_tags`. The tag of a colour is that player's name.

    Raises:
        ParseError: A record's tags `match stopped` and `match winner` do not make a stop.

    Examples:
        >>> match = Match(new_game(Rules(players=2)), seed=1, tags={"blue": "Ann"})
        >>> match.choices("blue"), match.choices("red")
        (('roll',), ())
        >>> match = match.play("blue", "roll", revision=0)
        >>> match.revision, match.choices("blue")
        (1, ('ride 3',))
    """

    _parts: Parts

    def __init__(
        self,
        start: State | Game | Record,
        *,
        seed: SupportsIndex | None = None,
        tags: Mapping[str, str | None] | None = None,
    ) -> None:
        kept, stop, comments = Tags({}), None, Comments({})
        if isinstance(start, Record):
            kept, stop = split_stop(start.tags, start.end)
            game, comments = Game.from_record(start), as_comments(start.comments)
        elif isinstance(start, State | Game):
            game = Game(start) if isinstance(start, State) else start
        else:
            advice = "read text with Match.from_json or formats.read_record"
            raise wrong_type(start, "start", "a State, a Game or a Record", advice)
        kept = kept if tags is None else merged(kept, tags)
        rolls = sum(isinstance(move, Roll) for move in game.moves)
        parts = Parts(game, rolls, Dice(seed), Mark(0, game.ply), kept, comments, stop)
        object.__setattr__(self, "_parts", parts)

    @property
    def game(self) -> Game:
        """The moves so far, without those that were taken back."""
        return self._parts.game

    @property
    def state(self) -> State:
        """The present position. A stop does not show in it."""
        return self._parts.game.state

    @property
    def tags(self) -> Mapping[str, str]:
        """A read-only mapping of text to text, whose keys match in any letter case."""
        return self._parts.tags

    @property
    def names(self) -> Mapping[Player, str]:
        """The names of the seats in play that have one."""
        return names_in(self.tags, self.state.rules)

    @property
    def bot_names(self) -> Mapping[Player, str]:
        """For each seat in play, what a tag such as `red bot` says, unless that is `none`.

        It is only a name, for you to look up in `kofferlift.ai.BOTS` or among your own bots.
        """
        return bots_in(self.tags, self.state.rules)

    @property
    def revision(self) -> int:
        """Starts at 0, and grows by one with each move and each other change."""
        return self._parts.revision

    @property
    def is_over(self) -> bool:
        """Whether the game is won, or the match was stopped."""
        return self._parts.stop is not None or self.state.is_over

    @property
    def winner(self) -> Player | None:
        """Who has won the game, or was given the match by `stop`, or `None`."""
        return self._parts.stop.winner if self._parts.stop else self.state.winner

    @property
    def stop_reason(self) -> str | None:
        """Why the match was stopped, or `None`."""
        return self._parts.stop.reason if self._parts.stop else None

    def choices(self, seat: PlayerLike) -> tuple[str, ...]:
        """The notations that `play` now takes from that seat: `("roll",)` when the die is due."""
        state = self.state
        if self._seat(seat) is not state.to_move or self.is_over:
            return ()
        return (ROLL,) if state.is_chance else tuple(map(str, legal_moves(state)))

    def play(
        self, seat: PlayerLike, move: AnyMove | str, *, revision: SupportsIndex | None = None
    ) -> "Match":
        """The match after that seat's move. Pass on `move` and `revision` just as they came.

        Args:
            seat: Who asks.
            move: A move or its notation. `"roll"` alone asks for the die.
            revision: The revision that the player saw. Any but the present one is refused, so a
                request that is late or sent twice does nothing. It is a number, never text.
                `None` checks nothing.

        Raises:
            MatchError: The request is refused. The first that applies gives the code: `stopped`,
                `stale_revision`, `unreadable`, `game_over`, `wrong_seat`, `own_roll`, and then
                the rules' other codes.
        """
        parts = self._parts
        accepted = accept(parts, self._seat(seat), move, revision)
        return _of(parts.after_roll() if accepted is None else parts.after(accepted))

    def step(
        self, bots: Bots | None = None, *, auto_roll: bool = True, play_forced: bool = False
    ) -> "Match":
        """The match after one move that needs no person, or else this very match.

        Args:
            bots: For some seats, what to call as `bot(state, rng)`. The others are people.
            auto_roll: Whether the die rolls for people too. For bots it always does.
            play_forced: Whether a person's only legal move is played for them.

        Raises:
            KofferliftError: A bot failed, or gave no legal move. It is never a `MatchError`.
        """
        return self.advance(bots, auto_roll=auto_roll, play_forced=play_forced, max_moves=1)

    def advance(
        self,
        bots: Bots | None = None,
        *,
        auto_roll: bool = True,
        play_forced: bool = False,
        max_moves: SupportsIndex = DEFAULT_MAX_MOVES,
    ) -> "Match":
        """`step` until a person is needed, the match is over, or `max_moves` moves were added."""
        automatic = Automatic(bots, self.state.rules.players, auto_roll, play_forced)
        parts = self._parts
        for _ in range(as_count(max_moves, "max_moves", least=0)):
            if (after := automatic.step(parts)) is None:
                break
            parts = after
        return self if parts is self._parts else _of(parts)

    def can_take_back(self, seat: PlayerLike | Iterable[PlayerLike], *, fair: bool = True) -> bool:
        """Whether `take_back` would accept these arguments."""
        return self._last_decision(seat, fair) is not None and self._parts.stop is None

    def take_back(
        self,
        seat: PlayerLike | Iterable[PlayerLike],
        *,
        fair: bool = True,
        revision: SupportsIndex | None = None,
    ) -> "Match":
        """The match at that seat's last decision with more than one legal move.

        A game that is won can be taken back. The match's own rolls then fall as they did before.
        Those of a record that it began from do so only if it has the seed that made them.

        Args:
            seat: Who asks. Given several, as at one screen, it is the latest decision of any.
            fair: Whether to refuse going back over a roll or another seat's move.
            revision: As for `play`.

        Raises:
            MatchError: With the code `stopped`, `stale_revision` or `no_take_back`.
        """
        ply = self._last_decision(seat, fair)
        if violation := why_closed(self._parts, revision):
            raise MatchError(violation)
        if ply is None:
            since = " since the last roll or another seat's move" if fair else ""
            raise MatchError(because("no_take_back", f"there is no decision to take back{since}"))
        return _of(self._parts.back_to(ply))

    def common_ply(self, revision: SupportsIndex) -> int:
        """The lowest ply that the game has had since that revision.

        A client that last saw `revision` goes back to `game.at(ply)` and shows
        `game.history(ply)`, whatever was taken back meanwhile.

        Raises:
            KofferliftError: The match has had no such revision.
        """
        return self._parts.mark.lowest_ply_since(as_between(0, self.revision, revision, "revision"))

    def stop(
        self,
        reason: str,
        *,
        winner: PlayerLike | None = None,
        revision: SupportsIndex | None = None,
    ) -> "Match":
        """The match ended for good, by no rule of the game. Its state stays as it is.

        Args:
            reason: One line of text. `describe` translates `resigned`, `timeout` and `abandoned`.
            winner: Who is given the match, if anyone.
            revision: As for `play`.

        Raises:
            MatchError: With the code `stopped`, `stale_revision` or `game_over`.
        """
        stop = as_stop(reason, winner, self.state.rules.players)
        if violation := why_closed(self._parts, revision) or why_over(self.state):
            raise MatchError(violation)
        return _of(self._parts.changed(stop=stop))

    def with_tags(self, tags: Mapping[str, str | None]) -> "Match":
        """The match with those tags set, `None` removing one. If nothing changes, this very match.

        Raises:
            KofferliftError: A tag would not survive in a record, or is `match stopped` or
                `match winner`.
        """
        changed = merged(self._parts.tags, tags)
        return self if dict(changed) == dict(self.tags) else _of(self._parts.changed(tags=changed))

    def to_record(self) -> Record:
        """The game, for anyone to see. A stop is in the tags `match stopped` and `match winner`."""
        parts = self._parts
        tags = parts.tags.changed(parts.stop.as_tags()) if parts.stop else parts.tags
        return already_played(self.game.start, self.game.moves, self.state, tags, parts.comments)

    def to_json(self) -> str:
        """The whole match as one line of JSON, for the server alone: it holds the seed.

        Raises:
            KofferliftError: It could not be read again: over 250,000 moves or 8 MiB.
        """
        return stored.write(self._parts)

    @classmethod
    def from_json(cls, text_or_bytes: str | bytes) -> "Match":
        """Read what `to_json` wrote, and check every move.

        Raises:
            ParseError: The text is not a match of a version that we know.
        """
        return _of(stored.read(text_or_bytes))

    def _seat(self, seat: PlayerLike) -> Player:
        return as_seat(seat, self.state.rules.players, "seat")

    def _last_decision(self, seat: PlayerLike | Iterable[PlayerLike], fair: bool) -> int | None:
        """The ply that a take-back goes to, if there is one."""
        several = [seat] if isinstance(seat, str) or not isinstance(seat, Iterable) else seat
        seats = {self._seat(one) for one in as_items(several, "seat")}
        fair, game = as_flag(fair, "fair"), self.game
        while seats and game.can_undo:
            game = game.undo()
            if game.state.is_chance or game.state.to_move not in seats:
                if fair:
                    break
            elif len(legal_moves(game.state)) > 1:
                return game.ply
        return None

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Match):
            return NotImplemented
        ours, theirs = self._parts, other._parts
        return (
            self._outline() == other._outline()
            and ours.dice == theirs.dice
            and ours.mark.pairs() == theirs.mark.pairs()
        )

    def __hash__(self) -> int:
        return hash(self._outline())

    def _outline(self) -> tuple[object, ...]:
        """Without the seed, which a hash would let someone search for."""
        return self.revision, self._parts.stop, self.tags, self.game

    def __repr__(self) -> str:
        stop = " stopped" if self._parts.stop else ""
        return f"<Match revision={self.revision} ply={self.game.ply}{stop} state={self.state!r}>"

    def _repr_svg_(self) -> str:
        from kofferlift.frontend._board import render_svg  # It imports this module.

        return str(render_svg(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return Match.from_json, (self.to_json(),)


def _of(parts: Parts) -> Match:
    match = object.__new__(Match)
    object.__setattr__(match, "_parts", parts)
    return match
