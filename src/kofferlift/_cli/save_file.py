"""The file of `kofferlift play --save`, which never loses what another program put there."""

import os
from contextlib import suppress
from io import FileIO
from pathlib import Path

from kofferlift import KofferliftError
from kofferlift._cli import disk, files
from kofferlift._cli.console import warn
from kofferlift._cli.words import Words
from kofferlift.formats import read_record
from kofferlift.formats._internal import Writing, needs_a_guess, unwrapped
from kofferlift.frontend import Match


class SaveFile:
    """It stays open and locked, and a save writes only its end. `found` is the game it held."""

    def __init__(self, path: Path, encoding: str | None, words: Words) -> None:
        self.path, self._words = path, words
        self._target = Path(os.path.realpath(path))  # So that a symbolic link stays one.
        self._file: FileIO | None = None
        self._stamp: tuple[int, ...] | None = None
        self._settled = 0  # How many bytes the file and the game's text have in common.
        with files.about(path):
            self._content = bytearray(data := self._read())
            is_legacy = needs_a_guess(data)  # After the first save, `encoding` no longer holds.
            text = files.text_of(data, path, encoding if is_legacy else None, words)
            self.found = read_record(text) if text.strip() else None
            self._needs_copy = (is_legacy and encoding is None) or unwrapped(text) != text
        if self.found:
            files.warn_of_doubts(self.found, path, words)

    def begin(self, match: Match) -> None:
        """Take the file, and bring it into the form that we write, in one step."""
        self._writing, self._revision = Writing(match.to_record()), match.revision
        with files.about(self.path):
            self._claim()
            data = self._writing.tail(0)
            if self._needs_copy:
                backup = self.path.with_name(f"{self.path.name}.bak")
                backup = disk.write_new(backup, bytes(self._content), like=self.path)
                warn(self._words.backed_up.format(path=backup))
            if self._content and self._content != data:
                self.close()  # Windows replaces no open file.
                disk.replace(self._target, data)
                self._content = bytearray(data)
        self._settled = len(self._content)
        self.write(match)

    def write(self, match: Match) -> None:
        """Raises `KofferliftError` if it cannot, and then leaves the file as it was."""
        ply, self._revision = match.common_ply(self._revision), match.revision
        self._settled = min(self._settled, self._writing.back_to(ply))
        for state, move in match.game.history(ply):
            self._writing.add(state, move)
        with files.about(self.path):
            file = self._claim()
            start = min(self._settled, len(self._content))
            old, new = bytes(self._content[start:]), self._writing.tail(start)
            try:
                disk.write_from(file, start, new)
            except OSError:
                with suppress(OSError):
                    disk.write_from(file, start, old)
                raise
            self._content[start:] = new
            self._settled, self._stamp = len(self._content), self._look()

    def close(self) -> None:
        """Let other programs have the file."""
        if self._file:
            self._file.close()
        self._file = None

    def _read(self) -> bytes:
        if self.path.exists() and not self.path.is_file():
            raise KofferliftError("not a regular file")
        try:
            with self.path.open("rb") as file:
                return files.read_limited(file)
        except FileNotFoundError:
            return b""

    def _look(self) -> tuple[int, ...] | None:
        """What changes whenever the file does. `None` if it is not the one that we have open."""
        if not (self._file and self._target.exists()):
            return None
        seen = os.fstat(self._file.fileno())
        is_ours = os.path.samestat(seen, self._target.stat())
        return (seen.st_size, seen.st_mtime_ns) if is_ours else None

    def _claim(self) -> FileIO:
        """The file, locked. It holds `_content`: what we last saw there, or else nothing."""
        if self._file and (stamp := self._look()):
            if stamp == self._stamp:
                return self._file
        else:
            self.close()
            self._file = FileIO(self._target, "r+" if self._target.exists() else "x+")
            if not disk.try_lock(self._file):
                self.close()
                raise KofferliftError(self._words.in_use)
        if (found := self._read()) not in (self._content, b""):
            self.close()
            raise KofferliftError(self._words.changed)
        self._content = bytearray(found)
        return self._file
