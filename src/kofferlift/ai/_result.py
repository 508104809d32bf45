"""Stored pickles of a `TournamentResult` name this module, so it has to stay importable."""

from kofferlift.ai._arena.results import TournamentResult
from kofferlift.ai._arena.schedule import Schedule

__all__ = ["Schedule", "TournamentResult"]
