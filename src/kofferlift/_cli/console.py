"""Writing to the standard streams.

Text for people uses the console's own encoding. Documents for programs are always UTF-8.
"""

import codecs
import errno
import io
import os
import re
import sys
from contextlib import suppress

from kofferlift._support.characters import safe_for_terminal

_ASCII_SPELLINGS = dict(zip("äöüÄÖÜß", ("ae", "oe", "ue", "Ae", "Oe", "Ue", "ss"), strict=True))
_ANSI_COLOURS = {"B": 94, "R": 91, "Y": 33, "G": 32}


def _nearest_ascii(error: UnicodeError) -> tuple[str, int]:
    """Replace the characters that the console cannot show. This is a codec's error handler."""
    assert isinstance(error, UnicodeEncodeError)
    missing = error.object[error.start : error.end]
    return "".join(_ASCII_SPELLINGS.get(character, "?") for character in missing), error.end


def prepare_streams() -> None:
    """Set up the streams so that neither an odd character nor a closed stream raises an error."""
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
    """Return whether the program that was reading our output has closed the pipe."""
    # Windows reports a closed pipe as an invalid argument. So it does a bad file name, but that
    # error names the file.
    if sys.platform == "win32" and isinstance(error, OSError) and error.errno == errno.EINVAL:
        return error.filename is None
    return isinstance(error, BrokenPipeError)


def drop_unwritable_output() -> None:
    """Discard output that cannot be written, or Python would report the error again at exit."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def say(text: str = "") -> None:
    """Print a line for people on standard output."""
    print(safe_for_terminal(text))


def warn(text: str) -> None:
    """Print a line on standard error. Do nothing if that stream is broken."""
    with suppress(OSError):
        sys.stdout.flush()  # This keeps the lines in order when both streams go to one file.
    with suppress(OSError):
        print(safe_for_terminal(text), file=sys.stderr)


def _wants_colour() -> bool:
    has_ansi_codes = os.environ.get("TERM", "dumb") != "dumb" or "WT_SESSION" in os.environ
    return has_ansi_codes and sys.stdout.isatty() and not os.environ.get("NO_COLOR")


def say_in_colour(board: str) -> None:
    """Print a board. On a terminal that wants colour, colour the letters of the suitcases."""
    board = safe_for_terminal(board)
    if _wants_colour():
        for letter, code in _ANSI_COLOURS.items():
            board = re.sub(rf"\b{letter}\b", f"\x1b[1;{code}m{letter}\x1b[m", board)
    print(board)


def write_document(text: str) -> None:
    """Write JSON, SVG or a record to standard output as UTF-8, whatever the console uses."""
    sys.stdout.flush()
    sys.stdout.buffer.write(text.removesuffix("\n").encode() + b"\n")
    sys.stdout.buffer.flush()
