"""The public class `Match`, and the moves that need no person: rolls, bots' and forced moves."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from random import Random
from typing import Any, SupportsIndex, TypeAlias, TypeVar, final

import attrs

from kofferlift import KofferliftError, Move, Player, Roll, State, legal_moves, new_game
from kofferlift._core.box import CLOCKWISE, PlayerLike
from kofferlift._core.moves import AnyMove
from kofferlift._core.seats import as_seat
from kofferlift._support.bots import DEFAULT_MAX_MOVES, ask_bot, require_bot
from kofferlift._support.checks import as_between, as_count, as_flag, as_items, wrong_type
from kofferlift._support.errors import fault
from kofferlift._support.text import hint, quote
from kofferlift._support.value import Value, public
from kofferlift.formats import Record
from kofferlift.formats._internal import Comments, Tags, already_played, as_comments, names_in
from kofferlift.frontend._game import ROLL, Game
from kofferlift.frontend._gestures import Gesture, Keyframe, gestures_of, keyframes_since
from kofferlift.frontend._match.data import Change, Dice, MatchData
from kofferlift.frontend._match.requests import (
    check_move,
    check_rematch,
    check_stop,
    check_take_back,
)
from kofferlift.frontend._match.storage import read_match, write_match
from kofferlift.frontend._match.tags import (
    TagChanges,
    as_stop,
    bots_in,
    changed_tags,
    seating_tags,
    split_stop,
)
from kofferlift.frontend._pieces import Pieces, pieces_at, preferences_since

# A mapping's key type is invariant, so only `Any` covers every way to name a seat.
Bots: TypeAlias = Mapping[Any, Callable[[State, Random], Move]]

YourBot = TypeVar("YourBot")


@final
@public("kofferlift.frontend")
@attrs.frozen(init=False, eq=False, repr=False, getstate_setstate=False)
class Match(Value):
    """A game as people play it. The match rolls the die, knows who may act, and can be stored.

    A match is immutable. Each method that changes something returns a new match, which you must
    keep. A match is also hashable and equal by value. It reads no clock and does no I/O. A move
    costs the same in a game of any length. A notebook shows a match as its board.

    Args:
        start: A `State`, a `Game` or a `Record`. From a record, the match also takes the tags and
            the comments. If the record's match was ended early with `stop`, this one is ended too.
        seed: The number that decides every roll, and the random choices of bots. The default is 128
            secret bits. Only `to_json` and a pickle reveal the seed.
        tags: Facts to keep with the match, as for `with_tags`. The tag of a colour is that player's
            name.

    Raises:
        ParseError: The record says that its match was ended early, but the details are impossible.
            They are in the tags named `"match stopped"` and `"match winner"`.

    Examples:
        >>> match = Match(new_game(Rules(players=2)), seed=1, tags={"blue": "Ann"})
        >>> match.choices("blue"), match.choices("red")
        (('roll',), ())
        >>> match = match.play("blue", "roll", revision=0)
        >>> match.revision, match.choices("blue")
        (1, ('ride 3',))
    """

    _data: MatchData

    def __init__(
        self,
        start: State | Game | Record,
        *,
        seed: SupportsIndex | None = None,
        tags: TagChanges | None = None,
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
        kept = kept if tags is None else changed_tags(kept, tags)
        rolls = sum(isinstance(move, Roll) for move in game.moves)
        data = MatchData(game, rolls, Dice(seed), Change(0, game.ply), kept, comments, stop)
        object.__setattr__(self, "_data", data)

    # What there is to show.

    @property
    def game(self) -> Game:
        """The game so far. It does not hold the moves that were undone."""
        return self._data.game

    @property
    def state(self) -> State:
        """The present position. It does not show whether the match was stopped."""
        return self._data.game.state

    @property
    def revision(self) -> int:
        """A number that starts at 0, and grows by 1 with each move and each other change."""
        return self._data.revision

    @property
    def pieces(self) -> Pieces:
        """Every suitcase of the present position, with its id and its place.

        An undo puts every suitcase back in its earlier place, with the same id. Storing and loading
        the match changes no suitcase's id or place.
        """
        return pieces_at(self.game._last, self._data.preferences)

    def keyframes(self, ply: SupportsIndex) -> Iterator[Keyframe]:
        """Yield what to animate, from `ply` up to the present.

        The first keyframe shows the position after `ply` moves. Then there is one keyframe for each
        event of each later move. After an undo, `common_ply` gives the ply to start from.

        An undo has no keyframes of its own, but you can animate one in two ways. You can move each
        piece straight to its place in the first keyframe, because pieces keep their ids. Or you
        can rewind: ask the match from before the undo for its keyframes, and show their positions
        in reverse order. The second example does that.

        Raises:
            KofferliftError: `ply` is negative, or greater than the number of moves.

        Examples:
            >>> match = Match(new_game(), seed=1).advance(play_forced=True)
            >>> for keyframe in match.keyframes(0):
            ...     print(keyframe.lift, keyframe.event)
            0 None
            0 Rolled(player=Player.BLUE, face=Face.THREE)
            3 LiftMoved(source=0, target=3)

            >>> before = Match(position(lift=4, pips=3)).play("blue", "ride 7")
            >>> after = before.take_back("blue")
            >>> [keyframe.lift for keyframe in reversed(list(before.keyframes(after.game.ply)))]
            [7, 4]
        """
        ply = as_between(0, self.game.ply, ply, "ply")
        return keyframes_since(self.game, self._data.preferences, ply)

    def common_ply(self, revision: SupportsIndex) -> int:
        """Return how many moves a client that last saw `revision` can keep.

        This is the lowest ply that the game has had since that revision. To catch up, the client
        goes back to that ply, and then shows `keyframes(ply)` or `game.history(ply)`. That works
        even if moves were undone in the meantime.

        Raises:
            KofferliftError: The match has never had that revision.
        """
        revision = as_between(0, self.revision, revision, "revision")
        return self._data.last_change.lowest_ply_since(revision)

    # Who plays.

    @property
    def tags(self) -> Mapping[str, str]:
        """The facts that are kept with the match, as a read-only mapping of text to text.

        Looking up a tag ignores letter case.
        """
        return self._data.tags

    def with_tags(self, tags: TagChanges) -> "Match":
        """Return the match with those tags set. If nothing changes, return this same match.

        Args:
            tags: The tags' keys and values. A value of `None` removes that tag. To set a player's
                name, use a colour or a `Player` as the key. A key such as `"red bot"` says which
                bot has that seat.

        Raises:
            KofferliftError: A record could not hold one of the tags, for example because it has
                several lines. The tags `match stopped` and `match winner` are refused too, because
                only `stop` sets them.
        """
        changed = changed_tags(self._data.tags, tags)
        if dict(changed) == dict(self.tags):
            return self
        return _as_match(self._data.changed(tags=changed))

    @property
    def names(self) -> Mapping[Player, str]:
        """The players' names by seat. A seat without a name is left out."""
        return names_in(self.tags, self.state.rules)

    @property
    def bot_names(self) -> Mapping[Player, str]:
        """The bots' names by seat, taken from tags such as `red bot`.

        A seat is left out if it has no such tag, or if the tag says `none`. To get the bots
        themselves, call `bots`.
        """
        return bots_in(self.tags, self.state.rules)

    def bots(self, known: Mapping[str, YourBot]) -> Mapping[Player, YourBot]:
        """Look up each of `bot_names`, and return the bots by seat, ready for `advance`.

        Args:
            known: Bots by name, such as `kofferlift.ai.BOTS`.

        Raises:
            KofferliftError: A tag names a bot that is not in `known`.

        Examples:
            >>> from kofferlift.ai import BOTS
            >>> match = Match(new_game(), tags={"red bot": "easy"})
            >>> match.bots(BOTS) == {Player.RED: BOTS["easy"]}
            True
        """
        if not isinstance(known, Mapping):
            advice = "such as kofferlift.ai.BOTS"
            raise wrong_type(known, "known", "a mapping from names to bots", advice)
        for seat, name in self.bot_names.items():
            if name not in known:
                advice = hint(name, map(str, known)) if known else "the mapping is empty"
                reason = f"has no bot {quote(name)}, which the tag '{seat} bot' names; {advice}"
                raise fault(KofferliftError, "known", reason)
        return {seat: known[name] for seat, name in self.bot_names.items()}

    # Playing.

    def choices(self, seat: PlayerLike) -> tuple[str, ...]:
        """Return the notation of each move that `play` would now accept from that seat.

        The result is `("roll",)` when the seat must roll the die. It is empty when the seat may not
        act.
        """
        if not self._may_act(seat):
            return ()
        return (ROLL,) if self.state.is_chance else tuple(map(str, legal_moves(self.state)))

    def gestures(self, seat: PlayerLike) -> tuple[Gesture, ...]:
        """Return every click and every drag with which that seat can now make a choice.

        Every one of the seat's `choices` has at least one gesture. No two gestures have the same
        source and target. The result is empty when the seat may not act.

        | choice | source | target |
        |---|---|---|
        | `roll`, `again` | `die` | `None` |
        | `pass` | `pass` | `None` |
        | `ride N` | `lift` | `level N` |
        | `express` | `lift` | `level 0` |
        | `load COLOUR` | each suitcase of that colour on the lift's floor | `lift` |
        | `swap OUT IN` | each `OUT` suitcase in the lift | each `IN` suitcase on the floor |
        | `swap OUT IN` | each `IN` suitcase on the floor | each `OUT` suitcase in the lift |
        | `place N` | each returning suitcase of the seat | `level N` |

        To support clicks without dragging, look at the gestures that have the clicked handle as
        their source or target. If they all make one choice, play it. Otherwise let the player click
        the source and then the target.

        Examples:
            >>> Match(Game(new_game(), [Roll(3)])).gestures("blue")
            (Gesture(source='lift', target='level 3', choice='ride 3', prefer=()),)
        """
        return gestures_of(self.pieces) if self._may_act(seat) else ()

    def play(
        self,
        seat: PlayerLike,
        move: AnyMove | str,
        *,
        revision: SupportsIndex | None = None,
        prefer: Sequence[SupportsIndex] | None = None,
    ) -> "Match":
        """Play a seat's move, and return the new match.

        You can pass on `move`, `revision` and `prefer` exactly as a client sent them. Whatever is
        wrong with those three is a `MatchError`. But a client that sends `None` as its revision
        skips the check of the revision. If you require that check, refuse `None` yourself.

        Args:
            seat: The seat that makes the request.
            move: A move or its notation. To roll the die, pass `"roll"`.
            revision: The revision that the player saw, as a number. The match refuses any revision
                but the present one, so a request that is late or sent twice does nothing. With
                `None`, the revision is not checked.
            prefer: A list or tuple of the ids of the suitcases that the player touched, such as a
                gesture's `prefer`. A move names only a colour, so several suitcases may fit it.
                The match then moves a preferred one, as `match.pieces` will show. The new match
                stores only those ids that changed which suitcase moved.

        Raises:
            MatchError: The request is refused. The match checks for these codes in this order:
                `stopped`, `stale_revision`, `unreadable`, `game_over`, `wrong_seat`, `own_roll`,
                and then the other codes of the rules. `own_roll` means that the player tried to
                choose what the die shows, as in `"roll 3"`.
        """
        data = self._data
        checked, ids = check_move(data, self._seat(seat), move, revision, prefer)
        return _as_match(data.after_roll() if checked is None else data.after(checked, ids))

    def step(
        self, bots: Bots | None = None, *, auto_roll: bool = True, play_forced: bool = False
    ) -> "Match":
        """Play one move that needs no person, such as a roll or a bot's move.

        If the match is over or waits for a person, the result is this same match.

        Args:
            bots: The bots by seat. Each is called as `bot(state, rng)`. People have the other
                seats.
            auto_roll: Whether to roll the die for people too. A bot's die is always rolled.
            play_forced: Whether to play a person's move when it is their only legal move.

        Raises:
            KofferliftError: A bot raised an error, or did not return a legal move. This is never a
                `MatchError`, so you cannot mistake it for a player's fault.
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
        """Repeat `step` until the match waits for a person or is over, and return the result.

        It also returns once it has played `max_moves` moves, because bots can stall for ever. The
        other arguments and the errors are those of `step`.
        """
        seated = {} if bots is None else _bots_by_seat(bots, self.state.rules.players)
        auto_roll = as_flag(auto_roll, "auto_roll")
        play_forced = as_flag(play_forced, "play_forced")
        data = self._data
        for _ in range(as_count(max_moves, "max_moves", least=0)):
            if (after := _automatic_move(data, seated, auto_roll, play_forced)) is None:
                break
            data = after
        return self if data is self._data else _as_match(data)

    # Undoing.

    def can_take_back(self, seat: PlayerLike | Iterable[PlayerLike], *, fair: bool = True) -> bool:
        """Tell whether `take_back` would accept these arguments. Use it to enable your button."""
        return self._last_decision(seat, fair) is not None and self._data.stop is None

    def take_back(
        self,
        seat: PlayerLike | Iterable[PlayerLike],
        *,
        fair: bool = True,
        revision: SupportsIndex | None = None,
    ) -> "Match":
        """Undo the seat's last real decision and every move since, and return the new match.

        A real decision is one in which the seat had more than one legal move. You can undo a win,
        but not a stop.

        An undo does not change the dice: the match rolls the same faces again. The exception is a
        roll from a record that the match began with. If you undo such a roll, the match rolls with
        its own seed, so the face may differ from the recorded one.

        Args:
            seat: The seat that makes the request. For people who share one screen, pass all their
                seats. The match then goes back to the latest decision of any of them.
            fair: Whether to refuse an undo that would go back over a roll, or over another seat's
                move.
            revision: The revision that the player saw, as for `play`.

        Raises:
            MatchError: The code is `stopped`, `stale_revision` or `no_take_back`.
        """
        ply = check_take_back(self._data, revision, self._last_decision(seat, fair), fair)
        return _as_match(self._data.back_to(ply))

    def _last_decision(self, seat: PlayerLike | Iterable[PlayerLike], fair: bool) -> int | None:
        """Return the ply that an undo would go back to, or `None` if there is none."""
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

    # Ending.

    @property
    def is_over(self) -> bool:
        """Whether the game is won or the match was stopped."""
        return self._data.stop is not None or self.state.is_over

    @property
    def winner(self) -> Player | None:
        """The seat that won the game or that `stop` named as the winner, or else `None`."""
        return self._data.stop.winner if self._data.stop else self.state.winner

    @property
    def stop_reason(self) -> str | None:
        """The reason that was given to `stop`, or `None` if the match was not stopped."""
        return self._data.stop.reason if self._data.stop else None

    @property
    def stopped_by(self) -> Player | None:
        """The seat that resigned, left or ran out of time, if `stop` was given one."""
        return self._data.stop.by if self._data.stop else None

    @property
    def standings(self) -> Mapping[Player, int]:
        """The place of each seat, counted from 1, with the best seat first.

        The `winner` is first, and the seat in `stopped_by` is last. The other seats are ranked by
        their tips, and then by their delivered suitcases. Equal seats share a place, as in 1, 2, 2,
        4, and are listed in seat order.

        The rules of the game know only a winner, so the other places are our own convention. You
        can also read the standings while the game is running.

        Examples:
            >>> match = Match(position(Rules(players=3), tips={"yellow": 1}))
            >>> match.standings
            {Player.YELLOW: 1, Player.BLUE: 2, Player.RED: 2}
        """
        state, winner, last = self.state, self.winner, self.stopped_by
        scores = {
            seat: (seat is winner, seat is not last, state.tips[seat], state.delivered[seat])
            for seat in state.rules.seats
        }
        ranked = sorted(scores, key=scores.__getitem__, reverse=True)
        return {seat: 1 + sum(other > scores[seat] for other in scores.values()) for seat in ranked}

    def stop(
        self,
        reason: str,
        *,
        winner: PlayerLike | None = None,
        revision: SupportsIndex | None = None,
        by: PlayerLike | None = None,
    ) -> "Match":
        """End the match early, and return the stopped match.

        A stop cannot be undone. It is not a move of the game, so `state` stays as it is.

        Args:
            reason: One line of text. `describe` translates the reasons `resigned`, `timeout` and
                `abandoned`.
            winner: The seat that is given the win, if any.
            revision: The revision that the player saw, as for `play`.
            by: The seat that resigned, left or ran out of time, if any. It cannot be the winner.

        Raises:
            MatchError: The code is `stopped`, `stale_revision` or `game_over`.

        Examples:
            >>> match = Match(new_game(Rules(players=2))).stop("resigned", by="blue", winner="red")
            >>> match.is_over, match.stopped_by, match.winner
            (True, Player.BLUE, Player.RED)
        """
        stop = as_stop(reason, winner, by, self.state.rules.players)
        check_stop(self._data, revision)
        return _as_match(self._data.changed(stop=stop, tags=stop.without_own_tags(self._data.tags)))

    def rematch(
        self, *, seed: SupportsIndex | None = None, revision: SupportsIndex | None = None
    ) -> "Match":
        """Start a new game with the same rules, names and bots, and return its match.

        The seat after the one that began this game begins the new game. Call `advance` afterwards,
        because that seat may be a bot's.

        The new match keeps only the tags that hold the players' names and bots. Its revision
        continues from this match. So a client that still shows the old game can catch up with
        `common_ply`, which returns 0.

        Args:
            seed: The seed of the new game. The default is a new secret one.
            revision: The revision that the player saw, as for `play`.

        Raises:
            MatchError: The code is `stale_revision` or `not_over`. A match that is still running is
                refused, so that a second click on your button cannot wipe the new game.

        Examples:
            >>> again = Match(new_game()).stop("abandoned").rematch()
            >>> again.revision, again.game.ply, again.state.turn
            (2, 0, Player.RED)
        """
        dice, rules = Dice(seed), self.state.rules
        check_rematch(self._data, revision)
        game = Game(new_game(rules, first=CLOCKWISE[rules.players][self.game.start.turn][1]))
        return _as_match(self._data.restarted(game, dice, seating_tags(self._data.tags, rules)))

    # Storing.

    def to_record(self) -> Record:
        """Return a record of the game, which is safe to show to anyone.

        This record does not hold the match's seed, nor which suitcase is which. If the match was
        stopped, the tags `"match stopped"`, `"match winner"` and `"match stopped by"` say how.
        """
        data = self._data
        tags = data.tags.changed(data.stop.as_tags()) if data.stop else data.tags
        return already_played(self.game.start, self.game.moves, self.state, tags, data.comments)

    def to_json(self) -> str:
        """Return the whole match as one line of JSON, which `from_json` reads.

        Do not send this text to players. It holds the seed, which reveals every coming roll.

        Raises:
            KofferliftError: The match has more than 250,000 moves, or the text would be over 8 MiB.
                `from_json` would refuse such a text.
        """
        return write_match(self._data)

    @classmethod
    def from_json(cls, text_or_bytes: str | bytes) -> "Match":
        """Read a match that `to_json` wrote, and check that every move is legal.

        Raises:
            ParseError: The text is damaged, or is not a match of a version that this release knows.
        """
        return _as_match(read_match(text_or_bytes))

    def _seat(self, seat: PlayerLike) -> Player:
        return as_seat(seat, self.state.rules.players, "seat")

    def _may_act(self, seat: PlayerLike) -> bool:
        return self._seat(seat) is self.state.to_move and not self.is_over

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Match):
            return NotImplemented
        ours, theirs = self._data, other._data
        return (
            self._outline() == other._outline()
            and ours.dice == theirs.dice
            and ours.last_change.pairs() == theirs.last_change.pairs()
            and preferences_since(ours.preferences, 0) == preferences_since(theirs.preferences, 0)
        )

    def __hash__(self) -> int:
        return hash(self._outline())

    def _outline(self) -> tuple[object, ...]:
        """Return what we hash. The seed is left out, because a hash would help to guess it."""
        return self.revision, self._data.stop, self.tags, self.game

    def __repr__(self) -> str:
        stop = " stopped" if self._data.stop else ""
        return f"<Match revision={self.revision} ply={self.game.ply}{stop} state={self.state!r}>"

    def _repr_svg_(self) -> str:
        from kofferlift.frontend._board import render_svg  # `_board` imports this module.

        return str(render_svg(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return Match.from_json, (self.to_json(),)


def _as_match(data: MatchData) -> Match:
    match = object.__new__(Match)
    object.__setattr__(match, "_data", data)
    return match


def _bots_by_seat(bots: Bots, players: int) -> Bots:
    """Check a caller's bots, and key them by `Player`."""
    if not isinstance(bots, Mapping):
        raise wrong_type(bots, "bots", "a mapping from seats to bots", "as in {'red': bot}")
    seated: dict[Player, Callable[[State, Random], Move]] = {}
    for key, bot in bots.items():
        seat = as_seat(key, players, "bots")
        if seat in seated:
            raise fault(KofferliftError, "bots", f"{seat} is given twice")
        require_bot(bot, f"bots[{seat}]")
        seated[seat] = bot
    return seated


def _automatic_move(
    data: MatchData, bots: Bots, auto_roll: bool, play_forced: bool
) -> MatchData | None:
    """Play one move that needs no person. Return `None` if the match is over or waits for one."""
    state, ply = data.game.state, data.game.ply
    if data.stop or state.is_over:
        return None
    bot = bots.get(state.to_move)
    if state.is_chance:
        return data.after_roll() if bot is not None or auto_roll else None
    if bot is not None:
        _, after = ask_bot(bot, state, data.dice.for_bot(ply), lambda _, m: data.after(m), ply)
        return after
    moves = legal_moves(state)
    return data.after(moves[0]) if play_forced and len(moves) == 1 else None
