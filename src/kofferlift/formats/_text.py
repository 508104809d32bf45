"""Turning a file into text, however an editor or a shell saved it."""

import codecs
import re

from kofferlift import KofferliftError, ParseError
from kofferlift._support.checks import wrong_type
from kofferlift._support.errors import fault
from kofferlift._support.text import quote
from kofferlift.formats._envelope import unwrapped
from kofferlift.formats._lines import blocks, unify_line_ends

GUESS = "Windows-1252"
"""What we take a line for that is not UTF-8."""

_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "UTF-32-LE",  # Before UTF-16-LE, whose mark it begins with.
    codecs.BOM_UTF32_BE: "UTF-32-BE",
    codecs.BOM_UTF16_LE: "UTF-16-LE",
    codecs.BOM_UTF16_BE: "UTF-16-BE",
}
# Python has these codecs for other things than files, and some take quadratic time.
_NOT_FOR_FILES = {"idna", "punycode", "raw-unicode-escape", "undefined", "unicode-escape"}
_UNDECODED = re.compile("[\udc80-\udcff]")
_DOS_END_OF_FILE = "\x1a"


class _NotTextError(ParseError, TypeError):
    """Both at once: a wrong type is a `TypeError`, and readers raise only our own errors."""


def decode(
    data: str | bytes, limit: int, *, encoding: str | None = None, name: str = "text_or_bytes"
) -> str:
    """What a reader reads: `as_text`, taken out of any mail or chat's message."""
    return unwrapped(as_text(data, limit, encoding=encoding, name=name))


def as_text(
    data: str | bytes, limit: int, *, encoding: str | None = None, name: str = "text_or_bytes"
) -> str:
    """The text of a file of at most `limit` bytes, or characters if it is text already.

    Every line ends in a line feed, and keeps its number.
    """
    if not isinstance(data, str | bytes | bytearray):
        advice = "pass a file's content, as in Path(name).read_bytes()"
        raise _NotTextError(str(wrong_type(data, name, "str or bytes", advice)))
    if encoding is not None:
        known_encoding(encoding)
    if len(data) > limit:
        raise ParseError(f"the input is too large: the limit is {limit:,} bytes", line=1)
    text = data if isinstance(data, str) else _decode_bytes(bytes(data), encoding)
    return unify_line_ends(text.lstrip("\ufeff").removesuffix(_DOS_END_OF_FILE))


def known_encoding(encoding: str) -> str:
    """Refuse all but the name of an encoding that text files are saved in."""
    if not isinstance(encoding, str):
        raise _NotTextError(str(wrong_type(encoding, "encoding", "a str")))
    try:
        known = codecs.lookup(encoding).name not in _NOT_FOR_FILES and bool(" ".encode(encoding))
    except (LookupError, ValueError):
        known = False
    if not known:
        reason = f"{quote(encoding)} is unknown; expected a name such as 'shift_jis' or 'cp1251'"
        raise fault(KofferliftError, "encoding", reason)
    return encoding


def needs_a_guess(data: bytes) -> bool:
    """Whether some of `data` is in a legacy encoding, which no file names."""
    return not _wide_encoding(data) and bool(_UNDECODED.search(_leniently(data, "utf-8")))


def _decode_bytes(data: bytes, named: str | None) -> str:
    is_marked = data.startswith((codecs.BOM_UTF8, *_BYTE_ORDER_MARKS))
    encoding = _wide_encoding(data) if is_marked or named is None else named
    if encoding is None:
        return _decode_lines(data.removeprefix(codecs.BOM_UTF8))
    try:
        return data.decode(encoding)
    except UnicodeError as error:
        good = data[: getattr(error, "start", 0)].decode(encoding, "replace")
        reason = f"the {encoding} text is damaged: {getattr(error, 'reason', error)}"
        raise ParseError(reason, unify_line_ends(good).count("\n") + 1) from None


def _wide_encoding(data: bytes) -> str | None:
    """Which UTF-16 or UTF-32 this is, if any. Without a mark, the first character is ASCII."""
    for mark, encoding in _BYTE_ORDER_MARKS.items():
        if data.startswith(mark):
            return encoding
    for encoding in _BYTE_ORDER_MARKS.values():
        width = len(" ".encode(encoding))
        if "\0" < data[:width].decode(encoding, "ignore") < "\x80":
            return encoding
    return None


def _leniently(data: bytes, encoding: str) -> str:
    return data.decode(encoding, "surrogateescape")


def _decode_lines(data: bytes) -> str:
    """Line by line, so that one line added in Windows-1252 does not garble the others."""
    data = data.replace(b"\r\r\n", b"\r\n").replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    text = _leniently(data, "utf-8")
    if _UNDECODED.search(text):
        text = "\n".join(map(_guessed, blocks(text)))
    if found := _UNDECODED.search(text):
        byte = found[0].encode("utf-8", "surrogateescape").hex().upper()
        reason = f"byte 0x{byte} is neither UTF-8 nor {GUESS} text; name the file's encoding"
        raise ParseError(reason, unify_line_ends(text[: found.start()]).count("\n") + 1)
    return text


def _guessed(lines: list[str]) -> str:
    legacy = _leniently("\n".join(lines).encode("utf-8", "surrogateescape"), GUESS).split("\n")
    pairs = zip(lines, legacy, strict=True)
    return "\n".join([old if line and _UNDECODED.search(line) else line for line, old in pairs])
