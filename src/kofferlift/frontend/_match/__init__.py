"""A game as people play it: with dice, seats, revisions and a stored form."""

from kofferlift.frontend._match.match import Match
from kofferlift.frontend._match.refusals import MatchError

__all__ = ["Match", "MatchError"]
