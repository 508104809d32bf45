"""Saving the game of `kofferlift play`, however the program ends.

`Saver` decides when and where to save. `SaveFile` is the file that `--save` names. The functions
at the end write a file whole or not at all, and lock it against a second `play`.
"""

import errno
import os
import shlex
import shutil
import sys
import tempfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from io import FileIO
from itertools import count
from pathlib import Path
from time import monotonic

from kofferlift import KofferliftError, Roll
from kofferlift._cli import reading
from kofferlift._cli.console import warn
from kofferlift._cli.words import Words
from kofferlift.formats import read_record, write_record
from kofferlift.frontend import Match

RESCUE_NAME = "kofferlift-game.txt"
SECONDS_BETWEEN_SAVES = 1.0

_MAX_NAME_BYTES = 255  # The usual file systems allow no longer name.


class Saver:
    """Saves a game as it is played, and rescues it to a new file if it ends unsaved.

    Args:
        file: The file that `--save` names, or `None` without that flag.
        words: The language of the messages.
        resume_flags: The flags, apart from `--save`, that the player needs to resume the game.
    """

    def __init__(self, file: "SaveFile | None", words: Words, resume_flags: list[str]) -> None:
        self._file, self._words, self._resume_flags = file, words, resume_flags
        self._last_save_failed = False
        self._last_save_time = monotonic()

    def save(self, match: Match) -> None:
        """Save now. A failure is reported once and play goes on, because a later save may work."""
        if not self._file:
            return
        try:
            self._file.write(match)
        except KofferliftError as error:
            if not self._last_save_failed:
                warn(self._words.save_failed.format(cause=error))
            self._last_save_failed = True
        else:
            self._last_save_failed = False
        # The wait starts after the save, so that a slow disk still leaves the bots time to play.
        self._last_save_time = monotonic()

    def save_if_due(self, match: Match) -> None:
        """Save about once a second. Saving after each move would slow down a game between bots."""
        if monotonic() - self._last_save_time >= SECONDS_BETWEEN_SAVES:
            self.save(match)

    def finish(self, match: Match) -> bool:
        """Save for the last time, and tell the player where the game is.

        Returns:
            False if the game could not be saved where it belongs.
        """
        self.save(match)
        if self._file and not self._last_save_failed:
            self._tell_where(self._file.path, match)
            return True
        has_begun = not all(isinstance(move, Roll) for move in match.game.moves)
        if not self._file and (match.is_over or not has_begun):
            return True
        text = write_record(match.to_record())
        if path := _rescue(text):
            self._tell_where(path, match)
            return not self._file
        warn(f"{self._words.rescue_failed}\n{text}")
        return False

    def _tell_where(self, path: Path, match: Match) -> None:
        warn(self._words.saved.format(path=path))
        if not match.is_over:
            # Without the "=", argparse would take a name that begins with a dash for a flag.
            save = [f"--save={path}"] if str(path).startswith("-") else ["--save", str(path)]
            command = ["kofferlift", "play", *save, *self._resume_flags]
            warn(self._words.resume_with.format(command=" ".join(map(_shell_quote, command))))


def _shell_quote(word: str) -> str:
    quoted = shlex.quote(word)
    return f'"{word}"' if os.name == "nt" and quoted != word else quoted


def _rescue(text: str) -> Path | None:
    """Write a new file in the first folder that allows it, and return the file's path."""
    folders: list[Callable[[], Path | str]] = [Path, Path.home, tempfile.gettempdir]
    for folder in folders:
        with suppress(OSError, RuntimeError):  # `Path.home` raises RuntimeError without a home.
            return _create_with_free_name(Path(folder(), RESCUE_NAME), text.encode())
    return None


class SaveFile:
    """The file that `--save` names. It never overwrites what another program has put there.

    Creating a `SaveFile` only reads the file. Call `write` inside `with file.claimed(match):`.

    Attributes:
        path: The path as the user gave it.
        saved_game: The record that the file held, or `None` if the file was missing or blank.
    """

    def __init__(self, path: Path, encoding: str | None, words: Words) -> None:
        self.path, self._words = path, words
        # Replace the file that a symbolic link points to, and not the link itself.
        self._target = Path(os.path.realpath(path))
        with reading.errors_about(path):
            self._last_seen = data = self._read()
            # We save in UTF-8. Ignoring `encoding` for such a file lets the same command resume it.
            is_legacy = reading.has_legacy_encoding(data)
            text = reading.decode(data, path, encoding if is_legacy else None, words)
            self.saved_game = read_record(text) if text.strip() else None
            # Saving would make a wrong guess permanent, and would drop the mail around a record.
            self._needs_backup = (is_legacy and encoding is None) or reading.is_message(text)
        if self.saved_game:
            reading.warn_of_likely_mistakes(self.saved_game, path, words)

    @contextmanager
    def claimed(self, match: Match) -> Iterator[None]:
        """Lock the file and save once, so that a file that cannot be written is found at once."""
        with reading.errors_about(self.path):
            lock = _Lock(_lock_path(self._target))
            if not lock.acquire():
                raise KofferliftError(self._words.in_use)
        try:
            with reading.errors_about(self.path):
                data = write_record(match.to_record()).encode()
                if self._needs_backup:
                    self._back_up()
                self._replace(data)
            yield
        finally:
            lock.release()

    def write(self, match: Match) -> None:
        """Save the match. If that fails, raise `KofferliftError` and leave the file as it was."""
        with reading.errors_about(self.path):
            data = write_record(match.to_record()).encode()
            if data != self._read():
                self._replace(data)
            self._last_seen = data

    def _read(self) -> bytes:
        if self._target.exists() and not self._target.is_file():
            raise KofferliftError("this is not a regular file")
        try:
            with self._target.open("rb") as file:
                return reading.read_limited(file)
        except FileNotFoundError:
            return b""

    def _back_up(self) -> None:
        wanted = self.path.with_name(f"{self.path.name}.bak")
        backup = _create_with_free_name(wanted, self._last_seen, like=self._target)
        warn(self._words.backed_up.format(path=backup))

    def _replace(self, data: bytes) -> None:
        """Write a draft and rename it over the file, so that a crash never leaves half a game."""
        # A rename asks only for the folder's permission, so it would ignore a read-only file.
        if self._target.exists() and not os.access(self._target, os.W_OK):
            raise KofferliftError(self._words.read_only)
        # The draft's name is always the same, so the next save removes one that a crash has left.
        draft = self._target.with_name(f"{_short_name(self._target)}.tmp")
        draft.unlink(missing_ok=True)
        _create(draft, data, like=self._target)
        try:
            # Look at the file as late as possible, because other programs do not know our lock.
            # A file that was deleted or emptied holds nothing to lose.
            if self._read() not in (self._last_seen, b""):
                raise KofferliftError(self._words.changed)
            draft.replace(self._target)
        except BaseException:
            draft.unlink(missing_ok=True)
            raise
        self._last_seen = data
        _sync_folder(self._target.parent)


