"""Turning a reader's input into plain text. Every reader starts with `decode`.

There are two steps. `as_text` decodes the bytes and unifies the line ends. `without_message` then
removes the mail or chat message around the content. Both steps keep every line at its number, so
that an error can name the line of the user's own file.
"""

import codecs
import re
from collections.abc import Iterator

from kofferlift import KofferliftError, ParseError
from kofferlift._support.checks import wrong_type
from kofferlift._support.errors import converted, fault
from kofferlift._support.text import quote

GUESS = "Windows-1252"
"""The encoding that we assume for a line that is not valid UTF-8."""

INVISIBLE = "\u200b\u2060\ufeff"
"""Zero-width characters that come along with pasted text."""

INDENT = rf"(?:[^\S\n]|[{INVISIBLE}])*+"
"""A pattern for the spaces at the start of a line, including the invisible ones."""

DOCUMENT_START = re.compile(r"(?i)kofferlift\W*+[0-9]|\{|\bk[0-9]++\.")
"""The beginning of a record, a JSON object or a position code."""


def decode(
    data: str | bytes,
    limit: int,
    *,
    encoding: str | None = None,
    name: str = "text_or_bytes",
    content: re.Pattern[str] = DOCUMENT_START,
) -> str:
    """Return the text that a reader should parse.

    Args:
        data: The reader's input.
        limit: The most bytes that `data` may have, or the most characters if it is a `str`.
        encoding: The encoding that the caller named, if any.
        name: The name of the reader's argument, for errors.
        content: What must never be dropped as part of a message. See `without_message`.
    """
    return without_message(as_text(data, limit, encoding=encoding, name=name), content)


# Lines

_BLOCK_SIZE = 4096


def unify_line_ends(text: str) -> str:
    """Replace every kind of line end, including those of Unicode, with a line feed."""
    # Converting a file to CRLF twice leaves CR CR LF, which is still one line end.
    text = text.replace("\r\r\n", "\v").replace("\r\n", "\n")
    for end in "\r\v\f\x85\u2028\u2029":
        text = text.replace(end, "\n")
    return text


def line_blocks(text: str) -> Iterator[list[str]]:
    """Yield the lines of `text`, some hundreds at a time.

    One list of millions of short lines would take 30 times as much memory as the text.
    """
    start = 0
    while (end := text.find("\n", start + _BLOCK_SIZE)) >= 0:
        yield text[start:end].split("\n")
        start = end + 1
    yield text[start:].split("\n")


def line_at(text: str, index: int) -> int:
    """Return the number of the line that holds `text[index]`, counted from 1."""
    return text.count("\n", 0, index) + 1


# Step 1: from bytes to text

_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "UTF-32-LE",  # This mark begins with that of UTF-16-LE, so it goes first.
    codecs.BOM_UTF32_BE: "UTF-32-BE",
    codecs.BOM_UTF16_LE: "UTF-16-LE",
    codecs.BOM_UTF16_BE: "UTF-16-BE",
}
# No file is saved with these codecs, and some of them take quadratic time.
_NOT_FOR_FILES = {"idna", "punycode", "raw-unicode-escape", "undefined", "unicode-escape"}
_UNDECODED_BYTE = re.compile("[\udc80-\udcff]")  # This is how `surrogateescape` keeps a byte.
_DOS_END_OF_FILE = "\x1a"


class _NotTextError(ParseError, TypeError):
    """A reader's argument has the wrong type.

    It is both kinds of error, because readers promise to raise only a `KofferliftError`.
    """


def as_text(
    data: str | bytes, limit: int, *, encoding: str | None = None, name: str = "text_or_bytes"
) -> str:
    """Check the size of `data`, decode it, and end each of its lines with a line feed."""
    if not isinstance(data, str | bytes | bytearray):
        advice = "pass a file's content, as in Path(name).read_bytes()"
        raise converted(_NotTextError, wrong_type(data, name, "str or bytes", advice))
    if encoding is not None:
        known_encoding(encoding)
    if len(data) > limit:
        raise ParseError(f"the input is too large: the limit is {limit:,} bytes", line=1)
    text = data if isinstance(data, str) else _decode_bytes(bytes(data), encoding)
    return unify_line_ends(text.lstrip("\ufeff").removesuffix(_DOS_END_OF_FILE))


def known_encoding(encoding: str) -> str:
    """Return `encoding` if text files are saved in it, and raise an error otherwise."""
    if not isinstance(encoding, str):
        raise converted(_NotTextError, wrong_type(encoding, "encoding", "a str"))
    try:
        # Encoding a space fails for the codecs that are not for text at all, such as "hex".
        known = codecs.lookup(encoding).name not in _NOT_FOR_FILES and bool(" ".encode(encoding))
    except (LookupError, ValueError):
        known = False
    if not known:
        reason = f"{quote(encoding)} is unknown; expected a name such as 'shift_jis' or 'cp1251'"
        raise fault(KofferliftError, "encoding", reason)
    return encoding


def needs_a_guess(data: bytes) -> bool:
    """Return whether some of `data` would be read as `GUESS` if no encoding were named."""
    return not _wide_encoding(data) and bool(_UNDECODED_BYTE.search(_leniently(data, "utf-8")))


