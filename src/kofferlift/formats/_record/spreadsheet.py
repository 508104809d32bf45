"""Undoing what a spreadsheet does to a record: it pads short rows, and it quotes cells."""

import csv
import re

from kofferlift import ParseError

MAX_QUOTED_ROWS = 500_000

DELIMITER_HINT = re.compile("sep=.?")
"""A first line that tells Excel which delimiter the file uses."""

# Padding is detected from the line `kofferlift 1` alone, because a tag or a comment may really
# end in commas. If that line ends in a comment itself, it takes two delimiters to count as padding.
_PADDED_FIRST_LINE = re.compile(
    r'(?im)^[ \t,;"]*kofferlift[^\S\n]*(?::[^\S\n]*)?[0-9]+'
    r'(?: *"?(?P<plain>[,;\t])[ \t,;"]*| *#.*(?P<commented>[,;\t])(?P=commented))$'
)
# A spreadsheet's cell holds far less than this, and the `csv` module reads a little more.
_MAX_ROW_LENGTH = 100_000


class RowCleaner:
    """Turns the rows that a spreadsheet saved back into a record's lines.

    Attributes:
        padding: The delimiter that pads the rows, or an empty string if they are not padded.
    """

    def __init__(self, text: str) -> None:
        found = _PADDED_FIRST_LINE.search(text)
        self.padding = found["plain"] or found["commented"] if found else ""
        self._quoted_rows = 0

    def clean(self, row: str) -> str:
        """Return `row` without padding and quotes.

        The delimiters between cells stay, except for one between `name:` and its value.
        """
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
        """Return `row` without quotes, or unchanged if it is not valid CSV."""
        self._quoted_rows += 1
        if self._quoted_rows > MAX_QUOTED_ROWS:
            limit = f"{MAX_QUOTED_ROWS:,} rows with quotes"
            raise ParseError(f"the record is too long: the limit is {limit}")
        if len(row) > _MAX_ROW_LENGTH:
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
