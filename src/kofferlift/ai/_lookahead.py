"""The old home of `Lookahead`, until its users import it from `_evaluation`."""

from kofferlift.ai._evaluation import Lookahead

__all__ = ["Lookahead"]