def _decode_bytes(data: bytes, named: str | None) -> str:
    has_mark = data.startswith((codecs.BOM_UTF8, *_BYTE_ORDER_MARKS))
    encoding = _wide_encoding(data) if has_mark or named is None else named
    if encoding is None:
        return _decode_each_line(data.removeprefix(codecs.BOM_UTF8))
    try:
        return data.decode(encoding)
    except UnicodeError as error:
        before = data[: getattr(error, "start", 0)].decode(encoding, "replace")
        reason = f"the {encoding} text is damaged: {getattr(error, 'reason', error)}"
        raise ParseError(reason, unify_line_ends(before).count("\n") + 1) from None


def _wide_encoding(data: bytes) -> str | None:
    """Return the kind of UTF-16 or UTF-32 that `data` is in, or `None` if it is in neither."""
    for mark, encoding in _BYTE_ORDER_MARKS.items():
        if data.startswith(mark):
            return encoding
    # All our formats begin with an ASCII character, so its zero bytes show the encoding.
    for encoding in _BYTE_ORDER_MARKS.values():
        width = len(" ".encode(encoding))
        if "\0" < data[:width].decode(encoding, "ignore") < "\x80":
            return encoding
    return None


def _leniently(data: bytes, encoding: str) -> str:
    return data.decode(encoding, "surrogateescape")


def _decode_each_line(data: bytes) -> str:
    """Decode each line as UTF-8, or as `GUESS` if that fails.

    Deciding for each line means that one line added by an old editor does not garble the others.
    """
    # The lines must be known before their encoding is, so only CR and LF count as line ends here.
    # `unify_line_ends` has to wait until after the guess. It also replaces Unicode's line ends,
    # whose bytes are ordinary characters in Windows-1252.
    data = data.replace(b"\r\r\n", b"\r\n").replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    text = _leniently(data, "utf-8")
    if _UNDECODED_BYTE.search(text):
        text = "\n".join(map(_guess_where_needed, line_blocks(text)))
    if found := _UNDECODED_BYTE.search(text):
        byte = found[0].encode("utf-8", "surrogateescape").hex().upper()
        reason = f"byte 0x{byte} is neither UTF-8 nor {GUESS} text; name the file's encoding"
        raise ParseError(reason, unify_line_ends(text[: found.start()]).count("\n") + 1)
    return text


def _guess_where_needed(lines: list[str]) -> str:
    # Decoding the whole block again is much faster than one call of the codec for each line.
    guesses = _leniently("\n".join(lines).encode("utf-8", "surrogateescape"), GUESS).split("\n")
    pairs = zip(lines, guesses, strict=True)
    return "\n".join(
        [guess if line and _UNDECODED_BYTE.search(line) else line for line, guess in pairs]
    )


# Step 2: from a mail or a chat message to its content

_MAX_PREFACE = 100_000
_REPLY_MARKS = re.compile(rf"(?m)^(?:{INDENT}>)++")
_FENCE = re.compile(rf"(?m)^{INDENT}(`{{1,20}}|~{{3,20}})(?: ?[\w+-]*+[^\S\n]*+(?=\n))?")
_SIGNATURE = re.compile(r"\n ?--[^\S\n]*+(?:\n|\Z)")


def without_message(text: str, content: re.Pattern[str]) -> str:
    """Remove a reply's `>` marks, a code fence, a signature, and the words around them.

    `content` matches whatever could belong to the format that is being read. Words that match it
    are never dropped. Before a reply or a fence, they leave the message as it is, for the reader
    to refuse. After a fence or a signature, they raise a `ParseError`.
    """
    text = _without_reply_marks(text, content)
    text = _without_fence(text, content)
    return _without_signature(text, content)


def _without_reply_marks(text: str, content: re.Pattern[str]) -> str:
    if not (first := _opening(_REPLY_MARKS, text, content)):
        return text
    blocks = line_blocks(text[first.start() :])
    unquoted = "\n".join(_REPLY_MARKS.sub("", "\n".join(block)) for block in blocks)
    return _blank_lines(text, first.start()) + unquoted


def _without_fence(text: str, content: re.Pattern[str]) -> str:
    if not (opening := _opening(_FENCE, text, content)):
        return text
    fence, text = opening[1], _blank_lines(text, opening.start()) + text[opening.end() :]
    # The same characters do not close the fence inside a tag, a comment or a JSON string.
    if closing := re.search(rf'(?m)^[^@#"`~\n]*+({fence})', text):
        return _cut(text, closing.start(1), "the code fence", content)
    return text.rstrip().removesuffix(fence)


def _without_signature(text: str, content: re.Pattern[str]) -> str:
    found = _SIGNATURE.search(text)
    return _cut(text, found.start() + 1, "the signature's '--'", content) if found else text


def _opening(mark: re.Pattern[str], text: str, content: re.Pattern[str]) -> re.Match[str] | None:
    """Find the first `mark`, unless some of the content comes before it."""
    found = mark.search(text, 0, _MAX_PREFACE)
    return found if found and not content.search(text, 0, found.start()) else None


def _blank_lines(text: str, end: int) -> str:
    """Return an empty line for each line of `text[:end]`, so that later lines keep their number."""
    return "\n" * text.count("\n", 0, end)


def _cut(text: str, end: int, mark: str, content: re.Pattern[str]) -> str:
    """Return `text[:end]`, or raise an error if that would lose some of the content."""
    if found := content.search(text, end):
        raise ParseError(
            f"{quote(found[0].strip())} comes after {mark}; move up what belongs to the game, "
            "and delete the rest",
            line_at(text, found.start()),
        )
    return text[:end]
