"""Reading a game record, as people save, mail and type it.

`_RecordReader` goes through the lines once. The first character of a line, or a colon in it, says
whether it is a comment, a tag, a header line or moves. The moves are played only at the end.

A record may have been saved by a spreadsheet, which adds two steps. A line that may be padded or
quoted is first cleaned by `RowCleaner`. A first line such as `sep=;` is skipped.
"""

import io
import re
from collections.abc import Iterator
from itertools import chain, islice
from operator import itemgetter
from typing import Literal

from kofferlift import IllegalMoveError, KofferliftError, ParseError, State, apply
from kofferlift._support.text import hint, quote
from kofferlift.formats._code import is_code
from kofferlift.formats._json import check_version
from kofferlift.formats._record.header import (
    KEY_BY_TAG_NAME,
    KEYS,
    HeaderReader,
    key_of,
    normalised,
)
from kofferlift.formats._record.model import MAX_BYTES, VERSION, Record, already_played
from kofferlift.formats._record.moves import POSSIBLE_MOVE, SECOND_GAME, MoveReader, holds_moves
from kofferlift.formats._record.spreadsheet import DELIMITER_HINT, RowCleaner
from kofferlift.formats._tags import COLOURS, TagsBuilder
from kofferlift.formats._text import (
    DOCUMENT_START,
    INDENT,
    INVISIBLE,
    decode,
    line_blocks,
    without_message,
)

# A mail or a chat message may hold any words around a record, except for these: the start of
# another document, a move, a tag or a header line. Dropping one could silently change the game.
_RECORD_CONTENT = re.compile(
    rf"(?m){DOCUMENT_START.pattern}|{POSSIBLE_MOVE}|^{INDENT}(?:@[^:\n]*+|{'|'.join(KEYS)}) *+:"
)

_SPACE = rf"[\s{INVISIBLE}]"
# These mean nothing at the start of a line: the separators, and every kind of space.
_FILLER = (
    f",;{INVISIBLE} \t\x1c\x1d\x1e\x1f\xa0\u1680\u202f\u205f\u3000"
    "\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a"
)
_FIRST_LINE = re.compile(rf"(?i)kofferlift{_SPACE}*(?::{_SPACE}*)?([0-9]{{1,9}})(?![^{_FILLER}])")
_FIRST_LINE_ANYWHERE = re.compile(r"(?im)^[^\w\n#]*+kofferlift:? ?[0-9]++[ ,;]*+$")
_KEY = re.compile("([^:]*)(?<![0-9]):")  # A colon after a digit belongs to a turn number.
_MAX_JSON_LINES = 1000  # A state's JSON has about 150 lines if each word is on a line of its own.

_NAME_BEFORE_MOVES = "moves are written without a player's name"


def read_record(text_or_bytes: str | bytes, *, encoding: str | None = None) -> Record:
    """Read a game record, and check that every move in it is legal.

    A record may have at most 250,000 moves and 8 MiB.

    Args:
        text_or_bytes: The record. Bytes may be in UTF-8, UTF-16, UTF-32 or Windows-1252.
        encoding: The encoding of the bytes, if it is another one, such as `"shift_jis"`. It is
            ignored if the bytes begin with a byte order mark.

    Raises:
        ParseError: The text is not a valid record, or a move is illegal. The message begins with
            `line N:`.
        KofferliftError: The encoding is unknown.

    Examples:
        >>> record = read_record('''kofferlift 1
        ... players: 2
        ... roll 3, ride 3, load blue  # The first aboard.''')
        >>> record.end.cargo, record.comments
        ((Player.BLUE,), {3: 'The first aboard.'})
    """
    text = decode(text_or_bytes, MAX_BYTES, encoding=encoding, content=_RECORD_CONTENT)
    return _RecordReader(text).record()


def unwrapped(text: str) -> str:
    """Return a record's text without the mail or chat message that the reader would drop."""
    return without_message(text, _RECORD_CONTENT)


def format_of(text: str) -> Literal["code", "json", "record"]:
    """Say which reader a decoded text is meant for. The text need not be valid."""
    bare = without_message(text, DOCUMENT_START)
    if is_code(bare):
        return "code"
    return "json" if bare.lstrip().startswith(("{", "[")) else "record"


