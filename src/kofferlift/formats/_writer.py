"""Writing a game record."""

from kofferlift import KofferliftError, Move, State, apply, new_game
from kofferlift._support.checks import wrong_type
from kofferlift.formats._comment_lines import WIDTH, comment_lines
from kofferlift.formats._options import spell_option
from kofferlift.formats._record import MAX_BYTES, MAX_MOVES, VERSION, Record
from kofferlift.formats._state import rules_to_dict, to_json


def write_record(record: Record) -> str:
    """A record as text, one turn a line. Save it as UTF-8.

    Lines of moves and comments have at most 72 columns, so that mail leaves them alone.

    Raises:
        KofferliftError: The record is too long to be read again: over 250,000 moves or 8 MiB.

    Examples:
        >>> record = Record(new_game(), [Roll(2), Ride(2), Load("blue"), Roll(5)], {}, {3: "Good."})
        >>> write_record(record).splitlines()[-3:]
        ['roll 2, ride 2, load blue', '# Good.', 'roll 5']
    """
    if not isinstance(record, Record):
        raise wrong_type(record, "record", "a Record", "a Game gives one with to_record()")
    return Writing(record).tail(0).decode()


class Writing:
    """A record's text. Adding a move or taking one back costs the same however long it is."""

    def __init__(self, record: Record) -> None:
        _check_limit(len(record.moves), MAX_MOVES, "moves")
        lines = [f"kofferlift {VERSION}", *_header(record.start)]
        lines += [_entry(f"@{name}", value) for name, value in record.tags.items()]
        self._data = bytearray("\n".join(lines).encode())  # Without the last line's end.
        # For each ply: the size so far, its number of lines, and the columns left on the last.
        self._marks = [(len(self._data), len(lines), 0)]
        self._head_size = len(self._data)
        state, comments = record.start, dict(record.comments)
        self._comment(comments.get(0))
        for ply, move in enumerate(record.moves, 1):
            state = self.add(state, move)
            self._comment(comments.get(ply))

    def add(self, state: State, move: Move) -> State:
        """Write a move, and return the state after it. Each turn begins a line."""
        after, text = apply(state, move), str(move)
        _, lines, room = self._marks[-1]
        if len(text) + 2 <= room:
            self._data += f", {text}".encode()
            room -= len(text) + 2
        else:
            lines, room = lines + self._new_line(text), WIDTH - len(text)
        self._marks.append((len(self._data), lines, room if after.turn is state.turn else 0))
        return after

    def back_to(self, ply: int) -> int:
        """Drop all after that ply and its comment. Returns how many bytes stay as they were."""
        del self._marks[ply + 1 :]
        del self._data[self._marks[-1][0] :]
        return len(self._data)

    def tail(self, start: int) -> bytes:
        """The text from that byte on, as UTF-8, unless the record is past a limit."""
        size, lines, _ = self._marks[-1]
        _check_limit(len(self._marks) - 1, MAX_MOVES, "moves")
        _check_limit(size + 1 + lines, MAX_BYTES, "bytes")  # Windows adds a byte to each line.
        return bytes(self._data[start:]) + b"\n"

    def _comment(self, text: str | None) -> None:
        if text:
            lines = self._marks[-1][1] + sum(map(self._new_line, comment_lines(text)))
            self._marks[-1] = len(self._data), lines, 0

    def _new_line(self, text: str) -> int:
        """Returns how many lines that added: the first after the header follows a blank one."""
        count = 2 if len(self._data) == self._head_size else 1
        self._data += b"\n" * count + text.encode()
        return count


def _check_limit(count: int, limit: int, noun: str) -> None:
    if count > limit:
        reason = f"the record has more than {limit:,} {noun}, so it could not be read again"
        error = KofferliftError(reason)
        error.add_note("Store the position with to_json(record.end).")
        raise error


def _header(start: State) -> list[str]:
    if start != new_game(start.rules, first=start.turn):
        return [_entry("start", to_json(start))]
    values = rules_to_dict(start.rules)
    options = [_entry(name, spell_option(value, ", ")) for name, value in values.items()]
    return [*options, _entry("first", str(start.turn))]


def _entry(name: str, value: str) -> str:
    return f"{name}: {value}" if value else f"{name}:"
