"""Reading a game record, as people save, mail and type it."""

import re
from collections.abc import Iterator
from itertools import chain, islice
from operator import itemgetter

from kofferlift import IllegalMoveError, KofferliftError, ParseError, State, apply
from kofferlift._support.text import quote
from kofferlift.formats._code import is_code
from kofferlift.formats._comment_lines import CommentReader
from kofferlift.formats._document import check_version
from kofferlift.formats._header import KEYS, LOOKALIKES, Header, key_of, not_a_key, plain
from kofferlift.formats._lines import INVISIBLE, blocks
from kofferlift.formats._moves import SECOND_GAME, Moves
from kofferlift.formats._notation import holds_moves
from kofferlift.formats._record import MAX_BYTES, VERSION, Record, already_played
from kofferlift.formats._sheet import DELIMITER_HINT, Sheet
from kofferlift.formats._tags import COLOURS, NO_NAME, TagReader
from kofferlift.formats._text import decode

_SPACE = rf"[\s{INVISIBLE}]"
_FILLER = (  # Separators, and every kind of space.
    f",;{INVISIBLE} \t\x1c\x1d\x1e\x1f\xa0\u1680\u202f\u205f\u3000"
    "\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a"
)
_FIRST_LINE = re.compile(rf"(?i)kofferlift{_SPACE}*(?::{_SPACE}*)?([0-9]{{1,9}})(?![^{_FILLER}])")
_BEGINNING = re.compile(r"(?im)^[^\w\n#]*+kofferlift:? ?[0-9]++[ ,;]*+$")
_KEY = re.compile("([^:]*)(?<![0-9]):")  # After a digit, a colon ends a turn's number.
_MAX_JSON_LINES = 1000  # With one word a line, a state's JSON has some 150.


def read_record(text_or_bytes: str | bytes, *, encoding: str | None = None) -> Record:
    """Read a record of at most 250,000 moves and 8 MiB, and check every move.

    Args:
        text_or_bytes: The record. Bytes may be UTF-8, UTF-16, UTF-32 or Windows-1252.
        encoding: Any other encoding that the bytes are in, such as `"shift_jis"`. A byte order
            mark overrules it.

    Raises:
        ParseError: The record has a fault. The text begins `line N:`.
        KofferliftError: There is no such encoding.

    Examples:
        >>> record = read_record('''kofferlift 1
        ... players: 2
        ... roll 3, ride 3, load blue  # The first aboard.''')
        >>> record.end.cargo, record.comments
        ((Player.BLUE,), {3: 'The first aboard.'})
    """
    return _Reader(decode(text_or_bytes, MAX_BYTES, encoding=encoding)).record()


