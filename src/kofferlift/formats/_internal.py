"""What the layers above need from `formats`, beyond its public names."""

from kofferlift.formats._code import is_code
from kofferlift.formats._comments import Comments, as_comments
from kofferlift.formats._document import check_document
from kofferlift.formats._envelope import unwrapped
from kofferlift.formats._json import loads
from kofferlift.formats._notation import GERMAN, GROUND_FLOOR, NOTATION
from kofferlift.formats._options import OPTIONS, spell_option, with_option
from kofferlift.formats._record import MAX_BYTES, MAX_MOVES, already_played
from kofferlift.formats._state import rules_from_dict, rules_to_dict, state_view
from kofferlift.formats._tags import Tags, as_tags, check_tag, names_in
from kofferlift.formats._text import GUESS, as_text, decode, known_encoding, needs_a_guess
from kofferlift.formats._writer import Writing

__all__ = [
    "GERMAN",
    "GROUND_FLOOR",
    "GUESS",
    "MAX_BYTES",
    "MAX_MOVES",
    "NOTATION",
    "OPTIONS",
    "Comments",
    "Tags",
    "Writing",
    "already_played",
    "as_comments",
    "as_tags",
    "as_text",
    "check_document",
    "check_tag",
    "decode",
    "is_code",
    "known_encoding",
    "loads",
    "names_in",
    "needs_a_guess",
    "rules_from_dict",
    "rules_to_dict",
    "spell_option",
    "state_view",
    "unwrapped",
    "with_option",
]
