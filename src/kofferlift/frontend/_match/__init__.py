"""A game with its dice, its seats and its revisions."""

from kofferlift.frontend._match.match import Match
from kofferlift.frontend._match.refusals import CODES, MatchError
from kofferlift.frontend._match.tags import NO_BOT, tells_of_a_stop

__all__ = ["CODES", "NO_BOT", "Match", "MatchError", "tells_of_a_stop"]
