"""Storing games: a state as JSON or a code, and a game as a record that people can type."""

from kofferlift.formats._code import from_code, to_code
from kofferlift.formats._reader import read_record
from kofferlift.formats._record import Record
from kofferlift.formats._state import from_dict, from_json, to_dict, to_json
from kofferlift.formats._writer import write_record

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
