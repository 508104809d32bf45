"""Position codes, version 1: a state in one word."""

import re
from functools import lru_cache

from kofferlift import NextRoll, ParseError, Phase, Player, Rules, State
from kofferlift._core.state import checked, require_state
from kofferlift._core.table import Table
from kofferlift._support.checks import as_member
from kofferlift._support.errors import fault
from kofferlift._support.text import hint, listing, quote
from kofferlift.formats._document import check_version
from kofferlift.formats._lines import INVISIBLE
from kofferlift.formats._options import OPTIONS, spell_option, with_option
from kofferlift.formats._text import decode

VERSION = 1
MAX_BYTES = 4096

# The version and the options are one part, and eight more follow. No word for `next_roll` begins
# another, and it comes last: so no beginning of a code is a code.
_PARTS = 9
_NEXT_ROLLS = {str(next_roll): next_roll for next_roll in NextRoll}
_SEATS = {seat.name[0].lower(): seat for seat in Player}
_NO_SUITCASE = "0"

_CLEAN = re.compile(rf"[A-Za-z0-9._~-]{{,{MAX_BYTES - 1}}}[A-Za-z0-9]")
_FOREIGN = re.compile("[^A-Za-z0-9._~-]")
_AROUND = " \"'\u2018\u2019\u201a\u201c\u201d\u201e«».,;!?<>()[]`*_~|"
# With or without its scheme, or in Markdown. No record has a slash before its first `#` or `@`.
_LINK = re.compile(r"(?i)(?:[*_(]*+\[[^\]]*+\]\()?[^\s#@/]*+/[^\s#]*+#position=")
_SCHEME = re.compile("(?i)(?:https?|file)://")
_VERSION = re.compile("k([0-9]{1,9})")
_LIFT = re.compile("([0-9]{1,9})([a-z]*)")
_COUNTS = re.compile("[0-9]{1,9}(?:-[0-9]{1,9})*")


def to_code(state: State) -> str:
    """A position in one word, for links, chats, bug reports and database keys.

    Equal states give the same code, in every release.

    Examples:
        >>> to_code(position(Rules(players=2), lift=3, cargo="B", floors={3: "R"}, pips=2))
        'k1.players-2.BR-BR-R-BR-BR-BR-BR-BR-BR-BR.3B.0-0.0-0.0-0.B.ride2.none'
    """
    require_state(state)
    counts = (state.delivered, state.returning, state.tips)
    parts = (
        f"k{VERSION}",
        *_options(state.rules),
        "-".join([_initials(floor) or _NO_SUITCASE for floor in state.floors[1:]]),
        f"{state.lift}{_initials(state.cargo)}",
        *("-".join(map(str, by_seat)) for by_seat in counts),
        _initials((state.turn,)),
        f"{state.phase}{state.pips or ''}",
        state.next_roll,
    )
    return ".".join(parts)


@lru_cache(maxsize=256)
def _options(rules: Rules) -> tuple[str, ...]:
    """Only what is not the default, and by name, so that a new option changes no code."""
    values = {name: getattr(rules, name) for name in sorted(OPTIONS)}
    return tuple(
        f"{name}-{spell_option(value, '-') or 'none'}"
        for name, value in values.items()
        if value != OPTIONS[name].default
    )


@lru_cache(maxsize=256)
def _initials(suitcases: tuple[Player, ...]) -> str:
    return "".join(owner.name[0] for owner in suitcases)


def from_code(text: str | bytes) -> State:
    """Read a position code. Letter case, and space, quotes or brackets around it, are ignored.

    A link that ends in `#position=` and a code is read as that code. Nothing is fetched.

    Raises:
        ParseError: The text is not a whole code of a version that we know.
        InvalidRulesError: An option is impossible.
        InvalidStateError: The state is impossible.

    Examples:
        >>> code = "k1.players-2.BR-BR-R-BR-BR-BR-BR-BR-BR-BR.3B.0-0.0-0.0-0.B.ride2.none"
        >>> state = from_code(code)
        >>> state.lift, state.cargo, state.pips
        (3, (Player.BLUE,), 2)
    """
    code = text if type(text) is str and _CLEAN.fullmatch(text) else _unwrapped(text)
    parts = code.lower().rsplit(".", _PARTS - 1)
    if len(parts) < _PARTS or parts[-1] not in _NEXT_ROLLS:
        _check_beginning(code.lower())
        endings = listing(repr(f".{word}") for word in _NEXT_ROLLS)
        raise ParseError(
            f"the position code is cut short or damaged: a whole one has {_PARTS} parts or more, "
            f"and ends in {endings}"
        )
    head, floors, lift, delivered, returning, tips, turn, phase, next_roll = parts

    # Each part has few spellings, and is looked up as the very type that a state holds. That
    # saves the constructor's converters, which cost several times the validity check.
    table = Table()
    table.rules = _rules(head)
    table.floors = ((), *map(_floor, floors.split("-")))
    table.lift, table.cargo = _lift(lift)
    table.delivered = _counts(delivered, "delivered")
    table.returning = _counts(returning, "returning")
    table.tips = _counts(tips, "tips")
    table.turn = _seat(turn, "turn")
    table.phase, table.pips = _phase(phase)
    table.next_roll = _NEXT_ROLLS[next_roll]
    return checked(table)


