"""`kofferlift play`: a game at one terminal.

People are asked for their choices. Bots move by themselves, and the die is rolled for everyone.
"""

import argparse
import os
import re
import sys
from collections.abc import Iterable, Mapping
from contextlib import nullcontext
from difflib import get_close_matches
from pathlib import Path

from kofferlift import RECEPTION, KofferliftError, Player, State, new_game
from kofferlift._cli import options
from kofferlift._cli.bots import load_bot
from kofferlift._cli.console import say, warn
from kofferlift._cli.saving import SaveFile, Saver
from kofferlift._cli.signals import Stopped, held_signals
from kofferlift._cli.words import LANGUAGES, Narrator
from kofferlift._support.german import RECEPTION_WORDS
from kofferlift._support.text import quote
from kofferlift.ai import BOTS, Bot, analyse
from kofferlift.formats import Record
from kofferlift.formats._internal import MAX_MOVES
from kofferlift.frontend import Match, MatchError, interpret, phrases

NO_BOT = "none"
"""The value of `--bot` that gives a seat back to a person."""

MAX_LINE = 1000
"""How many characters of a typed line are read. The rest is skipped."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--save",
        type=_file_name,
        metavar="FILE",
        help="save the game in FILE as you play; if FILE already holds a game, resume that game",
    )
    parser.add_argument(
        "--bot",
        type=_seat_and_value,
        action="append",
        default=[],
        metavar="COLOUR=BOT",
        help=f"let a bot play a colour; BOT is {', '.join(BOTS)}, your own bot as module:name, "
        f"or {NO_BOT} for a person (repeat the flag for more colours)",
    )
    parser.add_argument(
        "--name",
        type=_seat_and_value,
        action="append",
        default=[],
        metavar="COLOUR=NAME",
        help="give a player a name (repeat the flag for more colours)",
    )
    parser.add_argument(
        "--first",
        type=options.colour,
        metavar="COLOUR",
        help="the player who begins (default: blue)",
    )
    parser.add_argument(
        "--seed",
        type=options.whole_number,
        metavar="N",
        help="make the dice and the bots' moves repeatable (default: a random seed)",
    )
    options.add_encoding_option(parser)
    options.add_language_option(parser)
    options.add_rule_options(parser)


def _file_name(text: str) -> Path:
    if text in ("", "-") or text.endswith(("/", os.sep)):
        raise argparse.ArgumentTypeError(f"expected the name of a file, not {quote(text)}")
    return Path(text)


def _seat_and_value(text: str) -> tuple[Player, str]:
    seat, _, value = text.partition("=")
    if not value.strip():
        raise argparse.ArgumentTypeError(f"expected a colour, '=' and a name, not {quote(text)}")
    return options.colour(seat), value.strip()


def run(args: argparse.Namespace) -> int:
    words = LANGUAGES[args.lang]
    file = SaveFile(args.save, args.encoding, words) if args.save else None
    match, bots = _set_up(args, file.saved_game if file else None)
    narrator = Narrator(args.lang, match.names)
    if match.is_over:
        narrator.show_board(match)
        return 0

    table, status = _Table(match, bots, narrator), 0
    # Ctrl-C may interrupt a bot or a question, but never a save.
    with held_signals() as interruptible, file.claimed(match) if file else nullcontext():
        saver = Saver(file, words, _flags_to_resume(args))
        try:
            if file and file.saved_game:
                say(words.resumed.format(path=file.path, ply=match.game.ply))
            say(words.help)
            while not table.match.is_over:
                if table.match.game.ply >= MAX_MOVES:
                    raise KofferliftError(words.too_long.format(moves=MAX_MOVES))
                with interruptible():
                    has_moved = table.play_automatic_move()
                if has_moved:
                    saver.save_if_due(table.match)
                else:
                    saver.save(table.match)
                    with interruptible():
                        table.ask()
            narrator.show_board(table.match)
        except _Quit:
            pass
        except Stopped as stop:
            status = stop.status
            if sys.stderr.isatty():
                warn("")  # End the line on which the terminal has shown "^C".
        finally:
            is_saved_as_asked = saver.finish(table.match)
    return status or (0 if is_saved_as_asked else 1)


def _set_up(args: argparse.Namespace, saved: Record | None) -> tuple[Match, dict[Player, Bot]]:
    """Return the match to play and its bots by seat. Names and bots become tags of the match."""
    record = saved or Record(new_game(options.rules_from(args), first=args.first or Player.BLUE))
    names = _by_seat("--name", args.name, record.start)
    given_bots = _by_seat("--bot", args.bot, record.start)
    _require_same_game(args, names, record)

    tags: dict[str, str | None] = {str(seat): name for seat, name in names.items()}
    tags |= {f"{seat} bot": None if bot == NO_BOT else bot for seat, bot in given_bots.items()}
    match = Match(record, seed=args.seed, tags=tags)
    for seat, bot in match.bot_names.items():
        # A record may come from anyone, so only the command line may name a module to import.
        if seat not in given_bots and bot not in BOTS:
            raise KofferliftError(
                f"{args.save}: {seat} is played by {quote(bot)}, which is not one of our bots; "
                f"name it with --bot {seat}=BOT, or take the seat with --bot {seat}={NO_BOT}"
            )
    return match, {seat: load_bot(bot) for seat, bot in match.bot_names.items()}


def _by_seat(flag: str, pairs: Iterable[tuple[Player, str]], start: State) -> dict[Player, str]:
    """Collect the values of a flag that is repeated for several seats."""
    values: dict[Player, str] = {}
    for seat, value in pairs:
        if seat not in start.rules.seats:
            players = start.rules.players
            raise KofferliftError(f"{flag}: {seat} has no seat in a game of {players} players")
        if values.setdefault(seat, value) != value:
            raise KofferliftError(f"{flag}: {seat} is given twice")
    return values


def _require_same_game(args: argparse.Namespace, names: dict[Player, str], record: Record) -> None:
    """Refuse flags that contradict the saved game, because the user has another game in mind."""

    def require(flag: str, asked: object, key: str, saved: object) -> None:
        if asked != saved:
            raise KofferliftError(
                f"{flag} contradicts the game in {args.save}, which has {key}: {saved}; "
                "leave the flag out to resume that game, or save to another file"
            )

    start = record.start
    for option, value in options.given_rule_options(args).items():
        require(options.flag(option), value, option, getattr(start.rules, option))
    require("--first", args.first or start.turn, "first", start.turn)
    for seat, name in names.items():
        require("--name", name, f"@{seat}", record.names.get(seat, name))


def _flags_to_resume(args: argparse.Namespace) -> list[str]:
    """Return the flags that a saved game cannot supply: the seed, users' bots and the language."""
    flags = [] if args.seed is None else ["--seed", str(args.seed)]
    for seat, bot in args.bot:
        if bot not in (*BOTS, NO_BOT):
            flags += ["--bot", f"{seat}={bot}"]
    return flags if args.lang == "en" else [*flags, "--lang", args.lang]