def _short_name(path: Path) -> str:
    """Return a hidden name that belongs to `path`, and is short however long its name is."""
    return f".kofferlift-{zlib.crc32(os.fsencode(path.name)):08x}"


def _create(path: Path, data: bytes, like: Path | None = None) -> None:
    """Write a new file and wait for the disk. If that fails, leave no file behind.

    The new file gets the owner and the permissions of the file `like`, where the system allows it.
    """
    file = path.open("xb")
    try:
        with file:
            if like:
                _copy_permissions(like, path)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
    except BaseException:
        path.unlink(missing_ok=True)
        raise


def _copy_permissions(source: Path, target: Path) -> None:
    """Copy what can be copied. The source may be missing, or its file system may have no modes."""
    if sys.platform != "win32":
        with suppress(OSError):
            status = source.stat()
            # The group comes first and alone, because only root may change the owner.
            os.chown(target, -1, status.st_gid)
            os.chown(target, status.st_uid, -1)
    with suppress(OSError):
        shutil.copymode(source, target)


def _create_with_free_name(path: Path, data: bytes, like: Path | None = None) -> Path:
    """Write to `path` or, if that name is taken, to the first free `NAME-2`, `NAME-3` and so on."""
    free = path
    for number in count(2):
        with suppress(FileExistsError):
            _create(free, data, like)
            break
        free = path.with_stem(f"{path.stem}-{number}")
    return free


def _sync_folder(folder: Path) -> None:
    """Make a rename survive a power cut. Windows and some network drives cannot sync a folder."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _lock_path(path: Path) -> Path:
    """Return the path of the lock file for the game in `path`."""
    # With the game's name in it, `GAME.txt` and `game.txt` share a lock just if they are one file.
    name = f".{path.name}.lock"
    fits = len(os.fsencode(name)) <= _MAX_NAME_BYTES
    return path.with_name(name if fits else f"{_short_name(path)}.lock")


class _Lock:
    """The operating system's lock on an empty file. It ends with the process, even after a kill.

    The game's own file cannot carry the lock, because each save replaces that file. On an SMB
    share, a lock on it would also stop us from reading it through a second descriptor.
    """

    def __init__(self, path: Path) -> None:
        self._path = path

    def acquire(self) -> bool:
        """Take the lock. Return False if another process holds it."""
        try:
            self._file = FileIO(self._path, "a")
        except OSError as error:
            reason = f"cannot write the lock file {self._path}: {error.strerror}"
            raise KofferliftError(reason) from error
        # The last holder may have deleted the file since we opened it. Nobody else would see a lock
        # on a deleted file. That holder was still playing when we came, so we give way.
        if _try_lock(self._file) and self._path.exists() and self._is_our_file():
            return True
        self._file.close()
        return False

    def release(self) -> None:
        """Delete the lock file, and give up the lock."""
        # Windows cannot delete an open file. Elsewhere the file must go while it is still locked,
        # or we might delete it under the next holder.
        with self._file, suppress(OSError):
            if self._is_our_file():
                if sys.platform == "win32":
                    self._file.close()
                self._path.unlink()

    def _is_our_file(self) -> bool:
        return os.path.samestat(os.fstat(self._file.fileno()), self._path.stat())


def _try_lock(file: FileIO) -> bool:
    """Return False if another process holds the lock.

    On a file system without locks, every process succeeds. `SaveFile` then still notices when
    another game has been saved in its file.
    """
    if sys.platform == "win32":
        import msvcrt

        file.seek(0)  # Windows locks bytes, starting at the present position.
        try:
            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        except OSError as error:
            return error.errno == errno.EINVAL
    else:
        import fcntl

        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError as error:
            return not isinstance(error, BlockingIOError)
    return True
