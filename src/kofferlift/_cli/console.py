"""The standard streams: text for people, in any encoding, and documents for programs, in UTF-8."""

import codecs
import errno
import io
import os
import re
import sys
from contextlib import suppress

_ASCII = dict(zip("äöüÄÖÜß", ("ae", "oe", "ue", "Ae", "Oe", "Ue", "ss"), strict=True))
_ANSI_COLOURS = {"B": 94, "R": 91, "Y": 33, "G": 32}


def _nearest_ascii(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    missing = error.object[error.start : error.end]
    return "".join(_ASCII.get(character, "?") for character in missing), error.end


def prepare_streams() -> None:
    """Make sure that no character, typed or shown, and no closed stream ends in a traceback."""
    codecs.register_error("nearest-ascii", _nearest_ascii)
    for name, mode, errors in (
        ("stdin", "r", "replace"),
        ("stdout", "w", "nearest-ascii"),
        ("stderr", "w", "nearest-ascii"),
    ):
        if getattr(sys, name) is None:
            setattr(sys, name, os.fdopen(os.open(os.devnull, os.O_RDWR), mode))
        if isinstance(stream := getattr(sys, name), io.TextIOWrapper):
            stream.reconfigure(errors=errors)


def is_broken_pipe(error: Exception) -> bool:
    """Whether our output has lost its reader. Windows reports that as an invalid argument."""
    if sys.platform == "win32" and isinstance(error, OSError) and error.errno == errno.EINVAL:
        return error.filename is None
    return isinstance(error, BrokenPipeError)


def drop_unwritable_output() -> None:
    """Python flushes as it exits, and would report a broken stream a second time."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def harmless(text: str) -> str:
    """`text` with its control characters, line ends apart, spelled out."""
    return re.sub(
        r"[\x00-\t\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]",
        lambda found: ascii(found[0])[1:-1],
        re.sub("[\u2068\u2069]", "", text),  # `describe` puts these round a right-to-left name.
    )


def say(text: str = "") -> None:
    """A line for people, on standard output."""
    print(harmless(text))


def warn(text: str) -> None:
    """A line on standard error, if that is still there."""
    with suppress(OSError):
        sys.stdout.flush()  # Keeps the order where both go to one file.
    with suppress(OSError):
        print(harmless(text), file=sys.stderr)


def _wants_colour() -> bool:
    understood = os.environ.get("TERM", "dumb") != "dumb" or "WT_SESSION" in os.environ
    return understood and sys.stdout.isatty() and not os.environ.get("NO_COLOR")


def say_in_colour(board: str) -> None:
    """Like `say`, but paint the suitcases' letters where that is wanted."""
    board = harmless(board)
    if _wants_colour():
        for letter, code in _ANSI_COLOURS.items():
            board = re.sub(rf"\b{letter}\b", f"\x1b[1;{code}m{letter}\x1b[m", board)
    print(board)


def write_document(text: str) -> None:
    """Write JSON, SVG or a record. These are UTF-8, whatever the console is."""
    sys.stdout.flush()
    sys.stdout.buffer.write(text.removesuffix("\n").encode() + b"\n")
    sys.stdout.buffer.flush()