class _Reader:
    """Reads all lines before it plays a move, so that too long a record is refused at once."""

    def __init__(self, text: str) -> None:
        numbered = enumerate(chain.from_iterable(blocks(text)), 1)
        self._rows: Iterator[tuple[int, str]] = filter(itemgetter(1), numbered)
        self._text, self._line = text, 1
        self._sheet = Sheet(text)
        self._begun = False
        self._header = Header()
        self._tags = TagReader()
        self._lookalikes: dict[str, int] = {}  # The line of each tag with an option's name.
        self._comments = CommentReader()
        self._moves = Moves()

    def record(self) -> Record:
        try:
            self._read_rows()
        except KofferliftError as error:
            if self._moves.moves and not self._moves.are_too_many:
                self._play()  # An illegal move further up is the first fault.
            if isinstance(error, ParseError) and error.line is not None:
                raise
            raise ParseError(str(error), self._line) from error
        if not self._begun:
            raise ParseError(f"the record is empty; it must begin 'kofferlift {VERSION}'", line=1)
        start, moves, tags = self._header.start, tuple(self._moves.moves), self._tags.tags
        return already_played(start, moves, self._play(), tags, self._comments.finish())

    def _read_rows(self) -> None:
        moves, padding = self._moves, self._sheet.padding
        for line, row in self._rows:
            self._line = line
            text = row.lstrip(_FILLER)
            if (padding and padding in text) or text[:1] == '"':
                text = self._sheet.line(text).lstrip(_FILLER)
            if not text:
                continue
            if text[0] == "#":
                self._comments.read(text[1:], len(moves.moves))
            elif text[0] == "@" and self._begun:
                if moves.unfinished:
                    moves.finish()
                if (name := self._tags.read(text[1:])) in LOOKALIKES:
                    self._lookalikes[name] = line
            elif line > 1 or not DELIMITER_HINT.fullmatch(text):
                content, mark, comment = text.partition("#")
                self._content(content)
                if mark:
                    self._comments.read(comment, len(moves.moves))
        moves.finish()

    def _content(self, text: str) -> None:
        if not self._begun:
            text = self._after_first_line(text)
        if ":" in text and (key := _KEY.match(text)):
            self._moves.finish()
            self._header_line(key[1], text[key.end() :])
        else:
            self._moves.read(text.lower(), self._line)

    def _after_first_line(self, text: str) -> str:
        if not (found := _FIRST_LINE.match(text)):
            raise _not_a_record(text, self._line, self._text)
        check_version(int(found[1]), VERSION)
        self._begun = True
        return text[found.end() :]

    def _header_line(self, name: str, value: str) -> None:
        key = key_of(name)
        if key == "kofferlift":
            raise ParseError(SECOND_GAME)
        if self._moves.moves and key in KEYS:
            raise ParseError(f"{key} must come before the first move")
        if key not in KEYS:
            raise self._stray_colon(name, value)
        try:
            self._header.add(key, self._whole_json(value) if key == "start" else value)
        except ParseError as error:
            if error.line is None:
                raise
            raise ParseError(error.reason) from error  # The JSON counts lines of its own.

    def _stray_colon(self, name: str, value: str) -> ParseError:
        """Only a line without moves may be told to become a tag."""
        text = quote(plain(f"{name}:{value}"))
        if holds_moves(value):
            return ParseError(f"{text}: {NO_NAME}, so drop the name and its colon")
        if holds_moves(name) or (self._moves.moves and key_of(name) not in COLOURS):
            return ParseError(f"{text} is not a move: only options and tags have a colon")
        return not_a_key(name, value)

    def _whole_json(self, text: str) -> str:
        """`text` and the lines up to its last brace. No word of a state's JSON holds a space."""
        pieces, depth = [text.strip()], text.count("{") - text.count("}")
        if depth > 0 or not pieces[0]:
            for _, row in islice(self._rows, _MAX_JSON_LINES):
                pieces.append(piece := row.partition("#")[0].strip())
                depth += piece.count("{") - piece.count("}")
                if piece and depth <= 0:
                    break
        return "".join(pieces)

    def _refuse_options_as_tags(self) -> None:
        for name, line in self._lookalikes.items():
            key, value = LOOKALIKES[name], self._tags.tags[name].partition("#")[0].strip()
            if self._header.is_missing(key, value):
                option = quote(f"{key}: {value}")
                raise ParseError(f"a tag sets no option, so drop the @ and write {option}", line)

    def _play(self) -> State:
        self._refuse_options_as_tags()  # They would be why a move is illegal.
        state = self._header.start
        for move, line in zip(self._moves.moves, self._moves.lines, strict=True):
            try:
                state = apply(state, move)
            except IllegalMoveError as error:
                raise ParseError(str(error), line) from error
        return state


def _not_a_record(text: str, line: int, whole: str) -> ParseError:
    reason = f"a record begins 'kofferlift {VERSION}', not {quote(plain(text))}"
    if not (text.startswith("{") or is_code(text)):
        if _BEGINNING.search(whole):
            reason += "; move down what belongs to the game, and delete the rest before that"
        return ParseError(reason, line)
    thing, reader = ("JSON", "from_json") if text[0] == "{" else ("a position code", "from_code")
    error = ParseError(f"{reason}, which looks like {thing}", line)
    error.add_note(f"A state is read by kofferlift.formats.{reader}.")
    return error
