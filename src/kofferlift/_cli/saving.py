"""Keeping the game of `kofferlift play`, however it ends."""

import os
import shlex
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from kofferlift import KofferliftError, Roll
from kofferlift._cli import disk
from kofferlift._cli.console import say, warn
from kofferlift._cli.save_file import SaveFile
from kofferlift._cli.words import Words
from kofferlift.formats import write_record
from kofferlift.frontend import Match

RESCUE_NAME = "kofferlift-game.txt"


class Keeper:
    """Saves a game as it goes, and finds it another place if there is no file or that fails."""

    def __init__(self, file: SaveFile | None, match: Match, words: Words, flags: list[str]) -> None:
        self._file, self._words, self._flags = file, words, flags
        self._failing = False
        if file:
            file.begin(match)  # A file that cannot be written is best found before play.
            if file.found:
                say(words.resumed.format(path=file.path, ply=match.game.ply))

    def save(self, match: Match) -> None:
        """A failure is reported once, and play goes on: the next save may work."""
        if not self._file:
            return
        try:
            self._file.write(match)
        except KofferliftError as error:
            if not self._failing:
                warn(self._words.save_failed.format(cause=error))
            self._failing = True
        else:
            self._failing = False

    def close(self, match: Match) -> bool:
        """Save for the last time, and say where. False if that is not where it should be."""
        self.save(match)
        if self._file and not self._failing:
            self._tell(self._file.path, match)
            return True
        begun = not all(isinstance(move, Roll) for move in match.game.moves)
        if not self._file and (match.is_over or not begun):
            return True
        text = write_record(match.to_record())
        if path := _rescue(text):
            self._tell(path, match)
            return not self._file
        warn(f"{self._words.rescue_failed}\n{text}")
        return False

    def _tell(self, path: Path, match: Match) -> None:
        warn(self._words.saved.format(path=path))
        if not match.is_over:
            save = [f"--save={path}"] if str(path).startswith("-") else ["--save", str(path)]
            command = " ".join(map(_for_the_shell, ["kofferlift", "play", *save, *self._flags]))
            warn(self._words.resume_with.format(command=command))


def _for_the_shell(word: str) -> str:
    quoted = shlex.quote(word)
    return f'"{word}"' if os.name == "nt" and quoted != word else quoted


def _rescue(text: str) -> Path | None:
    """Write a new file, in the first folder that takes it."""
    folders: list[Callable[[], Path | str]] = [Path, Path.home, tempfile.gettempdir]
    for folder in folders:
        with suppress(OSError, RuntimeError):  # The second where there is no home folder.
            return disk.write_new(Path(folder(), RESCUE_NAME), text.encode())
    return None