class _RecordReader:
    """Reads one record. It plays no move until the end, so too long a record is refused quickly."""

    def __init__(self, text: str) -> None:
        numbered = enumerate(chain.from_iterable(line_blocks(text)), 1)
        self._lines: Iterator[tuple[int, str]] = filter(itemgetter(1), numbered)
        self._text = text
        self._line = 1  # An error that has no line of its own gets this one.
        self._has_first_line = False
        self._spreadsheet = RowCleaner(text)
        self._header = HeaderReader()
        self._tags = TagsBuilder()
        self._tags_named_like_options: dict[str, int] = {}  # The values are line numbers.
        self._comments = _CommentReader()
        self._moves = MoveReader()

    def record(self) -> Record:
        try:
            self._read_lines()
        except KofferliftError as error:
            if self._moves.moves and not self._moves.is_over_the_limit:
                self._play()  # If an earlier move is illegal, that is the error to report.
            if isinstance(error, ParseError) and error.line is not None:
                raise
            raise ParseError(str(error), self._line) from error
        if not self._has_first_line:
            raise ParseError(f"the record is empty; it must begin 'kofferlift {VERSION}'", line=1)
        start, moves, tags = self._header.start, tuple(self._moves.moves), self._tags.tags
        return already_played(start, moves, self._play(), tags, self._comments.finish())

    def _read_lines(self) -> None:
        moves, padding = self._moves, self._spreadsheet.padding
        for line, row in self._lines:
            self._line = line
            text = row.lstrip(_FILLER)
            # A spreadsheet can have changed a line only if the line holds its delimiter or begins
            # with a quote. All other lines skip the cleaning, which saves time.
            if (padding and padding in text) or text[:1] == '"':
                text = self._spreadsheet.clean(text).lstrip(_FILLER)
            if not text:
                continue
            if text[0] == "#":
                self._comments.read(text[1:], len(moves.moves))
            elif text[0] == "@" and self._has_first_line:
                self._read_tag(text)
            # A first line such as `sep=;` tells Excel the delimiter, and is no part of the record.
            elif line > 1 or not DELIMITER_HINT.fullmatch(text):
                content, mark, comment = text.partition("#")
                self._read_header_or_moves(content)
                if mark:
                    self._comments.read(comment, len(moves.moves))
        moves.end_move()

    def _read_tag(self, text: str) -> None:
        if self._moves.pending:
            self._moves.end_move()
        name, colon, value = text[1:].partition(":")
        if not colon and holds_moves(name):
            raise ParseError(f"{quote(text)}: {_NAME_BEFORE_MOVES}, so drop the @ and any name")
        if not colon:
            raise ParseError(f"write the tag {quote(text)} as '@name: value'")
        if (key := self._tags.add(name.strip(), value.strip())) in KEY_BY_TAG_NAME:
            self._tags_named_like_options[key] = self._line

    def _read_header_or_moves(self, text: str) -> None:
        if not self._has_first_line:
            text = self._read_first_line(text)
        if ":" in text and (key := _KEY.match(text)):
            self._moves.end_move()
            self._read_header_line(key[1], text[key.end() :])
        else:
            self._moves.read(text.lower(), self._line)

    def _read_first_line(self, text: str) -> str:
        """Check the format's name and version, and return what follows them on the line."""
        if not (found := _FIRST_LINE.match(text)):
            raise _not_a_record(text, self._line, self._text)
        check_version(int(found[1]), VERSION)
        self._has_first_line = True
        return text[found.end() :]

    def _read_header_line(self, name: str, value: str) -> None:
        key = key_of(name)
        if key == "kofferlift":
            raise ParseError(SECOND_GAME)
        if key not in KEYS:
            raise _not_a_header_line(name, value, after_moves=bool(self._moves.moves))
        if self._moves.moves:
            raise ParseError(f"{key} must come before the first move")
        try:
            self._header.read(key, self._whole_json(value) if key == "start" else value)
        except ParseError as error:
            if error.line is None:
                raise
            raise ParseError(error.reason) from error  # That line was counted within the JSON.

    def _whole_json(self, text: str) -> str:
        """Join `text` and the lines after it, up to the brace that closes the JSON.

        Mail may have broken the JSON anywhere. Joining the lines without a space mends that,
        because no string in a state's JSON contains a space.
        """
        pieces, depth = [text.strip()], text.count("{") - text.count("}")
        if depth > 0 or not pieces[0]:
            for _, row in islice(self._lines, _MAX_JSON_LINES):
                pieces.append(piece := row.partition("#")[0].strip())
                depth += piece.count("{") - piece.count("}")
                if piece and depth <= 0:
                    break
        return "".join(pieces)

    def _play(self) -> State:
        """Play the moves that were read, and return the state after the last one."""
        self._refuse_options_as_tags()  # This comes first, as it may be why a move is illegal.
        state = self._header.start
        for move, line in zip(self._moves.moves, self._moves.lines, strict=True):
            try:
                state = apply(state, move)
            except IllegalMoveError as error:
                raise ParseError(str(error), line) from error
        return state

    def _refuse_options_as_tags(self) -> None:
        for name, line in self._tags_named_like_options.items():
            key, value = KEY_BY_TAG_NAME[name], self._tags.tags[name].partition("#")[0].strip()
            if self._header.would_change(key, value):
                option = quote(f"{key}: {value}")
                reason = f"a tag cannot set an option, so drop the @ and write {option}"
                raise ParseError(reason, line)


