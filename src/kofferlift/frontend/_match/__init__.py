"""A match: a game with its dice, its seats and its revisions.

- `match` has the public class, and plays the moves that need no person.
- `requests` checks what a client sends. Every refusal is made there.
- `data` has what a match consists of, and how its revisions are counted.
- `tags` has the tags that a match gives a meaning to: names, bots and a stop.
- `storage` writes and reads match JSON.
"""

from kofferlift.frontend._match.match import Match
from kofferlift.frontend._match.requests import CODES, MatchError

__all__ = ["CODES", "Match", "MatchError"]
