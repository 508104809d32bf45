"""What the layers above need from `formats`, beyond its public names."""

from kofferlift.formats._code import is_code
from kofferlift.formats._comments import Comments, as_comments
from kofferlift.formats._json import check_depth, check_document, loads
from kofferlift.formats._options import with_option
from kofferlift.formats._record.model import MAX_BYTES, MAX_MOVES, already_played
from kofferlift.formats._record.moves import NOTATION
from kofferlift.formats._record.reader import format_of, unwrapped
from kofferlift.formats._state import rules_from_dict, rules_to_dict, state_view
from kofferlift.formats._tags import Tags, as_tags, check_tag, names_in
from kofferlift.formats._text import GUESS, as_text, decode, known_encoding, needs_a_guess

__all__ = [
    "GUESS",
    "MAX_BYTES",
    "MAX_MOVES",
    "NOTATION",
    "Comments",
    "Tags",
    "already_played",
    "as_comments",
    "as_tags",
    "as_text",
    "check_depth",
    "check_document",
    "check_tag",
    "decode",
    "format_of",
    "is_code",
    "known_encoding",
    "loads",
    "names_in",
    "needs_a_guess",
    "rules_from_dict",
    "rules_to_dict",
    "state_view",
    "unwrapped",
    "with_option",
]