class _CommentReader:
    """Collects a record's comments, and joins the lines of those that belong to the same ply."""

    def __init__(self) -> None:
        self._finished: dict[int, str] = {}
        self._ply = -1
        self._text = io.StringIO()

    def read(self, text: str, ply: int) -> None:
        """Read what follows a `#`, after `ply` moves."""
        joint = "\n"
        if ply != self._ply:
            self._end_comment()
            self._ply = ply
        elif text.startswith(("+", "-")) and not text[1:2].strip():
            # Our writer continues a line with `#+` or `#-`, and then a space or the line's end.
            # In any other comment, such as `#-10 for style`, the sign is part of the text.
            joint, text = " " if text[0] == "+" else "", text[2:]
        self._text.write(joint + text.strip(" \t"))

    def finish(self) -> dict[int, str]:
        """Return all comments by ply."""
        self._end_comment()
        return self._finished

    def _end_comment(self) -> None:
        if text := self._text.getvalue().strip():
            self._finished[self._ply] = text
        self._text = io.StringIO()


def _not_a_record(text: str, line: int, whole_text: str) -> ParseError:
    """Return the error for `text`, which stands where the line `kofferlift 1` should be."""
    reason = f"a record begins 'kofferlift {VERSION}', not {quote(normalised(text))}"
    if text.startswith("{") and "kofferlift-match" in whole_text:
        error = ParseError(f"{reason}, which looks like a match's JSON", line)
        error.add_note("A match is read by kofferlift.frontend.Match.from_json.")
    elif text.startswith("{"):
        error = ParseError(f"{reason}, which looks like JSON", line)
        error.add_note("A state is read by kofferlift.formats.from_json.")
    elif is_code(text):
        error = ParseError(f"{reason}, which looks like a position code", line)
        error.add_note("A state is read by kofferlift.formats.from_code.")
    elif _FIRST_LINE_ANYWHERE.search(whole_text):
        advice = "move down what belongs to the game, and delete the rest before that"
        error = ParseError(f"{reason}; {advice}", line)
    else:
        error = ParseError(reason, line)
    return error


def _not_a_header_line(name: str, value: str, *, after_moves: bool) -> ParseError:
    """Return the error for a line `name: value` whose name is not a header key.

    It never suggests a tag for a line with moves, because a tag would silently swallow them.
    """
    word, line = normalised(name), quote(normalised(f"{name}:{value}"))
    if holds_moves(value):
        return ParseError(f"{line}: {_NAME_BEFORE_MOVES}, so drop the name and its colon")
    if holds_moves(name) or (after_moves and word not in COLOURS):
        return ParseError(f"{line} is not a move: only options and tags have a colon")
    tag = quote(f"@{name.strip()}: {value.strip()}")
    if word in COLOURS:
        return ParseError(f"a player's name is a tag, so write {tag}")
    advice = f" (a tag is written {tag})" if word.replace(" ", "").isalpha() else ""
    return ParseError(f"unknown option {quote(word)}; {hint(word, KEYS)}{advice}")
