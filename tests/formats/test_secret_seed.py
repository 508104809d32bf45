"""No error quotes the seed of a match, whichever reader is given its JSON by mistake."""

import json
import re
import textwrap
import traceback

import pytest

from kofferlift import KofferliftError, new_game, parse_move
from kofferlift.formats import from_code, from_dict, from_json, read_record
from kofferlift.frontend import Match
from tests.support import TWO

SEED = 78877887788778  # No other number in these messages has both a 7 and an 8 side by side.
TEXT = Match(new_game(TWO), seed=SEED).to_json()
FIRST, LAST = TEXT.index(str(SEED)), TEXT.index(str(SEED)) + len(str(SEED))

READERS = {
    "read_record": read_record,
    "a record's line": lambda text: read_record(f"kofferlift 1\n{text}"),
    "a record's start": lambda text: read_record(f"kofferlift 1\nstart: {text}"),
    "from_code": from_code,
    "from_json": from_json,
    "from_dict": from_dict,
    "from_dict of bytes": lambda text: from_dict(text.encode()),
    "parse_move": parse_move,
    "Match.from_json": Match.from_json,
}


def damaged_copies():
    """The JSON cut at either end, broken near the seed, and saved again by other programs."""
    for place in range(FIRST - 30, LAST + 30):
        yield TEXT[:place]
        yield TEXT[place:]
        yield TEXT[:place] + TEXT[place + 1 :]
        yield TEXT[:place] + '"' + TEXT[place:]
        yield TEXT[:place] + "\n" + TEXT[place:]
    head = TEXT[: LAST + 1]
    yield from (json.dumps(head), head.replace('"', '""'), head.replace('"', "'"), head.upper())
    yield textwrap.indent(json.dumps(json.loads(TEXT), indent=2)[:-1], "> ")


@pytest.mark.parametrize("read", READERS.values(), ids=READERS)
def test_no_error_quotes_any_part_of_the_seed(read):
    errors = 0
    for text in damaged_copies():
        try:
            read(text)
        except KofferliftError as error:
            errors += 1
            shown = "".join(traceback.format_exception(error, limit=0))
            quoted = re.sub(r"(column|character) \d+", "", shown)
            assert not re.search("78|87|77|88", quoted), text
    assert errors > 250


@pytest.mark.parametrize(
    ("read", "cause"), [(read_record, "looks like a match's JSON"), (from_code, "looks like JSON")]
)
def test_the_error_still_names_the_cause(read, cause):
    with pytest.raises(KofferliftError, match=cause):
        read(TEXT[: LAST + 1])
