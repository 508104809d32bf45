"""Writing a game record."""

import re
from collections.abc import Iterator

from kofferlift import KofferliftError, State, apply, new_game
from kofferlift._support.checks import wrong_type
from kofferlift.formats._options import spell_option
from kofferlift.formats._record.model import MAX_BYTES, MAX_MOVES, VERSION, Record
from kofferlift.formats._state import rules_to_dict, to_json

_WIDTH = 72  # Mail programs do not break a line of this many columns.
_COMMENT_WIDTH = _WIDTH - len("> > ")  # This leaves room for the marks of a reply to a reply.
_UP_TO_LAST_SINGLE_SPACE = re.compile(".*[^ ] (?=[^ ])")


def write_record(record: Record) -> str:
    """Return a record as text, with one turn on each line. Save the text as UTF-8.

    Lines of moves and comments have at most 72 columns, so that mail programs do not break them.

    Raises:
        KofferliftError: The record has over 250,000 moves or over 8 MiB, so `read_record` would
            refuse it.

    Examples:
        >>> record = Record(new_game(), [Roll(2), Ride(2), Load("blue"), Roll(5)], {}, {3: "Good."})
        >>> write_record(record).splitlines()[-3:]
        ['roll 2, ride 2, load blue', '# Good.', 'roll 5']
    """
    if not isinstance(record, Record):
        raise wrong_type(record, "record", "a Record", "a Game gives one with to_record()")
    _check_limit(len(record.moves), MAX_MOVES, "moves")
    lines = [f"kofferlift {VERSION}", *_header_lines(record.start)]
    lines += [_entry(f"@{name}", value) for name, value in record.tags.items()]
    if body := _body_lines(record):
        lines += ["", *body]
    text = "\n".join(lines) + "\n"
    # Saving the text on Windows adds a carriage return to each line, and it must still fit then.
    _check_limit(len(text.encode()) + len(lines), MAX_BYTES, "bytes")
    return text


def _check_limit(count: int, limit: int, noun: str) -> None:
    if count > limit:
        reason = f"the record has more than {limit:,} {noun}, so it could not be read again"
        error = KofferliftError(reason)
        error.add_note("Store the position with to_json(record.end).")
        raise error


def _header_lines(start: State) -> list[str]:
    if start != new_game(start.rules, first=start.turn):
        return [_entry("start", to_json(start))]
    values = rules_to_dict(start.rules)
    options = [_entry(name, spell_option(value, ", ")) for name, value in values.items()]
    return [*options, _entry("first", str(start.turn))]


def _entry(name: str, value: str) -> str:
    return f"{name}: {value}" if value else f"{name}:"


def _body_lines(record: Record) -> list[str]:
    """Return the moves and comments. A new turn, a comment or a full line starts the next line."""
    state, comments = record.start, dict(record.comments)
    lines = list(_comment_lines(comments[0])) if 0 in comments else []
    may_extend_line = False
    for ply, move in enumerate(record.moves, 1):
        text = str(move)
        if may_extend_line and len(longer := f"{lines[-1]}, {text}") <= _WIDTH:
            lines[-1] = longer
        else:
            lines.append(text)
        turn, state = state.turn, apply(state, move)
        may_extend_line = state.turn is turn
        if ply in comments:
            lines += _comment_lines(comments[ply])
            may_extend_line = False
    return lines


def _comment_lines(comment: str) -> Iterator[str]:
    """Break a comment into short lines. If mail broke a line, its tail would be read as moves.

    `#` starts a line of the comment. `#+` continues that line after a space, and `#-` continues
    it without one.
    """
    for line in comment.split("\n"):
        mark, start = "#", 0
        while True:
            end = _end_of_piece(line, start, room=_COMMENT_WIDTH - len(mark) - 1)
            yield f"{mark} {line[start:end]}" if end > start else mark
            if end == len(line):
                break
            mark, start = ("#+", end + 1) if line[end] == " " else ("#-", end)


def _end_of_piece(line: str, start: int, room: int) -> int:
    """Return where to break `line` so that the piece from `start` has at most `room` bytes.

    A piece never begins or ends with a space, because the reader would strip that space.
    """
    if line.startswith(" ", start):
        return start
    # Some mail programs count bytes, and no character has more columns than bytes.
    piece = line[start : start + room].encode()[:room].decode(errors="ignore")
    end = start + len(piece)
    if end < len(line) and (found := _UP_TO_LAST_SINGLE_SPACE.match(line, start, end + 2)):
        return found.end() - 1
    return start + len(piece.rstrip(" "))