class _Quit(Exception):
    """The players want to stop, or the input has ended."""


class _Table:
    """The match in progress, and the dialogue with the people who play it."""

    def __init__(self, match: Match, bots: Mapping[Player, Bot], narrator: Narrator) -> None:
        self.match, self._bots = match, bots
        self._narrator, self._words = narrator, narrator.words
        self._people = [seat for seat in match.state.rules.seats if seat not in bots]

    def play_automatic_move(self) -> bool:
        """Roll the die or play a bot's move. Return False if a person must choose instead."""
        before = self.match
        self._advance_to(before.step(self._bots))
        return self.match is not before

    def ask(self) -> None:
        """Show the choices, and keep asking until a person has played or undone a move."""
        before, words = self.match, self._words
        choices = list(self._menu().values())
        self._show_menu()
        while self.match is before:
            line = _read_line(words.only_choice if len(choices) == 1 else words.prompt)
            match words.to_english(line):
                case "quit" | "exit" | "q":
                    raise _Quit
                case "board" | "b":
                    self._show_menu()
                case "hint":
                    self._hint()
                case "undo" | "u":
                    self._undo()
                case "" if len(choices) == 1:
                    self._play(choices[0])
                case "" | "help" | "h" | "?":
                    say(words.help)
                case _:
                    self._choose(line)

    def _play(self, move: str) -> None:
        self._advance_to(self.match.play(self.match.state.to_move, move))

    def _advance_to(self, after: Match) -> None:
        """Make `after` the present match, and tell the moves that led to it."""
        before, self.match = self.match, after
        for state, move in after.game.history(before.game.ply):
            say(self._narrator.narrate(state, move))

    def _menu(self) -> dict[str, str]:
        """Return the mover's choices by their menu numbers."""
        choices = self.match.choices(self.match.state.to_move)
        return {str(number): choice for number, choice in enumerate(choices, 1)}

    def _show_menu(self) -> None:
        self._narrator.show_board(self.match.state)
        self._list_choices(self._menu())

    def _list_choices(self, menu: Mapping[str, str]) -> None:
        typed = {choice: self._words.write_move(choice) for choice in menu.values()}
        width = max(map(len, typed.values()))
        for number, choice in menu.items():
            label = self._narrator.label(self.match.state, choice)
            say(f"{number:>3}) {typed[choice]:<{width}}   ({label})")

    def _choose(self, line: str) -> None:
        """Play the choice that a line names by its menu number, label or notation, or in short."""
        state, words, menu = self.match.state, self._words, self._menu()
        text = words.to_english(line)
        labels = {words.to_english(self._narrator.label(state, c)): c for c in menu.values()}
        request = menu.get(text.rstrip(".)")) or labels.get(text, text)
        try:
            self._play(request)
        except MatchError as error:
            # A line that spells a whole move means that move, even if the move is illegal.
            meant = {} if error.move else self._read_short_answer(line)
            if len(meant) == 1:
                self._play(*meant.values())
            elif meant:
                say(words.which_choice)
                self._list_choices(meant)
            else:
                self._explain(error, request, line)

    def _read_short_answer(self, line: str) -> dict[str, str]:
        """Return the part of the menu that an answer such as "up" or "no" can mean."""
        lang, menu = self._words.lang, self._menu()
        # `interpret` takes a bare number for a floor, but here it is only ever a menu number.
        if not any(character.isalpha() for character in line):
            return {}
        meant = set(interpret(self.match, line, lang=lang))
        # "2 please" and "two" can mean floor 2 or the menu's second choice, so offer both. Another
        # word may settle it, as in "floor 2" or "down to 2".
        typed = re.findall(r"[^\W_]+", line.lower())
        if meant and _words_for("floor", lang).isdisjoint(typed):
            for number, choice in menu.items():
                spellings = {number, *_words_for(f"floor_{number}", lang)}
                others = [word for word in typed if word not in spellings]
                if others != typed and not interpret(self.match, " ".join(others), lang=lang):
                    meant.add(choice)
        return {number: choice for number, choice in menu.items() if choice in meant}

    def _explain(self, error: MatchError, request: str, line: str) -> None:
        """Say why a line plays nothing: the rule that forbids its move, or a likely spelling."""
        words, violation = self._words, error.violation
        if violation.code == "unreadable":
            typed = [words.write_move(choice) for choice in self._menu().values()]
            with_numbers = re.sub("|".join(RECEPTION_WORDS), str(RECEPTION), line.lower())
            likely = get_close_matches(with_numbers, typed, n=1)
            say(words.not_understood.format(text=quote(line)))
            say(words.likely.format(move=likely[0]) if likely else words.help)
        else:
            why = self._narrator.describe(violation, state=self.match.state, move=request)
            say(f"{why} ({violation.rule})" if violation.rule else why)

    def _hint(self) -> None:
        state, words = self.match.state, self._words
        best = analyse(state)[0]
        move, chance = words.write_move(str(best.moves[0])), best.chances[state.to_move]
        plan = self._narrator.describe(best, state=state)
        say(words.hint.format(move=move, plan=plan, chance=words.points(chance)))

    def _undo(self) -> None:
        """Go back to a person's last choice among several moves, over any rolls and bots' moves."""
        try:
            earlier = self.match.take_back(self._people, fair=False)
        except MatchError:
            say(self._words.nothing_to_undo)
            return
        # The comments on undone moves leave the saved game. Show them before the match changes,
        # so that Ctrl-C cannot lead to a save that drops them unseen.
        for ply, comment in self.match.to_record().comments.items():
            if ply > earlier.game.ply:
                warn(self._words.comment_removed.format(ply=ply))
                warn("  # " + comment.replace("\n", "\n  # "))
        self.match = earlier
        say(self._words.undone)


def _words_for(topic: str, lang: str) -> set[str]:
    """Return the words that `interpret` knows for a topic, in lower case."""
    return set(phrases(lang).get(f"interpret.{topic}", "").lower().split(", "))


def _read_line(prompt: str) -> str:
    print(prompt, end="", flush=True)
    line = rest = sys.stdin.readline(MAX_LINE)
    if not line:
        say()
        raise _Quit
    while rest and not rest.endswith("\n"):
        rest = sys.stdin.readline(MAX_LINE)
    line = line.removeprefix("\ufeff").strip()
    if not sys.stdin.isatty():
        say(line)  # A terminal shows what is typed. Piped input would be missing from the dialogue.
    return line
