"""Writing a file whole or not at all, and keeping other programs off it."""

import errno
import os
import shutil
import sys
import zlib
from contextlib import suppress
from io import FileIO
from itertools import count
from pathlib import Path


def _create(path: Path, data: bytes, like: Path | None = None) -> None:
    """Write a file that does not exist yet, with the permissions of `like`, or leave none."""
    file = FileIO(path, "x")
    try:
        with file:
            if like:
                with suppress(OSError):  # Its file system may have no modes.
                    shutil.copymode(like, path)
            write_from(file, 0, data)
    except BaseException:
        path.unlink(missing_ok=True)
        raise


def write_from(file: FileIO, start: int, data: bytes) -> None:
    """Make `data` all that follows the first `start` bytes, and wait for the disk."""
    file.truncate(start)
    file.seek(start)
    rest = memoryview(data)
    while rest:
        rest = rest[file.write(rest) :]
    os.fsync(file.fileno())


def replace(path: Path, data: bytes) -> None:
    """Give a file new content in one step. A draft that a crash left behind is used up."""
    draft = path.with_name(f".kofferlift-{zlib.crc32(os.fsencode(path.name)):08x}.tmp")
    draft.unlink(missing_ok=True)
    _create(draft, data, like=path)
    try:
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def write_new(path: Path, data: bytes, like: Path | None = None) -> Path:
    """Write to `path` or, if that name is taken, to the first free `NAME-2`, `NAME-3` and so on."""
    free = path
    for number in count(2):
        with suppress(FileExistsError):
            _create(free, data, like)
            break
        free = path.with_stem(f"{path.stem}-{number}")
    return free


def try_lock(file: FileIO) -> bool:
    """False if another holds the lock. It ends with the process, and keeps no reader out.

    On a file system without locks, everyone gets it.
    """
    if sys.platform == "win32":
        import msvcrt

        file.seek(2**30)  # Windows lets nobody read a locked byte, so take one past the end.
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
