"""One game between bots, and what happens when a bot fails."""

from collections.abc import Iterable, Mapping, Sequence
from random import Random
from typing import Any, NamedTuple, Self, SupportsIndex, final

import attrs

from kofferlift import KofferliftError, Move, Player, Rules, State, apply, new_game, roll
from kofferlift._core.box import SEATS, PlayerLike
from kofferlift._core.state import require_state
from kofferlift._support.bots import DEFAULT_MAX_MOVES, ask_bot, name_of, require_bot
from kofferlift._support.checks import as_count, as_items, as_member, as_seed
from kofferlift._support.errors import fault
from kofferlift._support.value import Value, public
from kofferlift.ai._bot_protocol import Bot
from kofferlift.ai._bots import RandomBot
from kofferlift.formats import Record
from kofferlift.formats._internal import already_played

Seated = Sequence[tuple[str, Bot]]
"""A name and a bot for each seat, starting with blue."""


@public("kofferlift.ai")
class BotError(KofferliftError):
    """A bot raised an error, called `sys.exit`, or returned something other than a legal move.

    Attributes:
        bot: The bot's name.
        record: The game so far. `record.end` is the state in which the bot failed.
    """

    def __init__(self, message: str, bot: str, record: Record) -> None:
        super().__init__(message)
        self.bot = bot
        self.record = record

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (str(self), self.bot, self.record), self.__dict__


@final
@public("kofferlift.ai")
@attrs.frozen
class PlayedGame(Value):
    """One game of a tournament, as `tournament` passes it to `on_game`.

    Attributes:
        number: The number of the game, counted from 0.
        record: The whole game. Its tags `blue`, `red` and so on name the bot in each seat.
        seconds: How long each seat's bot took for all its moves. Index it with a `Player`.
        failures: An error message for each seat whose bot failed. It is empty unless the
            tournament has `forfeit=True`.
    """

    number: int
    record: Record
    seconds: tuple[float, ...]
    failures: Mapping[Player, str] = attrs.field(hash=False)

    def __deepcopy__(self, memo: object) -> Self:
        return attrs.evolve(self, failures=dict(self.failures))


class Outcome(NamedTuple):
    """How a game went.

    `winner` differs from `record.end.winner` if a seat won by forfeit, or won after its bot failed.
    """

    record: Record
    winner: Player | None
    failures: dict[Player, str]


def play_game(
    bots: Iterable[Bot],
    *,
    rules: Rules | None = None,
    first: PlayerLike = Player.BLUE,
    seed: SupportsIndex | None = None,
    max_moves: SupportsIndex = DEFAULT_MAX_MOVES,
    start: State | None = None,
) -> Record:
    """Play one game between bots, and return its record.

    Args:
        bots: One bot for each seat, in the order blue, red, yellow, green.
        rules: The rules to play by. `None` means the default rules for that many players.
        first: The player who begins.
        seed: Fixes the dice and each bot's `rng`. With `None`, a random seed is chosen. `play_game`
            adds this game's own seed to the record, as the tag `seed`.
        max_moves: The game stops unfinished after this many moves. Rolls count as moves.
        start: A state to play on from. It has its own rules and mover, so leave out `rules` and
            `first`.

    Raises:
        BotError: A bot failed.

    Examples:
        >>> record = play_game([GreedyBot(), RandomBot()], seed=7)
        >>> record.end.winner, record.tags["seed"]
        (Player.BLUE, '7')
    """
    seated = [(name_of(bot), bot) for bot in as_items(bots, "bots", ordered=True)]
    if start is None:
        start = new_game(rules_for(seated, rules), first=first)
    else:
        require_state(start, "start")
        if rules is not None:
            raise fault(KofferliftError, "rules", "leave it out, since start has its own rules")
        if as_member(Player, first, "first") is not Player.BLUE:
            raise fault(KofferliftError, "first", "leave it out, since start says who is to move")
        rules_for(seated, start.rules)
    number = as_seed(seed)
    limit = as_count(max_moves, "max_moves", least=0)
    return referee(seated, start, number, limit, {"seed": str(number)}).record


def checked_rules(rules: Rules) -> Rules:
    """Return `rules`, or raise the same error that `new_game` raises for anything else."""
    return new_game(rules).rules


def rules_for(bots: Seated, rules: Rules | None, *, take_turns: bool = False) -> Rules:
    """Check the bots, and return the rules of their games.

    With `take_turns`, there may be more bots than the given rules have seats.
    """
    for _, bot in bots:
        require_bot(bot)
    if take_turns and rules is not None and len(bots) > checked_rules(rules).players:
        return rules
    if len(bots) not in SEATS:
        reason = f"a game needs 2 to 4, not {len(bots)}"
        if take_turns and len(bots) > max(SEATS):
            reason += "; for a round robin, pass rules such as Rules(players=2)"
        raise fault(KofferliftError, "bots", reason)
    rules = Rules(players=len(bots)) if rules is None else checked_rules(rules)
    if rules.players != len(bots):
        reason = f"the rules have {rules.players} seats, not {len(bots)}"
        raise fault(KofferliftError, "bots", reason)
    return rules


def referee(
    seated: Seated,
    start: State,
    seed: int,
    max_moves: int,
    tags: Mapping[str, str],
    forfeit: bool = False,
) -> Outcome:
    """Play a game. A bot that fails raises `BotError`, or with `forfeit` loses the game."""
    # The die and each seat have a generator of their own. So a bot that draws more or fewer random
    # numbers changes neither the dice nor the other bots' moves.
    dice = Random(f"{seed} dice")
    rngs = [Random(f"{seed} {seat}") for seat in start.rules.seats]
    state, moves, failures = start, list[Move](), dict[Player, str]()
    seated = list(seated)
    while (ply := len(moves)) < max_moves:
        move: Move
        if state.is_chance:
            state = apply(state, move := roll(dice))
        elif state.is_over:
            break
        else:
            name, bot = seated[seat := state.to_move]
            try:
                move, state = ask_bot(bot, state, rngs[seat], apply, ply, name)
            except KofferliftError as error:
                if not forfeit:
                    record = Record(start, moves, tags)
                    raise BotError(str(error), name, record) from error.__cause__
                failures[seat] = str(error)
                survivors = [other for other in start.rules.seats if other not in failures]
                if len(survivors) == 1:
                    # These are the tags with which a `Match` records that it was stopped.
                    stop = {"match stopped": "forfeit", "match winner": str(survivors[0])}
                    record = already_played(start, tuple(moves), state, {**tags, **stop})
                    return Outcome(record, survivors[0], failures)
                seated[seat] = name, RandomBot()
                continue
        moves.append(move)
    winner = None if state.winner in failures else state.winner
    return Outcome(already_played(start, tuple(moves), state, tags), winner, failures)
