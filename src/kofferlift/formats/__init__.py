"""Save and load games: a state as JSON or as a short code, and a whole game as a text record."""

from kofferlift._support.old_paths import answer_for
from kofferlift.formats._code import from_code, to_code
from kofferlift.formats._record.model import Record
from kofferlift.formats._record.reader import read_record
from kofferlift.formats._record.writer import write_record
from kofferlift.formats._state import from_dict, from_json, to_dict, to_json

__all__ = [
    "Record",
    "from_code",
    "from_dict",
    "from_json",
    "read_record",
    "to_code",
    "to_dict",
    "to_json",
    "write_record",
]

answer_for(__name__, "_reader", "_writer")
