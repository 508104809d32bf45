"""The old home of `review`, until its users import it from `_analysis`."""

from kofferlift.ai._analysis import Verdict, review
from kofferlift.ai._evaluation import luck_of

__all__ = ["Verdict", "luck_of", "review"]
