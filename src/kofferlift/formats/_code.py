"""Position codes, version 1: a state in one word."""

import re
from functools import lru_cache

from kofferlift import NextRoll, ParseError, Phase, Player, Rules, State
from kofferlift._core.state import checked, require_state
from kofferlift._core.table import Table
from kofferlift._support.checks import as_member
from kofferlift._support.errors import fault
from kofferlift._support.text import hint, listing, quote
from kofferlift.formats._json import check_version
from kofferlift.formats._options import OPTIONS, spell_option, with_option
from kofferlift.formats._text import INVISIBLE, decode

VERSION = 1
MAX_BYTES = 4096

# The version with the options counts as one part, and eight more parts follow. The last part is
# `next_roll`, and none of its words begins another. So a code that is cut short is never valid.
_PARTS = 9
_NEXT_ROLLS = {str(next_roll): next_roll for next_roll in NextRoll}
_SEATS = {seat.name[0].lower(): seat for seat in Player}
_NO_SUITCASE = "0"

_BARE_CODE = re.compile(rf"[A-Za-z0-9._~-]{{,{MAX_BYTES - 1}}}[A-Za-z0-9]")
_FORBIDDEN_CHARACTER = re.compile("[^A-Za-z0-9._~-]")
_MARKS_AROUND = " \"'\u2018\u2019\u201a\u201c\u201d\u201e«».,;!?<>()[]`*_~|"
# A link may lack its scheme, or be written in Markdown. This never matches a record, because a
# record has no slash before its first `#` or `@`.
_LINK = re.compile(r"(?i)(?:[*_(]*+\[[^\]]*+\]\()?[^\s#@/]*+/[^\s#]*+#position=")
_SCHEME = re.compile("(?i)(?:https?|file)://")
_VERSION = re.compile("k([0-9]{1,9})")
_LIFT = re.compile("([0-9]{1,9})([a-z]*)")
_COUNTS = re.compile("[0-9]{1,9}(?:-[0-9]{1,9})*")


def to_code(state: State) -> str:
    """Return a state as a position code: one word for links, chats, bug reports and databases.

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
    """Spell the options that are not at their default, so that a new option changes no code."""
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
    """Read a state from its position code.

    Letter case is ignored, and so are spaces, quotes and brackets around the code. You can also
    pass a link that ends in `#position=` and a code. The link is never opened.

    Raises:
        ParseError: The text is not a complete code, or has a version that this release does not
            know.
        InvalidRulesError: An option has an invalid value.
        InvalidStateError: The parts of the code do not describe a valid state.

    Examples:
        >>> code = "k1.players-2.BR-BR-R-BR-BR-BR-BR-BR-BR-BR.3B.0-0.0-0.0-0.B.ride2.none"
        >>> state = from_code(code)
        >>> state.lift, state.cargo, state.pips
        (3, (Player.BLUE,), 2)
    """
    code = text if type(text) is str and _BARE_CODE.fullmatch(text) else _bare_code(text)
    parts = code.lower().rsplit(".", _PARTS - 1)
    if len(parts) < _PARTS or parts[-1] not in _NEXT_ROLLS:
        _check_beginning(code.lower())
        endings = listing(repr(f".{word}") for word in _NEXT_ROLLS)
        raise ParseError(
            f"the position code is cut short or damaged: a whole one has {_PARTS} parts or more, "
            f"and ends in {endings}"
        )
    head, floors, lift, delivered, returning, tips, turn, phase, next_roll = parts

    # Each part has few spellings, so a cache returns it in exactly the type that a state holds.
    # That lets us skip the converters of `State`, which cost several times the validity check.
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
    """Return whether a decoded text begins like a position code or a link. It need not be valid."""
    code = _stripped(text[:MAX_BYTES]).lower()
    return bool(_VERSION.match(code) or _SCHEME.match(code))


def _bare_code(data: str | bytes) -> str:
    """Take a code out of whatever it was saved or pasted in, and check its characters."""
    code = _stripped(decode(data, MAX_BYTES, name="text"))
    if _SCHEME.match(code):
        raise ParseError("the link has no '#position=' with a code, and nothing is fetched")
    if found := _FORBIDDEN_CHARACTER.search(code):
        _check_beginning(code.lower())
        place = f"character {found.start() + 1}"
        raise ParseError(f"a position code cannot hold {quote(found[0])}, as at {place}")
    return code


def _stripped(text: str) -> str:
    """Remove line breaks, a link before the code, and punctuation or Markdown around it."""
    visible = re.sub(f"[{INVISIBLE}]", "", text)
    joined = "".join(map(str.strip, visible.split("\n")))
    link = _LINK.match(joined)
    return joined[link.end() if link else 0 :].strip(_MARKS_AROUND).strip()


def _check_beginning(code: str) -> None:
    if not (found := _VERSION.fullmatch(code.partition(".")[0])):
        remark = ", which looks like JSON" if code.startswith("{") else ""
        raise ParseError(f"a position code begins 'k{VERSION}.', not {quote(code)}{remark}")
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
        raise fault(
            ParseError, name, f"{quote(initial.upper())} is not a colour; expected {expected}"
        )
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
