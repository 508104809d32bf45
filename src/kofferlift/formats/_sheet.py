"""Undoing what a spreadsheet does to a record: it pads short rows, and quotes cells."""

import csv
import re

from kofferlift import ParseError

MAX_QUOTED_ROWS = 500_000

DELIMITER_HINT = re.compile("sep=.?")
"""A first line that tells Excel the delimiter."""

# A tag may end in commas, so only padding on the first line, which we never write, tells.
_PADDED = re.compile(
    r'(?im)^[ \t,;"]*kofferlift[^\S\n]*(?::[^\S\n]*)?[0-9]+'
    r'(?: *"?(?P<plain>[,;\t])[ \t,;"]*| *#.*(?P<commented>[,;\t])(?P=commented))$'
)
_MAX_ROW = 100_000  # Far more than a spreadsheet's cell holds, and less than `csv` reads.


class Sheet:
    """Takes a record's rows back to its lines.

    Attributes:
        padding: The delimiter that pads the rows, or nothing.
    """

    def __init__(self, text: str) -> None:
        found = _PADDED.search(text)
        self.padding = found["plain"] or found["commented"] if found else ""
        self._quoted = 0

    def line(self, row: str) -> str:
        """A row without padding and quoting. Its cells stay apart, but for `name:` and a value."""
        delimiter = self.padding
        if delimiter:
            row = row.rstrip(f"{delimiter} ")
        if row.startswith('"') or (delimiter and f'{delimiter}"' in row):
            row = self._unquoted(row)
        if delimiter and f":{delimiter}" in row:
            name, _, value = row.partition(":")
            return row if "#" in name else f"{name}:{value.removeprefix(delimiter)}"
        return row

    def _unquoted(self, row: str) -> str:
        self._quoted += 1
        if self._quoted > MAX_QUOTED_ROWS:
            limit = f"{MAX_QUOTED_ROWS:,} rows with quotes"
            raise ParseError(f"the record is too long: the limit is {limit}")
        if len(row) > _MAX_ROW:
            return row
        for delimiter in self.padding or ",;\t":
            try:
                cells = next(csv.reader([row], delimiter=delimiter, strict=True))
            except csv.Error:
                continue
            while cells and not cells[-1]:
                cells.pop()
            return delimiter.join(cells)
        return row
