"""A record's text that is patched in place, for `play --save`."""

from kofferlift import Move, State, apply
from kofferlift.formats._record.model import MAX_BYTES, MAX_MOVES, VERSION, Record
from kofferlift.formats._record.writer import _WIDTH as WIDTH
from kofferlift.formats._record.writer import _check_limit, _entry
from kofferlift.formats._record.writer import _comment_lines as comment_lines
from kofferlift.formats._record.writer import _header_lines as _header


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