def is_code(text: str) -> bool:
    """Whether a decoded text sets out to be a position code, or a link with one."""
    code = _stripped(text[:MAX_BYTES]).lower()
    return bool(_VERSION.match(code) or _SCHEME.match(code))


def _unwrapped(data: str | bytes) -> str:
    code = _stripped(decode(data, MAX_BYTES, name="text"))
    if _SCHEME.match(code):
        raise ParseError("the link has no '#position=' with a code, and nothing is fetched")
    if found := _FOREIGN.search(code):
        _check_beginning(code.lower())
        place = f"character {found.start() + 1}"
        raise ParseError(f"a position code cannot hold {quote(found[0])}, as at {place}")
    return code


def _stripped(text: str) -> str:
    """Without the line breaks of a terminal, the marks of a sentence or a chat, and a link."""
    visible = re.sub(f"[{INVISIBLE}]", "", text)
    joined = "".join(map(str.strip, visible.split("\n")))
    link = _LINK.match(joined)
    return joined[link.end() if link else 0 :].strip(_AROUND).strip()


def _check_beginning(code: str) -> None:
    if not (found := _VERSION.fullmatch(code.partition(".")[0])):
        raise ParseError(f"a position code begins 'k{VERSION}.', not {quote(code)}")
    check_version(int(found[1]), VERSION)


@lru_cache(maxsize=256)
def _rules(head: str) -> Rules:
    _check_beginning(head)
    rules, seen = Rules(), set()
    for option in head.split(".")[1:]:
        name, _, value = option.partition("-")
        if name not in OPTIONS:
            raise ParseError(f"unknown option {quote(name)}; {hint(name, OPTIONS)}")
        if name in seen:
            raise ParseError(f"{name} is given twice")
        if "" in value.split("-"):
            raise fault(ParseError, name, f"a value is missing in {quote(option)}")
        seen.add(name)
        rules = with_option(rules, name, value.replace("-", " "))
    return rules


def _seat(initial: str, name: str) -> Player:
    if initial not in _SEATS:
        expected = listing(map(str.upper, _SEATS))
        raise fault(ParseError, name, f"{quote(initial.upper())} is no colour; expected {expected}")
    return _SEATS[initial]


def _suitcases(initials: str, name: str) -> tuple[Player, ...]:
    return tuple(sorted(_seat(initial, name) for initial in initials))


@lru_cache(maxsize=256)
def _floor(text: str) -> tuple[Player, ...]:
    if not text:
        raise fault(ParseError, "floors", f"an empty floor is written {_NO_SUITCASE}")
    return () if text == _NO_SUITCASE else _suitcases(text, "floors")


@lru_cache(maxsize=512)
def _lift(text: str) -> tuple[int, tuple[Player, ...]]:
    if not (found := _LIFT.fullmatch(text)):
        raise fault(ParseError, "lift", f"expected a level and the cargo, not {quote(text)}")
    return int(found[1]), _suitcases(found[2], "cargo")


@lru_cache(maxsize=2048)
def _counts(text: str, name: str) -> tuple[int, ...]:
    if not _COUNTS.fullmatch(text):
        raise fault(ParseError, name, f"expected a number for each seat, not {quote(text)}")
    return tuple(map(int, text.split("-")))


@lru_cache(maxsize=16)
def _phase(text: str) -> tuple[Phase, int | None]:
    word, pips = (text[:-1], int(text[-1])) if text[-1:].isdigit() else (text, None)
    return as_member(Phase, word, "phase", ParseError), pips
